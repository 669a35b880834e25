//! Which obstacles are in the base, and which in the overlay. That changes speed, never an answer.
//!
//! An edit to the base costs the edge cache what it knew nearby. An obstacle in the overlay costs
//! the searches whose way it blocks. So what keeps moving goes into the overlay, and is merged
//! into the base once it has stopped.

use std::collections::VecDeque;

use super::World;
use super::bvh::ChildRef;
use super::cache::Edit;
use super::scene::Tier;
use crate::{Bounds, ObstacleId};

/// An insert in the overlay is merged into the base after so many later ones.
const MOST_RECENT_INSERTS: usize = 32;
/// An obstacle has stopped after so many moves of others, and two more for each obstacle.
const LEAST_PATIENCE: u64 = 256;
/// One obstacle is checked for having stopped in every so many moves.
const MOVES_PER_CHECK: u64 = 4;

/// The recent edits, from which an obstacle's tier is chosen.
#[derive(Clone, Debug, Default)]
pub(super) struct EditHistory {
    /// How many times an obstacle has been moved.
    moves: u64,
    /// The inserts that went into the overlay, oldest first.
    recent_inserts: VecDeque<ObstacleId>,
}

impl World {
    /// The tier for an obstacle that is being inserted.
    pub(super) fn tier_for_insert(&mut self, id: ObstacleId) -> Tier {
        // An edit to a base that a clone shares has to copy it, and its cache too.
        if !(self.cache.is_shared() && self.cache.is_in_use()) {
            return Tier::Base;
        }
        let history = &mut self.history;
        history.recent_inserts.push_back(id);
        if history.recent_inserts.len() > MOST_RECENT_INSERTS
            && let Some(oldest) = history.recent_inserts.pop_front()
            && self.slots.get(oldest).is_ok_and(|entry| entry.moved_at == 0)
        {
            self.merge(oldest);
        }
        Tier::Overlay
    }

    /// The tier for an obstacle that is being moved.
    pub(super) fn tier_for_move(&mut self, id: ObstacleId) -> Tier {
        let patience = self.patience();
        let Ok(entry) = self.slots.get_mut(id) else { return Tier::Base };
        self.history.moves += 1;
        let last = std::mem::replace(&mut entry.moved_at, self.history.moves);
        // One move only places an obstacle. A second one soon after is likely to have more follow.
        if last > 0 && self.history.moves - last <= patience { Tier::Overlay } else { entry.tier }
    }

    /// How many moves of others may pass before an obstacle counts as having stopped.
    fn patience(&self) -> u64 {
        LEAST_PATIENCE + 2 * self.len() as u64
    }

    /// To call after a move. Checks the obstacles in turn, and merges those that have stopped.
    pub(super) fn merge_stopped(&mut self) {
        let moves = self.history.moves;
        if moves.is_multiple_of(MOVES_PER_CHECK)
            && let Some(slot) = (moves / MOVES_PER_CHECK).checked_rem(self.slots.extent() as u64)
            && let Some(id) = self.slots.id_at(slot as u32)
            && let Ok(entry) = self.slots.get(id)
            && entry.moved_at > 0
            && moves - entry.moved_at > self.patience()
        {
            self.merge(id);
        }
    }

    /// Moves an obstacle from the overlay into the base.
    fn merge(&mut self, id: ObstacleId) {
        if let Some(entry) = self.slots.get(id).ok().filter(|entry| entry.tier == Tier::Overlay) {
            let slot = entry.slot;
            self.unindex(Tier::Overlay, entry.member);
            self.index(id, Tier::Base);
            self.merge_seams(slot);
        }
    }

    /// To call before a tier is edited.
    #[inline]
    pub(super) fn before_edit(&mut self, tier: Tier) {
        self.removals.clear(tier);
        // The barriers that a clone finds from now on may not hold here, nor the other way round.
        let _unshared = &mut *self.barriers;
    }

    /// Adds an obstacle to a tier as it now stands, and returns its box.
    pub(super) fn index(&mut self, id: ObstacleId, tier: Tier) -> Bounds {
        self.before_edit(tier);
        let Ok(entry) = self.slots.get_mut(id) else { return Bounds::EMPTY };
        let group = self.scene.group_mut(tier);
        (entry.member, entry.tier) = (group.insert(&entry.obstacle, entry.pose, entry.slot), tier);
        let (member, area) = (entry.member, group.tree.bounds_of(entry.member));
        if tier == Tier::Base {
            self.cache.invalidate(&self.scene, area, Edit::Insert(member));
        }
        area
    }

    /// Takes an obstacle out of its tier, and returns its box.
    pub(super) fn unindex(&mut self, tier: Tier, member: ChildRef) -> Bounds {
        self.before_edit(tier);
        let group = self.scene.group_mut(tier);
        let (area, mut chains) = (group.tree.bounds_of(member), Vec::new());
        let is_cached = tier == Tier::Base && self.cache.is_in_use();
        group.remove(member, |chain| chains.extend(is_cached.then_some(chain)));
        if tier == Tier::Base {
            self.cache.invalidate(&self.scene, area, Edit::Remove(&chains));
        }
        area
    }
}
