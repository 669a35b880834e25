//! Ends that may move.

use taut::Error;
use taut::grid::{Algorithm, Cell, Grid, Query};

use crate::model::{Walker, assert_close, for_models, pick};

/// Those of `cells` that are closest to some target.
fn closest(cells: impl Iterator<Item = Cell>, targets: &[Cell]) -> Vec<Cell> {
    let apart = |a: Cell| targets.iter().map(|b| (a.x - b.x).pow(2) + (a.y - b.y).pow(2)).min();
    let mut cells: Vec<Cell> = cells.collect();
    let least = cells.iter().filter_map(|&cell| apart(cell)).min();
    cells.retain(|&cell| apart(cell) == least);
    cells
}

#[test]
fn the_ends_move_as_little_as_they_can() {
    for_models(300, |model, rng| {
        let walker = Walker::random(rng);
        for _ in 0..4 {
            let from = model.any_cell(rng);
            let goals: Vec<Cell> =
                (0..pick(rng, &[1, 1, 3])).map(|_| model.any_cell(rng)).collect();
            let algorithm = pick(rng, &[Algorithm::Fastest, Algorithm::Fastest, Algorithm::AStar]);
            let query = Query::to_any(from, &goals).agent(walker).algorithm(algorithm);
            let found = model.grid.find(query.nearest(true));

            let starts = closest(model.cells().filter(|&cell| model.fits(cell, walker)), &[from]);
            if starts.is_empty() {
                return assert_eq!(found, Err(Error::StartBlocked));
            }
            let distances = model.distances(&starts, walker);
            let distance = |&cell: &Cell| distances[model.index(cell)];
            let ends = closest(model.cells().filter(|cell| distance(cell).is_finite()), &goals);

            let path = found.unwrap();
            model.check_steps(&path, walker);
            assert!(starts.contains(&path.start()) && ends.contains(&path.end()));
            assert_close(path.length(), ends.iter().map(distance).fold(f64::INFINITY, f64::min));
            assert_eq!(path.start_moved(), path.start() != from);
            assert_eq!(path.goal_moved(), !goals.contains(&path.end()));
            assert!(
                closest(goals.iter().copied(), &[path.end()]).contains(&goals[path.goal_index()])
            );
            model.edit(rng);
        }
    });
}

#[test]
fn a_goal_among_thousands_of_pockets_needs_few_searches() {
    let grid = Grid::from_fn(400, 200, |x, y| x >= 200 && (x + y) % 2 == 0).unwrap();
    let mut search = grid.search(Query::new([0, 0], [399, 100]).nearest(true)).unwrap();
    let taut::Progress::Done(Ok(path)) = search.advance(&grid, 20_000) else { panic!("too slow") };
    assert_eq!(path.end(), Cell::new(200, 99));
}
