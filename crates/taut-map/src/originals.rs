use std::collections::HashMap;

use taut::{Obstacle, ObstacleId, Precision, TerrainId};

/// The shapes of a projected map as they were given, since no inverse is right to the last bit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Originals {
    pub obstacles: HashMap<ObstacleId, Obstacle>,
    pub terrain: HashMap<TerrainId, Obstacle>,
    pub boundary: Vec<Obstacle>,
    /// In the map's coordinates. The world has it in metres.
    pub precision: Precision,
}
