//! Paths, matrices, fields and sliced searches in a world.

use std::ffi::c_void;

use taut::{Field as taut_field, Path as taut_path, Search as taut_search, World as taut_world};

use crate::memory::Out;
use crate::options::taut_options;
use crate::slices::{fill_matrix, give_progress, stop_test, taut_stop_fn};
use crate::status::{call, taut_status};
use crate::values::{taut_piece, taut_point};

/// The shortest path between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_find_path(
    world: Option<&taut_world>,
    start: taut_point,
    goal: taut_point,
    options: *const taut_options,
    path: *mut *mut taut_path,
) -> taut_status {
    call(|| {
        out_handle!(path)
            .give(handle!(world).find(taut_options::read(options)?.query(start, &[goal])?)?)
    })
}

/// The path to whichever goal has the shortest, from one search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_find_path_to_any(
    world: Option<&taut_world>,
    start: taut_point,
    goals: *const taut_point,
    count: usize,
    options: *const taut_options,
    path: *mut *mut taut_path,
) -> taut_status {
    call(|| {
        out_handle!(path).give(
            handle!(world)
                .find(taut_options::read(options)?.query(start, array!(goals, count))?)?,
        )
    })
}

/// The shortest path to each goal, from one search. `paths` has room for `count`, and gets NULL
/// where there is none. `statuses` gets the reasons, unless it is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_find_paths(
    world: Option<&taut_world>,
    start: taut_point,
    goals: *const taut_point,
    count: usize,
    options: *const taut_options,
    paths: *mut *mut taut_path,
    statuses: *mut taut_status,
) -> taut_status {
    call(|| {
        let (paths, radius) =
            (out!(paths, count).cleared(), taut_options::read(options)?.plain()?.radius()?);
        let found = handle!(world).paths(start, array!(goals, count), radius)?;
        paths.give_each(found, Out::optional(statuses, count, "statuses")?)
    })
}

/// The distance from each start to each goal, on all cores. `distances` has room for a row of
/// `goal_count` for each start, and gets infinity where there is no path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_matrix(
    world: Option<&taut_world>,
    starts: *const taut_point,
    start_count: usize,
    goals: *const taut_point,
    goal_count: usize,
    options: *const taut_options,
    distances: *mut f64,
) -> taut_status {
    call(|| {
        let (starts, goals) = (array!(starts, start_count), array!(goals, goal_count));
        let (world, options) = (handle!(world), taut_options::read(options)?);
        let radius = options.radius()?;
        fill_matrix(options, [start_count, goal_count], distances, || {
            world.matrix_between(starts, goals, radius, || false)
        })
    })
}

/// Searches once from a goal, after which any point can ask for its way there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_make_field(
    world: Option<&taut_world>,
    goal: taut_point,
    options: *const taut_options,
    field: *mut *mut taut_field,
) -> taut_status {
    call(|| {
        out_handle!(field)
            .give(handle!(world).field(goal, taut_options::read(options)?.plain()?.radius()?)?)
    })
}

/// Releases a field.
#[unsafe(no_mangle)]
pub extern "C" fn taut_field_free(field: Option<Box<taut_field>>) {
    drop(field);
}

/// The length of the shortest path to the field's goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_field_distance(
    field: Option<&taut_field>,
    start: taut_point,
    distance: *mut f64,
) -> taut_status {
    call(|| out!(distance).set(handle!(field).distance(start)?))
}

/// The point to head for next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_field_next_waypoint(
    field: Option<&taut_field>,
    start: taut_point,
    waypoint: *mut taut_point,
) -> taut_status {
    call(|| out!(waypoint).set(handle!(field).next_waypoint(start)?))
}

/// The shortest path to the field's goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_field_path(
    field: Option<&taut_field>,
    start: taut_point,
    path: *mut *mut taut_path,
) -> taut_status {
    call(|| out_handle!(path).give(handle!(field).path(start)?))
}

/// Begins a search for one goal, or the nearest of many, without running it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_begin_search(
    world: Option<&taut_world>,
    start: taut_point,
    goals: *const taut_point,
    count: usize,
    options: *const taut_options,
    search: *mut *mut taut_search,
) -> taut_status {
    call(|| {
        out_handle!(search).give(
            handle!(world)
                .search(taut_options::read(options)?.query(start, array!(goals, count))?)?,
        )
    })
}

/// Releases a search.
#[unsafe(no_mangle)]
pub extern "C" fn taut_search_free(search: Option<Box<taut_search>>) {
    drop(search);
}

/// Runs for at most `steps` steps, and returns TAUT_PENDING if it needs more. With TAUT_OK the
/// path is clear in the world as it now stands. With TAUT_OUTDATED `path` is the one from before
/// the edit, if there was one, and has to be freed too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_search_advance(
    search: Option<&mut taut_search>,
    world: Option<&taut_world>,
    steps: usize,
    path: *mut *mut taut_path,
) -> taut_status {
    call(|| {
        let path = out_handle!(path);
        give_progress(handle!(search).advance(handle!(world), steps), path)
    })
}

/// Like taut_search_advance(), but runs until `stop(user)` returns true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_search_advance_until(
    search: Option<&mut taut_search>,
    world: Option<&taut_world>,
    stop: taut_stop_fn,
    user: *mut c_void,
    path: *mut *mut taut_path,
) -> taut_status {
    call(|| {
        let (path, stop) = (out_handle!(path), stop_test(stop, user)?);
        give_progress(handle!(search).advance_until(handle!(world), stop), path)
    })
}

/// What the search has tried, to draw. The content and order may change between versions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_search_explored(
    search: Option<&taut_search>,
    pieces: *mut *mut taut_piece,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(pieces, count).give(handle!(search).explored()))
}
