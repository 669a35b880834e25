//! Traces the outlines of the blocked cells in one square of a grid.

use std::num::NonZeroU16;

use crate::Point;
use crate::grid::Cell;
use crate::grid::terrain::{Terrain, WORD_SPAN};

/// Larger tiles take longer to trace again, and smaller ones cut outlines at more seams.
pub(super) const SIDE: i32 = u128::BITS as i32;

/// The blocked cells of a tile, a bit each. Whatever lies outside it counts as free.
pub(super) struct Tile {
    origin: Cell,
    rows: [u128; SIDE as usize],
}

/// Blocked cells that hang together, by their sides or their corners.
pub(super) struct Blob {
    /// The first of them, row after row.
    pub first: Cell,
    /// Its outline, and then its holes.
    pub rings: Vec<Vec<Point>>,
}

/// East, south, west and north.
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const SOUTH: usize = 1;
const NORTH: usize = 3;
/// From a vertex, the cell between each of those directions and the next.
const QUADRANTS: [(i32, i32); 4] = [(0, 0), (-1, 0), (-1, -1), (0, -1)];

/// For the west side of each cell, and the east side of a row's last: whose outline runs there.
type Owners = [[Option<NonZeroU16>; SIDE as usize + 1]];

impl Tile {
    pub fn read(terrain: &Terrain, origin: Cell) -> Self {
        let columns = (terrain.width - origin.x).min(SIDE);
        let mut rows = [0; _];
        for (row, y) in rows.iter_mut().zip(origin.y..terrain.height) {
            let words = (0..columns).step_by(WORD_SPAN as usize);
            let free = words.map(|x| u128::from(terrain.places(origin.x + x, y, 1)) << x);
            *row = !free.fold(0, |all, word| all | word) & u128::MAX >> (SIDE - columns);
        }
        Self { origin, rows }
    }

    /// The number of vertices that [`Self::blobs`] would give: two for each horizontal edge.
    pub fn corners(&self) -> usize {
        let runs = |cells: u128| (cells & !(cells << 1)).count_ones() as usize;
        let lines = [0].iter().chain(&self.rows).zip(self.rows.iter().chain(&[0]));
        2 * lines.map(|(above, below)| runs(above & !below) + runs(below & !above)).sum::<usize>()
    }

    /// In the order of their first cells.
    pub fn blobs(&self) -> Vec<Blob> {
        let mut blobs: Vec<Blob> = Vec::new();
        let rows = self.rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        let mut owners = vec![[None; _]; rows];
        for (y, mut rest) in (0..).zip(self.rows) {
            while rest != 0 {
                let start = rest.trailing_zeros() as i32;
                let end = start + (rest >> start).trailing_ones() as i32;
                rest &= u128::MAX.unbounded_shl(end as u32);

                let owner = owners[y as usize][start as usize].unwrap_or_else(|| {
                    let owner = NonZeroU16::MIN.saturating_add(blobs.len() as u16);
                    let rings = vec![self.ring((start, y), SOUTH, owner, &mut owners)];
                    let first = Cell::new(self.origin.x + start, self.origin.y + y);
                    blobs.push(Blob { first, rings });
                    owner
                });
                if owners[y as usize][end as usize].is_none() {
                    let hole = self.ring((end, y + 1), NORTH, owner, &mut owners);
                    blobs[usize::from(owner.get() - 1)].rings.push(hole);
                }
            }
        }
        blobs
    }

    /// Follows an outline from a vertex, and gives the vertices at which it turns. Along a row it
    /// takes a whole edge in one step.
    fn ring(
        &self,
        start: (i32, i32),
        first_heading: usize,
        owner: NonZeroU16,
        owners: &mut Owners,
    ) -> Vec<Point> {
        let ((mut x, mut y), mut heading, mut ring) = (start, first_heading, Vec::with_capacity(4));
        loop {
            let (dx, dy) = STEPS[heading];
            if dy != 0 {
                owners[y.min(y + dy) as usize][x as usize] = Some(owner);
                y += dy;
            } else if dx > 0 {
                x += ((self.row(y - 1) & !self.row(y)) >> x).trailing_ones() as i32;
            } else {
                x -= ((self.row(y) & !self.row(y - 1)) << (SIDE - x)).leading_ones() as i32;
            }
            let [outward, inward] = [(heading + 1) % 4, (heading + 3) % 4];
            // Where two cells meet at a corner, turning outward joins them. The search then sees
            // two hollows there, and not two corners that it must test and reject.
            let next = match [heading, inward].map(|ahead| self.is_blocked(x, y, ahead)) {
                [true, _] => outward,
                [false, true] => heading,
                [false, false] => inward,
            };
            if next != heading {
                ring.push(Point::new(f64::from(self.origin.x + x), f64::from(self.origin.y + y)));
            }
            heading = next;
            if ((x, y), heading) == (start, first_heading) {
                return ring;
            }
        }
    }

    fn is_blocked(&self, x: i32, y: i32, quadrant: usize) -> bool {
        let (dx, dy) = QUADRANTS[quadrant];
        self.row(y + dy).unbounded_shr((x + dx) as u32) & 1 == 1
    }

    fn row(&self, y: i32) -> u128 {
        self.rows.get(y as usize).copied().unwrap_or(0)
    }
}
