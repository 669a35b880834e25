//! Bad input, blocked starts and stopping.

use taut::grid::Grid;
use taut::{Error, Obstacle, Pose, ReachQuery, World};
use taut_map::{Map, Scale, Travel};

fn block() -> World {
    World::from_iter(Obstacle::rectangle([1.0, 1.0], [3.0, 4.0]))
}

#[test]
fn bad_numbers_and_options_are_refused_by_name() {
    let map = Map::from(block());
    let error = |travel, starts: &[[f64; 2]], within, tolerance| {
        let reach = map.router(travel).unwrap().reach(starts, within, tolerance, || false);
        reach.unwrap_err().to_string()
    };
    for within in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(error(Travel::new(), &[[0.0; 2]], within, None).contains("the budget"));
        assert!(block().reach(ReachQuery::new([[0.0; 2]], within)).is_err());
    }
    for tolerance in [0.0, -1.0, f64::NAN, 1e-9] {
        assert!(error(Travel::new(), &[[0.0; 2]], 5.0, Some(tolerance)).contains("the tolerance"));
        assert!(block().reach(ReachQuery::new([[0.0; 2]], 5.0).tolerance(tolerance)).is_err());
    }
    assert!(error(Travel::new(), &[], 5.0, None).contains("no start"));
    assert!(error(Travel::new(), &[[0.0; 2], [f64::NAN; 2]], 5.0, None).contains("start 1"));
    assert!(error(Travel::new().max_length(3.0), &[[0.0; 2]], 5.0, None).contains("--max-length"));
    let spent = block().reach(ReachQuery::with_costs([([0.0; 2], -1.0)], 5.0));
    assert!(spent.unwrap_err().to_string().contains("the cost of start 0"));
}

#[test]
fn a_blocked_start_is_passed_over_or_moved() {
    let map = Map::from(block());
    let reach =
        |travel, starts: &[[f64; 2]]| map.router(travel)?.reach(starts, 0.5, None, || false);
    assert_eq!(reach(Travel::new(), &[[0.0; 2], [1.1, 2.0]]).unwrap().blocked_starts(), [1]);
    assert_eq!(reach(Travel::new(), &[[1.1, 2.0]]).unwrap_err().status(), Some("start_blocked"));
    assert!(reach(Travel::new().nearest(true), &[[1.1, 2.0]]).unwrap().contains([0.55, 2.0]));

    let scale = Scale::new(0.3, Pose::new([512_345.1, 5_512_345.7], 0.4)).unwrap();
    let map = Map::scaled(Grid::from_text(".....\n..#..\n.....\n.....").unwrap(), scale);
    let router = map.router(Travel::new().radius(0.1).nearest(true)).unwrap();
    for step in 0..8 {
        let start = scale.to_map([2.1 + 0.1 * f64::from(step), 1.9]);
        assert!(router.reach(&[start], 0.1, None, || false).unwrap().area() > 0.005);
    }
}

#[test]
fn a_budget_of_nothing_reaches_no_area_but_its_own_cell() {
    for (map, area) in [(Map::from(block()), 0.0), (Grid::new(3, 3).unwrap().into(), 1.0)] {
        let reach = map.router(Travel::new()).unwrap().reach(&[[0.0; 2]], 0.0, None, || false);
        assert_eq!(reach.unwrap().area(), area);
    }
}

#[test]
fn it_can_be_stopped_at_any_time() {
    for map in [Map::from(block()), Grid::new(99, 99).unwrap().into()] {
        let (router, mut asked) = (map.router(Travel::new()).unwrap(), 0);
        let count = || {
            asked += 1;
            false
        };
        router.reach(&[[0.0; 2]], 200.0, None, count).unwrap();
        assert!(asked > 3);
        for last in 0..asked {
            let mut calls = 0..;
            let stopped = router.reach(&[[0.0; 2]], 200.0, None, || calls.next() == Some(last));
            assert_eq!(stopped.unwrap_err(), Error::Cancelled.into());
        }
    }
}
