//! Finds the agents near a point: a uniform grid that wraps round, filled by a counting sort.

use taut::Point;

use crate::body::Body;

/// A cell's side, in the agents' mean radii.
const CELL_RADII: f64 = 8.0;

/// As much of a [`Body`] as others need from afar.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Neighbour {
    pub position: Point,
    pub velocity: Point,
    pub direction: Point,
    pub radius: f64,
    floor: i32,
    pub index: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NeighbourGrid {
    cells_per_unit: f64,
    /// The columns, and as many rows: a power of two.
    side: usize,
    largest_radius: f64,
    /// Where each cell's entries start, and last where they all end.
    starts: Vec<u32>,
    entries: Vec<Neighbour>,
    cells: Vec<u32>,
}

impl NeighbourGrid {
    pub fn fill(&mut self, bodies: &[Body]) {
        let (sum, largest) = bodies
            .iter()
            .fold((0.0, 0.0), |(sum, most), it| (sum + it.radius, it.radius.max(most)));
        self.cells_per_unit = bodies.len() as f64 / (CELL_RADII * sum);
        self.side = (2 * bodies.len()).isqrt().next_power_of_two();
        self.largest_radius = largest;
        self.starts.clear();
        self.starts.resize(self.side * self.side + 1, 0);
        self.cells.clear();
        for body in bodies {
            let [column, row] = self.cell(body.position, body.floor);
            let cell = self.wrapped(row) * self.side + self.wrapped(column);
            self.cells.push(cell as u32);
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(bodies.len(), Neighbour::default());
        for (index, (body, &cell)) in bodies.iter().zip(&self.cells).enumerate().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            let Body { position, velocity, direction, radius, floor, .. } = *body;
            self.entries[*start as usize] =
                Neighbour { position, velocity, direction, radius, floor, index: index as u32 };
        }
    }

    /// Visits each agent whose centre is within `range` and some of its own radii of a point.
    #[inline]
    pub fn for_each(
        &self,
        (at, floor): (Point, i32),
        range: f64,
        radii: f64,
        mut visit: impl FnMut(&Neighbour),
    ) {
        let corner = Point::new(1.0, 1.0) * (range + radii * self.largest_radius);
        let ([left, bottom], [right, top]) =
            (self.cell(at - corner, floor), self.cell(at + corner, floor));
        let count =
            |low: i64, high: i64| (high.saturating_sub(low) as usize).min(self.side - 1) + 1;
        let (first, columns) = (self.wrapped(left), count(left, right));
        let runs = [
            (first, (first + columns).min(self.side)),
            (0, (first + columns).saturating_sub(self.side)),
        ];
        for row in 0..count(bottom, top) {
            let starts = &self.starts[self.wrapped(bottom.wrapping_add(row as i64)) * self.side..];
            for (from, to) in runs {
                for entry in &self.entries[starts[from] as usize..starts[to] as usize] {
                    let (offset, most) = (entry.position - at, range + radii * entry.radius);
                    if offset.dot(offset) <= most * most && entry.floor == floor {
                        visit(entry);
                    }
                }
            }
        }
    }

    /// Floors are shifted against each other, so that they seldom share cells.
    fn cell(&self, at: Point, floor: i32) -> [i64; 2] {
        // Truncation makes the cell at 0 twice as wide, so the offset moves that far away.
        const OFFSET: f64 = (1_u64 << 30) as f64;
        [at.x, at.y].map(|part| {
            ((part * self.cells_per_unit + OFFSET) as i64).saturating_add(37 * i64::from(floor))
        })
    }

    fn wrapped(&self, line: i64) -> usize {
        line as usize & (self.side - 1)
    }
}
