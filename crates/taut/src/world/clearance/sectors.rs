use std::ops::ControlFlow;

use crate::geometry::angle::bearing;
use crate::geometry::{Segment, max, min, tolerance};
use crate::world::bvh::{Chain, ChildRef, Kind, ObstacleIndex, bits};
use crate::{Bounds, Point};

/// What lies immediately around a point: the outlines that touch it, as rays that divide the
/// directions into sectors, and the polygons that cover each sector.
#[derive(Debug)]
pub(crate) struct Sectors {
    at: Point,
    rays: Vec<Ray>,
    /// The solids that cover the sector just above the x axis, where the sweep starts.
    covering: Vec<Solid>,
}

/// A polygon or circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Solid {
    Obstacle(u32),
    Walkable(u32),
}

/// An outline that leaves the point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// The far end of a straight edge. A circle's outline has none.
    pub tip: Option<Point>,
    /// Counter-clockwise from the x axis, above 0 and up to 4.
    pub order: f64,
    pub tolerance: f64,
    /// The solid that begins or ends here. A wall bounds none.
    bounds: Option<Solid>,
}

/// How many solids of each kind cover a sector.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cover {
    pub obstacles: usize,
    pub walkable: usize,
}

impl Cover {
    fn count(&mut self, solid: Solid) -> &mut usize {
        match solid {
            Solid::Obstacle(_) => &mut self.obstacles,
            Solid::Walkable(_) => &mut self.walkable,
        }
    }
}

/// The place of a direction among [`Ray::order`]s.
pub(super) fn order(direction: Point) -> f64 {
    let bearing = bearing(direction).abs();
    if direction.y > 0.0 { bearing } else { 4.0 - bearing }
}

impl Sectors {
    pub fn around(at: Point) -> Self {
        Self { at, rays: Vec::new(), covering: Vec::new() }
    }

    /// Adds the polygons, walls and circles of a group that contain or touch the point.
    pub fn add_obstacles(&mut self, group: &ObstacleIndex) {
        self.add(group, Solid::Obstacle);
    }

    /// Adds the boundary's polygons.
    pub fn add_walkable(&mut self, walkable: &ObstacleIndex) {
        self.add(walkable, Solid::Walkable);
    }

    fn add(&mut self, group: &ObstacleIndex, solid: fn(u32) -> Solid) {
        let near = Bounds::at(self.at).grown(tolerance(self.at.magnitude()));
        let to_the_right = Bounds { max: Point::new(f64::INFINITY, near.max.y), ..near };
        group.tree.for_each_member(near, |member: ChildRef| {
            let (mut inside, mut owner) = (false, 0);
            let is_wall = group.chains[group.tree.first_item(member)].kind == Kind::Wall;
            let crossed =
                |bounds: Bounds| bounds.intersects(if is_wall { near } else { to_the_right });
            group.tree.for_each(member, crossed, |chain| {
                let chain = &group.chains[chain];
                owner = chain.owner;
                inside ^= match chain.kind {
                    Kind::Circle => self.add_circle(chain, solid(owner)),
                    Kind::Ring => self.add_edges(chain, to_the_right, Some(solid(owner))),
                    Kind::Wall => self.add_edges(chain, near, None),
                };
            });
            if inside {
                self.covering.push(solid(owner));
            }
        });
    }

    /// Makes rays of the edges that touch the point. Returns whether an odd number of the others
    /// bound a solid and cross the line from the point to the right.
    fn add_edges(&mut self, chain: &Chain, area: Bounds, bounds: Option<Solid>) -> bool {
        let (at, mut odd) = (self.at, false);
        for edge in bits(chain.edges_in(area)).map(|corner| chain.edge(corner)) {
            if edge.touches(at) {
                self.add_rays(edge, bounds);
            } else if (edge.from.y > at.y) != (edge.to.y > at.y) {
                let leftward = (edge.to - edge.from).cross(at - edge.from) > 0.0;
                odd ^= leftward == (edge.to.y > at.y);
            }
        }
        odd && bounds.is_some()
    }

    fn add_rays(&mut self, edge: Segment, bounds: Option<Solid>) {
        for tip in [edge.from, edge.to] {
            if !Segment::new(tip, tip).touches(self.at) {
                let (order, tolerance) = (order(tip - self.at), edge.tolerance_at(self.at));
                self.rays.push(Ray { tip: Some(tip), order, tolerance, bounds });
            }
        }
    }

    /// Returns whether the circle covers the sector where the sweep starts.
    fn add_circle(&mut self, circle: &Chain, solid: Solid) -> bool {
        let inward = circle.corner(0) - self.at;
        let tolerance = max(circle.tolerance, tolerance(self.at.magnitude()));
        let depth = circle.radius - inward.length();
        if depth.abs() > tolerance || circle.radius <= 2.0 * tolerance {
            return depth > tolerance;
        }
        // The rays lean inwards as the outline does, so the cusp beside a tangent stays open.
        let lean = inward * min(1e-7 + 4.0 * tolerance / circle.radius, 0.01);
        let [enter, leave] = [lean - inward.left(), lean + inward.left()].map(order);
        for order in [enter, leave] {
            self.rays.push(Ray { tip: None, order, tolerance, bounds: Some(solid) });
        }
        leave < enter
    }

    /// The owners of the solids that hold the point. Those that only touch it may be among them.
    pub fn owners(&self) -> impl Iterator<Item = u32> {
        self.covering.iter().map(|&(Solid::Obstacle(owner) | Solid::Walkable(owner))| owner)
    }

    /// Leaves out the polygons that have an even number of edges through the point, which cancel.
    pub fn drop_folded(&mut self) {
        let mut bounded: Vec<Solid> = self.rays.iter().filter_map(|ray| ray.bounds).collect();
        bounded.sort_unstable();
        let folded = bounded.chunk_by(Solid::eq).filter(|rays| rays.len().is_multiple_of(4));
        let folded: Vec<Solid> = folded.map(|rays| rays[0]).collect();
        let is_kept = |solid: &Solid| folded.binary_search(solid).is_err();
        self.rays.retain(|ray| ray.bounds.as_ref().is_none_or(is_kept));
        self.covering.retain(is_kept);
    }

    /// Visits each sector that has any width, with the rays before and after it if there are any.
    pub fn sweep<B>(
        mut self,
        mut visit: impl FnMut(Option<[Ray; 2]>, Cover) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut cover = Cover::default();
        self.covering.iter().for_each(|&solid| *cover.count(solid) += 1);
        self.rays.sort_by(|a, b| a.order.total_cmp(&b.order));
        let Some(&last) = self.rays.last() else { return visit(None, cover) };
        let mut covering: std::collections::BTreeSet<Solid> = self.covering.drain(..).collect();
        let mut before = Ray { order: last.order - 4.0, ..last };
        for &ray in &self.rays {
            if !self.coincide(before, ray) {
                visit(Some([before, ray]), cover)?;
            }
            if let Some(solid) = ray.bounds {
                if covering.insert(solid) {
                    *cover.count(solid) += 1;
                } else {
                    covering.remove(&solid);
                    *cover.count(solid) -= 1;
                }
            }
            before = ray;
        }
        ControlFlow::Continue(())
    }

    fn coincide(&self, before: Ray, after: Ray) -> bool {
        let (Some(a), Some(b)) = (before.tip, after.tip) else {
            return before.order == after.order;
        };
        let (a, b) = (a - self.at, b - self.at);
        let tolerance = 2.0 * max(before.tolerance, after.tolerance);
        after.order - before.order < 1.0
            && a.cross(b).abs() <= tolerance * max(a.length(), b.length())
    }
}
