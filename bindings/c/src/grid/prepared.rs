//! Grids that stand still.

use std::ffi::c_void;

use taut::PreparedGrid as taut_grid_prepared;
use taut::grid::{Agent, Grid as taut_grid, Path as taut_grid_path};

use crate::memory::Out;
use crate::options::taut_options;
use crate::slices::{
    fill_matrix, give_progress, reporter, stop_test, taut_progress_fn, taut_stop_fn,
};
use crate::status::{Result, call, invalid, taut_status};
use crate::values::taut_cell;

type taut_grid_preparation = taut::Preparation<taut_grid_prepared>;

fn begin(grid: Option<&taut_grid>, options: taut_options) -> Result<taut_grid_preparation> {
    Ok(options.limit(handle!(grid).preparation(options.plain()?.agent()?)?))
}

/// The options of a query. They may leave the agent out, since the map has its own.
unsafe fn options_for(
    prepared: &taut_grid_prepared,
    options: *const taut_options,
) -> Result<taut_options> {
    let options = taut_options::read(options)?;
    if ![Agent::default(), prepared.agent()].contains(&options.agent()?) {
        return Err(invalid("the grid was prepared for other `moves` or another `size`"));
    }
    Ok(options)
}

/// As taut_world_prepare(), for one rule of steps and one size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepare(
    grid: Option<&taut_grid>,
    options: *const taut_options,
    progress: taut_progress_fn,
    user: *mut c_void,
    prepared: *mut *mut taut_grid_prepared,
) -> taut_status {
    call(|| {
        let (prepared, options) = (out_handle!(prepared), taut_options::read(options)?);
        let (preparation, report) = (begin(grid, options)?, reporter(progress, user));
        prepared.give(options.on_threads(|| preparation.finish_with(report))?)
    })
}

/// Begins taut_grid_prepare() without running it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_begin_preparation(
    grid: Option<&taut_grid>,
    options: *const taut_options,
    preparation: *mut *mut taut_grid_preparation,
) -> taut_status {
    call(|| out_handle!(preparation).give(begin(grid, taut_options::read(options)?)?))
}

/// Releases a grid's preparation.
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_preparation_free(preparation: Option<Box<taut_grid_preparation>>) {
    drop(preparation);
}

/// As taut_preparation_advance().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_preparation_advance(
    preparation: Option<&mut taut_grid_preparation>,
    steps: usize,
    prepared: *mut *mut taut_grid_prepared,
) -> taut_status {
    call(|| {
        let prepared = out_handle!(prepared);
        give_progress(handle!(preparation).advance(steps), prepared)
    })
}

/// As taut_preparation_advance_until().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_preparation_advance_until(
    preparation: Option<&mut taut_grid_preparation>,
    stop: taut_stop_fn,
    user: *mut c_void,
    prepared: *mut *mut taut_grid_prepared,
) -> taut_status {
    call(|| {
        let (prepared, stop) = (out_handle!(prepared), stop_test(stop, user)?);
        give_progress(handle!(preparation).advance_until(stop), prepared)
    })
}

/// The share that is done, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_preparation_fraction(
    preparation: Option<&taut_grid_preparation>,
    fraction: *mut f64,
) -> taut_status {
    call(|| out!(fraction).set(handle!(preparation).fraction()))
}

/// Releases a prepared grid.
#[unsafe(no_mangle)]
pub extern "C" fn taut_grid_prepared_free(prepared: Option<Box<taut_grid_prepared>>) {
    drop(prepared);
}

/// As taut_grid_find_path(). Here and below the agent is the prepared one, and may be left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_find_path(
    prepared: Option<&taut_grid_prepared>,
    start: taut_cell,
    goal: taut_cell,
    options: *const taut_options,
    path: *mut *mut taut_grid_path,
) -> taut_status {
    taut_grid_prepared_find_path_to_any(prepared, start, &goal, 1, options, path)
}

/// As taut_grid_find_path_to_any().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_find_path_to_any(
    prepared: Option<&taut_grid_prepared>,
    start: taut_cell,
    goals: *const taut_cell,
    count: usize,
    options: *const taut_options,
    path: *mut *mut taut_grid_path,
) -> taut_status {
    call(|| {
        let (path, prepared) = (out_handle!(path), handle!(prepared));
        let query = options_for(prepared, options)?.grid_query(start, array!(goals, count))?;
        path.give(prepared.find(query.agent(prepared.agent()))?)
    })
}

/// As taut_grid_find_paths().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_find_paths(
    prepared: Option<&taut_grid_prepared>,
    start: taut_cell,
    goals: *const taut_cell,
    count: usize,
    options: *const taut_options,
    paths: *mut *mut taut_grid_path,
    statuses: *mut taut_status,
) -> taut_status {
    call(|| {
        let (paths, prepared) = (out!(paths, count).cleared(), handle!(prepared));
        options_for(prepared, options)?.plain()?;
        paths.give_each(
            prepared.paths(start, array!(goals, count))?,
            Out::optional(statuses, count, "statuses")?,
        )
    })
}

/// As taut_grid_matrix().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_matrix(
    prepared: Option<&taut_grid_prepared>,
    starts: *const taut_cell,
    start_count: usize,
    goals: *const taut_cell,
    goal_count: usize,
    options: *const taut_options,
    distances: *mut f64,
) -> taut_status {
    call(|| {
        let (starts, goals) = (array!(starts, start_count), array!(goals, goal_count));
        let prepared = handle!(prepared);
        fill_matrix(options_for(prepared, options)?, [start_count, goal_count], distances, || {
            prepared.matrix_between(starts, goals, || false)
        })
    })
}

/// The length of the shortest path, which is faster to find than the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_distance(
    prepared: Option<&taut_grid_prepared>,
    start: taut_cell,
    goal: taut_cell,
    distance: *mut f64,
) -> taut_status {
    call(|| out!(distance).set(handle!(prepared).distance(start, goal)?))
}

/// Whether a grid is the one that was prepared, with no edit since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_is_current(
    prepared: Option<&taut_grid_prepared>,
    grid: Option<&taut_grid>,
    is_current: *mut bool,
) -> taut_status {
    call(|| out!(is_current).set(handle!(prepared).is_current(handle!(grid))))
}

/// The bytes that the index takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_grid_prepared_memory_usage(
    prepared: Option<&taut_grid_prepared>,
    bytes: *mut usize,
) -> taut_status {
    call(|| out!(bytes).set(handle!(prepared).memory_usage()))
}
