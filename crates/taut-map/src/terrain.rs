//! A map's terrain, given and returned in the map's own coordinates.

use std::sync::Arc;

use taut::{Obstacle, Point, Pose, Terrain, TerrainId};

use crate::error::Result;
use crate::features::Feature;
use crate::map::{Map, NEEDS_WORLD};

impl Map {
    /// Adds terrain to a map of polygons, on top of all that is there.
    ///
    /// ```
    /// use taut::{Obstacle, Terrain, World};
    /// use taut_map::{Map, Travel};
    ///
    /// let mut map = Map::from(World::new());
    /// let mud = Terrain::new(Obstacle::rectangle([2.0, -9.0], [5.0, 9.0])?, 3.0)?;
    /// map.insert_terrain(mud.tagged("mud"))?;
    /// let cost = |travel| map.router(travel)?.distance([0.0, 0.0], [8.0, 0.0]);
    /// assert_eq!(cost(Travel::new())?, 14.0);
    /// assert_eq!(cost(Travel::new().cost("mud", 2.0))?, 11.0);
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn insert_terrain(&mut self, terrain: Terrain) -> Result<TerrainId> {
        let (local, original) = self.admit(terrain.polygon().clone())?;
        let id = self.edited_world()?.insert_terrain(reshaped(&terrain, local)?);
        self.keep_original_terrain(id, original);
        Ok(id)
    }

    /// Adds much terrain with its features, each on top of the last, and returns the ids in order.
    pub fn insert_all_terrain(
        &mut self,
        all: Vec<(Terrain, Option<Arc<Feature>>)>,
    ) -> Result<Vec<TerrainId>> {
        let (shapes, originals) =
            self.admit_all(all.iter().map(|(terrain, _)| terrain.polygon().clone()).collect())?;
        let local = all.iter().zip(shapes).map(|((terrain, _), shape)| reshaped(terrain, shape));
        let local = local.collect::<Result<Vec<_>>>()?;
        let ids = self.edited_world()?.insert_all_terrain(local);
        for (&id, original) in ids.iter().zip(originals) {
            self.keep_original_terrain(id, Some(original));
        }
        for (&id, feature) in ids.iter().zip(all).filter_map(|(id, it)| Some((id, it.1?))) {
            Arc::make_mut(&mut self.features).terrain.insert(id, feature);
        }
        Ok(ids)
    }

    /// Takes terrain out, and forgets its feature.
    pub fn remove_terrain(&mut self, id: TerrainId) -> Result<()> {
        self.edited_world()?.remove_terrain(id)?;
        if self.features.terrain.contains_key(&id) {
            Arc::make_mut(&mut self.features).terrain.remove(&id);
        }
        if self.originals.terrain.contains_key(&id) {
            Arc::make_mut(&mut self.originals).terrain.remove(&id);
        }
        Ok(())
    }

    /// Puts other terrain under an id, at the same depth and with no pose. The feature stays.
    pub fn replace_terrain(&mut self, id: TerrainId, terrain: Terrain) -> Result<()> {
        let (local, original) = self.admit(terrain.polygon().clone())?;
        self.edited_world()?.replace_terrain(id, reshaped(&terrain, local)?)?;
        self.keep_original_terrain(id, original);
        Ok(())
    }

    /// Gives terrain another cost, for all queries.
    pub fn set_terrain_cost(&mut self, id: TerrainId, cost: f64) -> Result<()> {
        Ok(self.edited_world()?.set_terrain_cost(id, cost)?)
    }

    /// Moves terrain by a step, as [`translate`](Self::translate) moves an obstacle.
    pub fn translate_terrain(&mut self, id: TerrainId, by: impl Into<Point>) -> Result<()> {
        let world = self.world().ok_or(NEEDS_WORLD)?;
        let middle = world.terrain_pose(id)?.apply(self.middle_of_terrain(id)?);
        let by = self.step_to_local(middle, by.into())?;
        Ok(self.edited_world()?.translate_terrain(id, by)?)
    }

    /// Rotates terrain about a point, by an angle in radians from x towards y.
    pub fn rotate_terrain(
        &mut self,
        id: TerrainId,
        angle: f64,
        about: impl Into<Point>,
    ) -> Result<()> {
        let about = self.frame().locate(about.into())?;
        Ok(self.edited_world()?.rotate_terrain(id, angle, about)?)
    }

    /// Puts terrain in a pose, as [`set_pose`](Self::set_pose) does an obstacle.
    pub fn set_terrain_pose(&mut self, id: TerrainId, pose: Pose) -> Result<()> {
        let pose = self.pose_about(|| self.middle_of_terrain(id), pose)?;
        Ok(self.edited_world()?.set_terrain_pose(id, pose)?)
    }

    /// The ids of all terrain, from the bottom to the top. A grid has none.
    pub fn terrain_ids(&self) -> Vec<TerrainId> {
        self.world().map_or(Vec::new(), |world| world.terrain_ids().collect())
    }

    /// Terrain as it was added.
    pub fn terrain(&self, id: TerrainId) -> Result<Terrain> {
        let local = self.world().ok_or(NEEDS_WORLD)?.terrain(id)?;
        reshaped(local, self.restored(local.polygon(), self.originals.terrain.get(&id))?)
    }

    /// Terrain where it now lies.
    pub fn placed_terrain(&self, id: TerrainId) -> Result<Terrain> {
        let world = self.world().ok_or(NEEDS_WORLD)?;
        if world.terrain_pose(id)? == Pose::IDENTITY {
            return self.terrain(id);
        }
        let local = world.placed_terrain(id)?;
        reshaped(&local, self.restored(local.polygon(), None)?)
    }

    /// What a unit walked costs at a point, for paths at any angle.
    pub fn cost_at(&self, point: impl Into<Point>) -> Result<f64> {
        Ok(self.plane()?.cost_at(self.frame().locate(point.into())?)?)
    }

    fn middle_of_terrain(&self, id: TerrainId) -> Result<Point> {
        Ok(self.world().ok_or(NEEDS_WORLD)?.terrain(id)?.polygon().bounds().center())
    }

    fn keep_original_terrain(&mut self, id: TerrainId, original: Option<Obstacle>) {
        if let Some(original) = original {
            Arc::make_mut(&mut self.originals).terrain.insert(id, original);
        }
    }
}

/// The same cost and tags on another polygon.
fn reshaped(terrain: &Terrain, polygon: Obstacle) -> Result<Terrain> {
    Ok(Terrain::new(polygon, terrain.cost())?.tagged(terrain.tags().clone()))
}
