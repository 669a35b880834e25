use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::Tags;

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
    tags: BTreeSet<String>,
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

    /// Ignores all that has a tag.
    pub fn ignore(mut self, tag: impl Into<String>) -> Self {
        self.rules_mut().tags.insert(tag.into());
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

    /// Whether it changes nothing on any map.
    pub fn is_empty(&self) -> bool {
        self.rules.is_none()
    }

    /// Whether it ignores any of some tags.
    pub fn ignores_tags(&self, tags: &Tags) -> bool {
        self.rules.as_ref().is_some_and(|rules| tags.iter().any(|tag| rules.tags.contains(tag)))
    }

    /// Whether it ignores a thing, by its id or by its tags.
    pub fn ignores(&self, id: impl Id, tags: &Tags) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.ids.contains(&id.to_bits()))
            || self.ignores_tags(tags)
    }

    /// The tags that it ignores, in ascending order.
    pub fn ignored_tags(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().flat_map(|rules| &rules.tags).map(String::as_str)
    }

    /// The ids that it ignores, as numbers in ascending order.
    pub fn ignored_ids(&self) -> impl Iterator<Item = u64> {
        self.rules.iter().flat_map(|rules| &rules.ids).copied()
    }

    /// The tags that it gives a cost, in ascending order.
    pub fn costs(&self) -> impl Iterator<Item = (&str, f64)> {
        self.rules.iter().flat_map(|rules| &rules.costs).map(|(tag, cost)| (tag.as_str(), *cost))
    }

    fn rules_mut(&mut self) -> &mut Rules {
        Arc::make_mut(self.rules.get_or_insert_default())
    }
}
