//! How the cost of a path is kept in a `u64` that sorts as the cost does.

use crate::grid::cell::{Cell, Direction};
use crate::grid::terrain::{Costs, Terrain};
use crate::grid::{Agent, Moves, hex};
use crate::prefetch::prefetch;

/// Whole numbers in the ratio of a convergent of √2. No fraction with a smaller denominator is
/// closer, and no path has that many steps, so sums of them compare exactly as true lengths do.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

/// More than the share by which sums of the same steps in another order differ.
const RELATIVE_ROUNDING: f64 = 1e-12;

/// A bucket of the open list is a twentieth of a step wide, so that it holds a few entries to sort.
const UNIFORM_BUCKET_BITS: u32 = 26;
/// With costs, buckets are measured in steps of typical cost. Sorted ones must be narrow. Unsorted
/// ones should be wide enough to fill a loop, and yet seldom expand a cell twice.
const SORTED_BUCKETS_PER_STEP: f64 = 256.0;
const UNSORTED_BUCKETS_PER_STEP: f64 = 6.0;

/// A way to add up the costs of steps.
pub(super) trait Metric: Copy {
    /// How far apart rounding may leave two costs that are really equal.
    const ROUNDING: u64;
    /// Whether the open list's buckets are wide, to be taken unsorted.
    const UNSORTED: bool;
    /// Whether the cells are hexagons.
    const HEXAGONS: bool = false;

    /// For each direction, `cost` plus that of a step from a cell.
    fn after_each_step(self, cost: u64, from: Cell) -> [u64; 8];

    /// `cost` plus the least that a distance, in units of [`STRAIGHT`], can cost.
    fn with_estimate(self, cost: u64, distance: u64) -> u64;

    /// The open list's bucket for a cost.
    fn bucket(self, cost: u64) -> u64;

    /// Starts to fetch what the steps from a cell will need.
    #[inline(always)]
    fn prefetch(self, _from: Cell) {}
}

/// Every cell costs 1, and costs are exact sums of [`STRAIGHT`] and [`DIAGONAL`].
#[derive(Clone, Copy)]
pub(super) struct Uniform;

impl Metric for Uniform {
    const ROUNDING: u64 = 0;
    const UNSORTED: bool = false;

    #[inline(always)]
    fn after_each_step(self, cost: u64, _: Cell) -> [u64; 8] {
        Direction::map_all(|way| cost + if way.is_diagonal() { DIAGONAL } else { STRAIGHT })
    }

    #[inline(always)]
    fn with_estimate(self, cost: u64, distance: u64) -> u64 {
        cost + distance
    }

    #[inline(always)]
    fn bucket(self, cost: u64) -> u64 {
        cost >> UNIFORM_BUCKET_BITS
    }
}

/// Cells have costs of their own, and a cost is the bits of an `f64`.
#[derive(Clone, Copy)]
pub(super) struct Weighted<'a, const UNSORTED: bool> {
    costs: &'a Costs,
    cheapest: f64,
    buckets_per_unit: f64,
}

impl<'a, const UNSORTED: bool> Weighted<'a, UNSORTED> {
    pub fn new(terrain: &'a Terrain) -> Self {
        let (costs, free_cells) = (&terrain.costs, terrain.free_cells);
        let buckets_per_step =
            if UNSORTED { UNSORTED_BUCKETS_PER_STEP } else { SORTED_BUCKETS_PER_STEP };
        let buckets_per_unit = (buckets_per_step / costs.typical(free_cells)).min(f64::MAX);
        Self { costs, cheapest: costs.cheapest(free_cells), buckets_per_unit }
    }
}

impl<const UNSORTED: bool> Metric for Weighted<'_, UNSORTED> {
    const ROUNDING: u64 = 4;
    const UNSORTED: bool = UNSORTED;

    #[inline(always)]
    fn after_each_step(self, cost: u64, from: Cell) -> [u64; 8] {
        let around = self.costs.around(from);
        let here = around[Costs::ROW + 1];
        Direction::map_all(|way| {
            // Unlike half the sum this cannot overflow, and unlike `midpoint` it has no branch.
            let mean = here + (around[way.in_window(Costs::ROW)] - here) * 0.5;
            (f64::from_bits(cost) + way.length() * mean).to_bits()
        })
    }

    #[inline(always)]
    fn with_estimate(self, cost: u64, distance: u64) -> u64 {
        let steps = distance as i64 as f64 * (1.0 / STRAIGHT as f64);
        (f64::from_bits(cost) + steps * self.cheapest).to_bits()
    }

    #[inline(always)]
    fn bucket(self, cost: u64) -> u64 {
        // Adding 2^52 leaves a whole number in the low bits, and larger sums still sort as they should.
        (f64::from_bits(cost) * self.buckets_per_unit + (1_u64 << 52) as f64).to_bits()
    }

    #[inline(always)]
    fn prefetch(self, from: Cell) {
        let around = self.costs.around(from);
        (0..3).for_each(|row| prefetch(&around[row * Costs::ROW + 1]));
    }
}

/// [`Weighted`] with the lengths of steps between hexagons, whether or not the cells have costs.
#[derive(Clone, Copy)]
pub(super) struct Hexagonal<'a, const UNSORTED: bool> {
    weighted: Weighted<'a, UNSORTED>,
    row_step: f64,
}

impl<'a, const UNSORTED: bool> Hexagonal<'a, UNSORTED> {
    pub fn new(terrain: &'a Terrain, agent: Agent) -> Self {
        Self { weighted: Weighted::new(terrain), row_step: agent.row_step_length() }
    }
}

impl<const UNSORTED: bool> Metric for Hexagonal<'_, UNSORTED> {
    const ROUNDING: u64 = Weighted::<false>::ROUNDING;
    const UNSORTED: bool = UNSORTED;
    const HEXAGONS: bool = true;

    #[inline(always)]
    fn after_each_step(self, cost: u64, from: Cell) -> [u64; 8] {
        let around = self.weighted.costs.around(from);
        let here = around[Costs::ROW + 1];
        Direction::map_all(|way| {
            let mean = here + (around[way.in_window(Costs::ROW)] - here) * 0.5;
            (f64::from_bits(cost) + hex::step_length(way, self.row_step) * mean).to_bits()
        })
    }

    #[inline(always)]
    fn with_estimate(self, cost: u64, distance: u64) -> u64 {
        self.weighted.with_estimate(cost, distance)
    }

    #[inline(always)]
    fn bucket(self, cost: u64) -> u64 {
        self.weighted.bucket(cost)
    }
}

/// Whether an agent's costs on this terrain are those of [`Uniform`], and not bits of an `f64`.
#[inline]
pub(super) fn is_uniform(terrain: &Terrain, agent: Agent) -> bool {
    terrain.costs.is_uniform() && agent.moves != Moves::Hex
}

/// The length that an agent's cost stands for on this terrain.
pub(crate) fn length_of(cost: u64, terrain: &Terrain, agent: Agent) -> f64 {
    if is_uniform(terrain, agent) { cost as f64 / STRAIGHT as f64 } else { f64::from_bits(cost) }
}

/// The same but for its last bit, without a division.
#[inline(always)]
pub(crate) fn rough_length_of(cost: u64, terrain: &Terrain, agent: Agent) -> f64 {
    match is_uniform(terrain, agent) {
        true => cost as i64 as f64 * (1.0 / STRAIGHT as f64),
        false => f64::from_bits(cost),
    }
}

/// A limit on length, raised so that a length that equals it but for rounding is within it.
pub(crate) fn with_rounding(limit: f64) -> f64 {
    limit * (1.0 + RELATIVE_ROUNDING)
}

/// Whether one sum of lengths is less than another by more than rounding.
pub(crate) fn is_less(a: f64, b: f64) -> bool {
    with_rounding(a) < b
}

/// The highest cost within a limit on length.
pub(super) fn cost_within(limit: f64, is_uniform: bool) -> u64 {
    let limit = with_rounding(limit);
    if is_uniform { (limit * STRAIGHT as f64) as u64 } else { limit.to_bits() }
}
