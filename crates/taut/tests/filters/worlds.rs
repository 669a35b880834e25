use taut::{Counters, Error, Filter, Obstacle, ObstacleId, Point, Pose, Precision, Progress};
use taut::{Query, Tags, View, World};
use taut_scenes::Rng;

use crate::{seeds, some_tags};

const ROOMS: usize = 7;
const ROOM: f64 = 4.0;
const SIDE: f64 = ROOMS as f64 * ROOM;

fn anywhere(rng: &mut Rng) -> Point {
    Point::new(rng.between(0.0, SIDE), rng.between(0.0, SIDE))
}

fn clutter(rng: &mut Rng) -> Obstacle {
    let at = anywhere(rng);
    let mut near = || at + Point::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0));
    let corners = [(); 5].map(|()| near());
    match rng.below(3) {
        0 => Obstacle::circle(at, rng.between(0.1, 0.7)),
        1 => Obstacle::wall(&corners[..3]),
        _ => Obstacle::polygon(corners),
    }
    .unwrap()
}

/// Rooms, many of them sealed, whose walls are a seam apart if the numbers are rounded.
fn rooms(rng: &mut Rng, seed: u64) -> World {
    let (precision, seam) =
        [(Precision::Exact, 0.0), (Precision::Step(0.01), 0.004), (Precision::F32, 2e-7)]
            [seed as usize % 3];
    let mut world = World::new();
    world.set_precision(precision).unwrap();
    if !seed.is_multiple_of(4) {
        world.set_boundary([Obstacle::rectangle([0.0, 0.0], [SIDE, SIDE]).unwrap()]).unwrap();
    }
    let (walls, share) = (rng.between(0.4, 0.8), [0.03, 0.1, 0.5][rng.below(3)]);
    for (line, room) in (1..ROOMS).flat_map(|line| (0..ROOMS).map(move |room| (line, room))) {
        let (across, along) = (line as f64 * ROOM, room as f64 * ROOM);
        let ends = [[across - 0.25, along + seam], [across + 0.25, along + ROOM - seam]];
        for [corner, opposite] in [ends, ends.map(|[x, y]| [y, x])] {
            if rng.chance(walls) {
                world.insert(Obstacle::rectangle(corner, opposite).unwrap());
            }
        }
    }
    world.extend((0..40).map(|_| clutter(rng)));
    for id in Vec::from_iter(world.ids()) {
        world.set_tags(id, some_tags(rng, share)).unwrap();
    }
    world
}

fn some_id(world: &World, rng: &mut Rng) -> ObstacleId {
    world.ids().nth(rng.below(world.len())).unwrap()
}

fn edit(world: &mut World, rng: &mut Rng) {
    let id = some_id(world, rng);
    match rng.below(6) {
        0 => drop(world.remove(id).unwrap()),
        1 => {
            let new = world.insert(clutter(rng));
            world.set_tags(new, some_tags(rng, 0.4)).unwrap();
        }
        2 => world.set_tags(id, some_tags(rng, 0.4)).unwrap(),
        3 => world.set_enabled(id, !world.is_enabled(id).unwrap()).unwrap(),
        4 => drop(world.replace(id, clutter(rng)).unwrap()),
        // Two moves put it into the overlay, with the seams that it had.
        _ => [0.5, 0.0]
            .into_iter()
            .for_each(|x| world.set_pose(id, Pose::new([x, 0.0], 0.0)).unwrap()),
    }
}

/// A world that never had the ignored obstacles, nor a cache.
fn built_without(world: &World, filter: &Filter) -> World {
    let mut fresh = World::new();
    fresh.set_cache_limit(0);
    fresh.set_precision(world.precision()).unwrap();
    fresh.set_boundary(world.boundary().to_vec()).unwrap();
    let is_there =
        |&id: &_| world.is_enabled(id).unwrap() && !filter.ignores(id, world.tags(id).unwrap());
    fresh.extend(world.ids().filter(is_there).map(|id| world.placed(id).unwrap()));
    fresh
}

#[track_caller]
fn assert_close(
    found: Result<f64, Error>,
    expected: Result<f64, Error>,
    case: impl std::fmt::Debug,
) {
    match (&found, &expected) {
        (Ok(a), Ok(b)) => assert!((a - b).abs() < 1e-9, "{a} for {b} in {case:?}"),
        _ => assert_eq!(found, expected, "{case:?}"),
    }
}

fn filters(world: &World, rng: &mut Rng) -> Vec<Filter> {
    let with_ids = |index: usize| {
        let filter = Filter::ignoring(some_tags(rng, 0.5));
        (0..index % 3).fold(filter, |filter, _| filter.ignore_id(some_id(world, rng)))
    };
    (0..4).map(with_ids).chain([Filter::new()]).collect()
}

/// The cache knows the first 32 tags that are ignored by number, and the rest by their obstacles.
fn use_up_the_numbers_of_tags(world: &mut World, count: usize) {
    let tags = Tags::from_iter((0..count).map(|number| number.to_string()));
    let id = world.ids().next().unwrap();
    world.set_tags(id, tags.clone()).unwrap();
    world.filtered(&Filter::ignoring(tags));
}

#[test]
fn paths_are_right_while_filters_take_turns_and_the_world_is_edited() {
    for seed in seeds(6) {
        let rng = &mut Rng::new(seed);
        let mut world = rooms(rng, seed);
        if seed % 3 == 1 {
            use_up_the_numbers_of_tags(&mut world, 29 + rng.below(4));
        }
        let filters = filters(&world, rng);
        // Radii that differ a little share a band of the cache.
        let (radius, spread) = [(0.0, 0.0), (0.3, 0.0), (0.0, 0.0), (0.3, 0.03)][rng.below(4)];
        for round in 0..6 {
            let references = Vec::from_iter(filters.iter().map(|it| built_without(&world, it)));
            for turn in 0..100 {
                let query = Query::new(anywhere(rng), anywhere(rng))
                    .radius(radius + rng.between(0.0, spread))
                    .nearest(turn % 7 == 0);
                let length = |world: &World| world.find(query.clone()).map(|path| path.length());
                let (filter, reference) = (&filters[turn % 5], &references[turn % 5]);
                assert_close(
                    length(&world.filtered(filter)),
                    length(reference),
                    (seed, round, turn),
                );
            }
            (0..4).for_each(|_| edit(&mut world, rng));
        }
    }
}

#[test]
fn every_other_query_is_right() {
    for seed in seeds(3) {
        let rng = &mut Rng::new(seed);
        let mut world = rooms(rng, seed);
        (0..30).for_each(|_| edit(&mut world, rng));
        for filter in filters(&world, rng) {
            let (points, radius) = ([(); 7].map(|()| anywhere(rng)), 0.2 * rng.below(2) as f64);
            let answers = |world: &World| {
                let (from, mut all) = (points[0], Vec::new());
                let (matrix, field) =
                    (world.matrix(points, radius).unwrap(), world.field(from, radius));
                let paths = world.paths(from, points, radius).unwrap();
                for (index, to) in points.into_iter().enumerate() {
                    let free = world.nearest_free(to, radius).unwrap().unwrap();
                    all.extend([
                        matrix.distance(1, index),
                        paths[index].clone().map(|path| path.length()),
                        field.clone().and_then(|field| field.distance(to)),
                        Ok(world
                            .cast(from, to, radius)
                            .unwrap()
                            .map_or(-1.0, |hit| hit.distance())),
                        Ok(world.nearest_obstacle(to).unwrap().map_or(-1.0, |it| it.distance())),
                        Ok(world.obstacles_at(to).unwrap().len() as f64),
                        Ok(free.distance(to)),
                    ]);
                }
                let outline = |pieces: &[taut::Piece]| pieces.iter().map(|it| it.length()).sum();
                all.push(world.visibility(View::new(from)).map(|area| outline(area.pieces())));
                all.push(world.find(Query::to_any(from, &points[1..])).map(|path| path.length()));
                all
            };
            let (found, expected) =
                (answers(&world.filtered(&filter)), answers(&built_without(&world, &filter)));
            for (index, (found, expected)) in found.into_iter().zip(expected).enumerate() {
                assert_close(found, expected, (seed, index));
            }
        }
    }
}

/// A wall with a red gate, which makes the way from 0,0 to 6,0 10 long in place of 6.
fn gate() -> (World, ObstacleId, Filter) {
    let mut world = World::new();
    let gate = world.insert(Obstacle::wall([[3.0, -4.0], [3.0, 4.0]]).unwrap());
    world.set_tags(gate, ["red", "gate"]).unwrap();
    (world, gate, Filter::new().ignore("red"))
}

fn across(world: &World) -> f64 {
    world.path([0.0, 0.0], [6.0, 0.0]).unwrap().length()
}

#[test]
fn a_search_keeps_its_filter_and_notices_a_change_of_tags() {
    let (mut world, gate, red) = gate();
    let mut search = world.filtered(&red).search(Query::new([0.0, 0.0], [6.0, 0.0])).unwrap();
    assert!(matches!(search.advance(&world, 99), Progress::Done(Ok(path)) if path.length() == 6.0));
    world.set_tags(gate, "blue").unwrap();
    assert!(matches!(search.advance(&world, 99), Progress::Outdated(_)));
}

#[test]
fn revisions_count_tags_and_switches_but_not_the_moves_of_what_is_ignored() {
    let (mut world, gate, red) = gate();
    let path = world.filtered(&red).path([0.0, 0.0], [6.0, 0.0]).unwrap();
    let mut is_noticed = |edit: fn(&mut World, ObstacleId) -> Result<(), Error>| {
        let since = world.revision();
        edit(&mut world, gate).unwrap();
        [world.changed_near(&path, since), world.filtered(&red).changed_near(&path, since)]
    };
    assert_eq!(is_noticed(|world, id| world.translate(id, [0.5, 0.0])), [true, false]);
    assert_eq!(is_noticed(|world, id| world.set_tags(id, "blue")), [true, true]);
    assert_eq!(is_noticed(|world, id| world.set_enabled(id, false)), [true, true]);
    assert_eq!(is_noticed(|world, id| world.translate(id, [0.5, 0.0])), [false, false]);
    assert_eq!(is_noticed(|world, id| world.set_enabled(id, true)), [true, true]);
    assert_eq!(world.obstruction(&path).map(|hit| hit.distance()), Some(4.0));
}

#[test]
fn the_clone_of_a_view_keeps_its_filter_through_edits() {
    let (world, gate, red) = gate();
    let mut clone = World::clone(&world.filtered(&red));
    let second = clone.insert(Obstacle::wall([[3.0, -4.0], [3.0, 4.0]]).unwrap());
    assert_eq!(across(&clone), 10.0);
    assert_eq!(across(&clone.filtered(&Filter::new().ignore_id(second))), 6.0);
    clone.set_tags(second, "red").unwrap();
    clone.remove(gate).unwrap();
    assert_eq!((across(&clone), across(&world)), (6.0, 10.0));
    assert_eq!(Vec::from_iter(clone.obstacle_tags()), ["red"]);
}

#[test]
fn a_prepared_world_is_current_only_for_the_same_obstacles() {
    let (world, _, red) = gate();
    let prepared = world.filtered(&red).prepare(0.0).unwrap();
    assert_eq!(prepared.distance([0.0, 0.0], [6.0, 0.0]), Ok(6.0));
    assert!(prepared.is_current(&world.filtered(&Filter::new().ignore("gate"))));
    assert!(!prepared.is_current(&world));
    assert!(!world.prepare(0.0).unwrap().is_current(&world.filtered(&red)));
}

#[test]
fn filters_use_what_others_have_cached() {
    let mut world = World::from_iter(
        taut_scenes::convex_polygons(400, 1).into_iter().map(|it| Obstacle::polygon(it).unwrap()),
    );
    let (bounds, ids) = (world.bounds().unwrap(), Vec::from_iter(world.ids()));
    ids[..4].iter().for_each(|&id| world.set_tags(id, "red").unwrap());
    let misses = |world: &World| {
        let rng = &mut Rng::new(1);
        let ask =
            || (0..50).for_each(|_| drop(world.path(rng.point_in(bounds), rng.point_in(bounds))));
        Counters::measure(ask).1.cache_misses()
    };
    let passes = [(); 5].map(|()| misses(&world));
    let filtered = misses(&world.filtered(&Filter::new().ignore("red").ignore_id(ids[9])));
    assert!(3 * filtered < passes[0], "{filtered} after {passes:?}");
}
