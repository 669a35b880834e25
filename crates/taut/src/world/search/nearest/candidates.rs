//! The places where an agent just fits, in order of their distance from a target.
//!
//! Each piece of the outline borders one component, so its closest point stands for all of it. This
//! is a best-first walk of the BVH (Hjaltason and Samet, 1999) that goes on below the leaves: to an
//! edge, its offsets, and what their neighbours leave of them. Each is made only when its turn comes.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::radial::radial_arrivals;
use crate::counters::Counter;
use crate::geometry::{Segment, has_width, max, min, tolerance};
use crate::sort::Sort;
use crate::world::bvh::{Chain, ChildRef};
use crate::world::clearance::{BurialTest, FreePoint};
use crate::world::scene::{Scene, Tier};
use crate::world::search::Context;
use crate::world::sight::{Remainder, Track, borders_free_area, offsets};
use crate::{Bounds, Piece, Point};

/// Distances that differ by no more than this many tolerances are a tie.
const TIE: f64 = 4.0;

/// How often the step by which a piece's end is moved into the open is made four times as long.
const LANDING_TRIES: i32 = 12;

/// By how much another distance from a point may differ from this one, and still tie with it.
pub(super) fn tie_margin(point: Point, distance: f64) -> f64 {
    TIE * tolerance(point.magnitude() + distance)
}

/// The point if the agent fits there, or else one of the closest `within` a distance where it does.
pub(crate) fn closest_free(scene: &Scene, point: Point, radius: f64, within: f64) -> Option<Point> {
    if FreePoint::locate(scene, point, radius).is_some() {
        return Some(point);
    }
    Some(closest_places(scene, point, radius, point, within).first()?.at)
}

/// The closest place where the agent fits to a point where it does not, unless there are several.
pub(crate) fn sole_closest_free(scene: &Scene, point: Point, radius: f64) -> Option<Point> {
    // Round the centre of an arc all of it ties, and only the point towards the goal is given.
    let aside = Point::new(0.8, 0.6) * (1.0 + radius + point.magnitude());
    let [one, other] = [point + aside, point - aside]
        .map(|goal| closest_places(scene, point, radius, goal, f64::INFINITY));
    match (&one[..], &other[..]) {
        ([one], [other]) if one.at == other.at => Some(one.at),
        _ => None,
    }
}

fn closest_places(
    scene: &Scene,
    point: Point,
    radius: f64,
    goal: Point,
    within: f64,
) -> Vec<FreePoint> {
    let mut candidates = Candidates::new(scene, point, radius, Purpose::Start { goal });
    Context::with(scene, None, |context| {
        while !candidates.is_done() && candidates.least_distance() <= within {
            if let Some(ties) = candidates.step(context, |_| false) {
                return ties.places;
            }
        }
        Vec::new()
    })
}

/// What the places are for, which decides the points of a piece that stand for it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    /// For a path from `start`. Of equally close points, the one with the shortest path counts.
    Goal { start: Point },
    /// For a path to `goal`. Of equally close points, the one closest to that counts.
    Start { goal: Point },
    /// The same, but the target walks there. A walk that is not straight ends at a piece's end:
    /// a piece's normals lead back only to its own edge or corner.
    Walk { goal: Point },
}

/// Free places that are equally close to the target, in an order that depends on them alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    pub places: Vec<FreePoint>,
    pub distance: f64,
    /// The greatest distance that ties with theirs.
    pub limit: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Candidates {
    target: Point,
    radius: f64,
    purpose: Purpose,
    /// A lower bound on an item's distance, in bits that sort as it does, and the item's index.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    items: Vec<Item>,
    /// The edges that have been offset, so that copies of one cost nothing.
    seen: BTreeSet<[u64; 7]>,
    burial: BurialTest,
    ties: Ties,
}

#[derive(Clone, Copy, Debug)]
enum Item {
    Subtree {
        tier: Tier,
        top: ChildRef,
    },
    Edge {
        tier: Tier,
        chain: usize,
        corner: usize,
    },
    Offset(Track),
    /// A point of a piece that is left of an offset.
    Place {
        piece: Track,
        along: f64,
    },
    LonePoint(Point),
}

impl Candidates {
    pub fn new(scene: &Scene, target: Point, radius: f64, purpose: Purpose) -> Self {
        let (queue, items, seen, burial, ties) = Default::default();
        let mut candidates = Self { target, radius, purpose, queue, items, seen, burial, ties };
        for tier in Tier::BOTH.into_iter().filter(|&tier| !scene.group(tier).is_empty()) {
            candidates.push(0.0, Item::Subtree { tier, top: scene.group(tier).tree.root() });
        }
        candidates
    }

    pub fn is_done(&self) -> bool {
        self.least_distance() == f64::INFINITY
    }

    /// No place that is yet to be given is closer than this.
    pub fn least_distance(&self) -> f64 {
        if self.ties.places.is_empty() { self.next_distance() } else { self.ties.distance }
    }

    fn next_distance(&self) -> f64 {
        self.queue.peek().map_or(f64::INFINITY, |&Reverse((bits, _))| f64::from_bits(bits))
    }

    /// Does a little work, and at times gives the next places. It skips the boxes that are excluded.
    pub fn step(
        &mut self,
        context: &mut Context<'_>,
        is_excluded: impl Fn(Bounds) -> bool,
    ) -> Option<Ties> {
        let (scene, radius, distance) = (context.scene, self.radius, self.next_distance());
        if !self.ties.places.is_empty() && distance > self.ties.limit {
            let ties = std::mem::take(&mut self.ties);
            return Some(Ties { places: distinct(ties.places), ..ties });
        }
        let Reverse((_, index)) = self.queue.pop()?;
        match self.items[index] {
            Item::Subtree { tier, top } => self.open(scene, tier, top, is_excluded),
            Item::Edge { tier, chain, corner } => {
                let chain = &scene.group(tier).chains[chain];
                if !is_excluded(chain.edge(corner).bounds().grown(self.reach(chain))) {
                    self.add_offsets(scene, chain, corner);
                }
            }
            Item::Offset(track) if is_excluded(track.capsule(0.0).bounds) => {}
            Item::Offset(track) => self.add_places(context, track),
            Item::Place { piece, along } => {
                self.add_tie(land(scene, &piece, along, radius)?, distance, piece.tolerance());
            }
            Item::LonePoint(at) => {
                self.add_tie(FreePoint::locate(scene, at, radius)?, distance, tolerance(radius));
            }
        }
        None
    }

    fn push(&mut self, distance: f64, item: Item) {
        self.queue.push(Reverse((max(distance, 0.0).to_bits(), self.items.len())));
        self.items.push(item);
    }

    /// Queues what holds places, early enough that rounding cannot put one of them before it.
    fn push_early(&mut self, distance: f64, bounds: Bounds, item: Item) {
        let magnitude = max(bounds.magnitude(), self.target.magnitude());
        self.push(distance - TIE * tolerance(magnitude), item);
    }

    /// How far a chain's offsets are from its edges.
    fn reach(&self, chain: &Chain) -> f64 {
        self.radius + chain.radius + TIE * max(chain.tolerance, tolerance(self.radius))
    }

    fn open(&mut self, scene: &Scene, tier: Tier, top: ChildRef, skips: impl Fn(Bounds) -> bool) {
        let group = scene.group(tier);
        if top.is_item() {
            let chain = &group.chains[top.index()];
            for (corner, edge) in chain.edges().enumerate() {
                let distance = edge.distance(self.target) - self.reach(chain);
                let item = Item::Edge { tier, chain: top.index(), corner };
                self.push_early(distance, edge.bounds(), item);
            }
            return;
        }
        Counter::BvhNodes.add(1);
        for (bounds, top) in group.tree.node(top).children() {
            let bounds = bounds.grown(self.radius);
            if !skips(bounds) {
                let distance = bounds.distance_squared(self.target).sqrt();
                self.push_early(distance, bounds, Item::Subtree { tier, top });
            }
        }
    }

    fn add_offsets(&mut self, scene: &Scene, chain: &Chain, corner: usize) {
        let (before, edge @ Segment { from, to }) = (chain.point(corner), chain.edge(corner));
        let shape = [before.x, before.y, from.x, from.y, to.x, to.y, chain.radius];
        if self.burial.is_buried(&scene.groups(), edge, chain.owner)
            || !self.seen.insert(shape.map(f64::to_bits))
        {
            return;
        }
        for track in offsets(chain, corner, self.radius).filter_map(Track::new) {
            let distance = match track.within(self.target) {
                Some(_) => track.offset(self.target).abs(),
                None => min(
                    track.piece.start().distance(self.target),
                    track.piece.end().distance(self.target),
                ),
            };
            self.push_early(distance, edge.bounds().grown(self.reach(chain)), Item::Offset(track));
        }
    }

    fn add_places(&mut self, context: &mut Context<'_>, offset: Track) {
        let (scene, target, radius) = (context.scene, self.target, self.radius);
        // The solid side of a finely divided curve has many short offsets, with many neighbours each.
        let is_short = has_width(radius - offset.length, offset.tolerance());
        if is_short && FreePoint::locate(scene, offset.piece.start(), 0.0).is_none() {
            return;
        }
        let rest = Remainder::of(scene, offset, radius);
        rest.lone_points().for_each(|at| self.push(at.distance(target), Item::LonePoint(at)));
        for piece in rest.pieces().filter_map(Track::new) {
            for along in self.representatives(context, &piece) {
                let distance = piece.piece.point_at(along).distance(target);
                self.push(distance, Item::Place { piece, along });
            }
        }
    }

    /// The distances along a piece of the points that stand for it.
    fn representatives(&self, context: &mut Context<'_>, piece: &Track) -> Vec<f64> {
        let mut places = vec![0.0, piece.length];
        match (piece.piece, self.purpose) {
            // All of an arc is equally close to its centre.
            (Piece::Arc(arc), purpose) if arc.center.distance(self.target) <= piece.tolerance() => {
                let (Purpose::Goal { start: other_end }
                | Purpose::Start { goal: other_end }
                | Purpose::Walk { goal: other_end }) = purpose;
                places.extend(piece.within(other_end));
                if matches!(purpose, Purpose::Goal { .. }) {
                    places.extend(radial_arrivals(context, piece, self.target, self.radius));
                }
            }
            (_, Purpose::Walk { .. }) => places.extend(piece.within(self.target)),
            _ => places = piece.within(self.target).map_or(places, |foot| vec![foot]),
        }
        places
    }

    fn add_tie(&mut self, place: FreePoint, distance: f64, rounding: f64) {
        let ties = &mut self.ties;
        if ties.places.is_empty() || distance == ties.distance {
            let magnitude = max(place.at.magnitude(), self.target.magnitude());
            let limit = distance + TIE * max(tolerance(magnitude), rounding);
            (ties.distance, ties.limit) = (distance, max(ties.limit, limit));
        }
        ties.places.push(place);
    }
}

/// One of each group of places that differ only by rounding. Which one does not depend on the other
/// groups, as a search may have ruled those out.
fn distinct(mut places: Vec<FreePoint>) -> Vec<FreePoint> {
    places.order_by_key(|&FreePoint { at, .. }| {
        [at.x.abs(), at.y.abs(), at.x, at.y].map(f64::to_bits)
    });
    let mut kept: Vec<FreePoint> = Vec::new();
    for place in places {
        let rounding = 0.5 * tolerance(place.at.magnitude());
        let mut near =
            kept.iter().rev().take_while(|other| place.at.x.abs() - other.at.x.abs() <= rounding);
        if !near.any(|other| {
            place.at.distance(other.at) <= rounding && place.is_divided() == other.is_divided()
        }) {
            kept.push(place);
        }
    }
    kept
}

/// The free place at a point of a piece. Rounding can leave the end of a piece a hair inside what
/// cut it off, so this moves inwards until the agent fits.
pub(crate) fn land(scene: &Scene, piece: &Track, along: f64, radius: f64) -> Option<FreePoint> {
    let step = piece.tolerance().copysign(0.5 * piece.length - along);
    let shifts =
        std::iter::once(0.0).chain((0..LANDING_TRIES).map(|power| step * 4f64.powi(power)));
    let mut places = shifts.map(|shift| piece.piece.point_at(along + shift));
    borders_free_area(scene, piece, &piece.piece, radius)
        .then(|| places.find_map(|at| FreePoint::locate(scene, at, radius)))?
}
