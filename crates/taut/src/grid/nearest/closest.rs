//! The places closest to a cell in a straight line.

use crate::grid::search::with_rounding;
use crate::grid::terrain::{Terrain, WORD_SPAN};
use crate::grid::{Agent, Cell, Moves, hex};

/// Most ends that must move are this near to where they go.
const FIRST_RADIUS: i32 = 4;

/// The greatest column or row, of either sign, of an end that is off the grid and may move. The
/// time to move it grows with the distance.
pub const FARTHEST_END: u32 = 1 << 20;

/// Whether an end, on the grid or off it, is close enough to be moved.
pub(in crate::grid) fn is_in_reach(cell: Cell) -> bool {
    cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= FARTHEST_END
}

pub(in crate::grid) fn squared_distance(a: Cell, b: Cell) -> i64 {
    i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2)
}

/// Places for an agent that are all the same distance from a cell.
#[derive(Clone, Default)]
pub(super) struct Closest {
    pub places: Vec<Cell>,
    pub distance: f64,
}

/// The places that are as close to a target as the closest `allowed` one, if that is `within` a
/// distance. `allowed` gives a word of cells, by its first column and its row.
///
/// Ties that are not allowed are included, so that the answer, and with it the path, does not
/// depend on which sealed regions happen to be known.
pub(super) fn closest_places(
    terrain: &Terrain,
    agent: Agent,
    target: Cell,
    within: f64,
    allowed: impl Fn(i32, i32) -> u64,
) -> Option<Closest> {
    if agent.moves == Moves::Hex {
        return closest_hexagons(terrain, agent.row_step_length(), target, within, allowed);
    }
    let size = agent.size;
    let least = least_distance(terrain, target, within, |x, y| match terrain.places(x, y, size) {
        0 => 0,
        places => places & allowed(x, y),
    })?;
    let mut places: Vec<Cell> =
        circle(target, least).filter(|&at| terrain.fits(at, size)).collect();
    places.dedup();
    let distance = (least as f64).sqrt();
    (distance <= with_rounding(within)).then_some(Closest { places, distance })
}

/// As [`closest_places`], by a look at each cell of boxes that double.
fn closest_hexagons(
    terrain: &Terrain,
    row_step: f64,
    target: Cell,
    within: f64,
    allowed: impl Fn(i32, i32) -> u64,
) -> Option<Closest> {
    let row_height = hex::squared_row_height(row_step).sqrt();
    let (width, height) = (f64::from(terrain.width), f64::from(terrain.height));
    let squared = |cell: &Cell| hex::squared_distance(*cell, target, row_step);
    let free_within = |radius: f64| {
        let span = |middle: i32, reach: f64, count: f64| {
            let middle = f64::from(middle);
            (middle - reach - 1.0).max(0.0) as i32..(middle + reach + 2.0).min(count) as i32
        };
        let row = move |y| span(target.x, radius, width).map(move |x| Cell::new(x, y));
        span(target.y, radius / row_height, height).flat_map(row).filter(|at| terrain.is_free(*at))
    };
    let is_allowed =
        |at: &Cell| allowed(at.x - at.x % WORD_SPAN, at.y) >> (at.x % WORD_SPAN) & 1 == 1;
    let far_enough =
        within.min(squared(&Cell::new(0, 0)).sqrt() + 1.0 + width + height * row_height);
    let double = |&radius: &f64| (radius < far_enough).then_some(2.0 * radius);
    let least = std::iter::successors(Some(FIRST_RADIUS.into()), double).find_map(|radius| {
        let all = free_within(radius).filter(is_allowed).map(|cell| squared(&cell));
        all.reduce(f64::min).filter(|least| *least <= radius * radius)
    })?;
    let distance = least.sqrt();
    let places = free_within(distance).filter(|cell| squared(cell) == least).collect();
    (distance <= with_rounding(within)).then_some(Closest { places, distance })
}

pub(in crate::grid) fn closest_blocked(terrain: &Terrain, target: Cell) -> Option<Cell> {
    if terrain.free_cells == terrain.width as usize * terrain.height as usize {
        return None;
    }
    let blocked = |x, y| !terrain.places(x, y, 1) & ((1 << WORD_SPAN.min(terrain.width - x)) - 1);
    circle(target, least_distance(terrain, target, f64::INFINITY, blocked)?)
        .find(|&cell| terrain.contains(cell) && !terrain.is_free(cell))
}

/// The least squared distance from a target to a cell that is `allowed`, looking in squares that
/// double until they cover the map or the distance `within`.
fn least_distance(
    terrain: &Terrain,
    target: Cell,
    within: f64,
    allowed: impl Fn(i32, i32) -> u64,
) -> Option<i64> {
    let span = |at: i32, side: i32| side.max(at + 1) - at.min(0);
    let across = span(target.x, terrain.width) + span(target.y, terrain.height);
    let far_enough = within.min(f64::from(across)).ceil() as i32;
    let double = |&radius: &i32| (radius < far_enough).then_some(2 * radius);
    std::iter::successors(Some(FIRST_RADIUS), double)
        .find_map(|radius| least_within(terrain, target, radius, &allowed))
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
