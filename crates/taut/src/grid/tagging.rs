//! Cells' tags, and views of a grid through a filter.

use std::collections::HashMap;
use std::sync::Arc;

use super::Grid;
use super::cell::{Cell, Rect};
use super::view_cache::{KeptView, ViewCache};
use crate::sort::Sort;
use crate::tags::NO_TAGS;
use crate::{Error, Filter, Filtered, Tags, check_memory};

impl Grid {
    /// A cell's tags.
    pub fn tags(&self, cell: impl Into<Cell>) -> Result<&Tags, Error> {
        Ok(self.tags.get(self.terrain.checked(cell.into(), "the cell")?).unwrap_or(&NO_TAGS))
    }

    /// Gives a cell tags in place of those that it had. They stay when it is blocked or freed.
    pub fn set_tags(&mut self, cell: impl Into<Cell>, tags: impl Into<Tags>) -> Result<(), Error> {
        let cell = self.terrain.checked(cell.into(), "the cell")?;
        self.set_rect_tags(cell, cell, tags)
    }

    /// Sets the tags of the rectangle between two cells, both included.
    pub fn set_rect_tags(
        &mut self,
        corner: impl Into<Cell>,
        opposite: impl Into<Cell>,
        tags: impl Into<Tags>,
    ) -> Result<(), Error> {
        let (rect, tags) = (self.rect(corner.into(), opposite.into())?, tags.into());
        if !tags.is_empty() {
            check_memory::<u8>(self.tags.bytes_to_fill(rect))?;
        }
        self.tags.set(rect, &tags);
        self.views.outdate(rect);
        Ok(())
    }

    /// Every tag that a cell has, in ascending order.
    pub fn cell_tags(&self) -> impl Iterator<Item = &str> {
        self.tags.names()
    }

    /// The cells that have tags, row after row.
    pub fn tagged_cells(&self) -> Vec<(Cell, &Tags)> {
        let mut cells = Vec::from_iter(self.tags.cells(|_| true));
        cells.order_by_key(|(cell, _)| (cell.y, cell.x));
        cells
    }

    /// Each set of tags, with the cells that have just those, in runs along the rows. A run is the x
    /// and y of its first cell, and its length.
    pub fn tagged_runs(&self) -> Vec<(Tags, Vec<[u32; 3]>)> {
        let (mut sets, mut places) = (Vec::<(Tags, Vec<_>)>::new(), HashMap::new());
        let goes_on = |(a, one): &(Cell, _), (b, other): &(Cell, _)| {
            Cell::new(a.x + 1, a.y) == *b && one == other
        };
        for run in self.tagged_cells().chunk_by(goes_on) {
            let (first, tags) = run[0];
            let place = *places.entry(tags).or_insert(sets.len());
            sets.extend((place == sets.len()).then(|| (tags.clone(), Vec::new())));
            sets[place].1.push([first.x as u32, first.y as u32, run.len() as u32]);
        }
        sets
    }

    /// Sets the tags of runs such as [`tagged_runs`](Self::tagged_runs) gives. If any is refused, none
    /// is set.
    pub fn set_run_tags(&mut self, runs: &[[u32; 3]], tags: &Tags) -> Result<(), Error> {
        let rect = |run: &[u32; 3]| {
            let [x, y, length] = run.map(|number| number.min(1 << 30) as i32);
            if length == 0 {
                return Err(Error::invalid("a run of tagged cells has a length of 0"));
            }
            let [first, last] = [x, x + (length - 1)]
                .map(|x| self.terrain.checked(Cell::new(x, y), "an end of a run of tagged cells"));
            Ok(Rect { min: first?, max: last? })
        };
        for rect in runs.iter().map(rect).collect::<Result<Vec<_>, _>>()? {
            self.tags.set(rect, tags);
            self.views.outdate(rect);
        }
        Ok(())
    }

    /// The grid as a filter sees it, for every kind of query.
    ///
    /// A cell with an ignored tag has lost its tags and its direction. If it was blocked it is free, and if it was free
    /// it costs 1. A cell with a tag that the filter gives a cost has that, or the highest of several.
    ///
    /// The grid keeps the views of its last 16 filters, and brings one up to date with just the
    /// cells that were edited. So make one for each query.
    ///
    /// ```
    /// use taut::Filter;
    /// use taut::grid::Grid;
    ///
    /// let mut grid = Grid::from_text(".#.\n...")?;
    /// grid.set_tags([1, 0], "door")?;
    /// let key = Filter::new().ignore("door");
    /// assert_eq!(grid.path([0, 0], [2, 0])?.length(), 4.0);
    /// assert_eq!(grid.filtered(&key)?.path([0, 0], [2, 0])?.length(), 2.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] if a cost of the filter is not positive and finite.
    pub fn filtered(&self, filter: &Filter) -> Result<Filtered<'_, Self>, Error> {
        // Filters that differ in what no cell has share a view.
        let ignored = filter.ignored_tags().filter(|tag| self.tags.has(tag));
        let mut own = ignored.fold(Filter::new(), Filter::ignore);
        filter.check()?;
        for (tag, cost) in filter.costs() {
            own = if self.tags.has(tag) { own.cost(tag, cost) } else { own };
        }
        if self.weighted.is_some() || !own.is_empty() {
            own = filter.terrain_accuracy().into_iter().fold(own, Filter::accuracy);
        }
        let update = |filter: &Filter, old| self.updated_view(filter, old);
        Ok(Filtered::new(self, (!own.is_empty()).then(|| self.views.get(own, update))))
    }

    fn updated_view(&self, filter: &Filter, old: Option<KeptView<Self>>) -> Arc<Self> {
        if let Some(KeptView { mut grid, edits, .. }) = old {
            let view = Arc::make_mut(&mut grid);
            edits.into_iter().flat_map(Rect::cells).for_each(|at| self.show(at, filter, view));
            view.set_accuracy(filter.terrain_accuracy());
            return grid;
        }
        let mut view = Self {
            terrain: self.terrain.clone(),
            outlines: self.outlines.clone(),
            weighted: self.weighted.clone(),
            tags: self.tags.clone(),
            covered: self.covered.clone(),
            views: ViewCache::default(),
        };
        let differs = |tags: &Tags| filter.ignores_tags(tags) || filter.cost_of(tags).is_some();
        self.tags.cells(differs).for_each(|(cell, _)| self.show(cell, filter, &mut view));
        view.set_accuracy(filter.terrain_accuracy());
        Arc::new(view)
    }

    /// Makes a cell of a view what a filter sees there.
    fn show(&self, cell: Cell, filter: &Filter, view: &mut Self) {
        let (tags, is_free) = (self.tags.get(cell).unwrap_or(&NO_TAGS), self.is_free_beneath(cell));
        let cost = self.terrain.costs.get(cell);
        let (tags, is_free, cost) = match filter.ignores_tags(tags) {
            true => (&NO_TAGS, true, if is_free { 1.0 } else { cost }),
            false => (tags, is_free, filter.cost_of(tags).unwrap_or(cost)),
        };
        let is_ignored = self.tags.get(cell).is_some_and(|own| filter.ignores_tags(own));
        view.fill_one_way(
            Rect::at(cell),
            if is_ignored { [0; 2] } else { self.terrain.one_way.get(cell) },
        );
        view.cover(Rect::at(cell), self.is_covered(cell));
        view.fill(Rect::at(cell), !is_free);
        view.fill_cost(Rect::at(cell), cost);
        if view.tags.get(cell).unwrap_or(&NO_TAGS) != tags {
            view.tags.set(Rect::at(cell), tags);
            view.views.outdate(Rect::at(cell));
        }
    }
}
