//! One shape of an area, for one agent in one scene.

use std::sync::{Arc, OnceLock};

use super::face::Face;
use super::sight_lines::SightLines;
use super::sighted::Sighted;
use super::{GoalArea, Subject};
use crate::geometry::{Disc, Segment, max, min, tolerance};
use crate::world::bvh::ObstacleIndex;
use crate::world::clearance::{End, FreePoint, SegmentTest};
use crate::world::scene::Scene;
use crate::world::sight::windows;
use crate::{Bounds, Error, Obstacle, Point, Shape};

/// The share of the map's width by which a hidden place lies in the shadow, whose edge is seen.
const SHADOW_MARGIN: f64 = 1e-9;
/// Shadows are followed for this many times the map's width. A thin one takes long to widen.
const SHADOW_LENGTH: f64 = 64.0;
/// The way out of a shape with more edges is not estimated.
const FEW_EDGES: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Member {
    /// The index of its area.
    pub area: usize,
    pub kind: Kind,
    /// The shape's edges. A point or a circle has one of no length.
    pub edges: Vec<Segment>,
    /// How far the area's outline is from the edges.
    pub reach: f64,
    /// The box round the edges.
    pub bounds: Bounds,
    /// The centre and the radius of a disc round them.
    pub disc: (Point, f64),
    pub is_polygon: bool,
    /// If it is a convex polygon, whether its ring turns left.
    pub turns_left: Option<bool>,
    pub stands_alone: OnceLock<bool>,
    /// A circle's radius.
    pub thickness: f64,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Near,
    InSight(Sighted),
    /// Out of a scene that holds only the area's shapes, for an agent of a radius.
    Outside(Scene, f64),
    /// Out of a scene that holds the edges of the shadows, for an agent of a radius, and not seen
    /// from a point.
    Hidden(Scene, f64, Point),
}

impl Member {
    /// Adds the members of an area. Their outlines reach well beyond the scene and `from`.
    pub fn add_all(
        scene: &Scene,
        (index, area): (usize, &GoalArea),
        (from, radius): (Point, f64),
        members: &mut Vec<Self>,
    ) -> Result<(), Error> {
        let (first, mut range) = (members.len(), area.range + radius);
        match &area.subject {
            Subject::Point(at) if area.range == 0.0 => {
                members.push(Self::point(scene.resolve(*at, scene.search_radius(radius))));
                range = 0.0;
            }
            Subject::Point(at) if area.needs_sight => {
                members.push(Self::point(scene.resolve(*at, 0.0)));
            }
            Subject::Point(at) => members.push(Self::point(at.point)),
            Subject::Near(shapes) | Subject::Outside(shapes) => {
                members.extend(shapes.iter().map(Self::shape));
            }
            Subject::Hidden(eye) => {
                members.push(Self::hidden(scene, scene.resolve(*eye, 0.0), radius, from)?);
                range = 0.0;
            }
        }
        let kind = match &area.subject {
            Subject::Outside(shapes) => Some(Kind::Outside(scene_of(shapes), range)),
            _ => None,
        };
        for member in &mut members[first..] {
            (member.area, member.disc) = (index, member.disc_facing(from));
            member.turns_left = member.convex_turn();
            member.reach += match range.is_finite() {
                true => range,
                false => 2.0 * width_with(scene, member.bounds.union(Bounds::at(from))) + radius,
            };
            if let Some(kind) = &kind {
                member.kind = kind.clone();
            } else if area.needs_sight && range > 0.0 {
                member.kind = Kind::InSight(Sighted::new(scene, member, range.is_finite()));
            }
        }
        Ok(())
    }

    fn of(edges: Vec<Segment>, is_polygon: bool, thickness: f64) -> Self {
        let bounds = edges.iter().map(|edge| edge.bounds()).fold(Bounds::EMPTY, Bounds::union);
        let disc = Default::default();
        Self {
            area: 0,
            kind: Kind::Near,
            edges,
            reach: thickness,
            bounds,
            disc,
            is_polygon,
            turns_left: None,
            stands_alone: OnceLock::new(),
            thickness,
        }
    }

    fn point(at: Point) -> Self {
        Self::of(vec![Segment::new(at, at)], false, 0.0)
    }

    fn shape(shape: &Obstacle) -> Self {
        match shape.shape() {
            Shape::Polygon(rings) => {
                Self::of(rings.flat_map(crate::area::sides).collect(), true, 0.0)
            }
            Shape::Wall(points) => {
                // The last vertex has an edge too, so that each edge stands for its first.
                let next = points.iter().skip(1).chain(points.last());
                let edges = points.iter().zip(next).map(|(from, to)| Segment::new(*from, *to));
                Self::of(edges.collect(), false, 0.0)
            }
            Shape::Circle { center, radius } => {
                Self::of(vec![Segment::new(center, center)], false, radius)
            }
        }
    }

    fn hidden(scene: &Scene, eye: Point, radius: f64, from: Point) -> Result<Self, Error> {
        let width = width_with(scene, Bounds::at(eye).union(Bounds::at(from)));
        let length = SHADOW_LENGTH * (width + radius);
        let edges = windows(scene, eye, length).ok_or_else(|| {
            Error::invalid(
                "the eye is inside an obstacle or off the map, and sees nothing; move it out, or \
                 ignore the obstacle",
            )
        })?;
        let rounding = 256.0 * tolerance(eye.magnitude() + length) + 4.0 * scene.f32_error;
        let walls = edges.iter().filter_map(|edge| Obstacle::wall([edge.from, edge.to]).ok());
        let kind = Kind::Hidden(scene_of(&Vec::from_iter(walls)), radius, eye);
        let reach = radius + max(SHADOW_MARGIN * width, rounding);
        Ok(Self { kind, reach, ..Self::of(edges, false, 0.0) })
    }

    /// Its edges but for the one of no length at a wall's end.
    pub fn sides(&self) -> &[Segment] {
        &self.edges[..self.edges.len() - usize::from(!self.is_polygon && self.edges.len() > 1)]
    }

    /// A disc round it that is about as far from a point as it is. Paths from there end on its near
    /// side, so this gives their estimates at less cost than its edges would.
    fn disc_facing(&self, from: Point) -> (Point, f64) {
        let offsets = self.edges.iter().map(|edge| edge.offset_from(from));
        let inwards =
            offsets.map(|it| it.dot(it)).zip(&self.edges).min_by(|a, b| a.0.total_cmp(&b.0));
        let near =
            inwards.map_or(from, |(_, edge)| Face { edge: *edge, thickness: 0.0 }.closest(from));
        let depth = if near == from { Point::default() } else { (near - from).unit() };
        let center = near + depth * (0.5 * self.bounds.girth());
        let offsets = self.edges.iter().map(|edge| edge.from - center);
        let radius = offsets.map(|it| it.dot(it)).fold(0.0, max).sqrt();
        (center, radius)
    }

    /// The scene whose obstacles cover parts of the curves, and by what radius.
    pub fn cover(&self) -> Option<(&Scene, f64)> {
        match &self.kind {
            // A lone circle does not cover its own.
            Kind::Outside(scene, _) if self.edges.len() == 1 && scene.base.chain_count() == 1 => {
                None
            }
            Kind::Outside(scene, radius) => Some((scene, *radius)),
            Kind::Hidden(scene, ..) => Some((scene, self.reach)),
            Kind::Near | Kind::InSight(_) => None,
        }
    }

    /// Whether a free point is in the area.
    pub fn contains(&self, scene: &Scene, at: Point) -> bool {
        let reach = self.reach + 4.0 * tolerance(max(self.bounds.magnitude(), at.magnitude()));
        let is_in_range = |edge: &&Segment| edge.distance(at) <= reach;
        match &self.kind {
            Kind::Outside(shape, radius) => FreePoint::locate(shape, at, *radius).is_some(),
            Kind::Hidden(shadows, radius, eye) => {
                FreePoint::locate(shadows, at, *radius).is_some()
                    && !FreePoint::locate(scene, at, 0.0).is_some_and(|it| sees(scene, &it, *eye))
            }
            _ if self.bounds.distance_squared(at) > reach * reach => false,
            Kind::Near => self.edges.iter().any(|edge| is_in_range(&edge)) || self.encloses(at),
            Kind::InSight(_) => {
                let lines = || SightLines::new(scene, self, Disc::point(at));
                self.encloses(at) || lines().any_within(reach - self.thickness)
            }
        }
    }

    fn encloses(&self, at: Point) -> bool {
        self.is_polygon
            && self.bounds.distance_squared(at) == 0.0
            && self.edges.iter().filter(|edge| edge.passes_right_of(at)).count() % 2 == 1
    }

    /// No way from a point into the area is shorter.
    #[inline]
    pub fn least_distance(&self, at: Point) -> f64 {
        let to_edges = || {
            let offsets = self.edges.iter().map(|edge| edge.offset_from(at));
            offsets.map(|offset| offset.dot(offset)).fold(f64::INFINITY, min).sqrt()
        };
        let gap = match (&self.kind, self.edges.len()) {
            (Kind::Near | Kind::InSight(_), 1) => at.distance(self.disc.0) - self.reach,
            (Kind::Near | Kind::InSight(_), _) => {
                let to_disc = at.distance(self.disc.0) - self.disc.1;
                max(to_disc, self.bounds.distance_squared(at).sqrt()) - self.reach
            }
            (Kind::Outside(..), 1) => self.reach - at.distance(self.edges[0].from),
            (Kind::Outside(..), ..=FEW_EDGES) if self.encloses(at) => self.reach + to_edges(),
            (Kind::Outside(..), ..=FEW_EDGES) => self.reach - to_edges(),
            (Kind::Outside(..) | Kind::Hidden(..), _) => 0.0,
        };
        max(gap, 0.0)
    }
}

/// Whether the line from a place of a point agent to another point is clear.
pub(super) fn sees(scene: &Scene, from: &FreePoint, to: Point) -> bool {
    FreePoint::locate(scene, to, 0.0).is_some_and(|to| {
        Disc::point(from.at).tangent_to(Disc::point(to.at)).is_none_or(|line| {
            SegmentTest::new(line, [End::At(from), End::At(&to)], 0.0).is_clear(&scene.groups())
        })
    })
}

/// About the width of a scene together with a box.
fn width_with(scene: &Scene, bounds: Bounds) -> f64 {
    scene.bounds().into_iter().fold(bounds, Bounds::union).girth()
}

fn scene_of(shapes: &[Obstacle]) -> Scene {
    let mut index = ObstacleIndex::default();
    index.insert_all(shapes.iter().zip(0..));
    Scene { base: Arc::new(index), ..Scene::default() }
}
