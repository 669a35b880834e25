//! What a prepared grid knows about each cell, and the nodes that a cell reaches directly.

use super::subgoals;
use crate::Error;
use crate::grid::{Agent, Cell, Direction, Grid, Moves, WORD_SPAN, hex};
use crate::prepared::index::check_node_count;
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;

/// In place of a node's number: where the agent does not fit, and where it has no need to turn.
const BLOCKED: u32 = (1 << 24) - 1;
const PLAIN: u32 = BLOCKED - 1;

/// A run of this length goes on from its last cell but one.
const LONG_RUN: u8 = 127;

/// What is kept for each cell.
#[derive(Clone, Copy, Debug)]
struct CellInfo {
    /// For each straight direction, the steps up to the first node or the last free cell, above a
    /// bit that is set if it is a node.
    runs: [u8; 4],
    /// The number of its node, above the set of legal steps.
    node_and_steps: u32,
}

impl CellInfo {
    fn new(node: u32, steps: u8) -> Self {
        Self { runs: [0; 4], node_and_steps: node << 8 | u32::from(steps) }
    }

    #[inline]
    fn node(self) -> u32 {
        self.node_and_steps >> 8
    }

    #[inline]
    fn allows(self, direction: Direction) -> bool {
        self.node_and_steps as u8 & direction.bit() != 0
    }
}

/// A subgoal graph, whose edges are found by scanning. With costs, each cell where they change is
/// a node too. On hexagons every free cell is one.
#[derive(Debug)]
pub(super) struct SubgoalGraph {
    pub grid: Grid,
    pub agent: Agent,
    /// The cell of each node.
    pub nodes: BudgetVec<Cell>,
    infos: BudgetVec<CellInfo>,
    width: usize,
    has_costs: bool,
}

impl SubgoalGraph {
    pub async fn new(work: &mut Work, grid: Grid, agent: Agent) -> Result<Self, Error> {
        let (width, cells) = (grid.width(), grid.width() * grid.height());
        let (mut infos, words) =
            (work.memory.with_capacity(cells)?, width.div_ceil(WORD_SPAN as usize));
        work.repeat(0..words * grid.height(), 64 + agent.size.pow(2) / 16, |word| {
            let (x, y) = ((word % words) as i32 * WORD_SPAN, (word / words) as i32);
            let free = grid.terrain.places(x, y, agent.size);
            let place =
                |bit: i32| CellInfo::new(if free >> bit & 1 == 1 { PLAIN } else { BLOCKED }, 0);
            infos.extend((0..WORD_SPAN.min(width as i32 - x)).map(place))
        })
        .await?;
        let (nodes, has_costs) = (work.memory.empty(), grid.has_costs());
        let mut this = Self { grid, agent, nodes, infos, width, has_costs };
        let (mut turns, mut total_cost) = ([None; 256], 0.0);
        work.repeat(0..cells, 8, |index| {
            this.classify(index, &mut turns).map(|cost| total_cost += cost)
        })
        .await?;
        if total_cost > f64::MAX / 8.0 {
            return Err(Error::invalid("the grid's costs are too large to add up, and to prepare"));
        }
        work.repeat(0..cells, 2, |index| this.measure_runs(index, [4, 6])).await?;
        work.repeat((0..cells).rev(), 2, |index| this.measure_runs(index, [0, 2])).await?;
        this.nodes.trim();
        Ok(this)
    }

    /// Finds a cell's legal steps, and makes it a node if paths turn or costs change there.
    /// Returns what an agent pays there. `turns` remembers the verdict on each set of neighbours.
    fn classify(&mut self, index: usize, turns: &mut [Option<bool>; 256]) -> Result<f64, Error> {
        if self.infos[index].node() == BLOCKED {
            return Ok(0.0);
        }
        let (cell, moves) =
            (Cell::from([index % self.width, index / self.width]), self.agent.moves);
        let free = (0..8)
            .map(Direction::new)
            .filter(|&way| self.grid.contains(cell.moved(way, 1)) && self.fits(cell.moved(way, 1)))
            .fold(0, |set, way| set | way.bit());
        let cost = self.cost(cell);
        let costs_change = self.has_costs
            && Direction::each(free).any(|way| self.cost(cell.moved(way, 1)) != cost);
        let mut node = PLAIN;
        if costs_change
            || moves == Moves::Hex
            || *turns[usize::from(free)].get_or_insert_with(|| subgoals::is_needed(moves, free))
        {
            node = self.nodes.end();
            self.nodes.push(cell)?;
            check_node_count(self.nodes.len())?;
        }
        self.infos[index] = CellInfo::new(node, moves.legal_in_row(cell.y, free));
        Ok(cost)
    }

    /// Works out two of a cell's runs from those of its neighbours.
    fn measure_runs(&mut self, index: usize, eighths: [u8; 2]) -> Result<(), Error> {
        for way in eighths.map(Direction::new) {
            if self.infos[index].allows(way) {
                let next = self.infos[index.wrapping_add_signed(self.stride(way))];
                let rest = if next.node() == PLAIN { next.runs[way.index() / 2] } else { 1 };
                self.infos[index].runs[way.index() / 2] = rest.saturating_add(2);
            }
        }
        Ok(())
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    #[inline]
    fn stride(&self, direction: Direction) -> isize {
        let (x, y) = direction.offset();
        y as isize * self.width as isize + x as isize
    }

    #[inline]
    fn cost(&self, cell: Cell) -> f64 {
        if self.has_costs { self.grid.terrain.costs.get(cell) } else { 1.0 }
    }

    /// Whether the agent fits at a cell of the grid.
    #[inline]
    pub fn fits(&self, cell: Cell) -> bool {
        self.infos[self.index(cell)].node() != BLOCKED
    }

    #[inline]
    pub fn node_at(&self, cell: Cell) -> Option<u32> {
        Some(self.infos[self.index(cell)].node()).filter(|&node| node < PLAIN)
    }

    /// The steps up to the first node or the last free cell, and whether it is a node. It may stop
    /// early once it is past `limit`.
    #[inline]
    fn run(&self, mut index: usize, way: Direction, limit: isize) -> (isize, bool) {
        let mut steps = 0;
        loop {
            let run = self.infos[index].runs[way.index() / 2];
            if run >> 1 < LONG_RUN || steps > limit {
                return (steps + isize::from(run >> 1), run & 1 == 1);
            }
            let jump = isize::from(LONG_RUN - 1);
            (steps, index) = (steps + jump, index.wrapping_add_signed(jump * self.stride(way)));
        }
    }

    /// The cost of a way of some length over which the cost changes only in a single step.
    #[inline]
    fn cost_of(&self, from: Cell, to: Cell, length: f64) -> f64 {
        if self.has_costs { length * self.cost(from).midpoint(self.cost(to)) } else { length }
    }

    /// Reports each node, with its distance, to which no order of steps passes another node.
    #[inline]
    pub fn for_each_neighbour(&self, from: Cell, mut report: impl FnMut(u32, f64)) {
        let origin = self.index(from);
        let mut found = |index: usize, length: f64| {
            let node = self.infos[index].node();
            let to = if self.has_costs { self.nodes[node as usize] } else { from };
            report(node, self.cost_of(from, to, length));
        };
        if self.agent.moves == Moves::Hex {
            for way in Direction::each(u8::MAX).filter(|&way| self.infos[origin].allows(way)) {
                let length = hex::step_length(way, self.agent.row_step_length());
                found(origin.wrapping_add_signed(self.stride(way)), length);
            }
            return;
        }
        let mut look = |index: usize, length: f64, way: Direction, limit: isize| {
            let (steps, is_node) = self.run(index, way, limit);
            if is_node && steps <= limit {
                found(index.wrapping_add_signed(steps * self.stride(way)), length + steps as f64);
            }
            limit.min(steps - isize::from(is_node))
        };
        let clear = [0, 2, 4, 6].map(|way| look(origin, 0.0, Direction::new(way), isize::MAX));

        // The rest of the plane is swept by straight looks from the cells along some leads.
        let is_four = self.agent.moves == Moves::Four;
        let (leads, spread) = if is_four { (0b0001_0001, 2) } else { (0b1010_1010, 1) };
        let mut ends = [None; 4];
        for (lead, end) in Direction::each(leads).zip(&mut ends) {
            let sides = [-spread, spread].map(|turn| lead.turned(turn));
            let mut sides = sides.map(|way| (way, clear[way.index() / 2]));
            let (mut index, mut steps) = (origin, 0.0);
            while self.infos[index].allows(lead) {
                (index, steps) = (index.wrapping_add_signed(self.stride(lead)), steps + 1.0);
                let length = steps * lead.length();
                if self.infos[index].node() != PLAIN {
                    *end = lead.is_diagonal().then_some((index, length));
                    break;
                }
                for (way, limit) in &mut sides {
                    *limit = look(index, length, *way, *limit);
                }
            }
        }
        ends.into_iter().flatten().for_each(|(index, length)| found(index, length));
    }

    /// The distance between two cells, if there is a way that needs no node at or after the first.
    #[inline]
    pub fn direct_distance(&self, from: Cell, to: Cell) -> Option<f64> {
        let [(lead, lead_steps), (rest, rest_steps)] = legs(self.agent.moves, from, to);
        let is_plain = |index: usize| self.infos[index].node() == PLAIN;
        let mut index = self.index(from);
        for _ in 0..lead_steps {
            if !(is_plain(index) && self.infos[index].allows(lead)) {
                return None;
            }
            index = index.wrapping_add_signed(self.stride(lead));
        }
        let rest_steps = rest_steps as isize;
        let length = f64::from(lead_steps) * lead.length() + rest_steps as f64;
        (is_plain(index) && self.run(index, rest, rest_steps).0 >= rest_steps)
            .then(|| self.cost_of(from, to, length))
    }
}

/// The two directions of a shortest way over open ground, and the steps in each. The second is
/// straight.
#[inline]
pub(super) fn legs(moves: Moves, from: Cell, to: Cell) -> [(Direction, i32); 2] {
    let (x, y) = (to.x - from.x, to.y - from.y);
    let across = Direction::new(if x < 0 { 4 } else { 0 });
    let down = Direction::new(if y < 0 { 6 } else { 2 });
    if moves == Moves::Four {
        return [(across, x.abs()), (down, y.abs())];
    }
    let diagonal = across.turned(if (x < 0) == (y < 0) { 1 } else { -1 });
    let straight = if x.abs() > y.abs() { across } else { down };
    [(diagonal, x.abs().min(y.abs())), (straight, (x.abs() - y.abs()).abs())]
}
