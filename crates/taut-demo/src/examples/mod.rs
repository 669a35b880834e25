//! The scenes of the Examples menu.

mod grids;
mod letters;
mod worlds;

use taut_scenes::CrowdLayout;

pub use self::grids::trap;
pub use self::letters::letters;
use crate::chrome::notice::Notice;
use crate::crowd::{Layout, Swarm};
use crate::grid::Board;
use crate::polygons::{Kind, Scene};

pub struct Example {
    pub name: &'static str,
    /// What to try.
    pub advice: &'static str,
    pub make: fn() -> Content,
}

/// What a tab holds.
pub enum Content {
    Polygons(Scene),
    Grid(Board),
    Crowd(Box<Swarm>),
}

/// The playground opens on the first.
pub const ALL: &[Example] = &[
    Example {
        name: "Letters",
        advice: "Drag a letter, or change the radius. Nothing is baked.",
        make: || Content::Polygons(letters()),
    },
    Example {
        name: "Keys and doors",
        advice: "Let the agent ignore a colour, or open a door with the Door tool.",
        make: || Content::Polygons(worlds::dungeon()),
    },
    Example {
        name: "Roads and marshes",
        advice: "Drag the goal, or paint more terrain across the road.",
        make: || Content::Polygons(worlds::valley()),
    },
    Example {
        name: "Stairs and a lift",
        advice: "Switch floors to follow the path. Then let the agent ignore the stairs.",
        make: || Content::Polygons(worlds::building()),
    },
    Example {
        name: "A comfortable distance",
        advice: "Change the clearance. Unlike the radius, it never closes a gap.",
        make: || Content::Polygons(worlds::harbour()),
    },
    Example {
        name: "A walk in town",
        advice: "The map is in degrees, and the reach in metres. Drag the start.",
        make: || Content::Polygons(worlds::town()),
    },
    Example {
        name: "10,000 obstacles",
        advice: "Zoom in, and drag an obstacle across the path.",
        make: || Content::Polygons(Scene::generated(Kind::Polygons, 10_000, 1, 0.0)),
    },
    Example {
        name: "A trap for A*",
        advice: "Press Space to watch it search, and hover on the cells.",
        make: || Content::Grid(trap()),
    },
    Example {
        name: "A turn on hexagons",
        advice: "The shade is what a unit reaches with its budget. Drag the start.",
        make: || Content::Grid(grids::hexagons()),
    },
    Example {
        name: "A wide cart",
        advice: "Change its size, and see what it does without “Fewest turns”.",
        make: || Content::Grid(grids::warehouse()),
    },
    Example {
        name: "2,000 in a plaza",
        advice: "Drag an obstacle through them, or select some and send them off.",
        make: || Content::Crowd(Layout::Plaza.generate(2000, 1).into()),
    },
    Example {
        name: "Through one door",
        advice: "Two groups swap rooms. Put a block in their way.",
        make: || Content::Crowd(Layout::Scenario(CrowdLayout::TwoWayDoor).generate(120, 3).into()),
    },
];

impl Example {
    pub fn notice(&self) -> Notice {
        Notice::new(self.name, [self.advice])
    }
}

/// What the Crowd tab has at first.
pub fn plaza() -> Swarm {
    Layout::Plaza.generate(300, 1)
}
