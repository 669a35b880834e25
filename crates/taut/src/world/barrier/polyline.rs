use std::ops::ControlFlow;

use crate::geometry::{Segment, max};
use crate::sort::Sort;
use crate::world::bvh::{ObstacleIndex, bits};
use crate::world::clearance::FreePoint;
use crate::{Bounds, Point};

/// Within this many tolerances of a barrier, rounding could put a point on its wrong side.
const DOUBT: f64 = 4.0;

/// How many tolerances a point on a barrier is moved into its sector, to tell that sector's side.
/// It is enough for a sector of a quarter of a degree.
const NUDGE: f64 = 2048.0;

/// A closed polyline that no agent of some radius or more can cross.
///
/// It is made of parts of edges, and of bridges over gaps that are too narrow. It may cross and
/// retrace itself: its inside is by the even-odd rule.
#[derive(Debug)]
pub(crate) struct Barrier {
    index: ObstacleIndex,
    bounds: Bounds,
    /// The largest tolerance of what it runs along.
    tolerance: f64,
    least_radius: f64,
    /// The obstacles that it runs along, in order.
    owners: Vec<u32>,
    /// Whether it was traced from its inside. It is an outline of the component on that side.
    pub faces_inwards: bool,
}

/// A free point, and one of its sectors if it has any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub at: Point,
    /// A unit direction well within the sector, or else zero.
    pub direction: Point,
}

impl Probe {
    /// A point on a wall has one for each side.
    pub fn all_of(point: &FreePoint) -> impl Iterator<Item = Self> {
        point.sector_directions().map(|direction| Self { at: point.at, direction })
    }
}

/// A barrier in the making.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub points: Vec<Point>,
    pub owners: Vec<u32>,
    pub tolerance: f64,
    /// The widest gap that is bridged. It is 0 between things that touch.
    pub widest_gap: f64,
}

impl Draft {
    pub fn clear(&mut self) {
        self.points.clear();
        self.owners.clear();
        (self.tolerance, self.widest_gap) = (0.0, 0.0);
    }

    /// Joins the last point to the first. `viewpoint` is where the tracing came from.
    pub fn close(&mut self, viewpoint: Point) -> Option<Barrier> {
        let bounds = Bounds::around(&self.points)?;
        let mut index = ObstacleIndex::default();
        index.insert_outline(std::iter::once((&self.points[..], true)));
        self.owners.order();
        self.owners.dedup();
        let Self { tolerance, widest_gap, .. } = *self;
        // The margin keeps every free point out of doubt, and every tolerant test of a path too.
        let least_radius =
            if widest_gap > 0.0 { 0.5 * widest_gap + 2.0 * DOUBT * tolerance } else { 0.0 };
        let (owners, faces_inwards) = (self.owners.clone(), false);
        let barrier = Barrier { index, bounds, tolerance, least_radius, owners, faces_inwards };
        Some(Barrier { faces_inwards: barrier.encloses(viewpoint), ..barrier })
    }
}

impl Barrier {
    pub fn holds_for(&self, radius: f64) -> bool {
        radius >= self.least_radius
    }

    pub(super) fn owners(&self) -> &[u32] {
        &self.owners
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<Self>() + self.index.heap_bytes() + size_of_val(&self.owners[..])
    }

    /// Whether the two are so alike that one of them is enough to keep.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.bounds, self.least_radius, self.faces_inwards, self.index.chain_count())
            == (other.bounds, other.least_radius, other.faces_inwards, other.index.chain_count())
            && self.owners == other.owners
    }

    pub fn separates(&self, [one, other]: [Probe; 2]) -> bool {
        self.side_of(one).is_some_and(|inside| self.side_of(other) == Some(!inside))
    }

    /// Whether a free point is inside. `None` if it has a sector on each side, or may have.
    pub fn side_of_point(&self, point: &FreePoint) -> Option<bool> {
        let mut sides = Probe::all_of(point).map(|probe| self.side_of(probe));
        let first = sides.next()?;
        first.filter(|_| sides.all(|side| side == first))
    }

    /// Whether a probe is inside. `None` if it is too close to tell.
    fn side_of(&self, Probe { at, direction }: Probe) -> Option<bool> {
        let (doubt, nudge) = (DOUBT * self.tolerance, NUDGE * self.tolerance);
        if !self.comes_near(Bounds::at(at).grown(doubt), |edge| edge.distance(at) <= doubt) {
            return Some(self.encloses(at));
        }
        // What touches the point bounds its sectors, so only something else could be crossed.
        let nudged = at + direction * nudge;
        let is_in_the_way = |edge: Segment| {
            let distance = edge.distance(at);
            edge.distance(nudged) <= doubt
                || (0.5 * edge.tolerance_at(at) < distance && distance <= 2.0 * nudge)
        };
        let is_clear = !self.comes_near(Bounds::at(at).grown(2.0 * nudge), is_in_the_way);
        is_clear.then(|| self.encloses(nudged))
    }

    /// Whether a box is inside. `None` if the barrier may run through it.
    pub fn side_of_box(&self, bounds: Bounds) -> Option<bool> {
        let is_clear = !self.comes_near(bounds.grown(DOUBT * self.tolerance), |_| true);
        is_clear.then(|| self.encloses(bounds.center()))
    }

    /// Whether an edge whose box meets an area passes a test.
    fn comes_near(&self, area: Bounds, test: impl Fn(Segment) -> bool) -> bool {
        let ObstacleIndex { tree, chains, .. } = &self.index;
        let visit = |chain: usize| match bits(chains[chain].edges_in(area))
            .any(|at| test(chains[chain].edge(at)))
        {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        self.bounds.intersects(area)
            && tree.walk(tree.root(), |bounds| bounds.intersects(area), visit).is_break()
    }

    /// Counts the crossings with a ray to the right.
    fn encloses(&self, point: Point) -> bool {
        if !self.bounds.intersects(Bounds::at(point)) {
            return false;
        }
        let ray = Bounds { min: point, max: Point::new(max(self.bounds.max.x, point.x), point.y) };
        let mut inside = false;
        self.index.for_each_in(ray, |chain| {
            for corner in bits(chain.edges_in(ray)) {
                inside ^= chain.edge(corner).passes_right_of(point);
            }
        });
        inside
    }
}
