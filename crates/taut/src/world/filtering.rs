//! Views of a world through a filter.
//!
//! A view is a world whose trees lack the ignored obstacles, so that no query need know of filters.
//! It shares all else with the whole world. The caches check what they hold against [`Ignored`].

use std::ops::ControlFlow;
use std::sync::Arc;

use super::World;
use super::bvh::ChildRef;
use super::ignored::{FilteredGroup, Ignored};
use super::removal::Removal;
use super::scene::{Scene, Tier};
use crate::{Filter, Filtered, ObstacleId, Tags};

impl World {
    /// The world as a filter sees it. Every query of it gives the answer of the world without the
    /// ignored obstacles. A tag or an id that nothing has is passed over.
    ///
    /// A view is cheap to make and shares the world's cache, so make one for each
    /// query. It still lists and stores all obstacles. Its clones keep the filter, also through
    /// their edits, and filtering it again adds to the filter.
    ///
    /// ```
    /// use taut::{Filter, Obstacle, World};
    ///
    /// let mut world = World::new();
    /// let gate = world.insert(Obstacle::wall([[3.0, -4.0], [3.0, 4.0]])?);
    /// world.set_tags(gate, "red")?;
    /// let red_team = Filter::new().ignore("red");
    /// assert_eq!(world.path([0.0, 0.0], [6.0, 0.0])?.length(), 10.0);
    /// assert_eq!(world.filtered(&red_team).path([0.0, 0.0], [6.0, 0.0])?.length(), 6.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    #[inline]
    pub fn filtered(&self, filter: &Filter) -> Filtered<'_, Self> {
        let is_new = !filter.is_empty() && *filter != self.filter;
        Filtered::new(self, is_new.then(|| Arc::new(self.view(self.filter.clone().and(filter)))))
    }

    /// The filter that it is seen through, which is empty unless it is [a view](Self::filtered).
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    fn view(&self, filter: Filter) -> Self {
        let mut view = Self {
            slots: self.slots.clone(),
            tracing: None,
            boundary: self.boundary.clone(),
            outline: self.outline,
            scene: self.scene.clone(),
            cache: self.cache.clone(),
            barriers: self.barriers.clone(),
            removals: self.removals.clone(),
            history: Default::default(),
            changes: self.changes.clone(),
            seams: self.seams.clone(),
            terrain: self.terrain.clone(),
            filter: Filter::new(),
        };
        view.set_filter(filter);
        view
    }

    /// Makes an edit to the clone of a view, whose own trees cannot be edited.
    #[cold]
    pub(super) fn edit_whole<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        let filter = self.filter.clone();
        self.set_filter(Filter::new());
        let result = edit(self);
        self.set_filter(filter);
        result
    }

    #[inline]
    pub(super) fn is_view(&self) -> bool {
        !self.filter.is_empty()
    }

    fn set_filter(&mut self, filter: Filter) {
        if let Some(ignored) = self.scene.ignored.take() {
            self.scene.base = ignored.base.whole.clone();
            self.scene.overlay = ignored.overlay.whole.clone();
            self.scene.f32_error = self.seams.largest_error(|_| 0);
        }
        let tags = filter.ignored_tag_set();
        let tags = match tags.iter().all(|tag| self.slots.has_tag(tag)) {
            true => tags.clone(),
            false => tags.iter().filter(|tag| self.slots.has_tag(tag)).collect(),
        };
        let [base, overlay] = Tier::BOTH.map(|tier| self.filtered_group(tier, &tags, &filter));
        if [&base, &overlay].iter().any(|group| !Arc::ptr_eq(group.rest(), &group.whole)) {
            let Scene { base: own_base, overlay: own_overlay, .. } = &mut self.scene;
            (*own_base, *own_overlay) = (base.rest().clone(), overlay.rest().clone());
            let ignored = Ignored { base, overlay };
            self.scene.f32_error = self.seams.largest_error(|bits| ignored.count_with_error(bits));
            self.scene.ignored = Some(Arc::new(ignored));
        }
        self.terrain.filter = filter.clone();
        self.filter = filter;
    }

    fn filtered_group(&self, tier: Tier, tags: &Tags, filter: &Filter) -> FilteredGroup {
        let whole = if tier == Tier::Base { &self.scene.base } else { &self.scene.overlay };
        let make = || self.removal_by_tag(tier, tags);
        let by_tag = (!tags.is_empty() && !whole.is_empty())
            .then(|| self.removals.get_or_make(tier, tags, make))
            .flatten();

        let ids = filter.ignored_ids().map(ObstacleId::from_bits);
        let slots = ids.filter_map(|id| Some(self.slots.get(id).ok()?.slot));
        let mut members = self.members_in(tier, slots);
        members.retain(|&member| !by_tag.as_ref().is_some_and(|it| it.has(whole.owner_of(member))));
        let rest = by_tag.as_ref().map_or(whole, |it| &it.rest);
        let by_id = Removal::new(rest, members, 0, |owner| (0, self.seams.error_of(owner)));
        FilteredGroup { whole: whole.clone(), by_tag, by_id }
    }

    fn removal_by_tag(&self, tier: Tier, tags: &Tags) -> Option<Removal> {
        // Only the base is cached, so the tags of movers need no number.
        let members = self.members_tagged(tier, tags);
        let bits = if tier == Tier::Base { self.removals.bits_of(tags) } else { Vec::new() };
        let describe = |owner| {
            let sides = self.seams.sides_of(owner).map(|slot| self.slots.at(slot));
            let has = |tag| sides.iter().flatten().any(|entry| entry.tags.contains(tag));
            let own = bits.iter().filter(|(tag, _)| has(tag)).map(|(_, bit)| bit).sum();
            (own, self.seams.error_of(owner))
        };
        let all = bits.iter().map(|(_, bit)| bit).sum();
        Removal::new(self.scene.group(tier), members, all, describe)
    }

    /// The members of a tier that go with some tags. Some may repeat.
    fn members_tagged(&self, tier: Tier, tags: &Tags) -> Vec<ChildRef> {
        let group = self.scene.group(tier);
        let count: usize = tags.iter().map(|tag| self.slots.count_with_tag(tag)).sum();
        if count <= group.tree.members() {
            return self.members_in(tier, tags.iter().flat_map(|tag| self.slots.with_tag(tag)));
        }
        // A few movers among very many tagged buildings.
        let mut members = Vec::new();
        let has_tag = |slot| self.slots.at(slot).is_some_and(|entry| entry.tags.intersects(tags));
        if let Some(everywhere) = group.tree.bounds() {
            let _ = group.tree.walk_members::<()>(everywhere, |member| {
                let sides = self.seams.sides_of(group.owner_of(member));
                members.extend(sides.into_iter().any(has_tag).then_some(member));
                ControlFlow::Continue(())
            });
        }
        members
    }

    /// The members of a tier that are the obstacles in some slots, or the fillers beside them.
    pub(super) fn members_in(&self, tier: Tier, slots: impl Iterator<Item = u32>) -> Vec<ChildRef> {
        let entries = slots.filter_map(|slot| self.slots.at(slot)).filter(|it| it.is_enabled);
        let members = entries.flat_map(|entry| {
            self.seams.members_beside(entry.slot).chain([(entry.tier, entry.member)])
        });
        members.filter_map(|(own, member)| (own == tier).then_some(member)).collect()
    }
}
