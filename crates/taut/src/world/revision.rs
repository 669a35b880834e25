//! Where a world has changed lately.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::capsule::Capsule;
use super::{Path, World};
use crate::{Bounds, ObstacleId};

/// How many changes are remembered: a frame's worth with a few thousand obstacles on the move.
const MOST_CHANGES: usize = 4096;

/// Revisions are drawn from one count for all worlds, so that none is taken for another world's.
static NEXT_REVISION: AtomicU64 = AtomicU64::new(1);

/// A revision that is greater than all before it.
#[inline]
pub(crate) fn next_revision() -> u64 {
    NEXT_REVISION.fetch_add(1, Ordering::Relaxed)
}

/// The latest changes, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct ChangeLog {
    /// The revision before the first of the changes. That of an empty world is 0.
    oldest: u64,
    changes: VecDeque<Change>,
}

#[derive(Clone, Copy, Debug)]
struct Change {
    /// The revision that it led to.
    revision: u64,
    area: Bounds,
    /// The obstacle, if the change is its move.
    mover: Option<ObstacleId>,
}

impl ChangeLog {
    /// Notes that something came or went within an area.
    pub fn record(&mut self, area: Bounds) {
        self.push(area, None);
    }

    fn push(&mut self, area: Bounds, mover: Option<ObstacleId>) {
        if self.changes.len() == MOST_CHANGES {
            self.oldest = self.changes.pop_front().map_or(0, |change| change.revision);
        }
        self.changes.push_back(Change { revision: next_revision(), area, mover });
    }

    /// Notes that an obstacle went from one area to another.
    pub fn record_move(&mut self, id: ObstacleId, from: Bounds, to: Bounds) {
        if from.intersects(to) {
            self.push(from.union(to), Some(id));
        } else {
            self.push(from, Some(id));
            self.push(to, Some(id));
        }
    }

    /// Notes that anything may have changed.
    pub fn record_everywhere(&mut self) {
        self.changes.clear();
        self.oldest = next_revision();
    }

    pub fn heap_bytes(&self) -> usize {
        self.changes.capacity() * size_of::<Change>()
    }

    /// `None` if the revision is too old, or was never this world's.
    fn since(&self, revision: u64) -> Option<impl Iterator<Item = &Change>> {
        let first = match self.changes.binary_search_by_key(&revision, |change| change.revision) {
            Ok(index) => index + 1,
            Err(_) => (revision == self.oldest).then_some(0)?,
        };
        Some(self.changes.range(first..))
    }
}

impl World {
    /// A number that grows with every edit. Keep it with a path, for
    /// [`changed_near`](Self::changed_near).
    ///
    /// A clone starts with the same revision. It means nothing to another run of the program.
    pub fn revision(&self) -> u64 {
        self.changes.changes.back().map_or(self.changes.oldest, |change| change.revision)
    }

    /// Boxes round everything that has come, gone or moved since a [`revision`](Self::revision).
    /// `None` if that may be anywhere, as for a revision that is thousands of edits old.
    ///
    /// [A view](Self::filtered) leaves out the moves of what it ignores.
    pub fn changes_since(&self, since: u64) -> Option<impl Iterator<Item = Bounds>> {
        let is_ignored = |id| self.tags(id).is_ok_and(|tags| self.filter.ignores(id, tags));
        let counts =
            move |change: &&Change| !(self.is_view() && change.mover.is_some_and(is_ignored));
        Some(self.changes.since(since)?.filter(counts).map(|change| change.area))
    }

    /// Whether an obstacle may have come, gone or moved within the agent's radius of a path since
    /// a [`revision`](Self::revision). If not, a path that was clear then is clear now.
    ///
    /// It goes by the obstacles' boxes, and is true for a revision that is thousands of edits old.
    /// [`obstruction`](Self::obstruction) then tells whether anything is really in the way.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let mut world = World::new();
    /// let barrel = world.insert(Obstacle::circle([5.0, 9.0], 1.0)?);
    /// let (path, found_at) = (world.path([0.0, 0.0], [8.0, 0.0])?, world.revision());
    /// world.translate(barrel, [0.0, -4.0])?;
    /// assert!(!world.changed_near(&path, found_at));
    /// world.translate(barrel, [0.0, -4.5])?;
    /// assert!(world.changed_near(&path, found_at));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn changed_near(&self, path: &Path, since: u64) -> bool {
        if since == self.revision() {
            return false;
        }
        let Some(mut areas) = self.changes_since(since) else { return true };
        let pieces = path.pieces().iter().map(|piece| Capsule::along(piece, path.radius()));
        let capsules: Vec<_> =
            pieces.chain([Capsule::around(path.start(), path.radius())]).collect();
        let whole = capsules.iter().fold(Bounds::EMPTY, |all, part| all.union(part.bounds));
        areas.any(|area| whole.intersects(area) && capsules.iter().any(|part| part.meets(area)))
    }
}
