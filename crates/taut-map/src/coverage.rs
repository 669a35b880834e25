//! The cells that a shape covers: conservative rasterization, on squares and hexagons.

use std::ops::RangeInclusive;

use taut::grid::Cell;
use taut::{Obstacle, Point, Rings, Shape, Sort};

use crate::error::Result;
use crate::lattice::{Contact, Lattice};
use crate::map::{Map, NEEDS_GRID, grid_size};
use crate::units::vertices;

impl Map {
    /// The cells of a grid of which a shape covers a part, as the first and the last cell of each
    /// run along a row, row after row. What lies off the grid is left out.
    ///
    /// The shape is in the map's units. Without a scale, cell `x, y` is the square from `(x, y)` to
    /// `(x + 1, y + 1)`. Touching a cell is not enough, but a wall along a side that two cells share
    /// covers the later one, and a point the cell that holds it.
    ///
    /// ```
    /// use taut::Obstacle;
    /// use taut::grid::{Cell, Grid};
    /// use taut_map::Map;
    ///
    /// let map = Map::from(Grid::new(4, 4)?);
    /// let runs = map.cells_covered(&Obstacle::rectangle([-9.0, 1.0], [2.5, 2.0])?)?;
    /// assert_eq!(runs, [[Cell::new(0, 1), Cell::new(2, 1)]]);
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn cells_covered(&self, shape: &Obstacle) -> Result<Vec<[Cell; 2]>> {
        let size = grid_size(self.grid().ok_or(NEEDS_GRID)?);
        let lattice = Lattice::new(self.scale().unwrap_or_default(), size);
        let mut coverage = Coverage { lattice, runs: Vec::new() };
        match shape.shape() {
            Shape::Polygon(rings) => coverage.add_polygon(rings),
            Shape::Wall(points) => coverage.add_wall(points),
            Shape::Circle { center, radius } => {
                coverage.add_circle(center, radius / self.frame().unit());
            }
            _ => {}
        }
        if coverage.runs.is_empty() {
            let first = vertices(shape).next();
            first.into_iter().for_each(|point| coverage.add_point(point));
        }
        coverage.merge();
        let [width, height] = size.map(|side| side as i32);
        let on_grid = |Run { row, first, last }| {
            let (first, last) = (first.max(0), last.min(width - 1));
            let ends = [first, last].map(|x| Cell::new(x, row));
            ((0..height).contains(&row) && first <= last).then_some(ends)
        };
        Ok(coverage.runs.into_iter().filter_map(on_grid).collect())
    }

    /// Blocks or frees the [cells that a shape covers](Self::cells_covered). Any water in them is gone.
    pub fn set_shape_blocked(&mut self, shape: &Obstacle, blocked: bool) -> Result<()> {
        let runs = self.cells_covered(shape)?;
        self.set_rects_blocked(&runs, blocked)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    row: i32,
    first: i32,
    last: i32,
}

/// The cells found so far, with those just off the grid: they tell an outline that touches the
/// grid from outside from a wall along its edge.
struct Coverage {
    lattice: Lattice,
    runs: Vec<Run>,
}

impl Coverage {
    fn add(&mut self, row: i32, columns: RangeInclusive<i32>) {
        let (first, last) = columns.into_inner();
        match self.runs.last_mut() {
            _ if first > last => {}
            Some(run) if run.row == row && run.last.checked_add(1) == Some(first) => {
                run.last = last
            }
            _ => self.runs.push(Run { row, first, last }),
        }
    }

    fn add_cell(&mut self, cell: Cell) {
        self.add(cell.y, cell.x..=cell.x);
    }

    fn add_point(&mut self, point: Point) {
        self.add_cell(self.lattice.cell_at(self.lattice.local(point)));
    }

    /// Sorts the runs, and joins those that meet.
    fn merge(&mut self) {
        self.runs.order();
        self.runs.dedup_by(|next, run| {
            let meets = next.row == run.row && next.first <= run.last.saturating_add(1);
            run.last = if meets { run.last.max(next.last) } else { run.last };
            meets
        });
    }

    /// The runs must have been merged.
    fn has(&self, cell: Cell) -> bool {
        let after = self.runs.partition_point(|run| (run.row, run.first) <= (cell.y, cell.x));
        self.runs[..after].last().is_some_and(|run| run.row == cell.y && cell.x <= run.last)
    }

    /// Adds the cells that an edge passes through. Each side that it runs along goes to `sides`, as
    /// its earlier and its later cell.
    fn add_edge(&mut self, ends: [Point; 2], sides: &mut Vec<[Cell; 2]>) {
        let tolerance = self.lattice.tolerance(ends[0]).max(self.lattice.tolerance(ends[1]));
        let [a, b] = ends.map(|end| self.lattice.local(end));
        let reach = self.lattice.half_height() + 2.0 * tolerance;
        for row in self.lattice.rows(a.y.min(b.y) - reach, a.y.max(b.y) + reach) {
            let middle = self.lattice.center(Cell::new(0, row)).y;
            let x_at = |y: f64| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
            let [one, other] =
                if a.y == b.y { [a.x, b.x] } else { [middle - reach, middle + reach].map(x_at) };
            for column in self.lattice.columns(row, one.min(other) - 1.0, one.max(other) + 1.0) {
                let cell = Cell::new(column, row);
                match self.lattice.contact(cell, [a, b], tolerance) {
                    Some(Contact::Crosses) => self.add_cell(cell),
                    Some(Contact::Along(earlier)) => sides.push([earlier, cell]),
                    None => {}
                }
            }
        }
    }

    fn add_wall(&mut self, points: &[Point]) {
        let mut sides = Vec::new();
        points.windows(2).for_each(|ends| self.add_edge([ends[0], ends[1]], &mut sides));
        sides.into_iter().for_each(|[_, later]| self.add_cell(later));
    }

    /// A cell that no edge passes through is covered if its centre is, by the even-odd rule.
    fn add_polygon(&mut self, rings: Rings) {
        let (mut sides, mut crossings) = (Vec::new(), Vec::new());
        let edges = rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        for (&from, &to) in edges {
            self.add_edge([from, to], &mut sides);
            let [a, b] = [from, to].map(|end| self.lattice.local(end));
            let reach = self.lattice.half_height();
            for row in self.lattice.rows(a.y.min(b.y) - reach, a.y.max(b.y) + reach) {
                let y = self.lattice.center(Cell::new(0, row)).y;
                if (a.y > y) != (b.y > y) {
                    crossings.push((row, a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y))));
                }
            }
        }
        crossings.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, low), (_, high)] in crossings.as_chunks().0 {
            self.add(row, self.lattice.columns(row, low, high));
        }
        self.merge();
        // With the inside on neither hand, that part of the ring encloses no area, and is a wall.
        sides.retain(|cells| !cells.iter().any(|cell| self.has(*cell)));
        sides.into_iter().for_each(|[_, later]| self.add_cell(later));
    }

    /// The radius is in cells.
    fn add_circle(&mut self, center: Point, radius: f64) {
        let reach = radius - self.lattice.tolerance(center) - 16.0 * f64::EPSILON * radius;
        let (center, half) = (self.lattice.local(center), self.lattice.half_height());
        for row in self.lattice.rows(center.y - radius - half, center.y + radius + half) {
            let rise =
                ((self.lattice.center(Cell::new(0, row)).y - center.y).abs() - half).max(0.0);
            let span = (radius * radius - rise * rise).max(0.0).sqrt() + 1.0;
            let mut columns = self.lattice.columns(row, center.x - span, center.x + span);
            let is_covered = |x: &i32| self.lattice.distance(Cell::new(*x, row), center) < reach;
            if let Some(first) = columns.find(is_covered) {
                let last = columns.rfind(is_covered).unwrap_or(first);
                self.add(row, first..=last);
            }
        }
    }
}
