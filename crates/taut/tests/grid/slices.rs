//! Searches that run a little at a time.

use std::f64::consts::SQRT_2;

use taut::grid::{Algorithm, Field, Grid, Moves, Path, Query, Search, Visit};
use taut::{Error, Progress};

use crate::model::{Walker, assert_close, for_models, pick};

#[test]
fn slices_give_the_result_of_one_call_and_say_when_it_is_outdated() {
    for_models(300, |model, rng| {
        let walker = Walker::random(rng);
        let goals = [model.likely_place(rng, walker), model.any_cell(rng)];
        let query = Query::to_any(model.likely_place(rng, walker), &goals[..pick(rng, &[1, 2])]);
        let query = query.agent(walker).nearest(rng.chance(0.3));
        let expected = model.fresh_grid().find(query.clone());
        let (edits, steps) = (rng.chance(0.6), pick(rng, &[1, 7, 300]));

        let mut search = model.grid.search(query.clone()).unwrap();
        let progress = loop {
            match search.advance(&model.grid, steps) {
                Progress::Pending if edits => model.edit(rng),
                Progress::Pending => _ = model.grid.find(query.clone().max_length(3.0)),
                progress => break progress,
            }
        };
        if let Progress::Done(found) = progress {
            assert_eq!(found, expected);
            match found {
                Ok(path) => model.check_steps(&path, walker),
                Err(error) => assert_eq!(model.grid.find(query), Err(error)),
            }
        } else {
            assert!(edits);
            assert_eq!(progress, Progress::Outdated(expected));
        }
    });
}

#[test]
fn only_edits_that_touch_a_path_outdate_it() {
    let mut grid = Grid::new(9, 3).unwrap();
    let found = grid.path([0, 0], [8, 0]);
    let mut search = grid.search(Query::new([0, 0], [8, 0])).unwrap();
    grid.set_blocked([4, 1], true).unwrap();
    assert_eq!(search.advance(&grid, 100), Progress::Done(found.clone()));
    grid.set_cost([4, 0], 2.0).unwrap();
    assert_eq!(search.advance(&grid, 100), Progress::Outdated(found));
}

#[test]
fn an_edit_that_changes_nothing_outdates_nothing() {
    let mut grid = Grid::from_text(".#.").unwrap();
    let mut search = grid.search(Query::new([0, 0], [1, 0])).unwrap();
    grid.set_blocked([1, 0], true).unwrap();
    grid.set_cost([0, 0], 1.0).unwrap();
    assert_eq!(search.advance(&grid, 1), Progress::Done(Err(Error::GoalBlocked)));
    grid.set_blocked([1, 0], false).unwrap();
    assert_eq!(search.advance(&grid, 1), Progress::Outdated(Err(Error::GoalBlocked)));
}

#[test]
fn a_stop_test_that_is_always_true_still_lets_the_search_end() {
    let maze = taut_scenes::maze(101, 101, 5);
    let grid = Grid::from_blocked(maze.width, maze.height, &maze.blocked).unwrap();
    let query = Query::new([0, 0], [100, 100]).nearest(true);
    let mut search = grid.search(query.clone()).unwrap();
    let slices = (1..10_000).find(|_| search.advance_until(&grid, || true) != Progress::Pending);
    assert!(slices > Some(1));
    assert_eq!(search.advance(&grid, 0), Progress::Done(grid.find(query)));
}

#[test]
fn a_step_of_a_classic_search_closes_an_open_cell_of_least_f() {
    for_models(60, |model, rng| {
        let walker = Walker::random(rng);
        let (from, to) = (model.likely_place(rng, walker), model.likely_place(rng, walker));
        let algorithm = pick(rng, &[Algorithm::AStar, Algorithm::Dijkstra]);
        let (since, remaining) = (model.distances(&[from], walker), model.distances(&[to], walker));
        let query = Query::new(from, to).agent(walker).algorithm(algorithm);
        let mut search = model.grid.search(query).unwrap();

        for closed in 0..80 {
            let (done, open): (Vec<Visit>, Vec<Visit>) =
                search.explored().into_iter().partition(Visit::is_closed);
            let Some(least) = open.iter().map(Visit::f).reduce(f64::min) else { break };
            assert_eq!(done.len(), closed);
            let progress = search.advance(&model.grid, 1);

            let now = open.iter().map(|before| search.visit(before.cell()).unwrap());
            let [visit] = now.filter(Visit::is_closed).collect::<Vec<_>>()[..] else { panic!() };
            let cell = visit.cell();
            assert_close(visit.f(), least);
            assert_close(visit.g(), since[model.index(cell)]);
            assert!(visit.h() <= remaining[model.index(cell)] * (1.0 + 1e-12));
            assert!(visit.parent().map_or(cell == from, |p| model.step(p, cell, walker).is_some()));
            let (dx, dy) = (f64::from((cell.x - to.x).abs()), f64::from((cell.y - to.y).abs()));
            match (algorithm, walker.moves) {
                (Algorithm::Dijkstra, _) => assert_eq!(visit.h(), 0.0),
                _ if model.grid.has_costs() => {}
                (_, Moves::Four) => assert_close(visit.h(), dx + dy),
                (_, Moves::Hex) => assert!(visit.h() >= 0.6 * dx.max(dy)),
                _ => assert_close(visit.h(), dx.max(dy) + (SQRT_2 - 1.0) * dx.min(dy)),
            }
            if progress != Progress::Pending {
                break;
            }
        }
    });
}

#[test]
fn ties_do_not_make_a_search_explore_open_ground() {
    let mut grid = Grid::new(300, 300).unwrap();
    for far_cost in [1.0, 7.0] {
        grid.set_cost([0, 299], far_cost).unwrap();
        let query = Query::new([0, 0], [299, 120]).algorithm(Algorithm::AStar);
        assert!(matches!(grid.search(query).unwrap().advance(&grid, 300), Progress::Done(Ok(_))));
    }
}

#[test]
fn all_that_a_game_keeps_can_cross_threads() {
    fn shared<T: Clone + Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(move || value.clone()).join().unwrap()
    }
    let grid: Grid = shared(Grid::new(4, 1).unwrap());
    let field: Field = shared(grid.field([3, 0], Moves::Eight).unwrap());
    let mut search: Search = shared(grid.search(Query::new([0, 0], [3, 0])).unwrap());
    let path: Path = shared(field.path([0, 0]).unwrap());
    assert_eq!(search.advance(&grid, 10), Progress::Done(Ok(path)));
}

#[test]
fn costs_do_not_make_a_search_explore_ties_or_expand_cells_again_and_again() {
    let steps_suffice = |grid: &Grid, steps: usize| {
        let mut search = grid.search(Query::new([0, 0], [299, 140])).unwrap();
        matches!(search.advance(grid, steps), Progress::Done(Ok(_)))
    };
    let mut plain = Grid::new(300, 300).unwrap();
    plain.set_cost([0, 299], 5.0).unwrap();
    assert!(steps_suffice(&plain, 1000));

    // All paths across the upper half cost less than one typical step.
    let mut rng = taut_scenes::Rng::new(1);
    let cost = |index| rng.between(1.0, 9.0) * if index < 300 * 150 { 1e-9 } else { 1e9 };
    let lopsided = Grid::from_costs(300, 300, &(0..300 * 300).map(cost).collect::<Vec<_>>());
    assert!(steps_suffice(&lopsided.unwrap(), 300 * 151));
}
