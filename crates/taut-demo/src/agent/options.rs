use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use taut::Filter;
use taut::grid::{Algorithm, Moves};
use taut_map::Travel;

/// What the user has chosen for the agent. Lengths are in the map's units.
///
/// Options that do not apply to the kind of move are kept, for when the user switches back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub radius: f64,
    pub clearance: f64,
    pub nearest: bool,
    pub ignore: BTreeSet<String>,
    /// The cost within which places are shaded, or 0 for none.
    pub reach: f64,
    /// `None` for paths at any angle.
    #[serde(with = "moves_by_name")]
    pub moves: Option<Moves>,
    pub size: usize,
    pub fewest_turns: bool,
    pub search: SearchKind,
}

/// The searches by steps that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SearchKind {
    AStar,
    Dijkstra,
    Fastest,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            radius: 0.0,
            clearance: 0.0,
            nearest: false,
            ignore: BTreeSet::new(),
            reach: 0.0,
            moves: None,
            size: 1,
            fewest_turns: false,
            search: SearchKind::AStar,
        }
    }
}

impl Options {
    pub const MAX_SIZE: usize = 8;

    pub fn with_radius(radius: f64) -> Self {
        Self { radius, ..Self::default() }
    }

    pub fn with_moves(moves: Moves) -> Self {
        Self { moves: Some(moves), ..Self::default() }
    }

    pub fn filter(&self) -> Filter {
        Filter::ignoring(self.ignore.iter().collect())
    }

    /// The side in cells of an agent that steps.
    pub fn side(&self) -> usize {
        if self.moves.is_none_or(|moves| moves == Moves::Hex) { 1 } else { self.size }
    }

    /// Whether the search goes a cell at a time, so that the parent of a cell is its neighbour.
    pub fn expands_each_cell(&self) -> bool {
        self.moves.is_some() && !self.fewest_turns && self.search != SearchKind::Fastest
    }

    /// Where the agent can go, without the wishes for the shape of one path.
    pub fn mobility(&self) -> Travel {
        let travel = Travel::new().filter(self.filter()).nearest(self.nearest);
        match self.moves {
            None => travel.any_angle(true).radius(self.radius),
            Some(moves) => travel.moves(moves).size(self.side()),
        }
    }

    pub fn travel(&self) -> Travel {
        let travel = self.mobility();
        match self.search {
            _ if self.moves.is_none() => travel.clearance(self.clearance),
            _ if self.fewest_turns => travel.fewest_turns(true),
            SearchKind::AStar => travel.algorithm(Algorithm::AStar),
            SearchKind::Dijkstra => travel.algorithm(Algorithm::Dijkstra),
            SearchKind::Fastest => travel,
        }
    }
}

/// The names are those of the command's `--moves`.
mod moves_by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use taut::grid::Moves;

    pub fn serialize<S: Serializer>(moves: &Option<Moves>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(moves.map_or("any", Moves::name))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Moves>, D::Error> {
        let name = String::deserialize(from)?;
        (name != "any").then(|| name.parse().map_err(Error::custom)).transpose()
    }
}
