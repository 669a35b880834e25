//! The fewest turns, against dynamic programming over cells and headings.

use std::collections::BTreeMap;

use taut::grid::{Cell, Grid, Moves, Path, Query};
use taut::{Counters, Progress};

use crate::model::{Model, Walker, assert_close, for_seeds, pick};

fn heading(from: Cell, to: Cell, walker: Walker) -> (i32, i32) {
    let shift = if walker.moves == Moves::Hex { (to.y & 1) - (from.y & 1) } else { 0 };
    (2 * (to.x - from.x) + shift, to.y - from.y)
}

fn runs(path: &Path, walker: Walker) -> usize {
    let cells = Vec::from_iter(path.cells());
    let mut headings =
        Vec::from_iter(cells.windows(2).map(|step| heading(step[0], step[1], walker)));
    headings.dedup();
    headings.len()
}

/// For each cell, the fewest straight runs of a cheapest path to it.
fn fewest_runs(model: &Model, walker: Walker, distances: &[f64]) -> BTreeMap<Cell, usize> {
    let distance = |cell: Cell| distances[model.index(cell)];
    let mut cells = Vec::from_iter(model.cells().filter(|&cell| distance(cell).is_finite()));
    cells.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    let (mut least, mut by_heading) = (BTreeMap::from([(cells[0], 0)]), BTreeMap::new());
    for from in cells {
        for to in (0..9).map(|at| Cell::new(from.x + at % 3 - 1, from.y + at / 3 - 1)) {
            let step = model.step(from, to, walker);
            if step.is_some_and(|cost| distance(from) + cost < distance(to) + 1e-9) {
                let way = heading(from, to, walker);
                let straight = by_heading.get(&(from, way)).copied().unwrap_or(usize::MAX);
                let runs = straight.min(least[&from] + 1);
                by_heading.insert((to, way), runs);
                least.entry(to).and_modify(|old| *old = runs.min(*old)).or_insert(runs);
            }
        }
    }
    least
}

#[test]
fn no_cheapest_path_to_any_goal_has_fewer_turns() {
    for_seeds(150, |rng| {
        let (width, height) = (pick(rng, &[5, 19, 36]), pick(rng, &[9, 24]));
        let density = pick(rng, &[0.0, 0.02, 0.1, 0.3]);
        let walls = taut_scenes::random_walls(width, height, density, rng.bits());
        let mut model = Model::new(width, height, walls.blocked);
        for _ in 0..pick(rng, &[0, 0, 1, 6]) {
            model.paint(model.any_cell(rng), model.any_cell(rng), pick(rng, &[0.7, 2.0, 3.0]));
        }
        let walker = Walker::random(rng);
        let from = model.likely_place(rng, walker);
        if !model.fits(from, walker) {
            return;
        }
        let distances = model.distances(&[from], walker);
        let fewest = fewest_runs(&model, walker, &distances);
        for count in [1, 1, 1, 1, 2, 3, 12] {
            let goals = Vec::from_iter((0..count).map(|_| model.any_cell(rng)));
            let query = Query::to_any(from, &goals).agent(walker);
            let found = model.grid.find(query.clone().fewest_turns(true));
            let Ok(plain) = model.grid.find(query.clone()) else {
                assert_eq!(found, model.grid.find(query));
                continue;
            };
            let path = found.unwrap();
            model.check_steps(&path, walker);
            assert_close(path.cost(), plain.cost());
            assert_eq!([path.start(), path.end()], [from, goals[path.goal_index()]]);
            let best =
                goals.iter().filter(|&&goal| distances[model.index(goal)] < plain.cost() + 1e-9);
            assert_eq!(Some(runs(&path, walker)), best.map(|goal| fewest[goal]).min());

            let mut search = model.grid.search(query.fewest_turns(true)).unwrap();
            let mut slices = std::iter::repeat_with(|| search.advance(&model.grid, 3));
            assert_eq!(slices.find(|it| *it != Progress::Pending), Some(Progress::Done(Ok(path))));
        }
    });
}

#[test]
fn ends_that_move_and_prepared_grids_keep_the_fewest_turns() {
    let grid = Grid::from_text("#....\n.....\n.#...\n....#").unwrap();
    let query = Query::new([-1, 1], [5, 2]).moves(Moves::Four).fewest_turns(true).nearest(true);
    let path = grid.find(query.clone()).unwrap();
    assert_eq!(path.points(), [[0, 1], [4, 1], [4, 2]].map(Cell::from));
    assert!(path.start_moved() && path.goal_moved());
    assert_eq!(grid.prepare(Moves::Four).unwrap().find(query), Ok(path));
}

#[test]
fn open_ground_takes_work_in_proportion_to_the_path() {
    let mut grid = Grid::new(3000, 3000).unwrap();
    grid.set_blocked([1, 1], true).unwrap();
    let query = Query::new([0, 0], [2900, 1500]).fewest_turns(true);
    let (path, work) = Counters::measure(|| grid.find(query).unwrap());
    assert_eq!(path.points().len(), 3);
    assert!(work.expansions() < 10_000, "{work:?}");
}
