use super::{Point, angle, single};

/// Where an obstacle stands: a rotation about the origin, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    translation: Point,
    angle: f64,
    /// Where the rotation takes the x axis.
    axis: Point,
    /// Whether the translation is made of rounded `f32`s that only their type gave away.
    pub(crate) is_f32: bool,
}

impl Pose {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self {
        translation: Point::new(0.0, 0.0),
        angle: 0.0,
        axis: Point::new(1.0, 0.0),
        is_f32: false,
    };

    /// Rotates by `angle` radians, from the x axis towards the y axis, and then translates.
    pub fn new(translation: impl Into<Point>, angle: f64) -> Self {
        let is_f32 = single::by_type_of(&translation);
        let (translation, axis) = (translation.into(), angle::direction(angle));
        let pose = Self { translation, angle, axis, is_f32: false };
        if is_f32 { pose.of_f32() } else { pose }
    }

    /// Says that the translation was made of `f32`s, as [`Obstacle::of_f32`](crate::Obstacle::of_f32)
    /// does for vertices.
    #[must_use]
    pub fn of_f32(self) -> Self {
        let Point { x, y } = self.translation;
        Self { is_f32: single::only_by_type([x, y].into_iter()), ..self }
    }

    /// Where the pose puts the origin.
    pub fn translation(self) -> Point {
        self.translation
    }

    /// The rotation in radians.
    pub fn angle(self) -> f64 {
        self.angle
    }

    /// Where the pose puts a point.
    #[inline]
    pub fn apply(self, point: impl Into<Point>) -> Point {
        let point = point.into();
        self.axis * point.x + self.axis.left() * point.y + self.translation
    }

    pub(crate) fn translated(self, by: Point) -> Self {
        Self { translation: self.translation + by, ..self }
    }

    pub(crate) fn rotated(self, angle: f64, about: Point) -> Self {
        let translation = Self::new(about, angle).apply(self.translation - about);
        Self::new(translation, libm::remainder(self.angle + angle, std::f64::consts::TAU))
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}
