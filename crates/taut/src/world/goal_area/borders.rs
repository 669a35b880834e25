//! A list of borders, in runs with boxes round them.

use std::ops::Range;

use super::border::Border;
use crate::geometry::tolerance;
use crate::{Bounds, Point};

/// The fewest borders in a group.
const LEAST_GROUP: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Borders {
    pub all: Vec<Border>,
    /// The boxes round runs of them, if there are many.
    pub groups: Vec<(Bounds, Range<usize>)>,
    /// The box round them all.
    pub bounds: Bounds,
}

impl Borders {
    pub fn new(all: Vec<Border>) -> Self {
        let around = |run: &[Border]| {
            let bounds = run.iter().map(|it| it.curve.bounds()).fold(Bounds::EMPTY, Bounds::union);
            bounds.grown(4.0 * tolerance(bounds.magnitude()))
        };
        let (count, size) = (all.len(), all.len().isqrt().max(LEAST_GROUP));
        let runs = (0..count).step_by(size).map(|first| first..count.min(first + size));
        let runs = runs.filter(|_| count > 2 * size);
        let groups = Vec::from_iter(runs.map(|run| (around(&all[run.clone()]), run)));
        let bounds = groups.iter().map(|it| it.0).reduce(Bounds::union);
        Self { bounds: bounds.unwrap_or_else(|| around(&all)), all, groups }
    }

    pub fn any_within(&self, distance: f64, point: Point) -> bool {
        let is_near = |bounds: Bounds| bounds.distance_squared(point) <= distance * distance;
        let any = |run: &[Border]| run.iter().any(|it| it.curve.distance(point) <= distance);
        match &self.groups[..] {
            [] => is_near(self.bounds) && any(&self.all),
            groups => groups.iter().any(|(it, run)| is_near(*it) && any(&self.all[run.clone()])),
        }
    }
}
