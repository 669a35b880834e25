//! Single paths.

use taut::Error;
use taut::grid::{Algorithm, Cell, Grid, MAX_SIDE, Moves, Query};
use taut_scenes::Rng;

use crate::model::{Model, Walker, assert_close, for_models};

const ALGORITHMS: [Algorithm; 3] = [Algorithm::Fastest, Algorithm::AStar, Algorithm::Dijkstra];

fn check_queries(model: &Model, rng: &mut Rng, walker: Walker, algorithms: &[Algorithm]) {
    let from = model.likely_place(rng, walker);
    let distances = model.distances(&[from], walker);
    for &algorithm in algorithms {
        for _ in 0..if algorithm == Algorithm::Fastest { 12 } else { 2 } {
            let to = model.likely_place(rng, walker);
            for ends in [[from, to], [to, from]] {
                let query = Query::new(ends[0], ends[1]).agent(walker).algorithm(algorithm);
                model.check(&model.grid.find(query), ends, walker, &distances);
            }
        }
    }
}

#[test]
fn every_algorithm_matches_dijkstra_between_edits() {
    for_models(300, |model, rng| {
        for _ in 0..4 {
            let walker = Walker::random(rng);
            check_queries(model, rng, walker, &ALGORITHMS);
            model.edit(rng);
        }
    });
}

#[test]
fn long_jumps_and_wide_agents_match_dijkstra() {
    let mut rng = Rng::new(1);
    for (width, height, size, pillars) in [
        (900, 70, 1, 30),
        (70, 900, 2, 30),
        (330, 330, 1, 12),
        (150, 75, 57, 1),
        (125, 135, 113, 0),
    ] {
        let mut model = Model::new(width, height, vec![false; width * height]);
        for _ in 0..pillars {
            let pillar = model.any_cell(&mut rng);
            model.block(pillar, pillar, true);
        }
        for &moves in Moves::ALL {
            let walker = Walker::new(moves, size);
            let places: Vec<Cell> = model.cells().filter(|&c| model.fits(c, walker)).collect();
            let from = places[rng.below(places.len())];
            let distances = model.distances(&[from], walker);
            for _ in 0..40 {
                let to = places[rng.below(places.len())];
                let found = model.grid.find(Query::new(from, to).agent(walker));
                model.check(&found, [from, to], walker, &distances);
            }
        }
    }
}

#[test]
fn mazes_match_dijkstra() {
    let mut rng = Rng::new(2);
    let maze = taut_scenes::maze(129, 65, 3);
    let model = Model::new(maze.width, maze.height, maze.blocked);
    for &moves in Moves::ALL {
        check_queries(&model, &mut rng, Walker::new(moves, 1), &ALGORITHMS);
    }
}

#[test]
fn an_edited_grid_equals_a_fresh_one_and_gives_the_same_bits() {
    for_models(100, |model, rng| {
        let walker = Walker::random(rng);
        let nearest = rng.chance(0.5);
        let queries: Vec<Query> = (0..8)
            .map(|_| Query::new(model.any_cell(rng), model.likely_place(rng, walker)))
            .map(|query| query.agent(walker).nearest(nearest))
            .collect();
        for query in &queries {
            _ = model.grid.find(query.clone());
            model.edit(rng);
        }
        let fresh = model.fresh_grid();
        assert_eq!(fresh, model.grid);
        assert_eq!(fresh.has_costs(), model.grid.has_costs());
        let free = model.cells().filter(|&cell| model.fits(cell, Walker { size: 1, ..walker }));
        assert_eq!(model.grid.free_cells(), free.count());
        for query in queries {
            let (grid, again) = (fresh.clone(), query.clone());
            let on_a_new_thread = std::thread::spawn(move || grid.find(again));
            assert_eq!(model.grid.find(query), on_a_new_thread.join().unwrap());
        }
    });
}

#[test]
fn a_limit_on_length_is_met_exactly() {
    for_models(100, |model, rng| {
        let walker = Walker::random(rng);
        let (from, to) = (model.likely_place(rng, walker), model.likely_place(rng, walker));
        let query = Query::new(from, to).agent(walker).nearest(rng.chance(0.3));
        let within = |limit| model.grid.find(query.clone().max_length(limit));
        match model.grid.find(query.clone()) {
            Ok(path) => {
                assert_eq!(within(path.cost()).as_ref(), Ok(&path));
                if path.cost() > 0.0 {
                    assert_eq!(within(path.cost() * (1.0 - 1e-9)), Err(Error::TooLong));
                }
            }
            Err(Error::Unreachable) => assert_eq!(within(1e30), Err(Error::TooLong)),
            Err(blocked) => assert_eq!(within(0.0), Err(blocked)),
        }
    });
}

#[test]
fn an_obstruction_is_the_first_step_that_is_no_longer_legal() {
    for_models(200, |model, rng| {
        let walker = Walker::random(rng);
        let query = Query::new(model.any_cell(rng), model.any_cell(rng)).agent(walker);
        let Ok(path) = model.grid.find(query.nearest(true)) else { return };
        let cells: Vec<Cell> = path.cells().collect();
        for _ in 0..8 {
            let expected = (0..cells.len()).find(|&index| match index {
                0 => !model.fits(cells[0], walker),
                _ => model.step(cells[index - 1], cells[index], walker).is_none(),
            });
            let found = model.grid.obstruction(&path).map(|found| (found.index(), found.cell()));
            assert_eq!(found, expected.map(|index| (index, cells[index])));
            model.edit(rng);
        }
    });
}

#[test]
fn a_path_is_obstructed_where_it_leaves_a_smaller_grid() {
    let path = Grid::new(200, 3).unwrap().path([0, 0], [199, 0]).unwrap();
    let obstruction = Grid::new(64, 1).unwrap().obstruction(&path).unwrap();
    assert_eq!(obstruction.cell(), Cell::new(64, 0));
}

#[test]
fn the_longest_sides_work_to_their_last_cells() {
    let last = MAX_SIDE - 1;
    for (width, height, corner) in [(MAX_SIDE, 2, [last, 1]), (2, MAX_SIDE, [1, last])] {
        let grid = Grid::new(width, height).unwrap();
        for algorithm in ALGORITHMS {
            let path = grid.find(Query::new(corner, [0, 0]).algorithm(algorithm)).unwrap();
            assert_close(path.cost(), (last - 1) as f64 + std::f64::consts::SQRT_2);
            assert_eq!(path.cells().count(), MAX_SIDE);
        }
    }
}

#[test]
fn the_most_extreme_costs_give_the_cheapest_path() {
    for cheap in [f64::from_bits(1), f64::MIN_POSITIVE, 1e-200, 1e300] {
        let costs = [cheap, f64::MAX, cheap, cheap, cheap, cheap];
        let grid = Grid::from_costs(3, 2, &costs).unwrap();
        let path = grid.find(Query::new([0, 0], [2, 0]).moves(Moves::Four)).unwrap();
        assert_eq!(path.cost(), 4.0 * cheap);
    }
}

#[test]
fn a_clone_keeps_its_cells_when_the_original_is_edited() {
    let mut grid = Grid::new(3, 1).unwrap();
    grid.set_cost([2, 0], 3.0).unwrap();
    let clone = grid.clone();
    grid.set_cost([2, 0], 9.0).unwrap();
    grid.set_blocked([1, 0], true).unwrap();
    assert_eq!(clone.path([0, 0], [2, 0]).unwrap().cost(), 3.0);
    assert_eq!(grid.path([0, 0], [2, 0]), Err(Error::Unreachable));
}

#[test]
fn scratch_memory_forgets_searches_however_many_there_were() {
    let grid = Grid::from_text("..#..\n.....").unwrap();
    let expected = grid.path([0, 0], [4, 0]);
    // Searches are told apart by 16 bits.
    for idle_searches in u16::MAX - 2..=u16::MAX {
        for _ in 0..idle_searches {
            _ = grid.path([0, 1], [0, 1]);
        }
        assert_eq!(grid.path([0, 0], [4, 0]), expected);
    }
}
