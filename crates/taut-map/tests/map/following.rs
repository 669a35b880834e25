//! A follower among edits, pushes and new goals.

use taut::grid::{Cell, Grid};
use taut::{Counters, Link, Location, Obstacle, Point, Pose, Terrain, World};
use taut_map::{Follower, GoalArea, Map, Scale, Status, Travel};
use taut_scenes::Rng;

const RADIUS: f64 = 0.4;

fn disc() -> Travel {
    Travel::new().radius(RADIUS)
}

fn wall(from: [f64; 2], to: [f64; 2]) -> Obstacle {
    Obstacle::wall([from, to]).unwrap()
}

/// Walks until it arrives, and gives the distance. No step is too long, or ends in something.
fn finish(follower: &mut Follower, map: &Map, mut at: Point, travel: Travel) -> f64 {
    let (router, mut walked) = (map.router(travel).unwrap(), 0.0);
    for _ in 0..20_000 {
        let next = follower.step(map, at, 0.05).unwrap();
        assert!(next.distance(at) <= 0.05 + 1e-9);
        let mostly_on = Point::new(next.x.round(), next.y.round());
        let is_cell = router.takes_steps() && map.scale().is_none();
        assert!(router.is_free(if is_cell { mostly_on } else { next }).unwrap(), "{next}");
        (at, walked) = (next, walked + next.distance(at));
        if follower.status() == Status::Arrived {
            assert!(at.distance(follower.goal()) < 1e-9);
            return walked;
        }
    }
    panic!("{:?} at {at}", follower.status());
}

fn scattered(seed: u64) -> Map {
    let polygons = taut_scenes::convex_polygons(25, seed).into_iter();
    let shrunk =
        |outline: Vec<Point>| outline.into_iter().map(|at| at * (4.0 / taut_scenes::SPACING));
    World::from_iter(polygons.map(|outline| Obstacle::polygon(shrunk(outline)).unwrap())).into()
}

#[test]
fn walks_the_shortest_route_on_any_budget_and_then_does_no_work() {
    for (seed, budget) in [(1, 1), (2, 7), (3, usize::MAX)] {
        let map = scattered(seed);
        let area = map.bounds().unwrap().grown(1.0);
        let length = map.router(disc()).unwrap().find(area.min, area.max).unwrap().length();
        let mut follower = Follower::new(area.max, disc()).budget(budget);
        follower.step(&map, area.min, 0.0).unwrap();
        assert_eq!(follower.status() == Status::Planning, budget < 8);
        while follower.status() == Status::Planning {
            follower.step(&map, area.min, 0.0).unwrap();
        }
        assert!((follower.remaining().unwrap() - length).abs() < 1e-9);
        let (at, work) = Counters::measure(|| follower.step(&map, area.min, 1.0).unwrap());
        assert_eq!(work, Counters::default());
        assert!((1.0 + finish(&mut follower, &map, at, disc()) - length).abs() < 0.02);
    }
}

#[test]
fn the_margin_decides_whether_a_way_that_opens_is_taken() {
    for (margin, turns) in [(0.0, true), (1.0, true), (9.0, false), (f64::INFINITY, false)] {
        let mut map = Map::from(World::new());
        let gate = map.insert(wall([5.0, -9.0], [5.0, 5.0])).unwrap();
        let mut follower = Follower::new([10.0, 0.0], disc()).margin(margin);
        let at = follower.step(&map, [0.0, 0.0], 0.1).unwrap();
        map.remove(gate).unwrap();
        assert_eq!(finish(&mut follower, &map, at, disc()) < 10.0, turns, "{margin}");
    }
}

#[test]
fn a_margin_keeps_it_on_one_side_of_an_obstacle_that_sways() {
    let sides = |margin| {
        let mut map = Map::from(World::new());
        let post = map.insert(wall([20.0, -3.0], [20.0, 3.0])).unwrap();
        let mut follower = Follower::new([40.0, 0.0], disc()).margin(margin);
        let mut at = follower.step(&map, [0.0, 0.0], 0.01).unwrap();
        let side = at.y.signum();
        let changes = (0..20).filter(|frame| {
            // The far end draws back, so the route stays clear.
            let far = if frame % 2 == 0 { 2.0 } else { 4.0 };
            map.replace(post, wall([20.0, -side * far], [20.0, side * 3.0])).unwrap();
            let before = at;
            at = follower.step(&map, at, 0.01).unwrap();
            (at.y - before.y).signum() != side
        });
        changes.count()
    };
    assert!(sides(0.0) >= 10);
    assert_eq!(sides(1.0), 0);
}

#[test]
fn an_edit_far_away_costs_no_search() {
    let mut map = Map::from(World::from_iter([wall([5.0, -2.0], [5.0, 3.0])]));
    let mut follower = Follower::new([10.0, 0.0], disc());
    let at = follower.step(&map, [0.0, 0.0], 0.1).unwrap();
    map.insert(wall([5.0, 20.0], [6.0, 20.0])).unwrap();
    assert_eq!(Counters::measure(|| follower.step(&map, at, 0.1)).1, Counters::default());
}

#[test]
fn waits_at_a_shut_door_and_goes_on_when_it_opens() {
    for nearest in [false, true] {
        let mut world = World::new();
        world.set_boundary([Obstacle::rectangle([0.0, 0.0], [10.0, 4.0]).unwrap()]).unwrap();
        let mut map = Map::from(world);
        let mut follower = Follower::new([9.0, 2.0], disc().nearest(nearest)).margin(100.0);
        let mut at = follower.step(&map, [1.0, 2.0], 0.1).unwrap();
        let door = map.insert(wall([5.0, 0.0], [5.0, 4.0])).unwrap();
        (0..99).for_each(|_| at = follower.step(&map, at, 0.1).unwrap());
        let (status, x) =
            if nearest { (Status::Arrived, 4.6) } else { (Status::NoPath("unreachable"), 1.1) };
        assert_eq!(follower.status(), status);
        assert!((at.x - x).abs() < 1e-9);
        map.remove(door).unwrap();
        finish(&mut follower, &map, at, disc());
    }
}

#[test]
fn arrives_despite_pushes_edits_and_new_goals() {
    for seed in 0..6 {
        let (mut map, mut rng) = (scattered(seed), Rng::new(seed));
        let area = map.bounds().unwrap().grown(3.0);
        let budget = [3, 200][seed as usize % 2];
        let mut follower = Follower::new(area.max, disc()).budget(budget).margin(0.3);
        let cart = map.insert(Obstacle::circle([0.0, 0.0], 0.5).unwrap()).unwrap();
        let mut at = area.min;
        for _ in 0..300 {
            let router = map.router(disc()).unwrap();
            let next = follower.step(&map, at, 0.1).unwrap();
            assert!(next.distance(at) <= 0.1 + 1e-9);
            assert!(!router.is_free(at).unwrap() || router.is_free(next).unwrap(), "{seed}");
            let push = Point::new(rng.between(-0.6, 0.6), rng.between(-0.6, 0.6));
            at = if rng.chance(0.2) { next + push } else { next };
            if rng.chance(0.1) {
                let pose = Pose::new(at + push * 4.0, 0.0);
                map.world_mut().unwrap().set_pose(cart, pose).unwrap();
            }
            if rng.chance(0.05) {
                follower.set_goal([area.max.x, rng.point_in(area).y]);
            }
        }
        (0..200).for_each(|_| at = follower.step(&map, at, 0.1).unwrap());
        finish(&mut follower, &map, at, disc());
    }
}

#[test]
fn a_velocity_added_up_in_f32_keeps_to_one_route() {
    let map = Map::from(World::from_iter([wall([5.0, -2.0], [5.0, 3.0])]));
    let (mut follower, mut at) = (Follower::new([10.0, 0.0], disc()), [0.0_f32; 2]);
    for _ in 0..800 {
        let velocity = follower.velocity(&map, at.map(f64::from), 1.0, 1.0 / 60.0).unwrap();
        assert!(velocity.length() < 1.001);
        at = [at[0] + velocity.x as f32 / 60.0, at[1] + velocity.y as f32 / 60.0];
    }
    assert_eq!(follower.status(), Status::Arrived);
    assert_eq!(follower.route().unwrap().start(), Point::new(0.0, 0.0));
}

#[test]
fn follows_steps_and_lines_on_a_grid_that_is_edited() {
    let grid = Grid::new(12, 7).unwrap();
    let scaled = Map::scaled(grid.clone(), Scale::new(2.0, Pose::IDENTITY).unwrap());
    let cases = [
        (Map::from(grid), Travel::new(), [0.0, 1.0], [11.0, 1.0]),
        (scaled.clone(), Travel::new(), [1.0, 3.0], [23.0, 3.0]),
        (scaled, disc(), [1.0, 3.0], [23.0, 3.0]),
    ];
    for (mut map, travel, from, to) in cases {
        let (unit, ends) = (map.frame().unit(), [Cell::new(3, 0), Cell::new(3, 5)]);
        let mut follower = Follower::new(to, travel.clone());
        let at = follower.step(&map, from, 1.7 * unit).unwrap();
        map.set_rect_blocked(ends[0], ends[1], true).unwrap();
        assert!(finish(&mut follower.clone(), &map, at, travel.clone()) > 13.0 * unit);
        let at = follower.step(&map, at, 0.1).unwrap();
        map.set_rect_blocked(ends[0], ends[1], false).unwrap();
        assert!(finish(&mut follower, &map, at, travel) < 9.6 * unit);
    }
}

#[test]
fn stops_at_each_link_and_takes_another_if_one_goes_or_its_floor_is_shut() {
    for change in 0..3 {
        let mut map = Map::from(World::new());
        map.add_floor(1, World::new()).unwrap();
        let stairs = |x| Link::new([x, 0.0], [x, 1.0]).between_floors(0, 1);
        let [near, far] = [3.0, -6.0].map(|x| map.add_link(stairs(x)).unwrap());
        let mut follower =
            Follower::new(Location::new([0.0, 5.0], 1), disc()).margin(f64::INFINITY);
        let mut at = follower.step(&map, [0.0, 0.0], 1.0).unwrap();
        assert_eq!((follower.remaining(), follower.cross()), (Some(7.0), None));
        match change {
            1 => drop(map.remove_link(near).unwrap()),
            2 => drop(map.floor_mut(1).unwrap().insert(wall([2.0, 1.0], [4.0, 1.0])).unwrap()),
            _ => {}
        }
        (0..20).for_each(|_| at = follower.step(&map, at, 1.0).unwrap());
        assert_eq!((follower.status(), follower.link().unwrap().start), (Status::AtLink, at));
        let link = follower.cross().unwrap();
        assert_eq!(link.link.unwrap().id, if change == 0 { near } else { far });
        assert_eq!(follower.step(&map, link.end, 20.0).unwrap(), Point::new(0.0, 5.0));
        assert_eq!(follower.status(), Status::Arrived);
    }
}

#[test]
fn passes_what_its_filter_ignores_and_turns_when_it_gets_a_key() {
    let mut map = Map::from(World::new());
    let gate = map.insert(wall([5.0, -5.0], [5.0, 6.0])).unwrap();
    map.set_tags(gate, "red").unwrap();
    let mut follower = Follower::new([10.0, 0.0], disc());
    let at = follower.step(&map, [0.0, 0.0], 0.1).unwrap();
    assert!(finish(&mut follower.clone(), &map, at, disc()) > 14.0);
    follower.set_travel(disc().ignore("red"));
    let at = follower.step(&map, at, 0.1).unwrap();
    map.insert(wall([7.0, -0.1], [7.0, 0.1])).unwrap();
    assert!(finish(&mut follower, &map, at, disc().ignore("red")) < 10.0);
}

#[test]
fn turns_aside_for_mud_that_is_laid_in_its_way() {
    let mut map = Map::from(World::new());
    let mut follower = Follower::new([10.0, 0.0], disc()).margin(1.0);
    let at = follower.step(&map, [0.0, 0.0], 1.0).unwrap();
    let mud = Obstacle::rectangle([4.0, -4.0], [7.0, 9.0]).unwrap();
    map.insert_terrain(taut::Terrain::new(mud, 9.0).unwrap()).unwrap();
    let mut follower = follower.budget(usize::MAX);
    assert!((finish(&mut follower, &map, at, disc()) - 13.0).abs() < 0.1);
}

#[test]
fn refuses_bad_numbers() {
    let (map, follower) = (Map::from(World::new()), Follower::new([1.0, 0.0], disc()));
    assert!(follower.clone().step(&map, [0.0, 0.0], f64::NAN).is_err());
    assert!(follower.clone().step(&map, [f64::NAN, 0.0], 1.0).is_err());
    assert!(follower.clone().velocity(&map, [0.0, 0.0], 1.0, 0.0).is_err());
    assert!(follower.clone().margin(-1.0).step(&map, [0.0, 0.0], 1.0).is_err());
    assert!(follower.budget(0).step(&map, [0.0, 0.0], 1.0).is_err());
}

#[test]
fn observing_notes_an_obstruction_and_leaves_the_search_for_later() {
    let mut map = Map::from(World::new());
    let mut follower = Follower::new([10.0, 0.0], Travel::new()).budget(1);
    follower.observe(&map, [0.0, 0.0]).unwrap();
    assert!(follower.wants_search() && !follower.is_searching());
    assert_eq!(follower.clear_stretch(), None);
    while follower.wants_search() {
        follower.step(&map, [0.0, 0.0], 0.0).unwrap();
    }

    map.insert(wall([6.0, -1.0], [6.0, 2.0])).unwrap();
    follower.observe(&map, [2.0, 0.0]).unwrap();
    assert!(follower.wants_search() && !follower.is_searching());
    let clear = follower.clear_stretch().unwrap();
    assert!((clear.start - 2.0).abs() < 1e-9 && (clear.end - 6.0).abs() < 1e-9, "{clear:?}");
    follower.step(&map, [2.0, 0.0], 0.0).unwrap();
    assert!(follower.is_searching());
}

#[test]
fn replanning_gives_a_route_from_where_the_agent_is() {
    let map = Map::from(World::new());
    let mut follower = Follower::new([10.0, 0.0], Travel::new());
    follower.step(&map, [0.0, 0.0], 0.0).unwrap();
    follower.replan();
    follower.step(&map, [0.0, 1.0], 0.0).unwrap();
    assert_eq!(follower.route().unwrap().start(), Point::new(0.0, 1.0));
}

#[test]
fn a_route_that_is_known_to_be_blocked_costs_only_the_search_for_another() {
    let mut map = scattered(4);
    let area = map.bounds().unwrap().grown(1.0);
    let mut follower = Follower::new(area.max, disc()).budget(usize::MAX);
    follower.step(&map, area.min, 0.0).unwrap();
    let route = follower.route().unwrap();
    let middle = route.point_at(0.5 * route.length()).unwrap();
    map.insert(Obstacle::circle(middle, 0.5).unwrap()).unwrap();
    follower.observe(&map, area.min).unwrap();

    let router = map.router(disc()).unwrap();
    let plan = || (router.is_free(area.min).unwrap(), router.find(area.min, area.max).unwrap());
    // Once the cache is full, each search does the same work.
    plan();
    plan();
    let ((_, detour), needed) = Counters::measure(plan);
    let (_, work) = Counters::measure(|| follower.step(&map, area.min, 0.0).unwrap());
    assert_eq!((follower.route(), work), (Some(&detour), needed));
}

#[test]
fn a_route_that_is_kept_has_the_cost_of_the_present_terrain() {
    let cost = |follower: &mut Follower, map: &Map, at: &mut Point| {
        *at = follower.step(map, *at, 0.25).unwrap();
        follower.route().unwrap().cost()
    };
    for margin in [0.0, f64::INFINITY] {
        let (mut map, mut at) = (Map::from(World::new()), Point::default());
        let mut follower = Follower::new([10.0, 0.0], disc()).margin(margin).budget(usize::MAX);
        assert_eq!(cost(&mut follower, &map, &mut at), 10.0);
        let river = Obstacle::rectangle([4.0, -50.0], [6.0, 50.0]).unwrap();
        let river = map.insert_terrain(Terrain::new(river, 3.0).unwrap()).unwrap();
        assert!((cost(&mut follower, &map, &mut at) - 14.0).abs() < 1e-9);
        map.remove_terrain(river).unwrap();
        assert_eq!(cost(&mut follower, &map, &mut at), 10.0);

        let (mut map, mut at) = (Map::from(Grid::from_text(".....").unwrap()), Point::default());
        let mut follower = Follower::new([4.0, 0.0], Travel::new()).margin(margin);
        assert_eq!(cost(&mut follower, &map, &mut at), 4.0);
        map.grid_mut().unwrap().set_cost([2, 0], 5.0).unwrap();
        assert_eq!(cost(&mut follower, &map, &mut at), 8.0);
    }
}

#[test]
fn goes_after_an_obstacle_until_that_is_gone() {
    for (margin, budget) in [(0.0, 1), (f64::INFINITY, usize::MAX)] {
        let mut map = Map::from(World::from_iter([wall([0.2, -1.0], [0.2, 1.0])]));
        let cart = map.insert(Obstacle::circle([10.0, 0.0], 1.0).unwrap()).unwrap();
        let area = GoalArea::obstacle(cart).range(2.0);
        let mut follower = Follower::to_area(area, disc()).margin(margin).budget(budget);
        // It begins too close to the wall.
        let mut at = Point::default();
        for center in [[10.0, 0.0], [10.0, 9.0], [-9.0, 9.0]] {
            map.set_pose(cart, Pose::new([center[0] - 10.0, center[1]], 0.0)).unwrap();
            (0..400).for_each(|_| at = follower.step(&map, at, 0.1).unwrap());
            assert_eq!((follower.status(), follower.goal()), (Status::Arrived, at));
            assert!((at.distance(center) - 3.0 - RADIUS).abs() < 1e-9, "{at}");
        }
        map.insert(wall([30.0, 0.0], [31.0, 0.0])).unwrap();
        assert_eq!(follower.step(&map, at, 0.1), Ok(at));
        assert_eq!(follower.status(), Status::Arrived);
        map.remove(cart).unwrap();
        (0..20).for_each(|_| at = follower.step(&map, at, 0.1).unwrap());
        assert_eq!(follower.status(), Status::NoPath("goal_blocked"));
    }
}

#[test]
fn steps_up_to_a_shape_and_then_to_a_point() {
    let map = Map::from(Grid::from_text(".....#\n......").unwrap());
    let house = GoalArea::shape(Obstacle::rectangle([5.0, 0.0], [6.0, 1.0]).unwrap());
    let mut follower = Follower::new([0.0, 1.0], Travel::new());
    follower.set_goal_area(house.range(0.5));
    let at = follower.step(&map, [0.0, 0.0], 9.0).unwrap();
    assert_eq!((at, follower.status()), (Point::new(4.0, 0.0), Status::Arrived));
    follower.set_goal([2.0, 0.0]);
    assert_eq!(follower.step(&map, at, 9.0), Ok(Point::new(2.0, 0.0)));
}
