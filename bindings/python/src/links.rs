//! Links, and the one-way cells of grids.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use taut::{Link, LinkId};

use crate::error::{Result, warn};
use crate::filter::{Tags, frozen_set};
use crate::grid::{cell, cells_under, edit, look, truthy};
use crate::input::{Id, Position};
use crate::map::{Grid, Map};
use crate::values::{Pair, Value, class};

/// The names of a link's ends.
const ENDS: [&str; 2] = ["start", "end"];

/// The most ends that are warned of one by one.
const MOST_WARNINGS: usize = 10;

fn link_id(Id(id): Id) -> LinkId {
    LinkId::from_bits(id.to_bits())
}

/// Warns of the blocked ends of all links but the first `known`.
pub fn warn_of_blocked_ends(py: Python<'_>, map: &taut_map::Map, known: usize) -> Result<()> {
    let new = Vec::from_iter(map.links().skip(known));
    if new.is_empty() {
        return Ok(());
    }
    let notes = map.blocked_link_ends()?.into_iter().filter_map(|(id, side)| {
        let index = new.iter().position(|(own, _)| *own == id)?;
        let (end, point) = (ENDS[side], new[index].1.ends()[side]);
        Some(format!("link {index} of the shapes: its {end} {point} is blocked for every agent"))
    });
    Ok(warn(py, notes.take(MOST_WARNINGS))?)
}

#[pymethods]
impl Map {
    /// Joins two points whatever lies between them, as a jump or a lift does, and returns an id.
    ///
    /// The `cost` is by default their distance. The start is on `floor`, by default the map's
    /// own, and the end on `to_floor`, by default the same. A query can `ignore` a link.
    #[pyo3(signature = (start, end, *, cost=None, one_way=false, tags=None, floor=None, to_floor=None))]
    fn add_link(
        &self,
        start: Position,
        end: Position,
        cost: Option<f64>,
        #[pyo3(from_py_with = truthy)] one_way: bool,
        tags: Option<Tags>,
        floor: Option<i32>,
        to_floor: Option<i32>,
    ) -> Result<u64> {
        let link = Link::new(start.on(self)?, end.on(self)?).one_way(one_way);
        let link =
            cost.into_iter().fold(link.with_tags(tags.unwrap_or_default().0), Link::with_cost);
        self.edit_whole(|map| {
            let floor = floor.unwrap_or(map.floor_number());
            Ok(map.add_link(link.between_floors(floor, to_floor.unwrap_or(floor)))?.to_bits())
        })
    }

    /// Takes a link out. Its id is stale from then on.
    fn remove_link(&self, id: Id) -> Result<()> {
        self.edit_whole(|map| Ok(map.remove_link(link_id(id)).map(drop)?))
    }

    /// A `Link` as it was added.
    fn link<'py>(&self, py: Python<'py>, id: Id) -> Result<Value<'py>> {
        let link = self.look(|map| Ok(map.link(link_id(id))?.clone()))?;
        let ([start, end], [floor, to_floor]) = (link.ends().map(Pair::from), link.floors());
        let tags = frozen_set(py, link.tags().iter())?;
        let fields = (start, end, link.cost(), link.is_one_way(), tags, floor, to_floor);
        Ok(class(py, "Link")?.call1(fields)?)
    }

    /// The ids of the links on all floors, in the order in which they were added.
    #[getter]
    fn link_ids(&self) -> Result<Vec<u64>> {
        self.look(|map| Ok(map.links().map(|(id, _)| id.to_bits()).collect()))
    }

    /// The ends of links at which no agent fits, each as an id and "start" or "end".
    fn blocked_link_ends(&self, py: Python<'_>) -> Result<Vec<(u64, &'static str)>> {
        let ends = self.read(py, |map| Ok(map.blocked_link_ends()?))?;
        Ok(ends.into_iter().map(|(id, side)| (id.to_bits(), ENDS[side])).collect())
    }
}

#[pymethods]
impl Grid {
    /// Lets no step into or out of the cell at a point go against a direction. None undoes that.
    ///
    /// The direction is in columns and rows, each -1, 0 or 1.
    fn set_one_way(
        slf: &Bound<'_, Self>,
        point: Position,
        direction: Option<[i32; 2]>,
    ) -> Result<()> {
        let cell = cell(slf, point)?;
        edit(slf, |grid| grid.set_one_way(cell, direction.unwrap_or_default()))
    }

    /// Sets the direction of a rectangle, which is given as for `set_rect_blocked`.
    fn set_rect_one_way(
        slf: &Bound<'_, Self>,
        corner: Position,
        opposite: Position,
        direction: Option<[i32; 2]>,
    ) -> Result<()> {
        let [corner, opposite] = cells_under(slf, corner, opposite)?;
        edit(slf, |grid| grid.set_rect_one_way(corner, opposite, direction.unwrap_or_default()))
    }

    /// The direction of the cell at a point, or None unless it is one-way.
    fn one_way(slf: &Bound<'_, Self>, point: Position) -> Result<Option<(i32, i32)>> {
        let cell = cell(slf, point)?;
        let direction = look(slf, |grid| Ok(grid.one_way(cell)?))?;
        Ok((direction != [0, 0]).then(|| direction.into()))
    }

    /// Every (column, row) that is one-way, and its direction.
    #[getter]
    fn one_way_cells<'py>(slf: &Bound<'py, Self>) -> Result<Bound<'py, PyDict>> {
        look(slf, |grid| {
            let cells = grid.one_way_cells().map(|(cell, [x, y])| ((cell.x, cell.y), (x, y)));
            Ok(cells.into_py_dict(slf.py())?)
        })
    }
}
