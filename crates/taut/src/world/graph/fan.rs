use super::{Corner, Departure, Edge, Limits, NodeId, Outlook};
use crate::Bounds;
use crate::geometry::angle;
use crate::geometry::quad::{Boxes, vectorized};
use crate::world::clearance::Run;
use crate::world::scene::{Motion, Scene};

/// A node that sees more chains than this is better scanned for each query, as far as it needs.
const MAX_WORK: usize = 1500;

/// All there is to know about leaving a node, among the obstacles that stand still.
#[derive(Debug)]
pub(crate) struct Fan {
    /// The clear tangents. At a corner those that turn furthest come first.
    pub edges: Box<[Edge]>,
    pub cuts: Box<[f64]>,
    /// No straight piece from the node is clear for longer than this.
    pub reach: f64,
    pub is_circle: bool,
}

impl Fan {
    /// `None` if the node sees too much.
    pub fn new(scene: &Scene, node: NodeId, radius: f64, outlook: &mut Outlook) -> Option<Self> {
        let corner = Corner::of(scene, node, radius)?;
        let limits = Limits { work: MAX_WORK, ..Limits::NONE };
        let reach = outlook.look(scene, Motion::Still, &corner.into(), radius, &limits)?;
        outlook.edges.retain(|edge| {
            let target = edge.node.disc(scene, radius);
            corner.disc.tangent_to(target).is_some_and(|line| {
                Run::new(line, [corner.disc.into(), target.into()], radius)
                    .is_clear(&[&scene.still])
            })
        });
        if let Some([entry, _]) = corner.edges {
            let (entry, sign) = (angle::heading(entry), node.side().sign());
            let turn = |edge: &Edge| angle::wrapped((edge.heading - entry) * sign, 1.0);
            outlook.edges.sort_unstable_by(|a, b| turn(b).total_cmp(&turn(a)));
        }
        let mut cuts = Vec::new();
        corner.add_cuts(&scene.still, radius, &mut cuts);
        let (edges, is_circle) = (outlook.edges[..].into(), corner.edges.is_none());
        Some(Self { edges, cuts: cuts.into(), reach, is_circle })
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.edges) + size_of_val(&*self.cuts)
    }

    /// How far from the node's centre an obstacle can matter to the fan.
    #[inline]
    pub fn range(&self, disc_radius: f64, radius: f64) -> f64 {
        (self.reach + disc_radius + radius) * (1.0 + 1e-9)
    }

    /// A test that passes every box in which an obstacle can matter to a path that departs so.
    #[inline]
    pub fn influence(&self, from: &Departure, radius: f64) -> impl Fn(Bounds) -> bool + use<> {
        let disc = from.corner.disc;
        let swath = from.corner.wedge(from.after).map(|wedge| wedge.swath(radius));
        let near = disc.radius + radius + 2.0 * disc.tolerance();
        let far = self.range(disc.radius, radius) + 2.0 * disc.tolerance();
        move |bounds| {
            let distance = bounds.distance_squared(disc.center);
            distance <= near * near
                || (distance <= far * far && swath.is_none_or(|swath| vectorized!(simd => swath.may_meet(Boxes::splat(simd, bounds).from(disc.center)) != 0)))
        }
    }
}
