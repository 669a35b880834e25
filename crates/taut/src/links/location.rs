use crate::Position;

/// A position on a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    position: Position,
    floor: Option<i32>,
}

impl Location {
    /// A point on a floor. Any point also converts to a location that names no floor.
    pub fn new(position: impl Into<Position>, floor: i32) -> Self {
        Self { position: position.into(), floor: Some(floor) }
    }

    /// Where on its floor it is.
    pub fn position(self) -> Position {
        self.position
    }

    /// Its floor, if it names one.
    pub fn floor(self) -> Option<i32> {
        self.floor
    }
}

impl<T: Into<Position>> From<T> for Location {
    #[inline]
    fn from(position: T) -> Self {
        Self { position: position.into(), floor: None }
    }
}
