use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::Error;
use crate::tags::{NO_TAGS, Tags};

/// The work across terrain grows with the inverse of the accuracy. At this one a query takes seconds.
const FINEST_ACCURACY: f64 = 1e-6;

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
    accuracy: Option<f64>,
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
    /// The [`accuracy`](Self::accuracy) of a filter that asks for none.
    pub const DEFAULT_ACCURACY: f64 = 0.01;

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

    /// Asks for paths across terrain that cost at most this share more than the least, from 10⁻⁶
    /// to 1. The default is 0.01. The time grows with the inverse of the share.
    pub fn accuracy(mut self, share: f64) -> Self {
        self.rules_mut().accuracy = Some(share);
        self
    }

    /// The [`accuracy`](Self::accuracy) that it asks for, if any.
    pub fn terrain_accuracy(&self) -> Option<f64> {
        self.rules.as_ref()?.accuracy
    }

    /// Ignores all that another filter does too, and takes its costs and accuracy in place of its own.
    pub fn and(mut self, other: &Self) -> Self {
        let Some(Rules { tags, ids, costs, accuracy }) = other.rules.as_deref() else {
            return self;
        };
        if self.is_empty() {
            return other.clone();
        }
        let rules = self.rules_mut();
        rules.tags = rules.tags.iter().chain(tags.iter()).collect();
        rules.ids.extend(ids);
        rules.costs.extend(costs.clone());
        rules.accuracy = accuracy.or(rules.accuracy);
        self
    }

    /// Fails if one of its costs, or its accuracy, is out of range. Queries do this themselves.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        let Some(rules) = &self.rules else { return Ok(()) };
        for (tag, &cost) in &rules.costs {
            checked_cost(cost, &format_args!("the tag {tag:?}"))?;
        }
        match rules.accuracy.filter(|share| !(FINEST_ACCURACY..=1.0).contains(share)) {
            None => Ok(()),
            Some(share) => Err(Error::invalid(format!(
                "the accuracy is {share:?}, but it must be from {FINEST_ACCURACY:e} to 1; \
                 a finer one would take too much time and memory"
            ))),
        }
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

/// No sum of lengths times such a cost overflows.
const HIGHEST_COST: f64 = 1e100;

pub(crate) fn checked_cost(cost: f64, of: &dyn fmt::Display) -> Result<f64, Error> {
    if cost > 0.0 && cost <= HIGHEST_COST {
        return Ok(cost);
    }
    Err(Error::invalid(format!(
        "the cost of {of} is {cost:?}, but it must be above 0 and at most {HIGHEST_COST:e}"
    )))
}
