use taut_scenes::Rng;

use super::{Corner, Departure, Limits, NodeId, TangentFinder};
use crate::geometry::Side;
use crate::world::clearance::SegmentTest;
use crate::world::scene::{Scene, Tier};
use crate::{Obstacle, Point, World};

/// Polygons, walls and circles. With an even seed they stand on a lattice, full of exact contacts.
fn clutter(seed: u64) -> World {
    let mut rng = Rng::new(seed);
    let mut number = |low: f64, high: f64| match rng.between(low, high) {
        number if seed.is_multiple_of(2) => number.round(),
        number => number,
    };
    let obstacles = (0..24).filter_map(|index| {
        let at = Point::new(number(0.0, 24.0), number(0.0, 24.0));
        let size = number(0.6, 3.0);
        let mut near = || at + Point::new(number(-3.0, 3.0), number(-3.0, 3.0));
        match index % 4 {
            0 => Obstacle::rectangle(at, at + Point::new(size, 1.0)),
            1 => Obstacle::polygon((0..3 + index / 2).map(|_| near())),
            2 => Obstacle::wall([at, near(), near()]),
            _ => Obstacle::circle(at, size),
        }
        .ok()
    });
    obstacles.collect()
}

fn nodes(scene: &Scene) -> impl Iterator<Item = NodeId> {
    scene.base.chains.iter().enumerate().flat_map(|(index, chain)| {
        (0..usize::from(chain.len)).flat_map(move |corner| {
            Side::BOTH.map(|side| NodeId::new(Tier::Base, index, corner, side))
        })
    })
}

/// The length of the tangent to a node, if it is clear.
fn clear_length(scene: &Scene, from: &Corner, node: NodeId, radius: f64) -> Option<f64> {
    let target = node.disc(scene, radius);
    let line = from.disc.tangent_to(target)?;
    let test = SegmentTest::new(line, [from.disc.into(), target.into()], radius);
    test.is_clear(&[&scene.base]).then_some(line.length)
}

#[test]
fn a_band_has_the_clear_edges_of_each_of_its_radii() {
    let (mut finder, mut compared) = (TangentFinder::default(), 0);
    for seed in 0..12 {
        let scene = &clutter(seed).scene;
        let [narrowest, widest] = [[0.25, 0.5], [0.4, 0.5], [0.5, 1.5]][seed as usize % 3];
        for node in nodes(scene) {
            let leave = |radius| Corner::of(scene, node, radius).map(Departure::from);
            let Some(from) = leave(narrowest) else { continue };
            let limits = Limits { widest, ..Limits::NONE };
            let reach = finder.look_for_band(scene, Tier::Base, &from, narrowest, &limits).unwrap();
            let band = finder.nodes.clone();
            for radius in [0.0, 0.3, 0.5, 1.0].map(|share| narrowest + share * (widest - narrowest))
            {
                let from = leave(radius).unwrap();
                let clear = |finder: &TangentFinder| -> Vec<_> {
                    let nodes = finder.edges.iter().map(|edge| edge.node);
                    nodes
                        .filter_map(|to| Some((to, clear_length(scene, &from.corner, to, radius)?)))
                        .collect()
                };
                finder.look(scene, Tier::Base, &from, radius, &Limits::NONE);
                let expected = clear(&finder);
                finder.look_among(scene, &from, radius, &band);
                assert_eq!(clear(&finder), expected, "seed {seed}, {node:?}, radius {radius}");
                assert!(expected.iter().all(|&(_, length)| length <= reach));
                compared += expected.len();
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}
