//! A lower bound on the cost from cells to the nearest goal, for a line of them at once.

use std::f64::consts::SQRT_2;

use fearless_simd::prelude::*;

use super::line::{Line, NEVER};
use crate::geometry::Extremes;
use crate::grid::cell::Cell;
use crate::grid::search::goal_set::MAX_ESTIMATED;
use crate::grid::{Agent, Moves};
use crate::{Bounds, Point};

/// The octile, Manhattan or hexagonal distance to the goals, times the lowest cost on the map.
#[derive(Clone, Default)]
pub(super) struct Heuristic {
    /// The centres of a few goals, or the box round those of many.
    boxes: Vec<Bounds>,
    /// Each distance is the greater of two weighted sums of the offsets in x and in y.
    weights: [Point; 2],
    /// How far odd rows are shifted.
    pub shift: f64,
}

impl Heuristic {
    pub fn reset(&mut self, goals: &[Cell], agent: Agent, cheapest: f64) {
        let step = agent.row_step_length();
        let (weights, shift) = match agent.moves {
            Moves::Four => ([[1.0, 1.0]; 2], 0.0),
            Moves::Hex => ([[0.0, step], [1.0, step - 0.5]], 0.5),
            _ => ([[1.0, SQRT_2 - 1.0], [SQRT_2 - 1.0, 1.0]], 0.0),
        };
        (self.weights, self.shift) = (weights.map(|pair| Point::from(pair) * cheapest), shift);
        let centers = goals.iter().map(|&goal| center(goal, shift));
        self.boxes.clear();
        match goals.len() {
            ..=MAX_ESTIMATED => self.boxes.extend(centers.map(Bounds::at)),
            _ => self.boxes.extend(Bounds::around(centers)),
        }
    }

    #[inline(always)]
    pub fn center(&self, cell: Cell) -> Point {
        center(cell, self.shift)
    }

    /// The bound for the cells with these centres.
    #[inline(always)]
    pub fn at<S: Simd>(&self, x: Line<S>, y: Line<S>) -> Line<S> {
        let (mut least, [a, b]) = (Line::splat(x.simd, NEVER), self.weights);
        for Bounds { min, max } in &self.boxes {
            let dx = (x.greater(min.x).lesser(max.x) - x).abs();
            let dy = (y.greater(min.y).lesser(max.y) - y).abs();
            least = least.lesser((dx * a.x + dy * a.y).greater(dx * b.x + dy * b.y));
        }
        least
    }

    /// The bound for one cell.
    #[inline(always)]
    pub fn at_cell(&self, cell: Cell) -> f64 {
        let (Point { x, y }, [a, b], mut least) = (self.center(cell), self.weights, NEVER);
        for Bounds { min, max } in &self.boxes {
            let offset = Point::new(x.max(min.x).min(max.x) - x, y.max(min.y).min(max.y) - y).abs();
            least = least.min(offset.dot(a).max(offset.dot(b)));
        }
        least
    }
}

#[inline(always)]
fn center(cell: Cell, shift: f64) -> Point {
    Point::new(f64::from(cell.x) + shift * f64::from(cell.y & 1), f64::from(cell.y))
}
