//! A straight line between the cells of a grid of squares that an agent takes for hexagons.

use taut::grid::{Cell, Grid};
use taut::{Obstacle, World};

use crate::error::Result;
use crate::scale::Scale;

/// What stops the line between two hexagons' centres, in the map's units.
pub(crate) fn cast(
    grid: &Grid,
    hexagons: Scale,
    ends: [Cell; 2],
) -> Result<Option<taut::Obstruction>> {
    let Some(blocked) = grid.hex_cast(ends[0], ends[1])? else { return Ok(None) };
    // The line may stop between that cell and a blocked neighbour.
    let around = (0..9).map(|at| Cell::new(blocked.x + at % 3 - 1, blocked.y + at / 3 - 1));
    let outline = |cell| Obstacle::polygon(hexagons.outline(cell, cell));
    let near = around.filter(|cell| !grid.is_free(*cell)).map(outline);
    let near = near.collect::<Result<World, _>>()?;
    Ok(near.cast(hexagons.center(ends[0]), hexagons.center(ends[1]), 0.0)?)
}
