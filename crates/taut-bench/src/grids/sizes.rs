//! What stays the same when a grid grows.

use anyhow::{Result, ensure};
use taut::Error;
use taut::grid::{Cell, Grid};
use taut_scenes::Rng;

use crate::bench::{Bench, ROUNDS, best, timed};
use crate::table::Target::AtMost;
use crate::table::{Table, figure, times};

const SIDES: [usize; 2] = [256, 4096];
const DENSITY: f64 = 0.2;
const EDITS: usize = 100_000;
const QUERIES: usize = 2_000;
/// How far the goal of a short query may be from its start, in x and in y.
const SHORT: usize = 20;

pub fn run(bench: &Bench) -> Result<()> {
    if !bench.wants("sizes") {
        return Ok(());
    }
    let [small, large] = SIDES.map(|side| {
        let walls = taut_scenes::random_walls(side, side, DENSITY, 1);
        best(|| measure(Grid::from_blocked(side, side, &walls.blocked)?))
    });
    let (small, large) = (small?, large?);
    let mut table = Table::new(
        "From 256² to 4,096² cells (`sizes`)",
        format!(
            "Best of {ROUNDS}, on random walls of density {DENSITY}. Edits and queries are at random \
             places, and a short query's ends are up to {SHORT} rows and columns apart."
        ),
        &["Work", "256²", "4,096²", "Growth"],
    );
    let mut row = |work: &str, index: usize, most: f64, is_growth: bool| {
        let (small, large) = (small[index], large[index]);
        let (judged, growth) = match is_growth {
            true => (large / small, times(large / small)),
            false => (small.max(large), String::new()),
        };
        table.row(&[&work, &figure(small), &figure(large), &growth], judged, AtMost(most));
    };
    row("bytes a cell, idle", 0, 1.0, false);
    row("change a cell, µs", 1, 1.0, false);
    row("change a cell, µs", 1, 3.0, true);
    row("short query, µs", 2, 3.0, true);
    row("free a cell, then ask for a sealed-off goal, µs", 3, 3.0, true);
    Ok(())
}

/// Bytes a cell; then microseconds to edit, to ask a short way and to ask in vain.
fn measure(mut grid: Grid) -> Result<[f64; 4]> {
    let (mut rng, side) = (Rng::new(2), grid.width());
    let mut near = |corner: Cell, span: usize| {
        Cell::new(corner.x + rng.below(span) as i32, corner.y + rng.below(span) as i32)
    };
    let origin = Cell::new(0, 0);

    let (mut short, mut found) = (0.0, 0);
    while found < QUERIES {
        let corner = near(origin, side - SHORT);
        let (from, to) = (near(corner, SHORT), near(corner, SHORT));
        if let (micros, Ok(_)) = timed(|| grid.path(from, to)) {
            (short, found) = (short + micros, found + 1);
        }
    }

    let cells: Vec<Cell> = (0..EDITS).map(|_| near(origin, side)).collect();
    let flips: Vec<(Cell, bool)> = cells.iter().map(|&cell| (cell, grid.is_free(cell))).collect();
    let (edits, edited) = timed(|| {
        flips.iter().try_for_each(|&(cell, _)| grid.set_blocked(cell, grid.is_free(cell)))
    });
    edited?;
    flips.iter().try_for_each(|&(cell, was_free)| grid.set_blocked(cell, !was_free))?;

    // A wall parts the map in two, so that neither side is quick to flood.
    let (middle, last) = (side / 2, side - 1);
    grid.set_rect_blocked([0, middle - 8], [last, middle + 8], false)?;
    grid.set_rect_blocked([0, middle], [last, middle], true)?;
    let goal = Cell::from([0, middle + 1]);
    ensure!(grid.path([0, middle - 1], goal) == Err(Error::Unreachable), "the wall has a gap");
    let starts: Vec<Cell> = (0..QUERIES).map(|_| near(origin, middle)).collect();
    let (in_vain, all_failed) = timed(|| {
        starts.iter().all(|&start| {
            grid.set_blocked(start, false).is_ok()
                && grid.path(start, goal) == Err(Error::Unreachable)
        })
    });
    ensure!(all_failed, "a path crossed the wall");

    let bytes = (grid.memory_usage() + grid.cache_usage()) as f64 / (side * side) as f64;
    Ok([bytes, edits / EDITS as f64, short / QUERIES as f64, in_vain / QUERIES as f64])
}
