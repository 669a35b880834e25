//! One step of a follower.

use taut::{Location, Point, Position};

use super::state::{Follower, Status};
use crate::error::{Result, ensure_range};
use crate::map::Map;

/// The share of a coordinate by which adding up a velocity may miss the point that it led to.
const DRIFT: f64 = 1e-13;

impl Follower {
    /// Where an agent at `position` gets by walking at most `distance`.
    ///
    /// If `position` is not where the last step led, the agent was pushed. It then merges with its
    /// route if the way is clear, and else plans anew. An agent that does not fit where it stands
    /// walks out first. A position with no floor is on the floor of the last step. It fails only on bad input.
    pub fn step(
        &mut self,
        map: &Map,
        position: impl Into<Location>,
        distance: f64,
    ) -> Result<Point> {
        let location = position.into();
        let floor = location.floor().or(self.floor).unwrap_or(map.floor_number());
        let (position, frame) = (location.position(), map.floor(floor)?.frame());
        ensure_range(distance >= 0.0, "the distance", distance, "0 or more")?;
        if self.floor.replace(floor).is_some_and(|last| last != floor) {
            self.forget();
            self.last = None;
        }
        let stride = distance / frame.unit();
        let expected = self.last.filter(|[last, _]| is_same_place(*last, position));
        let edition = map.edition();
        let mut at = match expected {
            Some([_, at]) if edition == self.edition && self.planning.is_idle() => at,
            _ => self.reconsider(map, floor, position, expected.map(|[_, at]| at), stride)?,
        };
        self.edition = edition;
        let mut point = position.point();
        if let Some(progress) = &mut self.progress {
            at = progress.walk(at, stride);
            point = frame.to_map(at);
            let waits = progress.blocked_at.is_some_and(|limit| progress.walked >= limit);
            self.status = match progress.is_at_end(at) {
                true if !self.planning.is_for_this_goal() => Status::Planning,
                true if progress.route().legs().len() == 1 => Status::Arrived,
                true if !waits => Status::AtLink,
                false if !waits => Status::Moving,
                _ => Status::Planning,
            };
        }
        self.last = Some([point, at]);
        Ok(point)
    }

    /// As [`step`](Self::step), but gives the velocity that leads to that point in `seconds`, in
    /// the map's coordinates. It is no faster than `speed`.
    pub fn velocity(
        &mut self,
        map: &Map,
        position: impl Into<Location>,
        speed: f64,
        seconds: f64,
    ) -> Result<Point> {
        ensure_range(speed >= 0.0, "the speed", speed, "0 or more")?;
        ensure_range(seconds > 0.0 && seconds.is_finite(), "the time", seconds, "above 0")?;
        let position = position.into();
        Ok((self.step(map, position, speed * seconds)? - position.position().point()) / seconds)
    }
}

fn is_same_place(expected: Point, position: Position) -> bool {
    let drift = DRIFT * expected.x.abs().max(expected.y.abs());
    expected.distance(position.point()) <= drift + 2.0 * position.rounding()
}
