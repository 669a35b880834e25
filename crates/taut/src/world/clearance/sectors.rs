use std::ops::ControlFlow;

use crate::geometry::angle::bearing;
use crate::geometry::{Segment, max, min, tolerance};
use crate::sort::Sort;
use crate::world::bvh::{Chain, ChildRef, Kind, ObstacleIndex, bits};
use crate::{Bounds, Point};

/// The angles by which a circle's rays lean inwards. The least is about the square root of the
/// tolerance's factor, which is how well a tangent knows its direction. The most is for tiny circles.
const LEAST_LEAN: f64 = 1e-7;
const MOST_LEAN: f64 = 0.01;

/// What lies immediately around a point: the outlines that touch it, as rays that divide the
/// directions into sectors, and the polygons that cover each sector.
#[derive(Debug)]
pub(crate) struct Sectors {
    site: Site,
    /// The distance to the farthest vertex that only the tolerance of an edge of its own reaches.
    stray_vertex: f64,
    rays: Vec<Ray>,
    /// The solids that cover the sector just above the x axis, where the sweep starts.
    covering: Vec<Solid>,
}

/// A point, and what it touches.
///
/// Near the origin a vertex has far less tolerance than its edges, though it is no more exact than
/// they are. A point that such a vertex all but coincides with is given a reach that takes it in.
/// Unlike an edge's tolerance, that is the same for all edges of the vertex, so they agree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub at: Point,
    pub reach: f64,
}

impl Site {
    #[inline]
    pub fn touches(self, edge: Segment) -> bool {
        edge.touches(self.at) || (self.reach > 0.0 && self.reaches(edge))
    }

    #[cold]
    fn reaches(self, edge: Segment) -> bool {
        let ends = min(edge.from.distance(self.at), edge.to.distance(self.at));
        min(ends, edge.distance(self.at)) <= self.reach
    }

    fn bounds(self) -> Bounds {
        Bounds::at(self.at).grown(self.reach + tolerance(self.at.magnitude()))
    }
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

/// The unit direction that has an [`order`], give or take a full turn.
pub(super) fn direction(order: f64) -> Point {
    let order = if order < 0.0 { order + 4.0 } else { order };
    let x = (order - 2.0).abs() - 1.0;
    Point::new(x, (1.0 - x.abs()).copysign(2.0 - order)).unit()
}

impl Sectors {
    /// The sectors among some obstacles and the boundary's polygons. `None` if the point is in
    /// the interior of an obstacle.
    pub fn around(at: Point, groups: &[&ObstacleIndex], walkable: &ObstacleIndex) -> Option<Self> {
        let mut site = Site { at, reach: 0.0 };
        loop {
            let mut sectors = Self::empty(site);
            for group in groups {
                let add = |member| sectors.add(group, member, Solid::Obstacle);
                group.tree.walk_members(site.bounds(), add).continue_value()?;
            }
            sectors.add_walkable(walkable);
            if sectors.stray_vertex == 0.0 {
                return Some(sectors);
            }
            site.reach = 2.0 * sectors.stray_vertex;
        }
    }

    /// Whether a point is in a polygon or circle, and does not touch its outline.
    pub fn is_interior(group: &ObstacleIndex, member: ChildRef, at: Point) -> bool {
        Self::empty(Site { at, reach: 0.0 }).add(group, member, Solid::Obstacle).is_break()
    }

    fn empty(site: Site) -> Self {
        Self { site, stray_vertex: 0.0, rays: Vec::new(), covering: Vec::new() }
    }

    pub(super) fn site(&self) -> Site {
        self.site
    }

    /// In the interior of one of the boundary's polygons, the others make no difference.
    fn add_walkable(&mut self, walkable: &ObstacleIndex) {
        let (rays, covering, stray) = (self.rays.len(), self.covering.len(), self.stray_vertex);
        let area = self.site.bounds();
        let add = |member| self.add(walkable, member, Solid::Walkable);
        if let ControlFlow::Break(polygon) = walkable.tree.walk_members(area, add) {
            self.rays.truncate(rays);
            self.covering.truncate(covering);
            self.covering.push(polygon);
            self.stray_vertex = stray;
        }
    }

    /// Adds a polygon, wall or circle. Breaks instead if the point is in its interior.
    fn add(
        &mut self,
        group: &ObstacleIndex,
        member: ChildRef,
        solid: fn(u32) -> Solid,
    ) -> ControlFlow<Solid> {
        let near = self.site.bounds();
        let to_the_right = Bounds { max: Point::new(f64::INFINITY, near.max.y), ..near };
        let Chain { kind, owner, .. } = group.chains[group.tree.first_item(member)];
        let area = if kind == Kind::Wall { near } else { to_the_right };
        let (solid, known_rays, mut inside) = (solid(owner), self.rays.len(), false);
        let add_chain = |chain: usize| {
            let chain = &group.chains[chain];
            inside ^= match chain.kind {
                Kind::Circle => self.add_circle(chain, solid),
                Kind::Ring => self.add_edges(chain, to_the_right, Some(solid)),
                Kind::Wall => self.add_edges(chain, near, None),
            };
        };
        group.tree.for_each(member, |bounds| bounds.intersects(area), add_chain);
        if inside && self.rays.len() == known_rays {
            return ControlFlow::Break(solid);
        }
        self.covering.extend(inside.then_some(solid));
        ControlFlow::Continue(())
    }

    /// Makes rays of the edges that touch the point. Returns whether an odd number of the others
    /// bound a solid and cross the line from the point to the right.
    fn add_edges(&mut self, chain: &Chain, area: Bounds, bounds: Option<Solid>) -> bool {
        let (at, mut odd) = (self.site.at, false);
        for edge in bits(chain.edges_in(area)).map(|corner| chain.edge(corner)) {
            if self.site.touches(edge) {
                self.add_rays(edge, bounds);
            } else {
                odd ^= edge.passes_right_of(at);
            }
        }
        odd && bounds.is_some()
    }

    fn add_rays(&mut self, edge: Segment, bounds: Option<Solid>) {
        let Site { at, reach } = self.site;
        let tolerance = max(edge.tolerance_at(at), reach);
        for tip in [edge.from, edge.to] {
            if !self.site.touches(Segment::new(tip, tip)) {
                self.rays.push(Ray { tip: Some(tip), order: order(tip - at), tolerance, bounds });
                if tip.distance(at) <= tolerance {
                    self.stray_vertex = max(self.stray_vertex, tip.distance(at));
                }
            }
        }
    }

    /// Returns whether the circle covers the sector where the sweep starts.
    fn add_circle(&mut self, circle: &Chain, solid: Solid) -> bool {
        let inward = circle.corner(0) - self.site.at;
        let tolerance = max(circle.tolerance, tolerance(self.site.at.magnitude()));
        let depth = circle.radius - inward.length();
        if depth.abs() > tolerance || circle.radius <= 2.0 * tolerance {
            return depth > tolerance;
        }
        // The rays lean inwards as the outline does, so the cusp beside a tangent stays open.
        let lean = inward * min(LEAST_LEAN + 4.0 * tolerance / circle.radius, MOST_LEAN);
        let [enter, leave] = [lean - inward.left(), lean + inward.left()].map(order);
        for order in [enter, leave] {
            self.rays.push(Ray { tip: None, order, tolerance, bounds: Some(solid) });
        }
        leave < enter
    }

    /// Leaves out the polygons that have an even number of edges through the point, which cancel.
    pub fn drop_folded(&mut self) {
        let mut bounded: Vec<Solid> = self.rays.iter().filter_map(|ray| ray.bounds).collect();
        bounded.order();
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
        // Rays that coincide go by their tips, and not by the order in which they were found.
        let tip = |ray: &Ray| ray.tip.map(|tip| [tip.x, tip.y, ray.tolerance].map(f64::to_bits));
        self.rays.order_by(|a, b| a.order.total_cmp(&b.order).then_with(|| tip(a).cmp(&tip(b))));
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
        let (a, b) = (a - self.site.at, b - self.site.at);
        let tolerance = 2.0 * max(before.tolerance, after.tolerance);
        after.order - before.order < 1.0
            && a.cross(b).abs() <= tolerance * max(a.length(), b.length())
    }
}
