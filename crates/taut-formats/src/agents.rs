//! Files of the agents of a crowd.

use std::path::Path;

use crate::error::Result;
use crate::expected::Precision;
use crate::queries::{QueryRow, csv_row};
use crate::table::Columns;
use crate::{files, text};

/// One agent of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentRow {
    /// Its line, its ends, their floors and what it ignores.
    pub query: QueryRow,
    /// Its radius.
    pub radius: f64,
    /// Its top speed.
    pub speed: f64,
}

/// Reads a file as [`read_agents`] does.
pub fn open_agents(path: impl AsRef<Path>) -> Result<Vec<AgentRow>> {
    let path = path.as_ref();
    read_agents(&files::read(path)?).map_err(|error| error.in_file(path))
}

/// Reads CSV with the columns `from_x,from_y,to_x,to_y,radius,speed`, and optionally `ignore` (tags
/// joined by `+`), `from_floor` and `to_floor`.
pub fn read_agents(bytes: &[u8]) -> Result<Vec<AgentRow>> {
    const ENDS: [&str; 4] = ["from_x", "from_y", "to_x", "to_y"];
    let text = text::decode(bytes);
    let numbers = ["radius", "speed", "from_floor", "to_floor"];
    Columns::find(&text, &ENDS, &numbers, &["ignore"])?.read(|record| {
        ENDS.iter().try_for_each(|name| record.number(name).map(drop))?;
        let query = csv_row(record, &mut Precision::default())?;
        Ok(AgentRow { query, radius: record.number("radius")?, speed: record.number("speed")? })
    })
}
