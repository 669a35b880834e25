//! The obstacle of the workload `move`.

use anyhow::{Result, bail};
use taut::grid::Cell;
use taut::{Obstacle, ObstacleId, Point, Pose};
use taut_formats::{Map, Route};

/// An extra obstacle, 1% of the map's width across.
pub struct Square {
    /// Where it goes next, in the coordinates of the world or the grid.
    target: Point,
    id: Option<ObstacleId>,
    /// The cells that are blocked by it alone.
    covered: Vec<Cell>,
}

impl Square {
    pub fn add_to(map: &mut Map) -> Result<Self> {
        // Until there is a path, it waits off the map.
        let off_grid = -(taut::grid::MAX_SIDE as f64);
        let (mut target, mut id) = (Point::new(off_grid, off_grid), None);
        if let Some(world) = map.world_mut() {
            let Some(bounds) = world.bounds() else {
                bail!("an empty map has no width to size a square by")
            };
            let half = bounds.width() / 200.0;
            id = Some(world.insert(Obstacle::rectangle([-half, -half], [half, half])?));
            target = bounds.grown(2.0 * half).min;
        }
        Ok(Self { target, id, covered: Vec::new() })
    }

    pub fn move_on(&mut self, map: &mut Map) -> Result<()> {
        if let (Some(world), Some(id)) = (map.world_mut(), self.id) {
            world.set_pose(id, Pose::new(self.target, 0.0))?;
        }
        if let Some(grid) = map.grid_mut() {
            self.covered.drain(..).try_for_each(|cell| grid.set_blocked(cell, false))?;
            let side = (grid.width() as f64 / 100.0).round().max(1.0) as i32;
            let [x, y] = [self.target.x, self.target.y].map(|middle| middle as i32 - side / 2);
            let cells = (0..side * side).map(|at| Cell::new(x + at % side, y + at / side));
            self.covered.extend(cells.filter(|cell| grid.is_free(cell)));
            self.covered.iter().try_for_each(|cell| grid.set_blocked(cell, true))?;
        }
        Ok(())
    }

    pub fn aim_at(&mut self, route: &Route) {
        self.target = middle(route);
    }
}

fn middle(route: &Route) -> Point {
    let on_path = route.path().map(|path| path.point_at(path.length() / 2.0));
    let on_steps = || route.steps().and_then(|walk| walk.cells().nth(walk.cells().count() / 2));
    on_path.or_else(|| on_steps().map(Cell::center)).unwrap_or_default()
}
