//! What is at a point, and near it.

use std::ops::ControlFlow;

use super::nearest_first::NearestFirst;
use crate::geometry::{Segment, checked_radius, max, tolerance};
use crate::sort::Sort;
use crate::world::bvh::{BOUNDARY, Chain};
use crate::world::clearance::{FreePoint, Sectors};
use crate::world::scene::Scene;
use crate::{Bounds, Error, ObstacleId, Point, Position, World};

/// The closest thing to a point, from [`World::nearest_obstacle`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    obstacle: Option<ObstacleId>,
    point: Point,
    distance: f64,
}

impl Nearest {
    /// The obstacle, or `None` for the boundary.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        self.obstacle
    }

    /// Its closest point. That is the point asked about, if it is inside.
    pub fn point(&self) -> Point {
        self.point
    }

    /// How far away it is, and so the radius of the largest agent that fits. It is 0 inside an
    /// obstacle and outside the boundary.
    pub fn distance(&self) -> f64 {
        self.distance
    }
}

/// An edge or circle in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// A circle's has no length, and is at its centre.
    pub edge: Segment,
    pub radius: f64,
    pub owner: u32,
}

impl Part {
    pub fn of(chain: &Chain, corner: usize) -> Self {
        Self { edge: chain.edge(corner), radius: chain.radius, owner: chain.owner }
    }

    pub fn all_in(chain: &Chain) -> impl Iterator<Item = Self> {
        (0..usize::from(chain.len)).map(|corner| Self::of(chain, corner))
    }

    /// Breaks ties in a way that does not depend on how the BVH is built.
    pub fn rank(&self) -> (u32, [u64; 4]) {
        let Segment { from, to } = self.edge;
        (self.owner, [from.x, from.y, to.x, to.y].map(f64::to_bits))
    }

    pub fn tolerance(&self) -> f64 {
        tolerance(max(self.edge.magnitude(), self.radius))
    }

    /// Negative inside a circle.
    pub fn distance(&self, point: Point) -> f64 {
        self.edge.distance(point) - self.radius
    }

    pub fn touches(&self, point: Point) -> bool {
        self.distance(point) <= max(self.tolerance(), tolerance(point.magnitude()))
    }

    pub fn closest_to(&self, point: Point) -> Point {
        let offset = self.edge.offset_from(point);
        let distance = offset.length();
        if distance <= self.radius {
            point
        } else {
            point + offset * (1.0 - self.radius / distance)
        }
    }
}

impl World {
    /// Whether an agent of this radius fits at a point, so that a path could start or end there.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let world = World::from_iter([Obstacle::circle([0.0, 0.0], 2.0)?]);
    /// assert!(world.is_free([3.0, 0.0], 1.0)?);
    /// assert!(!world.is_free([3.0, 0.0], 1.5)?);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn is_free(&self, point: impl Into<Position>, radius: f64) -> Result<bool, Error> {
        let (scene, point) = (&self.scene, point.into().checked("the point")?);
        let radius = scene.search_radius(checked_radius(radius)?);
        Ok(FreePoint::locate(scene, scene.resolve(point, radius), radius).is_some())
    }

    /// The obstacle or boundary that is closest to a point, or `None` in an empty world.
    ///
    /// ```
    /// # use taut::{Obstacle, Point, World};
    /// let mut world = World::new();
    /// let fence = world.insert(Obstacle::wall([[4.0, -9.0], [4.0, 9.0]])?);
    /// let nearest = world.nearest_obstacle([1.0, 0.0])?.unwrap();
    /// assert_eq!(nearest.obstacle(), Some(fence));
    /// assert_eq!((nearest.point(), nearest.distance()), (Point::new(4.0, 0.0), 3.0));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn nearest_obstacle(&self, point: impl Into<Point>) -> Result<Option<Nearest>, Error> {
        let point = point.into().checked("the point")?;
        if FreePoint::locate(&self.scene, point, 0.0).is_none() {
            let obstacle = self.id_of(culprit_at(&self.scene, point));
            return Ok(Some(Nearest { obstacle, point, distance: 0.0 }));
        }
        Ok(nearest_part(&self.scene, point).map(|part| Nearest {
            obstacle: self.id_of(part.owner),
            point: part.closest_to(point),
            distance: max(part.distance(point), 0.0),
        }))
    }

    /// The obstacles that contain or touch a point, in the order of their ids.
    pub fn obstacles_at(&self, point: impl Into<Point>) -> Result<Vec<ObstacleId>, Error> {
        let owners = owners_at(&self.scene, point.into().checked("the point")?);
        let mut ids: Vec<_> = owners.into_iter().filter_map(|owner| self.id_of(owner)).collect();
        ids.order();
        ids.dedup();
        Ok(ids)
    }
}

pub(super) fn nearest_part(scene: &Scene, point: Point) -> Option<Part> {
    let mut walk = NearestFirst::new(scene, |bounds| Some(bounds.distance_squared(point).sqrt()));
    let (mut nearest, mut least) = (None, f64::INFINITY);
    while let Some((chain, _)) = walk.next_if(|distance, _| distance <= max(least, 0.0)) {
        for part in Part::all_in(chain) {
            let distance = part.distance(point);
            let wins_tie = || nearest.is_some_and(|nearest: Part| part.rank() < nearest.rank());
            if distance < least || (distance == least && wins_tie()) {
                (nearest, least) = (Some(part), distance);
            }
        }
    }
    nearest
}

/// The owner to blame for a place where not even a point fits.
pub(super) fn culprit_at(scene: &Scene, point: Point) -> u32 {
    owners_at(scene, point).into_iter().min().unwrap_or(BOUNDARY)
}

pub(crate) fn for_each_part_at(scene: &Scene, point: Point, mut visit: impl FnMut(Part)) {
    scene.for_each_in(Bounds::at(point).grown(tolerance(point.magnitude())), |chain| {
        Part::all_in(chain).filter(|part| part.touches(point)).for_each(&mut visit);
    });
}

fn owners_at(scene: &Scene, point: Point) -> Vec<u32> {
    let mut owners = Vec::new();
    for group in scene.groups() {
        let _ = group.tree.walk_members::<()>(Bounds::at(point), |member| {
            if Sectors::is_interior(group, member, point) {
                owners.push(group.chains[group.tree.first_item(member)].owner);
            }
            ControlFlow::Continue(())
        });
    }
    for_each_part_at(scene, point, |part| owners.push(part.owner));
    owners
}
