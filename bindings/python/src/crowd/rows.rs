//! The arguments that have a row for each agent, or one for all.

use pyo3::prelude::*;
use pyo3::types::PyList;
use taut::Location;
use taut_crowd::AgentId;

use crate::error::{Result, StaleIdError};
use crate::input::Positions;
use crate::locations::Floors;
use crate::map::Map;

/// One whole number, or any number of them.
pub struct Integers(pub Vec<i128>);

/// One agent, or any number of them.
pub struct AgentIds(pub Vec<AgentId>);

/// An argument of many pairs, for which one pair will do too.
pub struct OneOrMany<T>(pub T);

impl FromPyObject<'_, '_> for Integers {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.py().import("taut._arrays")?.call_method1("integers", (value,))?.extract().map(Self)
    }
}

impl FromPyObject<'_, '_> for AgentIds {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Integers(numbers) = value.extract()?;
        Ok(Self(numbers.into_iter().map(agent_id).collect::<Result<_>>()?))
    }
}

impl<T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>> FromPyObject<'_, '_> for OneOrMany<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract::<[f64; 2]>() {
            Ok(_) => PyList::new(value.py(), [value])?.extract().map(Self),
            Err(_) => value.extract().map(Self),
        }
    }
}

pub fn agent_id(number: i128) -> Result<AgentId> {
    let unknown = |_| StaleIdError::new_err(format!("the crowd has no agent {number}")).into();
    u64::try_from(number).map(AgentId).map_err(unknown)
}

/// Points on floors that the map has. The crowd itself would only refuse others at its next step.
pub fn locations(
    map: &Map,
    OneOrMany(points): OneOrMany<Positions>,
    floors: Option<Floors>,
) -> Result<Vec<Location>> {
    let (all, content) = (floors.unwrap_or_default().all(points.ends_on(map)?)?, map.snapshot()?);
    for (row, location) in all.iter().enumerate() {
        let check = |floor| -> Result<_> { Ok(content.floor(floor)?) };
        location.floor().map(check).transpose().map_err(|failure| failure.at("row", row))?;
    }
    Ok(all)
}
