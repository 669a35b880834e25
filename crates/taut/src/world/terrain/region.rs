use std::fmt;

use crate::filter::checked_cost;
use crate::{Error, Id, Obstacle, Pose, Shape, Tags};

/// A polygon with a cost for each unit walked in it, such as mud or a road. Elsewhere that is 1.
///
/// ```
/// use taut::{Obstacle, Terrain, World};
///
/// let mut world = World::new();
/// let mud = Terrain::new(Obstacle::rectangle([2.0, -9.0], [5.0, 9.0])?, 3.0)?;
/// world.insert_terrain(mud.tagged("mud"));
/// let path = world.path([0.0, 0.0], [8.0, 0.0])?;
/// assert_eq!((path.length(), path.cost()), (8.0, 14.0));
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    polygon: Obstacle,
    cost: f64,
    tags: Tags,
}

impl Terrain {
    /// Terrain in the shape of a polygon. Fails for a wall or a circle, and for a cost that is not
    /// finite and above 0.
    pub fn new(polygon: Obstacle, cost: f64) -> Result<Self, Error> {
        if !matches!(polygon.shape(), Shape::Polygon(_)) {
            let noun = polygon.noun();
            return Err(Error::invalid(format!("terrain must be a polygon, which {noun} is not")));
        }
        Ok(Self { polygon, cost: checked_cost(cost, &"the terrain")?, tags: Tags::new() })
    }

    /// Sets the tags by which a [`Filter`](crate::Filter) ignores it or gives it another cost.
    #[must_use]
    pub fn tagged(self, tags: impl Into<Tags>) -> Self {
        Self { tags: tags.into(), ..self }
    }

    /// Its shape.
    pub fn polygon(&self) -> &Obstacle {
        &self.polygon
    }

    /// What each unit walked in it costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Its tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// A copy with the pose applied to its vertices.
    pub fn posed(&self, pose: Pose) -> Result<Self, Error> {
        Ok(Self { polygon: self.polygon.posed(pose)?, cost: self.cost, tags: self.tags.clone() })
    }
}

/// Names terrain in the world that it was inserted into, as an [`ObstacleId`](crate::ObstacleId)
/// names an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainId(u64);

impl TerrainId {
    /// The id as a number. It is never 0, and it is below 2⁵³.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl Id for TerrainId {
    fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for TerrainId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "terrain {}", self.0)
    }
}
