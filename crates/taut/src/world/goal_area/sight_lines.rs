//! The lines of sight to a goal that pass one point or circle.
//!
//! What hides the goal changes only at a few of them: those that graze an obstacle, or end where a
//! side ends or runs into one. The closest point in sight is on such a line, or meets its side at
//! right angles.

use super::face::Face;
use super::member::{Member, sees};
use super::occlusion::Occlusion;
use crate::geometry::{Carrier, Disc, Segment, Side, max};
use crate::sort::Sort;
use crate::world::bvh::{Chain, Kind, bits};
use crate::world::capsule::Capsule;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::sight::NearestFirst;
use crate::{Bounds, Point};

/// The sine of an angle so small that rounding may have chosen its sign.
const STRAIGHT: f64 = 1e-9;

pub(super) struct SightLines<'a> {
    scene: &'a Scene,
    member: &'a Member,
    /// What they pass on their way out from the goal.
    pivot: Disc,
    /// The place at the pivot, if that is a point that is not buried.
    place: Option<FreePoint>,
}

impl<'a> SightLines<'a> {
    pub fn new(scene: &'a Scene, member: &'a Member, pivot: Disc) -> Self {
        let place = (pivot.radius == 0.0).then(|| FreePoint::locate(scene, pivot.center, 0.0));
        Self { scene, member, pivot, place: place.flatten() }
    }

    /// False for a corner that is buried, or is the corner of a room.
    pub fn may_pass(&self) -> bool {
        self.pivot.radius > 0.0 || self.place.as_ref().is_some_and(FreePoint::has_half_turn)
    }

    /// Whether the pivot, which is a point, sees any point of the goal within a distance.
    pub fn any_within(&self, distance: f64) -> bool {
        let (member, eye) = (self.member, self.pivot.center);
        let faces = || member.faces_towards(Disc::point(eye), distance);
        let mut stops = Vec::new();
        faces().any(|face| self.is_clear(eye, face.closest(eye)))
            || faces().filter(|face| face.carrier().is_some()).any(|face| {
                self.list_stops(face, distance, &[], &mut stops);
                stops.iter().any(|to| to.distance(eye) <= distance && self.is_clear(eye, *to))
            })
    }

    /// Whether the line is clear that touches the pivot at one point, and ends at another.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let on_rim = (self.pivot.radius > 0.0).then(|| FreePoint::locate(self.scene, from, 0.0));
        on_rim.as_ref().unwrap_or(&self.place).as_ref().is_some_and(|it| sees(self.scene, it, to))
    }

    /// Lists the points of a face at which anything about the lines may change, in their order along
    /// it. They include the ends of the lines of a length, and of those that lead out in some unit
    /// directions.
    pub fn list_stops(
        &self,
        face: Face,
        length: f64,
        directions: &[Point],
        stops: &mut Vec<Point>,
    ) {
        let (pivot, Segment { from, to }) = (self.pivot, face.edge);
        stops.clear();
        let Some(carrier) = face.carrier() else { return stops.push(from) };
        let slack = 4.0 * max(face.tolerance(), pivot.tolerance());
        let farthest = (length * length + pivot.radius * pivot.radius).sqrt();
        let limits = carrier.meet(Carrier::Circle(pivot.center, farthest), slack);
        stops.extend(limits.chain(self.member.crossings().iter().copied()));
        stops.retain(|at| (face.edge.distance(*at) - face.thickness).abs() <= slack);
        stops.extend(directions.iter().filter_map(|out| face.hit(pivot.rim(*out), -*out)));
        if from == to {
            let outline =
                Side::BOTH.map(|side| Disc { center: from, radius: face.thickness, side });
            stops.extend(outline.iter().filter_map(|it| Some(it.tangent_to(pivot)?.from)));
            let square = Disc::point(from).tangent_to(pivot);
            stops.extend(square.map(|line| from + line.direction * face.thickness));
        } else {
            let normal = (to - from).unit().left();
            stops.extend([from, to]);
            stops.extend([normal, -normal].map(|out| face.closest(pivot.rim(out))));
        }
        self.add_grazes(face, farthest, stops);
        let order = |at: &Point| face.order(*at, pivot.center);
        stops.order_by(|a, b| {
            order(a).total_cmp(&order(b)).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y))
        });
        stops.dedup();
    }

    /// Adds the ends of the lines that graze an obstacle between a face and the pivot, and drops those
    /// of the stops that are sure to be hidden.
    fn add_grazes(&self, face: Face, farthest: f64, stops: &mut Vec<Point>) {
        let (pivot, Segment { from, to }) = (self.pivot, face.edge);
        let (middle, width) = match 0.5 * from.distance(to) + face.thickness {
            width if width < farthest => ((from + to) * 0.5, max(width, pivot.radius)),
            _ => (pivot.center, farthest),
        };
        let near = Capsule::new(Segment::new(pivot.center, middle), width);
        let mut graze = |disc: Disc| {
            let line = disc.tangent_to(pivot);
            stops.extend(line.and_then(|line| face.hit(line.from, -line.direction)));
        };
        let mut occlusion = Occlusion::new(pivot, face);
        let distance = |bounds: Bounds| Some(bounds.distance_squared(pivot.center));
        let mut walk = NearestFirst::within(self.scene, near, distance);
        while let Some((chain, _)) = walk.next_if(|_, _| true) {
            if let Some(occlusion) = &mut occlusion {
                occlusion.add(chain);
                if occlusion.is_closed() {
                    break;
                }
            }
            for corner in bits(near.edges(chain)) {
                let center = chain.corner(corner);
                if chain.kind == Kind::Circle {
                    let discs = Side::BOTH.map(|side| Disc { center, radius: chain.radius, side });
                    discs.into_iter().for_each(&mut graze);
                } else if pivot.radius > 0.0 || is_grazed(chain, corner, center - pivot.center) {
                    graze(Disc::point(center));
                }
            }
        }
        if let Some(occlusion) = occlusion {
            stops.retain(|at| occlusion.may_show(*at));
        }
    }
}

/// Whether a corner's edges leave one side of a ray through it free.
fn is_grazed(chain: &Chain, corner: usize, ray: Point) -> bool {
    let edges = [corner, corner + 2].map(|neighbour| chain.point(neighbour) - chain.corner(corner));
    let [first, last] = edges.map(|edge| ray.cross(edge));
    let is_along = |offset: f64, edge: Point| {
        offset.abs() <= 2.0 * ray.magnitude() * (STRAIGHT * edge.magnitude() + chain.tolerance)
    };
    (first > 0.0) == (last > 0.0) || is_along(first, edges[0]) || is_along(last, edges[1])
}
