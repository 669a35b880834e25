use fearless_simd::prelude::*;

use crate::geometry::Extremes;
use crate::geometry::octet::{Octet, lanes, octet};

/// The steps that are read at once.
const BLOCK: usize = 8;
/// With more steps than this, bisection finds the first one of interest.
const FEW_STEPS: usize = 4 * BLOCK;
const END: f32 = f32::INFINITY;

/// For each direction of a wedge, a depth beyond which nothing can be reached in a straight line.
///
/// Directions are bearings and depths are squared distances. It is a step function.
#[derive(Clone, Debug, Default)]
pub(super) struct Horizon {
    /// Where each step starts, and the one before it ends. The outer steps go on for ever, so the
    /// entries past the last one are infinite. There is always a block of those.
    starts: Vec<f32>,
    depths: Vec<f32>,
    steps: usize,
    /// The bearing of the wedge's sides.
    edge: f32,
    /// No step is nearer than this.
    nearest: f32,
}

impl Horizon {
    #[inline(always)]
    pub fn reset(&mut self, edge: f32, depth: f32) {
        if self.steps == 0 || self.steps > 2 * BLOCK {
            self.starts.clear();
            self.grow(FEW_STEPS);
        }
        self.starts[..2 * BLOCK].fill(END);
        (self.starts[0], self.depths[0], self.steps) = (-END, depth, 1);
        (self.edge, self.nearest) = (edge, depth);
    }

    fn grow(&mut self, room: usize) {
        self.starts.resize(room, END);
        self.depths.resize(room, 0.0);
    }

    #[inline(always)]
    pub fn farthest(&self) -> f32 {
        self.depths[..self.steps]
            .iter()
            .fold(0.0, |far, &depth| if depth > far { depth } else { far })
    }

    /// The bearings that each step spans, and its depth.
    pub fn steps(&self) -> impl Iterator<Item = ([f32; 2], f32)> {
        self.starts.array_windows().copied().zip(self.depths[..self.steps].iter().copied())
    }

    /// Whether `depth` is beyond the horizon in every direction from `from` to `to`.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, [from, to]: [f32; 2], depth: f32) -> bool {
        debug_assert!(to < END, "the entries past the last step would count");
        if self.steps <= BLOCK
            && let (Some(starts), Some(depths)) =
                (self.starts.get(..=BLOCK), self.depths.get(..BLOCK))
        {
            return block_hides(simd, starts, depths, [from, to], depth);
        }
        if depth <= self.nearest {
            return false;
        }
        let mut step = self.some_step_before(from);
        loop {
            let starts = &self.starts[step..=step + BLOCK];
            if !block_hides(simd, starts, &self.depths[step..], [from, to], depth) {
                return false;
            }
            if starts[BLOCK] > to {
                return true;
            }
            step += BLOCK;
        }
    }

    #[inline(always)]
    fn some_step_before(&self, bearing: f32) -> usize {
        if self.steps <= FEW_STEPS {
            return 0;
        }
        self.starts[1..self.steps].partition_point(|&end| end < bearing)
    }

    /// Brings the horizon in to `depth` between two directions.
    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, [from, to]: [f32; 2], depth: f32) {
        let from = if from > -self.edge { from } else { -END };
        let to = if to < self.edge { to } else { END };
        if (from >= to) | (from >= self.edge) | (to <= -self.edge) {
            return;
        }
        self.nearest = if depth < self.nearest { depth } else { self.nearest };
        if self.steps + 2 <= BLOCK
            && let (Some(starts), Some(depths)) =
                (self.starts.get_mut(..BLOCK), self.depths.get_mut(..BLOCK))
        {
            let mut block =
                Block { starts: octet(simd, starts, 0), depths: octet(simd, depths, 0) };
            self.steps += block.split(from, depth) + block.split(to, depth);
            let is_within = block.starts.simd_ge(from) & block.starts.simd_lt(to);
            block.starts.store_slice(starts);
            is_within.select(block.depths.lesser(depth), block.depths).store_slice(depths);
        } else {
            self.close_among_many(simd, [from, to], depth);
        }
    }

    #[inline(always)]
    fn close_among_many<S: Simd>(&mut self, simd: S, [from, to]: [f32; 2], depth: f32) {
        if self.starts.len() < self.steps + 2 * BLOCK {
            self.grow(2 * self.starts.len());
        }
        let mut step = if from > -END { self.split(simd, from, depth) } else { 0 };
        if to < END {
            self.split(simd, to, depth);
        }
        loop {
            let (starts, depths) =
                (&self.starts[step..=step + BLOCK], &mut self.depths[step..][..BLOCK]);
            let old = octet(simd, depths, 0);
            octet(simd, starts, 0).simd_lt(to).select(old.lesser(depth), old).store_slice(depths);
            if starts[BLOCK] >= to {
                return;
            }
            step += BLOCK;
        }
    }

    /// Makes a step start at a bearing, unless the one there is no deeper than `depth`. Returns the
    /// step that the bearing is then in.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, bearing: f32, depth: f32) -> usize {
        let mut step = self.some_step_before(bearing);
        loop {
            let passed = lanes(octet(simd, &self.starts, step + 1).simd_le(bearing)).count_ones();
            step += passed as usize;
            if (passed as usize) < BLOCK {
                break;
            }
        }
        if self.depths[step] <= depth || self.starts[step] == bearing {
            return step;
        }
        for values in [&mut self.starts, &mut self.depths] {
            if self.steps - step <= BLOCK {
                let values = &mut values[step..=step + BLOCK];
                octet(simd, values, 0).store_slice(&mut values[1..]);
            } else {
                values.copy_within(step..self.steps, step + 1);
            }
        }
        self.starts[step + 1] = bearing;
        self.steps += 1;
        step + 1
    }
}

/// Whether none of eight steps is open as far as `depth`, in any direction from `from` to `to`.
#[inline(always)]
fn block_hides<S: Simd>(
    simd: S,
    starts: &[f32],
    depths: &[f32],
    [from, to]: [f32; 2],
    depth: f32,
) -> bool {
    let overlaps = octet(simd, starts, 0).simd_le(to) & octet(simd, starts, 1).simd_ge(from);
    (overlaps & octet(simd, depths, 0).simd_ge(depth)).all_false()
}

/// A whole horizon in two vectors. Most are that small, and are then changed without a branch.
struct Block<S: Simd> {
    starts: Octet<S>,
    depths: Octet<S>,
}

impl<S: Simd> Block<S> {
    /// As [`Horizon::split`] does. Returns how many steps it added.
    #[inline(always)]
    fn split(&mut self, bearing: f32, depth: f32) -> usize {
        let Self { starts, depths } = *self;
        let is_within =
            starts.simd_lt(bearing) & starts.shift_elements_left::<1>(END).simd_gt(bearing);
        let is_needed = (is_within & depths.simd_gt(depth)).any_true();
        let bearing = std::hint::select_unpredictable(is_needed, bearing, END);
        let stays = starts.simd_le(bearing);
        self.starts = stays.select(starts, starts.rotate_elements_right::<1>().greater(bearing));
        self.depths = stays.select(depths, depths.rotate_elements_right::<1>());
        is_needed.into()
    }
}
