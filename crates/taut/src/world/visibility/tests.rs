use taut_scenes::Rng;

use super::edge::drop_redundant;
use super::{Corner, Departure, Edge, Ellipse, Limits, NodeId, TangentFinder};
use crate::geometry::Side;
use crate::world::clearance::{Passage, SegmentTest};
use crate::world::scene::{Scene, Tier};
use crate::{Obstacle, Point, Pose, World};

/// Polygons, walls and circles. With an even seed they stand on a lattice, full of exact contacts.
fn clutter(seed: u64, pose: Pose) -> World {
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
        .and_then(|obstacle| obstacle.posed(pose))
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
        let scene = &clutter(seed, Pose::IDENTITY).scene;
        let [narrowest, widest] = [[0.25, 0.5], [0.4, 0.5], [0.5, 1.5]][seed as usize % 3];
        for node in nodes(scene) {
            let leave = |radius| Corner::of(scene, node, radius).map(Departure::from);
            let Some(from) = leave(narrowest) else { continue };
            let limits = Limits { widest, ..Limits::NONE };
            let reach = finder.look_for_band(scene, Tier::Base, &from, narrowest, &limits).unwrap();
            let (band, band_finder) = (finder.nodes.clone(), finder.clone());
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
                for &to in &band {
                    let discs = [from.corner.disc, to.disc(scene, radius)];
                    let Some(line) = discs[0].tangent_to(discs[1]) else { continue };
                    let is_clear = clear_length(scene, &from.corner, to, radius).is_some();
                    assert_eq!(band_finder.is_clear(&scene.base, &line, discs, radius), is_clear);
                }
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}

/// The edges from a corner that are clear, and those among them that a look is sure of.
fn assert_look_is_exact(
    scene: &Scene,
    from: &Departure,
    radius: f64,
    ellipse: Ellipse,
) -> [usize; 2] {
    let is_clear = |node: NodeId| clear_length(scene, &from.corner, node, radius).is_some();
    let edge = |node| Edge::between(scene, from, node, radius);
    let mut expected: Vec<_> =
        nodes(scene).filter_map(edge).filter(|edge| is_clear(edge.node)).collect();
    drop_redundant(scene, &mut expected);

    let mut finder = TangentFinder::default();
    finder.look(scene, Tier::Base, from, radius, &Limits { ellipse, ..Limits::NONE });
    let (inside, outside): (Vec<_>, Vec<_>) =
        expected.into_iter().partition(|edge| ellipse.contains(edge.to));
    assert!(outside.is_empty() || finder.was_clipped());
    let found = finder.edges.iter().map(|edge| edge.node).filter(|&node| is_clear(node));
    assert_eq!(
        Vec::from_iter(found),
        Vec::from_iter(inside.iter().map(|edge| edge.node)),
        "{from:?}"
    );
    let sure = finder.edges.iter().filter(|edge| edge.passage.is_some()).inspect(|edge| {
        assert!(is_clear(edge.node), "{from:?} {edge:?}");
        let (mut cuts, target) = (Vec::new(), Corner::of(scene, edge.node, radius).unwrap());
        target.add_cuts(&scene.base, radius, &mut cuts);
        assert!(edge.passage == Some(Passage::Clear) || target.is_tip() || cuts.is_empty());
    });
    [inside.len(), sure.count()]
}

#[test]
fn a_look_finds_every_clear_edge_and_is_right_where_it_is_sure() {
    let poses = [
        Pose::IDENTITY,
        Pose::new([0.1, -12.0], 0.7),
        Pose::new([4e5, 6e6], 0.0),
        Pose::new([3e9, 1e9], 2.0),
    ];
    let (mut clear, mut sure) = (0, 0);
    for seed in 0..32 {
        let pose = poses[seed as usize / 2 % 4];
        let scene = &clutter(seed, pose).scene;
        let radius = [0.0, 0.5, 1e-7, 0.0][seed as usize / 8];
        for corner in nodes(scene).filter_map(|node| Corner::of(scene, node, radius)) {
            let (at, goal) = (corner.disc.center, pose.apply([12.0, 12.0]));
            let ellipse =
                Ellipse::new(at, goal, at.distance(goal) + 2.0 * corner.disc.radius + 3.0);
            for ellipse in [Ellipse::EVERYWHERE, ellipse] {
                let counts = assert_look_is_exact(scene, &corner.into(), radius, ellipse);
                (clear, sure) = (clear + counts[0], sure + counts[1]);
            }
        }
    }
    assert!(clear > 20_000 && 2 * sure > clear, "{sure} of {clear}");
}
