use taut::Position;

use crate::travel::Travel;

/// A request for one path on a [`Map`](crate::Map): its ends, and who travels.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Query {
    pub(crate) from: Position,
    pub(crate) goals: Vec<Position>,
    pub(crate) travel: Travel,
}

impl Query {
    /// The shortest path between two points, for the default [`Travel`].
    pub fn new(from: impl Into<Position>, to: impl Into<Position>) -> Self {
        Self::to_any(from, [to])
    }

    /// The path to whichever goal has the shortest, from one search.
    pub fn to_any(
        from: impl Into<Position>,
        goals: impl IntoIterator<Item = impl Into<Position>>,
    ) -> Self {
        let goals = goals.into_iter().map(Into::into).collect();
        Self { from: from.into(), goals, travel: Travel::new() }
    }

    /// Sets the agent and the options.
    pub fn travel(self, travel: Travel) -> Self {
        Self { travel, ..self }
    }
}
