use fearless_simd::Simd;

use super::mask;
use crate::geometry::quad::{Boxes, Points, quad};
use crate::{Bounds, Point};

/// Children of a node: as many as a vector instruction tests at once.
pub(crate) const LANES: usize = 4;

/// What a lane of a node points to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ChildRef(u32);

impl ChildRef {
    pub const NONE: Self = Self(u32::MAX);
    const BUNDLE: u32 = 1 << 30;
    const ITEM: u32 = 1 << 31;

    /// A node that the tree is free to rearrange.
    pub(super) fn branch(node: usize) -> Self {
        Self(node as u32)
    }

    /// A node over items that come and go together.
    pub(super) fn bundle(node: usize) -> Self {
        Self(node as u32 | Self::BUNDLE)
    }

    pub fn item(index: usize) -> Self {
        Self(index as u32 | Self::ITEM)
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn is_item(self) -> bool {
        self.0 & Self::ITEM != 0
    }

    #[inline]
    pub(super) fn is_branch(self) -> bool {
        self.0 < Self::BUNDLE
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 & (Self::BUNDLE - 1)) as usize
    }
}

/// The boxes of up to four children, one array for each coordinate.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    min_x: [f64; LANES],
    min_y: [f64; LANES],
    max_x: [f64; LANES],
    max_y: [f64; LANES],
    pub refs: [ChildRef; LANES],
    pub(super) parent: ChildRef,
    /// The lanes in use, which are the first ones.
    pub(super) len: u8,
    /// On a branch: no member is more levels below it than this.
    pub(super) height: u8,
    /// On a branch: the members below it.
    pub(super) weight: u32,
    /// On a branch: the members that were inserted below it since it was built.
    pub(super) wear: u32,
    pub(super) oriented: Option<Box<PackedBoxes>>,
}

/// The oriented boxes of a node's children, one array for each coordinate.
#[derive(Clone, Debug)]
pub(crate) struct PackedBoxes(pub(super) [[f64; LANES]; 6]);

impl Node {
    pub(super) const EMPTY: Self = Self {
        min_x: [f64::INFINITY; LANES],
        min_y: [f64::INFINITY; LANES],
        max_x: [f64::NEG_INFINITY; LANES],
        max_y: [f64::NEG_INFINITY; LANES],
        refs: [ChildRef::NONE; LANES],
        parent: ChildRef::NONE,
        len: 0,
        height: 1,
        weight: 0,
        wear: 0,
        oriented: None,
    };

    #[inline(always)]
    pub fn bounds(&self, lane: usize) -> Bounds {
        Bounds {
            min: Point::new(self.min_x[lane], self.min_y[lane]),
            max: Point::new(self.max_x[lane], self.max_y[lane]),
        }
    }

    /// A mask of the children whose boxes pass a test.
    #[inline(always)]
    pub fn lanes_where(&self, test: impl Fn(Bounds) -> bool) -> u32 {
        mask::<LANES>(|lane| test(self.bounds(lane))) & self.used()
    }

    /// A bit for each lane in use.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        (1 << self.len) - 1
    }

    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S) -> Boxes<S> {
        let min = Points { x: quad(simd, &self.min_x, 0), y: quad(simd, &self.min_y, 0) };
        Boxes { min, max: Points { x: quad(simd, &self.max_x, 0), y: quad(simd, &self.max_y, 0) } }
    }

    #[inline]
    pub(super) fn whole_bounds(&self) -> Bounds {
        (0..LANES).map(|lane| self.bounds(lane)).fold(Bounds::EMPTY, Bounds::union)
    }

    pub fn children(&self) -> impl Iterator<Item = (Bounds, ChildRef)> {
        (0..self.len as usize).map(|lane| (self.bounds(lane), self.refs[lane]))
    }

    pub(super) fn lane_of(&self, child: ChildRef) -> usize {
        debug_assert!(self.refs.contains(&child));
        self.refs.iter().position(|&other| other == child).unwrap_or(0)
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, bounds: Bounds, child: ChildRef) {
        (self.min_x[lane], self.min_y[lane]) = bounds.min.into();
        (self.max_x[lane], self.max_y[lane]) = bounds.max.into();
        self.refs[lane] = child;
    }

    pub(super) fn remove(&mut self, lane: usize) {
        self.len -= 1;
        let last = self.len as usize;
        self.set(lane, self.bounds(last), self.refs[last]);
        self.set(last, Bounds::EMPTY, ChildRef::NONE);
    }
}
