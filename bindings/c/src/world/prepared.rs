//! Worlds that stand still.

use std::ffi::c_void;

use taut::{Path as taut_path, PreparedWorld as taut_prepared, World as taut_world};

use crate::memory::Out;
use crate::options::taut_options;
use crate::slices::{
    fill_matrix, give_progress, reporter, stop_test, taut_progress_fn, taut_stop_fn,
};
use crate::status::{Result, call, invalid, taut_status};
use crate::values::taut_point;

type taut_preparation = taut::Preparation<taut_prepared>;

fn begin(world: Option<&taut_world>, options: taut_options) -> Result<taut_preparation> {
    Ok(options.limit(handle!(world).preparation(options.plain()?.radius()?)?))
}

/// The options of a query. They may leave the radius out, since the map has its own.
unsafe fn options_for(
    prepared: &taut_prepared,
    options: *const taut_options,
) -> Result<taut_options> {
    let options = taut_options::read(options)?;
    let radius = options.radius()?;
    if radius != 0.0 && radius != prepared.radius() {
        return Err(invalid(format!(
            "the world was prepared for a radius of {}",
            prepared.radius()
        )));
    }
    Ok(taut_options { radius: prepared.radius(), ..options })
}

/// Indexes the world as it stands for one radius, on all cores. `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_prepare(
    world: Option<&taut_world>,
    options: *const taut_options,
    progress: taut_progress_fn,
    user: *mut c_void,
    prepared: *mut *mut taut_prepared,
) -> taut_status {
    call(|| {
        let (prepared, options) = (out_handle!(prepared), taut_options::read(options)?);
        let (preparation, report) = (begin(world, options)?, reporter(progress, user));
        prepared.give(options.on_threads(|| preparation.finish_with(report))?)
    })
}

/// Begins taut_world_prepare() without running it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_begin_preparation(
    world: Option<&taut_world>,
    options: *const taut_options,
    preparation: *mut *mut taut_preparation,
) -> taut_status {
    call(|| out_handle!(preparation).give(begin(world, taut_options::read(options)?)?))
}

/// Releases a preparation.
#[unsafe(no_mangle)]
pub extern "C" fn taut_preparation_free(preparation: Option<Box<taut_preparation>>) {
    drop(preparation);
}

/// Runs on the calling thread for at most `steps` steps, and returns TAUT_PENDING if it needs more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_preparation_advance(
    preparation: Option<&mut taut_preparation>,
    steps: usize,
    prepared: *mut *mut taut_prepared,
) -> taut_status {
    call(|| {
        let prepared = out_handle!(prepared);
        give_progress(handle!(preparation).advance(steps), prepared)
    })
}

/// Like taut_preparation_advance(), but runs until `stop(user)` returns true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_preparation_advance_until(
    preparation: Option<&mut taut_preparation>,
    stop: taut_stop_fn,
    user: *mut c_void,
    prepared: *mut *mut taut_prepared,
) -> taut_status {
    call(|| {
        let (prepared, stop) = (out_handle!(prepared), stop_test(stop, user)?);
        give_progress(handle!(preparation).advance_until(stop), prepared)
    })
}

/// The share that is done, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_preparation_fraction(
    preparation: Option<&taut_preparation>,
    fraction: *mut f64,
) -> taut_status {
    call(|| out!(fraction).set(handle!(preparation).fraction()))
}

/// Releases a prepared world.
#[unsafe(no_mangle)]
pub extern "C" fn taut_prepared_free(prepared: Option<Box<taut_prepared>>) {
    drop(prepared);
}

/// As taut_world_find_path(). Here and below the radius is the prepared one, and may be left at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_prepared_find_path(
    prepared: Option<&taut_prepared>,
    start: taut_point,
    goal: taut_point,
    options: *const taut_options,
    path: *mut *mut taut_path,
) -> taut_status {
    taut_prepared_find_path_to_any(prepared, start, &goal, 1, options, path)
}

/// As taut_world_find_path_to_any().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_prepared_find_path_to_any(
    prepared: Option<&taut_prepared>,
    start: taut_point,
    goals: *const taut_point,
    count: usize,
    options: *const taut_options,
    path: *mut *mut taut_path,
) -> taut_status {
    call(|| {
        let (path, prepared) = (out_handle!(path), handle!(prepared));
        path.give(
            prepared.find(options_for(prepared, options)?.query(start, array!(goals, count))?)?,
        )
    })
}

/// As taut_world_find_paths().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_prepared_find_paths(
    prepared: Option<&taut_prepared>,
    start: taut_point,
    goals: *const taut_point,
    count: usize,
    options: *const taut_options,
    paths: *mut *mut taut_path,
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

/// As taut_world_matrix().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_prepared_matrix(
    prepared: Option<&taut_prepared>,
    starts: *const taut_point,
    start_count: usize,
    goals: *const taut_point,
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
pub unsafe extern "C" fn taut_prepared_distance(
    prepared: Option<&taut_prepared>,
    start: taut_point,
    goal: taut_point,
    distance: *mut f64,
) -> taut_status {
    call(|| out!(distance).set(handle!(prepared).distance(start, goal)?))
}

/// Whether a world is the one that was prepared, with no edit since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_prepared_is_current(
    prepared: Option<&taut_prepared>,
    world: Option<&taut_world>,
    is_current: *mut bool,
) -> taut_status {
    call(|| out!(is_current).set(handle!(prepared).is_current(handle!(world))))
}

/// The bytes that the index takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_prepared_memory_usage(
    prepared: Option<&taut_prepared>,
    bytes: *mut usize,
) -> taut_status {
    call(|| out!(bytes).set(handle!(prepared).memory_usage()))
}
