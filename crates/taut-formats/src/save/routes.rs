//! Writes routes, in the CRS of their map.

use std::fmt::Write;
use std::path::Path;

use taut::Point;
use taut_map::{Map, Properties, Route};

use super::Encoded;
use crate::error::{Error, Result, fail};
use crate::files;
use crate::format::{geojson, wkt};

/// Writes a [`Route`] as text or as a file.
pub trait RouteExt {
    /// The route's [`points`](Route::points) as `geojson`, `wkt` or `csv`.
    fn encode(&self, format: &str) -> Result<String>;

    /// The content of a file in the format of its extension.
    fn encode_as(&self, name: impl AsRef<Path>) -> Result<String> {
        let name = name.as_ref();
        self.encode(&files::extension(name)).map_err(|error| error.in_file(name))
    }

    /// Writes a file in the format of its extension. One that is there stays if the write fails.
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(&[(path.as_ref().to_owned(), self.encode_as(&path)?.into())])
    }
}

impl RouteExt for Route {
    fn encode(&self, format: &str) -> Result<String> {
        let row = |mut text: String, Point { x, y }| {
            let _ = writeln!(text, "{x},{y}");
            text
        };
        match format {
            "geojson" | "json" => Ok(geojson::write_line(&line(self), self)),
            "wkt" => Ok(wkt::write_line(&line(self), self.frame().crs())),
            "csv" => Ok(self.points().into_iter().fold("x,y\n".into(), row)),
            _ => fail!("a path can be written as .geojson, .wkt or .csv"),
        }
    }
}

/// Many routes on one map as a `.geojson` file, with a feature for each row. A row with no route
/// has no geometry. A wrong extension fails before any row is taken.
pub fn encode_routes(
    map: &Map,
    name: impl AsRef<Path>,
    rows: impl IntoIterator<Item = (Properties, Option<Route>)>,
) -> Result<Encoded> {
    let (name, mut encoded) = (name.as_ref(), Encoded::default());
    if !matches!(&*files::extension(name), "geojson" | "json") {
        return Err(Error::new("many paths can be written as .geojson").in_file(name));
    }
    let rows = rows.into_iter().map(|(properties, route)| (properties, route.as_ref().map(line)));
    encoded.push(name, geojson::write_lines(map.crs(), rows));
    Ok(encoded)
}

/// A route's points, of which a valid line needs two.
fn line(route: &Route) -> Vec<Point> {
    match route.points() {
        points if points.len() == 1 => points.repeat(2),
        points => points,
    }
}
