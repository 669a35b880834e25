//! Well-known text: any number of geometries, as databases and GIS programs print them.

mod parser;

use std::fmt::Write;

use taut::{Obstacle, Point, Shape, World};
use taut_map::{Feature, Map};

use self::parser::Parser;
pub(crate) use self::parser::starts_geometry;
use crate::error::{Error, Result, counted, fail};
use crate::options::Options;
use crate::shapes::{Shapes, closed, placed};
use crate::table::{Row, Table};
use crate::{limits, text};

/// What GIS programs and databases call the column of geometries.
const COLUMN_NAMES: [&str; 7] =
    ["wkt", "geometry", "geom", "the_geom", "wkt_geom", "st_astext", "shape"];

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_marks(text, b',')?;
    let mut shapes = Shapes::new(options.walkable);
    let titles = match find_table(text) {
        Some(table) => read_table(table, &mut shapes)?,
        None => read_list(text, &mut shapes)?,
    };
    let mut map = shapes.into_geographic_map(options.units)?;
    if titles > 0 {
        map.note(format!("skipped {} above the first geometry", counted(titles, "line")));
    }
    Ok(map)
}

/// Reads geometries one after another, and returns the number of lines above them.
fn read_list(text: &str, shapes: &mut Shapes) -> Result<usize> {
    let mut parser = Parser { rest: text, shapes };
    let titles = parser.skip_titles();
    if titles > 0 && parser.rest.is_empty() {
        fail!("there is no geometry, such as POLYGON ((0 0, 4 0, 0 3, 0 0))");
    }
    let read = parser.geometries();
    read.map_err(|error| error.on_line(text::line_at(text, text.len() - parser.rest.len())))?;
    Ok(titles)
}

fn geometry_column(header: &Row) -> Option<usize> {
    header.cells().position(|cell| COLUMN_NAMES.iter().any(|name| cell.eq_ignore_ascii_case(name)))
}

/// A table that has a column of geometries among others.
pub(crate) fn find_table(text: &str) -> Option<Table<'_>> {
    let table = Table::find(text, |row| row.width() > 1 && geometry_column(row).is_some())?;
    // A title such as "WKT export" is no header.
    table.rows().next().is_some_and(|header| !header.is_spaced).then_some(table)
}

/// Reads the other columns as properties, and returns the number of lines above the header.
fn read_table(table: Table, shapes: &mut Shapes) -> Result<usize> {
    let mut rows = table.rows();
    let Some(header) = rows.next() else { return Ok(0) };
    let column = geometry_column(&header).unwrap_or_default();
    let radius = header.cells().position(|name| name.eq_ignore_ascii_case("radius"));
    let notation = table.notation(|index| Some(index) == radius);
    let mut read_row = |row: &Row| {
        let mut feature = Feature::default();
        for (index, (name, cell)) in header.cells().zip(row.cells()).enumerate() {
            if index != column && !cell.is_empty() && !name.is_empty() {
                let cell = if Some(index) == radius { notation.plain(cell)? } else { cell.into() };
                feature.properties.insert(name.to_owned(), cell.into());
            }
        }
        shapes.feature = feature.shared();
        match row.cells().nth(column).filter(|cell| !cell.is_empty()) {
            Some(rest) => Parser { rest, shapes }.geometries()?,
            None => shapes.skip("row without a geometry"),
        }
        Ok(())
    };
    rows.try_for_each(|row| read_row(&row).map_err(|error: Error| error.on_line(row.line)))?;
    Ok(table.titles)
}

/// One collection with a member on each line. WKT cannot mark a polygon as walkable.
pub(crate) fn write(world: &World, notes: &mut Vec<String>) -> String {
    let mut members: Vec<String> = placed(world).filter_map(|(_, shape)| member(&shape)).collect();
    if members.is_empty() && !world.boundary().is_empty() {
        notes.push("the polygons are the walkable area: read the file with --walkable".into());
        members.extend(world.boundary().iter().filter_map(member));
    } else if !world.boundary().is_empty() {
        notes.push(
            "WKT has no boundary, so its outlines are written as walls; GeoJSON keeps it".into(),
        );
        for polygon in world.boundary() {
            if let Shape::Polygon(rings) = polygon.shape() {
                members.extend(rings.map(|ring| format!("LINESTRING {}", list(closed(ring)))));
            }
        }
    }
    if members.is_empty() {
        return "GEOMETRYCOLLECTION EMPTY\n".into();
    }
    format!("GEOMETRYCOLLECTION (\n{}\n)\n", members.join(",\n"))
}

pub(crate) fn write_line(points: &[Point]) -> String {
    format!("LINESTRING {}\n", list(points))
}

fn member(shape: &Obstacle) -> Option<String> {
    Some(match shape.shape() {
        Shape::Polygon(rings) => {
            format!(
                "POLYGON ({})",
                rings.map(|ring| list(closed(ring))).collect::<Vec<_>>().join(", ")
            )
        }
        Shape::Wall(points) => format!("LINESTRING {}", list(points)),
        Shape::Circle { center, radius } => {
            let step = Point::new(radius, 0.0);
            format!(
                "CURVEPOLYGON (CIRCULARSTRING {})",
                list(closed(&[center + step, center - step]))
            )
        }
        _ => return None,
    })
}

fn list<'a>(points: impl IntoIterator<Item = &'a Point>) -> String {
    let mut text = String::from("(");
    for (index, Point { x, y }) in points.into_iter().enumerate() {
        let _ = write!(text, "{}{x} {y}", if index == 0 { "" } else { ", " });
    }
    text + ")"
}
