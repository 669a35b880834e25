//! Where a shortest path may end on an arc, all of which is equally close to a goal at its centre.

use crate::geometry::{Disc, Tangent};
use crate::world::clearance::SegmentTest;
use crate::world::scene::Tier;
use crate::world::search::Context;
use crate::world::sight::Track;
use crate::world::tangents::for_each_node;
use crate::world::visibility::{Corner, Departure, Limits, NodeId};
use crate::{Bounds, Point};

/// The share of a piece that is tested. The test stops short of the arc, which it meets head on.
const TESTED_SHARE: f64 = 0.99;

/// The distances along an arc at which a straight piece from a corner may arrive. Unless it ends
/// at an end of the arc, the shortest path runs towards the centre.
pub(super) fn radial_arrivals(
    context: &mut Context<'_>,
    arc: &Track,
    center: Point,
    radius: f64,
) -> Vec<f64> {
    let (scene, finder) = (context.scene, &mut context.scratch.finder);
    let rim = arc.piece.start().distance(center);
    let arrival = |node: NodeId| {
        let corner = Corner::of(scene, node, radius)?;
        let line =
            Disc::point(center).tangent_to(corner.disc).filter(|line| corner.admits(line))?;
        let along = arc.within(center + line.direction * rim)?;
        let length = TESTED_SHARE * (line.length - rim);
        let outer = Tangent { from: line.to - line.direction * length, length, ..line };
        let test = SegmentTest::new(outer, [corner.disc.into(); 2], radius);
        (length > 0.0 && test.is_clear(&scene.groups())).then_some(along)
    };
    // Something else that is this near can hide corners from the centre, though not from the arc.
    let (reach, mut is_crowded, mut arrivals) =
        ((rim * rim + radius * radius).sqrt(), false, Vec::new());
    scene.for_each_in(Bounds::at(center).grown(reach), |chain| {
        is_crowded |= chain.edges().any(|edge| {
            let is_own =
                [edge.from, edge.to].iter().any(|end| end.distance(center) <= arc.tolerance());
            !is_own && edge.distance(center) <= reach + chain.radius
        });
    });
    if is_crowded {
        for_each_node(scene, |node| arrivals.extend(arrival(node)));
    } else {
        for tier in Tier::BOTH {
            finder.look(scene, tier, &Departure::endpoint(center), radius, &Limits::NONE);
            arrivals.extend(finder.sighted().filter_map(arrival));
        }
    }
    arrivals
}
