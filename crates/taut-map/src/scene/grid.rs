//! A grid in a scene file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use taut::grid::Grid;
use taut::{Obstacle, Pose, Tags};

use super::invalid;
use crate::error::Result;
use crate::features::Feature;
use crate::frame::Frame;
use crate::hexagons::Hexagons;
use crate::map::Map;
use crate::scale::Scale;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GridRecord {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<ScaleRecord>,
    rows: Vec<String>,
    /// Those of points and zones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    features: Vec<Feature>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    costs: Vec<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<CellTagsRecord>,
    /// Each is the x and y of a cell, and then of its direction.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    one_way: Vec<[i32; 4]>,
    /// The rows have the cells beneath these, and beneath the scan.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    keep_out: Vec<Obstacle>,
    /// The x and y of each cell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scan: Vec<[i32; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CellTagsRecord {
    tags: Tags,
    /// Each is the x and y of its first cell, and its length along the row.
    runs: Vec<[u32; 3]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScaleRecord {
    cell_size: f64,
    #[serde(default)]
    pose: Pose,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hexagons: Option<Hexagons>,
}

impl GridRecord {
    pub fn of(map: &Map, grid: &Grid) -> Result<Self> {
        let cell = |x, y| match (grid.is_free_beneath([x, y]), map.is_unknown([x, y])) {
            (true, _) => '.',
            _ if map.is_water([x, y]) => '~',
            (false, true) => '?',
            (false, false) => '#',
        };
        let (columns, rows) = (0..grid.width(), 0..grid.height());
        let costs = |y: usize| columns.clone().map(move |x| grid.cost([x, y]));
        // A blocked cell keeps its cost for when it is freed.
        let are_uniform = rows.clone().flat_map(costs).all(|cost| cost == Ok(1.0));
        let costs = rows.clone().filter(|_| !are_uniform).map(|y| costs(y).collect());
        Ok(Self {
            scale: map.scale().map(|s| ScaleRecord {
                cell_size: s.cell_size(),
                pose: s.pose(),
                hexagons: s.hexagons(),
            }),
            costs: costs.collect::<Result<_, taut::Error>>()?,
            tags: Vec::from_iter(
                grid.tagged_runs().into_iter().map(|(tags, runs)| CellTagsRecord { tags, runs }),
            ),
            features: map.features().without_shapes().cloned().collect(),
            one_way: grid.one_way_cells().map(|(at, [x, y])| [at.x, at.y, x, y]).collect(),
            keep_out: map.keep_out().to_vec(),
            scan: map.scan_cells().iter().map(|cell| [cell.x, cell.y]).collect(),
            rows: rows.map(|y| columns.clone().map(|x| cell(x, y)).collect()).collect(),
        })
    }

    pub fn into_map(self, frame: Frame) -> Result<Map> {
        let Self { scale, rows, features, costs, tags, one_way, keep_out, scan } = self;
        let (width, height) = (rows.first().map_or(0, String::len), rows.len());
        let is_row = |row: &String| row.len() == width && row.bytes().all(|c| b".#?~".contains(&c));
        if let Some(y) = rows.iter().position(|row| !is_row(row)) {
            return Err(invalid(format_args!(
                "row {y} is not {width} cells of `.`, `#`, `?` and `~`"
            )));
        }
        if !costs.is_empty() && (costs.len() != height || costs.iter().any(|r| r.len() != width)) {
            return Err(invalid(format_args!("the costs are not {height} rows of {width}")));
        }
        let mut grid = Grid::from_fn(width, height, |x, y| rows[y].as_bytes()[x] != b'.')?;
        for (y, row) in costs.iter().enumerate() {
            row.iter().enumerate().try_for_each(|(x, cost)| grid.set_cost([x, y], *cost))?;
        }
        one_way.into_iter().try_for_each(|[x, y, dx, dy]| grid.set_one_way([x, y], [dx, dy]))?;
        tags.iter().try_for_each(|record| grid.set_run_tags(&record.runs, &record.tags))?;
        let mut map = match scale {
            Some(ScaleRecord { cell_size, pose, hexagons }) => {
                let scale = Scale::new(cell_size, pose)?;
                Map::scaled(grid, hexagons.into_iter().try_fold(scale, Scale::with_hexagons)?)
            }
            None => grid.into(),
        };
        map.set_frame(frame)?;
        map.keep_features(features.into_iter().map(Arc::new));
        if rows.iter().any(|row| row.contains('~')) {
            map.mark_water(|x, y| rows[y].as_bytes()[x] == b'~')?;
        }
        if rows.iter().any(|row| row.contains('?')) {
            map.mark_unknown(|x, y| rows[y].as_bytes()[x] == b'?')?;
        }
        if !keep_out.is_empty() {
            map.set_keep_out(keep_out)?;
        }
        map.cover_with_scan(scan.into_iter().map(Into::into).collect())?;
        Ok(map)
    }
}
