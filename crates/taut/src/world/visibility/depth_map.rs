//! What a look leaves behind of its horizon, to tell later what could have mattered to it.

use super::horizon::Horizon;
use super::wedge::Wedge;
use crate::geometry::angle::bearing;
use crate::geometry::{Side, max};
use crate::{Bounds, Point};

/// The equal ranges of bearings into which a wedge is divided.
const SECTORS: usize = 16;
/// A bearing that covers the rounding of the axis and the horizon to single precision.
const BEARING_ROUNDING: f64 = 1e-5;

/// For each sector of a wedge, a distance that no agent leaving in it can travel beyond.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DepthMap {
    axis: [f32; 2],
    /// The bearing of the wedge's sides, or 0 for a map that knows nothing.
    edge: f32,
    /// The upper half of each distance's bits as an `f32`, rounded up.
    depths: [u16; SECTORS],
}

impl DepthMap {
    /// Takes every direction to be open.
    pub const OPEN: Self = Self { axis: [0.0; 2], edge: 0.0, depths: [0; SECTORS] };

    pub(super) fn new(wedge: &Wedge, horizon: &Horizon) -> Self {
        let (axis, edge) =
            ([wedge.axis.x as f32, wedge.axis.y as f32], (wedge.edge() + BEARING_ROUNDING) as f32);
        let mut map = Self { axis, edge, depths: [0; SECTORS] };
        for ([from, to], square) in horizon.steps() {
            let depth = square.sqrt().next_up().to_bits().div_ceil(1 << 16) as u16;
            let sectors = map.sectors([from.into(), to.into()]);
            map.depths[sectors].iter_mut().for_each(|known| *known = depth.max(*known));
        }
        map
    }

    /// The sectors that hold some bearings. The outer ones go on for ever.
    #[inline]
    fn sectors(&self, span: [f64; 2]) -> std::ops::RangeInclusive<usize> {
        let (edge, half) = (f64::from(self.edge), 0.5 * SECTORS as f64);
        let [from, to] =
            span.map(|bearing| (((bearing / edge + 1.0) * half) as usize).min(SECTORS - 1));
        from..=to
    }

    /// Whether an agent that leaves a disc could touch a box, which is given from the disc's centre.
    /// `reach` is how far from there the agent reaches as it sets out.
    #[inline]
    pub fn may_touch(&self, side: Side, bounds: Bounds, reach: f64) -> bool {
        let (center, pad) = (bounds.center(), reach + 0.5 * (bounds.max - bounds.min).length());
        let distance = center.length();
        // Further off, the box spans too few bearings to wrap round into the wedge.
        if self.edge == 0.0 || distance <= 2.0 * pad {
            return true;
        }
        let local = center.along(Point::new(self.axis[0].into(), self.axis[1].into()));
        let middle = bearing(local) * side.sign();
        let half = pad / ((distance - pad) * (distance + pad)).sqrt() + BEARING_ROUNDING;
        middle.abs() - half <= f64::from(self.edge) && {
            let depths = &self.depths[self.sectors([middle - half, middle + half])];
            let deepest = depths.iter().map(|&bits| f32::from_bits(u32::from(bits) << 16).into());
            distance - pad <= deepest.fold(0.0, max)
        }
    }
}
