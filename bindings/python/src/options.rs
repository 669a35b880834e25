//! The keywords of a query, as the one value that the facade takes.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taut::grid::Algorithm;
use taut_map::Travel;

use crate::error::{Result, at_least, fail};

pub type Options<'py> = Bound<'py, PyDict>;

/// The keywords on top of `base`, which is the agent of a prepared map or else the default.
pub fn travel(base: Option<Travel>, options: Option<&Options>) -> Result<Travel> {
    options.into_iter().flatten().try_fold(base.unwrap_or_default(), |travel, (name, value)| {
        Ok(match &*name.extract::<String>()? {
            "moves" | "max_length" | "algorithm" if value.is_none() => travel,
            "radius" => travel.radius(value.extract()?),
            "moves" => moves(travel, &value.extract::<String>()?)?,
            "size" => travel.size(at_least(1, "size", value.extract()?)?),
            "nearest" => travel.nearest(value.extract()?),
            "max_length" => travel.max_length(value.extract()?),
            "algorithm" => travel.algorithm(algorithm(&value.extract::<String>()?)?),
            other => Err(PyTypeError::new_err(format!("unexpected keyword argument '{other}'")))?,
        })
    })
}

fn moves(travel: Travel, name: &str) -> Result<Travel> {
    let Some(travel) = travel.moves_named(name) else {
        let rules = Vec::from_iter(Travel::move_names().filter(|name| *name != "any"));
        fail!("moves is {name:?}, but must be {} or any", rules.join(", "));
    };
    Ok(travel)
}

fn algorithm(name: &str) -> Result<Algorithm> {
    match name {
        "astar" => Ok(Algorithm::AStar),
        "dijkstra" => Ok(Algorithm::Dijkstra),
        other => fail!("algorithm is {other:?}, but must be astar, dijkstra or None"),
    }
}
