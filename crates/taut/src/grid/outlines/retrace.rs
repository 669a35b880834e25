//! Brings the obstacles that a world has from a grid up to date.

use super::MAX_CORNERS;
use super::patches::{self, MAX_PATCHES, patches};
use super::stamps::Stamps;
use super::tile::Tile;
use crate::grid::Cell;
use crate::grid::terrain::Terrain;
use crate::world::{TracedTile, Tracing};
use crate::{Error, Obstacle, World};

/// The most corners that go into the world at once, which no stop test can interrupt. Fewer would
/// index large grids more slowly.
const CORNERS_PER_BATCH: usize = 1 << 21;

/// Traces the tiles that have changed. If there are too many corners, nothing is touched.
///
/// `stop` is asked between tiles. The next call goes on from where it ended this one.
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

    if let Some(blank) = blank {
        start_over(world, blank)?;
    }
    let Some(mut tracing) = world.tracing.take() else { return Ok(()) };
    let (mut tiles, mut outcome) = (changed.into_iter(), Ok(()));
    while tiles.len() > 0 && outcome.is_ok() {
        outcome = trace_batch(terrain, stamps, &mut tiles, &mut tracing, world, stop);
    }
    tracing.stamp = if outcome.is_ok() { stamps.latest } else { 0 };
    world.tracing = Some(tracing);
    outcome
}

/// Traces the next of some tiles, and puts their outlines into the world together.
fn trace_batch(
    terrain: &Terrain,
    stamps: &Stamps,
    tiles: &mut impl Iterator<Item = (usize, Cell)>,
    tracing: &mut Tracing,
    world: &mut World,
    stop: &mut dyn FnMut() -> bool,
) -> Result<(), Error> {
    let (mut fresh, mut places, mut corners, mut outcome) = (Vec::new(), Vec::new(), 0, Ok(()));
    while corners < CORNERS_PER_BATCH
        && let Some((index, origin)) = tiles.next()
    {
        if stop() {
            outcome = Err(Error::Cancelled);
            break;
        }
        let (tile, traced) = (Tile::read(terrain, origin), &mut tracing.tiles[index]);
        if tracing.has_costs {
            patches::trace(terrain, origin, traced, world)?;
        }
        let old = std::mem::take(&mut traced.blobs);
        for blob in tile.blobs() {
            let (first, obstacle) = (blob.first.pack(), Obstacle::from_rings(blob.rings)?);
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
        let gone = std::mem::replace(&mut traced.corners, tile.corners());
        corners += traced.corners;
        tracing.corners = tracing.corners + traced.corners - gone;
        tracing.stamps[index] = stamps.tiles[index];
    }
    let mut ids = world.insert_all(fresh).into_iter();
    for group in places.chunk_by(|a, b| a.0 == b.0) {
        let blobs = &mut tracing.tiles[group[0].0].blobs;
        blobs.extend(group.iter().map(|&(_, first)| first).zip(&mut ids));
        blobs.sort_unstable();
    }
    outcome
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
