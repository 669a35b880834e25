//! The terrain of a world.

use pyo3::prelude::*;
use taut::{Obstacle, Terrain, TerrainId};

use crate::crs::Located;
use crate::error::{Result, guard};
use crate::filter::{Tags, frozen_set};
use crate::input::{Id, Position, Rings, Vector};
use crate::map::World;
use crate::precision::marked;
use crate::shapes::Rows;
use crate::values::{Value, class, shape};
use crate::world::{edit, edit_with, look, pose, take};

fn terrain_id(Id(id): Id) -> TerrainId {
    TerrainId::from_bits(id.to_bits())
}

/// Edits a world with some terrain, which like an obstacle has to suit its CRS.
fn edit_with_terrain<T>(
    world: &Bound<'_, World>,
    polygon: Rings,
    cost: f64,
    tags: Option<Tags>,
    edit: impl FnOnce(&mut taut_map::Map, Terrain) -> Result<T, taut_map::Error>,
) -> Result<T> {
    let (is_f32, rings) = (polygon.is_f32(), take(world, polygon)?);
    let terrain = guard(|| Ok(Terrain::new(marked(Obstacle::from_rings(rings)?, is_f32), cost)?))?;
    let rows = Located::Plain(Rows::of(terrain.polygon().clone()));
    edit_with(world, rows, |map, _| Ok(edit(map, terrain.tagged(tags.unwrap_or_default().0))?))
}

fn value<'py>(py: Python<'py>, terrain: &Terrain) -> Result<Value<'py>> {
    let (polygon, tags) = (shape(py, terrain.polygon())?, frozen_set(py, terrain.tags().iter())?);
    Ok(class(py, "Terrain")?.call1((polygon, terrain.cost(), tags))?)
}

#[pymethods]
impl World {
    /// Adds a polygon in which each unit walked has a cost, on top of the rest. Returns its id.
    ///
    /// Plain ground costs 1. A query can `ignore` the terrain, or give its tags other `costs`.
    #[pyo3(signature = (polygon, cost, *, tags=None))]
    fn add_terrain(
        slf: &Bound<'_, Self>,
        polygon: Rings,
        cost: f64,
        tags: Option<Tags>,
    ) -> Result<u64> {
        Ok(edit_with_terrain(slf, polygon, cost, tags, taut_map::Map::insert_terrain)?.to_bits())
    }

    /// Puts other terrain under an id, at the same depth.
    #[pyo3(signature = (id, polygon, cost, *, tags=None))]
    fn replace_terrain(
        slf: &Bound<'_, Self>,
        id: Id,
        polygon: Rings,
        cost: f64,
        tags: Option<Tags>,
    ) -> Result<()> {
        edit_with_terrain(slf, polygon, cost, tags, |map, terrain| {
            map.replace_terrain(terrain_id(id), terrain)
        })
    }

    /// Takes terrain out. Its id is stale from then on.
    fn remove_terrain(slf: &Bound<'_, Self>, id: Id) -> Result<()> {
        edit(slf, |map| map.remove_terrain(terrain_id(id)))
    }

    /// Gives terrain another cost, for all queries.
    fn set_terrain_cost(slf: &Bound<'_, Self>, id: Id, cost: f64) -> Result<()> {
        edit(slf, |map| map.set_terrain_cost(terrain_id(id), cost))
    }

    /// Moves terrain by a step (dx, dy).
    fn translate_terrain(slf: &Bound<'_, Self>, id: Id, by: Vector) -> Result<()> {
        edit(slf, |map| map.translate_terrain(terrain_id(id), by.point))
    }

    /// Rotates terrain about a point, by an angle in radians from x towards y.
    fn rotate_terrain(slf: &Bound<'_, Self>, id: Id, angle: f64, about: Position) -> Result<()> {
        let about = take(slf, about)?;
        edit(slf, |map| map.rotate_terrain(terrain_id(id), angle, about))
    }

    /// Places terrain, as `set_pose` does an obstacle.
    #[pyo3(signature = (id, translation, angle=0.0))]
    fn set_terrain_pose(
        slf: &Bound<'_, Self>,
        id: Id,
        translation: Vector,
        angle: f64,
    ) -> Result<()> {
        let pose = pose(translation.point, translation.is_f32, angle);
        edit(slf, |map| map.set_terrain_pose(terrain_id(id), pose))
    }

    /// A `Terrain` as it was added.
    fn terrain<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Value<'py>> {
        value(slf.py(), &look(slf, |map| map.terrain(terrain_id(id)))?)
    }

    /// A `Terrain` where it now lies.
    fn placed_terrain<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Value<'py>> {
        value(slf.py(), &look(slf, |map| map.placed_terrain(terrain_id(id)))?)
    }

    /// The ids of all terrain, from the bottom to the top.
    #[getter]
    fn terrain_ids(slf: &Bound<'_, Self>) -> Result<Vec<u64>> {
        look(slf, |map| Ok(map.terrain_ids().into_iter().map(TerrainId::to_bits).collect()))
    }

    /// What a unit walked costs at a point.
    fn cost_at(slf: &Bound<'_, Self>, point: Position) -> Result<f64> {
        let point = take(slf, point)?;
        look(slf, |map| map.cost_at(point))
    }
}
