use taut::Location;

use crate::travel::Travel;

/// A request for one path on a [`Map`](crate::Map): its ends, and who travels.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Query {
    pub(crate) from: Location,
    pub(crate) goals: Vec<Location>,
    pub(crate) travel: Travel,
}

impl Query {
    /// The shortest path between two points, for the default [`Travel`]. A [`Location`] gives a
    /// point a floor.
    pub fn new(from: impl Into<Location>, to: impl Into<Location>) -> Self {
        Self::to_any(from, [to])
    }

    /// The path to whichever goal has the shortest, from one search.
    pub fn to_any(
        from: impl Into<Location>,
        goals: impl IntoIterator<Item = impl Into<Location>>,
    ) -> Self {
        let goals = goals.into_iter().map(Into::into).collect();
        Self { from: from.into(), goals, travel: Travel::new() }
    }

    /// Sets the agent and the options.
    pub fn travel(self, travel: Travel) -> Self {
        Self { travel, ..self }
    }
}
