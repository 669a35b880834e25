//! The parts of a world, whose records have no version.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{Error, Obstacle, ObstacleId, Point, Pose, Precision, Shape, Tags, Terrain, TerrainId};

serde_by_record!(Obstacle, ObstacleId, Pose, Precision, Tags, Terrain, TerrainId);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Obstacle", rename_all = "snake_case")]
pub(super) enum ObstacleRecord {
    Polygon(Vec<Vec<Point>>),
    Wall(Vec<Point>),
    Circle { center: Point, radius: f64 },
}

impl Stored for Obstacle {
    type Record = ObstacleRecord;

    fn to_record(&self) -> ObstacleRecord {
        match self.shape() {
            Shape::Polygon(rings) => ObstacleRecord::Polygon(rings.map(Vec::from).collect()),
            Shape::Wall(points) => ObstacleRecord::Wall(points.to_vec()),
            Shape::Circle { center, radius } => ObstacleRecord::Circle { center, radius },
        }
    }

    fn from_record(record: ObstacleRecord) -> Result<Self, Error> {
        match record {
            ObstacleRecord::Polygon(rings) => Self::from_rings(rings),
            ObstacleRecord::Wall(points) => Self::wall(points),
            ObstacleRecord::Circle { center, radius } => Self::circle(center, radius),
        }
    }
}

/// The lower and the upper half of its bits.
impl Stored for ObstacleId {
    type Record = [u32; 2];

    fn to_record(&self) -> [u32; 2] {
        [self.to_bits() as u32, (self.to_bits() >> 32) as u32]
    }

    fn from_record([lower, upper]: [u32; 2]) -> Result<Self, Error> {
        Ok(Self::from_bits(u64::from(upper) << 32 | u64::from(lower)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose")]
pub(super) struct PoseRecord {
    translation: Point,
    angle: f64,
}

impl Stored for Pose {
    type Record = PoseRecord;

    fn to_record(&self) -> PoseRecord {
        PoseRecord { translation: self.translation(), angle: self.angle() }
    }

    fn from_record(PoseRecord { translation, angle }: PoseRecord) -> Result<Self, Error> {
        Ok(Self::new(translation, angle))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Precision", rename_all = "snake_case")]
pub(super) enum PrecisionRecord {
    Auto,
    Exact,
    F32,
    Step(f64),
}

impl Stored for Precision {
    type Record = PrecisionRecord;

    fn to_record(&self) -> PrecisionRecord {
        match *self {
            Self::Auto => PrecisionRecord::Auto,
            Self::Exact => PrecisionRecord::Exact,
            Self::F32 => PrecisionRecord::F32,
            Self::Step(step) => PrecisionRecord::Step(step),
        }
    }

    fn from_record(record: PrecisionRecord) -> Result<Self, Error> {
        match record {
            PrecisionRecord::Auto => Ok(Self::Auto),
            PrecisionRecord::Exact => Ok(Self::Exact),
            PrecisionRecord::F32 => Ok(Self::F32),
            PrecisionRecord::Step(step) => Self::Step(step).checked(),
        }
    }
}

impl Stored for Tags {
    type Record = Vec<String>;

    fn to_record(&self) -> Vec<String> {
        self.iter().map(String::from).collect()
    }

    fn from_record(names: Vec<String>) -> Result<Self, Error> {
        Ok(Self::from_iter(names))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
pub(super) struct TerrainRecord {
    shape: Obstacle,
    cost: f64,
    #[serde(default)]
    tags: Tags,
}

impl Stored for Terrain {
    type Record = TerrainRecord;

    fn to_record(&self) -> TerrainRecord {
        TerrainRecord {
            shape: self.polygon().clone(),
            cost: self.cost(),
            tags: self.tags().clone(),
        }
    }

    fn from_record(TerrainRecord { shape, cost, tags }: TerrainRecord) -> Result<Self, Error> {
        Ok(Self::new(shape, cost)?.tagged(tags))
    }
}

impl Stored for TerrainId {
    type Record = u64;

    fn to_record(&self) -> u64 {
        self.to_bits()
    }

    fn from_record(bits: u64) -> Result<Self, Error> {
        Ok(Self::from_bits(bits))
    }
}
