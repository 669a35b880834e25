//! Who gives way to whom.
//!
//! It is priority inheritance (PIBT: Okumura et al., 2019), in the plane and one agent a step: an
//! agent in the way of another takes on its rank, so that those behind it make room too.

use serde::{Deserialize, Serialize};

/// A rank is handed on through at most this many agents, so one that has lost its owner dies out.
const DEEPEST: u8 = 40;

/// The first thing that decides between two agents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Class {
    Steered,
    Escaping,
    Travelling,
    #[default]
    Resting,
}

/// A place in the order of all agents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rank {
    pub class: Class,
    /// The step at which its owner was sent to the back of the order, or 0.
    pub deferred: u64,
    pub priority: i16,
    /// The distance that its owner has left. The one that wins gets closer and pushes the other
    /// further back, so a contest that is decided stays decided.
    pub remaining: f32,
    pub owner: u64,
    /// How many agents it has been handed through.
    pub depth: u8,
}

impl Rank {
    pub fn precedes(&self, other: &Self) -> bool {
        // A copy is a step older than its original, and may not say the same.
        if self.owner == other.owner {
            return self.depth < other.depth;
        }
        let key =
            |it: &Self| (it.class, it.deferred, !it.priority, it.remaining.to_bits(), it.owner);
        key(self) < key(other)
    }

    /// The rank of an agent that is in the way of one with this.
    pub fn handed_on(self) -> Option<Self> {
        (self.depth < DEEPEST && self.class != Class::Resting)
            .then(|| Self { depth: self.depth + 1, ..self })
    }
}
