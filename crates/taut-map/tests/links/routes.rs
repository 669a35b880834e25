//! What a route with links says about itself.

use taut::grid::Grid;
use taut::{Counters, Link, LinkId, Location, Obstacle, Point, World};
use taut_map::{Error, Map, Query, Route, Travel};

type Outcome = Result<(), Error>;

/// Two floors, and a route that walks 3, takes the stairs for 5, and walks 4.
pub fn house() -> Result<(Map, LinkId, Route), Error> {
    let mut map = Map::from(World::new());
    map.add_floor(1, World::new())?;
    let stairs = Link::new([3.0, 0.0], [3.0, 1.0]).between_floors(0, 1).with_cost(5.0);
    let stairs = map.add_link(stairs)?;
    let route = map.find(&upstairs())?;
    Ok((map, stairs, route))
}

pub fn upstairs() -> Query {
    Query::new([0.0, 0.0], Location::new([3.0, 5.0], 1))
}

#[test]
fn a_link_is_a_piece_with_a_cost_and_no_length() -> Outcome {
    let (_, stairs, route) = house()?;
    assert_eq!((route.length(), route.cost(), route.legs().len()), (7.0, 12.0, 2));
    let pieces = route.pieces().into_iter();
    let pieces =
        pieces.map(|it| (it.floor, it.length, it.link.map(|to| (to.id, to.cost, to.to_floor))));
    assert_eq!(
        Vec::from_iter(pieces),
        [(0, 3.0, None), (0, 0.0, Some((stairs, 5.0, 1))), (1, 4.0, None)]
    );
    assert_eq!(route.points(), [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [3.0, 5.0]].map(Point::from));
    assert_eq!((route.point_at(3.0)?, route.floor_at(3.0)?), (Point::new(3.0, 0.0), 0));
    assert_eq!((route.point_at(4.0)?, route.floor_at(4.0)?), (Point::new(3.0, 2.0), 1));
    assert_eq!(route.heading_at(4.0)?, std::f64::consts::FRAC_PI_2);
    Ok(())
}

#[test]
fn what_is_left_keeps_the_links_ahead() -> Outcome {
    let (_, _, route) = house()?;
    let figures = |rest: Route| (rest.start_floor(), rest.length(), rest.cost());
    assert_eq!(figures(route.after(1.0)?), (0, 6.0, 11.0));
    assert_eq!(figures(route.after(3.0)?), (0, 4.0, 9.0));
    assert_eq!(figures(route.after(4.0)?), (1, 3.0, 3.0));
    assert_eq!(figures(route.after_links(1)?), (1, 4.0, 4.0));
    assert!(route.after_links(2).is_err());
    Ok(())
}

#[test]
fn a_route_is_obstructed_on_its_own_floors_and_by_a_link_that_is_gone() -> Outcome {
    let (mut map, stairs, route) = house()?;
    let found_at = map.revision()?;
    assert!(!map.changed_near(&route, found_at)?);
    map.insert(Obstacle::circle([3.0, 4.0], 1.0)?)?;
    assert_eq!(map.obstruction(&route)?, None);

    let barrel = map.floor_mut(1)?.insert(Obstacle::circle([3.0, 4.0], 1.0)?)?;
    let hit = map.obstruction(&route)?.unwrap();
    assert_eq!((hit.obstacle, hit.floor, hit.leg, hit.link), (Some(barrel), 1, 1, None));
    assert!((hit.distance - 5.0).abs() < 1e-9 && map.changed_near(&route, found_at)?);
    assert_eq!(map.obstruction(&route.after(4.0)?)?.map(|hit| hit.floor), Some(1));

    let before = map.revision()?;
    map.remove_link(stairs)?;
    let hit = map.obstruction(&route)?.unwrap();
    assert_eq!((hit.link, hit.distance, hit.floor), (Some(stairs), 3.0, 0));
    assert!(map.revision()? > before && map.changed_near(&route, before)?);
    Ok(())
}

#[test]
fn a_link_that_saves_nothing_is_not_taken() -> Outcome {
    let mut map = Map::from(World::new());
    map.add_link(Link::new([0.1, 0.1], [0.7, 0.7]))?;
    let (from, to) = ([0.0, 0.0], [0.9, 0.9]);
    assert_eq!(map.find(&Query::new(from, to))?, map.only_floor(0)?.find(&Query::new(from, to))?);
    let trips = map.router(Travel::new())?.trips(&[from; 5], &[to; 5], || false)?;
    assert!(trips.iter().flatten().all(|trip| trip.length == trip.cost));
    Ok(())
}

#[test]
fn a_link_on_a_wall_is_a_door() -> Outcome {
    let mut map = Map::from(World::from_iter([Obstacle::wall([[3.0, -90.0], [3.0, 90.0]])?]));
    map.add_link(Link::new([3.0, 4.0], [3.0, 4.0]).with_cost(1.0))?;
    assert_eq!(map.find(&Query::new([0.0, 0.0], [6.0, 0.0]))?.cost(), 11.0);
    // There and back again, it comes out on the other side.
    map.add_link(Link::new([3.0, 0.0], [3.5, 80.0]).with_cost(1.0))?;
    assert_eq!(map.find(&Query::new([0.0, 0.0], [6.0, 0.0]))?.cost(), 8.0);
    Ok(())
}

#[test]
fn a_goal_moves_to_either_side_of_an_exit_on_a_wall() -> Outcome {
    let mut map = Map::from(World::new());
    map.set_boundary(vec![Obstacle::rectangle([0.0, 0.0], [9.0, 4.0])?.into()])?;
    for x in [3.0, 6.0] {
        map.insert(Obstacle::wall([[x, 0.0], [x, 4.0]])?)?;
    }
    map.add_link(Link::new([2.0, 2.0], [3.0, 2.0]).one_way(true))?;
    let route =
        map.find(&Query::new([1.0, 2.0], [8.0, 2.0]).travel(Travel::new().nearest(true)))?;
    assert_eq!((route.end(), route.cost()), (Point::new(6.0, 2.0), 5.0));
    Ok(())
}

#[test]
fn a_link_joins_the_land_and_the_water() -> Outcome {
    let mut map = Map::from(Grid::from_text("...###")?);
    map.mark_water(|x, _| x > 2)?;
    map.add_link(Link::new([2.5, 0.5], [3.5, 0.5]).with_cost(4.0))?;
    assert_eq!(map.find(&Query::new([0.0, 0.0], [5.0, 0.0]))?.cost(), 8.0);
    Ok(())
}

#[test]
fn a_buried_start_prefers_the_side_that_has_the_stairs() -> Outcome {
    let yard = [
        [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]],
        [[-6.0, -6.0], [6.0, -6.0], [6.0, 6.0], [-6.0, 6.0]],
    ];
    let mut map = Map::from(World::from_iter([Obstacle::from_rings(yard)?]));
    map.add_floor(1, World::new())?;
    map.add_link(Link::new([20.0, 0.0], [0.0, 0.0]).between_floors(0, 1).with_cost(0.0))?;
    let query = Query::new([7.0, 0.0], Location::new([0.0, 1.0], 1));
    let trip = map.find(&query.travel(Travel::new().nearest(true)))?.trip();
    assert_eq!((trip.start_move, trip.goal_move, trip.cost), (2.0, 0.0, 12.0));
    Ok(())
}

#[test]
fn floors_that_a_search_does_not_enter_cost_it_nothing() -> Outcome {
    let work = |floors: i32| -> Result<_, Error> {
        let floor = || {
            let shapes = taut_scenes::convex_polygons(30, 1).into_iter().map(Obstacle::polygon);
            shapes.collect::<Result<World, _>>()
        };
        let mut map = Map::from(floor()?);
        let far = map.bounds().unwrap().max;
        for number in 1..floors {
            map.add_floor(number, floor()?)?;
            let at = if number % 2 == 0 { far } else { Point::default() };
            map.add_link(Link::new(at, at).between_floors(number - 1, number).with_cost(far.x))?;
        }
        let query = Query::new(far, Location::new(far * 1.01, 1));
        let (route, counters) = Counters::measure(|| map.find(&query));
        Ok((route?.cost(), counters))
    };
    assert_eq!(work(10)?, work(4)?);
    Ok(())
}

#[test]
fn a_field_is_refused_by_name_unless_it_is_for_one_floor() -> Outcome {
    let (map, ..) = house()?;
    let router = map.router(Travel::new())?;
    assert!(router.field([0.0, 0.0], || false).unwrap_err().to_string().contains("links"));
    let route = router.on_floor(1)?.field([0.0, 0.0], || false)?.route([3.0, 4.0])?;
    assert_eq!((route.length(), route.start_floor()), (5.0, 1));
    Ok(())
}
