//! Water, as in the Moving AI maps: it can be crossed, but not entered from land, nor left.
//!
//! The map's grid has it blocked. A query that begins on water goes to a second map, in which all
//! else is.

use std::sync::{Arc, OnceLock};

use taut::grid::{Cell, Grid};
use taut::{Point, Position};

use crate::edition::Edition;
use crate::error::Result;
use crate::map::{Map, NEEDS_GRID};
use crate::per_view::PerView;
use crate::route::Route;
use crate::router::Router;

/// A grid's water.
pub(crate) struct Water {
    /// Its free cells are water wherever the map's are blocked.
    pub marks: Grid,
    /// The map for agents on water, which the first of them after an edit makes.
    pub map: OnceLock<Result<Map>>,
    pub views: PerView<Self>,
}

impl Water {
    pub fn new(marks: Grid) -> Arc<Self> {
        Arc::new(Self { marks, map: OnceLock::new(), views: PerView::default() })
    }

    /// The water of a map that is about to be edited.
    pub fn outdated(&self) -> Arc<Self> {
        Self::new(self.marks.clone())
    }
}

impl Map {
    /// Says by column and row which of a grid's blocked cells are water. An agent that starts on
    /// water keeps to it, and for it the land is blocked.
    pub fn mark_water(&mut self, mut is_water: impl FnMut(usize, usize) -> bool) -> Result<()> {
        let grid = self.grid().ok_or(NEEDS_GRID)?;
        let is_dry = |x, y| grid.is_free([x, y]) || !is_water(x, y);
        let marks = Grid::from_fn(grid.width(), grid.height(), is_dry)?;
        self.water = (marks.free_cells() > 0).then(|| Water::new(marks));
        self.grid_edition = Edition::new();
        self.building.note_edit(&mut self.link_caches);
        Ok(())
    }

    /// Whether any cell is marked as water.
    pub fn has_water(&self) -> bool {
        self.water.is_some()
    }

    /// Whether a cell is water. In the [`grid`](Self::grid) it is blocked.
    pub fn is_water(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.water.as_ref().is_some_and(|water| water.marks.is_free(cell))
            && self.grid().is_some_and(|grid| !grid.is_free_beneath(cell))
    }

    /// Blocks or frees the rectangle between two cells of a grid. Any water in it is gone.
    pub fn set_rect_blocked(&mut self, corner: Cell, opposite: Cell, blocked: bool) -> Result<()> {
        self.set_rects_blocked(&[[corner, opposite]], blocked)
    }

    pub(crate) fn set_rects_blocked(&mut self, rects: &[[Cell; 2]], blocked: bool) -> Result<()> {
        let fill = |grid: &mut Grid, blocked| {
            rects.iter().try_for_each(|&[first, last]| grid.set_rect_blocked(first, last, blocked))
        };
        fill(self.grid_mut().ok_or(NEEDS_GRID)?, blocked)?;
        if let Some(mut marks) = self.water.as_ref().map(|water| water.marks.clone()) {
            fill(&mut marks, true)?;
            self.water = (marks.free_cells() > 0).then(|| Water::new(marks));
        }
        Ok(())
    }

    /// The map for agents on water, if there is any.
    pub(crate) fn water_map(&self) -> Result<Option<&Self>> {
        let Some((water, land)) = self.water.as_ref().zip(self.grid()) else { return Ok(None) };
        let make = || {
            let (width, height) = (land.width(), land.height());
            let is_blocked = |x, y| !self.is_water([x, y]) || land.is_covered([x, y]);
            let mut grid = Grid::from_fn(width, height, is_blocked)?;
            for cell in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
                if grid.is_free(cell) {
                    grid.set_cost(cell, land.cost(cell)?)?;
                    grid.set_one_way(cell, land.one_way(cell)?)?;
                }
            }
            Ok(Self::from(grid).with_scale(self.scale())?.with_frame(self.frame.clone()))
        };
        water.map.get_or_init(make).as_ref().map(Some).map_err(Clone::clone)
    }

    /// The map for agents on water, if a point of the plane is on it. The shore counts as land.
    pub(crate) fn water_map_at(&self, point: Point) -> Result<Option<&Self>> {
        let Some(land) = self.grid().filter(|_| self.has_water()) else { return Ok(None) };
        let mut touched = [self.frame.cell_under(point); 4];
        if self.frame.hexagons(None).is_none() {
            let Point { x, y } = self.frame.to_local(point);
            let (left, above) = (x.ceil() - 1.0, y.ceil() - 1.0);
            touched = [[x, y], [left, y], [x, above], [left, above]].map(Cell::containing);
        }
        let is_on_water = touched.iter().any(|cell| self.is_water(*cell))
            && !touched.iter().any(|cell| land.is_free(*cell));
        if is_on_water { self.water_map() } else { Ok(None) }
    }

    /// The same for the start of a route.
    pub(crate) fn water_map_under(&self, route: &Route) -> Result<Option<&Self>> {
        match route.steps() {
            Some(steps) if self.is_water(steps.start()) => self.water_map(),
            Some(_) => Ok(None),
            None => self.water_map_at(route.start()),
        }
    }
}

impl Router<'_> {
    /// The router that answers in place of this one if the agent stands on water.
    pub(crate) fn on_water(&self, position: impl Into<Position>) -> Result<Option<Router<'_>>> {
        let point = position.into().point();
        let map = match self.map.has_water() {
            false => None,
            true if !self.takes_steps() => self.map.water_map_at(point)?,
            true if self.map.is_water(self.frame().cell_under(point)) => self.map.water_map()?,
            true => None,
        };
        map.map(|map| map.router(self.travel.clone())).transpose()
    }
}
