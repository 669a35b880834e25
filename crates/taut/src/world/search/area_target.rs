//! What a search into some areas keeps: the borders that it has divided or cut, and its best path.

use std::ops::Range;
use std::sync::Arc;

use super::Arrival;
use crate::Point;
use crate::world::clearance::FreePoint;
use crate::world::goal_area::{AreaSet, Border, BorderEnd, Borders, Curve};
use crate::world::scene::Scene;
use crate::world::visibility::Ellipse;

/// To unfold a fan takes about as long as to pass over so many borders.
const SCANS_PER_FAN: usize = 64;

/// The areas that a search heads for, and what it has found out about them.
#[derive(Clone, Debug)]
pub(crate) struct AreaTarget {
    pub set: Arc<AreaSet>,
    /// The area that the source is in.
    pub(super) holds_source: Option<usize>,
    /// How many borders of groups it has passed over.
    scanned: usize,
    /// Whether it has given up the set's fans for all their borders.
    is_unfolded: bool,
    ends: Vec<End>,
    /// The parts of the borders that it has divided. They are numbered on from the set's own.
    divided: Vec<Border>,
    /// By border, once they are known. Empty until any are.
    parts: Vec<Option<Parts>>,
    pub best: Option<AreaArrival>,
}

/// Where else than at its foot a path may end on a border, by indices.
#[derive(Clone, Debug)]
pub(super) enum Parts {
    Borders(Range<usize>),
    Ends(Range<usize>),
}

#[derive(Clone, Debug)]
struct End {
    end: BorderEnd,
    border: usize,
    /// Once it has been tested.
    place: Option<Option<FreePoint>>,
}

/// A whole path into an area.
#[derive(Clone, Debug)]
pub(crate) struct AreaArrival {
    pub arrival: Arrival,
    pub place: FreePoint,
    pub area: usize,
}

impl AreaTarget {
    pub fn new(set: Arc<AreaSet>, source: Point) -> Self {
        let holds_source = set.index_at(source);
        let (ends, divided, parts) = Default::default();
        Self { set, holds_source, scanned: 0, is_unfolded: false, ends, divided, parts, best: None }
    }

    /// Forgets what depends on the scene.
    pub(super) fn clear(&mut self) {
        self.ends.clear();
        self.divided.clear();
        self.parts.clear();
    }

    #[inline]
    pub(super) fn borders(&self) -> &Borders {
        if self.is_unfolded { self.set.unfolded() } else { &self.set.borders }
    }

    /// The borders of a group. Few of a long range's fans have any, so once they have cost as much as
    /// it does to unfold them all, it does that. Then it gives `None`, and the search must restart.
    pub(super) fn open_group(&mut self, group: usize) -> Option<Range<usize>> {
        let (Borders { all, groups, .. }, before) = (self.borders(), self.scanned);
        let (group, limit) = (groups[group].1.clone(), SCANS_PER_FAN * all.len());
        let unfolds = !self.is_unfolded
            && (before..before + group.len()).contains(&limit)
            && all.iter().any(|it| matches!(it.curve, Curve::Fan(_)));
        self.scanned = before.saturating_add(group.len());
        self.is_unfolded |= unfolds;
        (!unfolds).then_some(group)
    }

    #[inline]
    pub(super) fn border(&self, index: usize) -> &Border {
        let own = &self.borders().all;
        own.get(index).unwrap_or_else(|| &self.divided[index - own.len()])
    }

    /// Whether a border is an arc of a divided circle, whose foot has been tried.
    pub(super) fn is_arc(&self, index: usize) -> bool {
        index >= self.borders().all.len()
            && matches!(self.border(index).curve, Curve::Circle { .. })
    }

    pub(super) fn parts_of(&mut self, scene: &Scene, index: usize) -> Parts {
        let own = self.borders().all.len();
        self.parts.resize(own + self.divided.len(), None);
        if let Some(known) = self.parts[index].clone() {
            return known;
        }
        let (border, borders, ends) =
            (self.border(index).clone(), self.parts.len(), self.ends.len());
        let parts = if self.set.divide(&border, &mut self.divided) {
            Parts::Borders(borders..own + self.divided.len())
        } else {
            let add = |end| self.ends.push(End { end, border: index, place: None });
            self.set.for_each_end(scene, &border, add);
            Parts::Ends(ends..self.ends.len())
        };
        self.parts[index].insert(parts).clone()
    }

    pub(super) fn end(&self, index: usize) -> &BorderEnd {
        &self.ends[index].end
    }

    /// The place at an end, if there is one, and the index of its area.
    pub(super) fn land(&mut self, scene: &Scene, index: usize) -> Option<(FreePoint, usize)> {
        let End { end, border, place } = &self.ends[index];
        let (border, known) = (self.border(*border), place.clone());
        let (place, area) =
            (known.unwrap_or_else(|| self.set.land(scene, border, end)), border.area);
        self.ends[index].place = Some(place.clone());
        Some((place?, area))
    }

    /// An ellipse round the places by way of which an area may be within a budget.
    pub(super) fn ellipse(&self, from: Point, budget: f64) -> Ellipse {
        let is_tight =
            |&(center, radius): &(Point, f64)| radius < budget.max(center.distance(from));
        match self.set.disc().filter(is_tight) {
            Some((center, radius)) => Ellipse::new(from, center, budget + radius),
            None => Ellipse::new(from, from, 2.0 * budget),
        }
    }
}
