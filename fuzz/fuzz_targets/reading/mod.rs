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
    let scene = map.to_scene().unwrap();
    assert_eq!(Map::from_scene(&scene).unwrap().to_scene().unwrap(), scene);
    // Any other format may refuse, but what it writes must open.
    for copy_name in ["copy.geojson", "copy.wkt", "copy.map"] {
        for (name, bytes) in map.encode(copy_name).unwrap_or_default().files {
            Loader::new().read(name, &bytes).unwrap();
        }
    }
}
