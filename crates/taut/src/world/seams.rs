//! Keeps the seams between obstacles closed, through every edit.
//!
//! The search is exact, so a seam is closed by a filler: a small obstacle that has no id. Each
//! depends on two outlines alone, and goes when either does. A world of exact numbers has none.

use std::collections::{BTreeMap, BTreeSet};

use super::World;
use super::bvh::{BOUNDARY, ChildRef};
use super::cache::Edit;
use super::fillers::{between, for_each_near, order};
use super::scene::Tier;
use super::sight::Part;
use crate::geometry::max;
use crate::sort::Sort;
use crate::{Error, Obstacle, ObstacleId, Point, Pose, Precision};

/// The owner of the first filler's chains. Those of obstacles are lower, and the boundary's higher.
const FIRST_FILLER: u32 = 1 << 31;

/// A world's fillers, and how far its outlines may be off.
#[derive(Clone, Debug, Default)]
pub(super) struct Seams {
    /// The rounding of each owner that is made of `f32`s.
    errors: BTreeMap<u32, f64>,
    /// How many owners have each rounding, by its bits.
    error_counts: BTreeMap<u64, usize>,
    /// By the owner of their own chains.
    fillers: BTreeMap<u32, Filler>,
    /// The owners of removed fillers, to use again.
    spare: Vec<u32>,
    /// The owner of an outline, and that of a filler beside it.
    neighbours: BTreeSet<(u32, u32)>,
}

#[derive(Clone, Debug)]
struct Filler {
    /// The owners of the two outlines, in ascending order.
    between: [u32; 2],
    shape: Obstacle,
    tier: Tier,
    member: ChildRef,
}

/// An obstacle, or the boundary's outline, as it has just been put into the scene.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub owner: u32,
    pub tier: Tier,
    pub member: ChildRef,
}

impl Seams {
    pub fn heap_bytes(&self) -> usize {
        self.errors.len() * size_of::<(u32, f64)>()
            + self
                .fillers
                .values()
                .map(|filler| size_of::<(u32, Filler)>() + filler.shape.heap_bytes())
                .sum::<usize>()
            + self.spare.capacity() * size_of::<u32>()
            + self.neighbours.len() * size_of::<(u32, u32)>()
    }

    fn fillers_beside(&self, owner: u32) -> impl Iterator<Item = u32> {
        self.neighbours.range((owner, 0)..=(owner, u32::MAX)).map(|&(_, filler)| filler)
    }

    fn beside(&self, owner: u32) -> Vec<u32> {
        self.fillers_beside(owner).collect()
    }

    /// Where the fillers beside an outline are.
    pub fn members_beside(&self, owner: u32) -> impl Iterator<Item = (Tier, ChildRef)> {
        let fillers = self.fillers_beside(owner).filter_map(|filler| self.fillers.get(&filler));
        fillers.map(|filler| (filler.tier, filler.member))
    }

    /// The outlines that a filler is between. Any other owner has itself on both sides.
    pub fn sides_of(&self, owner: u32) -> [u32; 2] {
        self.fillers.get(&owner).map_or([owner; 2], |filler| filler.between)
    }

    pub fn error_of(&self, owner: u32) -> Option<f64> {
        self.errors.get(&owner).copied()
    }

    /// The largest rounding of any owner. `ignored` tells how many not to count, by its bits.
    pub fn largest_error(&self, ignored: impl Fn(u64) -> usize) -> f64 {
        let largest = self.error_counts.iter().rfind(|&(&bits, &count)| count > ignored(bits));
        largest.map_or(0.0, |(&bits, _)| f64::from_bits(bits))
    }
}

impl World {
    /// Says how exact the world's numbers are, in place of [`Precision::Auto`].
    ///
    /// ```
    /// # use taut::{Obstacle, Precision, World};
    /// let houses = [[[0.0, -4.0], [3.0, 0.0]], [[0.0, 0.01], [3.0, 4.0]]];
    /// let mut world = World::new();
    /// for [corner, opposite] in houses {
    ///     world.insert(Obstacle::rectangle(corner, opposite)?);
    /// }
    /// assert_eq!(world.path([-3.0, 0.0], [6.0, 0.0])?.length(), 9.0);
    /// world.set_precision(Precision::Step(0.01))?;
    /// assert_eq!(world.path([-3.0, 0.0], [6.0, 0.0])?.length(), 13.0);
    /// assert!(world.has_seams());
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn set_precision(&mut self, precision: Precision) -> Result<(), Error> {
        if self.is_view() {
            return self.edit_whole(|world| world.set_precision(precision));
        }
        self.apply_precision(precision.checked()?);
        Ok(())
    }

    /// Whether rounding has left any seam that the world closes or opens.
    pub fn has_seams(&self) -> bool {
        let polygons = self.boundary.len() as u32;
        !self.seams.fillers.is_empty()
            || self.scene.walkable.chains.iter().any(|chain| chain.owner >= polygons)
    }

    /// To call before an edit with `f32`s that only their type gave away.
    pub(super) fn expect_f32(&mut self, is_f32: bool) {
        if is_f32 && self.precision() == Precision::Auto {
            self.apply_precision(Precision::F32);
        }
    }

    fn apply_precision(&mut self, precision: Precision) {
        if std::mem::replace(&mut self.scene.precision, precision) == precision {
            return;
        }
        self.cache.clear();
        self.before_edit(Tier::Overlay);
        let ids: Vec<ObstacleId> = self.ids().collect();
        while let Some((&filler, _)) = self.seams.fillers.first_key_value() {
            self.remove_filler(filler);
        }
        let boundary = std::mem::take(&mut *self.boundary);
        self.index_boundary(Vec::new());
        self.close_seams_of(&ids);
        self.index_boundary(boundary);
    }

    /// The obstacle that a chain's owner stands for, or `None` for the boundary.
    pub(super) fn id_of(&self, owner: u32) -> Option<ObstacleId> {
        self.slots.id_at(self.seams.sides_of(owner)[0])
    }

    /// The widest seam between outlines that `f32`s may have moved this far.
    pub(super) fn seam_width(&self, f32_error: f64) -> f64 {
        2.0 * max(f32_error, self.precision().step_error())
    }

    /// Notes how far `f32`s may have moved an owner's outline.
    #[inline]
    pub(super) fn set_f32_error(&mut self, owner: u32, error: f64) {
        if error == 0.0 && self.scene.f32_error == 0.0 {
            return;
        }
        let Seams { errors, error_counts, .. } = &mut *self.seams;
        let old = if error > 0.0 { errors.insert(owner, error) } else { errors.remove(&owner) };
        if error > 0.0 {
            *error_counts.entry(error.to_bits()).or_default() += 1;
        }
        if let Some(old) = old.map(f64::to_bits)
            && let Some(count) = error_counts.get_mut(&old)
        {
            *count -= 1;
            if *count == 0 {
                error_counts.remove(&old);
            }
        }
        let largest = self.seams.largest_error(|_| 0);
        // Agents were thinner by the old error, so their paths may now be too close to anything.
        if std::mem::replace(&mut self.scene.f32_error, largest) > largest {
            self.changes.record_everywhere();
        }
    }

    /// Closes the seams of obstacles that have just been put into the scene.
    pub(super) fn close_seams_of(&mut self, ids: &[ObstacleId]) {
        for &id in ids {
            let Some(entry) = self.slots.get(id).ok().filter(|it| it.is_enabled) else { continue };
            let error = entry.obstacle.f32_error(entry.pose, self.precision());
            self.set_f32_error(entry.slot, error);
        }
        if self.seam_width(self.scene.f32_error) > 0.0 {
            let entries = ids.iter().filter_map(|&id| self.slots.get(id).ok());
            let mut outlines: Vec<_> = entries
                .filter(|entry| entry.is_enabled)
                .map(|entry| Outline { owner: entry.slot, tier: entry.tier, member: entry.member })
                .collect();
            outlines.order_by_key(|outline| outline.owner);
            self.close_seams(&outlines);
        }
    }

    /// Closes the seams of some outlines, which are in the order of their owners.
    pub(super) fn close_seams(&mut self, outlines: &[Outline]) {
        for (index, outline) in outlines.iter().enumerate() {
            let is_done =
                |owner| outlines[..index].binary_search_by_key(&owner, |it| it.owner).is_ok();
            for (other, corners) in self.seams_along(outline, is_done) {
                let Ok(shape) = Obstacle::polygon(corners) else { continue };
                let between = [outline.owner.min(other), outline.owner.max(other)];
                let unused = FIRST_FILLER + self.seams.fillers.len() as u32;
                let owner = self.seams.spare.pop().unwrap_or(unused);
                self.seams.neighbours.extend(between.map(|side| (side, owner)));
                self.changes.record(shape.bounds());
                self.index_filler(
                    owner,
                    Filler { between, shape, tier: outline.tier, member: ChildRef::NONE },
                );
            }
        }
    }

    /// The corners of each filler that an outline needs, after the owner on its other side.
    fn seams_along(
        &self,
        outline: &Outline,
        is_done: impl Fn(u32) -> bool,
    ) -> Vec<(u32, Vec<Point>)> {
        let (widest, mut seams) = (self.seam_width(self.scene.f32_error), Vec::new());
        let error = |owner| self.seams.error_of(owner).unwrap_or(0.0);
        let (group, own_error) = (self.scene.group(outline.tier), error(outline.owner));
        let visit_chain = |chain: usize| {
            let chain = &group.chains[chain];
            for (corner, part) in Part::all_in(chain).enumerate() {
                let mut visit = |other: Part| {
                    if !(FIRST_FILLER..BOUNDARY).contains(&other.owner) && !is_done(other.owner) {
                        let width = self.seam_width(max(own_error, error(other.owner)));
                        seams.extend(
                            between(part, other, width).map(|corners| (other.owner, corners)),
                        );
                    }
                };
                for index in self.scene.groups() {
                    for_each_near(index, (chain, corner), widest, &mut visit);
                }
            }
        };
        if widest > 0.0 {
            group.tree.for_each(outline.member, |_| true, visit_chain);
        }
        seams.order_by_cached_key(|(owner, corners)| (*owner, order(corners)));
        seams.dedup();
        seams
    }

    /// Removes the fillers beside an outline that is about to move or go.
    #[inline]
    pub(super) fn open_seams(&mut self, owner: u32) {
        if !self.seams.fillers.is_empty() {
            self.seams.beside(owner).into_iter().for_each(|filler| self.remove_filler(filler));
        }
    }

    /// Moves the fillers beside an obstacle into the base, where it has just gone.
    pub(super) fn merge_seams(&mut self, owner: u32) {
        for owner in self.seams.beside(owner) {
            let Some(filler) =
                self.seams.fillers.get(&owner).filter(|it| it.tier == Tier::Overlay).cloned()
            else {
                continue;
            };
            self.unindex(filler.tier, filler.member);
            self.index_filler(owner, Filler { tier: Tier::Base, ..filler });
        }
    }

    fn index_filler(&mut self, owner: u32, mut filler: Filler) {
        self.before_edit(filler.tier);
        let group = self.scene.group_mut(filler.tier);
        filler.member = group.insert(&filler.shape, Pose::IDENTITY, owner);
        let area = group.tree.bounds_of(filler.member);
        if filler.tier == Tier::Base {
            self.cache.invalidate(&self.scene, area, Edit::Insert(filler.member));
        }
        self.seams.fillers.insert(owner, filler);
    }

    fn remove_filler(&mut self, owner: u32) {
        let Some(filler) = self.seams.fillers.remove(&owner) else { return };
        for side in filler.between {
            self.seams.neighbours.remove(&(side, owner));
        }
        self.seams.spare.push(owner);
        self.barriers.forget(owner);
        let area = self.unindex(filler.tier, filler.member);
        self.changes.record(area);
    }
}
