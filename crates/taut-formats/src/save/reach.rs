//! Writes the area that an agent can reach, in the CRS of its map.

use std::fmt::Write;
use std::path::Path;

use taut::Point;
use taut_map::{FeatureGeometry, Map, Properties, Reach};

use crate::error::{Result, fail};
use crate::files;
use crate::format::geojson;

/// Writes a [`Reach`] that was found on a map as text.
pub trait ReachExt {
    /// As `geojson`, a collection with a feature for each polygon. Or for steps as `csv`, a row for
    /// each cell with its cost. On a map with floors, each says which it is on.
    fn encode(&self, map: &Map, format: &str) -> Result<String>;

    /// The content of a file in the format of its extension.
    fn encode_as(&self, map: &Map, name: impl AsRef<Path>) -> Result<String> {
        let name = name.as_ref();
        self.encode(map, &files::extension(name)).map_err(|error| error.in_file(name))
    }
}

impl ReachExt for Reach {
    fn encode(&self, map: &Map, format: &str) -> Result<String> {
        match format {
            "geojson" | "json" => Ok(polygons(self, map)),
            "csv" => cells(self, map),
            _ => fail!("a reach can be written as .geojson, or for steps on a grid as .csv"),
        }
    }
}

fn polygons(reach: &Reach, map: &Map) -> String {
    let closed = |mut ring: Vec<Point>| {
        ring.extend(ring.first().copied());
        ring.into()
    };
    let features = reach.floors().flat_map(|floor| {
        let number = map.has_floors().then(|| ("floor".into(), floor.floor().into()));
        let properties = Properties::from_iter(number);
        floor.polygons().into_iter().map(move |rings| {
            let polygon = FeatureGeometry::Polygon(rings.into_iter().map(closed).collect());
            (properties.clone(), Some(polygon))
        })
    });
    geojson::write_features(map.crs(), features)
}

fn cells(reach: &Reach, map: &Map) -> Result<String> {
    let mut text = String::from(if map.has_floors() { "x,y,cost,floor\n" } else { "x,y,cost\n" });
    for floor in reach.floors() {
        let Some(cells) = floor.cells() else {
            fail!("only a reach in steps on a grid has cells for .csv; write this one as .geojson")
        };
        let number = if map.has_floors() { format!(",{}", floor.floor()) } else { String::new() };
        for &(cell, cost) in cells {
            let Point { x, y } = floor.frame().point_of(cell);
            _ = writeln!(text, "{x},{y},{cost}{number}");
        }
    }
    Ok(text)
}
