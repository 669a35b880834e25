//! How exact a world's numbers are, and the arguments that are `f32`s by their type.

use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple};
use taut::{Obstacle, Point};

use crate::error::Failure;
use crate::values::Value;

/// Sequences nest this deep in an argument: a list of points, each a pair of numbers.
const DEEPEST: usize = 2;

/// A name, or a step.
#[derive(Clone, Copy)]
pub struct Precision(pub taut::Precision);

impl FromPyObject<'_, '_> for Precision {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let precision = match value.extract::<String>() {
            Ok(name) => name.parse(),
            Err(_) => taut::Precision::Step(value.extract()?).checked(),
        };
        Ok(Self(precision.map_err(Failure::from)?))
    }
}

impl<'py> IntoPyObject<'py> for Precision {
    type Target = PyAny;
    type Output = Value<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Value<'py>> {
        Ok(match self.0 {
            taut::Precision::Step(step) => PyFloat::new(py, step).into_any(),
            named => named.to_string().into_pyobject(py)?.into_any(),
        })
    }
}

/// Whether an array, or the first number in some lists, has the type `float32`.
pub fn is_f32(value: &Value<'_>) -> bool {
    let mut first = value.clone();
    for _ in 0..DEEPEST {
        if first.is_instance_of::<PyTuple>() || first.is_instance_of::<PyList>() {
            let Ok(item) = first.get_item(0) else { return false };
            first = item;
        }
    }
    if first.is_instance_of::<PyFloat>() || first.is_instance_of::<PyInt>() {
        return false;
    }
    // Comparing a dtype with a name parses the name, which the usual arrays are spared.
    if first.cast::<PyArrayDyn<f64>>().is_ok() {
        return false;
    }
    first.getattr("dtype").is_ok_and(|dtype| dtype.eq("float32").unwrap_or(false))
}

/// An obstacle that says whether it was made of `f32`s.
pub fn marked(obstacle: Obstacle, is_f32: bool) -> Obstacle {
    if is_f32 { obstacle.of_f32() } else { obstacle }
}

/// A point as an end of a path.
pub fn end(point: Point, is_f32: bool) -> taut::Position {
    if is_f32 { taut::Position::from_f32(point) } else { point.into() }
}
