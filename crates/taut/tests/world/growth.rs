//! How the work of one query grows with awkward worlds.

use std::f64::consts::TAU;

use taut::{Counters, Obstacle, Point, Query, World};
use taut_scenes::Rng;

use crate::reference::direction;

/// The work for a path from one side of a circle of radius 1,000 to the other.
fn work_across(world: &World) -> Counters {
    let (path, work) = Counters::measure(|| world.path([-1.5e3, 1.0], [1.5e3, 0.0]));
    assert!(path.unwrap().length() > 3.6e3);
    work
}

#[test]
fn a_circle_in_a_hedge_has_edges_only_to_its_neighbours() {
    const CIRCLES: u32 = 200;
    let hedge = (0..CIRCLES).map(|index| Obstacle::circle([2.0 * f64::from(index), 0.0], 1.0));
    let world: World = hedge.map(Result::unwrap).collect();
    let (path, work) = Counters::measure(|| world.path([200.0, -5.0], [200.0, 5.0]));
    assert!(path.unwrap().length() > 398.0);
    assert!(work.edges_tested() < u64::from(10 * CIRCLES), "{work:?}");
    assert!(world.tangent_graph(0.0).unwrap().len() <= 2 * CIRCLES as usize);
}

#[test]
fn the_work_round_a_spiky_ring_grows_with_its_vertices() {
    let depths: [fn(usize, &mut Rng) -> f64; 2] =
        [|index, _| 500.0 * (index % 2) as f64, |_, rng| rng.between(0.0, 10.0)];
    for depth in depths {
        let [coarse, fine] = [32_000, 128_000].map(|count| {
            let rng = &mut Rng::new(1);
            let vertex = |at| direction(TAU * at as f64 / count as f64) * (1e3 - depth(at, rng));
            let ring: Vec<Point> = (0..count).map(vertex).collect();
            work_across(&World::from_iter([Obstacle::polygon(ring).unwrap()])).bvh_nodes_visited()
        });
        assert!(fine < 6 * coarse, "{coarse} nodes, and then {fine}");
    }
}

fn hedge(count: u32, slant: f64) -> (World, [Point; 2]) {
    let (along, across) = (direction(slant), direction(slant + 0.25 * TAU));
    let circles = (0..count).map(|at| Obstacle::circle(along * (2.0 * f64::from(at)), 1.0));
    let ends = [-5.0, 5.0].map(|side| along * f64::from(count) + across * side);
    (circles.map(Result::unwrap).collect(), ends)
}

fn fan(count: u32, slant: f64) -> (World, [Point; 2]) {
    let tip = |at| direction(slant + TAU * f64::from(at) / f64::from(count)) * 100.0;
    let walls = (0..count).map(|at| Obstacle::wall([Point::default(), tip(at)]));
    (walls.map(Result::unwrap).collect(), [Point::new(-120.0, 1.0), Point::new(120.0, 0.0)])
}

#[test]
fn the_work_round_a_hedge_or_a_fan_of_walls_is_not_quadratic() {
    for (scene, growth) in [hedge, fan].into_iter().zip([14, 36]) {
        for (slant, radius) in [(0.0, 0.0), (0.7, 0.0), (0.7, 0.3)] {
            let [small, large] = [300, 2400].map(|count| {
                let (world, [from, to]) = scene(count, slant);
                let query = Query::new(from, to).radius(radius);
                Counters::measure(|| world.find(query).unwrap()).1.bvh_nodes_visited()
            });
            assert!(
                large < growth * small,
                "{small} nodes, and then {large}, at {slant} and {radius}"
            );
        }
    }
}

/// A search to many goals passes over no pocket, so it can tell whether one to a single goal errs.
#[test]
fn paths_into_and_out_of_pockets_are_the_shortest() {
    let rng = &mut Rng::new(1);
    for round in 0..12 {
        let (mut world, _) = [hedge, fan][round % 2](150, rng.between(0.0, TAU));
        world.set_cache_limit(0);
        let radius = [0.0, 0.0, 0.05, 0.3][round / 2 % 4];
        let rim: Vec<Point> = world
            .ids()
            .map(|id| world.obstacle(id).unwrap().bounds())
            .map(|it| if round % 2 == 0 { it.center() } else { it.center() * 2.0 })
            .collect();
        let mut place =
            || rim[rng.below(150)] + direction(rng.between(0.0, TAU)) * rng.between(0.8, 3.0);
        world.insert_all((0..30).map(|_| Obstacle::circle(place(), 0.1).unwrap()));
        let places: Vec<Point> = (0..24).map(|_| place()).collect();
        for &from in &places[..3] {
            let Ok(expected) = world.paths(from, places.iter().copied(), radius) else { continue };
            for (&to, expected) in places.iter().zip(expected) {
                let found = world.find(Query::new(from, to).radius(radius));
                let [found, expected] =
                    [found, expected].map(|it| it.map_or(-1.0, |it| it.length()));
                assert!(
                    (found - expected).abs() < 1e-9,
                    "{found}, not {expected}, in round {round}"
                );
            }
        }
    }
}
