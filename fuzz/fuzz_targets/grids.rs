//! Text grids and CSV matrices, and the choice of a format by its content.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reading::check(&Loader::new(), "a.txt", bytes);
    reading::check(&Loader::new().costs(true), "a.csv", bytes);
});
