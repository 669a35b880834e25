//! Reading a path of steps.

use taut_map::Route as taut_grid_path;

use crate::status::{call, taut_status};
use crate::values::taut_cell;

/// What there is to know about a path of steps besides its course.
#[repr(C)]
pub struct taut_grid_path_info {
    /// The distance walked.
    pub length: f64,
    /// The length, weighted by terrain costs.
    pub cost: f64,
    pub start: taut_cell,
    pub end: taut_cell,
    /// Which of the query's goals it leads to.
    pub goal_index: usize,
    /// Whether the option `nearest` moved that end.
    pub start_moved: bool,
    pub goal_moved: bool,
    /// How far it moved that end.
    pub start_move: f64,
    pub goal_move: f64,
}

/// Releases a grid's path.
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_path_free(path: Option<Box<taut_grid_path>>) {
    drop(path);
}

/// A path's length and ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_path_describe(
    path: Option<&taut_grid_path>,
    info: *mut taut_grid_path_info,
) -> taut_status {
    call(|| {
        let path = handle!(path);
        let trip = path.trip();
        out!(info).set(taut_grid_path_info {
            length: trip.length,
            cost: trip.cost,
            start: path.start().into(),
            end: path.end().into(),
            goal_index: path.goal_index(),
            start_moved: path.start_moved(),
            goal_moved: path.goal_moved(),
            start_move: trip.start_move,
            goal_move: trip.goal_move,
        })
    })
}

/// The start, each cell where the path turns, and the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_path_points(
    path: Option<&taut_grid_path>,
    cells: *mut *mut taut_cell,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(cells, count).give(handle!(path).points()))
}

/// Every cell, from the start to the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_path_cells(
    path: Option<&taut_grid_path>,
    cells: *mut *mut taut_cell,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(cells, count)
            .give(handle!(path).steps().into_iter().flat_map(|steps| steps.cells()))
    })
}
