//! Tags, and what a query ignores, as arguments.

use std::borrow::Cow;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFrozenSet, PyMapping, PyString};
use taut::Filter;

use crate::error::{Result, warn};
use crate::input::Ids;

/// One tag, or any iterable of them.
#[derive(Default)]
pub struct Tags(pub taut::Tags);

/// The keyword `ignore`: a tag, an id, or any iterable of both.
#[derive(Default)]
pub struct Ignore(pub Filter);

/// The keyword `costs`: a mapping from tags to what their terrain costs.
pub struct Costs(pub Filter);

impl FromPyObject<'_, '_> for Costs {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(mapping) = value.cast::<PyMapping>() else {
            let message =
                format!("costs takes a dict of tags and costs, but got {}", value.repr()?);
            return Err(PyTypeError::new_err(message));
        };
        let costs: Vec<(String, f64)> = mapping.items()?.extract()?;
        Ok(Self(costs.into_iter().fold(Filter::new(), |all, (tag, cost)| all.cost(tag, cost))))
    }
}

impl FromPyObject<'_, '_> for Tags {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let names = items(&value)?.into_iter().map(|item| item.extract::<String>());
        names.collect::<PyResult<_>>().map(Self)
    }
}

impl FromPyObject<'_, '_> for Ignore {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (mut tags, mut ids) = (Vec::<String>::new(), Vec::new());
        for item in items(&value)? {
            if item.is_instance_of::<PyString>() {
                tags.push(item.extract()?);
            } else if let (false, Ok(Ids(row))) = (item.is_instance_of::<PyBool>(), item.extract())
            {
                ids.extend(row);
            } else {
                let message = format!("ignore takes tags and ids, but got {}", item.repr()?);
                return Err(PyTypeError::new_err(message));
            }
        }
        let filter = Filter::ignoring(tags.into_iter().collect());
        Ok(Self(ids.into_iter().fold(filter, Filter::ignore_id)))
    }
}

/// The items of an iterable. A text, or anything else, is one item, and None is none.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    match (!is_text).then(|| value.try_iter()) {
        Some(Ok(items)) => items.collect(),
        _ => Ok(Vec::from_iter((!value.is_none()).then(|| value.clone()))),
    }
}

/// Warns of the tags of a filter that nothing on a map has.
pub fn check(py: Python<'_>, map: &taut_map::Map, filter: &Filter) -> PyResult<()> {
    warn(py, map.note_on_unknown_tags(filter))
}

/// A map as the keyword `ignore` has it, for the calls that take no other option of a query.
pub fn view<'a>(
    py: Python<'_>,
    map: &'a taut_map::Map,
    ignore: Option<Ignore>,
) -> Result<Cow<'a, taut_map::Map>> {
    let Ignore(filter) = ignore.unwrap_or_default();
    check(py, map, &filter)?;
    Ok(map.filtered(&filter)?)
}

pub fn frozen_set<'py, 'a>(
    py: Python<'py>,
    tags: impl IntoIterator<Item = &'a str>,
) -> Result<Bound<'py, PyFrozenSet>> {
    Ok(PyFrozenSet::new(py, tags)?)
}
