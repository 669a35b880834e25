//! Sight between hexagons, against the polygon engine.

use taut::grid::Cell;
use taut::{Obstacle, Point, World};

use crate::model::{Model, for_models, for_seeds, pick};

/// In half widths and thirds of a row, which makes every corner a whole number.
fn center(cell: Cell) -> Point {
    Point::new(f64::from(2 * cell.x + (cell.y & 1)), f64::from(3 * cell.y))
}

fn hexagon(cell: Cell) -> Obstacle {
    let corners = [[1.0, 1.0], [0.0, 2.0], [-1.0, 1.0], [-1.0, -1.0], [0.0, -2.0], [1.0, -1.0]];
    Obstacle::polygon(corners.map(|corner| center(cell) + Point::from(corner))).unwrap()
}

#[test]
fn a_cast_stops_at_the_hexagon_that_one_among_polygons_does() {
    for_seeds(40, |rng| {
        let walls = taut_scenes::random_walls(11, 12, pick(rng, &[0.03, 0.15, 0.4]), rng.bits());
        let model = Model::new(11, 12, walls.blocked);
        let around = (-1..13).flat_map(|y| (-1..12).map(move |x| Cell::new(x, y)));
        let world = World::from_iter(around.filter(|&cell| !model.grid.is_free(cell)).map(hexagon));
        let from = model.any_cell(rng);
        for to in model.cells().filter(|_| model.grid.is_free(from)) {
            let found = model.grid.hex_cast(from, to).unwrap();
            let expected = world.cast(center(from), center(to), 0.0).unwrap();
            assert_eq!(found.is_some(), expected.is_some(), "{from} to {to}");
            assert_eq!(model.grid.hex_line_of_sight(to, from), Ok(found.is_none()));
            if let (Some(cell), Some(hit)) = (found, expected) {
                let own = World::from_iter([hexagon(cell)]).nearest_obstacle(hit.point()).unwrap();
                assert!(own.unwrap().distance() < 1e-9, "{from} to {to}");
                assert!(model.grid.contains(cell) && !model.grid.is_free(cell));
            }
        }
    });
}

#[test]
fn the_visible_hexagons_are_those_in_line_of_sight() {
    for_models(200, |model, rng| {
        let (grid, eye) = (&model.grid, model.any_cell(rng));
        let range = pick(rng, &[0.0, 1.0, 5.5, f64::INFINITY, f64::INFINITY]);
        let is_seen = |&cell: &Cell| {
            let offset = center(cell) - center(eye);
            let (halves, rows) = (offset.x.abs(), offset.y.abs() / 3.0);
            rows.max(0.5 * (halves + rows)) <= range && grid.hex_cast(eye, cell) == Ok(None)
        };
        let expected = grid.is_free(eye).then(|| model.cells().filter(is_seen).collect());
        assert_eq!(grid.visible_hexagons(eye, range).ok(), expected);
    });
}
