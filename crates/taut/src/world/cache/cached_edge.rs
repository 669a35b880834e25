//! One edge of the cache, and how it is found to hold for a whole band of radii.

use std::f64::consts::{FRAC_PI_2, PI};

use super::dead_ends::DeadEndMark;
use super::radii::Band;
use crate::Bounds;
use crate::geometry::{Disc, Tangent, angle, max};
use crate::world::bvh::{Kind, bits};
use crate::world::clearance::SegmentTest;
use crate::world::scene::Scene;
use crate::world::visibility::{Corner, Edge, TangentFinder};

/// A tangent that is clear of the base for some radius of a band, or may be.
#[derive(Clone, Debug)]
pub(crate) struct CachedEdge {
    /// As it is for the band's least radius.
    pub edge: Edge,
    /// The angle by which a wider agent leaves later, and arrives earlier. Only a tangent between
    /// opposite sides, or a cross tangent, turns as the radius grows.
    pub spread: f32,
    /// Whether it is clear for every radius of the band at which it exists.
    pub is_certain: bool,
    /// Whether it joins equal discs on the same side, so that it has the same heading and length
    /// for every radius.
    pub is_parallel: bool,
    pub(super) dead_end: DeadEndMark,
}

impl CachedEdge {
    /// An edge that is clear, in a band of one radius.
    pub(super) fn exact(edge: Edge) -> Self {
        Self {
            edge,
            spread: 0.0,
            is_certain: true,
            is_parallel: false,
            dead_end: DeadEndMark::default(),
        }
    }

    /// The heading with which the widest agent arrives, furthest back on the rim of the edge's node.
    pub fn earliest_heading(&self) -> f64 {
        let Edge { heading, node, .. } = self.edge;
        angle::wrapped(heading - node.side().sign() * f64::from(self.spread), PI)
    }

    /// Tests an edge that the finder has just found for a band.
    /// `None` if it is blocked for every radius. The corner that it leaves is given
    /// for the least radius, with whether it [`is_isolated`].
    pub(super) fn for_band(
        (scene, finder): (&Scene, &TangentFinder),
        (from, is_from_isolated): (&Corner, bool),
        edge: Edge,
        band: Band,
    ) -> Option<Self> {
        let to = Corner::of(scene, edge.node, band.least)?;
        let least = [from.disc, to.disc];
        let widest =
            least.map(|disc| Disc { radius: disc.radius - band.least + band.widest, ..disc });
        let (line, wide_line) = (least[0].tangent_to(least[1])?, widest[0].tangent_to(widest[1]));
        let is_clear = |line: Tangent, discs: [Disc; 2], radius: f64| {
            finder.is_clear(&scene.base, &line, discs, radius)
        };
        let with = |spread: f64, is_certain: bool| {
            Some(Self { spread: spread as f32, is_certain, ..Self::exact(edge) })
        };
        let is_wide_clear = || wide_line.is_some_and(|line| is_clear(line, widest, band.widest));
        if from.disc.side == to.disc.side {
            let is_parallel = from.disc.radius == to.disc.radius && line.length > 0.0;
            if is_parallel && !(from.admits(&line) && to.admits(&line)) {
                return None;
            }
            // The areas that the agents sweep nest.
            let is_certain = is_wide_clear();
            return (is_certain || is_clear(line, least, band.least)).then(|| Self {
                is_certain,
                is_parallel,
                ..Self::exact(edge)
            });
        }

        let turn = |wide: Tangent| angle::heading(wide.direction.along(line.direction)).abs();
        let spread = (wide_line.map_or(FRAC_PI_2, turn) + SPREAD_ROUNDING + line.wobble).min(PI);
        if from.edges.is_none() || to.edges.is_none() {
            return with(spread, false);
        }
        // Between two corners the swept areas nest but for their round ends, which lie on the rims.
        if wide_line.is_some_and(|line| from.admits(&line) && to.admits(&line)) && is_wide_clear() {
            return with(spread, is_from_isolated && is_isolated(scene, &to, band));
        }
        let trim = line.direction * (END_TRIM * band.least);
        let length = line.length - 2.0 * END_TRIM * band.least;
        let middle = Tangent { from: line.from + trim, to: line.to - trim, length, ..line };
        let is_blocked = length > END_TRIM * band.least
            && !SegmentTest::new(middle, least.map(Into::into), band.least)
                .is_clear(&[&scene.base]);
        with(spread, false).filter(|_| !is_blocked)
    }
}

/// An angle that covers the rounding of a spread to `f32`.
const SPREAD_ROUNDING: f64 = 1e-6;
/// The radii to take off each end of a cross tangent, so that what the narrowest agent sweeps along
/// the rest is swept by every agent of up to twice its size.
const END_TRIM: f64 = 2.0;

/// Whether nothing in the base comes near a corner's rim, for any radius of a band. The corner is
/// given for the least.
pub(super) fn is_isolated(scene: &Scene, corner: &Corner, band: Band) -> bool {
    let Disc { center, radius, .. } = corner.disc;
    let reach = radius - band.least + 2.0 * band.widest;
    let (area, mut is_isolated) = (Bounds::at(center).grown(reach), !corner.is_tip());
    scene.base.for_each_in(area, |chain| {
        let slack = 4.0 * max(chain.tolerance, corner.disc.tolerance());
        is_isolated &= bits(chain.edges_in(area)).map(|index| chain.edge(index)).all(|edge| {
            let steps = [edge.from - center, edge.to - center];
            let is_within_own_edges = match corner.edges {
                _ if chain.kind == Kind::Circle => {
                    edge.from == center && chain.radius + band.least <= radius
                }
                Some([entry, exit]) => steps.iter().all(|&step| {
                    let sign = corner.disc.side.sign();
                    entry.cross(step) * sign >= -slack && exit.cross(step) * sign >= -slack
                }),
                None => false,
            };
            is_within_own_edges || edge.distance(center) > reach + chain.radius + slack
        });
    });
    is_isolated
}
