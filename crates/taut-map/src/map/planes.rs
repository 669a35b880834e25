//! The world in which a map's lines and arcs are found.

use taut::World;

use super::{Content, Map};
use crate::error::{Error, Result};

impl Map {
    /// The world, or a grid's outlines and costs in grid coordinates, which the first call traces.
    pub fn plane(&self) -> Result<&World> {
        self.plane_until(|| false)
    }

    /// `stop` can cancel the tracing of a grid.
    pub(crate) fn plane_until(&self, stop: impl FnMut() -> bool) -> Result<&World> {
        // With one-way cells no path crosses it, so the costs play no part.
        match self.grid().filter(|grid| grid.has_costs() && !grid.has_one_way_cells()) {
            Some(_) if self.hex_plane.is_some() => Err(Error::AnyAngleWithCosts),
            Some(grid) => Ok(grid.any_angle_until(stop)?),
            None => self.outlines_until(stop),
        }
    }

    /// The [`plane`](Self::plane) without a grid's costs, for sight, in which they play no part.
    pub(crate) fn outlines(&self) -> Result<&World> {
        self.outlines_until(|| false)
    }

    /// `stop` can cancel the tracing of a grid's outlines.
    pub(crate) fn outlines_until(&self, stop: impl FnMut() -> bool) -> Result<&World> {
        match &self.content {
            Content::World(world) => Ok(world),
            Content::Grid(grid) => match self.hex_plane.as_ref().zip(self.scale()) {
                Some((plane, scale)) => plane.get(grid, scale, stop),
                None => Ok(grid.outlines_until(stop)?),
            },
        }
    }
}
