use super::cell::Direction;
use super::search::free_neighbours;
use super::terrain::{Clearance, OneCell, Square, Terrain};
use super::{Agent, Cell, Grid};

/// A walk over a grid's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) points: Vec<Cell>,
    pub(crate) length: f64,
    pub(crate) agent: Agent,
    pub(crate) goal_index: usize,
    pub(crate) start_moved: bool,
    pub(crate) goal_moved: bool,
}

impl Path {
    /// A path through `points`, of which each lies straight or diagonally on from the last.
    pub(crate) fn new(points: Vec<Cell>, length: f64, agent: Agent) -> Self {
        Self { points, length, agent, goal_index: 0, start_moved: false, goal_moved: false }
    }

    /// The sum of its steps, each weighted by the terrain's costs.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The start, each cell where the path turns, and the end. One cell if it goes nowhere.
    pub fn points(&self) -> &[Cell] {
        &self.points
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let legs = self.points.windows(2).flat_map(|leg| {
            let next = |cell: &Cell| (*cell != leg[1]).then(|| cell.towards(leg[1]));
            std::iter::successors(Some(leg[0]), next).skip(1)
        });
        std::iter::once(self.start()).chain(legs)
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.points[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.points[self.points.len() - 1]
    }

    /// The agent for which it was found.
    pub fn agent(&self) -> Agent {
        self.agent
    }

    /// Which of the query's goals it leads to, or towards.
    pub fn goal_index(&self) -> usize {
        self.goal_index
    }

    /// Whether [`Query::nearest`](super::Query::nearest) moved a blocked start.
    pub fn start_moved(&self) -> bool {
        self.start_moved
    }

    /// Whether [`Query::nearest`](super::Query::nearest) ended the path short of its goal.
    pub fn goal_moved(&self) -> bool {
        self.goal_moved
    }

    /// The same walk from its end to its start, which is just as short.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.points.reverse();
        Self { start_moved: self.goal_moved, goal_moved: self.start_moved, ..self }
    }
}

/// The first place where a held path can no longer be walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstruction {
    index: usize,
    cell: Cell,
}

impl Obstruction {
    /// The first cell of the path that the agent cannot step to, or cannot start from.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// That cell's place in [`Path::cells`], which is how many cells can still be walked.
    pub fn index(&self) -> usize {
        self.index
    }
}

impl Grid {
    /// Checks a held path against the grid as it now stands, for the path's own agent.
    /// `None` means that it can still be walked, though it may no longer be the shortest.
    pub fn obstruction(&self, path: &Path) -> Option<Obstruction> {
        let terrain: &Terrain = &self.terrain;
        match path.agent.size {
            size if !terrain.fits(path.start(), size) => {
                Some(Obstruction { index: 0, cell: path.start() })
            }
            1 => first_illegal_step(OneCell(terrain), path),
            size => first_illegal_step(Square::new(terrain, size), path),
        }
    }
}

fn first_illegal_step<'a>(clearance: impl Clearance<'a>, path: &Path) -> Option<Obstruction> {
    let mut index = 0;
    for leg in path.points.windows(2) {
        let mut cell = leg[0];
        let second = cell.towards(leg[1]);
        let direction = Direction::each(u8::MAX).find(|&way| cell.moved(way, 1) == second)?;
        while cell != leg[1] {
            let legal = path.agent.moves.legal(free_neighbours(clearance.surroundings(cell)));
            (cell, index) = (cell.moved(direction, 1), index + 1);
            if legal & direction.bit() == 0 {
                return Some(Obstruction { index, cell });
            }
        }
    }
    None
}
