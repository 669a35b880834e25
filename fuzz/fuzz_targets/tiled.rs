//! Tiled maps, in XML or JSON. What follows a zero byte is a tileset and a template.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.split(|byte| *byte == 0);
    let map = files.next().unwrap_or_default();
    let loader = ["a.tsx", "a.tx"]
        .into_iter()
        .zip(files)
        .fold(Loader::new(), |loader, (name, file)| loader.companion(name, file));
    reading::check(&loader, "a.tmx", map);
    reading::check(&loader.clone().solid("wall"), "a.tmx", map);
    reading::check(&loader.clone().layer("#1").invert(true), "a.tmx", map);
    reading::check(&loader.layer("#1").shapes(true), "a.tmx", map);
});
