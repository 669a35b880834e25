//! Adding, moving and removing terrain, and asking what it costs.

use std::sync::Arc;

use super::layer::{BASE_RANK, Entry, Layer};
use super::legs::Ground;
use super::region::{Terrain, TerrainId};
use crate::sort::Sort;
use crate::{Error, Filter, ObstacleId, Path, Point, Pose, World};

impl World {
    /// Adds terrain, on top of all that is there. It may overlap anything.
    pub fn insert_terrain(&mut self, terrain: Terrain) -> TerrainId {
        ObstacleId::start_count();
        let (id, layer) = (new_id(), self.layer_mut());
        let area = layer.insert(id, terrain, Pose::IDENTITY, layer.top_rank + 1);
        self.changes.record(area);
        id
    }

    /// Adds much terrain, each on top of the last, and returns the ids in order.
    pub fn insert_all_terrain(&mut self, all: impl IntoIterator<Item = Terrain>) -> Vec<TerrainId> {
        let top = self.terrain.layer.as_ref().map_or(BASE_RANK, |layer| layer.top_rank);
        self.insert_ranked(all.into_iter().zip(top + 1..))
    }

    /// Adds terrain that lies under all other, whenever that was added, as a grid's costs do. No two
    /// of these may overlap.
    pub fn insert_base_terrain(
        &mut self,
        all: impl IntoIterator<Item = Terrain>,
    ) -> Vec<TerrainId> {
        self.insert_ranked(all.into_iter().map(|terrain| (terrain, BASE_RANK)))
    }

    fn insert_ranked(&mut self, all: impl Iterator<Item = (Terrain, u64)>) -> Vec<TerrainId> {
        ObstacleId::start_count();
        let all: Vec<_> = all.map(|(terrain, rank)| (new_id(), terrain, rank)).collect();
        let ids: Vec<_> = all.iter().map(|(id, ..)| *id).collect();
        if !ids.is_empty() {
            let area = self.layer_mut().insert_all(all);
            self.changes.record(area);
        }
        ids
    }

    /// Sets the accuracy of a world that stands for a filtered grid.
    pub(crate) fn set_accuracy(&mut self, accuracy: Option<f64>) {
        self.terrain.filter = accuracy.into_iter().fold(Filter::new(), Filter::accuracy);
    }

    /// Puts stored terrain on top, under its own id.
    #[cfg(feature = "serde")]
    pub(crate) fn restore_terrain(
        &mut self,
        id: TerrainId,
        terrain: Terrain,
        pose: Pose,
    ) -> Result<(), Error> {
        if self.terrain(id).is_ok() {
            return Err(Error::invalid(format!("{id} is stored twice")));
        }
        terrain.polygon().check_vertices(|point| pose.apply(point), &id)?;
        let layer = self.layer_mut();
        let area = layer.insert(id, terrain, pose, layer.top_rank + 1);
        self.changes.record(area);
        Ok(())
    }

    /// Takes terrain out, and returns it as it was inserted.
    pub fn remove_terrain(&mut self, id: TerrainId) -> Result<Terrain, Error> {
        self.terrain_entry(id)?;
        let (entry, area) = self.layer_mut().remove(id)?;
        self.changes.record(area);
        Ok(entry.terrain)
    }

    /// Puts other terrain in the place of some, under the same id and at the same depth, and
    /// returns the old. The pose is reset.
    pub fn replace_terrain(&mut self, id: TerrainId, terrain: Terrain) -> Result<Terrain, Error> {
        self.put_terrain(id, terrain, Pose::IDENTITY)
    }

    /// Gives terrain another cost, for all queries.
    pub fn set_terrain_cost(&mut self, id: TerrainId, cost: f64) -> Result<(), Error> {
        let Entry { terrain, pose, .. } = self.terrain_entry(id)?;
        let changed = Terrain::new(terrain.polygon().clone(), cost)?.tagged(terrain.tags().clone());
        self.put_terrain(id, changed, *pose).map(drop)
    }

    /// Moves terrain by a step.
    pub fn translate_terrain(&mut self, id: TerrainId, by: impl Into<Point>) -> Result<(), Error> {
        self.set_terrain_pose(id, self.terrain_pose(id)?.translated(by.into()))
    }

    /// Rotates terrain about a point, by an angle in radians from the x axis towards the y axis.
    pub fn rotate_terrain(
        &mut self,
        id: TerrainId,
        angle: f64,
        about: impl Into<Point>,
    ) -> Result<(), Error> {
        self.set_terrain_pose(id, self.terrain_pose(id)?.rotated(angle, about.into()))
    }

    /// Puts terrain in a pose. It stays at its depth among other terrain.
    pub fn set_terrain_pose(&mut self, id: TerrainId, pose: Pose) -> Result<(), Error> {
        let terrain = self.terrain(id)?.clone();
        let name = format_args!("{id} after the move");
        terrain.polygon().check_vertices(|point| pose.apply(point), &name)?;
        self.put_terrain(id, terrain, pose).map(drop)
    }

    fn put_terrain(&mut self, id: TerrainId, new: Terrain, pose: Pose) -> Result<Terrain, Error> {
        self.terrain_entry(id)?;
        let layer = self.layer_mut();
        let (old, from) = layer.remove(id)?;
        let to = layer.insert(id, new, pose, old.rank);
        self.changes.record(from);
        self.changes.record(to);
        Ok(old.terrain)
    }

    /// Whether there is any terrain, so that a path's cost may differ from its length.
    #[inline]
    pub fn has_terrain(&self) -> bool {
        !self.terrain.is_empty()
    }

    /// The ids of all terrain, from the bottom to the top.
    pub fn terrain_ids(&self) -> impl Iterator<Item = TerrainId> + use<> {
        let entries = self.terrain.layer.iter().flat_map(|layer| layer.entries());
        let mut ranked: Vec<_> = entries.map(|entry| (entry.rank, entry.id)).collect();
        ranked.order();
        ranked.into_iter().map(|(_, id)| id)
    }

    /// Every tag that some terrain has, once for each that has it.
    pub fn terrain_tags(&self) -> impl Iterator<Item = &str> {
        let entries = self.terrain.layer.iter().flat_map(|layer| layer.entries());
        entries.flat_map(|entry| entry.terrain.tags().iter())
    }

    /// Terrain with its own vertices, as it was inserted.
    pub fn terrain(&self, id: TerrainId) -> Result<&Terrain, Error> {
        Ok(&self.terrain_entry(id)?.terrain)
    }

    /// How terrain has been moved and rotated since it was inserted.
    pub fn terrain_pose(&self, id: TerrainId) -> Result<Pose, Error> {
        Ok(self.terrain_entry(id)?.pose)
    }

    /// A copy of terrain with its vertices where they now stand.
    pub fn placed_terrain(&self, id: TerrainId) -> Result<Terrain, Error> {
        let entry = self.terrain_entry(id)?;
        entry.terrain.posed(entry.pose)
    }

    /// What a unit walked costs at a point. On an edge it is the cost of either side.
    pub fn cost_at(&self, point: impl Into<Point>) -> Result<f64, Error> {
        Ok(self.terrain.at(point.into().checked("the point")?))
    }

    /// A cost for each unit walked that no place is below, and that is at most 1. Times a
    /// distance, it makes a heuristic that never overestimates.
    pub fn least_cost(&self) -> f64 {
        self.terrain.least()
    }

    /// What a path costs on the terrain as it now lies, whether or not the path is still clear.
    pub fn cost_of(&self, path: &Path) -> f64 {
        if !self.has_terrain() {
            return path.length();
        }
        self.priced(path.clone()).cost()
    }

    /// The same path with the [cost](Self::cost_of) that it has here.
    pub fn priced(&self, path: Path) -> Path {
        if !self.has_terrain() {
            return path.with_stretches(Vec::new());
        }
        let radius = self.scene.search_radius(path.radius());
        Ground { scene: &self.scene, costs: &self.terrain, radius }.priced(path)
    }

    fn terrain_entry(&self, id: TerrainId) -> Result<&Entry, Error> {
        self.terrain.layer.as_ref().ok_or(Error::StaleId)?.get(id)
    }

    fn layer_mut(&mut self) -> &mut Layer {
        Arc::make_mut(self.terrain.layer.get_or_insert_default())
    }
}

fn new_id() -> TerrainId {
    TerrainId::from_bits(ObstacleId::next().to_bits())
}
