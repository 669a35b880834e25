//! Matrices and fields whose ends may move, against a query for each pair.

use taut::grid::Grid;
use taut::{Obstacle, Point, World};
use taut_map::{Map, Travel};
use taut_scenes::Rng;

/// A map and an agent. Whole coordinates make ties and sealed courtyards common.
fn scene(rng: &mut Rng, kind: u64) -> (Map, Travel) {
    let mut whole = |low, high| rng.between(low, high).floor();
    if kind < 2 {
        let mut corner = || Point::new(whole(0.0, 12.0), whole(0.0, 12.0));
        let blocks = [(); 7].map(|()| Obstacle::rectangle(corner(), corner()).unwrap());
        let post = Obstacle::circle(corner(), 1.5).unwrap();
        let world = World::from_iter(blocks.into_iter().chain([post]));
        return (world.into(), Travel::new().radius([0.0, 0.6][kind as usize]));
    }
    let dear = if kind == 2 { 1.0 } else { 7.0 };
    let costs = [(); 144].map(|()| [1.0, 1.0, dear, f64::INFINITY][whole(0.0, 4.0) as usize]);
    let size = if kind == 4 { 2 } else { 1 };
    (Grid::from_costs(12, 12, &costs).unwrap().into(), Travel::new().size(size))
}

#[test]
fn each_pair_has_the_answer_of_its_own_query() {
    let mut moved = 0;
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (map, travel) = scene(&mut rng, seed % 5);
        let step = if map.grid().is_some() || seed % 2 == 0 { 1.0 } else { 1e-3 };
        let mut part = || (rng.between(-1.0, 13.0) / step).floor() * step;
        let points = [(); 8].map(|()| Point::new(part(), part()));
        let router = map.router(travel.nearest(true)).unwrap();
        let matrix = router.matrix(&points).unwrap();
        let mut trips = router.trips(&points, &points, || false).unwrap().into_iter();
        for (row, column) in (0..8).flat_map(|row| (0..8).map(move |column| (row, column))) {
            let (trip, ends) = (trips.next().unwrap(), [points[row], points[column]]);
            assert_eq!(matrix.distance(row, column), trip.clone().map(|trip| trip.cost));
            match (router.find(ends[0], ends[1]), trip) {
                (Ok(route), Ok(trip)) => {
                    let [a, b] = [route.trip(), trip].map(|t| [t.cost, t.start_move, t.goal_move]);
                    let is_same = a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-9);
                    assert!(is_same, "seed {seed}, {ends:?}: {a:?} and {b:?}");
                    moved += usize::from(trip.start_move > 0.0 && trip.goal_move > 0.0);
                }
                (route, trip) => assert_eq!(route.err(), trip.err().map(Into::into)),
            }
        }
    }
    assert!(moved > 500, "{moved}");
}

#[test]
fn a_field_leads_every_start_to_where_its_goal_moved() {
    let houses =
        [[0.0, 0.0], [20.0, 0.0]].map(|[x, y]| Obstacle::rectangle([x, y], [x + 10.0, 8.0]));
    let map = Map::from(World::from_iter(houses.map(Result::unwrap)));
    let field = map.router(Travel::new().nearest(true)).unwrap().field([22.0, 4.0], || false);
    let field = field.unwrap();
    assert_eq!((field.goal(), field.goal_move()), (Point::new(20.0, 4.0), 2.0));
    let trip = field.route([9.0, 4.0]).unwrap().trip();
    assert_eq!((trip.length, trip.start_move, trip.goal_move), (10.0, 1.0, 2.0));
    assert!(field.route([15.0, 4.0]).unwrap().goal_moved());
}

#[test]
fn half_the_length_is_half_way_and_costs_are_dropped_only_on_request() {
    let map = Map::from(Grid::from_costs(5, 1, &[1.0, 50.0, 1.0, 1.0, 1.0]).unwrap());
    let route = map.router(Travel::new()).unwrap().find([0.0, 0.0], [4.0, 0.0]).unwrap();
    assert_eq!((route.length(), route.cost()), (4.0, 53.0));
    assert_eq!(route.point_at(route.length() / 2.0), Ok(Point::new(2.0, 0.0)));
    assert!(map.to_world().unwrap().has_costs());
    assert!(!map.to_world_without_costs().unwrap().has_costs());
}
