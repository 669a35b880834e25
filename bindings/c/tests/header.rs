//! The committed header must be what cbindgen makes of the source.

use std::path::Path;

#[test]
fn the_header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);
    let (fresh, header) = (String::from_utf8(fresh).unwrap(), root.join("include/taut.h"));

    if std::env::var_os("TAUT_UPDATE_HEADER").is_some() {
        std::fs::write(&header, &fresh).unwrap();
    }
    assert!(
        std::fs::read_to_string(header).unwrap().lines().eq(fresh.lines()),
        "taut.h is stale; renew it with: TAUT_UPDATE_HEADER=1 cargo test -p taut-c --test header"
    );
}
