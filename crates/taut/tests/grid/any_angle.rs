//! A grid's outlines against a world with a square for each blocked cell.

use taut::grid::{Cell, Grid};
use taut::{Error, Obstacle, Point, Query, World};
use taut_scenes::Rng;

use crate::model::{Model, assert_outcome, for_seeds, pick};

/// A model that reaches over the seams between tiles, with most of its blocked cells near them.
fn model_with_seams(rng: &mut Rng) -> Model {
    let sizes = [(1, 1), (9, 8), (20, 20), (128, 3), (129, 7), (6, 140), (260, 4), (134, 135)];
    let (width, height) = pick(rng, &sizes);
    let density = pick(rng, &[0.0, 0.05, 0.2, 0.35, 0.6]);
    let mut blocked = taut_scenes::random_walls(width, height, density, rng.bits()).blocked;
    for (index, cell) in blocked.iter_mut().enumerate() {
        let is_near_seam = |at: usize, side: usize| side < 100 || at.abs_diff(128) < 10;
        *cell &= is_near_seam(index % width, width) && is_near_seam(index / width, height);
    }
    Model::new(width, height, blocked)
}

fn likely_cell(model: &Model, rng: &mut Rng) -> Cell {
    let Cell { x, y } = model.any_cell(rng);
    let pulled = |at: i32, side: i32| if side > 100 { (118 + at % 20).min(side - 1) } else { at };
    if rng.chance(0.8) { [pulled(x, model.width), pulled(y, model.height)] } else { [x, y] }.into()
}

fn edit(model: &mut Model, rng: &mut Rng) {
    for _ in 0..1 + rng.below(3) {
        let cell = likely_cell(model, rng);
        let opposite = if rng.chance(0.3) { likely_cell(model, rng) } else { cell };
        let is_large = (cell.x - opposite.x).abs() * (cell.y - opposite.y).abs() > 300;
        model.block(cell, opposite, rng.chance(0.5) && !is_large);
    }
}

fn squares(model: &Model) -> World {
    let square = |Cell { x, y }| {
        Obstacle::rectangle([x, y].map(f64::from), [x + 1, y + 1].map(f64::from)).unwrap()
    };
    let mut world: World = model.cells().filter(|c| !model.grid.is_free(c)).map(square).collect();
    let size = [model.width, model.height].map(f64::from);
    world.set_boundary(Obstacle::rectangle([0.0, 0.0], size)).unwrap();
    world
}

/// Between corners, middles of sides, centres and other points of cells.
fn any_query(model: &Model, rng: &mut Rng) -> Query {
    let [from, to] = [(); 2].map(|()| {
        let Cell { x, y } = likely_cell(model, rng);
        let [dx, dy] = [(); 2].map(|()| pick(rng, &[0.0, 0.5, 0.5, 0.5, 1.0, 0.3125]));
        Point::new(f64::from(x) + dx, f64::from(y) + dy)
    });
    Query::new(from, to).radius(pick(rng, &[0.0, 0.0, 0.0, 0.25, 0.5, 1.0]))
}

#[track_caller]
fn assert_same_lengths(found: &World, expected: &World, model: &Model, rng: &mut Rng) {
    for _ in 0..8 {
        let query = any_query(model, rng);
        let length = |world: &World| world.find(query.clone()).map(|path| path.length());
        assert_outcome(length(found), length(expected));
    }
}

#[test]
fn paths_match_a_square_for_each_cell_between_edits() {
    for_seeds(100, |rng| {
        let mut model = model_with_seams(rng);
        for _ in 0..4 {
            assert_same_lengths(model.grid.any_angle().unwrap(), &squares(&model), &model, rng);
            edit(&mut model, rng);
        }
    });
}

#[test]
fn the_outlines_cover_just_the_blocked_cells() {
    for_seeds(30, |rng| {
        let mut model = Model::random(rng);
        let mut world = model.grid.to_world_without_costs().unwrap();
        for _ in 0..5 {
            model.edit(rng);
            model.grid.update_world(&mut world).unwrap();
        }
        for cell in model.cells() {
            assert_eq!(world.path(cell.center(), cell.center()).is_ok(), model.grid.is_free(cell));
        }
    });
}

#[test]
fn paths_do_not_depend_on_when_the_outlines_were_traced() {
    for_seeds(60, |rng| {
        let mut model = model_with_seams(rng);
        let queries: Vec<Query> = (0..10).map(|_| any_query(&model, rng)).collect();
        for query in &queries {
            _ = model.grid.any_angle().unwrap().find(query.clone());
            edit(&mut model, rng);
        }
        for query in queries {
            let path = |grid: &Grid| grid.any_angle().unwrap().find(query.clone());
            let mut untraced = model.grid.clone();
            untraced.set_cache_limit(1 << 28);
            assert_eq!(path(&model.grid), path(&untraced));
        }
    });
}

#[test]
fn a_world_follows_any_grid_and_keeps_its_own_obstacles() {
    for_seeds(50, |rng| {
        let first = model_with_seams(rng);
        let mut world = first.grid.to_world().unwrap();
        let barrel = Obstacle::circle(likely_cell(&first, rng).center(), 0.8).unwrap();
        let id = world.insert(barrel.clone());
        let mut models = [first.clone(), first, model_with_seams(rng)];
        for _ in 0..5 {
            let model = &mut models[rng.below(3)];
            edit(model, rng);
            world = world.clone();
            model.grid.update_world(&mut world).unwrap();
            let mut expected = squares(model);
            expected.insert(barrel.clone());
            assert_same_lengths(&world, &expected, model, rng);
            assert_eq!(world.obstacle(id), Ok(&barrel));
            assert_eq!(world.len(), model.grid.to_world().unwrap().len() + 1);
        }
    });
}

#[test]
fn an_edit_replaces_only_the_outline_that_it_touches() {
    let mut grid = Grid::from_fn(300, 300, |x, y| x % 4 == 0 && y % 4 == 0).unwrap();
    let before: Vec<_> = grid.any_angle().unwrap().ids().collect();
    grid.set_blocked([141, 140], true).unwrap();
    let world = grid.any_angle().unwrap();
    assert_eq!(before.iter().filter(|&&id| !world.contains(id)).count(), 1);
    assert_eq!(world.len(), before.len());
}

#[test]
fn threads_share_one_tracing() {
    let grid = Grid::from_fn(300, 300, |x, y| x % 3 == 0 && y % 3 == 0).unwrap();
    let [a, b] = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| grid.any_angle().unwrap())).map(|t| t.join().unwrap())
    });
    assert!(std::ptr::eq(a, b));
    assert_eq!(a.len(), 100 * 100);
}

#[test]
fn the_cache_counts_the_outlines_until_it_is_emptied() {
    let mut grid = Grid::from_text("..#..\n.....").unwrap();
    grid.any_angle().unwrap();
    assert!(grid.cache_usage() > 0);
    grid.set_cache_limit(0);
    assert_eq!(grid.cache_usage(), 0);
    for _ in 0..5 {
        grid.any_angle().unwrap().path([0.5, 0.5], [4.5, 0.5]).unwrap();
    }
    assert_eq!(grid.any_angle().unwrap().cache_usage(), 0);
}

#[test]
fn a_foreign_world_and_too_many_corners_are_refused() {
    let message = |outcome: Result<(), Error>| outcome.unwrap_err().to_string();
    let mut grid = Grid::new(3, 3).unwrap();
    grid.set_cost([1, 1], 2.0).unwrap();
    assert!(message(grid.update_world(&mut World::new())).contains("to_world"));

    let mut world = grid.to_world_without_costs().unwrap();
    let chessboard = Grid::from_fn(3000, 3000, |x, y| (x + y) % 2 == 0).unwrap();
    assert!(message(chessboard.any_angle().map(drop)).contains("16777216 corners"));
    assert!(message(chessboard.update_world(&mut world)).contains("16777216 corners"));
    assert_eq!(world.path([0.0, 0.0], [4.0, 0.0]), Err(Error::GoalBlocked));
}
