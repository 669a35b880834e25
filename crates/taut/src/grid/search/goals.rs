//! The cells at which a search stops, and how far they are at least.

use super::metric::{DIAGONAL, STRAIGHT};
use crate::grid::cell::{Cell, Direction, Rect};
use crate::grid::{Algorithm, Moves};

/// With more goals than this, the estimate is the distance to the rectangle around them.
const MOST_ESTIMATED: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Goals {
    /// Line and position of each goal, packed and sorted: by rows, and by columns.
    sorted: [Vec<u32>; 2],
    bounds: Rect,
    /// The goals themselves if there are a few, and nothing if `bounds` stands for them.
    few: Vec<Cell>,
    /// What the longer and the shorter side of an offset add to the estimate.
    weights: (u64, u64),
}

impl Goals {
    pub fn reset(&mut self, goals: &[Cell], moves: Moves, algorithm: Algorithm) {
        let keys: [fn(&Cell) -> u32; 2] = [|c| c.pack(), |c| Cell::new(c.y, c.x).pack()];
        for (sorted, key) in self.sorted.iter_mut().zip(keys) {
            sorted.clear();
            sorted.extend(goals.iter().map(key));
            sorted.sort_unstable();
        }
        let bounds = goals.iter().copied().map(Rect::at).reduce(Rect::union);
        self.bounds = bounds.unwrap_or(Rect::at(Cell::new(-1, -1)));
        self.few.clear();
        if (2..=MOST_ESTIMATED).contains(&goals.len()) {
            self.few.extend(goals);
        }
        self.weights = match (algorithm, moves) {
            (Algorithm::Dijkstra, _) => (0, 0),
            (_, Moves::Four) => (STRAIGHT, STRAIGHT),
            _ => (STRAIGHT, DIAGONAL - STRAIGHT),
        };
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bounds.intersects(Rect::at(cell)) && self.sorted[0].binary_search(&cell.pack()).is_ok()
    }

    /// Whether a goal may share the cell's row or column. It seldom does.
    #[inline(always)]
    pub fn may_be_in_line(&self, cell: Cell) -> bool {
        let Rect { min, max } = self.bounds;
        ((cell.x - min.x) as u32 <= (max.x - min.x) as u32)
            | ((cell.y - min.y) as u32 <= (max.y - min.y) as u32)
    }

    /// The number of steps to the first goal that lies straight ahead of a cell.
    pub fn steps_ahead(&self, cell: Cell, direction: Direction) -> Option<i32> {
        let vertical = direction.is_vertical();
        let sorted = &self.sorted[usize::from(vertical)];
        let here = if vertical { Cell::new(cell.y, cell.x) } else { cell }.pack();
        let goal = if direction == Direction::EAST || direction == Direction::SOUTH {
            sorted.get(sorted.partition_point(|&goal| goal <= here))?
        } else {
            sorted[..sorted.partition_point(|&goal| goal < here)].last()?
        };
        (goal >> 16 == here >> 16).then_some(goal.abs_diff(here) as i32)
    }

    /// A consistent lower bound on the distance to the nearest goal, in units of [`STRAIGHT`].
    #[inline(always)]
    pub fn estimate(&self, cell: Cell) -> u64 {
        if self.few.is_empty() {
            let Rect { min, max } = self.bounds;
            let dx = (min.x - cell.x).max(cell.x - max.x).max(0);
            let dy = (min.y - cell.y).max(cell.y - max.y).max(0);
            return self.distance(dx as u32, dy as u32);
        }
        self.estimate_to_few(cell)
    }

    #[inline(never)]
    fn estimate_to_few(&self, cell: Cell) -> u64 {
        let to = |goal: &Cell| self.distance(goal.x.abs_diff(cell.x), goal.y.abs_diff(cell.y));
        self.few.iter().map(to).fold(u64::MAX, u64::min)
    }

    #[inline(always)]
    fn distance(&self, dx: u32, dy: u32) -> u64 {
        self.weights.0 * u64::from(dx.max(dy)) + self.weights.1 * u64::from(dx.min(dy))
    }
}
