//! The three modes, of which one is on show.

use taut_map::Map;

use crate::crowd::{Crowd, Swarm};
use crate::examples::{self, Content};
use crate::grid::{Board, Cells};
use crate::mode::Mode;
use crate::polygons::{Polygons, Scene};
use crate::setup::Setup;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Polygons,
    Grid,
    Crowd,
}

impl Tab {
    pub const ALL: [Self; 3] = [Self::Polygons, Self::Grid, Self::Crowd];

    /// A browser keeps scenes under these.
    pub fn name(self) -> &'static str {
        ["Polygons", "Grid", "Crowd"][self as usize]
    }
}

pub struct Tabs {
    pub shown: Tab,
    polygons: Polygons,
    grid: Cells,
    pub crowd: Crowd,
}

impl Default for Tabs {
    fn default() -> Self {
        Self {
            shown: Tab::Polygons,
            polygons: Polygons::new(examples::letters()),
            grid: Cells::new(examples::trap()),
            crowd: Crowd::new(examples::plaza()),
        }
    }
}

impl Tabs {
    pub fn mode(&self, tab: Tab) -> &dyn Mode {
        [&self.polygons as &dyn Mode, &self.grid, &self.crowd][tab as usize]
    }

    pub fn current(&self) -> &dyn Mode {
        self.mode(self.shown)
    }

    pub fn current_mut(&mut self) -> &mut dyn Mode {
        match self.shown {
            Tab::Polygons => &mut self.polygons,
            Tab::Grid => &mut self.grid,
            Tab::Crowd => &mut self.crowd,
        }
    }

    /// Puts a scene into the tab of its kind, and shows that.
    pub fn set(&mut self, content: Content) {
        self.shown = content.tab();
        match content {
            Content::Polygons(scene) => self.polygons.set_scene(scene),
            Content::Grid(board) => self.grid.set_board(board),
            Content::Crowd(swarm) => self.crowd.set_swarm(*swarm),
        }
    }

    /// Shows a map from a file. It gives what there is to say if the map's setup cannot be used.
    pub fn open(&mut self, mut map: Map) -> Option<String> {
        let setup = Setup::take_from(&mut map);
        let failure =
            setup.as_ref().err().map(|cause| format!("Its ends and options are left out: {cause}"));
        let (ends, options) = match setup.unwrap_or_default() {
            Some(Setup::Crowd { agents, drift }) => {
                self.set(Content::Crowd(Swarm::new(map, agents, drift).into()));
                return None;
            }
            Some(Setup::Path { ends, options }) => (Some(ends), Some(options)),
            None => (None, None),
        };
        self.set(match map.grid() {
            Some(_) => Content::Grid(Board::opened(map, ends, options)),
            None => Content::Polygons(Scene::opened(map, ends, options.unwrap_or_default())),
        });
        failure
    }
}

impl Content {
    fn tab(&self) -> Tab {
        match self {
            Self::Polygons(_) => Tab::Polygons,
            Self::Grid(_) => Tab::Grid,
            Self::Crowd(_) => Tab::Crowd,
        }
    }
}
