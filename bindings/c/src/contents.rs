//! The world or the grid inside a handle, for the calls that only one of them has.
//!
//! Every handle of a map is the facade's `Map`. The world that a grid lends is that grid's own.

use taut::grid::Grid;
use taut_map::{Frame, Map};

use crate::status::{Result, invalid};

pub(crate) fn world_mut(map: &mut Map) -> Result<&mut Map> {
    Some(map)
        .filter(|map| map.grid().is_none())
        .ok_or_else(|| invalid("a world that a grid has lent cannot be edited"))
}

pub(crate) fn cells(map: &Map) -> Result<&Grid> {
    map.grid().ok_or_else(|| invalid("`grid` is not a grid"))
}

pub(crate) fn cells_mut(map: &mut Map) -> Result<&mut Grid> {
    map.grid_mut().ok_or_else(|| invalid("`grid` is not a grid"))
}

/// A grid or its outlines without the CRS that the grid keeps for its scene, since they are in cells.
pub(crate) fn in_cells(mut map: Map) -> Result<Map> {
    map.set_frame(Frame::default())?;
    Ok(map)
}
