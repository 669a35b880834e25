//! Successors by jump point search, where every cell costs the same.
//!
//! Of the many shortest paths across open ground, only one is followed: it *sweeps* diagonally
//! (vertically, without diagonals) for as long as it will, and then runs straight along a *ray*.
//! Such a path has reason to turn only just past an obstacle, at a jump point, and only those
//! cells enter the open list. A ray finds the next one a word of cells at a time.

use super::metric::{DIAGONAL, STRAIGHT, Uniform};
use super::steps::free_neighbours;
use super::{Expansion, Successors};
use crate::grid::Moves;
use crate::grid::cell::{Cell, Direction};
use crate::grid::terrain::{Clearance, WORD_SPAN};

/// The cells that a ray covers with one read. It looks one cell further.
const STRIDE: i32 = WORD_SPAN - 1;

/// Rays and sweeps pause in the open list after a distance that grows with the path's, up to
/// these. Otherwise a short query on open ground would scan to the map's edge.
const LONGEST_RAY: i32 = 4 * STRIDE;
const LONGEST_SWEEP: i32 = 64;
const SHORTEST_SWEEP: i32 = 3;

/// `RULE` is the index of a rule in [`Moves::ALL`].
pub(super) struct Jumps<C, const RULE: usize>(pub C);

impl<C: Clearance, const RULE: usize> Successors<Uniform> for Jumps<C, RULE> {
    #[inline(always)]
    fn offer_all(&self, from: &mut Expansion<'_, Uniform>) {
        let surroundings = self.0.surroundings(from.cell);
        let ways = match from.arrival {
            Some(arrival) => Self::ONWARD[arrival.index()][surroundings],
            None => Self::MOVES.legal(free_neighbours(surroundings)),
        };
        for direction in Direction::each(ways & !Self::SWEEPS) {
            let (plane, line, position) = self.0.locate(from.cell, direction);
            let words = self.0.words(plane, line, position);
            self.ray(from, from.cell, from.cost, direction, words);
        }
        for direction in Direction::each(ways & Self::SWEEPS) {
            self.sweep(from, direction);
        }
    }
}

impl<C: Clearance, const RULE: usize> Jumps<C, RULE> {
    const MOVES: Moves = Moves::ALL[RULE];
    const FOUR: bool = matches!(Self::MOVES, Moves::Four);
    const CUTS_CORNERS: bool = matches!(Self::MOVES, Moves::EightCut | Moves::EightSqueeze);
    const SWEEPS: u8 = if Self::FOUR { 0b0100_0100 } else { 0b1010_1010 };
    const ONWARD: &'static [[u8; 512]; 8] = &ONWARD[RULE];

    /// Sweeps from the expanded cell, casting a ray to either side from each cell on the way.
    #[inline(always)]
    fn sweep(&self, from: &mut Expansion<'_, Uniform>, direction: Direction) {
        let (spread, step_cost) = if Self::FOUR { (2, STRAIGHT) } else { (1, DIAGONAL) };
        let rays = [direction.turned(-spread), direction.turned(spread)];
        let natural = direction.bit() | rays[0].bit() | rays[1].bit();
        let mut steps_left = (whole_steps(from.key) / 4).clamp(SHORTEST_SWEEP, LONGEST_SWEEP);
        let (mut cell, mut cost) = (from.cell, from.cost);
        loop {
            (cell, cost) = (cell.moved(direction, 1), cost + step_cost);
            let read = |ray| {
                let (plane, line, position) = self.0.locate(cell, ray);
                self.0.words(plane, line, position)
            };
            let words = [read(rays[0]), read(rays[1])];
            if words[0][1] & 1 == 0 {
                return;
            }
            let turns = Self::CUTS_CORNERS
                && Self::ONWARD[direction.index()][self.0.surroundings(cell)] & !natural != 0;
            steps_left -= 1;
            if turns || steps_left == 0 || from.goals.contains(cell) {
                return from.offer(cell, direction, cost);
            }
            self.ray(from, cell, cost, rays[0], words[0]);
            self.ray(from, cell, cost, rays[1], words[1]);

            let beside = match Self::MOVES {
                Moves::Eight => words[0][1] & words[1][1],
                Moves::EightCut => words[0][1] | words[1][1],
                Moves::Four | Moves::EightSqueeze => u64::MAX,
            };
            if beside & 2 == 0 {
                return;
            }
        }
    }

    /// Offers the first jump point or goal straight ahead of `origin`, where `words` were read.
    #[inline(always)]
    fn ray(
        &self,
        from: &mut Expansion<'_, Uniform>,
        origin: Cell,
        cost: u64,
        direction: Direction,
        words: [u64; 3],
    ) {
        let (mut steps, mut is_free) = Self::first_stop(words);
        if steps > STRIDE || from.goals.may_be_in_line(origin) {
            (steps, is_free) = self.long_ray(from, origin, direction, words);
        }
        if is_free {
            from.offer(origin.moved(direction, steps), direction, cost + steps as u64 * STRAIGHT);
        }
    }

    /// As [`Self::first_stop`], for a ray that needs more than one read or may meet a goal.
    #[inline(never)]
    fn long_ray(
        &self,
        from: &Expansion<'_, Uniform>,
        origin: Cell,
        direction: Direction,
        mut words: [u64; 3],
    ) -> (i32, bool) {
        let (plane, line, position) = self.0.locate(origin, direction);
        let longest = whole_steps(from.key).min(LONGEST_RAY);
        let mut covered = 0;
        let (steps, is_free) = loop {
            let (steps, is_free) = Self::first_stop(words);
            if steps <= STRIDE {
                break (covered + steps, is_free);
            }
            covered += STRIDE;
            if covered >= longest {
                break (covered, true);
            }
            words = self.0.words(plane, line, position + covered);
        };
        let goal =
            from.goals.may_be_in_line(origin).then(|| from.goals.steps_ahead(origin, direction));
        match goal.flatten() {
            Some(to_goal) if to_goal < steps => (to_goal, true),
            _ => (steps, is_free),
        }
    }

    /// The steps to the first cell that is blocked or a jump point, and whether it is free.
    /// More than [`STRIDE`] steps mean that there is none that near.
    #[inline(always)]
    fn first_stop([left, ahead, right]: [u64; 3]) -> (i32, bool) {
        let openings = if Self::CUTS_CORNERS {
            (!left & left >> 1) | (!right & right >> 1)
        } else {
            (left & !(left << 1)) | (right & !(right << 1))
        };
        let steps = ((openings | !ahead) & !1 | 1 << 63).trailing_zeros();
        (steps as i32, ahead >> steps & 1 == 1)
    }
}

/// Roughly how many steps a cost stands for.
#[inline(always)]
fn whole_steps(cost: u64) -> i32 {
    (cost >> 31) as i32
}

/// For each rule, direction of arrival and surroundings, the ways in which a path may go on.
static ONWARD: [[[u8; 512]; 8]; 4] = {
    let mut table = [[[0; 512]; 8]; 4];
    let mut index = 0;
    while index < 4 * 8 * 512 {
        let (rule, arrival, surroundings) = (index / (8 * 512), index / 512 % 8, index % 512);
        let (moves, free) = (Moves::ALL[rule], free_neighbours(surroundings));
        let way = Direction::new(arrival as u8);
        let ways = way.bit() | turns(moves, way, free, 1) | turns(moves, way, free, -1);
        table[rule][arrival][surroundings] = ways & moves.legal(free);
        index += 1;
    }
    table
};

/// The turns to one `side` that no other path from the previous cell makes needless.
const fn turns(moves: Moves, arrival: Direction, free: u8, side: i8) -> u8 {
    let slight = arrival.turned(side).bit();
    let square = arrival.turned(2 * side).bit();
    let blocked_beside = free & square == 0;
    let blocked_behind = free & arrival.turned(3 * side).bit() == 0;
    match (moves, arrival.is_diagonal()) {
        (Moves::Four, _) if arrival.is_vertical() || blocked_behind => square,
        (Moves::Eight, true) => slight,
        (Moves::Eight, false) if blocked_behind => slight | square,
        (Moves::EightCut | Moves::EightSqueeze, true) if blocked_behind => slight | square,
        (Moves::EightCut | Moves::EightSqueeze, diagonal) if diagonal || blocked_beside => slight,
        _ => 0,
    }
}
