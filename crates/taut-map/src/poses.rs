//! Moves a map's obstacles.
//!
//! On a projected map an obstacle keeps its shape on the ground. A step, in the map's coordinates,
//! is that of the obstacle's middle, and a pose turns it about its middle, since the origin is
//! somewhere else on Earth.

use taut::{ObstacleId, Point, Pose};

use crate::error::Result;
use crate::map::{Map, NEEDS_WORLD};

impl Map {
    /// Moves an obstacle by a step in the map's coordinates.
    pub fn translate(&mut self, id: ObstacleId, by: impl Into<Point>) -> Result<()> {
        let mut by = by.into();
        if self.frame().projection().is_some() {
            by = self.step_to_local(self.local_pose(id)?.apply(self.middle(id)?), by)?;
        }
        Ok(self.edited_world()?.translate(id, by)?)
    }

    /// Rotates an obstacle about a point, by an angle in radians from x towards y.
    pub fn rotate(&mut self, id: ObstacleId, angle: f64, about: impl Into<Point>) -> Result<()> {
        let about = self.frame().locate(about.into())?;
        Ok(self.edited_world()?.rotate(id, angle, about)?)
    }

    /// Puts an obstacle in a pose. On a projected map the angle turns it about its own middle.
    pub fn set_pose(&mut self, id: ObstacleId, pose: Pose) -> Result<()> {
        let pose = self.pose_to_local(id, pose)?;
        Ok(self.edited_world()?.set_pose(id, pose)?)
    }

    /// Puts many obstacles in their poses. If any is refused, none is moved.
    pub fn set_poses(&mut self, poses: impl IntoIterator<Item = (ObstacleId, Pose)>) -> Result<()> {
        let local = poses.into_iter().map(|(id, pose)| Ok((id, self.pose_to_local(id, pose)?)));
        let local = local.collect::<Result<Vec<_>>>()?;
        Ok(self.edited_world()?.set_poses(local)?)
    }

    /// How an obstacle has been moved and rotated, as [`set_pose`](Self::set_pose) takes it.
    pub fn pose(&self, id: ObstacleId) -> Result<Pose> {
        let pose = self.local_pose(id)?;
        let Some(projection) = self.frame().projection() else { return Ok(pose) };
        let middle = self.middle(id)?;
        let [from, to] = [middle, pose.apply(middle)].map(|local| projection.to_map(local));
        Ok(Pose::new(projection.step(from, to), pose.angle()))
    }

    /// The local step of a shape with a local middle, for a step in the map's coordinates.
    pub(crate) fn step_to_local(&self, middle: Point, by: Point) -> Result<Point> {
        let Some(projection) = self.frame().projection() else { return Ok(by) };
        Ok(projection.locate(projection.to_map(middle) + by)? - middle)
    }

    fn pose_to_local(&self, id: ObstacleId, pose: Pose) -> Result<Pose> {
        self.pose_about(|| self.middle(id), pose)
    }

    /// The local pose of a shape with a local middle.
    pub(crate) fn pose_about(
        &self,
        middle: impl FnOnce() -> Result<Point>,
        pose: Pose,
    ) -> Result<Pose> {
        let Some(projection) = self.frame().projection().filter(|_| pose != Pose::IDENTITY) else {
            return Ok(pose);
        };
        let middle = middle()?;
        let target = projection.locate(projection.to_map(middle) + pose.translation())?;
        let turned = Pose::new(Point::default(), pose.angle()).apply(middle);
        Ok(Pose::new(target - turned, pose.angle()))
    }

    fn local_pose(&self, id: ObstacleId) -> Result<Pose> {
        Ok(self.world().ok_or(NEEDS_WORLD)?.pose(id)?)
    }

    /// The local middle of an obstacle as it was added.
    fn middle(&self, id: ObstacleId) -> Result<Point> {
        Ok(self.world().ok_or(NEEDS_WORLD)?.obstacle(id)?.bounds().center())
    }
}
