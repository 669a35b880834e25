//! Navigation meshes in OBJ.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reading::check(&Loader::new(), "a.obj", bytes);
});
