use taut::grid::Grid;
use taut::{Error, Filter, Obstacle, Progress, Query, Terrain, World};

use crate::{assert_near, patch, world_of};

fn across(world: &World) -> f64 {
    world.path([0.0, 1.0], [10.0, 1.0]).unwrap().cost()
}

fn band(from: f64, to: f64, cost: f64) -> Terrain {
    patch([from, -99.0], [to, 99.0], cost)
}

#[test]
fn a_query_sees_every_edit() {
    let mut world = World::new();
    let [mud, sand] = [band(2.0, 4.0, 3.0), band(3.0, 4.0, 2.0)].map(|it| world.insert_terrain(it));
    let (path, revision, copy) =
        (world.path([0.0, 1.0], [10.0, 1.0]).unwrap(), world.revision(), world.clone());
    assert_eq!((path.cost(), path.after(2.5).cost()), (13.0, 9.5));
    world.translate_terrain(mud, [1.0, 0.0]).unwrap();
    assert!(world.changed_near(&path, revision));
    world.set_terrain_cost(mud, 5.0).unwrap();
    assert_eq!((across(&world), world.cost_of(&path)), (15.0, 15.0));
    assert_eq!(Vec::from_iter(world.terrain_ids()), [mud, sand]);
    world.remove_terrain(sand).unwrap();
    assert_eq!(across(&world), 18.0);
    assert_eq!(world.remove_terrain(sand), Err(Error::StaleId));
    assert!(world.translate_terrain(mud, [f64::NAN, 0.0]).is_err());
    assert_eq!(world.replace_terrain(mud, band(0.0, 10.0, 0.5)).unwrap().cost(), 5.0);
    assert_eq!((across(&world), world.least_cost(), across(&copy)), (5.0, 0.5, 13.0));
    world.remove_terrain(mud).unwrap();
    assert_eq!((world.has_terrain(), world.least_cost()), (false, 1.0));
}

#[test]
fn a_filter_ignores_terrain_or_gives_it_another_cost() {
    let mut world = world_of([band(2.0, 4.0, 3.0).tagged("mud")]);
    let ford = world.insert_terrain(band(3.0, 4.0, 2.0).tagged(["water", "wet"]));
    let cost = |filter| across(&world.filtered(&filter));
    assert_eq!(cost(Filter::new().ignore("water")), 14.0);
    assert_eq!(cost(Filter::new().ignore_id(ford).cost("mud", 0.5)), 9.0);
    assert_eq!(cost(Filter::new().cost("water", 4.0).cost("wet", 6.0)), 17.0);
    assert_eq!(world.filtered(&Filter::new().cost("mud", 0.25)).least_cost(), 0.25);
}

#[test]
fn a_search_in_slices_is_outdated_by_terrain_that_changes_its_cost() {
    let mut world = world_of([band(2.0, 4.0, 3.0)]);
    let mut search = world.search(Query::new([0.0, 0.0], [10.0, 4.0])).unwrap();
    world.insert_terrain(patch([50.0, 0.0], [60.0, 9.0], 2.0));
    assert!(matches!(search.advance(&world, usize::MAX), Progress::Done(Ok(_))));
    world.insert_terrain(band(6.0, 7.0, 2.0));
    assert!(matches!(search.advance(&world, 1), Progress::Outdated(Ok(_))));
}

#[test]
fn a_grids_costs_are_terrain_that_follows_its_edits() {
    let mut grid = Grid::new(300, 2).unwrap();
    let (mut world, mut bare) = (grid.to_world().unwrap(), grid.to_world_without_costs().unwrap());
    world.insert_terrain(band(2.0, 3.0, 7.0));
    for (cost, expected) in [(3.0, 26.0), (0.5, 6.0), (1.0, 10.0)] {
        grid.set_rect_cost([2, 0], [200, 1], cost).unwrap();
        grid.update_world(&mut world).unwrap();
        grid.update_world(&mut bare).unwrap();
        assert_near(across(grid.any_angle().unwrap()), expected, 1e-12);
        assert_near(across(&world), expected + 7.0 - cost, 1e-12);
        assert_eq!((across(&bare), across(grid.outlines().unwrap())), (10.0, 10.0));
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    let says = |error: Error, word: &str| assert!(error.to_string().contains(word), "{error}");
    let square = Obstacle::rectangle([0.0, 0.0], [1.0, 1.0]).unwrap();
    let world = world_of([band(2.0, 4.0, 3.0).tagged("mud")]);
    let ask = |filter| world.filtered(&filter).path([0.0, 0.0], [9.0, 9.0]).unwrap_err();
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        says(Terrain::new(square.clone(), bad).unwrap_err(), "cost");
        says(ask(Filter::new().cost("mud", bad)), "\"mud\"");
        says(ask(Filter::new().accuracy(bad)), "accuracy");
    }
    says(ask(Filter::new().accuracy(1e-12)), "memory");
    says(Terrain::new(Obstacle::circle([0.0, 0.0], 1.0).unwrap(), 2.0).unwrap_err(), "polygon");
    says(world.prepare(0.0).unwrap_err(), "terrain");
    says(world.find(Query::new([0.0, 0.0], [1.0, 1.0]).clearance(-1.0)).unwrap_err(), "clearance");

    let grid = crate::maps::noise(&mut taut_scenes::Rng::new(0), 256);
    let fine = grid.filtered(&Filter::new().accuracy(1e-6)).unwrap();
    let query = Query::new([1.5, 1.5], [254.5, 254.5]).nearest(true);
    says(fine.any_angle().unwrap().find(query).unwrap_err(), "memory");
}
