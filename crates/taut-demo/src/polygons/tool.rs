//! The tools, and what the pointer holds with one.

use taut::{ObstacleId, Point};

use crate::canvas::End;
use crate::chrome::bars::Hints;
use crate::chrome::icons::Icon;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Rotate,
    Delete,
    Polygon,
    Wall,
    Circle,
}

impl Tool {
    pub const ALL: [(Self, Icon, &str); 6] = [
        (Self::Move, Icon::Move, "Move"),
        (Self::Rotate, Icon::Rotate, "Rotate"),
        (Self::Delete, Icon::Delete, "Delete"),
        (Self::Polygon, Icon::Polygon, "Polygon"),
        (Self::Wall, Icon::Wall, "Wall"),
        (Self::Circle, Icon::Circle, "Circle"),
    ];

    pub fn hints(self, has_draft: bool) -> Hints {
        let left = match (self, has_draft) {
            (Self::Move, _) => "Drag the start, the goal, an obstacle or the view",
            (Self::Rotate, _) => "Drag an obstacle round its centre",
            (Self::Delete, _) => "Click an obstacle to delete it",
            (Self::Polygon | Self::Wall, false) => "Click to place the first corner",
            (Self::Polygon, true) => "Click to add a corner, or the first one to close",
            (Self::Wall, true) => "Click to add a corner, or the last one to finish",
            (Self::Circle, _) => "Drag from the centre outwards",
        };
        let right = if has_draft { "Click to finish (Esc cancels)" } else { "Drag to pan" };
        Hints { tool: Self::ALL[self as usize].2, left, right }
    }

    pub fn acts_on_obstacles(self) -> bool {
        matches!(self, Self::Move | Self::Rotate | Self::Delete)
    }
}

/// What the left button holds.
#[derive(Clone, Copy)]
pub struct Grip {
    pub held: Held,
    /// Where the pointer was when the drag last had an effect.
    pub last: Point,
    pub has_moved: bool,
}

#[derive(Clone, Copy)]
pub enum Held {
    View,
    End(End),
    Obstacle(ObstacleId),
    Circle { center: Point, id: Option<ObstacleId> },
}
