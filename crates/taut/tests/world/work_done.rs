//! How much work queries do, by their counters, and how much memory they leave behind.

use taut::{Counters, Error, Obstacle, ObstacleId, Point, Pose, Progress, Query, World};
use taut_scenes::{Rng, SPACING};

/// A field of polygons, and a query across it.
fn field() -> (World, Query) {
    let polygons = taut_scenes::convex_polygons(400, 1).into_iter().map(Obstacle::polygon);
    let world: World = polygons.map(Result::unwrap).collect();
    let bounds = world.bounds().unwrap().grown(0.2 * SPACING);
    (world, Query::new(bounds.min, bounds.max).radius(20.0))
}

fn work(world: &World, query: &Query) -> Counters {
    Counters::measure(|| world.find(query.clone()).unwrap()).1
}

fn warm_field() -> (World, Query) {
    let (world, query) = field();
    (0..20).for_each(|_| _ = work(&world, &query));
    (world, query)
}

fn is_warm(work: Counters) -> bool {
    work.cache_hits() > 5 * work.cache_misses()
}

fn crate_at(at: Point) -> Obstacle {
    Obstacle::rectangle(at, at + Point::new(10.0, 10.0)).unwrap()
}

/// Crates that have moved twice, far from any path.
fn add_movers(world: &mut World, count: usize) -> Vec<ObstacleId> {
    let corner = world.bounds().unwrap().min - Point::new(9.0 * SPACING, 9.0 * SPACING);
    let crates = (0..count).map(|index| crate_at(corner - Point::new(20.0 * index as f64, 0.0)));
    let ids = world.insert_all(crates);
    for step in [1.0, 2.0] {
        world.set_poses(ids.iter().map(|&id| (id, Pose::new([step, 0.0], 0.0)))).unwrap();
    }
    ids
}

#[test]
fn a_first_query_misses_and_later_ones_hit() {
    let (world, query) = field();
    let first = work(&world, &query);
    assert!(first.expansions() > 20 && first.edges_tested() >= first.expansions());
    assert_eq!((first.cache_hits(), first.cache_misses()), (0, first.expansions()));
    let (world, query) = warm_field();
    let later = work(&world, &query);
    assert!(
        is_warm(later) && 3 * later.bvh_nodes_visited() < first.bvh_nodes_visited(),
        "{later:?}"
    );
}

#[test]
fn a_search_in_slices_counts_as_one_call_does() {
    let (mut world, query) = field();
    world.set_cache_limit(0);
    let mut search = world.search(query.clone()).unwrap();
    while search.advance(&world, 7) == Progress::Pending {}
    assert_eq!(search.counters().expansions(), work(&world, &query).expansions());
}

#[test]
fn any_number_of_radii_share_the_cache() {
    let ((world, query), mut rng) = (field(), Rng::new(1));
    let mut ask = || work(&world, &query.clone().radius(rng.between(17.0, 23.0)));
    (0..60).for_each(|_| _ = ask());
    let total = (0..100).fold(Counters::default(), |total, _| total + ask());
    assert!(is_warm(total), "{total:?}");
}

#[test]
fn movers_that_are_out_of_the_way_cost_no_expansion() {
    let (mut world, query) = field();
    add_movers(&mut world, 100);
    (0..20).for_each(|_| _ = work(&world, &query));
    let (among_movers, alone) = (work(&world, &query), work(&warm_field().0, &query));
    assert_eq!(among_movers.expansions(), alone.expansions());
    assert!(is_warm(among_movers));
}

#[test]
fn building_on_each_path_keeps_the_cache() {
    let (mut world, query) = warm_field();
    let before = world.cache_usage();
    for index in 1..=10 {
        let path = world.find(query.clone()).unwrap();
        world.insert(crate_at(path.point_at(path.length() * f64::from(index) / 12.0)));
    }
    assert!(2 * world.cache_usage() > before && is_warm(work(&world, &query)));
}

#[test]
fn a_small_insert_repairs_the_edges_that_it_blocks() {
    let (mut world, query) = warm_field();
    let path = world.find(query.clone()).unwrap();
    let longest = path.pieces().iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
    world.insert(crate_at(longest.point_at(0.5 * longest.length())));
    assert!(work(&world, &query).cache_misses() <= 12);
    assert!(world.find(query).unwrap().length() > path.length());
}

#[test]
fn a_clone_keeps_the_cache_whichever_is_edited() {
    let (mut world, query) = warm_field();
    let snapshot = world.clone();
    assert_eq!(work(&snapshot, &query).cache_misses(), 0);
    let first = world.ids().next().unwrap();
    world.remove(first).unwrap();
    assert!(is_warm(work(&world, &query)));
    assert_eq!(work(&snapshot, &query).cache_misses(), 0);
}

#[test]
fn the_memory_report_adds_up() {
    assert_eq!(field().0.memory_report().edge_cache(), 0);
    let world = warm_field().0;
    let report = world.memory_report();
    let vertices: usize = world.ids().map(|id| world.obstacle(id).unwrap().vertex_count()).sum();
    assert!(report.obstacles() >= 16 * vertices && report.index() >= 16 * vertices);
    assert!(report.edge_cache() > 0);
    assert_eq!(report.total(), world.memory_usage() + world.cache_usage());
}

#[test]
#[ignore = "slow"]
fn a_thread_keeps_little_after_a_large_search() {
    let held = allocation_counter::measure(|| {
        let squares = taut_scenes::squares(12_000).into_iter().map(Obstacle::polygon);
        let world: World = squares.map(Result::unwrap).collect();
        let bounds = world.bounds().unwrap().grown(SPACING);
        let goals = [bounds.max; 5];
        assert!(world.paths(bounds.min, goals, 0.0).unwrap()[0].is_ok());
    });
    assert!(held.bytes_max > 16 << 20 && held.bytes_current < 5 << 20, "{held:?}");
}

#[test]
fn a_refused_pose_moves_nothing() {
    let mut world = field().0;
    let ids = add_movers(&mut world, 2);
    let (before, revision) = (world.pose(ids[0]), world.revision());
    let poses = [Pose::new([5.0, 5.0], 1.0), Pose::new([f64::NAN, 0.0], 0.0)];
    let outcome = world.set_poses(ids.iter().copied().zip(poses));
    assert!(matches!(outcome, Err(Error::InvalidInput(_))));
    assert_eq!((world.pose(ids[0]), world.revision()), (before, revision));
}

#[test]
fn a_path_with_no_change_near_it_is_still_clear() {
    let ((mut world, query), mut rng) = (field(), Rng::new(2));
    let (ids, mut counts) = (world.ids().collect::<Vec<_>>(), [0; 3]);
    let mut path = world.find(query.clone()).unwrap();
    for _ in 0..600 {
        let revision = world.revision();
        assert!(!world.changed_near(&path, revision));
        let step = [(); 2].map(|()| rng.between(-0.3, 0.3) * SPACING);
        world.set_pose(ids[rng.below(ids.len())], Pose::new(step, 0.0)).unwrap();
        let (changed, blocked) = (world.changed_near(&path, revision), world.obstruction(&path));
        assert!(world.revision() > revision && (changed || blocked.is_none()));
        counts[usize::from(changed) + usize::from(blocked.is_some())] += 1;
        if blocked.is_some() {
            path = world.find(query.clone().nearest(true)).unwrap();
        }
    }
    assert!(counts[0] > 400 && counts[2] > 5, "{counts:?}");
}

#[test]
fn a_revision_that_is_unknown_counts_as_a_change() {
    let (mut world, query) = field();
    let (path, revision, mut clone) = (world.find(query).unwrap(), world.revision(), world.clone());
    add_movers(&mut clone, 1);
    let mover = add_movers(&mut world, 1)[0];
    assert!(!world.changed_near(&path, revision) && world.changed_near(&path, clone.revision()));
    (0..5000).for_each(|_| world.translate(mover, [-1.0, 0.0]).unwrap());
    assert!(world.changed_near(&path, revision));

    let revision = world.revision();
    world.set_boundary([]).unwrap();
    assert!(world.changed_near(&path, revision));
}

#[test]
fn long_calls_stop_when_told() {
    let (world, _) = field();
    let bounds = world.bounds().unwrap().grown(SPACING);
    let after = |mut calls: usize| move || (calls -= 1, calls == 0).1;
    assert_eq!(world.field_until(bounds.min, 0.0, after(9)).err(), Some(Error::Cancelled));
    assert_eq!(world.tangent_graph_until(0.0, after(9)), Err(Error::Cancelled));
    assert_eq!(world.inflated_outlines_until(1.0, after(9)), Err(Error::Cancelled));
    for count in [2, 9, 2000] {
        let paths = world.paths_until(bounds.min, vec![bounds.max; count], 0.0, after(9));
        assert_eq!(paths, Err(Error::Cancelled));
    }
}

#[test]
fn the_bays_of_a_coast_are_not_explored() {
    let teeth = (0..50).map(|tooth| 10.0 * f64::from(tooth));
    let coast = teeth.flat_map(|x| [[x, 0.0], [x + 5.0, 0.0], [x + 5.0, -8.0], [x + 10.0, -8.0]]);
    let outline: Vec<_> = coast.chain([[500.0, -20.0], [0.0, -20.0]]).collect();
    let world = World::from_iter([Obstacle::polygon(outline).unwrap()]);
    let query = Query::new([250.0, 100.0], [250.0, -30.0]);
    assert!(work(&world, &query).expansions() < 10, "{:?}", work(&world, &query));
}
