//! Wall following, to find a barrier between two points.
//!
//! This is Bug2 (Lumelsky and Stepanov, 1987): go straight for the target, follow whatever is in the
//! way, and leave it where it meets the straight line again nearer to the target. To come all the
//! way round instead shows that the target is cut off. Ours follows slightly perturbed offsets in
//! plain floating point, and may go astray. But it measures each gap that it takes for closed, so
//! whatever loop it finds is a true barrier.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::offset::{Curve, FULL_TURN, Feature, Offsets};
use super::polyline::Draft;
use super::{Barrier, Probe};
use crate::Point;
use crate::geometry::{Segment, max, min};
use crate::world::bvh::{Chain, Kind, ObstacleIndex, bits};
use crate::world::capsule::Capsule;
use crate::world::scene::Scene;

/// The offsets suit coordinates of up to this many times those of the ends. Something vast and
/// far away then does not make them too coarse for what is near.
const HORIZON: f64 = 1024.0;

/// An end on an outline is moved this many times the offsets' reach into its sector.
const CLEAR_OF_OUTLINE: f64 = 64.0;

/// A step along a line that meets more chains than this was longer than it need be.
const BUSY_STEP: usize = 8;

/// What a step of a [`Tracer`] came to.
pub(crate) enum Trace {
    Running,
    /// It came to the target, which is very likely not cut off.
    Arrived,
    /// It came full circle. The barrier very likely lies between the ends.
    Closed(Arc<Barrier>),
    /// Rounding led it astray.
    Lost,
}

#[derive(Clone, Debug)]
pub(crate) struct Tracer {
    radius: f64,
    offsets: Offsets,
    origin: Point,
    target: Point,
    /// The straight line to the target, from where the tracer last left it.
    guide: Curve,
    at: Point,
    /// What is being followed. `None` on the guide.
    wall: Option<Wall>,
    /// The longest step along a line.
    stride: f64,
    draft: Draft,
    /// The turns from one curve onto another since the guide was left.
    turns: usize,
    /// The first of them, and a later one in case the loop does not lead back to the first
    /// (Brent, 1980).
    marks: [Option<Mark>; 2],
}

/// A feature, and the one of its curves that is followed.
#[derive(Clone, Copy, Debug)]
struct Wall {
    curve: Curve,
    feature: Feature,
    /// The vertices on either side of a vertex.
    neighbours: Option<[Point; 2]>,
}

/// A turn from one curve onto another, and the index in the draft of the point that it led to.
#[derive(Clone, Copy, Debug)]
struct Mark {
    curves: [Curve; 2],
    point: usize,
}

/// The first crossing that is known on the way ahead, or else the end of the step.
struct Stop {
    progress: f64,
    at: Point,
    onto: Onto,
}

enum Onto {
    Nothing,
    Guide,
    Wall(Wall),
}

impl Tracer {
    pub fn new(scene: &Scene, ends: [Probe; 2], radius: f64) -> Self {
        let own = max(ends[0].at.magnitude(), ends[1].at.magnitude());
        let magnitude = min(scene.bounds().map_or(0.0, |all| all.magnitude()), HORIZON * own);
        let offsets = Offsets::new(radius, max(magnitude, own));
        let nudge = CLEAR_OF_OUTLINE * max(offsets.reach() - radius, 0.0);
        let [origin, target] = ends.map(|end| end.at + end.direction * nudge);
        Self {
            radius,
            offsets,
            origin,
            target,
            guide: Curve::line(Segment::new(origin, target)),
            at: origin,
            wall: None,
            stride: origin.distance(target) / BUSY_STEP as f64,
            draft: Draft::default(),
            turns: 0,
            marks: [None; 2],
        }
    }

    /// Starts anew, with the memory that it has.
    pub fn restart(&mut self, scene: &Scene, ends: [Probe; 2], radius: f64) {
        *self = Self { draft: std::mem::take(&mut self.draft), ..Self::new(scene, ends, radius) };
    }

    pub fn heap_bytes(&self) -> usize {
        self.draft.points.capacity() * size_of::<Point>()
            + self.draft.owners.capacity() * size_of::<u32>()
    }

    /// Goes on to the next curve, with one small query of the BVH.
    pub fn step(&mut self, scene: &Scene) -> Trace {
        if self.origin.distance(self.target) <= self.offsets.slack() {
            return Trace::Arrived;
        }
        let (mut stop, is_last_step) = self.farthest_stop();
        if self.wall.is_some() {
            self.consider(&mut stop, self.guide, || Some(Onto::Guide));
        }
        let (near, mut chains_met) = (self.swept_area(&stop), 0);
        for ObstacleIndex { tree, chains, .. } in scene.groups() {
            let visit = |chain: usize| {
                chains_met += 1;
                self.consider_chain(&mut stop, &chains[chain], near);
                ControlFlow::Continue(())
            };
            let _ = tree.walk_lanes::<()>(tree.root(), |node| near.lanes(node), visit);
        }
        match stop.onto {
            Onto::Nothing if is_last_step && self.wall.is_some() => return Trace::Lost,
            Onto::Nothing if is_last_step => return Trace::Arrived,
            Onto::Nothing => self.stride *= 2.0,
            Onto::Guide => self.wall = None,
            Onto::Wall(next) => {
                if chains_met > BUSY_STEP && matches!(self.curve(), Curve::Line { .. }) {
                    self.stride = max(0.5 * self.stride, max(stop.progress, self.offsets.reach()));
                }
                if self.turn_onto(next, stop.at) {
                    let barrier = self.draft.close(self.origin);
                    let barrier = barrier.filter(|barrier| barrier.holds_for(self.radius));
                    return barrier.map(Arc::new).map_or(Trace::Lost, Trace::Closed);
                }
            }
        }
        self.at = stop.at;
        Trace::Running
    }

    fn curve(&self) -> Curve {
        self.wall.map_or(self.guide, |wall| wall.curve)
    }

    /// Where this step ends at the latest, and whether the curve ends there.
    fn farthest_stop(&self) -> (Stop, bool) {
        if let Curve::Line { start, direction, length } = self.curve() {
            let along = direction.dot(self.at - start);
            let goes_on = length - along > self.stride && self.stride > self.offsets.slack();
            let progress = if goes_on { self.stride } else { length - along };
            let at = start + direction * (along + progress);
            return (Stop { progress, at, onto: Onto::Nothing }, !goes_on);
        }
        let mut stop = Stop { progress: FULL_TURN, at: self.at, onto: Onto::Nothing };
        if let Some(Wall { feature, neighbours: Some(neighbours), .. }) = self.wall {
            for neighbour in neighbours {
                let skeleton = Segment::new(feature.skeleton.from, neighbour);
                self.consider_edge(&mut stop, Feature { skeleton, ..feature });
            }
        }
        (stop, true)
    }

    /// A capsule around the features whose curves may cross the way to a stop.
    fn swept_area(&self, stop: &Stop) -> Capsule {
        let (chord, reach) = (Segment::new(self.at, stop.at), self.offsets.reach());
        match self.curve() {
            Curve::Line { .. } => Capsule::new(chord, reach),
            Curve::Circle { radius, .. } if stop.progress <= 0.5 * FULL_TURN => {
                Capsule::around_arc(chord, radius, reach)
            }
            Curve::Circle { center, radius } => {
                Capsule::new(Segment::new(center, center), radius + reach)
            }
        }
    }

    fn consider_chain(&self, stop: &mut Stop, chain: &Chain, near: Capsule) {
        for corner in bits(near.edges(chain)) {
            let (edge, &Chain { radius, owner, .. }) = (chain.edge(corner), chain);
            let feature = Feature { skeleton: Segment::new(edge.from, edge.from), radius, owner };
            let curve = self.offsets.circle(edge.from, radius);
            let neighbours = (chain.kind != Kind::Circle).then(|| [chain.point(corner), edge.to]);
            self.consider(stop, curve, || self.onto(Wall { curve, feature, neighbours }));
            if neighbours.is_some() {
                self.consider_edge(stop, Feature { skeleton: edge, ..feature });
            }
        }
    }

    fn consider_edge(&self, stop: &mut Stop, feature: Feature) {
        for curve in self.offsets.sides(feature.skeleton) {
            self.consider(stop, curve, || self.onto(Wall { curve, feature, neighbours: None }));
        }
    }

    /// Moves the stop back to where the way enters a curve, if that is sooner.
    #[inline]
    fn consider(&self, stop: &mut Stop, curve: Curve, onto: impl FnOnce() -> Option<Onto>) {
        let own = self.curve();
        if let Some(at) = own.entry_into(curve)
            && let Some(progress) = own.progress(self.at, at, self.offsets.slack())
            && progress < stop.progress
            && let Some(onto) = onto()
        {
            *stop = Stop { progress, at, onto };
        }
    }

    /// The curves are too far out for the thinnest of agents, so they cross at gaps that it fits.
    fn onto(&self, next: Wall) -> Option<Onto> {
        let is_closed = |wall: Wall| wall.feature.bridge_to(next.feature).gap <= 2.0 * self.radius;
        let is_in_the_way = self.offsets.reach() < self.radius || self.wall.is_none_or(is_closed);
        is_in_the_way.then_some(Onto::Wall(next))
    }

    /// Returns whether that closes the loop.
    fn turn_onto(&mut self, next: Wall, at: Point) -> bool {
        let draft = &mut self.draft;
        let Some(last) = self.wall.replace(next) else {
            // Each time the guide is left, it is a little nearer to the target.
            if let Curve::Line { direction, .. } = self.guide {
                let start = at + direction * (2.0 * self.offsets.slack());
                let length = direction.dot(self.target - start);
                self.guide = Curve::Line { start, direction, length };
            }
            draft.clear();
            (self.turns, self.marks) = (0, [None; 2]);
            return false;
        };
        let bridge = last.feature.bridge_to(next.feature);
        draft.widest_gap = max(draft.widest_gap, bridge.gap);
        draft.tolerance = max(draft.tolerance, next.feature.tolerance());
        if draft.owners.last() != Some(&next.feature.owner) {
            draft.owners.push(next.feature.owner);
        }
        for end in bridge.ends {
            if draft.points.last() != Some(&end) {
                draft.points.push(end);
            }
        }

        let curves = [last.curve, next.curve];
        if let Some(mark) = self.marks.iter().flatten().find(|mark| mark.curves == curves) {
            draft.points.drain(..mark.point);
            return true;
        }
        self.turns += 1;
        if self.turns.is_power_of_two() {
            let mark = Mark { curves, point: draft.points.len() - 1 };
            self.marks[usize::from(self.turns > 1)] = Some(mark);
        }
        false
    }
}
