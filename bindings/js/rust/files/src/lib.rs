//! The package's second WebAssembly module. It turns a file into a scene, which the main one opens.

use taut_formats::Loader;
use taut_js_wire::{Arguments, Failure, Input, OneOrMany, Options, Output, Parse, Result, object};

#[allow(unsafe_code)]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn taut_call() -> *const f64 {
    taut_js_wire::serve(read)
}

fn read(_: &str, args: &mut Arguments) -> Result<Output> {
    let (name, Content(content)) = (args.next::<String>("name")?, args.next("content")?);
    let map = args.options(loader)?.read(name, &content).map_err(|error| Failure {
        code: "invalid_file",
        message: error.reworded(respelled).to_string(),
    })?;
    let notes = Output::list(map.notes().iter().map(|note| respelled(note)));
    Ok(object! { "scene": map.to_scene()?, "notes": notes })
}

fn loader(options: &mut Options) -> Result<Loader> {
    let mut loader = Loader::new();
    loader = options.apply("walkable", loader, Loader::walkable)?;
    loader = options.apply("threshold", loader, Loader::threshold)?;
    loader = options.apply("invert", loader, Loader::invert)?;
    loader = options.apply("asCosts", loader, Loader::costs)?;
    loader = options.apply("unknownFree", loader, Loader::unknown_free)?;
    loader = options.apply("shapes", loader, Loader::shapes)?;
    loader = options.apply("floors", loader, Loader::floors)?;
    loader = options.apply("units", loader, Loader::units)?;
    loader = options.apply("precision", loader, Loader::precision)?;
    loader = options.apply("solid", loader, |loader, name: String| loader.solid(name))?;
    loader = options.apply("layer", loader, |loader, OneOrMany::<String>(names)| {
        names.into_iter().fold(loader, Loader::layer)
    })?;
    options.apply("companions", loader, |loader, files: Vec<Companion>| {
        files.into_iter().fold(loader, |loader, file| loader.companion(file.name, file.content.0))
    })
}

struct Content(Vec<u8>);

impl Parse for Content {
    fn parse(input: &Input) -> Result<Self> {
        match input {
            Input::Bytes(bytes) => Ok(Self(bytes.to_vec())),
            Input::Text(text) => Ok(Self(text.as_bytes().to_vec())),
            _ => Err(input.is_not("a string, bytes, or parsed JSON")),
        }
    }
}

struct Companion {
    name: String,
    content: Content,
}

impl Parse for Companion {
    fn parse(input: &Input) -> Result<Self> {
        Options::read(input, |it| {
            Ok(Self { name: it.require("name")?, content: it.require("content")? })
        })
    }
}

/// A message with the command's options as JavaScript names them.
fn respelled(message: &str) -> String {
    taut_formats::respell_flags(message, |name| {
        let option = match name {
            "costs" => "asCosts",
            "unknown-free" => "unknownFree",
            "lonlat" => "units: \"lonlat\"",
            "planar" => "units: \"planar\"",
            name => name,
        };
        Some(format!("`{option}`"))
    })
}
