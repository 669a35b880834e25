//! The outlines round a point, for steering.

use super::nearby::Part;
use crate::geometry::checked_radius;
use crate::world::bvh::bits;
use crate::{Bounds, Error, ObstacleId, Point, World};

/// A straight piece of an outline, or a circle, from [`World::edges_near`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Its ends. Those of a circle are both at its centre.
    pub ends: [Point; 2],
    /// Above 0 only for a circle.
    pub radius: f64,
    /// The obstacle, or `None` for the boundary.
    pub obstacle: Option<ObstacleId>,
}

impl World {
    /// Every edge and circle within a distance of a point, in the order of their coordinates.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let world = World::from_iter([Obstacle::rectangle([0.0, 0.0], [4.0, 4.0])?]);
    /// assert_eq!(world.edges_near([5.0, 2.0], 1.5)?.len(), 1);
    /// assert_eq!(world.edges_near([5.0, 5.0], 1.5)?.len(), 2);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn edges_near(&self, point: impl Into<Point>, range: f64) -> Result<Vec<Edge>, Error> {
        let (point, range) = (point.into().checked("the point")?, checked_radius(range)?);
        let (area, mut edges) = (Bounds::at(point).grown(range), Vec::new());
        self.scene.for_each_in(area, |chain| {
            let parts = bits(chain.edges_in(area)).map(|corner| Part::of(chain, corner));
            edges.extend(parts.filter(|part| part.distance(point) <= range).map(|part| Edge {
                ends: [part.edge.from, part.edge.to],
                radius: part.radius,
                obstacle: self.id_of(part.owner),
            }));
        });
        edges.sort_unstable_by_key(|Edge { ends: [from, to], radius, .. }| {
            [from.x, from.y, to.x, to.y, *radius].map(f64::to_bits)
        });
        Ok(edges)
    }

    /// The narrowest that an agent of a radius is taken to be. It is less than the radius only by
    /// the rounding of `f32`s: see [`Precision`](crate::Precision).
    pub fn least_radius(&self, radius: f64) -> f64 {
        self.scene.search_radius(radius)
    }
}
