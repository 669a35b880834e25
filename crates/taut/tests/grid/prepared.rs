//! Prepared grids, against plain Dijkstra and against the grid itself.

use taut::Error;
use taut::grid::{Agent, Cell, Grid, Moves, Path, Query};
use taut_scenes::Rng;

use crate::model::{Model, Walker, assert_outcome, for_models};

fn check_against_dijkstra(model: &Model, rng: &mut Rng, walker: Walker, places: &[Cell]) {
    let prepared = model.grid.prepare(walker).unwrap();
    let starts = [0; 3].map(|_| places[rng.below(places.len())]);
    let matrix = prepared.matrix_between(starts, places, || false).unwrap();
    for (row, from) in starts.into_iter().enumerate() {
        let distances = model.distances(&[from], walker);
        for (column, &to) in places.iter().enumerate() {
            model.check(&prepared.path(from, to), [from, to], walker, &distances);
            model.check(&prepared.path(to, from), [to, from], walker, &distances);
            for found in [prepared.distance(from, to), matrix.distance(row, column)] {
                assert_outcome(found, model.outcome([from, to], walker, &distances));
            }
        }
    }
}

/// Large grids whose every cell is a node take too long to prepare in a test.
fn is_quick(model: &Model) -> bool {
    model.grid.free_cells() < if model.grid.has_costs() { 1500 } else { 5000 }
}

#[test]
fn match_dijkstra_for_every_rule_cost_and_size() {
    for_models(250, |model, rng| {
        let walker = Walker::random(rng);
        let places: Vec<Cell> = (0..25).map(|_| model.likely_place(rng, walker)).collect();
        if is_quick(model) {
            check_against_dijkstra(model, rng, walker, &places);
        }
    });
}

#[test]
fn match_dijkstra_over_long_runs_and_patches_of_cost() {
    let mut rng = Rng::new(1);
    for (width, height, size, pillars) in [(600, 12, 1, 6), (9, 600, 2, 4), (150, 75, 57, 1)] {
        for &moves in Moves::ALL {
            let mut model = Model::new(width, height, vec![false; width * height]);
            for _ in 0..pillars {
                let pillar = model.any_cell(&mut rng);
                model.block(pillar, pillar, true);
            }
            let walker = Walker::new(moves, size);
            let free: Vec<Cell> = model.cells().filter(|&cell| model.fits(cell, walker)).collect();
            let places: Vec<Cell> = (0..30).map(|_| free[rng.below(free.len())]).collect();
            check_against_dijkstra(&model, &mut rng, walker, &places);
            for (ends, cost) in places.chunks(2).zip([0.3, 4.0, 1.1]) {
                model.paint(ends[0], ends[1], cost);
            }
            check_against_dijkstra(&model, &mut rng, walker, &places);
        }
    }
}

#[test]
fn take_every_option_of_a_query() {
    for_models(100, |model, rng| {
        let walker = Walker::random(rng);
        if !is_quick(model) {
            return;
        }
        let prepared = model.grid.prepare(walker).unwrap();
        let length = |path: &Result<Path, Error>| path.clone().map(|path| path.cost());
        for _ in 0..8 {
            let from = model.likely_place(rng, walker);
            let goals: Vec<Cell> = (0..1 + rng.below(4)).map(|_| model.any_cell(rng)).collect();
            let limit = [f64::INFINITY, rng.below(30) as f64][rng.below(2)];
            let query = Query::to_any(from, &goals).agent(walker).max_length(limit);
            let query = query.nearest(rng.chance(0.3));
            let found = prepared.find(query.clone());
            assert_outcome(length(&found), length(&model.grid.find(query)));
            assert!(found.iter().all(|p| p.goal_moved() || p.end() == goals[p.goal_index()]));

            let expected = model.grid.paths(from, &goals, walker).unwrap();
            for (found, expected) in prepared.paths(from, &goals).unwrap().iter().zip(&expected) {
                assert_outcome(length(found), length(expected));
                assert!(found.iter().zip(expected).all(|(a, b)| a.goal_index() == b.goal_index()));
            }
        }
    });
}

#[test]
fn ignore_later_edits_and_tell_of_them() {
    let mut grid = Grid::new(5, 1).unwrap();
    let prepared = grid.prepare(Moves::Four).unwrap();
    assert!(prepared.is_current(&grid));
    grid.set_blocked([2, 0], true).unwrap();
    assert!(!prepared.is_current(&grid));
    assert_eq!(prepared.distance([0, 0], [4, 0]), Ok(4.0));
}

#[test]
fn refuse_bad_input_by_name() {
    let mut grid = Grid::new(3, 3).unwrap();
    let message = |error: Error| error.to_string();
    assert!(message(grid.prepare(Agent::default().size(0)).unwrap_err()).contains("size is 0"));
    let too_wide = grid.prepare(Agent::default().size(4)).unwrap();
    assert_eq!(too_wide.distance([0, 0], [0, 0]), Err(Error::StartBlocked));

    let (prepared, good, bad) = (grid.prepare(Moves::Four).unwrap(), [0, 0], [3, 0]);
    assert_eq!(
        message(prepared.find(Query::new(good, good)).unwrap_err()),
        "the query has moves eight and size 1, but the grid was prepared for moves four and size 1"
    );
    assert!(message(prepared.path(bad, good).unwrap_err()).starts_with("the start is (3, 0)"));
    assert!(message(prepared.distance(good, bad).unwrap_err()).starts_with("the goal is (3, 0)"));
    assert!(message(prepared.paths(good, [good, bad]).unwrap_err()).starts_with("goal 1 is"));
    assert!(message(prepared.matrix([good, bad]).unwrap_err()).starts_with("cell 1 is"));
    assert_eq!(prepared.matrix_between([good], [good], || true), Err(Error::Cancelled));

    grid.set_rect_cost(good, [2, 2], 1e308).unwrap();
    assert!(message(grid.prepare(Moves::Four).unwrap_err()).contains("too large to add up"));
}
