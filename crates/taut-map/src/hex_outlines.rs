//! The outlines of a grid of hexagons, as a world in local coordinates.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use taut::grid::{Cell, Grid, MAX_CORNERS};
use taut::{Obstacle, ObstacleId, Sort, World};

use crate::error::{Error, Result, ensure_range};
use crate::per_view::PerView;
use crate::scale::Scale;

/// The obstacle for each run of blocked cells in a row, by its first and its last cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct HexRuns(BTreeMap<[Cell; 2], ObstacleId>);

impl HexRuns {
    /// Makes the world that they are in follow a grid. A run that is unchanged keeps its obstacle.
    /// After an error, such as that `stop` has cancelled it, neither is of any more use.
    pub fn update(
        &mut self,
        grid: &Grid,
        scale: Scale,
        world: &mut World,
        mut stop: impl FnMut() -> bool,
    ) -> Result<()> {
        let mut go_on = || if stop() { Err(taut::Error::Cancelled) } else { Ok(()) };
        let (columns, height) = (Vec::from_iter(0..grid.width() as i32), grid.height() as i32);
        let (mut runs, mut corners) = (Vec::new(), 0);
        for y in 0..height {
            go_on()?;
            let is_free = |x: &i32| grid.is_free([*x, y]);
            for run in columns.chunk_by(|a, b| is_free(a) == is_free(b)) {
                if !is_free(&run[0]) {
                    runs.push([run[0], run[run.len() - 1]].map(|x| Cell::new(x, y)));
                    corners += 4 * run.len() + 2;
                }
            }
            let name = "the number of the blocked hexagons' corners";
            ensure_range(corners <= MAX_CORNERS, name, corners as f64, "at most 2²⁴")?;
        }
        runs.order();
        let polygon = |[first, last]: [Cell; 2]| {
            Obstacle::polygon(scale.outline(first, last).into_iter().map(|at| scale.to_grid(at)))
        };
        let edge = [polygon([Cell::new(0, 0), Cell::new(grid.width() as i32 - 1, height - 1)])?];
        if world.boundary() != edge {
            world.set_boundary(edge)?;
        }
        for (_, id) in self.0.extract_if(.., |run, _| runs.binary_search(run).is_err()) {
            world.remove(id)?;
        }
        runs.retain(|run| !self.0.contains_key(run));
        let new = runs.iter().map(|run| go_on().and_then(|()| polygon(*run)));
        let ids = world.insert_all(new.collect::<Result<Vec<_>, _>>()?);
        self.0.extend(runs.into_iter().zip(ids));
        Ok(())
    }
}

/// The world for paths at any angle, which the first of them after an edit brings up to date.
#[derive(Default)]
pub(crate) struct HexPlane {
    current: OnceLock<Result<(HexRuns, World)>>,
    earlier: (HexRuns, World),
    views: PerView<Self>,
}

impl HexPlane {
    pub fn get(&self, grid: &Grid, scale: Scale, stop: impl FnMut() -> bool) -> Result<&World> {
        let current = match self.current.get() {
            Some(current) => current,
            None => {
                let (mut runs, mut world) = self.earlier.clone();
                match runs.update(grid, scale, &mut world, stop) {
                    Err(error @ Error::Library(taut::Error::Cancelled)) => return Err(error),
                    outcome => self.current.get_or_init(|| outcome.map(|()| (runs, world))),
                }
            }
        };
        current.as_ref().map(|(_, world)| world).map_err(Clone::clone)
    }

    /// The plane of a grid that is about to be edited.
    pub fn outdated(&self) -> Self {
        Self { current: OnceLock::new(), earlier: self.latest().clone(), views: PerView::default() }
    }

    /// The plane of a filtered view of the grid.
    pub fn of_view(&self, view: &Arc<Grid>) -> Arc<Self> {
        self.views.get_or_make(view, || self.outdated().into())
    }

    pub fn with_cache_limit(&self, bytes: usize) -> Self {
        let mut plane = self.outdated();
        plane.earlier.1.set_cache_limit(bytes);
        plane
    }

    pub fn memory_usage(&self) -> usize {
        let (_, world) = self.latest();
        world.memory_usage() + world.cache_usage()
    }

    fn latest(&self) -> &(HexRuns, World) {
        self.current.get().and_then(|current| current.as_ref().ok()).unwrap_or(&self.earlier)
    }
}
