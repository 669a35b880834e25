//! Expanding a block: settling its own cells, and stepping out of it into its eight neighbours.

use fearless_simd::prelude::*;

use super::block::{Blocks, CELLS, Layout};
use super::frontier::Frontier;
use super::heuristic::Heuristic;
use super::line::{Line, NEVER, Rule, SIDE, half_costs, transposed};
use super::sweep::{self, IMPROVEMENT, Square};
use crate::grid::cell::{Cell, Direction};
use crate::grid::terrain::{BlockCosts, Costs, Terrain};

const LAST: usize = SIDE - 1;
const PLACES: [f64; SIDE] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
const IS_ODD: [f64; SIDE] = [0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0];

/// The search that a block is expanded in.
pub(super) struct Expansion<'a> {
    pub terrain: &'a Terrain,
    pub size: usize,
    pub rule: &'a Rule,
    pub heuristic: &'a Heuristic,
    pub blocks: &'a mut Blocks,
    pub frontier: &'a mut Frontier,
}

impl Expansion<'_> {
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, number: usize) {
        let (origin, rule) = (self.blocks.cell_at(number * CELLS), self.rule);
        let layout = match self.blocks.all[number].layout {
            Some(layout) => layout,
            None => {
                let layout = self.blocks.lay_out(self.terrain, self.size, origin);
                *self.blocks.all[number].layout.insert(layout)
            }
        };
        let ground = Ground { origin, costs: self.terrain.costs.around_block(origin), layout };
        let block = &mut self.blocks.all[number];
        let mut rows = [Line::splat(simd, NEVER); SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            *row = Line::from_slice(simd, &block.costs[y * SIDE..][..SIDE]);
        }

        let mut halves = [ground.row(simd, 1); SIDE];
        let (settled, [left, right]) = if layout.is_even {
            (sweep::cross_even(rows, halves[0], rule), [halves[0]; 2])
        } else {
            for (y, half) in halves.iter_mut().enumerate().skip(1) {
                *half = ground.row(simd, y + 1);
            }
            let square = Square { rows: halves, columns: transposed(&halves) };
            (sweep::settle(rows, &square, rule), [square.columns[0], square.columns[LAST]])
        };
        for (y, row) in settled.rows.iter().enumerate() {
            row.store_slice(&mut block.costs[y * SIDE..][..SIDE]);
        }
        let mut goals = block.goals;
        while goals != 0 {
            let place = goals.trailing_zeros() as usize;
            if block.costs[place] < NEVER {
                self.frontier.open_goal(number * CELLS + place, block.costs[place]);
            }
            goals &= goals - 1;
        }

        // Blocks begin on even rows, so the steps out of them up and down leave or enter odd ones.
        let (across_rows, across_columns) = (&rule.rows[1], &rule.columns);
        let north = rule.weights(across_rows, ground.row(simd, 0), halves[0]);
        self.enter_side::<S, 6>(&ground, north.backwards(settled.rows[0]));
        let south = rule.weights(across_rows, halves[LAST], ground.row(simd, SIDE + 1));
        self.enter_side::<S, 2>(&ground, south.forwards(settled.rows[LAST]));
        let west = rule.weights(across_columns, ground.column_beside(simd, 0), left);
        self.enter_side::<S, 4>(&ground, west.backwards(settled.columns[0]));
        let east = rule.weights(across_columns, right, ground.column_beside(simd, 1));
        self.enter_side::<S, 0>(&ground, east.forwards(settled.columns[LAST]));
        self.enter_corner::<1>(&ground, number);
        self.enter_corner::<3>(&ground, number);
        self.enter_corner::<5>(&ground, number);
        self.enter_corner::<7>(&ground, number);
    }

    /// Relaxes the nearest line of the block in a straight direction.
    #[inline(always)]
    fn enter_side<S: Simd, const WAY: u8>(&mut self, ground: &Ground<'_>, costs: Line<S>) {
        let (simd, way) = (costs.simd, Direction::new(WAY));
        let (cell, first) = ground.first_beyond(way);
        let stride = if way.is_vertical() { 1 } else { SIDE };
        let number = ground.layout.neighbours[way.index()] as usize;
        let known = &mut self.blocks.all[number].costs;
        let old = gathered(simd, &known[first..], stride);
        let improves = costs.simd_lt(old * IMPROVEMENT);
        if !improves.any_true() {
            return;
        }
        for (at, cost) in improves.select(costs, old).to_array().into_iter().enumerate() {
            known[first + at * stride] = cost;
        }
        let (center, places) = (self.heuristic.center(cell), Line::from_slice(simd, &PLACES));
        let (x, y) = match way.is_vertical() {
            true => (places + center.x, Line::splat(simd, center.y)),
            false => {
                let shifts = Line::from_slice(simd, &IS_ODD) * self.heuristic.shift;
                (shifts + center.x, places + center.y)
            }
        };
        let estimates = costs + self.heuristic.at(x, y);
        let least = improves.select(estimates, Line::splat(simd, NEVER)).reduce_min();
        self.frontier.open_block(self.blocks, number, least);
    }

    /// Relaxes the nearest cell of the block in a diagonal direction.
    #[inline(always)]
    fn enter_corner<const WAY: u8>(&mut self, ground: &Ground<'_>, own: usize) {
        let way = Direction::new(WAY);
        let ((dx, dy), (cell, place)) = (way.offset(), ground.first_beyond(way));
        // The two ends of the step, counted from the row and the column before the block's.
        let [(x, to_x), (y, to_y)] =
            [dx, dy].map(|sign| if sign > 0 { (SIDE, SIDE + 1) } else { (1, 0) });
        let lengths = &self.rule.rows[1];
        let length = if dx == dy { lengths.falling[0] } else { lengths.rising[0] };
        let step =
            ground.costs[y * Costs::ROW + x] * 0.5 + ground.costs[to_y * Costs::ROW + to_x] * 0.5;
        let cost = self.blocks.all[own].costs[(y - 1) * SIDE + x - 1] + step * length;
        let fits = |x: usize, y: usize| usize::from(ground.layout.places[y] >> x & 1);
        let is_legal =
            (fits(to_x, to_y) == 1) & (fits(x, to_y) + fits(to_x, y) >= self.rule.free_sides);
        let number = ground.layout.neighbours[way.index()] as usize;
        let known = &mut self.blocks.all[number].costs[place];
        if is_legal & (cost < *known * IMPROVEMENT) {
            *known = cost;
            self.frontier.open_block(self.blocks, number, cost + self.heuristic.at_cell(cell));
        }
    }
}

/// The cells of a block, and those that border on it.
struct Ground<'a> {
    origin: Cell,
    costs: &'a BlockCosts,
    layout: Layout,
}

impl Ground<'_> {
    /// The half costs of a row, counted from the one before the block.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, y: usize) -> Line<S> {
        let costs = Line::from_slice(simd, &self.costs[y * Costs::ROW + 1..][..SIDE]);
        half_costs(costs, (self.layout.places[y] >> 1) as u8)
    }

    /// The half costs of the column before the block, for side 0, or after it.
    #[inline(always)]
    fn column_beside<S: Simd>(&self, simd: S, side: usize) -> Line<S> {
        let costs = gathered(simd, &self.costs[Costs::ROW + side * (SIDE + 1)..], Costs::ROW);
        half_costs(costs, self.layout.beside[side])
    }

    /// The first of the cells that border on the block in a direction, and its place in its own.
    #[inline(always)]
    fn first_beyond(&self, way: Direction) -> (Cell, usize) {
        let (dx, dy) = way.offset();
        let [x, y] = [dx, dy].map(|sign| if sign > 0 { SIDE as i32 } else { sign });
        let place = (y as usize % SIDE) * SIDE + x as usize % SIDE;
        (Cell::new(self.origin.x + x, self.origin.y + y), place)
    }
}

/// A line of the numbers that lie `stride` apart.
#[inline(always)]
fn gathered<S: Simd>(simd: S, numbers: &[f64], stride: usize) -> Line<S> {
    let mut line = [0.0; SIDE];
    for (at, number) in line.iter_mut().enumerate() {
        *number = numbers[at * stride];
    }
    Line::from_slice(simd, &line)
}
