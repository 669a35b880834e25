//! Objects with `__geo_interface__` as GeoJSON text, for the reader that files go through.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde_json::Value;
use taut_formats::Geometry;

use crate::error::{Result, fail};

/// The reader's own limit. It also ends an object that holds itself.
const DEEPEST: usize = 64;

pub fn text(object: &Bound<'_, PyAny>) -> Result<String> {
    Ok(json(object, 0)?.to_string())
}

pub fn geometries(object: &Bound<'_, PyAny>) -> Result<Vec<Geometry>> {
    Ok(taut_formats::read_geometries(&text(object)?)?)
}

/// What JSON lacks becomes what is nearest: NaN is null, and a date is its text.
fn json(object: &Bound<'_, PyAny>, depth: usize) -> Result<Value> {
    if depth > DEEPEST {
        fail!("the nesting is deeper than the limit of {DEEPEST} levels; flatten it");
    }
    let list = || object.try_iter()?.map(|item| json(&item?, depth + 1)).collect();
    if let Ok(number) = object.cast::<PyFloat>() {
        Ok(number.value().into())
    } else if object.is_exact_instance_of::<PyTuple>() || object.is_exact_instance_of::<PyList>() {
        list()
    } else if object.is_none() {
        Ok(Value::Null)
    } else if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
        Ok(object.str()?.to_string_lossy().into())
    } else if object.is_instance_of::<PyBool>() {
        Ok(object.is_truthy()?.into())
    } else if let Some(whole) = object.cast::<PyInt>().ok().and_then(|n| n.extract::<i64>().ok()) {
        Ok(whole.into())
    } else if let Some(interface) = object.getattr_opt("__geo_interface__")? {
        json(&interface, depth + 1)
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        let member = |item: Bound<'_, PyAny>| -> Result<_> {
            Ok((item.get_item(0)?.str()?.to_string(), json(&item.get_item(1)?, depth + 1)?))
        };
        mapping.items()?.iter().map(member).collect()
    } else if object.len().is_ok() {
        list()
    } else if let Ok(flag) = object.extract::<bool>() {
        Ok(flag.into())
    } else if let Ok(whole) = object.extract::<i64>() {
        Ok(whole.into())
    } else {
        Ok(object.extract::<f64>().map_or_else(|_| object.to_string().into(), Value::from))
    }
}
