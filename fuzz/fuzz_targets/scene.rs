//! Scene files.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reading::check(&Loader::new().unknown_free(bytes.len().is_multiple_of(4)), "a.taut", bytes);
});
