use serde::{Deserialize, Serialize};
use taut::{Filter, Location};

/// Names an agent of a [`Crowd`](crate::Crowd). Ids count from 0 in the order of adding, and are
/// never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u64);

/// An agent to add to a [`Crowd`](crate::Crowd): a disc with a top speed, in the map's units.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Agent {
    pub(crate) position: Location,
    pub(crate) radius: f64,
    pub(crate) speed: f64,
    pub(crate) acceleration: Option<f64>,
    pub(crate) priority: i16,
    pub(crate) filter: Filter,
    pub(crate) nearest: bool,
    pub(crate) goal: Option<Location>,
}

impl Agent {
    /// An agent with no goal. A point with no floor is on the map's own.
    pub fn new(position: impl Into<Location>, radius: f64, speed: f64) -> Self {
        Self {
            position: position.into(),
            radius,
            speed,
            acceleration: None,
            priority: 0,
            filter: Filter::new(),
            nearest: false,
            goal: None,
        }
    }

    /// Sends it somewhere. A point with no floor is on the agent's.
    pub fn goal(self, goal: impl Into<Location>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// The most speed that it gains in a second. By default it reaches its top speed in a quarter
    /// of a second. It brakes and swerves harder than this where it would else touch something.
    pub fn acceleration(self, acceleration: f64) -> Self {
        Self { acceleration: Some(acceleration), ..self }
    }

    /// Agents of a lower priority give way to it. The default is 0.
    pub fn priority(self, priority: i16) -> Self {
        Self { priority, ..self }
    }

    /// The obstacles and links that it ignores, and what it pays for terrain.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Makes it go as close as it can to a goal that is blocked or cut off, and arrive there.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }
}
