//! Among polygons, and at any angle on grids.

use std::f64::consts::PI;

use taut::grid::Grid;
use taut::{Counters, Link, Location, Obstacle, Point, Pose, ReachQuery, World};
use taut_map::{Crs, Frame, Map, Scale, Travel};
use taut_scenes::Rng;

use crate::check::{Checked, SIDE, any_point, seeds};

/// On whole numbers outlines often touch and line up, and gaps are exactly as wide as the agent.
fn point(rng: &mut Rng, is_whole: bool) -> Point {
    let at = any_point(rng);
    if is_whole { Point::new(at.x.round(), at.y.round()) } else { at }
}

pub fn world(rng: &mut Rng, count: usize) -> World {
    let (mut world, is_whole) = (World::new(), rng.chance(0.5));
    if rng.chance(0.4) {
        world.set_boundary(Obstacle::rectangle([0.0; 2], [SIDE as f64; 2])).unwrap();
    }
    for _ in 0..count {
        let (first, kind) = (point(rng, is_whole), rng.below(4));
        let [a, b, c] = [(); 3].map(|()| {
            let step = point(rng, false) * 0.5 - Point::new(4.0, 4.0);
            first + if is_whole { Point::new(step.x.round(), step.y.round()) } else { step }
        });
        world.extend(match kind {
            0 => Obstacle::rectangle(first, a),
            1 => Obstacle::polygon([first, a, b, c]),
            2 => Obstacle::wall([first, a, b]),
            _ => Obstacle::circle(first, 0.5 * (1 + rng.below(3)) as f64),
        });
    }
    world
}

/// Returns whether the agent fits at any start.
fn check(map: &Map, rng: &mut Rng, name: &str) -> bool {
    let radius = [0.0, 0.0, 0.2, 0.5][rng.below(4)];
    let router = map.router(Travel::new().radius(radius).any_angle(map.grid().is_some())).unwrap();
    let is_whole = rng.chance(0.5);
    let starts =
        Vec::from_iter((0..1 + rng.below(2)).map(|_| Location::from(point(rng, is_whole))));
    let (within, tolerance) = ([2.5, 7.0, 13.0, 40.0][rng.below(4)], [0.02, 0.002][rng.below(2)]);
    let Ok(reach) = router.reach(&starts, within, Some(tolerance), || false) else {
        assert!(starts.iter().all(|start| router.is_free(start.position()) == Ok(false)), "{name}");
        return false;
    };
    let name = format!("{name}, radius {radius}, within {within}");
    let checked = Checked { router, radius, starts, within, tolerance, allowance: tolerance };
    checked.check(&reach, 100, rng, &name);
    true
}

#[test]
fn the_area_is_where_routes_are_within_the_budget() {
    let found = seeds(30).chain([330, 347]).filter(|&seed| {
        let mut rng = Rng::new(seed);
        check(&world(&mut rng, 3 + seed as usize % 16).into(), &mut rng, &format!("seed {seed}"))
    });
    assert!(found.count() > 15);
}

#[test]
fn so_it_is_at_any_angle_on_a_grid() {
    let found = seeds(10).filter(|&seed| {
        let mut rng = Rng::new(seed);
        let grid = Grid::from_fn(SIDE, SIDE, |_, _| rng.chance(0.15)).unwrap();
        check(&grid.into(), &mut rng, &format!("seed {seed}"))
    });
    assert!(found.count() > 4);
}

#[test]
fn links_and_floors_add_to_it() {
    let found = seeds(8).filter(|&seed| {
        let mut rng = Rng::new(seed);
        let mut map = Map::from(world(&mut rng, 6));
        map.add_floor(2, world(&mut rng, 6)).unwrap();
        for _ in 0..8 {
            let [from, to] = [(); 2].map(|()| 2 * rng.below(2) as i32);
            let link = Link::new(any_point(&mut rng), any_point(&mut rng)).between_floors(from, to);
            map.add_link(link.with_cost(rng.below(4) as f64).one_way(rng.chance(0.5))).unwrap();
        }
        check(&map, &mut rng, &format!("seed {seed}"))
    });
    assert!(found.count() > 4);
}

#[test]
fn a_rope_round_a_post_sweeps_its_involute() {
    // Grazing from a post of radius r on a rope of length d covers πd²/2 + d³/3r, if d ≤ πr.
    let world = World::from_iter([Obstacle::circle([0.0, 0.0], 1.5).unwrap()]);
    let query = ReachQuery::new([[2.0, 0.0]], 6.0).radius(0.5).tolerance(1e-5);
    let size = world.reach(query).unwrap().size();
    assert!((size - (18.0 * PI + 36.0)).abs() < 1e-3, "{size}");
}

#[test]
fn a_cost_already_spent_shrinks_a_start_and_far_starts_lose_no_digits() {
    let starts = [([0.0, 0.0], 0.0), ([1e9, 0.0], 0.5), ([0.0, 1e9], 2.0)];
    let area = World::new().reach(ReachQuery::with_costs(starts, 1.0).tolerance(1e-5)).unwrap();
    assert_eq!(area.polygons().len(), 2);
    assert!((area.size() - 1.25 * PI).abs() < 1e-4, "{}", area.size());
}

#[test]
fn the_work_follows_the_area_reached() {
    let work = |side: i32| {
        let corners = (0..side * side).map(|at| Point::new((at % side).into(), (at / side).into()));
        let squares =
            corners.flat_map(|at| Obstacle::rectangle(at * 3.0, at * 3.0 + Point::new(1.0, 1.1)));
        let (world, query) = (World::from_iter(squares), ReachQuery::new([[11.0, 11.5]], 7.0));
        Counters::measure(|| world.reach(query).unwrap()).1
    };
    let (small, large) = (work(8), work(120));
    assert_eq!(small.expansions(), large.expansions());
    assert!(large.bvh_nodes_visited() < 4 * small.bvh_nodes_visited(), "{small:?} {large:?}");
}

#[test]
fn the_area_is_in_the_units_of_the_map() {
    let scale = Scale::new(0.25, Pose::new([5.0, 5.0], 1.0)).unwrap();
    let map = Map::scaled(Grid::new(40, 40).unwrap(), scale);
    let (router, center) =
        (map.router(Travel::new().radius(0.1)).unwrap(), scale.to_map([20.0; 2]));
    let reach = router.reach(&[center], 2.0, Some(1e-4), || false).unwrap();
    assert!((reach.area() - 4.0 * PI).abs() < 2e-3);
    let ring = &reach.floor(0).unwrap().polygons()[0][0];
    assert!(ring.iter().all(|vertex| (vertex.distance(center) - 2.0).abs() < 1e-6));

    // In degrees the budget is metres, and an area may reach across the antimeridian.
    let post = World::from_iter(Obstacle::rectangle([179.99, 60.0], [179.9901, 60.0001]));
    let map = Map::in_frame(post, Frame::of(Crs::wgs84()).unwrap()).unwrap();
    let (router, center) = (map.router(Travel::new()).unwrap(), Point::new(179.9999, 60.0));
    let reach = router.reach(&[center], 100.0, Some(0.01), || false).unwrap();
    assert!((reach.area() / (1e4 * PI) - 1.0).abs() < 1e-3);
    let ring = &reach.floor(0).unwrap().polygons()[0][0];
    assert!(ring.iter().all(|at| (map.frame().distance(*at, center) - 100.0).abs() < 0.02));
    assert!(ring.iter().all(|at| at.x > 179.0) && ring.iter().any(|at| at.x > 180.0));
    assert!(
        router.reach(&[center], 2e5, None, || false).unwrap_err().to_string().contains("budget")
    );
}
