//! Sight between cells, against the polygon engine and brute force.

use taut::Error;
use taut::grid::{Cell, Grid};

use crate::model::{for_models, pick};

fn distance(a: Cell, b: Cell) -> f64 {
    f64::from((a.x - b.x).pow(2) + (a.y - b.y).pow(2)).sqrt()
}

#[test]
fn a_cast_stops_at_a_blocked_cell_where_one_among_polygons_does() {
    for_models(100, |model, rng| {
        let (grid, world) = (&model.grid, model.grid.to_world_without_costs().unwrap());
        for _ in 0..100 {
            let (from, far) = (model.any_cell(rng), model.any_cell(rng));
            let reach = pick(rng, &[3, 9, 200]);
            let near = |at: i32, far: i32| far.clamp(at - reach, at + reach);
            let to = Cell::new(near(from.x, far.x), near(from.y, far.y));
            let found = grid.cast(from, to).unwrap();
            assert_eq!(grid.line_of_sight(to, from), Ok(found.is_none()));
            if !grid.is_free(from) {
                assert_eq!(found, Some(from));
                continue;
            }
            let expected = world.cast(from.center(), to.center(), 0.0).unwrap();
            assert_eq!(found.is_some(), expected.is_some(), "{from} to {to}");
            if let (Some(cell), Some(hit)) = (found, expected) {
                let offset = hit.point() - cell.center();
                assert!(!grid.is_free(cell) && offset.x.abs().max(offset.y.abs()) < 0.5 + 1e-9);
            }
        }
    });
}

#[test]
fn the_visible_cells_are_those_in_line_of_sight() {
    for_models(300, |model, rng| {
        let (grid, eye) = (&model.grid, model.any_cell(rng));
        let range = pick(rng, &[0.0, 1.0, 5.0, 13_f64.sqrt(), 30.5, f64::INFINITY, f64::INFINITY]);
        let is_seen =
            |&cell: &Cell| distance(eye, cell) <= range && grid.cast(eye, cell) == Ok(None);
        let expected = match grid.is_free(eye) {
            true => Ok(model.cells().filter(is_seen).collect()),
            false => Err(Error::StartBlocked),
        };
        assert_eq!(grid.visible_cells(eye, range), expected);
    });
}

#[test]
fn the_nearest_blocked_cell_is_the_first_at_the_least_distance() {
    for_models(200, |model, rng| {
        let from = model.any_cell(rng);
        let blocked = model.cells().filter(|&cell| !model.grid.is_free(cell));
        let expected = blocked.min_by_key(|&cell| distance(from, cell).to_bits());
        assert_eq!(model.grid.nearest_blocked(from), Ok(expected));
    });
}

#[test]
fn a_cell_outside_or_a_bad_range_is_refused() {
    let grid = Grid::new(3, 3).unwrap();
    let outcomes = [
        (grid.cast([0, 0], [3, 0]).map(drop), "the end is (3, 0), outside"),
        (grid.visible_cells([0, -1], 1.0).map(drop), "the eye is (0, -1), outside"),
        (grid.visible_cells([0, 0], f64::NAN).map(drop), "the range is NaN"),
        (grid.nearest_blocked(Cell::containing([-0.5, 2.0])).map(drop), "(-1, 2), outside"),
        (grid.nearest_blocked(Cell::containing([f64::NAN, 0.0])).map(drop), "outside"),
    ];
    for (outcome, words) in outcomes {
        assert!(outcome.unwrap_err().to_string().contains(words), "{words}");
    }
}
