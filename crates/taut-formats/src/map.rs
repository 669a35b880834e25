use std::path::Path;

use taut::grid::Grid;
use taut::{Bounds, Point, World};

use crate::error::Result;
use crate::label::Labels;
use crate::{Loader, Scale, cells};

/// What a map file holds: a world of polygons, or a grid that may have a scale.
#[derive(Clone)]
pub struct Map {
    pub(crate) content: Content,
    pub(crate) labels: Labels,
    pub(crate) y_down: bool,
    notes: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Content {
    World(Box<World>),
    Grid(Box<Grid>, Option<Scale>),
}

impl Map {
    /// Reads a map from a file with the default options. [`Loader`] has the others.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open(path)
    }

    /// A grid that lies in a map's own units, with y growing upwards.
    pub fn scaled(grid: Grid, scale: Scale) -> Self {
        Self::new(Content::Grid(Box::new(grid), Some(scale)), false)
    }

    fn new(content: Content, y_down: bool) -> Self {
        Self { content, labels: Labels::default(), y_down, notes: Vec::new() }
    }

    /// The world, unless the map is a grid.
    pub fn world(&self) -> Option<&World> {
        if let Content::World(world) = &self.content { Some(world) } else { None }
    }

    /// The world to edit, unless the map is a grid.
    pub fn world_mut(&mut self) -> Option<&mut World> {
        if let Content::World(world) = &mut self.content { Some(world) } else { None }
    }

    /// The grid, unless the map is a world.
    pub fn grid(&self) -> Option<&Grid> {
        if let Content::Grid(grid, _) = &self.content { Some(grid) } else { None }
    }

    /// The grid to edit, unless the map is a world.
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        if let Content::Grid(grid, _) = &mut self.content { Some(grid) } else { None }
    }

    /// The world, or a grid's outlines as a world in the map's units.
    pub fn into_world(self) -> Result<World> {
        match self.content {
            Content::World(world) => Ok(*world),
            Content::Grid(grid, scale) => cells::outlines(&grid, scale),
        }
    }

    /// The grid without its scale, unless the map is a world.
    pub fn into_grid(self) -> Option<Grid> {
        if let Content::Grid(grid, _) = self.content { Some(*grid) } else { None }
    }

    /// Where a grid lies, if the map has units of its own.
    pub fn scale(&self) -> Option<Scale> {
        if let Content::Grid(_, scale) = self.content { scale } else { None }
    }

    /// The extent in the map's units, or `None` for an empty world.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.content {
            Content::World(world) => world.bounds(),
            Content::Grid(grid, scale) => {
                let (width, height) = cells::size(grid);
                let corners = [(0, 0), (width, 0), (width, height), (0, height)];
                let corners = corners.map(|(x, y)| Point::new(x as f64, y as f64));
                Bounds::around(corners.map(|corner| scale.map_or(corner, |s| s.to_map(corner))))
            }
        }
    }

    /// Whether the map is meant to be shown with y growing downwards, as plain grids and
    /// Tiled maps are.
    pub fn is_y_down(&self) -> bool {
        self.y_down
    }

    /// Sets which way up the map is drawn, and written as an image or as rows of text.
    #[must_use]
    pub fn with_y_down(self, y_down: bool) -> Self {
        Self { y_down, ..self }
    }

    /// What the user should know about how the file was read, such as what was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

impl From<World> for Map {
    fn from(world: World) -> Self {
        Self::new(Content::World(Box::new(world)), false)
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self::new(Content::Grid(Box::new(grid), None), true)
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut map = f.debug_struct("Map");
        map.field("is_grid", &self.grid().is_some()).field("bounds", &self.bounds());
        map.finish_non_exhaustive()
    }
}
