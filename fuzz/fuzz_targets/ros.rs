//! The YAML of ROS maps.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = Loader::new().companion("a.pgm", "P2 3 2 255 254 0 205 30 100 255");
    reading::check(&loader.costs(bytes.len().is_multiple_of(2)), "a.yaml", bytes);
});
