//! The search over blocks, on costs that are painted in patches.

use taut::Counters;
use taut::grid::{Algorithm, Cell, Grid, Query};

use crate::model::{Model, Walker, for_seeds, pick};

#[test]
fn paths_across_patches_are_as_cheap_as_dijkstra_finds() {
    for_seeds(120, |rng| {
        let (width, height) = (pick(rng, &[15, 16, 41, 70]), pick(rng, &[8, 33, 66]));
        let density = pick(rng, &[0.0, 0.002, 0.02, 0.3]);
        let walls = taut_scenes::random_walls(width, height, density, rng.bits());
        let mut model = Model::new(width, height, walls.blocked);
        for _ in 0..pick(rng, &[1, 4, 30]) {
            let cost = pick(rng, &[0.3, 1.0, 2.0, 4.0, 9e4]);
            model.paint(model.any_cell(rng), model.any_cell(rng), cost);
        }
        let walker = Walker::random(rng);
        let from = model.likely_place(rng, walker);
        let distances = model.distances(&[from], walker);
        for _ in 0..12 {
            let to = model.likely_place(rng, walker);
            let found = model.grid.find(Query::new(from, to).agent(walker));
            model.check(&found, [from, to], walker, &distances);
        }
    });
}

#[test]
fn a_patch_is_crossed_a_block_at_a_time() {
    let mut grid = Grid::new(200, 200).unwrap();
    grid.set_rect_cost([30, 0], [170, 199], 3.0).unwrap();
    let work = |algorithm| {
        let query = Query::new(Cell::new(3, 20), Cell::new(190, 150)).algorithm(algorithm);
        Counters::measure(|| grid.find(query).unwrap()).1.expansions()
    };
    assert!(20 * work(Algorithm::Fastest) < work(Algorithm::AStar));
}

#[test]
fn ties_on_the_cheapest_ground_are_not_explored() {
    let mut grid = Grid::new(2000, 2000).unwrap();
    grid.set_cost([0, 1999], 2.0).unwrap();
    let (path, work) = Counters::measure(|| grid.path([0, 0], [1990, 900]).unwrap());
    assert!(work.expansions() < 2000, "{work:?}");
    assert!(path.points().len() < 100, "{path:?}");
}
