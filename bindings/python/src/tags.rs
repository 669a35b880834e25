//! The tags of obstacles and cells, and switching obstacles off and on.

use pyo3::prelude::*;
use pyo3::types::PyFrozenSet;
use taut::ObstacleId;

use crate::error::Result;
use crate::filter::{Tags, frozen_set};
use crate::grid::{cell, cells_under, truthy};
use crate::input::{Id, Ids, Position};
use crate::map::{Grid, Map, World};

type Names<'py> = Bound<'py, PyFrozenSet>;

/// Edits each of some obstacles, or none if an id is stale.
fn edit_each(
    world: &Bound<'_, World>,
    Ids(ids): Ids,
    edit: impl Fn(&mut taut_map::Map, ObstacleId) -> Result<(), taut_map::Error>,
) -> Result<()> {
    world.as_super().get().edit(|map| {
        ids.iter().try_for_each(|id| map.tags(*id).map(drop))?;
        Ok(ids.iter().try_for_each(|id| edit(map, *id))?)
    })
}

#[pymethods]
impl Map {
    /// Every tag that something on the map has.
    #[getter]
    fn tag_names<'py>(&self, py: Python<'py>) -> Result<Names<'py>> {
        self.look(|map| frozen_set(py, map.tag_names()))
    }
}

#[pymethods]
impl World {
    /// An obstacle's tags.
    fn tags<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Names<'py>> {
        slf.as_super().get().look(|map| frozen_set(slf.py(), map.tags(id.0)?.iter()))
    }

    /// Gives an obstacle a tag, or several, in place of those that it had. A query can `ignore` them.
    fn set_tags(slf: &Bound<'_, Self>, id: Ids, tags: Tags) -> Result<()> {
        edit_each(slf, id, |map, id| map.set_tags(id, tags.0.clone()))
    }

    /// The ids of the obstacles that have a tag.
    fn ids_with_tag(slf: &Bound<'_, Self>, tag: &str) -> Result<Vec<u64>> {
        let map = slf.as_super().get();
        map.look(|map| Ok(map.plane()?.ids_with_tag(tag).map(ObstacleId::to_bits).collect()))
    }

    /// Whether an obstacle is switched on, as each is at first.
    fn is_enabled(slf: &Bound<'_, Self>, id: Id) -> Result<bool> {
        slf.as_super().get().look(|map| Ok(map.is_enabled(id.0)?))
    }

    /// Switches an obstacle on or off. One that is off is in nobody's way, but keeps its id.
    fn set_enabled(
        slf: &Bound<'_, Self>,
        id: Ids,
        #[pyo3(from_py_with = truthy)] enabled: bool,
    ) -> Result<()> {
        edit_each(slf, id, |map, id| map.set_enabled(id, enabled))
    }
}

#[pymethods]
impl Grid {
    /// The tags of the cell at a point.
    fn tags<'py>(slf: &Bound<'py, Self>, point: Position) -> Result<Names<'py>> {
        let cell = cell(slf, point)?;
        slf.as_super().get().look(|map| frozen_set(slf.py(), map.cell_tags(cell)?.iter()))
    }

    /// Gives the cell at a point a tag, or several, in place of those that it had.
    ///
    /// To a query that ignores one of them, the cell is free if it was blocked, and else costs 1.
    fn set_tags(slf: &Bound<'_, Self>, point: Position, tags: Tags) -> Result<()> {
        let cell = cell(slf, point)?;
        slf.as_super().get().edit(|map| Ok(map.set_rect_tags(cell, cell, tags.0)?))
    }

    /// Sets the tags of a rectangle, which is given as for `set_rect_blocked`.
    fn set_rect_tags(
        slf: &Bound<'_, Self>,
        corner: Position,
        opposite: Position,
        tags: Tags,
    ) -> Result<()> {
        let [corner, opposite] = cells_under(slf, corner, opposite)?;
        slf.as_super().get().edit(|map| Ok(map.set_rect_tags(corner, opposite, tags.0)?))
    }
}
