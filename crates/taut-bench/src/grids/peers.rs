//! The pathfinding and grid_pathfinding crates, set up as their documentation shows.

use std::hint::black_box;

use anyhow::{Result, ensure};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use taut::grid::{Cell, Grid};
use taut_formats::QueryRow;

use crate::bench::timed;

/// Lengths as whole numbers, which are what the crate is fastest with.
const STRAIGHT: u32 = 10_000;
const DIAGONAL: u32 = 14_142;

/// The start and the goal of a query on a grid.
pub fn ends(row: &QueryRow) -> [Cell; 2] {
    [row.from, row.to].map(|point| Cell::new(point.x as i32, point.y as i32))
}

/// `pathfinding::astar` with eight moves and the octile heuristic, or on hexagons.
pub struct AStar {
    /// Row after row, with 0 for a blocked cell and a frame of those all round.
    costs: Vec<u8>,
    stride: usize,
    find: fn(&Self, &QueryRow) -> Option<f64>,
}

impl AStar {
    /// The grid's costs must be small whole numbers, of which the least is 1.
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let cost = |index: usize| {
            let cell = Cell::new((index % stride) as i32 - 1, (index / stride) as i32 - 1);
            grid.cost(cell).ok().filter(|_| grid.is_free(cell)).map_or(0, |cost| cost as u8)
        };
        let costs = (0..stride * (grid.height() + 2)).map(cost).collect();
        let find = if grid.has_costs() { Self::length::<true> } else { Self::length::<false> };
        Self { costs, stride, find }
    }

    /// The grid must have no costs.
    pub fn on_hexagons(grid: &Grid) -> Self {
        Self { find: Self::length_on_hexagons, ..Self::new(grid) }
    }

    /// The mean microseconds of the queries, if it finds the lengths that are given.
    pub fn run(&self, rows: &[QueryRow], lengths: &[Option<f64>]) -> Result<f64> {
        let find = self.find;
        let (micros, found) = timed(|| rows.iter().map(|row| find(self, row)).collect::<Vec<_>>());
        for ((row, found), expected) in rows.iter().zip(found).zip(lengths) {
            let agrees = match (found, expected) {
                (Some(found), Some(expected)) => (found - expected).abs() <= 2e-5 * expected,
                _ => found == *expected,
            };
            ensure!(agrees, "line {}: pathfinding gave {found:?}, not {expected:?}", row.line);
        }
        Ok(micros / rows.len() as f64)
    }

    fn length_on_hexagons(&self, row: &QueryRow) -> Option<f64> {
        // The frame of blocked cells makes the even rows the shifted ones.
        let [from, to] = ends(row).map(|cell| (cell.x + 1, cell.y + 1));
        let successors = |&(x, y): &(i32, i32)| {
            let left = x - (y & 1);
            let around = [
                (x - 1, y),
                (x + 1, y),
                (left, y - 1),
                (left + 1, y - 1),
                (left, y + 1),
                (left + 1, y + 1),
            ];
            let is_free =
                |&(x, y): &(i32, i32)| self.costs[y as usize * self.stride + x as usize] > 0;
            around.into_iter().filter(is_free).map(|cell| (cell, 1))
        };
        let steps = |&(x, y): &(i32, i32)| {
            let (halves, rows) =
                ((2 * x - (y & 1)).abs_diff(2 * to.0 - (to.1 & 1)), y.abs_diff(to.1));
            rows + halves.saturating_sub(rows) / 2
        };
        let found = pathfinding::prelude::astar(&from, successors, steps, |cell| *cell == to);
        black_box(found).map(|(_, length)| f64::from(length))
    }

    fn length<const WEIGHTED: bool>(&self, row: &QueryRow) -> Option<f64> {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let [from, to] = ends(row).map(|cell| (cell.x + 1, cell.y + 1));
        let cost = |x: i32, y: i32| u32::from(self.costs[y as usize * self.stride + x as usize]);
        let successors = |&(x, y): &(i32, i32)| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let there = cost(x + dx, y + dy);
                let is_legal = there > 0 && cost(x + dx, y) > 0 && cost(x, y + dy) > 0;
                let length = if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
                let price = if WEIGHTED { length / 2 * (cost(x, y) + there) } else { length };
                is_legal.then_some(((x + dx, y + dy), price))
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(to.0), y.abs_diff(to.1));
            STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
        };
        let found = pathfinding::prelude::astar(&from, successors, octile, |cell| *cell == to);
        black_box(found).map(|(_, length)| f64::from(length) / f64::from(STRAIGHT))
    }
}

/// Jump point search with its tables filled beforehand. It cuts corners, so its lengths differ.
pub struct Jumping(PathingGrid);

impl Jumping {
    pub fn new(grid: &Grid) -> Self {
        let mut pathing = PathingGrid::new(grid.width(), grid.height(), true);
        for (x, y) in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y))) {
            pathing.set(x as i32, y as i32, !grid.is_free([x, y]));
        }
        pathing.initialize();
        pathing.generate_components();
        Self(pathing)
    }

    /// The mean microseconds of the queries, if it finds a path for each that has one.
    pub fn run(&self, rows: &[QueryRow], lengths: &[Option<f64>]) -> Result<f64> {
        let finds = |row: &QueryRow| {
            let [from, to] = ends(row).map(|cell| grid_util::point::Point::new(cell.x, cell.y));
            black_box(self.0.get_waypoints_single_goal(from, to, false)).is_some()
        };
        let (micros, found) = timed(|| rows.iter().map(finds).collect::<Vec<_>>());
        let missed = found.iter().zip(lengths).any(|(found, length)| !found && length.is_some());
        ensure!(!missed, "grid_pathfinding missed a path");
        Ok(micros / rows.len() as f64)
    }
}
