//! A line of sight and a cast agree.

use taut::grid::Grid;
use taut::{Point, Pose};
use taut_map::{Error, Map, Scale, Travel};

const CELLS: &str = "..#...\n.#..#.\n....#.\n#.....";

fn count_clear(map: &Map, points: &[Point]) -> usize {
    let router = map.router(Travel::new()).unwrap();
    let pairs = points.iter().flat_map(|from| points.iter().map(move |to| (from, to)));
    let is_clear = |&(from, to): &(&Point, &Point)| {
        let is_clear = router.line_of_sight(from, to).unwrap();
        assert_eq!(router.cast(from, to).unwrap().is_none(), is_clear, "{from} to {to}");
        is_clear
    };
    pairs.filter(is_clear).count()
}

#[test]
fn between_cells_both_join_the_centres_whatever_the_costs() {
    let cells = Vec::from_iter((0..24).map(|at| Point::new((at % 6).into(), (at / 6).into())));
    let mut map = Map::from(Grid::from_text(CELLS).unwrap());
    let clear = count_clear(&map, &cells);
    assert!((24..24 * 24).contains(&clear));
    map.grid_mut().unwrap().set_cost([0, 0], 5.0).unwrap();
    assert_eq!(count_clear(&map, &cells), clear);

    let router = map.router(Travel::new()).unwrap();
    let hit = router.cast([0.0, 0.0], [4.0, 0.0]).unwrap().unwrap();
    assert_eq!((hit.distance, hit.point), (1.5, Point::new(2.0, 0.5)));
    assert!(matches!(router.cast([0.5, 0.5], [4.0, 0.0]), Err(Error::NotACell(_))));
}

#[test]
fn with_a_scale_both_join_the_points_themselves() {
    let map =
        Map::scaled(Grid::from_text(CELLS).unwrap(), Scale::new(10.0, Pose::IDENTITY).unwrap());
    // The centres of these two cells do not see each other.
    assert_eq!(count_clear(&map, &[Point::new(1.0, 19.0), Point::new(29.0, 29.0)]), 4);
    // And those of these do.
    assert_eq!(count_clear(&map, &[Point::new(9.0, 11.0), Point::new(19.0, 21.0)]), 2);
}
