//! How far an agent of some radius can walk straight from a point, in each direction of a cone.

use std::f64::consts::TAU;

use super::envelope::Envelope;
use super::nearby::Part;
use super::nearest_first::NearestFirst;
use super::surface::{Eye, Surface};
use super::visibility::{View, add_blind_sectors, shown, silhouette};
use crate::geometry::{Segment, has_width, max, tolerance};
use crate::world::bvh::bits;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Bounds, Piece, Point};

/// The directions from a point that lie counter-clockwise from a heading, within an angle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub apex: Point,
    pub first: f64,
    pub width: f64,
}

impl Cone {
    pub fn all_round(apex: Point) -> Self {
        Self { apex, first: 0.0, width: TAU }
    }
}

/// Where the straight walks of at most `range` end, counter-clockwise. The agent fits at the apex.
///
/// The pieces do not join where one thing hides another.
pub(crate) fn horizon(scene: &Scene, cone: Cone, range: f64, radius: f64) -> Vec<Piece> {
    let Cone { apex, first, width } = cone;
    let (eye, sides) = View::new(apex).cone(first + 0.5 * width, width).frame(apex);
    let mut envelope = Envelope::new(eye, sides, range);
    let slack = |part: &Part| 4.0 * max(part.tolerance(), tolerance(apex.magnitude() + radius));
    let is_wide = |part: &Part| has_width(radius, slack(part));
    let touches = |part: &Part| match is_wide(part) {
        true => part.distance(apex) <= radius + slack(part),
        false => part.touches(apex),
    };

    let near = Bounds::at(apex).grown(2.0 * radius + tolerance(apex.magnitude()));
    let mut is_on_outline = false;
    scene.for_each_in(near, |chain| {
        for part in bits(chain.edges_in(near)).map(|at| Part::of(chain, at)).filter(touches) {
            is_on_outline |= !is_wide(&part);
            if is_wide(&part) {
                // A grown part is convex, so it stops at once every walk that it stops at all.
                let inward = part.edge.offset_from(apex);
                envelope.add(Surface::Blind, eye.toward(-inward.left()), eye.toward(inward.left()));
            }
        }
    });
    if is_on_outline {
        let Some(place) = FreePoint::locate(scene, apex, 0.0) else { return Vec::new() };
        add_blind_sectors(scene, &place, eye, &mut envelope);
    }

    let mut walk = NearestFirst::new(scene, |bounds| {
        Some(bounds.grown(radius).distance_squared(apex).sqrt())
            .filter(|&distance| distance <= range)
    });
    while let Some((chain, _)) =
        walk.next_if(|distance, bounds| !envelope.hides(bounds.grown(radius), distance))
    {
        for part in Part::all_in(chain).filter(|part| !touches(part)) {
            for (surface, [from, to]) in
                grown(eye, part, radius).filter_map(|it| silhouette(eye, it))
            {
                envelope.add(surface, from, to);
            }
        }
    }
    envelope.finish().iter().map(|span| shown(apex, span)).collect()
}

/// What an eye may see of a part that is grown by a radius. Its far end belongs to the next part.
fn grown(eye: Eye, part: Part, radius: f64) -> impl Iterator<Item = Part> {
    let Segment { from, to } = part.edge;
    let side = (from != to).then(|| {
        let shift = (to - from).unit().left() * radius.copysign((to - from).cross(eye.at - from));
        Part { edge: Segment::new(from + shift, to + shift), ..part }
    });
    let radius = part.radius + radius;
    let corner = (radius > 0.0).then_some(Part { edge: Segment::new(from, from), radius, ..part });
    side.into_iter().chain(corner)
}
