use taut::{Error, Obstacle, Point, Progress, Query};
use taut_scenes::Rng;

use crate::{assert_near, maps, patch, seeds, world_of};

#[test]
fn of_many_goals_the_cheapest_is_taken() {
    let mut world = world_of([patch([1.0, -99.0], [99.0, 99.0], 5.0)]);
    let path = world.find(Query::to_any([0.0, 0.0], [[4.0, 0.0], [-9.0, 0.0]])).unwrap();
    assert_eq!((path.goal_index(), path.cost()), (1, 9.0));

    world.insert(Obstacle::rectangle([-20.0, -9.0], [-8.0, 9.0]).unwrap());
    let query = Query::to_any([0.0, 0.0], [[4.0, 0.0], [-9.0, 0.0]]);
    assert_eq!(world.find(query.clone()).unwrap().cost(), 16.0);
    let path = world.find(query.nearest(true)).unwrap();
    assert_eq!(
        (path.goal_index(), path.goal_moved(), path.end()),
        (1, true, Point::new(-8.0, 0.0))
    );
}

#[test]
fn the_limit_is_on_the_cost() {
    let query = |limit| Query::new([0.0, 0.0], [10.0, 0.0]).max_length(limit);
    let [road, mud] = [0.5, 2.0].map(|cost| world_of([patch([0.0, -50.0], [10.0, 50.0], cost)]));
    assert_eq!(road.find(query(6.0)).unwrap().length(), 10.0);
    assert_eq!(mud.find(query(19.0)), Err(Error::TooLong));
}

#[test]
fn a_matrix_holds_costs() {
    let mut world = world_of([patch([2.0, -99.0], [4.0, 99.0], 3.0)]);
    world.insert(Obstacle::circle([50.0, 0.0], 1.0).unwrap());
    let matrix = world.matrix([0.0, 1.0, 3.0, 9.0, 50.0].map(|x| [x, 0.0]), 0.0).unwrap();
    assert_near(matrix.distance(0, 3).unwrap(), 13.0, 1e-12);
    assert_near(matrix.distance(2, 1).unwrap(), 4.0, 1e-12);
    assert_eq!((matrix.distance(2, 2), matrix.distance(0, 4)), (Ok(0.0), Err(Error::GoalBlocked)));
}

#[test]
fn slices_give_the_same_bits_and_work_can_be_cancelled() {
    for seed in seeds(4) {
        let rng = &mut Rng::new(seed);
        let world = maps::countryside(rng, 3, true);
        let query = Query::to_any(maps::point(rng), [maps::point(rng), maps::point(rng)]);
        let query = query.radius(0.5).nearest(true).clearance([0.0, 2.0][seed as usize % 2]);
        let mut search = world.search(query.clone()).unwrap();
        let outcome = loop {
            if let Progress::Done(outcome) = search.clone().advance(&world, 0) {
                break outcome;
            }
            _ = search.advance(&world, 50);
        };
        assert_eq!(outcome, world.find(query));
    }
    let world = world_of([patch([2.0, -9.0], [4.0, 9.0], 3.0)]);
    let goals = [5.0, 6.0, 7.0, 8.0, 9.0].map(|x| [x, 3.0]);
    let after = |mut calls: usize| {
        move || {
            calls -= 1;
            calls == 0
        }
    };
    assert_eq!(world.paths_until([0.0, 0.0], goals, 0.0, after(20)), Err(Error::Cancelled));
    assert_eq!(world.field_until([0.0, 0.0], 0.0, after(20)).unwrap_err(), Error::Cancelled);
}
