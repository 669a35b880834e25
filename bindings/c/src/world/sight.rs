//! Questions to a world that need no search.

use taut::{ObstacleId, Path as taut_path, View, World as taut_world};

use crate::status::{call, taut_status};
use crate::values::{taut_id, taut_obstruction, taut_piece, taut_point};

/// The closest thing to a point.
#[repr(C)]
#[derive(Default)]
pub struct taut_nearest {
    /// False in an empty world, and then the rest is 0.
    pub found: bool,
    /// The obstacle, or 0 for the boundary.
    pub obstacle: taut_id,
    pub point: taut_point,
    /// It is 0 inside an obstacle and outside the boundary.
    pub distance: f64,
}

/// Whether an agent fits at a point, so that a path could start or end there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_is_free(
    world: Option<&taut_world>,
    point: taut_point,
    radius: f64,
    is_free: *mut bool,
) -> taut_status {
    call(|| out!(is_free).set(handle!(world).is_free(point, radius)?))
}

/// The closest obstacle or boundary to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_nearest_obstacle(
    world: Option<&taut_world>,
    point: taut_point,
    nearest: *mut taut_nearest,
) -> taut_status {
    call(|| {
        let found = handle!(world).nearest_obstacle(point)?.map(|found| taut_nearest {
            found: true,
            obstacle: found.obstacle().map_or(0, ObstacleId::to_bits),
            point: found.point().into(),
            distance: found.distance(),
        });
        out!(nearest).set(found.unwrap_or_default())
    })
}

/// The obstacles that contain or touch a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_obstacles_at(
    world: Option<&taut_world>,
    point: taut_point,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(ids, count)
            .give(handle!(world).obstacles_at(point)?.into_iter().map(ObstacleId::to_bits))
    })
}

/// Sends a ray, or a disc, along a straight line. Nothing is found exactly if it is a valid path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_cast(
    world: Option<&taut_world>,
    start: taut_point,
    end: taut_point,
    radius: f64,
    obstruction: *mut taut_obstruction,
) -> taut_status {
    call(|| out!(obstruction).set(handle!(world).cast(start, end, radius)?))
}

/// The first thing in the way of a held path, as the world now stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_check_path(
    world: Option<&taut_world>,
    path: Option<&taut_path>,
    obstruction: *mut taut_obstruction,
) -> taut_status {
    call(|| out!(obstruction).set(handle!(world).obstruction(handle!(path))))
}

/// The exact outline of what can be seen within `range`, in a cone of the whole angle
/// `field_of_view` around `heading`. Pass HUGE_VAL for either to have no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_visibility(
    world: Option<&taut_world>,
    eye: taut_point,
    range: f64,
    heading: f64,
    field_of_view: f64,
    pieces: *mut *mut taut_piece,
    count: *mut usize,
) -> taut_status {
    call(|| {
        let view = view(eye, range, heading, field_of_view);
        out_array!(pieces, count).give(handle!(world).visibility(view)?.pieces().iter().copied())
    })
}

/// Like taut_world_visibility(), as a polygon's vertices. A fan from the eye fills it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_visibility_points(
    world: Option<&taut_world>,
    eye: taut_point,
    range: f64,
    heading: f64,
    field_of_view: f64,
    points: *mut *mut taut_point,
    count: *mut usize,
) -> taut_status {
    call(|| {
        let view = view(eye, range, heading, field_of_view);
        out_array!(points, count).give(handle!(world).visibility(view)?.points())
    })
}

fn view(eye: taut_point, range: f64, heading: f64, field_of_view: f64) -> View {
    let view = View::new(eye).range(range);
    if field_of_view == f64::INFINITY { view } else { view.cone(heading, field_of_view) }
}

/// The outlines grown by a radius, to draw. Their order and cuts may change between versions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_inflated_outlines(
    world: Option<&taut_world>,
    radius: f64,
    pieces: *mut *mut taut_piece,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(pieces, count).give(handle!(world).inflated_outlines(radius)?))
}

/// The graph that searches run on, to draw. Its content and order may change between versions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_tangent_graph(
    world: Option<&taut_world>,
    radius: f64,
    pieces: *mut *mut taut_piece,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(pieces, count).give(handle!(world).tangent_graph(radius)?))
}
