//! How the cost of a path is kept in a `u64` that sorts as the cost does.

use crate::grid::Cell;
use crate::grid::terrain::{Costs, Terrain};

/// Whole numbers in the ratio of a convergent of √2. No fraction with a smaller denominator is
/// closer, and no path has that many steps, so sums of them compare exactly as true lengths do.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

pub(super) trait Metric: Copy {
    /// How far apart rounding may leave two costs that are really equal.
    const ROUNDING: u64;

    /// `cost` plus that of a step between two neighbours.
    fn after_step(self, cost: u64, from: Cell, to: Cell, diagonal: bool) -> u64;

    /// `cost` plus the least that a distance, in units of [`STRAIGHT`], can cost.
    fn with_estimate(self, cost: u64, distance: u64) -> u64;

    /// The open list's bucket for a cost.
    fn bucket(self, cost: u64) -> u64;
}

/// Every cell costs 1, and costs are exact sums of [`STRAIGHT`] and [`DIAGONAL`].
#[derive(Clone, Copy)]
pub(super) struct Uniform;

impl Metric for Uniform {
    const ROUNDING: u64 = 0;

    #[inline(always)]
    fn after_step(self, cost: u64, _: Cell, _: Cell, diagonal: bool) -> u64 {
        cost + if diagonal { DIAGONAL } else { STRAIGHT }
    }

    #[inline(always)]
    fn with_estimate(self, cost: u64, distance: u64) -> u64 {
        cost + distance
    }

    #[inline(always)]
    fn bucket(self, cost: u64) -> u64 {
        cost >> 26
    }
}

/// Cells have costs of their own, and a cost is the bits of an `f64`.
#[derive(Clone, Copy)]
pub(super) struct Weighted<'a> {
    costs: &'a Costs,
    cheapest: f64,
    buckets_per_unit: f64,
}

impl<'a> Weighted<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        let Terrain { costs, free_cells, .. } = terrain;
        let buckets_per_unit = (128.0 / costs.typical(*free_cells)).min(f64::MAX);
        Self { costs, cheapest: costs.cheapest(*free_cells), buckets_per_unit }
    }
}

impl Metric for Weighted<'_> {
    const ROUNDING: u64 = 4;

    #[inline(always)]
    fn after_step(self, cost: u64, from: Cell, to: Cell, diagonal: bool) -> u64 {
        let length = [1.0, std::f64::consts::SQRT_2][usize::from(diagonal)];
        let mean = self.costs.get(from).midpoint(self.costs.get(to));
        (f64::from_bits(cost) + length * mean).to_bits()
    }

    #[inline(always)]
    fn with_estimate(self, cost: u64, distance: u64) -> u64 {
        let steps = distance as i64 as f64 * (1.0 / STRAIGHT as f64);
        (f64::from_bits(cost) + steps * self.cheapest).to_bits()
    }

    #[inline(always)]
    fn bucket(self, cost: u64) -> u64 {
        (f64::from_bits(cost) * self.buckets_per_unit) as i64 as u64
    }
}

/// The length that a cost stands for on this terrain.
pub(crate) fn length_of(cost: u64, terrain: &Terrain) -> f64 {
    if terrain.costs.is_uniform() { cost as f64 / STRAIGHT as f64 } else { f64::from_bits(cost) }
}

/// A limit on length, raised so that a length that equals it but for rounding is within it.
pub(crate) fn with_rounding(limit: f64) -> f64 {
    limit * (1.0 + 1e-12)
}

/// The highest cost within a limit on length.
pub(super) fn cost_within(limit: f64, terrain: &Terrain) -> u64 {
    let limit = with_rounding(limit);
    if terrain.costs.is_uniform() { (limit * STRAIGHT as f64) as u64 } else { limit.to_bits() }
}
