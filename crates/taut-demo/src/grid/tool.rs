//! The tools, and what the pointer holds with one.

use taut::Point;

use crate::canvas::End;
use crate::chrome::bars::Hints;
use crate::chrome::icons::Icon;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Wall,
    Cost,
    Erase,
}

impl Tool {
    pub const ALL: [(Self, Icon, &str); 4] = [
        (Self::Move, Icon::Move, "Move"),
        (Self::Wall, Icon::Bricks, "Wall"),
        (Self::Cost, Icon::Terrain, "Terrain"),
        (Self::Erase, Icon::Eraser, "Erase"),
    ];

    pub fn hints(self) -> Hints {
        let left = match self {
            Self::Move => "Drag the start, the goal or the view",
            Self::Wall => "Paint walls, or drag the start or the goal",
            Self::Cost => "Paint terrain costs, or drag the start or the goal",
            Self::Erase => "Erase walls and costs, or drag the start or the goal",
        };
        Hints { tool: Self::ALL[self as usize].2, left, right: "Drag to pan" }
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
