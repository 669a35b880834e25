//! Esri ASCII rasters and GeoTIFF.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reading::check(&Loader::new(), "a.asc", bytes);
    reading::check(&Loader::new().threshold(1.0), "a.tif", bytes);
});
