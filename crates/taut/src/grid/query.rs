use super::{Agent, Cell, Moves};
use crate::Error;

/// How a search finds its path. All of them find a shortest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest method that taut has for the grid and the query.
    #[default]
    Fastest,
    /// Classic A*, a cell at a time. The heuristic is the octile distance (Manhattan for
    /// [`Moves::Four`], that of the steps with [`Moves::Hex`]), times the grid's lowest cost.
    AStar,
    /// Dijkstra's algorithm: A* with a heuristic of 0.
    Dijkstra,
}

/// A question for [`Grid::find`](super::Grid::find) or [`Grid::search`](super::Grid::search).
///
/// ```
/// use taut::grid::{Grid, Moves, Query};
///
/// let grid = Grid::new(10, 10)?;
/// let tank = grid.find(Query::new([0, 0], [8, 3]).moves(Moves::Four).size(2))?;
/// assert_eq!(tank.length(), 11.0);
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Query {
    pub(crate) from: Cell,
    pub(crate) goals: Vec<Cell>,
    pub(crate) agent: Agent,
    pub(crate) algorithm: Algorithm,
    pub(crate) max_length: f64,
    pub(crate) nearest: bool,
    pub(crate) fewest_turns: bool,
}

impl Query {
    /// Asks for the shortest path between two cells, for the default [`Agent`].
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self::to_any(from, [to])
    }

    /// Asks for the path to whichever goal has the shortest, in one search. Blocked goals are
    /// passed over unless all are blocked.
    pub fn to_any(from: impl Into<Cell>, goals: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self {
            from: from.into(),
            goals: goals.into_iter().map(Into::into).collect(),
            agent: Agent::default(),
            algorithm: Algorithm::default(),
            max_length: f64::INFINITY,
            nearest: false,
            fewest_turns: false,
        }
    }

    /// Sets the rule for steps.
    pub fn moves(self, moves: Moves) -> Self {
        Self { agent: self.agent.with_moves(moves), ..self }
    }

    /// Sets the agent's size, as [`Agent::size`] does.
    pub fn size(self, size: usize) -> Self {
        Self { agent: self.agent.size(size), ..self }
    }

    /// Sets the rule for steps and the size at once.
    pub fn agent(self, agent: impl Into<Agent>) -> Self {
        Self { agent: agent.into(), ..self }
    }

    /// Asks for a search by name.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Gives up with [`Error::TooLong`] if no path is this short, costs included. A cut-off goal
    /// is then too far as well.
    pub fn max_length(self, max_length: f64) -> Self {
        Self { max_length, ..self }
    }

    /// Asks for a path with the fewest changes of direction among those of least cost, to any goal.
    /// It takes a search cell by cell besides the usual one.
    ///
    /// ```
    /// use taut::grid::{Grid, Moves, Query};
    ///
    /// let grid = Grid::from_text("....\n....\n#...")?;
    /// let query = Query::new([0, 0], [3, 2]).moves(Moves::Four).fewest_turns(true);
    /// assert_eq!(grid.find(query)?.points().len(), 3); // Its ends, and one turn.
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn fewest_turns(self, fewest_turns: bool) -> Self {
        Self { fewest_turns, ..self }
    }

    /// Lets the ends move. Closeness is in a straight line, and the shorter path breaks a tie.
    ///
    /// A start on a blocked cell moves to the closest place where the agent fits. If that is cut
    /// off from the goal, a place up to ten times as far is taken when the two ends then move less
    /// in all. A start on a free cell that is too tight moves to the place that an agent of one
    /// cell would walk to soonest.
    ///
    /// A goal that is blocked or cut off moves to the closest place that can be reached. Of several,
    /// the one with the least length plus move is taken, and one that is free but cut off counts
    /// only if all are.
    ///
    /// An end may be off the grid, up to [`FARTHEST_END`](super::FARTHEST_END), and is then blocked.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }
}

pub(crate) fn checked_limit(limit: f64) -> Result<f64, Error> {
    if limit >= 0.0 {
        // Adding 0 turns -0 into 0.
        return Ok(limit + 0.0);
    }
    Err(Error::invalid(format!("the limit on length is {limit:?}, but must be 0 or more")))
}
