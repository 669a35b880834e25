//! The tools, and what the pointer holds with one.

use taut::{ObstacleId, Point};

use crate::canvas::End;
use crate::chrome::bars::Hints;
use crate::chrome::icons::Icon;
use crate::stage::Item;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Rotate,
    Delete,
    Polygon,
    Wall,
    Circle,
    Terrain,
    Door,
    Link,
}

impl Tool {
    pub const ALL: [(Self, Icon, &str); 9] = [
        (Self::Move, Icon::Move, "Move"),
        (Self::Rotate, Icon::Rotate, "Rotate"),
        (Self::Delete, Icon::Delete, "Delete"),
        (Self::Polygon, Icon::Polygon, "Polygon"),
        (Self::Wall, Icon::Wall, "Wall"),
        (Self::Circle, Icon::Circle, "Circle"),
        (Self::Terrain, Icon::Terrain, "Terrain"),
        (Self::Door, Icon::Door, "Door"),
        (Self::Link, Icon::Link, "Link"),
    ];

    pub fn hints(self, has_draft: bool) -> Hints {
        let left = match (self, has_draft) {
            (Self::Move, _) => "Drag the start, the goal, an obstacle or the view",
            (Self::Rotate, _) => "Drag an obstacle round its centre",
            (Self::Delete, _) => "Click an obstacle, terrain or a link's end to delete it",
            (Self::Circle, _) => "Drag from the centre outwards",
            (Self::Door, _) => "Click an obstacle to tag it, and again to open or close it",
            (Self::Terrain, false) => "Drag round an area, or click its corners",
            (_, false) => "Click to place the first corner",
            (Self::Wall, true) => "Click to add a corner, or the last one to finish",
            (_, true) => "Click to add a corner, or the first one to close",
        };
        let right = match self {
            _ if has_draft => "Click to finish (Esc cancels)",
            Self::Door => "Click to take its tags off",
            _ => "Drag to pan",
        };
        Hints { tool: Self::ALL[self as usize].2, left, right }
    }

    pub fn acts_on_items(self) -> bool {
        matches!(self, Self::Move | Self::Rotate | Self::Delete | Self::Door)
    }

    /// Whether a click places a corner or a link's end.
    pub fn places_points(self) -> bool {
        matches!(self, Self::Polygon | Self::Wall | Self::Terrain | Self::Link)
    }

    /// Whether its draft is a ring.
    pub fn closes(self) -> bool {
        matches!(self, Self::Polygon | Self::Terrain)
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
    Item(Item),
    Circle {
        center: Point,
        id: Option<ObstacleId>,
    },
    /// A draft that is drawn freehand.
    Lasso,
}
