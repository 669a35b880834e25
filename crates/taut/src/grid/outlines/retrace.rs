//! Brings the obstacles that a world has from a grid up to date.

use super::MAX_CORNERS;
use super::patches::{self, MAX_PATCHES, patches};
use super::stamps::Stamps;
use super::tile::Tile;
use crate::grid::terrain::Terrain;
use crate::sort::Sort;
use crate::world::{TracedTile, Tracing};
use crate::{Error, Obstacle, World};

/// Traces the tiles that have changed. `stop` is asked between tiles. If it ends the work, or there
/// are too many corners, nothing is touched.
pub(super) fn retrace(
    terrain: &Terrain,
    stamps: &Stamps,
    world: &mut World,
    has_costs: bool,
    stop: &mut dyn FnMut() -> bool,
) -> Result<(), Error> {
    let size = [terrain.width, terrain.height];
    let known = world.tracing.as_deref().filter(|tracing| tracing.size == size);
    if known.is_some_and(|tracing| tracing.stamp == stamps.latest) {
        return Ok(());
    }
    let blank = known.is_none().then(|| Tracing {
        size,
        has_costs,
        stamps: vec![0; stamps.tiles.len()],
        tiles: vec![Default::default(); stamps.tiles.len()],
        ..Tracing::default()
    });
    let Some(before) = known.or(blank.as_ref()) else { return Ok(()) };

    let changed = stamps.changed(&before.stamps);
    let gone: usize = changed.iter().map(|&(index, _)| before.tiles[index].corners).sum();
    let mut corners = before.corners - gone;
    let count = |tile: &TracedTile| tile.patches.len();
    let mut patch_count = if has_costs { before.tiles.iter().map(count).sum() } else { 0 };
    patch_count -= changed.iter().map(|&(index, _)| count(&before.tiles[index])).sum::<usize>();
    for &(_, origin) in &changed {
        if stop() {
            return Err(Error::Cancelled);
        }
        patch_count += if has_costs { patches(terrain, origin).len() } else { 0 };
        if patch_count > MAX_PATCHES {
            return Err(Error::invalid(format!(
                "the grid's costs make more than the limit of {MAX_PATCHES} rectangles of \
                 terrain: move in steps, or use a coarser grid"
            )));
        }
        corners += Tile::read(terrain, origin).corners();
        if corners > MAX_CORNERS {
            return Err(Error::invalid(format!(
                "the grid's outlines have more than the limit of {MAX_CORNERS} corners: \
                 move in steps, or use a coarser grid"
            )));
        }
    }

    let mut outlines = Vec::with_capacity(changed.len());
    for &(_, origin) in &changed {
        if stop() {
            return Err(Error::Cancelled);
        }
        outlines.push(TileOutlines::trace(&Tile::read(terrain, origin))?);
    }

    if let Some(blank) = blank {
        start_over(world, blank)?;
    }
    let Some(mut tracing) = world.tracing.take() else { return Ok(()) };
    let (mut fresh, mut places) = (Vec::new(), Vec::new());
    for ((index, origin), outlines) in changed.into_iter().zip(outlines) {
        let traced = &mut tracing.tiles[index];
        if tracing.has_costs {
            patches::trace(terrain, origin, traced, world)?;
        }
        let old = std::mem::take(&mut traced.blobs);
        for (first, obstacle) in outlines.blobs {
            // What the world has cached about the tile's other blobs stays good.
            match old.binary_search_by_key(&first, |&(first, _)| first).map(|at| old[at]) {
                Ok(same) if world.obstacle(same.1) == Ok(&obstacle) => traced.blobs.push(same),
                _ => {
                    fresh.push(obstacle);
                    places.push((index, first));
                }
            }
        }
        for &(_, id) in old.iter().filter(|blob| traced.blobs.binary_search(blob).is_err()) {
            // The world's owner may have removed it already.
            _ = world.remove(id);
        }
        (traced.corners, tracing.stamps[index]) = (outlines.corners, stamps.tiles[index]);
    }
    // All go in together. An index that was built in batches made a large maze four times as slow.
    let mut ids = world.insert_all(fresh).into_iter();
    for group in places.chunk_by(|a, b| a.0 == b.0) {
        let blobs = &mut tracing.tiles[group[0].0].blobs;
        blobs.extend(group.iter().map(|&(_, first)| first).zip(&mut ids));
        blobs.order();
    }
    (tracing.stamp, tracing.corners) = (stamps.latest, corners);
    world.tracing = Some(tracing);
    Ok(())
}

/// A tile's obstacles, each after the packed place of its first cell.
struct TileOutlines {
    blobs: Vec<(u32, Obstacle)>,
    corners: usize,
}

impl TileOutlines {
    fn trace(tile: &Tile) -> Result<Self, Error> {
        let mut blobs = Vec::new();
        for blob in tile.blobs() {
            blobs.push((blob.first.pack(), Obstacle::from_rings(blob.rings)?));
        }
        Ok(Self { blobs, corners: tile.corners() })
    }
}

/// Clears away the outlines of a grid of another size, and sets the boundary.
fn start_over(world: &mut World, blank: Tracing) -> Result<(), Error> {
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], blank.size.map(f64::from))?])?;
    let old = world.tracing.replace(Box::new(blank)).unwrap_or_default();
    for tile in old.tiles {
        tile.blobs.into_iter().for_each(|(_, id)| drop(world.remove(id)));
        tile.patches.into_iter().for_each(|id| drop(world.remove_terrain(id)));
    }
    Ok(())
}
