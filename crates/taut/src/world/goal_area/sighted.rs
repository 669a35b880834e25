//! What a member that must be in sight has to do with the obstacles that touch it.

use super::face::Face;
use super::member::{Kind, Member};
use crate::geometry::{Disc, Segment};
use crate::sort::Sort;
use crate::world::bvh::{CORNERS, Chain, bits};
use crate::world::scene::Scene;
use crate::{Bounds, Point};

#[derive(Clone, Debug)]
pub(super) struct Sighted {
    has_limited_range: bool,
    /// The keys of its sides, in order. They tell the obstacle that is the goal from the others.
    sides: Vec<SideKey>,
    /// Where the outlines of the others meet its own.
    crossings: Vec<Point>,
}

type SideKey = [[u64; 2]; 2];

impl Sighted {
    pub fn new(scene: &Scene, member: &Member, has_limited_range: bool) -> Self {
        let mut sides = Vec::from_iter(member.sides().iter().map(key));
        sides.order();
        let (mut sighted, mut crossings) =
            (Self { has_limited_range, sides, crossings: Vec::new() }, Vec::new());
        for run in member.sides().chunks(4 * CORNERS) {
            let area = run.iter().map(|it| it.bounds()).fold(Bounds::EMPTY, Bounds::union);
            let area = area.grown(member.thickness);
            scene.for_each_in(area, |chain| {
                for corner in
                    bits(chain.edges_in(area)).filter(|it| !sighted.has(member, chain, *it))
                {
                    let other = Face { edge: chain.edge(corner), thickness: chain.radius };
                    crossings.extend(run.iter().flat_map(|it| member.face(*it).crossings(other)));
                }
            });
        }
        crossings.order_by_key(|at| [at.x, at.y].map(f64::to_bits));
        crossings.dedup();
        sighted.crossings = crossings;
        sighted
    }

    fn has(&self, member: &Member, chain: &Chain, corner: usize) -> bool {
        chain.radius == member.thickness
            && member.bounds.intersects(Bounds::at(chain.corner(corner)))
            && self.sides.binary_search(&key(&chain.edge(corner))).is_ok()
    }
}

/// The same for both directions of an edge.
fn key(edge: &Segment) -> SideKey {
    let [from, to] = [edge.from, edge.to].map(|end| [end.x, end.y].map(f64::to_bits));
    [from.min(to), from.max(to)]
}

impl Member {
    /// How long a line of sight may be.
    pub fn range(&self) -> f64 {
        self.reach - self.thickness
    }

    pub fn has_limited_range(&self) -> bool {
        !matches!(&self.kind, Kind::InSight(sighted) if !sighted.has_limited_range)
    }

    pub fn crossings(&self) -> &[Point] {
        if let Kind::InSight(sighted) = &self.kind { &sighted.crossings } else { &[] }
    }

    /// Whether the edge from a corner is one of its sides. A line of sight that grazes that corner
    /// has come to the goal.
    pub fn owns(&self, chain: &Chain, corner: usize) -> bool {
        matches!(&self.kind, Kind::InSight(sighted) if sighted.has(self, chain, corner))
    }

    pub fn face(&self, edge: Segment) -> Face {
        Face { edge, thickness: self.thickness }
    }

    /// The sides that a tangent of some length from a disc may come to before any other.
    pub fn faces_towards(&self, disc: Disc, length: f64) -> impl Iterator<Item = Face> {
        let (margin, reach) = (disc.radius + 16.0 * disc.tolerance(), length + self.thickness);
        let faces_disc = move |edge: &&Segment| {
            let along = edge.to - edge.from;
            let depth = along.cross(disc.center - edge.from);
            let limit = 2.0 * margin * along.magnitude();
            self.turns_left.is_none_or(|left| if left { depth <= limit } else { -depth <= limit })
                && edge.distance(disc.center) <= reach + disc.radius
        };
        self.sides().iter().filter(faces_disc).map(|edge| self.face(*edge))
    }
}
