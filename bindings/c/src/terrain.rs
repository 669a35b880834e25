//! A world's terrain: polygons with a cost for each unit walked.

use std::ffi::c_char;

use taut::{Filter as taut_filter, Pose, Terrain, TerrainId};
use taut_map::Map as taut_world;

use crate::contents::world_mut;
use crate::memory::{Out, string};
use crate::status::{Result, call, taut_status};
use crate::tags::read_tags;
use crate::values::{taut_id, taut_point};
use crate::world::shapes::taut_shape;

unsafe fn read_terrain(
    polygon: *const taut_shape,
    cost: f64,
    (tags, count): (*const *const c_char, usize),
) -> Result<Terrain> {
    Ok(Terrain::new(array!(polygon, 1)[0].obstacle()?, cost)?.tagged(read_tags(tags, count)?))
}

/// Adds a polygon in which a unit walked has a cost above 0, on top of all other terrain. Plain
/// ground costs 1. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_add_terrain(
    world: Option<&mut taut_world>,
    polygon: *const taut_shape,
    cost: f64,
    tags: *const *const c_char,
    tag_count: usize,
    id: *mut taut_id,
) -> taut_status {
    call(|| {
        let (world, id) = (world_mut(handle!(world))?, Out::optional(id, 1, "id")?);
        id.set(world.insert_terrain(read_terrain(polygon, cost, (tags, tag_count))?)?.to_bits())
    })
}

/// Puts other terrain under an id, at the same depth, and resets its pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_replace_terrain(
    world: Option<&mut taut_world>,
    id: taut_id,
    polygon: *const taut_shape,
    cost: f64,
    tags: *const *const c_char,
    tag_count: usize,
) -> taut_status {
    call(|| {
        let terrain = read_terrain(polygon, cost, (tags, tag_count))?;
        Ok(world_mut(handle!(world))?.replace_terrain(TerrainId::from_bits(id), terrain)?)
    })
}

/// Takes terrain out. Its id is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_remove_terrain(
    world: Option<&mut taut_world>,
    id: taut_id,
) -> taut_status {
    call(|| Ok(world_mut(handle!(world))?.remove_terrain(TerrainId::from_bits(id))?))
}

/// Gives terrain another cost, for all queries.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_set_terrain_cost(
    world: Option<&mut taut_world>,
    id: taut_id,
    cost: f64,
) -> taut_status {
    call(|| Ok(world_mut(handle!(world))?.set_terrain_cost(TerrainId::from_bits(id), cost)?))
}

/// As taut_world_translate().
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_translate_terrain(
    world: Option<&mut taut_world>,
    id: taut_id,
    by: taut_point,
) -> taut_status {
    call(|| Ok(world_mut(handle!(world))?.translate_terrain(TerrainId::from_bits(id), by)?))
}

/// As taut_world_rotate().
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_rotate_terrain(
    world: Option<&mut taut_world>,
    id: taut_id,
    angle: f64,
    about: taut_point,
) -> taut_status {
    call(|| {
        Ok(world_mut(handle!(world))?.rotate_terrain(TerrainId::from_bits(id), angle, about)?)
    })
}

/// As taut_world_set_pose().
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_set_terrain_pose(
    world: Option<&mut taut_world>,
    id: taut_id,
    translation: taut_point,
    angle: f64,
) -> taut_status {
    call(|| {
        Ok(world_mut(handle!(world))?
            .set_terrain_pose(TerrainId::from_bits(id), Pose::new(translation, angle))?)
    })
}

/// The ids of all terrain, from the bottom to the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_terrain_ids(
    world: Option<&taut_world>,
    ids: *mut *mut taut_id,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(ids, count)
            .give(handle!(world).terrain_ids().into_iter().map(TerrainId::to_bits))
    })
}

/// Terrain where it now lies, as taut_world_placed() gives an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_placed_terrain(
    world: Option<&taut_world>,
    id: taut_id,
    polygon: *mut taut_shape,
) -> taut_status {
    call(|| {
        let terrain = handle!(world).placed_terrain(TerrainId::from_bits(id))?;
        out!(polygon).set(taut_shape::of(terrain.polygon())?)
    })
}

/// Terrain's cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_terrain_cost(
    world: Option<&taut_world>,
    id: taut_id,
    cost: *mut f64,
) -> taut_status {
    call(|| out!(cost).set(handle!(world).terrain(TerrainId::from_bits(id))?.cost()))
}

/// Terrain's tags, given as by taut_world_tags().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_terrain_tags(
    world: Option<&taut_world>,
    id: taut_id,
    tags: *mut *mut *const c_char,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(tags, count)
            .give_strings(handle!(world).terrain(TerrainId::from_bits(id))?.tags().iter())
    })
}

/// What a unit walked costs at a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_cost_at(
    world: Option<&taut_world>,
    point: taut_point,
    cost: *mut f64,
) -> taut_status {
    call(|| out!(cost).set(handle!(world).cost_at(point)?))
}

/// Makes a filter give terrain or cells with a tag another cost. A query refuses one of 0 or less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_filter_set_cost(
    filter: Option<&mut taut_filter>,
    tag: *const c_char,
    cost: f64,
) -> taut_status {
    call(|| {
        let (filter, tag) = (handle!(filter), string(tag, "tag")?);
        *filter = std::mem::take(filter).cost(tag, cost);
        Ok(())
    })
}
