//! Points and boxes four at a time, in the vector instructions that the processor turns out to have.
//!
//! Code between [`vectorized!`] and these types must be inlined, closures too, or it is compiled
//! without those instructions. Processors differ in whether they fuse a product with a sum, so
//! this is only for filters with a margin, whose last bits never reach a result. No lane that
//! counts may hold NaN, on which they differ too.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};

use super::{Bounds, Extremes, Point};

/// Evaluates an expression with the best token for vector instructions: `simd => work(simd)`.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
}

/// Four lanes gain little from the other levels, each of which would be compiled as well.
#[cfg(target_arch = "x86_64")]
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {{
        let level = fearless_simd::Level::new();
        match (level.as_avx2(), level.as_sse2()) {
            (Some(token), _) => vectorized!(@with token, $simd => $work),
            (_, Some(token)) => vectorized!(@with token, $simd => $work),
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
pub(crate) use vectorized;

pub(crate) type Quad<S> = f64x4<S>;

/// Four numbers from a list.
#[inline(always)]
pub(crate) fn quad<S: Simd>(simd: S, values: &[f64], first: usize) -> Quad<S> {
    Quad::from_slice(simd, &values[first..first + 4])
}

/// A bit for each lane in which a comparison holds.
#[inline(always)]
pub(crate) fn lanes<S: Simd>(mask: mask64x4<S>) -> u32 {
    mask.to_bitmask() as u32
}

#[derive(Clone, Copy)]
pub(crate) struct Points<S: Simd> {
    pub x: Quad<S>,
    pub y: Quad<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: Point) -> Self {
        Self { x: Quad::splat(simd, point.x), y: Quad::splat(simd, point.y) }
    }

    /// The steps from one point to each of these.
    #[inline(always)]
    pub fn from(self, origin: Point) -> Self {
        Self { x: self.x - origin.x, y: self.y - origin.y }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    #[inline(always)]
    pub fn scaled(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline(always)]
    pub fn equal(self, other: Point) -> mask64x4<S> {
        self.x.simd_eq(other.x) & self.y.simd_eq(other.y)
    }

    #[inline(always)]
    pub fn dot(self, other: Point) -> Quad<S> {
        self.x.mul_add(other.x, self.y * other.y)
    }

    /// Adds the dot products to a sum.
    #[inline(always)]
    pub fn dot_onto(self, other: Point, sum: Quad<S>) -> Quad<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, sum))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Quad<S> {
        self.x.mul_sub(other.y, self.y * other.x)
    }

    #[inline(always)]
    pub fn length_squared(self) -> Quad<S> {
        self.x.mul_add(self.x, self.y * self.y)
    }

    /// The sum of the coordinates' sizes: from 1 to √2 times the length.
    #[inline(always)]
    pub fn size(self) -> Quad<S> {
        self.x.abs() + self.y.abs()
    }

    /// As [`bearing`](super::angle::bearing) does for one direction.
    #[inline(always)]
    pub fn bearing(self) -> Quad<S> {
        (-(self.x / (self.size() + f64::MIN_POSITIVE)) + 1.0).copysign(self.y)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Boxes<S: Simd> {
    pub min: Points<S>,
    pub max: Points<S>,
}

impl<S: Simd> Boxes<S> {
    /// The boxes around the segments between two sets of points.
    #[inline(always)]
    pub fn around(a: Points<S>, b: Points<S>) -> Self {
        let min = Points { x: a.x.lesser(b.x), y: a.y.lesser(b.y) };
        Self { min, max: Points { x: a.x.greater(b.x), y: a.y.greater(b.y) } }
    }

    /// The boxes as seen from another origin.
    #[inline(always)]
    pub fn from(self, origin: Point) -> Self {
        Self { min: self.min.from(origin), max: self.max.from(origin) }
    }

    /// Twice the centres, which spares a multiplication as [`size`](Self::size) is doubled too.
    #[inline(always)]
    pub fn double_center(self) -> Points<S> {
        self.min.plus(self.max)
    }

    #[inline(always)]
    pub fn size(self) -> Points<S> {
        self.max.minus(self.min)
    }

    #[inline(always)]
    pub fn meet(self, area: Bounds) -> mask64x4<S> {
        self.min.x.simd_le(area.max.x)
            & self.max.x.simd_ge(area.min.x)
            & self.min.y.simd_le(area.max.y)
            & self.max.y.simd_ge(area.min.y)
    }

    /// The squared distances from the origin.
    #[inline(always)]
    pub fn distance_squared(self) -> Quad<S> {
        let x = self.min.x.greater(-self.max.x).greater(0.0);
        let y = self.min.y.greater(-self.max.y).greater(0.0);
        Points { x, y }.length_squared()
    }
}

/// Rectangles at any angle.
#[derive(Clone, Copy)]
pub(crate) struct OrientedBoxes<S: Simd> {
    pub center: Points<S>,
    /// Of unit length.
    pub axis: Points<S>,
    /// Half the size along the axis, and across it.
    pub half: Points<S>,
}

impl<S: Simd> OrientedBoxes<S> {
    #[inline(always)]
    pub fn upright(boxes: Boxes<S>) -> Self {
        let axis = Points::splat(boxes.min.x.simd, Point::new(1.0, 0.0));
        Self { center: boxes.double_center().scaled(0.5), axis, half: boxes.size().scaled(0.5) }
    }

    /// How far they reach from their centres in a direction.
    #[inline(always)]
    pub fn extent(self, direction: Point) -> Quad<S> {
        let (along, across) = (self.axis.dot(direction), self.axis.dot(direction.left()));
        along.abs().mul_add(self.half.x, across.abs() * self.half.y)
    }

    #[inline(always)]
    pub fn corners(self) -> [Points<S>; 4] {
        let Self { center, axis, half } = self;
        let along = Points { x: axis.x * half.x, y: axis.y * half.x };
        let across = Points { x: -axis.y * half.y, y: axis.x * half.y };
        let (front, back) = (center.plus(along), center.minus(along));
        [front.plus(across), front.minus(across), back.plus(across), back.minus(across)]
    }

    /// Where a point is from their centres, along their axes and across them.
    #[inline(always)]
    pub fn localize(self, point: Point) -> Points<S> {
        let step = Points::splat(self.center.x.simd, point).minus(self.center);
        Points { x: self.axis.x.mul_add(step.x, self.axis.y * step.y), y: self.axis.cross(step) }
    }

    /// The squared distances from a segment's box in their own frames, which is no further than
    /// the segment.
    #[inline(always)]
    pub fn gap_squared(self, from: Point, to: Point) -> Quad<S> {
        let Boxes { min, max } = Boxes::around(self.localize(from), self.localize(to));
        Boxes { min: min.minus(self.half), max: max.plus(self.half) }.distance_squared()
    }

    /// The squared distances from the origin.
    #[inline(always)]
    pub fn distance_squared(self) -> Quad<S> {
        self.gap_squared(Point::default(), Point::default())
    }
}
