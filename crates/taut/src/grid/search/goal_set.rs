//! The cells at which a search stops, and how far they are at least.

use std::ops::Range;

use super::metric::{DIAGONAL, STRAIGHT};
use crate::grid::cell::{Cell, Direction, Rect};
use crate::grid::{Agent, Algorithm, Moves, hex};
use crate::pool::capacity_bytes;
use crate::sort::Sort;

/// With more goals than this, the estimate is the distance to the rectangle around them.
pub(super) const MAX_ESTIMATED: usize = 8;
/// A step between rows of hexagons counts as at most this long, so that no estimate overflows.
const LONGEST_ROW_STEP: f64 = 1e4;

/// The goals of a search, and its heuristic: the octile distance, Manhattan without diagonals, or
/// on hexagons that of their steps.
#[derive(Clone, Default)]
pub(super) struct GoalSet {
    /// Line and position of each goal, packed and sorted: by rows, and by columns.
    sorted: [Vec<u32>; 2],
    bounds: Rect,
    /// The first and the last of them by rows.
    packed_range: (u32, u32),
    /// The goals themselves if there are a few, and nothing if `bounds` stands for them.
    few: Vec<Cell>,
    /// What the longer and the shorter side of an offset add to the estimate. On hexagons, what
    /// a step between rows and one along a row do.
    weights: (u64, u64),
}

impl GoalSet {
    pub fn reset(&mut self, goals: &[Cell], agent: Agent, algorithm: Algorithm) {
        let keys: [fn(&Cell) -> u32; 2] = [|c| c.pack(), |c| Cell::new(c.y, c.x).pack()];
        for (sorted, key) in self.sorted.iter_mut().zip(keys) {
            sorted.clear();
            sorted.extend(goals.iter().map(key));
            sorted.order();
        }
        let bounds = goals.iter().copied().map(Rect::at).reduce(Rect::union);
        self.bounds = bounds.unwrap_or(Rect::at(Cell::new(-1, -1)));
        let ends = self.sorted[0].first().copied().zip(self.sorted[0].last().copied());
        self.packed_range = ends.unwrap_or_default();
        self.few.clear();
        if (2..=MAX_ESTIMATED).contains(&goals.len()) {
            self.few.extend(goals);
        }
        self.weights = match (algorithm, agent.moves) {
            _ if goals.is_empty() => (0, 0),
            (Algorithm::Dijkstra, _) => (0, 0),
            (_, Moves::Four) => (STRAIGHT, STRAIGHT),
            (_, Moves::Hex) => {
                ((STRAIGHT as f64 * agent.row_step_length().min(LONGEST_ROW_STEP)) as u64, STRAIGHT)
            }
            _ => (STRAIGHT, DIAGONAL - STRAIGHT),
        };
    }

    pub fn memory_usage(&self) -> usize {
        self.sorted.iter().map(capacity_bytes).sum()
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        let (first, last) = self.packed_range;
        cell.pack().wrapping_sub(first) <= last - first
            && self.sorted[0].binary_search(&cell.pack()).is_ok()
    }

    /// The first and the last line that hold goals, of those that run in a straight direction.
    #[inline(always)]
    fn lines(&self, direction: Direction) -> (i32, i32) {
        (self.bounds.min.line(direction), self.bounds.max.line(direction))
    }

    /// Whether a goal may be in the line through a cell. It seldom is.
    #[inline(always)]
    pub fn may_be_in_line(&self, cell: Cell, direction: Direction) -> bool {
        let (first, last) = self.lines(direction);
        (cell.line(direction) - first) as u32 <= (last - first) as u32
    }

    /// The fewest steps from a cell to a row or a column that may hold a goal, or less than 0.
    #[inline(always)]
    pub fn steps_to_a_line(&self, cell: Cell) -> i32 {
        let Rect { min, max } = self.bounds;
        (min.x - cell.x).max(cell.x - max.x).min((min.y - cell.y).max(cell.y - max.y))
    }

    /// Those of a sweep's steps after which [`Self::may_be_in_line`] holds for its rays.
    #[inline(always)]
    pub fn steps_in_line(
        &self,
        origin: Cell,
        sweep: Direction,
        steps: Range<i32>,
        ray: Direction,
    ) -> Range<i32> {
        let (first, last) = self.lines(ray);
        let (line, sign) = (origin.line(ray), Cell::default().moved(sweep, 1).line(ray));
        let (a, b) = ((first - line) * sign, (last - line) * sign);
        a.min(b).max(steps.start)..(a.max(b) + 1).min(steps.end)
    }

    /// The number of steps to the first goal that lies straight ahead of a cell.
    pub fn steps_ahead(&self, cell: Cell, direction: Direction) -> Option<i32> {
        if !self.may_be_in_line(cell, direction) {
            return None;
        }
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
    pub fn estimate(&self, cell: Cell, on_hexagons: bool) -> u64 {
        if on_hexagons {
            return self.estimate_on_hexagons(cell);
        }
        if self.packed_range.0 == self.packed_range.1 {
            let min = self.bounds.min;
            return self.distance((min.x - cell.x).unsigned_abs(), (min.y - cell.y).unsigned_abs());
        }
        self.estimate_to_many(cell)
    }

    #[inline(always)]
    fn estimate_on_hexagons(&self, cell: Cell) -> u64 {
        // To the hexagons in some rows whose centres are from `left` to `right`, in half widths.
        let to = |[left, right]: [i32; 2], [top, bottom]: [i32; 2]| {
            let halves = (left - hex::halves(cell)).max(hex::halves(cell) - right);
            let rows = (top - cell.y).max(cell.y - bottom).max(0);
            self.weights.0 * rows as u64 + self.weights.1 * (halves - rows).max(0) as u64 / 2
        };
        let Rect { min, max } = self.bounds;
        match self.few[..] {
            [] if min == max => to([hex::halves(min); 2], [min.y; 2]),
            [] => to([2 * min.x, 2 * max.x + 1], [min.y, max.y]),
            _ => {
                let each = self.few.iter().map(|&goal| to([hex::halves(goal); 2], [goal.y; 2]));
                each.fold(u64::MAX, u64::min)
            }
        }
    }

    #[inline(never)]
    fn estimate_to_many(&self, cell: Cell) -> u64 {
        if self.few.is_empty() {
            let Rect { min, max } = self.bounds;
            let dx = (min.x - cell.x).max(cell.x - max.x).max(0);
            let dy = (min.y - cell.y).max(cell.y - max.y).max(0);
            return self.distance(dx as u32, dy as u32);
        }
        let to = |goal: &Cell| self.distance(goal.x.abs_diff(cell.x), goal.y.abs_diff(cell.y));
        self.few.iter().map(to).fold(u64::MAX, u64::min)
    }

    #[inline(always)]
    fn distance(&self, dx: u32, dy: u32) -> u64 {
        self.weights.0 * u64::from(dx.max(dy)) + self.weights.1 * u64::from(dx.min(dy))
    }
}
