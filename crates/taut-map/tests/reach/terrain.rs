//! Across terrain.

use std::f64::consts::PI;

use taut::grid::Grid;
use taut::{Location, Obstacle, Point, ReachQuery, Terrain, World};
use taut_map::{Map, Travel};
use taut_scenes::Rng;

use crate::check::{Checked, SIDE, any_point, seeds};
use crate::polygons::world;

/// Returns whether the agent fits at the start.
fn check(map: &Map, travel: Travel, rng: &mut Rng, name: &str) -> bool {
    let (radius, within) = ([0.0, 0.3][rng.below(2)], [4.0, 9.0, 15.0][rng.below(3)]);
    let (travel, starts) = (travel.radius(radius), vec![Location::from(any_point(rng))]);
    let Ok(reach) = map.router(travel.clone()).unwrap().reach(&starts, within, None, || false)
    else {
        return false;
    };
    let router = map.router(travel.accuracy(0.003)).unwrap();
    let checked =
        Checked { router, radius, starts, within, tolerance: 0.02, allowance: 0.01 * within };
    checked.check(&reach, 20, rng, &format!("{name}, radius {radius}, within {within}"));
    true
}

#[test]
fn the_cost_on_the_outline_is_within_a_hundredth_of_the_budget() {
    let found = seeds(3).chain([16]).filter(|&seed| {
        let mut rng = Rng::new(seed);
        let mut world = world(&mut rng, seed as usize % 6);
        for tag in ["mud", "", "", ""] {
            let patch = Obstacle::polygon([(); 3].map(|()| any_point(&mut rng))).unwrap();
            let cost = [0.4, 2.0, 3.0, 12.0][rng.below(4)];
            world.insert_terrain(Terrain::new(patch, cost).unwrap().tagged(tag));
        }
        check(&world.into(), Travel::new().cost("mud", 5.0), &mut rng, &format!("seed {seed}"))
    });
    assert!(found.count() > 1);
}

#[test]
fn so_it_is_across_the_costs_of_a_grid() {
    let found = seeds(2).filter(|&seed| {
        let mut rng = Rng::new(seed);
        let mut grid = Grid::from_fn(SIDE, SIDE, |_, _| rng.chance(0.03)).unwrap();
        for cost in [0.5, 2.0, 4.0] {
            let [corner, opposite] = [(); 2].map(|()| [rng.below(SIDE), rng.below(SIDE)]);
            grid.set_rect_cost(corner, opposite, cost).unwrap();
        }
        check(&grid.into(), Travel::new().any_angle(true), &mut rng, &format!("seed {seed}"))
    });
    assert!(found.count() > 0);
}

#[test]
fn along_an_edge_the_front_leaves_at_the_critical_angle() {
    // From the edge of ground that costs 2: a half disc outside. Inside, a sector of 60° and two
    // right triangles whose hypotenuses run along the edge.
    let mut world = World::new();
    let mud = Obstacle::rectangle([-99.0, -99.0], [99.0, 0.0]).unwrap();
    world.insert_terrain(Terrain::new(mud, 2.0).unwrap());
    let area = world.reach(ReachQuery::new([Point::default()], 10.0)).unwrap();
    let expected = 50.0 * PI + 25.0 * PI / 6.0 + 5.0 * 75_f64.sqrt();
    assert!((area.size() / expected - 1.0).abs() < 0.004, "{} {expected}", area.size());
    assert_eq!(area.polygons().concat().len(), 1);
}

#[test]
fn even_terrain_is_as_exact_as_none() {
    let mut world = World::new();
    let mud = Obstacle::rectangle([-9.0, -9.0], [9.0, 9.0]).unwrap();
    world.insert_terrain(Terrain::new(mud, 4.0).unwrap());
    let query = ReachQuery::with_costs([(Point::default(), 2.0)], 10.0).tolerance(1e-5);
    assert!((world.reach(query).unwrap().size() - 4.0 * PI).abs() < 1e-4);
}

#[test]
fn the_way_round_a_wall_is_tight_wherever_it_ends() {
    for tip in [[14.0, 9.0], [14.0, 8.0], [14.1, 9.1]].map(Point::from) {
        let mut world = World::from_iter(Obstacle::wall([tip, tip - Point::new(12.0, 6.0)]));
        world.set_boundary(Obstacle::rectangle([0.0; 2], [SIDE as f64; 2])).unwrap();
        let mud = Obstacle::rectangle([9.0, 4.0], [12.0, 4.5]).unwrap();
        world.insert_terrain(Terrain::new(mud, 2.0).unwrap());
        let (start, goal) = (Point::new(13.8, 5.0), tip + Point::new(-3.0, 0.2));
        let cost = start.distance(tip) + tip.distance(goal);
        assert!(
            world.reach(ReachQuery::new([start], 1.003 * cost)).unwrap().contains(goal),
            "{tip}"
        );
    }
}
