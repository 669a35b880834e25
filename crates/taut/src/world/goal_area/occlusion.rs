//! A filter for the lines of sight from a pivot to a face: the slopes that may still be open.

use super::face::Face;
use crate::Point;
use crate::geometry::{Disc, max, min};
use crate::world::bvh::{Chain, Kind};
use crate::world::sight::subtract;

/// A slope well above any by which rounding turns a line.
const MARGIN: f64 = 1e-6;
/// The same for a distance, in tolerances.
const ROUNDINGS: f64 = 1024.0;

/// Slopes are those of the face's points, seen from the pivot's centre along an axis through the face.
pub(super) struct Occlusion {
    eye: Point,
    axis: Point,
    /// How far from the eye a line may start, and how far along the axis all of the face is.
    depths: [f64; 2],
    /// How far to the side a line may be of the one from the eye to its end.
    play: f64,
    open: Vec<[f64; 2]>,
}

impl Occlusion {
    /// `None` if the face is too close for that.
    pub fn new(pivot: Disc, face: Face) -> Option<Self> {
        let (eye, ends) = (pivot.center, [face.edge.from, face.edge.to]);
        let axis = ((ends[0] + ends[1]) * 0.5 - eye).unit();
        let [from, to] = ends.map(|end| (end - eye).along(axis));
        let rounding = ROUNDINGS * max(pivot.tolerance(), face.tolerance());
        let depths = [pivot.radius + rounding, min(from.x, to.x) - face.thickness - rounding];
        let (slopes, width) = ([from.y / from.x, to.y / to.x], face.thickness / depths[1]);
        let steepest = max(slopes[0].abs(), slopes[1].abs()) + width;
        let (play, margin) =
            (2.0 * depths[0] * (1.0 + steepest), width + MARGIN * (1.0 + steepest));
        let open = [min(slopes[0], slopes[1]) - margin, max(slopes[0], slopes[1]) + margin];
        (depths[1] > 2.0 * depths[0]).then(|| Self { eye, axis, depths, play, open: vec![open] })
    }

    /// Closes the slopes whose lines a chain is sure to cross.
    pub fn add(&mut self, chain: &Chain) {
        const EMPTY: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];
        let points = if chain.kind == Kind::Circle { 1 } else { usize::from(chain.len) + 2 };
        let (mut run, play) = (EMPTY, self.play + ROUNDINGS * chain.tolerance - chain.radius);
        for index in 0..points {
            let at = (chain.point(index) - self.eye).along(self.axis);
            if self.depths[0] < at.x && at.x < self.depths[1] {
                let (slope, blur) = (at.y / at.x, play / at.x + MARGIN);
                run = [min(run[0], slope + blur), max(run[1], slope - blur)];
            } else {
                subtract(&mut self.open, std::mem::replace(&mut run, EMPTY), 0.0);
            }
        }
        subtract(&mut self.open, run, 0.0);
    }

    pub fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether a point of the face may be in sight.
    pub fn may_show(&self, point: Point) -> bool {
        let at = (point - self.eye).along(self.axis);
        let next = self.open.partition_point(|open| open[1] < at.y / at.x);
        self.open.get(next).is_some_and(|open| open[0] <= at.y / at.x)
    }
}
