//! Well-known binary, which a column has in hexadecimal.
#![no_main]

mod reading;

use taut_formats::Loader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let digits = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    reading::check(&Loader::new(), "a.csv", format!("id,geom\n1,\\x{digits}").as_bytes());
});
