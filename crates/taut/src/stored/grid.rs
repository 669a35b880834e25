//! Grids, which are written in version 2. Version 1 ends after the costs.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::versions::{VERSION, checked_version, field, known_version};
use crate::grid::{Cell, Grid};
use crate::{Error, Tags};

const FIELDS: &[&str] = &["version", "rows", "costs", "tags", "one_way"];

/// Nothing is compressed, so that reading takes memory in proportion to the data.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct GridRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    /// With `#` for a blocked cell and `.` for a free one.
    rows: Vec<String>,
    /// Row after row, or empty if all are 1. A blocked cell has a cost too.
    costs: Vec<f64>,
    /// As [`Grid::tagged_runs`] gives them.
    #[serde(default)]
    tags: Vec<(Tags, Vec<[u32; 3]>)>,
    /// Each cell with its direction.
    #[serde(default)]
    one_way: Vec<[[i32; 2]; 2]>,
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + Clone + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| Cell::from([x, y])))
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.to_string().lines().map(String::from).collect();
        let costs = cells(self).filter_map(|cell| self.cost(cell).ok());
        let costs =
            if costs.clone().all(|cost| cost == 1.0) { Vec::new() } else { costs.collect() };
        let one_way = self.one_way_cells().map(|(cell, way)| [[cell.x, cell.y], way]).collect();
        GridRecord { version: VERSION, rows, costs, tags: self.tagged_runs(), one_way }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_struct("Grid", FIELDS, AnyVersion)?
            .open()
            .map_err(de::Error::custom)
    }
}

/// Reads either version. Where fields have no names, the version tells what follows.
struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = GridRecord;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Grid")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<GridRecord, A::Error> {
        GridRecord::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<GridRecord, A::Error> {
        let fields = &mut fields;
        let version = checked_version(field(fields, 0)?)?;
        let (rows, costs) = (field(fields, 1)?, field(fields, 2)?);
        let mut record = GridRecord { version, rows, costs, ..GridRecord::default() };
        if version == VERSION {
            record.tags = field(fields, 3)?;
            record.one_way = field(fields, 4)?;
        }
        Ok(record)
    }
}

impl GridRecord {
    fn open(self) -> Result<Grid, Error> {
        let Self { rows, costs, tags, one_way, .. } = self;
        let mut grid = Grid::from_text(&rows.join("\n"))?;
        if grid.height() != rows.len() {
            return Err(Error::invalid("each of a grid's rows must be one line of cells"));
        }
        let count = grid.width() * grid.height();
        if !costs.is_empty() && costs.len() != count {
            let given = costs.len();
            return Err(Error::invalid(format!("the grid has {count} cells, but {given} costs")));
        }
        cells(&grid).zip(costs).try_for_each(|(cell, cost)| grid.set_cost(cell, cost))?;
        tags.iter().try_for_each(|(tags, runs)| grid.set_run_tags(runs, tags))?;
        one_way.into_iter().try_for_each(|[cell, way]| grid.set_one_way(cell, way))?;
        Ok(grid)
    }
}
