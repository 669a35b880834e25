//! A grid as a world of polygons.

use super::Grid;
use crate::{Error, World};

impl Grid {
    /// The grid as polygons, for paths at any angle, agents with a radius, and all else that a
    /// [`World`] answers.
    ///
    /// Cell `(x, y)` is the square from `(x, y)` to `(x + 1, y + 1)`, the grid's edge is the
    /// boundary, and the cells' costs are [`Terrain`](crate::Terrain). The first call traces the
    /// outlines. After an edit the next call traces only the part that changed, so call it for each
    /// query.
    ///
    /// ```
    /// use taut::grid::Grid;
    ///
    /// let mut grid = Grid::new(10, 10)?;
    /// assert_eq!(grid.any_angle()?.path([1.0, 1.0], [9.0, 7.0])?.length(), 10.0);
    ///
    /// grid.set_rect_blocked([4, 0], [5, 4], true)?;
    /// assert_eq!(grid.any_angle()?.path([1.0, 1.0], [9.0, 1.0])?.length(), 12.0);
    /// let disc = taut::Query::new([1.0, 1.0], [9.0, 1.0]).radius(0.5);
    /// assert!(grid.any_angle()?.find(disc)?.length() > 12.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] if it has one-way cells, if its outlines have more than
    /// [`MAX_CORNERS`](super::MAX_CORNERS), or if its costs make more than [`MAX_PATCHES`](super::MAX_PATCHES).
    pub fn any_angle(&self) -> Result<&World, Error> {
        self.any_angle_until(|| false)
    }

    /// [`any_angle`](Self::any_angle) that asks `stop` while it traces, as
    /// [`outlines_until`](Self::outlines_until) does.
    pub fn any_angle_until(&self, mut stop: impl FnMut() -> bool) -> Result<&World, Error> {
        self.refuse_one_way_cells()?;
        let weighted = self.weighted.as_deref().filter(|_| self.has_costs());
        weighted.unwrap_or(&self.outlines).lend(&self.terrain, &mut stop)
    }

    pub(super) fn set_accuracy(&mut self, accuracy: Option<f64>) {
        self.weighted.iter_mut().for_each(|weighted| weighted.set_accuracy(accuracy));
    }

    /// The world of [`any_angle`](Self::any_angle) without the costs, for sight and contact, in
    /// which they play no part.
    pub fn outlines(&self) -> Result<&World, Error> {
        self.outlines_until(|| false)
    }

    /// [`outlines`](Self::outlines) that asks `stop` while it traces, and fails with
    /// [`Error::Cancelled`] if it returns true. The last part, which indexes them, runs to its end.
    pub fn outlines_until(&self, mut stop: impl FnMut() -> bool) -> Result<&World, Error> {
        self.outlines.lend(&self.terrain, &mut stop)
    }

    /// A world of your own with the grid's outlines and costs, to which you can add obstacles.
    /// [`update_world`](Self::update_world) makes it follow later edits of the grid.
    ///
    /// It is laid out as in [`any_angle`](Self::any_angle).
    /// How the blocked cells are divided among polygons may change between versions.
    ///
    /// ```
    /// use taut::grid::Grid;
    /// use taut::{Error, Obstacle};
    ///
    /// let mut grid = Grid::from_text("..#..\n.....\n.....")?;
    /// let mut world = grid.to_world()?;
    /// let cart = world.insert(Obstacle::rectangle([2.0, 1.0], [3.0, 2.0])?);
    ///
    /// grid.set_blocked([2, 2], true)?;
    /// grid.update_world(&mut world)?;
    /// assert_eq!(world.path([0.5, 1.5], [4.5, 1.5]), Err(Error::Unreachable));
    /// world.translate(cart, [0.0, 1.0])?;
    /// assert_eq!(world.path([0.5, 1.5], [4.5, 1.5])?.length(), 4.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] if cells have tags, and as for [`any_angle`](Self::any_angle).
    pub fn to_world(&self) -> Result<World, Error> {
        self.refuse_one_way_cells()?;
        if self.cell_tags().next().is_some() {
            return Err(Error::invalid(
                "a world cannot hold the tags of cells; `to_world_without_costs` drops them",
            ));
        }
        let mut world = World::new();
        self.trace_into(&mut world, true)?;
        Ok(world)
    }

    /// As [`to_world`](Self::to_world), but any costs, tags and one-way cells are left out.
    pub fn to_world_without_costs(&self) -> Result<World, Error> {
        let mut world = World::new();
        self.trace_into(&mut world, false)?;
        Ok(world)
    }

    /// Makes the outlines in a world from [`to_world`](Self::to_world), or in a clone of one, those
    /// of this grid as it now stands. The obstacles that you added stay, and keep their ids.
    ///
    /// It traces only the parts that differ, and returns at once if none do, so it can be called
    /// every frame. With a grid of another size the boundary is set anew.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] for any other world, a deserialized one included, or if the outlines
    /// have more than [`MAX_CORNERS`](super::MAX_CORNERS).
    pub fn update_world(&self, world: &mut World) -> Result<(), Error> {
        let Some(tracing) = &world.tracing else {
            return Err(Error::invalid("the world cannot follow a grid: make it with `to_world`"));
        };
        self.trace_into(world, tracing.has_costs)
    }

    fn trace_into(&self, world: &mut World, has_costs: bool) -> Result<(), Error> {
        let outlines = self.weighted.as_deref().filter(|_| has_costs).unwrap_or(&self.outlines);
        outlines.trace_into(&self.terrain, world, has_costs)
    }
}
