//! The places where an agent just fits, in order of their distance from some targets.
//!
//! The point of a free region that is closest to a target outside it lies on the region's
//! outline. Each piece of outline borders one region, so its closest point stands for all of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Context;
use crate::geometry::{Disc, Tangent, max, tolerance};
use crate::world::bvh::ChildRef;
use crate::world::clearance::{FreePoint, SegmentTest};
use crate::world::scene::{Scene, Tier};
use crate::world::sight::{Track, outline_of};
use crate::world::tangents::for_each_node;
use crate::world::visibility::{Corner, Departure, Limits, NodeId};
use crate::{Bounds, Piece, Point};

#[derive(Clone, Debug)]
pub(super) struct OutlineCandidates {
    targets: Vec<Point>,
    /// Where paths to these places come from, or lead to.
    other_end: Point,
    radius: f64,
    /// Nothing outside this is of interest.
    pub area: Option<Bounds>,
    /// A lower bound on an item's distance, in bits that sort as it does, and the item's index.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    items: Vec<Item>,
    /// The places found so far that are as close as the first of them, and how close that is.
    ties: Vec<Candidate>,
    tie_limit: f64,
}

#[derive(Clone, Copy, Debug)]
enum Item {
    Box(Tier, ChildRef, Bounds),
    Place { track: Track, along: f64, target: usize },
    Nook { at: Point, target: usize },
}

/// A free place, and the index of the target that it is close to.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub spot: FreePoint,
    pub target: usize,
}

impl OutlineCandidates {
    pub fn new(scene: &Scene, targets: &[Point], other_end: Point, radius: f64) -> Self {
        let mut shore = Self {
            targets: targets.to_vec(),
            other_end,
            radius,
            area: None,
            queue: BinaryHeap::new(),
            items: Vec::new(),
            ties: Vec::new(),
            tie_limit: f64::INFINITY,
        };
        for tier in Tier::BOTH.into_iter().filter(|&tier| !scene.group(tier).is_empty()) {
            shore.open(scene, tier, scene.group(tier).tree.root());
        }
        shore
    }

    /// Does a little work. In the end it gives the next places, which are all equally close, or
    /// an empty list if there are no more.
    pub fn step(&mut self, context: &mut Context<'_>) -> Option<Vec<Candidate>> {
        let next = self.queue.peek().map(|&Reverse((bits, index))| (f64::from_bits(bits), index));
        let Some((distance, index)) = next.filter(|next| next.0 <= self.tie_limit) else {
            self.tie_limit = f64::INFINITY;
            let order = |tie: &Candidate| (tie.spot.at.x.to_bits(), tie.spot.at.y.to_bits());
            self.ties.sort_by_key(|tie| (order(tie), tie.target));
            self.ties.dedup_by_key(|tie| order(tie));
            return Some(std::mem::take(&mut self.ties));
        };
        self.queue.pop();
        match self.items[index] {
            Item::Box(_, _, bounds) if !self.is_of_interest(bounds) => {}
            Item::Box(tier, link, _) if link.is_item() => {
                let outline = outline_of(context.scene, tier, link.index(), self.radius);
                for track in outline.pieces.into_iter().filter_map(Track::new) {
                    self.add(context, track);
                }
                for at in outline.nooks {
                    for target in 0..self.targets.len() {
                        self.push(at.distance(self.targets[target]), Item::Nook { at, target });
                    }
                }
            }
            Item::Box(tier, link, _) => self.open(context.scene, tier, link),
            Item::Place { track, along, target } => {
                let spot = self.land(context.scene, &track, along)?;
                self.add_tie(Candidate { spot, target }, distance, track.tolerance());
            }
            Item::Nook { at, target } => {
                let spot = FreePoint::locate(context.scene, at, self.radius)?;
                self.add_tie(Candidate { spot, target }, distance, tolerance(self.radius));
            }
        }
        None
    }

    fn add_tie(&mut self, landing: Candidate, distance: f64, rounding: f64) {
        if self.ties.is_empty() {
            let magnitude =
                max(landing.spot.at.magnitude(), self.targets[landing.target].magnitude());
            self.tie_limit = distance + 4.0 * max(tolerance(magnitude), rounding);
        }
        self.ties.push(landing);
    }

    fn is_of_interest(&self, bounds: Bounds) -> bool {
        self.area.is_none_or(|area| area.intersects(bounds))
    }

    fn push(&mut self, distance: f64, item: Item) {
        self.queue.push(Reverse((max(distance, 0.0).to_bits(), self.items.len())));
        self.items.push(item);
    }

    fn open(&mut self, scene: &Scene, tier: Tier, link: ChildRef) {
        for (bounds, child) in scene.group(tier).tree.node(link).children() {
            let bounds = bounds.grown(self.radius);
            let distances = self.targets.iter().map(|&target| bounds.distance_squared(target));
            let distance = distances.fold(f64::INFINITY, f64::min).sqrt();
            self.push(distance, Item::Box(tier, child, bounds));
        }
    }

    fn add(&mut self, context: &mut Context<'_>, track: Track) {
        for target in 0..self.targets.len() {
            let at = self.targets[target];
            let places = match track.piece {
                Piece::Arc(arc) if arc.center.distance(at) <= track.tolerance() => {
                    self.approaches(context, &track, at)
                }
                _ => track.within(at).map_or(vec![0.0, track.length], |foot| vec![foot]),
            };
            for along in places {
                self.push(
                    track.piece.point_at(along).distance(at),
                    Item::Place { track, along, target },
                );
            }
        }
    }

    /// All of an arc is equally close to its centre. The shortest path to it ends at one of its
    /// ends, or else runs towards the centre, from the other end or from a corner.
    fn approaches(&self, context: &mut Context<'_>, arc: &Track, center: Point) -> Vec<f64> {
        let (scene, finder) = (context.scene, &mut context.scratch.finder);
        let rim = arc.piece.start().distance(center);
        let mut places = vec![0.0, arc.length];
        places.extend(arc.within(self.other_end));
        let mut add = |node: NodeId| {
            let direction = self.way_out(scene, (center, rim), node);
            places.extend(direction.and_then(|outward| arc.within(center + outward * rim)));
        };
        // What reaches into the arc can hide corners from its centre, though not from the arc.
        let mut neighbours = 0;
        scene.for_each_in(Bounds::at(center).grown(rim + self.radius), |_| neighbours += 1);
        if neighbours > 1 {
            for_each_node(scene, add);
        } else {
            for tier in Tier::BOTH {
                let from = Departure::endpoint(center);
                finder.look(scene, tier, &from, self.radius, &Limits::NONE);
                finder.edges.iter().for_each(|edge| add(edge.node));
            }
        }
        places
    }

    /// The direction from a circle's centre in which a straight piece may run from its rim to a node.
    fn way_out(&self, scene: &Scene, (center, rim): (Point, f64), node: NodeId) -> Option<Point> {
        let corner = Corner::of(scene, node, self.radius)?;
        let line =
            Disc::point(center).tangent_to(corner.disc).filter(|line| corner.admits(line))?;
        // The test stops short of the rim, which the piece meets head on.
        let length = 0.99 * (line.length - rim);
        let outer = Tangent { from: line.to - line.direction * length, length, ..line };
        let run = SegmentTest::new(outer, [corner.disc.into(); 2], self.radius);
        (length > 0.0 && run.is_clear(&scene.groups())).then_some(line.direction)
    }

    /// Rounding can leave the end of a piece a hair inside what cut it off, so this moves inwards
    /// until the agent fits.
    fn land(&self, scene: &Scene, track: &Track, along: f64) -> Option<FreePoint> {
        let step = track.tolerance().copysign(0.5 * track.length - along);
        let shifts = std::iter::once(0.0).chain((0..12).map(|power| step * 4f64.powi(power)));
        let mut places = shifts.map(|shift| track.piece.point_at(along + shift));
        places.find_map(|at| FreePoint::locate(scene, at, self.radius))
    }
}
