//! Well-known text: any number of geometries, as databases and GIS programs print them.

mod parser;
mod table;
mod writer;

use taut_map::{Crs, Feature, Map};

use self::parser::Parser;
pub(crate) use self::parser::starts_geometry;
pub(crate) use self::table::GeometryTable;
pub(crate) use self::writer::{write, write_line};
use crate::error::{Result, counted, fail};
use crate::geometry::Geometry;
use crate::options::Options;
use crate::shapes::Shapes;
use crate::{limits, text};

pub(crate) const WALKABLE_NOTE: &str = "the polygons are walkable: read with --walkable";

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_marks(text, b',')?;
    let text = without_row_count(text);
    let (mut shapes, mut parser) = (Shapes::of(options), Parser::new(text));
    let table = GeometryTable::find(text);
    let titles = match &table {
        Some(table) => table.read(&mut parser, &mut shapes)?,
        None => read_list(&mut parser, &mut shapes)?,
    };
    parser.srid.into_iter().try_for_each(|srid| shapes.declare(Crs::from_epsg(srid)))?;
    let mut map = shapes.into_geographic_map(options.units)?;
    if titles > 0 {
        map.note(format!("skipped {} above the first geometry", counted(titles, "line")));
    }
    if table.is_some() || titles > 0 || parser.has_comments {
        map.origin_mut().omitted.push("its titles, comments or columns".into());
    }
    Ok(map)
}

/// The geometries of some well-known text in order, and the CRS that its SRID names.
pub fn read_wkt_geometries(text: &str) -> Result<(Vec<Geometry>, Option<Crs>)> {
    limits::check_marks(text, b',')?;
    let (mut all, mut parser) = (Vec::new(), Parser::new(text));
    parser.geometries(false, |geometry| {
        all.extend(Geometry::all_of(geometry.as_ref()));
        Ok(())
    })?;
    Ok((all, parser.srid.map(Crs::from_epsg)))
}

/// The text without the line that psql ends a result with, such as `(3 rows)`.
fn without_row_count(text: &str) -> &str {
    let (above, last) = text.trim_end().rsplit_once(['\n', '\r']).unwrap_or_default();
    let words = last.strip_prefix('(').and_then(|it| it.strip_suffix(')')?.split_once(' '));
    // The noun is in the user's language.
    let is_count = words.is_some_and(|(count, noun)| {
        count.parse::<usize>().is_ok() && noun.chars().all(char::is_alphabetic)
    });
    if is_count { above } else { text }
}

/// Reads geometries one after another, and returns the number of lines above them.
fn read_list(parser: &mut Parser, shapes: &mut Shapes) -> Result<usize> {
    let (text, titles) = (parser.rest, parser.skip_titles());
    if titles > 0 && parser.rest.is_empty() {
        fail!("there is no geometry, such as POLYGON ((0 0, 4 0, 0 3, 0 0))");
    }
    let read = parser.geometries(true, |geometry| shapes.add_feature(Feature::default(), geometry));
    read.map_err(|error| error.on_line(text::line_at(text, text.len() - parser.rest.len())))?;
    Ok(titles)
}
