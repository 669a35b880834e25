//! Worlds: making, editing and reading them.

mod shapes;

mod paths;
mod queries;
mod sight;

mod prepared;

use taut::{ObstacleId, Pose, World as taut_world};

use crate::status::{call, invalid, taut_status};
use crate::values::{taut_id, taut_point};

/// Makes an endless plane with nothing in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_new(world: *mut *mut taut_world) -> taut_status {
    call(|| out_handle!(world).give(taut_world::new()))
}

/// Makes a world that can be edited apart from this one. Ids are valid in both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_clone(
    world: Option<&taut_world>,
    clone: *mut *mut taut_world,
) -> taut_status {
    call(|| out_handle!(clone).give(handle!(world).clone()))
}

/// Releases a world.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_free(world: Option<Box<taut_world>>) {
    drop(world);
}

/// Takes an obstacle out. Its id is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_remove(world: Option<&mut taut_world>, id: taut_id) -> taut_status {
    call(|| Ok(handle!(world).remove(ObstacleId::from_bits(id)).map(drop)?))
}

/// Moves an obstacle by a step.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_translate(
    world: Option<&mut taut_world>,
    id: taut_id,
    by: taut_point,
) -> taut_status {
    call(|| Ok(handle!(world).translate(ObstacleId::from_bits(id), by)?))
}

/// Rotates an obstacle about a point.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_rotate(
    world: Option<&mut taut_world>,
    id: taut_id,
    angle: f64,
    about: taut_point,
) -> taut_status {
    call(|| Ok(handle!(world).rotate(ObstacleId::from_bits(id), angle, about)?))
}

/// Places an obstacle: its own vertices, rotated about the origin and then translated.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_set_pose(
    world: Option<&mut taut_world>,
    id: taut_id,
    translation: taut_point,
    angle: f64,
) -> taut_status {
    call(|| Ok(handle!(world).set_pose(ObstacleId::from_bits(id), Pose::new(translation, angle))?))
}

/// How an obstacle has been moved and rotated since it was added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_pose(
    world: Option<&taut_world>,
    id: taut_id,
    translation: *mut taut_point,
    angle: *mut f64,
) -> taut_status {
    call(|| {
        let pose = handle!(world).pose(ObstacleId::from_bits(id))?;
        out!(translation).set(pose.translation()).and(out!(angle).set(pose.angle()))
    })
}

/// The ids of all obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_ids(
    world: Option<&taut_world>,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(ids, count).give(handle!(world).ids().map(ObstacleId::to_bits)))
}

/// The smallest rectangle around the obstacles and the boundary. An empty world is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_bounds(
    world: Option<&taut_world>,
    min: *mut taut_point,
    max: *mut taut_point,
) -> taut_status {
    call(|| {
        let bounds = handle!(world).bounds().ok_or_else(|| invalid("the world is empty"))?;
        out!(min).set(bounds.min).and(out!(max).set(bounds.max))
    })
}

/// Caps the bytes that queries keep for later ones: 256 MiB at first. It affects speed only.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_set_cache_limit(
    world: Option<&mut taut_world>,
    bytes: usize,
) -> taut_status {
    call(|| {
        handle!(world).set_cache_limit(bytes);
        Ok(())
    })
}

/// The bytes that the world takes, with its cache.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_memory_usage(
    world: Option<&taut_world>,
    bytes: *mut usize,
) -> taut_status {
    call(|| {
        let world = handle!(world);
        out!(bytes).set(world.memory_usage() + world.cache_usage())
    })
}
