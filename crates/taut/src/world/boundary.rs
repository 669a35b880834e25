//! The outline of the walkable area, which the search treats as walls.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::World;
use super::bvh::{BOUNDARY, ObstacleIndex, bits};
use super::clearance::{BurialTest, Cover, Sectors};
use super::fillers::between_walkable;
use super::scene::Tier;
use super::seams::Outline;
use crate::geometry::{Segment, max};
use crate::sort::Sort;
use crate::{Error, Obstacle, Point, Pose, Shape};

impl World {
    /// Confines agents to the union of some polygons. An edge that two of them share is open.
    ///
    /// With no polygons the plane is endless again. A wall or a circle is an error.
    pub fn set_boundary(
        &mut self,
        polygons: impl IntoIterator<Item = Obstacle>,
    ) -> Result<(), Error> {
        if self.is_view() {
            return self.edit_whole(|world| world.set_boundary(polygons));
        }
        let polygons: Vec<Obstacle> = polygons.into_iter().collect();
        if let Some(index) =
            polygons.iter().position(|part| !matches!(part.shape(), Shape::Polygon(_)))
        {
            let noun = polygons[index].noun();
            return Err(Error::invalid(format!(
                "a boundary is made of polygons, so {noun} at index {index} cannot be part of it"
            )));
        }
        self.expect_f32(polygons.iter().any(|polygon| polygon.is_f32));
        self.index_boundary(polygons);
        Ok(())
    }

    /// Puts polygons in the place of the boundary's.
    pub(super) fn index_boundary(&mut self, polygons: Vec<Obstacle>) {
        let errors = polygons.iter().map(|part| part.f32_error(Pose::IDENTITY, self.precision()));
        let error = errors.fold(0.0, max);
        let mut walkable = ObstacleIndex::default();
        walkable.insert_all(polygons.iter().zip(0..));
        if polygons.len() > 1 && self.seam_width(error) > 0.0 {
            let fillers = between_walkable(&walkable, self.seam_width(error));
            walkable.insert_all(fillers.iter().zip(polygons.len() as u32..));
        }
        self.open_seams(BOUNDARY);
        self.set_f32_error(BOUNDARY, error);

        self.before_edit(Tier::Base);
        let base = self.scene.group_mut(Tier::Base);
        if let Some(outline) = self.outline {
            base.remove(outline, drop);
        }
        self.outline = match polygons.first().map(Obstacle::shape) {
            Some(Shape::Polygon(rings)) if polygons.len() == 1 => {
                base.insert_outline(rings.map(|ring| (ring, true)))
            }
            _ => base.insert_outline(
                union_outline(&walkable)
                    .iter()
                    .map(|line| (&line[..], line.len() > 2 && line.first() == line.last())),
            ),
        };
        (self.boundary, self.scene.walkable) = (polygons.into(), Arc::new(walkable));
        self.cache.clear();
        self.changes.record_everywhere();
        self.barriers.forget(BOUNDARY);
        if let Some(member) = self.outline {
            self.close_seams(&[Outline { owner: BOUNDARY, tier: Tier::Base, member }]);
        }
    }
}

/// The parts of the polygons' edges that have no other polygon's area beside them.
fn union_outline(walkable: &ObstacleIndex) -> Vec<Vec<Point>> {
    let (mut pieces, mut burial) = (Vec::new(), BurialTest::default());
    for chain in walkable.chains.iter() {
        for edge in chain.edges().filter(|&edge| !burial.is_buried(&[walkable], edge, chain.owner))
        {
            let stops = stops_along(walkable, edge, chain.owner);
            let parts = stops.windows(2).map(|ends| Segment::new(ends[0], ends[1]));
            pieces.extend(parts.filter(|&part| !is_open(walkable, part)));
        }
    }
    join(&pieces)
}

/// An edge's ends, and the points between them where other polygons meet it, in order.
fn stops_along(walkable: &ObstacleIndex, edge: Segment, owner: u32) -> Vec<Point> {
    let mut stops = Vec::new();
    let area = edge.bounds().grown(edge.tolerance_at(edge.from));
    walkable.for_each_in(area, |chain| {
        for other in bits(chain.edges_in(area)).map(|corner| chain.edge(corner)) {
            let touching = [other.from, other.to].into_iter().filter(|&end| edge.touches(end));
            let before = stops.len();
            stops.extend(touching);
            if stops.len() == before && !other.touches(edge.from) && !other.touches(edge.to) {
                // Both edges must come to the very same point.
                stops.extend(if owner < chain.owner {
                    edge.crossing(other)
                } else {
                    other.crossing(edge)
                });
            }
        }
    });
    let touch = |a: Point, b: Point| Segment::new(a, a).touches(b);
    let along = |point: &Point| (edge.to - edge.from).dot(*point - edge.from);
    stops.retain(|&stop| !touch(stop, edge.from) && !touch(stop, edge.to));
    stops.order_by(|a, b| along(a).total_cmp(&along(b)));
    stops.dedup();
    [edge.from].into_iter().chain(stops).chain([edge.to]).collect()
}

/// Whether there is walkable area all round a piece of an edge. A part of a ring that encloses no area is
/// a wall, which only other polygons can open.
fn is_open(walkable: &ObstacleIndex, part: Segment) -> bool {
    let Some(mut sectors) = Sectors::around((part.from + part.to) * 0.5, &[], walkable) else {
        return false;
    };
    sectors.drop_folded();
    let is_walkable = |_, cover: Cover| match cover.walkable {
        0 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    sectors.sweep(is_walkable).is_continue()
}

/// Strings pieces together where one starts at the end of another. Long lines scan faster.
fn join(pieces: &[Segment]) -> Vec<Vec<Point>> {
    let key = |point: Point| [point.x, point.y].map(|coordinate| (coordinate + 0.0).to_bits());
    let mut starting_at: BTreeMap<[u64; 2], Vec<Point>> = BTreeMap::new();
    for piece in pieces {
        starting_at.entry(key(piece.from)).or_default().push(piece.to);
    }
    let mut next = |point: &Point| starting_at.get_mut(&key(*point))?.pop();
    let lines = pieces
        .iter()
        .map(|piece| std::iter::successors(Some(piece.from), &mut next).collect::<Vec<_>>());
    lines.filter(|line| line.len() > 1).collect()
}
