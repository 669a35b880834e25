//! What must hold for any bytes that are read as a map.

use taut_formats::{Loader, Map, MapExt};

/// Reading does not panic, an error names the file, and a map survives being written and read.
pub fn check(loader: &Loader, name: &str, bytes: &[u8]) {
    let map = match loader.read(name, bytes) {
        Ok(map) => map,
        Err(error) => return assert!(error.to_string().starts_with(name), "{error}"),
    };
    // Large grids would take most of the time.
    if map.grid().is_some_and(|grid| grid.width() * grid.height() > 10_000) {
        return;
    }
    let copy_name = if map.grid().is_some() { "copy.map" } else { "copy.geojson" };
    let write = |map: &Map| map.encode(copy_name).unwrap().files.pop().unwrap().1;
    let written = write(&map);
    let copy = Loader::new().read(copy_name, &written).unwrap();
    assert_eq!(String::from_utf8(write(&copy)), String::from_utf8(written));
}
