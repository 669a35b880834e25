use std::ops::ControlFlow;

use taut::grid::{Algorithm, Grid};
use taut::{Obstacle, Point, World};
use taut_map::{Error, Hexagons, Map, Query, Scale, Travel};

const CANCELLED: Option<Error> = Some(Error::Library(taut::Error::Cancelled));

const HEXAGONS: Hexagons = Hexagons { side: 0.5, tip: 0.25, is_transposed: false };

/// Every long call between some points, with a stop test that says yes.
fn assert_all_stop(map: &Map, travel: Travel, from: Point, goals: &[Point]) {
    let router = map.router(travel.clone()).unwrap();
    let query = Query::new(from, goals[0]).travel(travel);
    assert_eq!(map.find_until(&query, || true).err(), CANCELLED);
    assert_eq!(router.routes(from, goals, || true).err(), CANCELLED);
    assert_eq!(router.routes(from, &goals[..1], || true).err(), CANCELLED);
    assert_eq!(router.matrix_between(&[from], goals, || true).err(), CANCELLED);
    assert_eq!(router.field(from, || true).err(), CANCELLED);
    assert_eq!(router.clone().prepare_with(None, |_| ControlFlow::Break(())).err(), CANCELLED);
    // A call that was stopped leaves nothing behind that spoils the next.
    let distance = router.field(from, || false).unwrap().distance(goals[0]).unwrap();
    assert!((map.find(&query).unwrap().cost() - distance).abs() < 1e-9);
}

#[test]
fn every_long_call_on_a_grid_can_be_stopped() {
    let costs = Vec::from_iter((0..10_000).map(|at| f64::from(1 + at * at % 7)));
    let map = Map::from(Grid::from_costs(100, 100, &costs).unwrap());
    let goals = Vec::from_iter((90..100).map(|x| Point::new(x.into(), 99.0)));
    assert_all_stop(&map, Travel::new().algorithm(Algorithm::AStar), Point::default(), &goals);
}

#[test]
fn every_long_call_among_polygons_can_be_stopped() {
    let center = |at: u32| [f64::from(3 * (at / 10) + 2), f64::from(3 * (at % 10) + at / 10 % 2)];
    let trees = (0..100).map(|at| Obstacle::circle(center(at), 1.0).unwrap());
    let map = Map::from(World::from_iter(trees));
    let goals = Vec::from_iter((30..40).map(|x| Point::new(x.into(), 31.0)));
    assert_all_stop(&map, Travel::new(), Point::default(), &goals);
    assert_eq!(map.tangent_graph(0.0, || true).err(), CANCELLED);
}

#[test]
fn tracing_a_grid_can_be_stopped_at_any_tile() {
    let blocked = Vec::from_iter((0..300 * 200).map(|at| at * 7919 % 101 < 9));
    let (grid, disc) = (Grid::from_blocked(300, 200, &blocked).unwrap(), Travel::new().radius(0.1));
    let query = Query::new([5.5, 5.5], [290.5, 190.5]).travel(disc.clone().nearest(true));
    let hexagons = Scale::default().with_hexagons(HEXAGONS).unwrap();
    for scale in [None, Some(hexagons)] {
        let untraced = || Map::from(grid.clone()).with_scale(scale).unwrap();
        let expected = untraced().find(&query).unwrap();
        for asks in [1, 8, 11] {
            let (map, mut left) = (untraced(), 0..asks - 1);
            assert_eq!(map.router_until(disc.clone(), || left.next().is_none()).err(), CANCELLED);
            assert_eq!(map.find(&query).unwrap(), expected);
        }
    }
}
