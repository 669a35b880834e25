//! The ways round corners and circles. Neighbours cut a rim into sections that no path joins.
//!
//! A position on a rim is an angle, counter-clockwise from where its corner begins.

use std::f64::consts::{PI, TAU};

use super::snapshot::{NodeId, Snapshot};
use crate::geometry::{Disc, Side, Tangent, angle};
use crate::prepared::lists::Lists;
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;
use crate::{Error, Point};

/// The widest angle between the tangents of one waypoint.
const MAX_SPREAD: f64 = 0.8;

/// The share of a rim's radius by which a tangent rises above it within such an angle.
const RISE: f64 = 0.4;

/// A corner that turns by more than this is within 20° of a wall's end.
const NEEDLE_SPAN: f64 = 2.8;
/// Round a radius of fewer tolerances than this, angles are not good to a millionth.
const NEEDLE_TOLERANCES: f64 = 1e6;

/// The arc on which the agent's centre goes round a corner or a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rim {
    /// As it is passed on the left.
    node: NodeId,
    pub center: Point,
    pub radius: f64,
    /// The heading of a counter-clockwise path at position 0.
    pub base: f64,
    /// The position at which the corner ends, or a full turn for a circle.
    pub span: f64,
    /// The widest angle within which no obstacle fits between a clear tangent and the rim.
    pub widest: f64,
}

impl Rim {
    #[inline]
    pub fn node(&self, side: Side) -> NodeId {
        if side == Side::Left { self.node } else { self.node.reversed() }
    }

    #[inline]
    pub fn disc(&self, side: Side) -> Disc {
        Disc { center: self.center, radius: self.radius, side }
    }

    /// Whether it is the end of a wall or nearly so, with no radius to keep its two sides apart.
    #[inline]
    pub fn is_needle(&self) -> bool {
        self.span > NEEDLE_SPAN
            && self.radius <= NEEDLE_TOLERANCES * self.disc(Side::Left).tolerance()
    }

    /// Where a tangent that passes on a side meets the rim.
    pub fn position_of(&self, line: &Tangent, side: Side) -> f64 {
        self.position_at(angle::heading(line.direction * side.sign()))
    }

    fn position_at(&self, heading: f64) -> f64 {
        // Rounding can put a tangent just before a corner's beginning.
        angle::wrapped(heading - self.base, if self.span < TAU { 1.0 } else { 0.0 })
    }
}

/// All the rims of a world.
#[derive(Debug)]
pub(super) struct Rims {
    /// In the order of their nodes.
    pub all: BudgetVec<Rim>,
    /// For each rim, the positions of its cuts in order.
    cuts: Lists<f64>,
}

impl Rims {
    pub async fn new(
        work: &mut Work,
        snapshot: &Snapshot,
        vertices: &[NodeId],
    ) -> Result<Self, Error> {
        let (mut all, mut cuts) =
            (work.memory.with_capacity(vertices.len())?, Lists::new(&work.memory));
        work.repeat(0..vertices.len(), 128, |index| {
            let node = vertices[index];
            let Some(corner) = snapshot.corner(node) else { return Ok(()) };
            let mut blocked = snapshot.cuts(&corner);
            let (base, span) = match corner.edges {
                Some([entry, exit]) => {
                    let span = libm::atan2(entry.cross(exit).abs(), entry.dot(exit));
                    (angle::heading(entry), span.min(PI))
                }
                None => (blocked.first().copied().unwrap_or(0.0), TAU),
            };
            let Disc { center, radius, .. } = corner.disc;
            let has_neighbours =
                radius > snapshot.radius && snapshot.has_neighbours(node, RISE * radius);
            let widest = MAX_SPREAD * if has_neighbours { snapshot.radius / radius } else { 1.0 };
            let rim = Rim { node, center, radius, base, span, widest };
            blocked.iter_mut().for_each(|cut| *cut = rim.position_at(*cut));
            blocked.sort_unstable_by(f64::total_cmp);
            all.push(rim)?;
            cuts.push(blocked)
        })
        .await?;
        all.trim();
        Ok(Self { all, cuts })
    }

    #[inline]
    pub fn get(&self, rim: u32) -> &Rim {
        &self.all[rim as usize]
    }

    /// The rim of a node at which paths turn.
    pub fn find(&self, node: NodeId) -> u32 {
        self.all.partition_point(|rim| rim.node.reversed() < node) as u32
    }

    /// Whether a path can go all the way round.
    pub fn is_ring(&self, rim: u32) -> bool {
        self.get(rim).span == TAU && self.cuts.get(rim).is_empty()
    }

    pub fn section_count(&self) -> usize {
        self.all.len() + self.cuts.items().len()
    }

    /// The number, among those of all rims, of the section that holds a position.
    pub fn section(&self, rim: u32, position: f64) -> u32 {
        let before = self.cuts.get(rim).partition_point(|&cut| cut < position);
        rim + (self.cuts.range(rim).start + before) as u32
    }

    /// The number of each section of a rim, and the positions between which it lies.
    pub fn sections(&self, rim: u32) -> impl Iterator<Item = (u32, [f64; 2])> {
        let cuts = self.cuts.get(rim).iter().copied();
        let starts = [f64::NEG_INFINITY].into_iter().chain(cuts.clone());
        let first = rim + self.cuts.range(rim).start as u32;
        (first..).zip(starts.zip(cuts.chain([f64::INFINITY])).map(<[f64; 2]>::from))
    }
}
