//! Gathers the cells of one cost in a square of a grid into rectangles.

use super::tile::SIDE;
use crate::grid::Cell;
use crate::grid::terrain::Terrain as Cells;
use crate::world::TracedTile;
use crate::{Error, Obstacle, Terrain, World};

/// The most rectangles that a grid's costs can make in a [`World`]. They take about a gigabyte.
pub const MAX_PATCHES: usize = 1 << 21;

/// A rectangle of cells, by its first cell and the one beyond its last, with its cost.
type Patch = ([i32; 2], [i32; 2], f64);

/// Rectangles that cover the free cells whose cost is not 1. They take in blocked cells where that
/// makes them fewer.
pub(super) fn patches(cells: &Cells, origin: Cell) -> Vec<Patch> {
    let mut patches = Vec::new();
    if cells.costs.is_uniform() {
        return patches;
    }
    let (right, bottom) = (cells.width.min(origin.x + SIDE), cells.height.min(origin.y + SIDE));
    // For each column, the first row that no rectangle covers yet.
    let mut covered = [origin.y; SIDE as usize];
    for (x, y) in (origin.y..bottom).flat_map(|y| (origin.x..right).map(move |x| (x, y))) {
        let (first, column) = (Cell::new(x, y), |x: i32| (x - origin.x) as usize);
        let cost = cells.costs.get(first);
        if covered[column(x)] > y || cost == 1.0 || !cells.is_free(first) {
            continue;
        }
        let fits = |x, y| {
            let cell = Cell::new(x, y);
            covered[column(x)] <= y && (cells.costs.get(cell) == cost || !cells.is_free(cell))
        };
        let end_x = (x..right).find(|&x| !fits(x, y)).unwrap_or(right);
        let end_y = (y..bottom).find(|&y| !(x..end_x).all(|x| fits(x, y))).unwrap_or(bottom);
        covered[column(x)..column(end_x)].fill(end_y);
        patches.push(([x, y], [end_x, end_y], cost));
    }
    patches
}

/// Makes a tile's terrain in a world that of its cells.
pub(super) fn trace(
    cells: &Cells,
    origin: Cell,
    tile: &mut TracedTile,
    world: &mut World,
) -> Result<(), Error> {
    let terrain = |(first, end, cost): Patch| {
        Terrain::new(Obstacle::rectangle(first.map(f64::from), end.map(f64::from))?, cost)
    };
    let new = patches(cells, origin).into_iter().map(terrain).collect::<Result<Vec<_>, _>>()?;
    if !new.iter().map(Ok).eq(tile.patches.iter().map(|&id| world.terrain(id))) {
        // The world's owner may have removed some already.
        tile.patches.iter().for_each(|&id| drop(world.remove_terrain(id)));
        tile.patches = world.insert_base_terrain(new);
    }
    Ok(())
}
