use serde::{Deserialize, Serialize};

use super::{Stored, Version};
use crate::{Error, Obstacle, ObstacleId, Point, Pose, Shape, World};

serde_by_record!(World, Obstacle, ObstacleId, Pose);

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
pub(super) struct WorldRecord {
    version: Version,
    /// In the order of the ids' slots, with a gap where an obstacle was removed.
    obstacles: Vec<Option<EntryRecord>>,
    boundary: Vec<Obstacle>,
    /// The highest stamp that an id of the world has had.
    newest_stamp: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Entry")]
struct EntryRecord {
    stamp: u32,
    shape: Obstacle,
    pose: Pose,
}

impl Stored for World {
    type Record = WorldRecord;

    fn to_record(&self) -> WorldRecord {
        let mut obstacles = Vec::with_capacity(self.len());
        for id in self.ids() {
            if let (Ok(shape), Ok(pose)) = (self.obstacle(id), self.pose(id)) {
                obstacles.resize_with(id.slot() as usize, || None);
                obstacles.push(Some(EntryRecord { stamp: id.stamp(), shape: shape.clone(), pose }));
            }
        }
        let (boundary, newest_stamp) = (self.boundary().to_vec(), self.newest_stamp());
        WorldRecord { version: Version, obstacles, boundary, newest_stamp }
    }

    fn from_record(record: WorldRecord) -> Result<Self, Error> {
        let WorldRecord { obstacles, boundary, newest_stamp, .. } = record;
        let stamps: Vec<_> = obstacles.iter().map(|entry| Some(entry.as_ref()?.stamp)).collect();
        let (shapes, poses): (Vec<_>, Vec<_>) =
            obstacles.into_iter().flatten().map(|entry| (entry.shape, entry.pose)).unzip();
        let mut world = Self::with_stamps(&stamps, newest_stamp, shapes)?;
        for (id, pose) in world.ids().zip(poses).collect::<Vec<_>>() {
            world.set_pose(id, pose)?;
        }
        world.set_boundary(boundary)?;
        Ok(world)
    }
}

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

/// The slot and the stamp. As one number they could be too large for a reader of JSON.
impl Stored for ObstacleId {
    type Record = [u32; 2];

    fn to_record(&self) -> [u32; 2] {
        [self.slot(), self.stamp()]
    }

    fn from_record([slot, stamp]: [u32; 2]) -> Result<Self, Error> {
        Ok(Self::from_bits(u64::from(stamp) << 32 | u64::from(slot)))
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
