//! The last piece of a path into an area.
//!
//! From each visit, a border waits in the open list at its straight distance. Most paths end at
//! right angles to it. Only if that fails is it cut by the obstacles, to find its ends, and
//! each of those is tested only when its turn comes.

use std::ops::Range;

use super::area_target::{AreaArrival, Parts};
use super::astar::FIRST_LOOKAHEAD;
use super::backtrack::TIE;
use super::marks::cost_margin;
use super::open_list::{EntryKind, OpenEntry};
use super::{AStar, Arrival, Status};
use crate::geometry::{Disc, min, tolerance};
use crate::world::clearance::FreePoint;
use crate::world::goal_area::{BorderEnd, Curve};
use crate::world::scene::Scene;
use crate::world::visibility::Corner;
use crate::{Bounds, Point};

/// The share of its length by which a last piece may lean along a border, and still count as meeting
/// it at right angles.
const SQUARE: f64 = 1e-6;
/// Ends that are closer than this many tolerances are one.
const SAME_END: f64 = 64.0;

/// The half planes that hold all that a path can get to from a visit without another bend.
struct Wedge {
    at: Point,
    disc: Disc,
    /// Inward normals, each with the least extent along it. One of zero holds everything.
    sides: [(Point, f64); 2],
    slack: f64,
}

impl Wedge {
    #[inline]
    fn may_meet(&self, curve: &Curve) -> bool {
        self.sides.iter().all(|&(normal, least)| curve.extent(normal) >= least - self.slack)
    }

    #[inline]
    fn may_meet_box(&self, bounds: Bounds) -> bool {
        let radius = 0.5 * bounds.girth();
        self.may_meet(&Curve::Circle {
            center: bounds.center(),
            radius,
            is_entered: true,
            cone: None,
        })
    }
}

impl AStar {
    /// Forgets what depends on the scene, and begins with the ways from the source.
    pub(super) fn restart_area(&mut self) {
        let (Some(target), [source]) = (&mut self.area, &self.tree.sources[..]) else { return };
        target.clear();
        let arrival = Arrival { visit: 0, cost: 0.0 };
        target.best =
            target.holds_source.map(|area| AreaArrival { arrival, place: source.clone(), area });
        let distances = target.borders().all.iter().map(|it| it.curve.distance(source.at));
        // That to a fan round the source tells nothing.
        let distances = distances.filter(|it| *it > 0.0);
        let nearest = Some(distances.fold(f64::INFINITY, min)).filter(|it| it.is_finite());
        let nearest = nearest.unwrap_or(0.0).max(self.least);
        // The heuristic is 0 where it knows nothing, and then gives no measure of how far to look.
        self.first_lookahead =
            if self.least > 0.0 { FIRST_LOOKAHEAD * self.least } else { nearest };
        self.open.reset(self.least, self.least.max(self.first_lookahead));
        if target.best.is_some() {
            return self.open.push(0.0, OpenEntry::new(EntryKind::Entered, 0, 0.0));
        }
        // A straight path to the nearest border is the answer before any look round.
        let rounding = 4.0 * tolerance(source.at.magnitude() + 2.0 * nearest);
        let look = OpenEntry::new(EntryKind::Look, 0, f64::NEG_INFINITY);
        self.open.push(nearest + 2.0 * cost_margin(nearest, rounding), look);
        self.open.push(self.least, OpenEntry::new(EntryKind::AllBorders, 0, 0.0));
    }

    fn wedge(&self, scene: &Scene, index: u32, corner: &Corner, outline: Bounds) -> Wedge {
        let (disc, sign) = (corner.disc, corner.disc.side.sign());
        let parent = self.tree.visits[index as usize].parent;
        let is_source = self.tree.source(index).is_some();
        let line = (!is_source).then(|| self.tree.disc(scene, parent).tangent_to(disc)).flatten();
        let at = line.map_or(disc.center, |line| line.to);
        let sides = line.zip(corner.edges).map(|(line, [_, exit])| {
            let (behind, beyond) = (line.direction.left() * sign, exit.left() * -sign);
            [(behind, behind.dot(at)), (beyond, beyond.dot(disc.center) - disc.radius)]
        });
        let span = outline.union(Bounds::at(at));
        let wobble = SQUARE + line.map_or(0.0, |line| line.wobble);
        let slack = wobble * span.girth() + SAME_END * tolerance(span.magnitude());
        Wedge { at, disc, sides: sides.unwrap_or_default(), slack }
    }

    /// Adds the borders that a path may get to from a visit: some, or else all.
    pub(super) fn push_borders(
        &mut self,
        scene: &Scene,
        (index, corner): (u32, &Corner),
        some: Option<Range<usize>>,
    ) {
        let Some(target) = &self.area else { return };
        let borders = target.borders();
        let wedge = self.wedge(scene, index, corner, borders.bounds);
        if !wedge.may_meet_box(borders.bounds) {
            return;
        }
        let cost = self.tree.visits[index as usize].cost;
        let mut push = |kind: EntryKind, goal: usize, distance: f64| {
            let entry = OpenEntry { goal: goal as u32, ..OpenEntry::new(kind, index, cost) };
            self.open.push(cost + distance, entry);
        };
        if some.is_none() && !borders.groups.is_empty() {
            for (group, (bounds, _)) in borders.groups.iter().enumerate() {
                if wedge.may_meet_box(*bounds) {
                    push(EntryKind::Borders, group, bounds.distance_squared(wedge.at).sqrt());
                }
            }
            return;
        }
        for border in some.unwrap_or(0..borders.all.len()) {
            let curve = &target.border(border).curve;
            if !curve.faces_away_from(wedge.disc, wedge.slack) && wedge.may_meet(curve) {
                push(EntryKind::Border, border, curve.distance(wedge.at));
            }
        }
    }

    /// Takes an entry that leads into an area.
    #[inline(never)]
    pub(super) fn approach(&mut self, scene: &Scene, entry: &OpenEntry) -> Status {
        let (index, goal) = (entry.parent, entry.goal as usize);
        let corner = self.corner(scene, index);
        let Some(target) = &mut self.area else { return Status::Running };
        match (entry.kind, corner) {
            (EntryKind::Entered, _) => {
                if let Some(best) = &target.best {
                    return Status::Arrived(best.arrival, best.area);
                }
            }
            (EntryKind::AllBorders, Some(corner)) => {
                self.push_borders(scene, (index, &corner), None)
            }
            (EntryKind::Borders, Some(corner)) => match target.open_group(goal) {
                Some(group) => self.push_borders(scene, (index, &corner), Some(group)),
                None => self.restart(),
            },
            (EntryKind::Border, Some(corner)) => {
                let is_done = !target.is_arc(goal) && self.try_foot(scene, (index, &corner), goal);
                if !is_done {
                    self.push_parts(scene, (index, &corner), goal);
                }
            }
            (EntryKind::BorderEnd, Some(corner)) => {
                if let Some((place, area)) = target.land(scene, goal)
                    && let Some(cost) = self.tree.cost_to_finish(index, &corner, &place)
                {
                    let arrival = Arrival { visit: index, cost };
                    self.offer(scene, AreaArrival { arrival, place, area });
                }
            }
            _ => {}
        }
        Status::Running
    }

    /// Tries the piece that meets a border at right angles. Returns whether no other piece from the
    /// visit to that border is of use.
    fn try_foot(&mut self, scene: &Scene, (index, corner): (u32, &Corner), border: usize) -> bool {
        let Some(target) = &self.area else { return false };
        let (set, border) = (&target.set, target.border(border));
        let Some(at) = border.curve.foot(corner.disc) else { return false };
        // From a circle's centre the piece only grazes the corner, and may seem to turn back there.
        let parent = self.tree.visits[index as usize].parent;
        let center = self.tree.source(parent).filter(|it| border.curve.is_centred_on(it.at));
        let to = FreePoint::in_the_open(at, self.tree.radius);
        let (visit, cost) = match (self.tree.cost_to_finish(index, corner, &to), center) {
            (Some(cost), _) => (index, cost),
            (None, Some(center)) => (parent, center.at.distance(at)),
            (None, None) => return false,
        };
        let Some(place) = set.place(scene, border, at) else { return false };
        let (arrival, area) = (Arrival { visit, cost }, border.area);
        // Before a foot that takes much of a turn round a rim, an end may be closer.
        let Disc { center, radius, .. } = corner.disc;
        let is_closest = radius == 0.0
            || (cost < self.tree.visits[index as usize].cost + center.distance(at) + 0.5 * radius
                && border.curve.distance(center) > 2.0 * radius);
        self.offer(scene, AreaArrival { arrival, place, area }) && is_closest
    }

    /// Adds the last pieces from a visit to the parts of a border, or to the ends of its free parts.
    fn push_parts(&mut self, scene: &Scene, (index, corner): (u32, &Corner), border: usize) {
        let ends = match self.area.as_mut().map(|target| target.parts_of(scene, border)) {
            Some(Parts::Borders(borders)) if !borders.is_empty() => {
                return self.push_borders(scene, (index, corner), Some(borders));
            }
            Some(Parts::Ends(ends)) if !ends.is_empty() => ends,
            _ => return,
        };
        let Some(target) = &self.area else { return };
        let wedge = self.wedge(scene, index, corner, target.set.borders.bounds);
        let cost = self.tree.visits[index as usize].cost;
        for goal in ends {
            let &BorderEnd { at, inwards, .. } = target.end(goal);
            // If the border goes on towards the visit, a place further along is closer.
            let line = corner.disc.tangent_to(Disc::point(at));
            if line.is_none_or(|line| line.direction.dot(inwards) >= -SQUARE - line.wobble)
                && wedge.may_meet(&Curve::Point(at))
            {
                let entry = OpenEntry::new(EntryKind::BorderEnd, index, cost);
                self.open
                    .push(cost + wedge.at.distance(at), OpenEntry { goal: goal as u32, ..entry });
            }
        }
    }

    /// Takes a path if it is the best so far. Returns whether its last piece is clear.
    fn offer(&mut self, scene: &Scene, new: AreaArrival) -> bool {
        let (Some(target), cost) = (&mut self.area, new.arrival.cost) else { return false };
        if !self.tree.can_finish(scene, new.arrival.visit, &new.place) {
            return false;
        }
        let rounding = tolerance(new.place.at.magnitude() + cost);
        let is_better = target.best.as_ref().is_none_or(|best| {
            let order = |it: &AreaArrival| (it.area, it.place.at.x, it.place.at.y);
            let prefers = |one: &AreaArrival, other: &AreaArrival| {
                self.tree.prefers_path(scene, one.arrival, other.arrival, one.place.at)
            };
            let is_same_end = best.area == new.area
                && best.place.at.distance(new.place.at) <= SAME_END * rounding;
            if (cost - best.arrival.cost).abs() > TIE * cost {
                cost < best.arrival.cost
            } else if is_same_end && prefers(&new, best) != prefers(best, &new) {
                prefers(&new, best)
            } else {
                order(&new) < order(best)
            }
        });
        if is_better {
            let entry = OpenEntry::new(EntryKind::Entered, new.arrival.visit, cost);
            self.open.push(cost + cost_margin(cost, 4.0 * rounding), entry);
            target.best = Some(new);
        }
        true
    }
}
