//! Arguments. The package's Python side makes arrays of all but the common forms of numbers.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyTuple};
use taut::{Obstacle, ObstacleId, Point};
use taut_formats::Geometry;

use crate::error::{Result, StaleIdError, fail, warn};
use crate::geo;

/// One point.
#[derive(Clone, Copy)]
pub struct Position(pub Point);

/// Points that each get an answer.
pub struct Positions(pub Vec<Point>);

/// The corners of one shape.
pub struct Vertices(pub Vec<Point>);

/// The outline of one polygon, and its holes.
pub struct Rings(pub Vec<Vec<Point>>);

/// Any number of obstacles, and of polygons that say they are boundary.
#[derive(Default)]
pub struct Shapes(pub taut_formats::Shapes);

/// One number for all rows, such as a radius, or one for each.
pub struct Numbers(pub Vec<f64>);

pub struct Id(pub ObstacleId);

fn plain_point(value: &Bound<'_, PyAny>) -> Option<Point> {
    let [x, y]: [f64; 2] = if let Ok(tuple) = value.cast::<PyTuple>() {
        tuple.extract::<(f64, f64)>().ok()?.into()
    } else if value.is_instance_of::<PyList>() {
        value.extract().ok()?
    } else {
        let array = value.cast_exact::<PyArray1<f64>>().ok()?.try_readonly().ok()?;
        array.as_slice().ok()?.try_into().ok()?
    };
    Some(Point::new(x, y))
}

fn plain_points(value: &Bound<'_, PyAny>) -> Option<Vec<Point>> {
    value.cast::<PyList>().ok()?.iter().map(|item| plain_point(&item)).collect()
}

fn read<'py>(function: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    value.py().import("taut._geo")?.call_method1(function, (value,))
}

fn rows(array: &Bound<'_, PyAny>) -> PyResult<Vec<Point>> {
    let array: PyReadonlyArray2<'_, f64> = array.extract()?;
    Ok(array.as_slice()?.chunks_exact(2).map(|row| Point::new(row[0], row[1])).collect())
}

/// The geometries of an item that is GeoJSON, a missing geometry, or a plain point.
fn geometries(item: &Bound<'_, PyAny>) -> Result<Vec<Geometry>> {
    if is_geo(item) {
        return geo::geometries(item);
    }
    Ok(vec![if item.is_none() { Geometry::Missing } else { Geometry::Point(point(item)?) }])
}

fn is_geo(item: &Bound<'_, PyAny>) -> bool {
    item.cast::<PyMapping>().is_ok()
}

/// A row for each point. One that is missing is an error, or the answers would shift.
fn points(rows_or_items: &Bound<'_, PyAny>) -> Result<Vec<Point>> {
    let Ok(items) = rows_or_items.cast::<PyList>() else { return Ok(rows(rows_or_items)?) };
    let mut points = Vec::new();
    for (index, item) in items.iter().enumerate() {
        // Only a multipoint on its own stands for several rows.
        let parts = geometries(&item).map_err(|failure| failure.at("geometry", index))?;
        let are_rows = parts.len() == 1 || items.len() == 1;
        for part in parts {
            let (Geometry::Point(point), true) = (part, are_rows) else {
                fail!("geometry {index} is not a single point");
            };
            points.push(point);
        }
        if points.len() <= index {
            fail!("geometry {index} is not a single point");
        }
    }
    Ok(points)
}

fn point(value: &Bound<'_, PyAny>) -> Result<Point> {
    let Some(point) = plain_point(value) else {
        return match points(&read("point", value)?)?[..] {
            [point] => Ok(point),
            ref all => fail!("expected one point, but got {}", all.len()),
        };
    };
    Ok(point)
}

/// Every vertex of some geometries, or the rows of an array.
fn vertices(value: &Bound<'_, PyAny>) -> Result<Vec<Point>> {
    if let Some(points) = plain_points(value) {
        return Ok(points);
    }
    let rows_or_items = read("vertices", value)?;
    let Ok(items) = rows_or_items.cast::<PyList>() else { return Ok(rows(&rows_or_items)?) };
    let parts = items.iter().map(|item| geometries(&item)).collect::<Result<Vec<_>>>()?;
    Ok(parts.into_iter().flatten().flat_map(Geometry::into_rings).flatten().collect())
}

/// The rings of one polygon, or the one ring that some vertices make.
fn rings(value: &Bound<'_, PyAny>) -> Result<Vec<Vec<Point>>> {
    let interface =
        if value.is_exact_instance_of::<PyList>() { None } else { Some(read("interface", value)?) };
    let parts = interface.filter(is_geo).map_or(Ok(Vec::new()), |geo| geo::geometries(&geo))?;
    if !parts.iter().any(|part| matches!(part, Geometry::Line(_) | Geometry::Polygon(_))) {
        return Ok(vec![vertices(value)?]);
    }
    match <[Geometry; 1]>::try_from(parts) {
        Ok([only]) => Ok(only.into_rings().into_iter().filter(|ring| !ring.is_empty()).collect()),
        Err(all) => fail!("expected one shape, but got {}; World.add takes many", all.len()),
    }
}

/// Obstacles by the rules for GeoJSON files. An item without an interface is a polygon.
fn shapes(value: &Bound<'_, PyAny>) -> Result<taut_formats::Shapes> {
    let mut shapes = taut_formats::Shapes::default();
    let mut add = |item: Bound<'_, PyAny>| -> Result<()> {
        if item.is_none() {
            shapes.read_geojson(r#"{"type": "Feature", "geometry": null}"#)?;
        } else if is_geo(&item) {
            shapes.read_geojson(&geo::text(&item)?)?;
        } else {
            shapes.push(Obstacle::polygon(vertices(&item)?)?);
        }
        Ok(())
    };
    for (index, item) in read("items", value)?.try_iter()?.enumerate() {
        add(item?).map_err(|failure| failure.at("shape", index))?;
    }
    warn(value.py(), shapes.notes())?;
    Ok(shapes)
}

/// Lets a type be an argument, given the expression that reads it.
macro_rules! argument {
    ($type:ty, |$value:ident| $read:expr) => {
        impl FromPyObject<'_, '_> for $type {
            type Error = PyErr;

            fn extract($value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                Ok($read)
            }
        }
    };
}

argument!(Position, |value| Self(point(&value)?));
argument!(Vertices, |value| Self(vertices(&value)?));
argument!(Rings, |value| Self(rings(&value)?));
argument!(Shapes, |value| Self(shapes(&value)?));

argument!(Positions, |value| Self(match plain_points(&value) {
    Some(points) => points,
    None => points(&read("points", &value)?)?,
}));

argument!(Numbers, |value| {
    let array = value.py().import("taut._arrays")?.call_method1("column", (value,))?;
    Self(array.extract::<PyReadonlyArray1<'_, f64>>()?.to_vec()?)
});

argument!(Id, |value| match value.extract::<i128>()? {
    bits @ 0..=0xffff_ffff_ffff_ffff => Self(ObstacleId::from_bits(bits as u64)),
    other => return Err(StaleIdError::new_err(format!("{other} is not an obstacle's id"))),
});

/// How many rows some columns make, where a column of one stands for all rows.
pub fn row_count(columns: &[(&str, usize)]) -> Result<usize> {
    let mut long = columns.iter().filter(|(_, count)| *count != 1);
    let Some(&(name, rows)) = long.next() else { return Ok(1) };
    match long.find(|(_, count)| *count != rows) {
        Some((other, count)) => fail!("there are {rows} {name}, but {count} {other}"),
        None => Ok(rows),
    }
}

pub fn in_row<T: Copy>(column: &[T], row: usize) -> T {
    column[row.min(column.len() - 1)]
}
