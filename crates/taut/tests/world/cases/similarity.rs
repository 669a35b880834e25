//! Moves a case to where its contacts are no longer exact, which must not change its answers.

use std::f64::consts::TAU;

use taut::Point;
use taut_scenes::Rng;

use super::Case;
use crate::reference::{Solid, cross, direction, dot, edges};

/// A coordinate of this size stands for any that is far away.
pub const HORIZON: f64 = 64.0;

/// A rotation, then a scaling, then a translation.
#[derive(Debug)]
pub struct Similarity {
    axis: Point,
    pub scale: f64,
    offset: Point,
    /// Where the horizon is put beforehand.
    horizon: f64,
}

impl Similarity {
    /// A random one, which is always the same for one case.
    pub fn of(case: &Case) -> Self {
        let rng = &mut Rng::new(case.seed);
        let angle = [0.0, TAU / 4.0, TAU / 8.0, 1e-7, rng.between(0.0, TAU)][rng.below(8).min(4)];
        let scale = [1.0, 0.1, 10f64.powf(rng.between(-6.0, 4.0))][rng.below(3)];
        // An offset of about the scene's size would leave coordinates near zero with the rounding
        // errors of large ones, and by the rules those no longer touch.
        let far = if rng.chance(0.3) { 0.0 } else { 10f64.powf(rng.between(2.0, 7.0)) };
        let offset = direction(rng.between(0.0, TAU)) * far * scale;
        let solids = case.scene.solids.iter().flat_map(Solid::curves);
        let mut curves = solids.chain(case.scene.boundary.iter().flat_map(edges));
        let is_vast = curves.any(|curve| curve.at(0.0).x.abs() == HORIZON);
        let horizon = if is_vast { 10f64.powf(rng.between(2.0, 6.0)) } else { 0.0 };
        Self { axis: direction(angle), scale, offset, horizon }
    }

    /// A generous bound on the rounding of the moved coordinates, in the plain scene's units.
    pub fn rounding(&self) -> f64 {
        (self.offset.distance(Point::default()) / self.scale + self.horizon + 50.0) * 2f64.powi(-44)
    }

    pub fn apply(&self, Point { x, y }: Point) -> Point {
        let [x, y] =
            [x, y].map(|at| if at.abs() == HORIZON { self.horizon.copysign(at) } else { at });
        let Point { x: cos, y: sin } = self.axis;
        Point::new(x * cos - y * sin, x * sin + y * cos) * self.scale + self.offset
    }

    pub fn undo(&self, point: Point) -> Point {
        let turned = (point - self.offset) * self.scale.recip();
        Point::new(dot(self.axis, turned), cross(self.axis, turned))
    }

    pub fn case(&self, plain: &Case) -> Case {
        plain.mapped(|point| self.apply(point), self.scale)
    }
}
