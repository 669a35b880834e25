//! Questions to a grid that need no search.

use taut::LinkId;
use taut::grid::Cell;
use taut_map::{Map as taut_grid, Route as taut_grid_path, Travel};

use super::paths::cells_of;
use crate::contents;
use crate::status::{call, taut_status};
use crate::values::{taut_cell, taut_id};

/// A blocked cell, if there is one.
#[repr(C)]
pub struct taut_blocked_cell {
    /// If false, the cell is 0.
    pub found: bool,
    pub cell: taut_cell,
}

impl From<Option<Cell>> for taut_blocked_cell {
    fn from(cell: Option<Cell>) -> Self {
        Self { found: cell.is_some(), cell: cell.unwrap_or_default().into() }
    }
}

/// The first step of a held path that can no longer be taken.
#[repr(C)]
#[derive(Default)]
pub struct taut_grid_obstruction {
    /// Whether there is one. If not, the rest is 0.
    pub found: bool,
    /// The cell that the agent cannot step to or start from, or where the `link` began.
    pub cell: taut_cell,
    /// Its place among the path's cells.
    pub index: usize,
    /// The floor and the leg that it is on.
    pub floor: i32,
    pub leg: usize,
    /// The link after that leg, if what stops the agent is that this was removed. Otherwise 0.
    pub link: taut_id,
}

/// Whether an agent of `size` by `size` cells fits at a cell. Outside the grid it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_is_free(
    grid: Option<&taut_grid>,
    cell: taut_cell,
    size: u32,
    is_free: *mut bool,
) -> taut_status {
    call(|| {
        out!(is_free).set(handle!(grid).router(Travel::new().size(size as usize))?.is_free(cell)?)
    })
}

/// The closest blocked cell to a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_nearest_blocked(
    grid: Option<&taut_grid>,
    cell: taut_cell,
    nearest: *mut taut_blocked_cell,
) -> taut_status {
    call(|| out!(nearest).set(contents::cells(handle!(grid))?.nearest_blocked(cell)?))
}

/// The first blocked cell on the line between two cells' centres. With none they see each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_cast(
    grid: Option<&taut_grid>,
    start: taut_cell,
    end: taut_cell,
    first: *mut taut_blocked_cell,
) -> taut_status {
    call(|| out!(first).set(contents::cells(handle!(grid))?.cast(start, end)?))
}

/// The first thing in the way of a held path, as the grid now stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_check_path(
    grid: Option<&taut_grid>,
    path: Option<&taut_grid_path>,
    obstruction: *mut taut_grid_obstruction,
) -> taut_status {
    call(|| {
        let (grid, path) = (handle!(grid), handle!(path));
        let cells_before = |leg| cells_of(&path.legs()[..leg]).count();
        let hit = grid.obstruction(path)?.map(|hit| taut_grid_obstruction {
            found: true,
            cell: hit.point.into(),
            index: match hit.link {
                Some(_) => cells_before(hit.leg + 1) - 1,
                None => cells_before(hit.leg) + hit.step.unwrap_or(0),
            },
            floor: hit.floor,
            leg: hit.leg,
            link: hit.link.map_or(0, LinkId::to_bits),
        });
        out!(obstruction).set(hit.unwrap_or_default())
    })
}

/// Every cell that can be seen from a cell's centre within `range`, which may be HUGE_VAL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_visible_cells(
    grid: Option<&taut_grid>,
    eye: taut_cell,
    range: f64,
    cells: *mut *mut taut_cell,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(cells, count).give(contents::cells(handle!(grid))?.visible_cells(eye, range)?)
    })
}
