use fearless_simd::prelude::*;

use super::view::{TOLERANCES, View};
use crate::geometry::octet::{LEAST_DIVISOR, Octet, ROUNDING, Steps, lanes};
use crate::geometry::{Extremes, Side};

/// For eight points, the lines through them that pass a scan's centre at a fixed offset. One flank
/// of an agent runs along such a line if it touches the point.
#[derive(Clone, Copy)]
pub(super) struct Flank<S: Simd> {
    /// In the world's frame, and of any length.
    directions: Steps<S>,
    pub bearings: Octet<S>,
    /// The angles by which rounding and the tolerance could turn them.
    pub doubts: Octet<S>,
    /// The lines' squared lengths. They are negative if a point is within the offset.
    pub squares: Octet<S>,
}

impl<S: Simd> Flank<S> {
    /// With no offset the lines are the steps to the points.
    #[inline(always)]
    pub fn direct(view: &View, steps: Steps<S>, tolerance: f32) -> Self {
        let local = steps.along(&view.axes);
        let doubts =
            local.scale().mul_add(std::f32::consts::SQRT_2 * TOLERANCES * tolerance, ROUNDING);
        Self {
            directions: steps,
            bearings: local.bearing(),
            doubts,
            squares: steps.length_squared(),
        }
    }

    #[inline(always)]
    pub fn offset(view: &View, steps: Steps<S>, offset: f32, tolerance: f32) -> Self {
        let squares = steps.length_squared() - offset * offset;
        // A line that is shorter than this has lost its length to rounding, but not its direction.
        let error = tolerance + ROUNDING / TOLERANCES * offset.abs();
        let lengths = squares.greater(offset.abs() * error + LEAST_DIVISOR).sqrt();
        let across = if view.side == Side::Left { offset } else { -offset };
        let Steps { x, y } = steps;
        let directions =
            Steps { x: x.mul_sub(lengths, y * across), y: y.mul_add(lengths, x * across) };
        let doubts = lengths.recip().mul_add(TOLERANCES * error, ROUNDING);
        Self { directions, bearings: directions.along(&view.axes).bearing(), doubts, squares }
    }

    /// A mask of the lines that may have an edge, which leaves their point, on `side`.
    #[inline(always)]
    pub fn has_beside(&self, edges: Steps<S>, side: Side, tolerance: f32) -> u32 {
        let slack = edges.size().mul_add(self.doubts, tolerance);
        let slack = self.directions.size().mul_add(slack, f32::MIN_POSITIVE);
        lanes(self.directions.cross(edges).mul_add(side.sign() as f32, slack).simd_ge(0.0))
    }
}
