//! How the work of one query grows with awkward worlds.

use taut::{Counters, Obstacle, World};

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
