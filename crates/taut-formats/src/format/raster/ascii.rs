//! Esri's ASCII rasters: a header of names and numbers, and then the rows from the top.

use std::collections::HashMap;

use taut::Point;
use taut_map::{Crs, Map};

use super::Placement;
use crate::error::{Result, fail, quoted};
use crate::source::Source;
use crate::{limits, text};

/// GDAL writes `dx` and `dy` for cells that are not square.
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

fn key(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key))
}

pub(crate) fn starts_header(line: &str) -> bool {
    line.split_whitespace().next().and_then(key) == Some("ncols")
}

/// ArcGIS writes the decimal mark of its user's country.
fn number(word: &str) -> Result<f64> {
    let parsed = word.parse().or_else(|_| word.replace(',', ".").parse());
    parsed.or_else(|_| fail!("{} is not a number", quoted(word)))
}

pub(crate) fn read(text: &str, source: &Source) -> Result<Map> {
    let mut words = text.split_whitespace().peekable();
    let mut header = HashMap::new();
    while let Some(key) = words.peek().copied().and_then(key) {
        header.insert(key, number(words.nth(1).unwrap_or_default()).map_err(|e| e.at(key))?);
    }
    let get = |key: &str| match header.get(key) {
        Some(value) if value.is_finite() => Ok(*value),
        _ => fail!("the header needs {key} with a number, as an Esri ASCII raster has"),
    };
    let count = |key| match get(key)? {
        count if count.fract() == 0.0 => Ok(count as usize),
        count => fail!("{key} is {count}, and not a whole number"),
    };
    let (width, height) = (count("ncols")?, count("nrows")?);
    limits::check_grid(width, height)?;
    let [dx, dy] = ["dx", "dy"].map(|key| get(key).or_else(|_| get("cellsize")));
    let (dx, dy) = (dx?, dy?);
    if dx <= 0.0 || dy <= 0.0 {
        fail!("cellsize must be above 0");
    }
    let edge = |center, corner, side: f64| get(center).map(|at| at - side / 2.0).or(get(corner));
    let (left, bottom) = (edge("xllcenter", "xllcorner", dx)?, edge("yllcenter", "yllcorner", dy)?);
    let sidecar = source.companion(&source.name.with_extension("prj")).ok();
    let placement = Placement {
        width,
        height,
        corner: Point::new(left, bottom + dy * height as f64),
        across: Point::new(dx, 0.0),
        down: Point::new(0.0, -dy),
        crs: sidecar.and_then(|bytes| crs_of(&text::decode(&bytes))),
    };

    let found = words.clone().count();
    if found != width * height {
        fail!("the header gives {width} × {height} cells, but the file has {found}");
    }
    // Rasters hold 32-bit floats, and the header may have more digits of one than the cells do.
    let no_data = header.get("nodata_value").copied();
    let is_no_data = |value: f64| match no_data {
        Some(mark) if mark.abs() > 1e30 => (value / mark - 1.0).abs() < 1e-5,
        mark => mark == Some(value),
    };
    let value = |word| number(word).map(|value| if is_no_data(value) { f64::NAN } else { value });
    placement.map(words.map(value), source.options)
}

/// The CRS in a `.prj` file. Of Arc/Info's own form, only whether it is in degrees is read.
fn crs_of(text: &str) -> Option<Crs> {
    let upper = text.to_ascii_uppercase();
    match upper.split_whitespace().take(2).collect::<Vec<_>>()[..] {
        ["PROJECTION", "GEOGRAPHIC"] => Some(Crs::wgs84()),
        ["PROJECTION", ..] | [] => None,
        _ => Some(Crs::new(text)),
    }
}
