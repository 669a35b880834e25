//! The cells to which a blocked end of a path of steps may move.

use taut::grid::{Agent, Cell, Grid};
use taut::{Point, Sort};

use super::places::{End, TIE};
use crate::router::{Router, clamped};

impl Router<'_> {
    /// The points of the cells within a distance of an end at which the agent fits, the closest first.
    /// A cell is left out if the agent can step to a closer one and back.
    pub(super) fn cells_near(
        &self,
        (grid, agent): (&Grid, Agent),
        end: &End,
        within: f64,
    ) -> Vec<Point> {
        let frame = self.frame();
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|way| {
            let corner = end.point + Point::from(way) * (within + 2.0 * frame.unit());
            clamped(frame.cell_under(corner), grid)
        });
        let span = |part: fn(Cell) -> i32| {
            let parts = corners.map(part);
            parts.into_iter().fold(i32::MAX, i32::min)..=parts.into_iter().fold(0, i32::max)
        };
        let distance = |cell: Cell| frame.distance(end.point, frame.point_of(cell));
        let fits = |cell: Cell| grid.fits(cell, agent.side());
        let is_two_way = |cell: Cell| grid.one_way(cell) == Ok([0, 0]);
        let leads_closer = |cell: Cell| {
            let beside =
                [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|[x, y]| Cell::new(cell.x + x, cell.y + y));
            let is_closer = |next| distance(next) + end.margin < distance(cell) * (1.0 - TIE);
            is_two_way(cell)
                && beside.into_iter().any(|next| fits(next) && is_two_way(next) && is_closer(next))
        };
        let all =
            span(|cell| cell.y).flat_map(|y| span(|cell| cell.x).map(move |x| Cell::new(x, y)));
        let mut cells = Vec::from_iter(
            all.filter(|&cell| fits(cell) && distance(cell) <= within && !leads_closer(cell)),
        );
        cells.order_by(|a, b| distance(*a).total_cmp(&distance(*b)));
        cells.into_iter().map(|cell| frame.point_of(cell)).collect()
    }
}
