//! The starts that links add to a reach.

use taut::Position;

use super::planes::{Budget, Floors};
use crate::error::Result;
use crate::router::Router;

impl Router<'_> {
    /// The starts, and the exits of the links that can be taken within a cost. Each has its floor and
    /// the least cost of getting there.
    pub(crate) fn stops_within(
        &self,
        starts: &[(i32, Position)],
        within: f64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<(i32, Position, f64)>> {
        let mut floors = Floors::new(&self.map, &self.travel.agent(), Budget::Until(stop));
        self.map.building.links.stops_within(&mut floors, starts, within)
    }
}
