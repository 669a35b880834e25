//! Files of queries and of points.
#![no_main]

use taut::Point;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_finite = |point: Point| point.x.is_finite() && point.y.is_finite();
    for row in taut_formats::read_queries(bytes).unwrap_or_default() {
        assert!(is_finite(row.from) && is_finite(row.to));
        if let Some(expected) = row.expected {
            assert!(expected.accepts(expected.length().map_or_else(
                || if expected.status() == "found" { Ok(1.0) } else { Err(expected.status()) },
                Ok
            )));
        }
    }
    for row in taut_formats::read_points(bytes).unwrap_or_default() {
        assert!(is_finite(row.point));
    }
});
