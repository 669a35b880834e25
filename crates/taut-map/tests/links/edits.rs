//! Adding and removing links and floors.

use taut::grid::Grid;
use taut::{Link, Location, Obstacle, Progress, World};
use taut_map::{Crs, Error, Frame, Map, Query, Travel};

use crate::routes::{house, upstairs};

type Outcome = Result<(), Error>;

#[test]
fn a_refused_edit_names_its_cause_and_leaves_the_map_as_it_was() -> Outcome {
    let (mut map, stairs, route) = house()?;
    let (link, edition) = (Link::new([0.0, 0.0], [3.0, 5.0]).between_floors(0, 1), map.edition());
    let mut refusals = vec![
        (map.add_link(link.clone().with_cost(-1.0)).err(), "cost is -1.0"),
        (map.add_link(link.clone().with_cost(f64::NAN)).err(), "cost is NaN"),
        (map.add_link(link.clone().with_cost(f64::INFINITY)).err(), "cost is inf"),
        (map.add_link(link.clone().between_floors(0, 7)).err(), "no floor 7"),
        (map.add_link(Link::new([f64::NAN, 0.0], [0.0, 0.0])).err(), "link's start"),
        (map.add_floor(1, World::new()).err(), "already has"),
        (map.add_floor(2, Grid::new(2, 2)?).err(), "must be worlds"),
        (map.add_floor(2, map.clone()).err(), "of its own"),
        (map.remove_floor(0).err(), "own floor"),
        (map.find(&Query::new([0.0, 0.0], Location::new([0.0, 0.0], -1))).err(), "no floor -1"),
    ];
    assert_eq!(map.edition(), edition);
    refusals.push((map.floor_mut(1)?.add_link(link.between_floors(1, 1)).err(), "as a whole"));
    let outside = Link::new([0.0, 0.0], [2.0, 0.0]);
    refusals.push((Map::from(Grid::new(2, 2)?).add_link(outside).err(), "outside the grid"));
    for (error, words) in refusals {
        assert!(error.as_ref().is_some_and(|it| it.to_string().contains(words)), "{error:?}");
    }
    assert_eq!(map.find(&upstairs())?, route);
    map.remove_floor(1)?;
    assert_eq!((map.remove_link(stairs), map.has_links()), (Err(Error::StaleLink), false));
    Ok(())
}

#[test]
fn an_edit_to_a_floor_changes_the_legs_between_its_links() -> Outcome {
    let (mut map, ..) = house()?;
    map.add_link(Link::new([9.0, 1.0], [9.0, 9.0]).between_floors(1, 0).with_cost(0.0))?;
    map.insert(Obstacle::wall([[6.0, -90.0], [6.0, 90.0]])?)?;
    let (query, before) = (Query::new([0.0, 0.0], [9.0, 9.0]), map.clone());
    assert_eq!(map.find(&query)?.cost(), 14.0);
    map.floor_mut(1)?.insert(Obstacle::wall([[6.0, -9.0], [6.0, 5.0]])?)?;
    assert_eq!((map.find(&query)?.cost(), before.find(&query)?.cost()), (18.0, 14.0));
    Ok(())
}

#[test]
fn a_search_in_slices_says_when_its_link_is_gone() -> Outcome {
    let (mut map, stairs, route) = house()?;
    let mut search = map.search(&upstairs())?;
    assert_eq!(search.advance(&map, 1)?, Progress::Pending);
    map.insert(Obstacle::circle([50.0, 0.0], 1.0)?)?;
    assert_eq!(search.clone().advance(&map, 1000)?, Progress::Done(Ok(route.clone())));
    map.remove_link(stairs)?;
    assert_eq!(search.advance_until(&map, || false)?, Progress::Outdated(Ok(route)));
    Ok(())
}

#[test]
fn a_stop_test_cancels_every_long_call() -> Outcome {
    let (map, ..) = house()?;
    let (router, points) = (map.router(Travel::new())?, [Location::new([0.0, 0.0], 1); 9]);
    let cancelled = Some(Error::Library(taut::Error::Cancelled));
    assert_eq!(map.find_until(&upstairs(), || true).err(), cancelled);
    assert_eq!(router.routes([0.0, 0.0], &points, || true).err(), cancelled);
    assert_eq!(router.matrix_between(&points, &points, || true).err(), cancelled);
    assert_eq!(router.matrix_between(&points[..1], &points, || true).err(), cancelled);
    Ok(())
}

#[test]
fn a_link_in_degrees_costs_its_metres() -> Outcome {
    let river = World::from_iter([Obstacle::rectangle([9.0002, -0.01], [9.0004, 0.01])?]);
    let mut map = Map::in_frame(river, Frame::of(Crs::wgs84())?)?;
    map.add_floor(1, World::new())?;
    map.add_link(Link::new([9.0001, 0.0], [9.0005, 0.0]).between_floors(0, 1))?;
    let route = map.find(&Query::new([9.0, 0.0], Location::new([9.001, 0.0], 1)))?;
    assert!((route.cost() - 111.3195).abs() < 1e-3 && (route.length() - 66.7917).abs() < 1e-3);
    Ok(())
}
