use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::tags::{NO_TAGS, Tags};

/// What a query ignores, and what it pays for terrain. The default changes nothing.
///
/// The answer is that of the map without the ignored things. A clone is cheap.
///
/// ```
/// use taut::{Filter, Tags};
///
/// let guard = Filter::new().ignore("locked");
/// assert!(guard.ignores_tags(&Tags::from(["door", "locked"])));
/// assert!(!guard.ignores_tags(&Tags::from("door")));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Filter {
    /// `None` for the default, which then costs a query nothing.
    rules: Option<Arc<Rules>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Rules {
    tags: Tags,
    ids: BTreeSet<u64>,
    costs: BTreeMap<String, f64>,
}

/// The id of an obstacle, a link or a piece of terrain. No two things share one, whatever their kinds.
pub trait Id: Copy {
    /// The id as a number.
    fn to_bits(self) -> u64;
}

impl Id for u64 {
    fn to_bits(self) -> u64 {
        self
    }
}

impl Filter {
    /// The filter that changes nothing.
    pub const fn new() -> Self {
        Self { rules: None }
    }

    /// The filter that ignores all that has any of some tags.
    pub fn ignoring(tags: Tags) -> Self {
        Self { rules: (!tags.is_empty()).then(|| Arc::new(Rules { tags, ..Rules::default() })) }
    }

    /// Ignores all that has a tag.
    pub fn ignore(mut self, tag: impl Into<String>) -> Self {
        let tags = &mut self.rules_mut().tags;
        *tags = tags.iter().map(String::from).chain([tag.into()]).collect();
        self
    }

    /// Ignores one thing, such as the agent's own body.
    pub fn ignore_id(mut self, id: impl Id) -> Self {
        self.rules_mut().ids.insert(id.to_bits());
        self
    }

    /// Gives terrain with a tag another cost for each unit walked.
    pub fn cost(mut self, tag: impl Into<String>, cost: f64) -> Self {
        self.rules_mut().costs.insert(tag.into(), cost);
        self
    }

    /// Ignores all that another filter does too, and takes its costs in place of its own.
    pub fn and(mut self, other: &Self) -> Self {
        let Some(Rules { tags, ids, costs }) = other.rules.as_deref() else { return self };
        if self.is_empty() {
            return other.clone();
        }
        let rules = self.rules_mut();
        rules.tags = rules.tags.iter().chain(tags.iter()).collect();
        rules.ids.extend(ids);
        rules.costs.extend(costs.clone());
        self
    }

    /// Whether it changes nothing on any map.
    pub fn is_empty(&self) -> bool {
        self.rules.is_none()
    }

    /// Whether it ignores any of some tags.
    pub fn ignores_tags(&self, tags: &Tags) -> bool {
        self.rules.as_ref().is_some_and(|rules| tags.intersects(&rules.tags))
    }

    /// Whether it ignores a thing, by its id or by its tags.
    pub fn ignores(&self, id: impl Id, tags: &Tags) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.ids.contains(&id.to_bits()))
            || self.ignores_tags(tags)
    }

    /// The tags that it ignores, in ascending order.
    pub fn ignored_tags(&self) -> impl Iterator<Item = &str> {
        self.ignored_tag_set().iter()
    }

    /// The ids that it ignores, as numbers in ascending order.
    pub fn ignored_ids(&self) -> impl Iterator<Item = u64> {
        self.rules.iter().flat_map(|rules| &rules.ids).copied()
    }

    /// The tags that it gives a cost, in ascending order.
    pub fn costs(&self) -> impl Iterator<Item = (&str, f64)> {
        self.rules.iter().flat_map(|rules| &rules.costs).map(|(tag, cost)| (tag.as_str(), *cost))
    }

    /// The cost that it gives something with these tags: the highest, if it names several of them.
    pub fn cost_of(&self, tags: &Tags) -> Option<f64> {
        let costs = &self.rules.as_ref()?.costs;
        tags.iter().filter_map(|tag| costs.get(tag).copied()).reduce(f64::max)
    }

    pub(crate) fn ignored_tag_set(&self) -> &Tags {
        self.rules.as_ref().map_or(&NO_TAGS, |rules| &rules.tags)
    }

    fn rules_mut(&mut self) -> &mut Rules {
        Arc::make_mut(self.rules.get_or_insert_default())
    }
}
