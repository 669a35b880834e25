use serde::{Deserialize, Serialize};
use taut::Point;
use taut_crowd::{Agent, Crowd, Error};
use taut_map::Map;

/// An agent as a scene file has it. Points are in the map's coordinates.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walker {
    /// Where it was put. The crowd knows where it is now.
    pub at: Point,
    pub goal: Point,
    pub radius: f64,
    pub speed: f64,
    pub then: Arrival,
    /// It decides the colour.
    pub group: usize,
    #[serde(skip)]
    pub is_selected: bool,
}

/// What a walker does at its goal.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Stay,
    Leave,
    Wander,
}

impl Walker {
    /// An obstacle may be moved onto its goal, so it goes as near as it can.
    pub fn agent(&self) -> Agent {
        Agent::new(self.at, self.radius, self.speed).goal(self.goal).nearest(true)
    }
}

/// Fails if a crowd would refuse any of some walkers.
pub fn check(walkers: &[Walker], map: &Map) -> Result<(), Error> {
    let mut crowd = Crowd::new(map);
    walkers.iter().try_for_each(|walker| crowd.add(walker.agent()).map(drop))
}
