//! Gives geometries the form that GIS programs take as valid, without changing what they block.

use taut::{Bounds, Point};
use taut_map::{FeatureGeometry, Map, Positions, Units};

use super::rebuild::collected;
use crate::polygon::{BoxTree, Region, box_tree, boxes_at, is_anticlockwise, is_shell};

pub(super) struct Repairer {
    /// The boxes of the boundary's polygons.
    boundary: BoxTree,
    is_in_degrees: bool,
    /// The parts of rings that enclose no area, since the last [`take_walls`](Self::take_walls).
    walls: Vec<FeatureGeometry>,
    /// How many polygons had to stay as they are.
    pub invalid: usize,
}

impl Repairer {
    pub fn new(map: &Map) -> Self {
        let boxes = map.boundary().into_iter().map(|part| part.shape.bounds());
        let boundary = box_tree(boxes.map(|bounds| [bounds.min, bounds.max]));
        let is_in_degrees = map.frame().units() == Units::LonLat;
        Self { boundary, is_in_degrees, walls: Vec::new(), invalid: 0 }
    }

    pub fn take_walls(&mut self) -> Option<FeatureGeometry> {
        collected(std::mem::take(&mut self.walls))
    }

    /// The geometry with closed rings that are wound as RFC 7946 asks. `None` if only walls remain.
    pub fn repair(
        &mut self,
        geometry: FeatureGeometry,
        is_boundary: bool,
    ) -> Option<FeatureGeometry> {
        let mut each = |members: Vec<FeatureGeometry>| {
            let was_empty = members.is_empty();
            let members = members.into_iter().filter_map(|member| self.repair(member, is_boundary));
            Some(Vec::from_iter(members)).filter(|members| was_empty || !members.is_empty())
        };
        match geometry {
            FeatureGeometry::Polygon(rings) => self.polygon(rings, is_boundary),
            FeatureGeometry::Line(line) if is_one_point(&line.points) => {
                self.walls.push(dot(line.points[0]));
                None
            }
            FeatureGeometry::MultiLine(lines) => each(lines).map(FeatureGeometry::MultiLine),
            FeatureGeometry::Collection(all) => each(all).map(FeatureGeometry::Collection),
            FeatureGeometry::MultiPolygon(polygons) => {
                let mut flat = Vec::new();
                for mut polygon in each(polygons)? {
                    match polygon.members_mut() {
                        Some(members) => flat.append(members),
                        None => flat.push(polygon),
                    }
                }
                // The members of a multi form may not overlap, or share an edge.
                Some(match are_apart(&flat) {
                    true => FeatureGeometry::MultiPolygon(flat),
                    false => FeatureGeometry::Collection(flat),
                })
            }
            other => Some(other),
        }
    }

    fn polygon(&mut self, mut rings: Vec<Positions>, is_boundary: bool) -> Option<FeatureGeometry> {
        rings.retain(|ring| !ring.points.is_empty());
        let lists = Vec::from_iter(rings.iter().map(|ring| &ring.points[..]));
        let Some(first) = lists.first() else { return Some(FeatureGeometry::Polygon(rings)) };
        // An edge over the antimeridian is not the straight line between its numbers.
        let mut edges = lists.iter().flat_map(|ring| ring.windows(2));
        let wraps = self.is_in_degrees && edges.any(|ends| (ends[0].x - ends[1].x).abs() > 180.0);
        let region = match Region::of(&lists) {
            Some(region) if region.was_valid(1, lists.len()) && is_shell(first, &lists) => {
                return Some(wound(rings));
            }
            // New vertices would have no heights.
            Some(region) if !wraps && rings.iter().all(Positions::is_flat) => Some(region),
            _ => None,
        };
        let Some(region) = region.filter(|it| !is_boundary || self.keeps_boundary(it)) else {
            self.invalid += 1;
            return Some(wound(rings));
        };
        let lines = region.lines.iter().map(|ends| FeatureGeometry::Line(ends.to_vec().into()));
        self.walls.extend(lines.chain(region.points.into_iter().map(dot)));
        let polygon = |rings: Vec<Vec<Point>>| wound(rings.into_iter().map(Into::into).collect());
        collected(region.polygons.into_iter().map(polygon).collect())
    }

    /// Whether a polygon of the boundary means the same as its area and walls. Another polygon
    /// opens the slits that it covers, which it would not do to walls.
    fn keeps_boundary(&self, region: &Region) -> bool {
        let slits = region.lines.iter().copied().chain(region.points.iter().map(|at| [*at; 2]));
        let is_alone = |ends| boxes_at(&self.boundary, ends).nth(1).is_none();
        !region.polygons.is_empty() && slits.into_iter().all(is_alone)
    }
}

fn is_one_point(points: &[Point]) -> bool {
    Bounds::around(points).is_some_and(|bounds| bounds.min == bounds.max)
}

/// A line needs two points, so a wall of one is a circle of no size.
fn dot(point: Point) -> FeatureGeometry {
    FeatureGeometry::Circle { center: vec![point].into(), radius: 0.0 }
}

fn are_apart(polygons: &[FeatureGeometry]) -> bool {
    let rings = polygons.iter().flat_map(FeatureGeometry::positions);
    let rings = Vec::from_iter(rings.map(|ring| &ring.points[..]));
    let count = polygons.iter().filter(|polygon| !polygon.positions().is_empty()).count();
    count < 2 || Region::of(&rings).is_some_and(|region| region.was_valid(count, rings.len()))
}

/// With each ring closed, the first anticlockwise and the others clockwise.
fn wound(mut rings: Vec<Positions>) -> FeatureGeometry {
    for (index, ring) in rings.iter_mut().enumerate() {
        // GeoJSON asks for four positions.
        while ring.points.len() < 4 || ring.points.first() != ring.points.last() {
            ring.push(ring.points[0], ring.ordinates(0));
        }
        if is_anticlockwise(&ring.points) != (index == 0) {
            let given = std::mem::take(ring);
            let vertices = given.points.iter().enumerate().rev();
            vertices.for_each(|(index, point)| ring.push(*point, given.ordinates(index)));
        }
    }
    FeatureGeometry::Polygon(rings)
}
