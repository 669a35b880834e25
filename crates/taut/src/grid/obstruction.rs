//! Whether a held path can still be walked.

use super::cell::Direction;
use super::occupancy::{Clearance, free_neighbours};
use super::terrain::Terrain;
use super::{Cell, Grid, Moves, Path};

/// The first place where a held path can no longer be walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstruction {
    index: usize,
    cell: Cell,
}

impl Obstruction {
    /// The first cell of the path that the agent cannot step to, or cannot start from.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// That cell's place in [`Path::cells`], which is how many cells can still be walked.
    pub fn index(&self) -> usize {
        self.index
    }
}

impl Grid {
    /// Checks a held path against the grid as it now stands, for the path's own agent.
    /// `None` means that it can still be walked, though it may no longer be the shortest.
    pub fn obstruction(&self, path: &Path) -> Option<Obstruction> {
        let terrain: &Terrain = &self.terrain;
        match path.agent.size {
            size if !terrain.fits(path.start(), size) => {
                Some(Obstruction { index: 0, cell: path.start() })
            }
            1 => first_illegal_step(terrain.one_cell(), terrain, path),
            size => first_illegal_step(terrain.square(size), terrain, path),
        }
    }
}

fn first_illegal_step<'a>(
    clearance: impl Clearance<'a>,
    terrain: &Terrain,
    path: &Path,
) -> Option<Obstruction> {
    let mut index = 0;
    for leg in path.points.windows(2) {
        let mut cell = leg[0];
        let second = cell.towards(leg[1]);
        let direction = Direction::each(u8::MAX).find(|&way| cell.moved(way, 1) == second)?;
        while cell != leg[1] {
            let legal = path
                .agent
                .moves
                .legal_in_row(cell.y, free_neighbours(clearance.surroundings(cell)));
            let legal = match terrain.one_way.is_empty() {
                true => legal,
                false => {
                    legal & terrain.one_way.allowed(cell, path.agent.moves == Moves::Hex, false)
                }
            };
            (cell, index) = (cell.moved(direction, 1), index + 1);
            if legal & direction.bit() == 0 {
                return Some(Obstruction { index, cell });
            }
        }
    }
    None
}
