//! Steps from one centre, eight at a time and in single precision.
//!
//! A step is taken in double precision and only then rounded. So its error is a share of its own
//! length, however far the centre is from the origin. What is said of [`quad`](super::quad) holds
//! here too: this is only for filters with a margin.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::quad::Points;
use super::{Extremes, Point};

/// The relative error of a length, or the error of an angle, after a dozen roundings of 2⁻²⁴ each,
/// with as much again to spare.
pub(crate) const ROUNDING: f32 = 2e-6;

/// A length below which things are taken to touch, so that no square of a larger one underflows.
const LEAST_LENGTH: f32 = 1e-16;

/// Keeps a divisor from being zero, and a quotient finite.
pub(crate) const LEAST_DIVISOR: f32 = 1e-34;

pub(crate) type Octet<S> = f32x8<S>;

/// A tolerance in single precision.
#[inline(always)]
pub(crate) fn coarse(tolerance: f64) -> f32 {
    tolerance as f32 + LEAST_LENGTH
}

/// A step in single precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub x: f32,
    pub y: f32,
}

impl From<Point> for Step {
    #[inline(always)]
    fn from(step: Point) -> Self {
        Self { x: step.x as f32, y: step.y as f32 }
    }
}

/// Eight numbers from a list.
#[inline(always)]
pub(crate) fn octet<S: Simd>(simd: S, values: &[f32], first: usize) -> Octet<S> {
    Octet::from_slice(simd, &values[first..first + 8])
}

/// One number in the first four lanes, and another in the last four.
#[inline(always)]
pub(crate) fn halves(first: f32, last: f32) -> [f32; 8] {
    [first, first, first, first, last, last, last, last]
}

/// The same numbers with the first four and the last four swapped.
#[inline(always)]
pub(crate) fn swapped<S: Simd>(values: Octet<S>) -> Octet<S> {
    values.rotate_elements_left::<4>()
}

/// The least of eight numbers.
#[inline(always)]
pub(crate) fn least<S: Simd>(values: Octet<S>) -> f32 {
    let (low, high) = values.split();
    let four = low.lesser(high);
    let two = four.lesser(four.rotate_elements_left::<2>());
    two.lesser(two.rotate_elements_left::<1>())[0]
}

/// The greatest of eight numbers.
#[inline(always)]
pub(crate) fn greatest<S: Simd>(values: Octet<S>) -> f32 {
    let (low, high) = values.split();
    let four = low.greater(high);
    let two = four.greater(four.rotate_elements_left::<2>());
    two.greater(two.rotate_elements_left::<1>())[0]
}

/// A bit for each lane in which a comparison holds.
#[inline(always)]
pub(crate) fn lanes<S: Simd>(mask: mask32x8<S>) -> u32 {
    mask.to_bitmask() as u32
}

#[derive(Clone, Copy)]
pub(crate) struct Steps<S: Simd> {
    pub x: Octet<S>,
    pub y: Octet<S>,
}

impl<S: Simd> Steps<S> {
    #[inline(always)]
    pub fn new(first: Points<S>, second: Points<S>) -> Self {
        Self { x: first.x.narrow(second.x), y: first.y.narrow(second.y) }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    #[inline(always)]
    pub fn dot(self, Step { x, y }: Step) -> Octet<S> {
        self.x.mul_add(x, self.y * y)
    }

    /// Their parts along two axes.
    #[inline(always)]
    pub fn along(self, axes: &[Step; 2]) -> Self {
        Self { x: self.dot(axes[0]), y: self.dot(axes[1]) }
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Octet<S> {
        self.x.mul_sub(other.y, self.y * other.x)
    }

    #[inline(always)]
    pub fn length_squared(self) -> Octet<S> {
        self.x.mul_add(self.x, self.y * self.y)
    }

    /// The sum of the coordinates' sizes: from 1 to √2 times the length.
    #[inline(always)]
    pub fn size(self) -> Octet<S> {
        self.x.abs() + self.y.abs()
    }

    /// The reciprocals of the sizes.
    #[inline(always)]
    pub fn scale(self) -> Octet<S> {
        (self.size() + LEAST_DIVISOR).recip()
    }

    /// As [`bearing`](super::angle::bearing) does for one direction.
    #[inline(always)]
    pub fn bearing(self) -> Octet<S> {
        (-self.x).mul_add(self.scale(), 1.0).copysign(self.y)
    }

    /// The squared distances from the centre to the edges that start here and run along `edges`.
    #[inline(always)]
    pub fn distance_squared_along(self, edges: Self) -> Octet<S> {
        let scale = (edges.length_squared() + LEAST_DIVISOR).recip();
        let share = (-self.x.mul_add(edges.x, self.y * edges.y) * scale).greater(0.0).lesser(1.0);
        Self { x: edges.x.mul_add(share, self.x), y: edges.y.mul_add(share, self.y) }
            .length_squared()
    }
}
