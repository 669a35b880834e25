//! The one struct of options, which can grow.

use rayon::{ThreadBuilder, ThreadPoolBuilder};
use taut::grid::{self, Agent, Algorithm, Moves};
use taut::{Preparation, Query};

use crate::memory::slice;
use crate::status::{Failure, Result, invalid, taut_status};
use crate::values::{taut_cell, taut_point};

/// Which steps an agent may take on a grid.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum taut_moves {
    /// A diagonal step needs both cells beside it free.
    TAUT_MOVES_EIGHT = 0,
    /// No diagonal steps.
    TAUT_MOVES_FOUR = 1,
    /// A diagonal step needs one of the cells beside it free.
    TAUT_MOVES_EIGHT_CUT = 2,
    /// A diagonal step may pass between two blocked cells.
    TAUT_MOVES_EIGHT_SQUEEZE = 3,
}

/// How a grid is searched. All of them find a shortest path.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum taut_algorithm {
    TAUT_ALGORITHM_FASTEST = 0,
    TAUT_ALGORITHM_ASTAR = 1,
    TAUT_ALGORITHM_DIJKSTRA = 2,
}

/// Begin with `taut_options options = TAUT_OPTIONS_DEFAULT;`, or pass NULL for the defaults.
///
/// A call refuses an option that would change its answer but that it cannot honour.
// A new member goes at the end, leaves no padding, and has 0 as its default.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct taut_options {
    /// The size of this struct when the program was compiled.
    pub struct_size: u32,
    /// Grids: a taut_moves.
    pub moves: u32,
    /// Grids: the agent covers size by size cells, and is placed by the one of lowest x and y.
    pub size: u32,
    /// Grids: a taut_algorithm.
    pub algorithm: u32,
    /// Worlds: how far the agent's centre stays from everything.
    pub radius: f64,
    /// Gives up with TAUT_TOO_LONG once no path can be this short. For a grid's field, its budget.
    pub max_length: f64,
    /// The most bytes that a preparation may take, or 0 for the default.
    pub memory_limit: u64,
    /// Unless 0, moves an end that is blocked or cut off to the closest place that is not.
    pub nearest: u32,
    /// The most threads for a matrix or a preparation, or 0 for all cores. They end with the call.
    pub threads: u32,
}

/// cbindgen:ignore
const FIRST_SIZE: usize = 48;

impl taut_options {
    /// The caller's options. Members that its header did not have yet keep their defaults.
    pub(crate) unsafe fn read(given: *const Self) -> Result<Self> {
        let mut options = Self {
            struct_size: 0,
            moves: 0,
            size: 1,
            algorithm: 0,
            radius: 0.0,
            max_length: f64::INFINITY,
            memory_limit: 0,
            nearest: 0,
            threads: 0,
        };
        if given.is_null() {
            return Ok(options);
        }
        let size = slice(given.cast::<u32>(), 1, "options")?[0] as usize;
        if !(FIRST_SIZE..=4096).contains(&size) {
            return Err(invalid(format!(
                "`struct_size` is {size}; begin with TAUT_OPTIONS_DEFAULT"
            )));
        }
        let (known, later) =
            slice(given.cast::<u8>(), size, "options")?.split_at(size.min(size_of::<Self>()));
        if later.iter().any(|&byte| byte != 0) {
            return Err(invalid("the options use a member that needs a later version of taut"));
        }
        // SAFETY: `known` is no longer than the struct, for which any bytes are valid.
        unsafe { known.as_ptr().copy_to((&raw mut options).cast(), known.len()) };
        Ok(options)
    }

    /// The options of a call that is not for a single path.
    pub(crate) fn plain(self) -> Result<Self> {
        if self.nearest != 0 || self.max_length != f64::INFINITY {
            return Err(invalid("this call takes neither `nearest` nor `max_length`"));
        }
        Ok(self)
    }

    pub(crate) fn radius(self) -> Result<f64> {
        if (self.moves, self.size, self.algorithm) != (0, 1, 0) {
            return Err(invalid("`moves`, `size` and `algorithm` are for grids"));
        }
        Ok(self.radius)
    }

    pub(crate) fn agent(self) -> Result<Agent> {
        use taut_moves::*;
        if self.radius != 0.0 {
            return Err(invalid("steps take a `size`; for a `radius` use taut_grid_any_angle()"));
        }
        let rules = [
            (TAUT_MOVES_EIGHT, Moves::Eight),
            (TAUT_MOVES_FOUR, Moves::Four),
            (TAUT_MOVES_EIGHT_CUT, Moves::EightCut),
            (TAUT_MOVES_EIGHT_SQUEEZE, Moves::EightSqueeze),
        ];
        let moves = choose("moves", self.moves, rules.map(|(code, rule)| (code as u32, rule)))?;
        Ok(Agent::new(moves).size(self.size as usize))
    }

    pub(crate) fn query(self, start: taut_point, goals: &[taut_point]) -> Result<Query> {
        let query = match goals {
            [goal] => Query::new(start, *goal),
            _ => Query::to_any(start, goals),
        };
        Ok(query.radius(self.radius()?).max_length(self.max_length).nearest(self.nearest != 0))
    }

    pub(crate) fn grid_query(self, start: taut_cell, goals: &[taut_cell]) -> Result<grid::Query> {
        use taut_algorithm::*;
        let all = [
            (TAUT_ALGORITHM_FASTEST, Algorithm::Fastest),
            (TAUT_ALGORITHM_ASTAR, Algorithm::AStar),
            (TAUT_ALGORITHM_DIJKSTRA, Algorithm::Dijkstra),
        ];
        let algorithm =
            choose("algorithm", self.algorithm, all.map(|(code, it)| (code as u32, it)))?;
        let query = grid::Query::to_any(start, goals).agent(self.agent()?).algorithm(algorithm);
        Ok(query.max_length(self.max_length).nearest(self.nearest != 0))
    }

    pub(crate) fn limit<T: Clone>(self, preparation: Preparation<T>) -> Preparation<T> {
        match usize::try_from(self.memory_limit).unwrap_or(usize::MAX) {
            0 => preparation,
            bytes => preparation.memory_limit(bytes),
        }
    }

    /// Runs work on threads of its own, so that none is left behind in the caller's process.
    pub(crate) fn on_threads<T: Send>(
        self,
        work: impl FnOnce() -> Result<T, taut::Error> + Send,
    ) -> Result<T> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = if self.threads == 0 { cores } else { cores.min(self.threads as usize) };
        let mut threads = Vec::new();
        let spawn = |thread: ThreadBuilder| {
            threads.push(std::thread::Builder::new().spawn(|| thread.run())?);
            Ok(())
        };
        let pool = ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build();
        let result = pool.map(|pool| pool.install(work));
        threads.into_iter().for_each(|thread| _ = thread.join());
        Ok(result.map_err(|error| Failure(taut_status::TAUT_MEMORY_LIMIT, error.to_string()))??)
    }
}

/// C can pass any number for an enum, so it arrives as one.
pub(crate) fn choose<T>(
    name: &str,
    code: u32,
    choices: impl IntoIterator<Item = (u32, T)>,
) -> Result<T> {
    let chosen = choices.into_iter().find(|(known, _)| *known == code);
    Ok(chosen.ok_or_else(|| invalid(format!("`{name}` cannot be {code}")))?.1)
}
