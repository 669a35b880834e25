//! The places closest to a cell in a straight line.

use std::sync::Arc;

use super::Cell;
use super::sealed::Region;
use super::terrain::{Terrain, WORD_SPAN};

pub(super) fn squared_distance(a: Cell, b: Cell) -> i64 {
    i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2)
}

/// The places for an agent that are as close to a target as the closest one on the starts' side of
/// every barrier. Ties on the far side are included, so that the answer, and with it the path,
/// does not depend on which barriers happen to be known.
pub(super) fn closest_places(
    terrain: &Terrain,
    size: usize,
    targets: &[Cell],
    starts: &[Cell],
    barriers: &[Arc<Region>],
) -> Vec<Cell> {
    let sides: Vec<_> =
        barriers.iter().filter_map(|region| Some((region, region.side_of(starts)?))).collect();
    let allowed = |x, y| {
        sides.iter().fold(terrain.places(x, y, size), |places, (region, inside)| match places {
            0 => 0,
            _ if *inside => places & region.word(x, y),
            _ => places & !region.word(x, y),
        })
    };

    let Some(least) = least_distance(terrain, targets, allowed) else { return Vec::new() };
    let mut places: Vec<Cell> = (targets.iter())
        .flat_map(|&target| circle(target, least))
        .filter(|&cell| terrain.fits(cell, size))
        .collect();
    places.sort_unstable();
    places.dedup();
    places
}

pub(super) fn closest_blocked(terrain: &Terrain, target: Cell) -> Option<Cell> {
    if terrain.free_cells == terrain.width as usize * terrain.height as usize {
        return None;
    }
    let blocked = |x, y| !terrain.places(x, y, 1) & ((1 << WORD_SPAN.min(terrain.width - x)) - 1);
    circle(target, least_distance(terrain, &[target], blocked)?)
        .find(|&cell| terrain.contains(cell) && !terrain.is_free(cell))
}

/// The least squared distance from a target to a cell that is `allowed`, a word at a time.
fn least_distance(
    terrain: &Terrain,
    targets: &[Cell],
    allowed: impl Fn(i32, i32) -> u64 + Copy,
) -> Option<i64> {
    let far_enough = 2 * (terrain.width + terrain.height);
    (2..).map(|doublings| 1 << doublings).take_while(|&radius| radius <= far_enough).find_map(
        |radius| {
            targets
                .iter()
                .filter_map(|&target| least_within(terrain, target, radius, allowed))
                .min()
        },
    )
}

/// The least squared distance from `target` to an allowed cell, if one is within `radius`.
fn least_within(
    terrain: &Terrain,
    target: Cell,
    radius: i32,
    allowed: impl Fn(i32, i32) -> u64,
) -> Option<i64> {
    let first = (target.x - radius).max(0) / WORD_SPAN * WORD_SPAN;
    let last = (target.x + radius).min(terrain.width - 1);
    let mut least = i64::MAX;
    for y in (target.y - radius).max(0)..=(target.y + radius).min(terrain.height - 1) {
        for x in (first..=last).step_by(WORD_SPAN as usize) {
            let word = allowed(x, y);
            let split = (target.x - x).clamp(0, WORD_SPAN);
            let (before, after) = (word & ((1 << split) - 1), word >> split << split);
            let nearest = [before.checked_ilog2(), (after != 0).then(|| after.trailing_zeros())];
            for bit in nearest.into_iter().flatten() {
                least = least.min(squared_distance(target, Cell::new(x + bit as i32, y)));
            }
        }
    }
    (least <= i64::from(radius).pow(2)).then_some(least)
}

/// The cells at exactly this squared distance, row after row, some of them twice.
fn circle(center: Cell, squared_radius: i64) -> impl Iterator<Item = Cell> {
    let radius = squared_radius.isqrt();
    (-radius..=radius).flat_map(move |dy| {
        let dx = (squared_radius - dy * dy).isqrt();
        [-dx, dx]
            .map(|dx| Cell::new(center.x + dx as i32, center.y + dy as i32))
            .into_iter()
            .filter(move |&cell| squared_distance(center, cell) == squared_radius)
    })
}
