use super::World;
use super::bvh::ChildRef;
use super::scene::Tier;
use crate::{Error, Obstacle, ObstacleId, Point, Pose};

impl World {
    /// Adds an obstacle. It may overlap or touch others, and overhang the boundary.
    pub fn insert(&mut self, obstacle: Obstacle) -> ObstacleId {
        let id = self.slots.insert(obstacle);
        self.put_down(id, Tier::Base);
        id
    }

    /// Adds many obstacles, faster than one by one, and returns their ids in order.
    pub fn insert_all(&mut self, obstacles: impl IntoIterator<Item = Obstacle>) -> Vec<ObstacleId> {
        let obstacles = obstacles.into_iter();
        self.slots.reserve(obstacles.size_hint().0);
        let ids: Vec<ObstacleId> = obstacles.map(|obstacle| self.slots.insert(obstacle)).collect();
        let added =
            ids.iter().filter_map(|&id| Some((&self.slots.get(id).ok()?.obstacle, id.slot())));
        let members = self.scene.group_mut(Tier::Base).insert_all(added);
        for (&id, member) in ids.iter().zip(members) {
            if let Ok(entry) = self.slots.get_mut(id) {
                entry.member = member;
            }
            self.note_arrival(Tier::Base, member);
        }
        ids
    }

    /// Takes an obstacle out, and returns it as it was inserted.
    pub fn remove(&mut self, id: ObstacleId) -> Result<Obstacle, Error> {
        let entry = self.slots.remove(id)?;
        self.barriers.forget(id.slot());
        self.pick_up(entry.tier, entry.member);
        Ok(entry.obstacle)
    }

    /// Puts another obstacle in one's place under the same id, and returns the old one.
    ///
    /// The new one stands where its own vertices are: the pose is reset.
    pub fn replace(&mut self, id: ObstacleId, obstacle: Obstacle) -> Result<Obstacle, Error> {
        let entry = self.slots.get_mut(id)?;
        let (old, tier, member) =
            (std::mem::replace(&mut entry.obstacle, obstacle), entry.tier, entry.member);
        entry.pose = Pose::IDENTITY;
        self.barriers.forget(id.slot());
        self.pick_up(tier, member);
        self.put_down(id, tier);
        Ok(old)
    }

    /// Moves an obstacle by a step.
    pub fn translate(&mut self, id: ObstacleId, by: impl Into<Point>) -> Result<(), Error> {
        self.set_pose(id, self.pose(id)?.translated(by.into()))
    }

    /// Rotates an obstacle about a point of the world, by an angle in radians from the x axis
    /// towards the y axis.
    pub fn rotate(
        &mut self,
        id: ObstacleId,
        angle: f64,
        about: impl Into<Point>,
    ) -> Result<(), Error> {
        self.set_pose(id, self.pose(id)?.rotated(angle, about.into()))
    }

    /// Puts an obstacle in a pose. Its own vertices never change, so no number of moves deforms it.
    pub fn set_pose(&mut self, id: ObstacleId, pose: Pose) -> Result<(), Error> {
        let patience = self.patience();
        let entry = self.slots.get_mut(id)?;
        entry
            .obstacle
            .check_vertices(|point| pose.apply(point), &format_args!("{id} after the move"))?;
        if pose == entry.pose {
            return Ok(());
        }
        self.moves += 1;
        // One move only places an obstacle. A second one soon after is likely to have more follow.
        let on_the_move = entry.moved_at > 0 && self.moves - entry.moved_at <= patience;
        (entry.pose, entry.moved_at) = (pose, self.moves);
        let (tier, member) = (entry.tier, entry.member);
        self.barriers.forget(id.slot());
        self.pick_up(tier, member);
        self.put_down(id, if on_the_move { Tier::Overlay } else { Tier::Base });
        self.settle_one();
        Ok(())
    }

    /// How many moves of others may pass before an obstacle counts as standing still.
    fn patience(&self) -> u64 {
        256 + 2 * self.len() as u64
    }

    /// Looks at the obstacles in turn, one every few moves, for those that have stopped.
    fn settle_one(&mut self) {
        const MOVES_PER_LOOK: u64 = 4;
        if !self.moves.is_multiple_of(MOVES_PER_LOOK) {
            return;
        }
        let slot = self.moves / MOVES_PER_LOOK % self.slots.extent() as u64;
        let Some(id) = self.slots.id_at(slot as u32) else { return };
        let Ok(entry) = self.slots.get(id) else { return };
        if entry.tier == Tier::Overlay && self.moves - entry.moved_at > self.patience() {
            self.pick_up(Tier::Overlay, entry.member);
            self.put_down(id, Tier::Base);
        }
    }

    fn put_down(&mut self, id: ObstacleId, tier: Tier) {
        let Ok(entry) = self.slots.get_mut(id) else { return };
        let member = self.scene.group_mut(tier).insert(&entry.obstacle, entry.pose, id.slot());
        (entry.member, entry.tier) = (member, tier);
        self.note_arrival(tier, member);
    }

    fn note_arrival(&mut self, tier: Tier, member: ChildRef) {
        if tier == Tier::Base && self.cache.is_in_use() {
            self.cache.forget(&self.scene, self.scene.base.tree.bounds_of(member), &[]);
        }
    }

    fn pick_up(&mut self, tier: Tier, member: ChildRef) {
        let group = self.scene.group_mut(tier);
        if tier == Tier::Base && self.cache.is_in_use() {
            let (area, mut chains) = (group.tree.bounds_of(member), Vec::new());
            group.remove(member, |chain| chains.push(chain));
            self.cache.forget(&self.scene, area, &chains);
        } else {
            group.remove(member, drop);
        }
    }
}
