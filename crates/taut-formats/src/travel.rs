use taut::grid::Moves;

/// Who travels on a [`Map`](crate::Map), and how. The default is a point, or one cell with [`Moves::Eight`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Travel {
    pub(crate) radius: f64,
    pub(crate) moves: Option<Moves>,
    pub(crate) any_angle: bool,
    pub(crate) size: Option<usize>,
    pub(crate) nearest: bool,
}

impl Travel {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The agent's radius in the map's units. On a grid, one above 0 implies any-angle paths.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// The rule for steps on a grid.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Crosses a grid in straight lines at any angle, between points of the plane.
    pub fn any_angle(self, any_angle: bool) -> Self {
        Self { any_angle, ..self }
    }

    /// Makes an agent that steps on a grid cover `size` × `size` cells.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Moves an end that is blocked or cut off to the nearest point that is not.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }
}
