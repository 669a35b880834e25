//! How the work of one query grows with awkward worlds.

use std::f64::consts::TAU;

use taut::{Counters, Obstacle, Point, World};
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
fn a_look_from_a_spiky_ring_costs_about_the_same_however_fine_it_is() {
    let depths: [fn(usize, &mut Rng) -> f64; 2] =
        [|index, _| 500.0 * (index % 2) as f64, |_, rng| rng.between(0.0, 10.0)];
    for depth in depths {
        let [coarse, fine] = [32_000, 128_000].map(|count| {
            let rng = &mut Rng::new(1);
            let vertex = |at| direction(TAU * at as f64 / count as f64) * (1e3 - depth(at, rng));
            let ring: Vec<Point> = (0..count).map(vertex).collect();
            let work = work_across(&World::from_iter([Obstacle::polygon(ring).unwrap()]));
            work.bvh_nodes_visited() as f64 / work.expansions() as f64
        });
        assert!(fine < 1.5 * coarse, "{coarse} nodes for each expansion, and then {fine}");
    }
}
