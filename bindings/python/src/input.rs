//! Arguments. The common forms are read here, and all others by the package's Python side.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use taut::{Obstacle, ObstacleId, Point};

use crate::error::{Failure, Result, StaleIdError, fail};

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
pub struct Shapes {
    pub obstacles: Vec<Obstacle>,
    pub boundary: Vec<Obstacle>,
}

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

fn all_rows(arrays: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<Point>>> {
    arrays.try_iter()?.map(|array| rows(&array?)).collect()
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

argument!(Position, |value| Self(match plain_point(&value) {
    Some(point) => point,
    None => read("point", &value)?.extract::<(f64, f64)>()?.into(),
}));

argument!(Positions, |value| Self(match plain_points(&value) {
    Some(points) => points,
    None => rows(&read("points", &value)?)?,
}));

argument!(Vertices, |value| Self(match plain_points(&value) {
    Some(points) => points,
    None => rows(&read("vertices", &value)?)?,
}));

argument!(Rings, |value| Self(match plain_points(&value) {
    Some(points) => vec![points],
    None => all_rows(&read("rings", &value)?)?,
}));

argument!(Shapes, |value| Self::read(&value)?);

argument!(Id, |value| match value.extract::<i128>()? {
    bits @ 0..=0xffff_ffff_ffff_ffff => Self(ObstacleId::from_bits(bits as u64)),
    other => return Err(StaleIdError::new_err(format!("{other} is not an obstacle's id"))),
});

impl Shapes {
    fn read(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut shapes = Self::default();
        for shape in read("shapes", value)?.try_iter()? {
            let (place, kind, rings, radius, is_boundary): (_, String, Bound<'_, PyAny>, _, _) =
                shape?.extract()?;
            let rings = all_rows(&rings)?;
            let obstacle = match (kind.as_str(), rings.first().map(Vec::as_slice)) {
                ("Point", Some([center])) => Obstacle::circle(*center, radius),
                ("LineString", Some(points)) => Obstacle::wall(points),
                _ => Obstacle::from_rings(rings),
            };
            let list = if is_boundary { &mut shapes.boundary } else { &mut shapes.obstacles };
            list.push(obstacle.map_err(|error| Failure::from(error).at("shape", place))?);
        }
        Ok(shapes)
    }

    pub fn into_all(mut self) -> Vec<Obstacle> {
        self.boundary.append(&mut self.obstacles);
        self.boundary
    }
}

/// A whole number with a lower limit. Python's own conversion would not name the argument.
pub fn at_least(least: usize, name: &str, value: i64) -> Result<usize> {
    match usize::try_from(value) {
        Ok(count) if count >= least => Ok(count),
        _ => fail!("{name} is {value}, but it must be {least} or more"),
    }
}
