//! Builds the playground's web page and serves it.

mod reorder;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
const STATIC_FILES: [(&str, &str); 3] = [
    ("index.html", include_str!("../static/index.html")),
    ("files.js", include_str!("../static/files.js")),
    ("store.js", include_str!("../static/store.js")),
];
/// The whole page, with each file's media type.
const PAGE: [(&str, &str); 6] = [
    ("index.html", "text/html; charset=utf-8"),
    ("files.js", "text/javascript"),
    ("store.js", "text/javascript"),
    ("Ubuntu-Light.ttf", "font/ttf"),
    ("playground.js", "text/javascript"),
    ("playground_bg.wasm", "application/wasm"),
];

/// Builds the playground's web page in target/page, and serves it on this machine
#[derive(Parser)]
struct Arguments {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Only build the page
    #[arg(long)]
    no_serve: bool,
}

fn main() -> Result<()> {
    let Arguments { port, no_serve } = Arguments::parse();
    let page = build()?;
    eprintln!("The page is in {}", page.display());
    if no_serve { Ok(()) } else { serve(&page, port) }
}

fn build() -> Result<PathBuf> {
    let workspace =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).context("no workspace")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or(workspace.join("target"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--package", "taut-demo", "--target", TARGET, "--profile", PROFILE])
        .arg("--manifest-path")
        .arg(workspace.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&target)
        .status()
        .context("cannot run cargo")?;
    ensure!(
        status.success(),
        "the build failed; if the target is missing, run `rustup target add {TARGET}`"
    );

    let page = target.join("page");
    Bindgen::new()
        .input_path(target.join(TARGET).join(PROFILE).join("taut-demo.wasm"))
        .out_name("playground")
        .web(true)?
        .omit_default_module_path(false)
        .generate(&page)?;
    let module = page.join("playground_bg.wasm");
    let wasm = reorder::by_name(&fs::read(&module)?)?;
    fs::write(&module, &wasm).context("cannot write the module")?;
    fs::write(page.join("Ubuntu-Light.ttf"), epaint_default_fonts::UBUNTU_LIGHT)
        .context("cannot write the font")?;
    for (name, text) in STATIC_FILES {
        let text = text.replace("WASM_BYTES", &wasm.len().to_string());
        fs::write(page.join(name), text).with_context(|| format!("cannot write {name}"))?;
    }
    Ok(page)
}

fn serve(page: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; choose another with --port")
    })?;
    println!("http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let name = match request.url().split('?').next().unwrap_or_default().trim_start_matches('/')
        {
            "" => "index.html",
            name => name,
        };
        let response = match PAGE.iter().find(|file| file.0 == name) {
            Some((name, media_type)) => file_response(&page.join(name), media_type)?,
            None => Response::empty(404).boxed(),
        };
        // A browser that hangs up is no reason to stop.
        request.respond(response).ok();
    }
    Ok(())
}

fn file_response(path: &Path, media_type: &str) -> Result<tiny_http::ResponseBox> {
    let file = fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let headers = [
        ("Content-Type", media_type),
        ("Cache-Control", "no-cache"),
        // Only an isolated page gets a clock that is fine enough to time a search.
        ("Cross-Origin-Opener-Policy", "same-origin"),
        ("Cross-Origin-Embedder-Policy", "require-corp"),
    ];
    let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
    Ok(headers.fold(Response::from_file(file), Response::with_header).boxed())
}
