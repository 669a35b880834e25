//! The nearest of many goals, paths to many, matrices and fields.

use taut::Error;
use taut::grid::{Algorithm, Cell, Grid, Moves, Query};
use taut_scenes::Rng;

use crate::model::{Model, Walker, assert_close, assert_outcome, for_models, pick};

fn some_cells(model: &Model, rng: &mut Rng, walker: Walker, counts: &[usize]) -> Vec<Cell> {
    (0..pick(rng, counts)).map(|_| model.likely_place(rng, walker)).collect()
}

#[test]
fn the_nearest_of_many_goals_has_the_least_distance() {
    for_models(400, |model, rng| {
        let walker = Walker::random(rng);
        let from = model.likely_place(rng, walker);
        let distances = model.distances(&[from], walker);
        for algorithm in [Algorithm::Fastest, Algorithm::AStar] {
            let goals = some_cells(model, rng, walker, &[1, 2, 8, 9, 40]);
            let found =
                model.grid.find(Query::to_any(from, &goals).agent(walker).algorithm(algorithm));
            let rank = |&&goal: &&Cell| {
                (distances[model.index(goal)].to_bits(), !model.fits(goal, walker))
            };
            let best = *goals.iter().min_by_key(rank).unwrap();
            let goal = found.as_ref().map_or(best, |path| goals[path.goal_index()]);
            model.check(&found, [from, goal], walker, &distances);
            let outcome = |to| model.outcome([from, to], walker, &distances);
            assert_outcome(outcome(goal), outcome(best));
        }
    });
}

#[test]
fn paths_to_many_goals_match_dijkstra() {
    for_models(300, |model, rng| {
        let walker = Walker::random(rng);
        let from = model.likely_place(rng, walker);
        let distances = model.distances(&[from], walker);
        for _ in 0..3 {
            let goals = some_cells(model, rng, walker, &[0, 1, 3, 8, 30, 300]);
            let paths = model.grid.paths(from, &goals, walker).unwrap();
            assert_eq!(paths.len(), goals.len());
            for (index, (found, goal)) in paths.iter().zip(goals).enumerate() {
                model.check(found, [from, goal], walker, &distances);
                assert!(found.iter().all(|path| path.goal_index() == index));
            }
        }
    });
}

#[test]
fn a_matrix_matches_dijkstra() {
    for_models(60, |model, rng| {
        let walker = Walker::random(rng);
        let cells = some_cells(model, rng, walker, &[0, 1, 4, 12]);
        let matrix = model.grid.matrix(&cells, walker).unwrap();
        assert_eq!(matrix.rows(), cells.len());
        for (row, &from) in cells.iter().enumerate() {
            let distances = model.distances(&[from], walker);
            for (column, &to) in cells.iter().enumerate() {
                let expected = model.outcome([from, to], walker, &distances);
                assert_outcome(matrix.distance(row, column), expected);
            }
        }
    });
}

#[test]
fn a_matrix_between_two_lists_matches_single_queries_unless_stopped() {
    for_models(30, |model, rng| {
        let walker = Walker::random(rng);
        let [starts, goals] = [(); 2].map(|()| some_cells(model, rng, walker, &[1, 3, 7]));
        let matrix = model.grid.matrix_between(&starts, &goals, walker, || false).unwrap();
        assert_eq!((matrix.rows(), matrix.columns()), (starts.len(), goals.len()));
        for (row, from) in starts.iter().enumerate() {
            for (column, to) in goals.iter().enumerate() {
                let path = model.grid.find(Query::new(from, to).agent(walker));
                assert_outcome(matrix.distance(row, column), path.map(|path| path.cost()));
            }
        }
    });
    let stopped = Grid::new(2, 2).unwrap().matrix_between([[0, 0]], [[1, 1]], Moves::Four, || true);
    assert_eq!(stopped.err(), Some(Error::Cancelled));
}

#[test]
fn a_field_matches_dijkstra_on_the_grid_as_it_was() {
    for_models(150, |model, rng| {
        let walker = Walker::random(rng);
        let goal = model.likely_place(rng, walker);
        let budget = pick(rng, &[f64::INFINITY, f64::INFINITY, 0.0, 6.01, 90.01]);
        let field = match model.grid.field_within(goal, budget, walker) {
            Ok(field) => field,
            Err(error) => return assert!(error == Error::GoalBlocked && !model.fits(goal, walker)),
        };
        model.grid.set_blocked(goal, true).unwrap();

        let distances = model.distances(&[goal], walker);
        let mut listed = field.cells();
        for from in model.cells() {
            let expected = match model.outcome([from, goal], walker, &distances) {
                Ok(distance) if distance > budget => Err(Error::TooLong),
                Err(Error::Unreachable) if budget.is_finite() => Err(Error::TooLong),
                outcome => outcome,
            };
            assert_outcome(field.distance(from), expected.clone());
            let Ok(distance) = expected else {
                assert_eq!(field.next_cell(from).err(), expected.err());
                continue;
            };
            assert_eq!(listed.next(), Some((from, field.distance(from).unwrap())));
            let next = field.next_cell(from).unwrap();
            let step = if from == goal { Some(0.0) } else { model.step(from, next, walker) };
            assert_close(step.unwrap() + distances[model.index(next)], distance);
            if rng.chance(0.02) {
                model.check(&field.path(from), [from, goal], walker, &distances);
            }
        }
        assert_eq!(listed.next(), None);
    });
}
