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

/// The cells that a ray covers with one read. It looks one cell further, and a sweep uses each
/// word for two more steps.
const STRIDE: i32 = WORD_SPAN - 3;

/// Rays and sweeps pause in the open list after a distance that grows with the path's, up to
/// these. Otherwise a short query on open ground would scan to the map's edge.
const LONGEST_RAY: i32 = 4 * STRIDE;
const LONGEST_SWEEP: i32 = 60;
const SHORTEST_SWEEP: i32 = 3;

/// `RULE` is the index of a rule in [`Moves::ALL`].
pub(super) struct Jumps<C, const RULE: usize> {
    clearance: C,
    /// The rays of a sweep that do not simply end at a wall. Each is its jump points, above a
    /// byte of twice the sweep's steps plus its side.
    hits: [u64; 128],
}

impl<C: Clearance, const RULE: usize> Successors<Uniform> for Jumps<C, RULE> {
    #[inline(always)]
    fn relax_all(&mut self, from: &mut Expansion<'_, Uniform>) {
        let surroundings = self.clearance.surroundings(from.cell);
        let ways = match from.arrival {
            Some(arrival) => Self::ONWARD[arrival.index()][surroundings],
            None => Self::MOVES.legal(free_neighbours(surroundings)),
        };
        for ray in Direction::each(ways & !Self::SWEEPS) {
            let (lane, index) = self.clearance.locate(from.cell, ray);
            let jump_points = Self::jump_points(self.clearance.words(lane, index));
            if from.goals.may_be_in_line(from.cell, ray) {
                self.long_ray(from, from.cell, from.cost, ray);
            } else if jump_points != 0 {
                self.jump(from, from.cell, from.cost, ray, jump_points);
            }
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
    const SWEEP_COST: u64 = if Self::FOUR { STRAIGHT } else { DIAGONAL };
    const ONWARD: &'static [[u8; 512]; 8] = &ONWARD[RULE];

    pub fn new(clearance: C) -> Self {
        Self { clearance, hits: [0; _] }
    }

    /// The direction of a sweep's rays on side 0 or 1.
    #[inline(always)]
    fn ray_of(sweep: Direction, side: u8) -> Direction {
        sweep.turned((2 * side as i8 - 1) * if Self::FOUR { 2 } else { 1 })
    }

    /// The cell and the cost after some steps of a sweep.
    #[inline(always)]
    fn after(from: &Expansion<'_, Uniform>, sweep: Direction, steps: i32) -> (Cell, u64) {
        (from.cell.moved(sweep, steps), from.cost + steps as u64 * Self::SWEEP_COST)
    }

    /// Sweeps from the expanded cell, casting a ray to either side from each cell on the way.
    #[inline(always)]
    fn sweep(&mut self, from: &mut Expansion<'_, Uniform>, sweep: Direction) {
        let (clearance, origin) = (self.clearance, from.cell);
        let longest = (whole_steps(from.key) / 4).clamp(SHORTEST_SWEEP, LONGEST_SWEEP);
        let natural = sweep.bit() | Self::ray_of(sweep, 0).bit() | Self::ray_of(sweep, 1).bit();
        let must_turn = |steps: i32| {
            Self::CUTS_CORNERS
                && Self::ONWARD[sweep.index()][clearance.surroundings(origin.moved(sweep, steps))]
                    & !natural
                    != 0
        };
        let mut found = 0;
        let length = self.scan_side(origin, sweep, 0, &mut found, |steps, here, next| {
            Self::may_sweep_on(here, next) && steps < longest && !must_turn(steps)
        });
        self.scan_side(origin, sweep, 1, &mut found, |steps, _, _| steps < length);

        for &hit in &self.hits[..found] {
            let (cell, cost) = Self::after(from, sweep, i32::from(hit as u8 / 2));
            self.jump(from, cell, cost, Self::ray_of(sweep, hit as u8 % 2), hit >> 8);
        }
        let (end, cost) = Self::after(from, sweep, length);
        if length == longest || must_turn(length) {
            from.relax(end, sweep, cost);
        }
        if from.goals.may_be_in_lines_between(origin, end) {
            self.look_for_goals(from, sweep, length);
        }
    }

    /// Follows a sweep for as long as it `goes_on`, which is told the steps so far and the words
    /// of that line and the next. Notes the hits on one side, and gives the number of steps.
    ///
    /// Most of a search's time is spent here, at one read and no branch for each ray.
    #[inline(always)]
    fn scan_side(
        &mut self,
        origin: Cell,
        sweep: Direction,
        side: u8,
        found: &mut usize,
        goes_on: impl Fn(i32, u64, u64) -> bool,
    ) -> i32 {
        let clearance = self.clearance;
        let (lane, start) = clearance.locate(origin, Self::ray_of(sweep, side));
        let (step, along) = (lane.offset(sweep.offset()), i64::from(!Self::FOUR));
        let mut last = clearance.word(lane, start + along);
        let mut here = clearance.word(lane, start + step);
        let mut index = start + step - along;
        let mut steps = 1;
        loop {
            index += step;
            let next = clearance.word(lane, index);
            let jump_points = Self::jump_points([last, here, next]);
            self.hits[*found % 128] = jump_points << 8 | (2 * steps as u64 + u64::from(side));
            *found += usize::from(jump_points != 0);
            if !goes_on(steps, here, next) {
                return steps;
            }
            (steps, last, here) = (steps + 1, here >> along, next >> along);
        }
    }

    /// Whether a sweep's next step is legal, from the words of its line and the next.
    #[inline(always)]
    fn may_sweep_on(here: u64, next: u64) -> bool {
        let (target, beside, also_beside) = (next >> 1, next, here >> 1);
        let legal = match Self::MOVES {
            Moves::Four => next,
            Moves::Eight => target & beside & also_beside,
            Moves::EightCut => target & (beside | also_beside),
            Moves::EightSqueeze => target,
        };
        legal & 1 == 1
    }

    /// Relaxes the first of the jump points that a ray has found.
    #[inline(always)]
    fn jump(
        &self,
        from: &mut Expansion<'_, Uniform>,
        origin: Cell,
        cost: u64,
        ray: Direction,
        jump_points: u64,
    ) {
        match jump_points.trailing_zeros() as i32 {
            STRIDE => self.long_ray(from, origin, cost, ray),
            steps => from.relax(origin.moved(ray, steps), ray, cost + steps as u64 * STRAIGHT),
        }
    }

    /// Relaxes the goals that lie on a sweep or on its rays.
    #[inline(never)]
    fn look_for_goals(&self, from: &mut Expansion<'_, Uniform>, sweep: Direction, length: i32) {
        for side in 0..2 {
            let ray = Self::ray_of(sweep, side);
            for steps in from.goals.steps_in_line(from.cell, sweep, length, ray) {
                let (cell, cost) = Self::after(from, sweep, steps);
                if side == 0 && from.goals.contains(cell) {
                    from.relax(cell, sweep, cost);
                }
                if from.goals.steps_ahead(cell, ray).is_some() {
                    self.long_ray(from, cell, cost, ray);
                }
            }
        }
    }

    /// Casts a ray that may need more than one read, or meet a goal.
    #[inline(never)]
    fn long_ray(&self, from: &mut Expansion<'_, Uniform>, origin: Cell, cost: u64, ray: Direction) {
        let (lane, index) = self.clearance.locate(origin, ray);
        let longest = whole_steps(from.key).min(LONGEST_RAY);
        let mut covered = 0;
        let (end, is_free) = loop {
            let [left, ahead, right] = self.clearance.words(lane, index + i64::from(covered));
            let steps = Self::jump_points([left, ahead, right]).trailing_zeros() as i32;
            if steps > STRIDE {
                break (covered + ahead.trailing_ones() as i32, false);
            }
            covered += steps;
            let is_jump_point = (Self::openings(left) | Self::openings(right)) >> steps & 1 == 1;
            if is_jump_point || covered >= longest {
                break (covered, true);
            }
        };
        let goal = from.goals.steps_ahead(origin, ray).filter(|&steps| steps < end);
        if let Some(steps) = goal.or(is_free.then_some(end)) {
            from.relax(origin.moved(ray, steps), ray, cost + steps as u64 * STRAIGHT);
        }
    }

    /// The jump points that a ray meets before a wall, and its cell at [`STRIDE`] if it gets there.
    #[inline(always)]
    fn jump_points([left, ahead, right]: [u64; 3]) -> u64 {
        let before_wall = ahead & !ahead.wrapping_add(1) & !1;
        (Self::openings(left) | Self::openings(right) | 1 << STRIDE) & before_wall
    }

    /// Where a path beside this line may turn round the end of an obstacle in it.
    #[inline(always)]
    fn openings(side: u64) -> u64 {
        if Self::CUTS_CORNERS { !side & side >> 1 } else { side & !(side << 1) }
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
