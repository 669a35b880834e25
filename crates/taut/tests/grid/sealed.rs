//! Goals that are cut off. Work is counted in steps, never in time.

use taut::grid::{Cell, Grid, Path, Query};
use taut::{Error, Progress};

use crate::model::{Walker, for_models};

const UNREACHABLE: Progress<Path> = Progress::Done(Err(Error::Unreachable));

fn after(steps: usize, grid: &Grid, from: [i32; 2], to: [i32; 2]) -> Progress<Path> {
    grid.search(Query::new(from, to)).unwrap().advance(grid, steps)
}

fn pillars(side: usize) -> Grid {
    Grid::from_fn(side, side, |x, y| x % 4 == 1 && y % 4 == 1).unwrap()
}

#[test]
fn a_small_sealed_room_is_noticed_without_flooding_the_map() {
    let mut grid = pillars(1024);
    grid.set_rect_blocked([500, 500], [512, 512], true).unwrap();
    grid.set_rect_blocked([501, 501], [511, 511], false).unwrap();
    assert_eq!(after(1000, &grid.clone(), [0, 0], [506, 506]), UNREACHABLE);
    assert_eq!(after(0, &grid, [502, 503], [1000, 0]), UNREACHABLE);
}

#[test]
fn two_halves_are_remembered_until_an_edit_joins_them() {
    let mut grid = pillars(256);
    grid.set_rect_blocked([128, 0], [129, 255], true).unwrap();
    assert_eq!(after(100, &grid, [0, 0], [255, 255]), Progress::Pending);
    assert_eq!(grid.path([0, 0], [255, 255]), Err(Error::Unreachable));

    for (cell, blocked) in [([5, 5], false), ([6, 6], true), ([201, 5], false), ([128, 10], false)]
    {
        grid.set_blocked(cell, blocked).unwrap();
        assert_eq!(after(0, &grid, [20, 100], [200, 8]), UNREACHABLE);
    }
    assert_eq!(after(0, &grid, [200, 8], [128, 10]), UNREACHABLE);
    grid.set_blocked([129, 10], false).unwrap();
    assert_eq!(grid.path([120, 10], [140, 10]).unwrap().length(), 20.0);
}

#[test]
fn opening_a_closet_does_not_make_a_half_be_flooded_again() {
    let mut grid = pillars(256);
    grid.set_rect_blocked([128, 0], [129, 255], true).unwrap();
    for x in [40, 200] {
        grid.set_rect_blocked([x, 40], [x + 10, 50], true).unwrap();
        grid.set_rect_blocked([x + 1, 41], [x + 9, 49], false).unwrap();
    }
    assert_eq!(grid.path([0, 0], [255, 255]), Err(Error::Unreachable));
    for door in [[40, 44], [200, 44]] {
        grid.set_blocked(door, false).unwrap();
    }
    assert_eq!(after(0, &grid, [45, 45], [205, 45]), UNREACHABLE);
    assert!(grid.path([0, 0], [45, 45]).is_ok() && grid.path([255, 0], [205, 45]).is_ok());
}

#[test]
fn what_is_remembered_stays_true_as_cells_are_freed() {
    for_models(150, |model, rng| {
        let walker = Walker::random(rng);
        let wall = model.any_cell(rng);
        model.block(Cell::new(wall.x, 0), Cell::new(wall.x, model.height - 1), true);
        for _ in 0..10 {
            let from = model.likely_place(rng, walker);
            let distances = model.distances(&[from], walker);
            let mut goals: Vec<Cell> = (0..4).map(|_| model.likely_place(rng, walker)).collect();
            goals.push(Cell::new(wall.x, from.y));
            for to in goals {
                let found = model.grid.find(Query::new(from, to).agent(walker));
                model.check(&found, [from, to], walker, &distances);
            }
            for _ in 0..6 {
                let cell = model.any_cell(rng);
                let cell = if rng.chance(0.1) { Cell::new(wall.x, cell.y) } else { cell };
                model.block(cell, cell, rng.chance(0.2));
            }
        }
    });
}
