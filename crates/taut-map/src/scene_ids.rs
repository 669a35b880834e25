//! Ids that outlast a run, as a saved game needs them.

use std::collections::HashMap;
use std::sync::Arc;

use taut::{LinkId, Sort};

use crate::error::{Error, Result};
use crate::map::Map;

impl Map {
    /// The same map, whose [scene](Self::to_scene) also holds the ids of its obstacles, terrain and
    /// links. A map that is read from such a scene has those ids, and writes them again.
    ///
    /// ```
    /// use taut::{Obstacle, World};
    /// use taut_map::Map;
    ///
    /// let mut level = Map::from(World::new()).with_lasting_ids();
    /// let barrel = level.insert(Obstacle::circle([2.0, 0.0], 1.0)?)?;
    /// Map::from_scene(&level.to_scene()?)?.remove(barrel)?;
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    #[must_use]
    pub fn with_lasting_ids(mut self) -> Self {
        self.has_lasting_ids = true;
        self
    }

    /// Renames obstacles and terrain: each pair is a present id and a stored one.
    pub(crate) fn with_stored_ids(self, pairs: HashMap<u64, u64>) -> Result<Self> {
        let Some(world) = self.world().filter(|_| !pairs.is_empty()) else { return Ok(self) };
        let mut stored = Vec::from_iter(pairs.values().copied());
        stored.order();
        if let Some([id, _]) = stored.array_windows().find(|[a, b]| a == b) {
            return Err(Error::InvalidScene(format!("two shapes have the id {id}")));
        }
        let world = world.with_ids(|id| pairs.get(&id).copied().unwrap_or(id))?;
        Ok(self.with_ids_of(world)?.with_lasting_ids())
    }

    /// Gives the links, in order, other ids.
    pub(crate) fn set_link_ids(&mut self, new: &[LinkId]) -> Result<()> {
        if !self.has_links() && new.is_empty() {
            return Ok(());
        }
        let old = Vec::from_iter(self.links().map(|(id, _)| id));
        self.edited_building()?.links.restore_ids(new)?;
        let features = &mut Arc::make_mut(&mut self.features).links;
        let moved =
            old.iter().zip(new).filter_map(|(old, new)| Some((*new, features.remove(old)?)));
        *features = moved.collect();
        Ok(())
    }
}
