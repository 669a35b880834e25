//! Reads small files in each format, clean, untidy and broken.

mod databases;
mod drawing;
#[cfg(all(feature = "geopackage", feature = "shapefile"))]
mod gis;
mod grids;
mod levels;
mod meshes;
mod polygons;
mod rasters;
mod ros;
mod round_trip;
mod standalone;
mod tables;
mod tiled;
mod writing;

use taut_formats::{Loader, Map, MapExt, Travel};

#[track_caller]
fn read(name: &str, content: impl AsRef<[u8]>) -> Map {
    Loader::new().read(name, content.as_ref()).unwrap()
}

#[track_caller]
fn assert_refused(loader: &Loader, name: &str, content: impl AsRef<[u8]>, cause: &str) {
    let message = loader.read(name, content.as_ref()).unwrap_err().to_string();
    assert!(message.starts_with(name) && message.contains(cause), "no {cause:?} in: {message}");
}

#[track_caller]
fn assert_length(map: &Map, from: [f64; 2], to: [f64; 2], length: f64) {
    let found = map.router(Travel::new()).unwrap().find(from, to).unwrap().length();
    assert!((found - length).abs() < 1e-9, "{found} is not {length}");
}

fn has_note(map: &Map, words: &str) -> bool {
    map.notes().iter().any(|note| note.contains(words))
}

fn encoded(map: &Map, name: &str) -> Vec<u8> {
    map.encode(name).unwrap().files.pop().unwrap().1
}

/// A grid's rows with slashes between them.
fn rows(map: &Map) -> String {
    map.grid().unwrap().to_string().trim().replace('\n', "/")
}

/// A text as Windows and its editors save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![text.into(), crlf.into(), utf16, format!("\n\n{}\n\n", text.replace('\n', " \n\n")).into()]
}
