//! The tools, and what the pointer holds with one.

use taut::Point;

use crate::canvas::End;
use crate::chrome::bars::Hints;
use crate::chrome::icons::Icon;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Wall,
    Erase,
    Terrain,
    Door,
    Link,
}

impl Tool {
    pub const ALL: [(Self, Icon, &str); 6] = [
        (Self::Move, Icon::Move, "Move"),
        (Self::Wall, Icon::Bricks, "Wall"),
        (Self::Erase, Icon::Eraser, "Erase"),
        (Self::Terrain, Icon::Terrain, "Terrain"),
        (Self::Door, Icon::Door, "Door"),
        (Self::Link, Icon::Link, "Link"),
    ];

    pub fn hints(self) -> Hints {
        let left = match self {
            Self::Move | Self::Link => "Drag the start, the goal or the view",
            Self::Wall => "Paint walls, or drag the start or the goal",
            Self::Erase => "Erase walls, terrain, doors and links",
            Self::Terrain => "Paint terrain, or drag the start or the goal",
            Self::Door => "Paint a door, or click one to open or close it",
        };
        Hints { tool: Self::ALL[self as usize].2, left, right: "Drag to pan" }
    }

    pub fn has_brush(self) -> bool {
        !matches!(self, Self::Move | Self::Link)
    }
}

/// What the left button holds.
#[derive(Clone, Copy)]
pub struct Grip {
    pub held: Held,
    pub has_changed_board: bool,
}

#[derive(Clone, Copy)]
pub enum Held {
    /// By a point of the map.
    View(Point),
    End(End),
    /// Last seen at a point of the grid.
    Brush(Point),
}
