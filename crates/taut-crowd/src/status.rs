use serde::{Deserialize, Serialize};

use crate::agent::AgentId;

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// It has no goal. It steps aside for those who must pass.
    Idle,
    /// The caller steers it, or has told it to hold.
    Steered,
    /// It stands until its turn in the budget for planning comes.
    Planning,
    /// It is on its way, or on its way back after stepping aside.
    Moving,
    /// Its centre is within its radius of its goal.
    Arrived,
    /// Others have taken its goal, and it has stopped beside them.
    Settled,
    /// Neither it nor those it waits for have come closer for the crowd's patience, and it keeps
    /// trying. Or it has given up on a narrow place that it cannot share with another.
    Stuck,
    /// It stands, and tries again when the map is edited.
    NoPath(NoPath),
    /// It waits at the start of a link, until the caller lets it cross.
    AtLink,
}

/// Why an agent has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NoPath {
    /// The goal is cut off.
    Unreachable,
    /// It does not fit where it stands, and has no way out.
    StartBlocked,
    /// It does not fit at the goal.
    GoalBlocked,
}

/// An agent has arrived, settled, got stuck, found no path or come to a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The agent.
    pub agent: AgentId,
    /// Its new status.
    pub status: Status,
}

impl Status {
    /// Its name in snake case. With no path that is the reason, as in [`taut::Error::status`].
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Steered => "steered",
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Settled => "settled",
            Self::Stuck => "stuck",
            Self::NoPath(NoPath::Unreachable) => "unreachable",
            Self::NoPath(NoPath::StartBlocked) => "start_blocked",
            Self::NoPath(NoPath::GoalBlocked) => "goal_blocked",
            Self::AtLink => "at_link",
        }
    }

    /// Whether a change to it is an [`Event`].
    pub(crate) fn is_news(self) -> bool {
        !matches!(self, Self::Idle | Self::Steered | Self::Planning | Self::Moving)
    }
}
