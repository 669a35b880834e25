//! Where an agent may stand, and which curves it may follow.
//!
//! A disc only has to keep its distance. A point agent is thought of as running a hair to the left
//! or right of its curve. The outlines that meet at a place divide its surroundings into gaps, and
//! the agent has to leave by the gap through which it came.

use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

use taut::Point;

use super::scene::{edges, encloses};
use super::{Curve, Scene, Solid, TOUCH, direction};

/// How far beside a curve its side is sampled.
const HAIR: f64 = 1e-9;
/// Headings closer than this are the same.
const SAME_HEADING: f64 = 1e-8;
/// Gaps are counted from this heading, which no outline has.
const FIRST_HEADING: f64 = 0.123_456_789;
const LEFT: f64 = 1.0;
const RIGHT: f64 = -1.0;

pub struct Map {
    scene: Scene,
    /// Every curve with walkable area beside it, cut so that they meet only at their ends.
    pub outline: Vec<Curve>,
}

impl Map {
    pub fn new(scene: &Scene) -> Self {
        let solids: Vec<_> = scene.solids.iter().flat_map(Solid::curves).collect();
        let rims: Vec<_> = scene.boundary.iter().flat_map(edges).collect();
        let all = [&solids[..], &rims].concat();
        let rims = rims.iter().filter(|rim| rim.length() > 0.0).flat_map(|rim| rim.split(&all));
        let outline = (solids.iter().flat_map(|curve| curve.split(&all)))
            .chain(rims.filter(|rim| !is_inside_union(scene, rim)))
            .filter(|curve| [LEFT, RIGHT].iter().any(|&side| scene.is_open(beside(curve, side))))
            .collect();
        Self { scene: scene.clone(), outline }
    }

    /// The distance to the outline, negative outside the walkable area.
    pub fn clearance(&self, point: Point) -> f64 {
        let distances = self.outline.iter().map(|curve| curve.distance_to(point));
        let distance = distances.fold(f64::INFINITY, f64::min);
        // The point itself may be on a seam, where inside and outside are a matter of rounding.
        let nudged = point + direction(FIRST_HEADING) * HAIR.min(distance / 2.0);
        if self.scene.is_open(nudged) { distance } else { -distance }
    }

    pub fn is_free(&self, point: Point, radius: f64) -> bool {
        self.clearance(point) > radius - TOUCH
    }

    /// Whether the agent may follow the curves one after another.
    pub fn allows(&self, curves: &[Curve], radius: f64) -> bool {
        let mut gaps: Option<Vec<usize>> = None;
        for curve in curves.iter().filter(|curve| curve.length() > TOUCH) {
            let ways = self.ways_along(curve, radius).into_iter();
            let ways =
                ways.filter(|(from, _)| gaps.as_ref().is_none_or(|gaps| gaps.contains(from)));
            gaps = Some(ways.map(|(_, to)| to).collect());
        }
        gaps.is_none_or(|gaps| !gaps.is_empty())
    }

    /// Each way to follow a curve, as the gaps at its start and end. For a disc every gap is 0.
    pub fn ways_along(&self, curve: &Curve, radius: f64) -> Vec<(usize, usize)> {
        if self.outline.iter().any(|other| curve.cuts_across(other)) {
            return Vec::new();
        }
        if radius > 0.0 {
            let is_clear = self.is_free(curve.at(0.0), radius)
                && self.outline.iter().all(|other| curve.distance(other) > radius - TOUCH);
            return if is_clear { vec![(0, 0)] } else { Vec::new() };
        }
        let ways_by_part = curve.split(&self.outline).into_iter().map(|part| {
            let open = self.open_sides(&part);
            open.map(|side| (self.gap(&part, side), self.gap(&part.part(1.0, 0.0), -side)))
                .collect()
        });
        ways_by_part.reduce(join).unwrap_or_default()
    }

    /// How many separate pieces of walkable area meet at a place on the outline.
    pub fn gaps_at(&self, place: Point) -> usize {
        let mut gaps = BTreeSet::new();
        for curve in self.outline.iter().filter(|curve| curve.touches(place)) {
            let away = [0.0, 1.0].map(|end| curve.part(curve.closest(place), end));
            for part in away.iter().filter(|part| part.length() > TOUCH) {
                gaps.extend(self.open_sides(part).map(|side| self.gap(part, side)));
            }
        }
        gaps.len()
    }

    fn open_sides(&self, curve: &Curve) -> impl Iterator<Item = f64> {
        [LEFT, RIGHT].into_iter().filter(|&side| self.scene.is_open(beside(curve, side)))
    }

    /// The number of the gap by which a curve's side leaves its start.
    fn gap(&self, leaving: &Curve, side: f64) -> usize {
        let place = leaving.at(0.0);
        let mut rays = Vec::new();
        for curve in self.outline.iter().filter(|curve| curve.touches(place)) {
            let t = curve.closest(place);
            // A whole circle is at both of its ends at once.
            let is_loop = curve.length() > TOUCH && curve.at(0.0).distance(curve.at(1.0)) < TOUCH;
            if is_loop || curve.at(1.0).distance(place) > TOUCH {
                rays.push((curve.heading(t), curve.curvature()));
            }
            if is_loop || curve.at(0.0).distance(place) > TOUCH {
                rays.push((curve.heading(t) + PI, -curve.curvature()));
            }
        }
        let turn = |heading: f64| (heading - FIRST_HEADING).rem_euclid(TAU);
        let comes_first = |&&(heading, curvature): &&(f64, f64)| {
            let lead = turn(leaving.heading(0.0)) - turn(heading);
            let bend = leaving.curvature() - curvature;
            if lead.abs() > SAME_HEADING {
                lead > 0.0
            } else if bend.abs() > SAME_HEADING {
                bend > 0.0
            } else {
                side == LEFT
            }
        };
        rays.iter().filter(comes_first).count() % rays.len().max(1)
    }
}

/// The ways along two curves in a row.
fn join(first: Vec<(usize, usize)>, second: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    let mut ways = Vec::new();
    for (from, middle) in first {
        ways.extend(second.iter().filter(|way| way.0 == middle).map(|way| (from, way.1)));
    }
    ways.sort_unstable();
    ways.dedup();
    ways
}

fn beside(curve: &Curve, side: f64) -> Point {
    // The very middle is often on an open edge between two polygons of the boundary.
    let t = 0.487_654_321;
    let heading = if curve.length() > 0.0 { curve.heading(t) } else { FIRST_HEADING };
    curve.at(t) + direction(heading + side * PI / 2.0) * HAIR
}

/// Whether part of a boundary's edge is inside another of its polygons, or shared by two.
fn is_inside_union(scene: &Scene, rim: &Curve) -> bool {
    let (mut from_left, mut from_right) = (false, false);
    for rings in &scene.boundary {
        let [left, right] = [LEFT, RIGHT].map(|side| encloses(rings, beside(rim, side)));
        if left && right && !edges(rings).any(|edge| edge.touches(rim.at(0.5))) {
            return true;
        }
        from_left |= left && !right;
        from_right |= right && !left;
    }
    from_left && from_right
}
