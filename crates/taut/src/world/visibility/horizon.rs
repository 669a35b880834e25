use fearless_simd::prelude::*;

use crate::geometry::quad::{lanes, quad};
use crate::geometry::{max, min};

/// Entries past the last step, so that steps can be read four at a time.
const PADDING: usize = 3;
/// With more steps than this, bisection finds the first one of interest.
const FEW_STEPS: usize = 24;

/// For each direction of a wedge, a depth beyond which nothing can be reached in a straight line.
///
/// Directions are bearings and depths are squared distances. It is a step function.
#[derive(Clone, Debug, Default)]
pub(super) struct Horizon {
    /// Where each step starts, and the one before it ends. The outer steps go on for ever.
    starts: Vec<f64>,
    depths: Vec<f64>,
    /// The bearing of the wedge's sides.
    edge: f64,
    /// No step is nearer than this.
    nearest: f64,
}

impl Horizon {
    #[inline(always)]
    pub fn reset(&mut self, edge: f64, depth: f64) {
        const END: f64 = f64::INFINITY;
        self.starts.clear();
        self.starts.extend_from_slice(&[-END, END, END, END, END]);
        self.depths.clear();
        self.depths.extend_from_slice(&[depth, 0.0, 0.0, 0.0]);
        (self.edge, self.nearest) = (edge, depth);
    }

    #[inline(always)]
    pub fn farthest(&self) -> f64 {
        self.depths.iter().copied().fold(0.0, max)
    }

    /// Whether `depth` is beyond the horizon in every direction from `from` to `to`.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, [from, to]: [f64; 2], depth: f64) -> bool {
        if depth <= self.nearest {
            return false;
        }
        let mut step = self.some_step_before(from);
        loop {
            let (starts, ends) =
                (quad(simd, &self.starts, step), quad(simd, &self.starts, step + 1));
            let is_open = quad(simd, &self.depths, step).simd_ge(depth);
            if (starts.simd_le(to) & ends.simd_ge(from) & is_open).any_true() {
                return false;
            }
            step += 4;
            if self.starts[step] > to {
                return true;
            }
        }
    }

    #[inline(always)]
    fn some_step_before(&self, bearing: f64) -> usize {
        if self.depths.len() <= FEW_STEPS + PADDING {
            return 0;
        }
        self.starts[1..].partition_point(|&end| end < bearing)
    }

    /// Brings the horizon in to `depth` between two directions.
    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, [from, to]: [f64; 2], depth: f64) {
        if max(from, -self.edge) >= min(to, self.edge) {
            return;
        }
        let from = if from <= -self.edge { f64::NEG_INFINITY } else { from };
        let to = if to >= self.edge { f64::INFINITY } else { to };
        self.nearest = min(self.nearest, depth);
        let mut step = self.some_step_before(from);
        loop {
            let passed = lanes(quad(simd, &self.starts, step + 1).simd_le(from)).count_ones();
            step += passed as usize;
            if passed < 4 {
                break;
            }
        }
        while self.starts[step] < to {
            if self.depths[step] > depth {
                if self.starts[step] < from {
                    self.split(step, from);
                    step += 1;
                }
                if self.starts[step + 1] > to {
                    self.split(step, to);
                }
                self.depths[step] = depth;
            }
            step += 1;
        }
    }

    #[inline]
    fn split(&mut self, step: usize, at: f64) {
        self.starts.insert(step + 1, at);
        self.depths.insert(step + 1, self.depths[step]);
    }
}
