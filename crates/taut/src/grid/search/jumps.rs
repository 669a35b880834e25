//! Successors by jump point search, where every cell costs the same.
//!
//! Of the many shortest paths across open ground, only one is followed: it *sweeps* diagonally
//! (vertically, without diagonals) for as long as it will, and then runs straight along a *ray*.
//! Such a path has reason to turn only just past an obstacle, at a jump point, and only those
//! cells enter the open list. A ray finds the next one a word of cells at a time.
//!
//! The method is Harabor and Grastien's (Online Graph Pruning for Pathfinding on Grid Maps, 2011),
//! with their block-based scans and no nodes along a diagonal (Improving Jump Point Search, 2014).
//! Ours pauses long jumps, and serves every rule for steps and every size of agent.

use super::expansion::{Expansion, Successors};
use super::metric::{DIAGONAL, STRAIGHT, Uniform};
use super::onward::{AT_START, ONWARD};
use crate::grid::Moves;
use crate::grid::cell::{Cell, Direction};
use crate::grid::occupancy::{Clearance, WORD_SPAN};

/// The cells that a ray covers with one read. It looks one cell further, and a sweep uses each
/// word for two more steps.
const STRIDE: i32 = WORD_SPAN - 3;

/// Rays and sweeps pause in the open list after a distance that grows with the path's, up to
/// these. Otherwise a short query on open ground would scan to the map's edge.
const LONGEST_RAY: i32 = 4 * STRIDE;
const LONGEST_SWEEP: i32 = SWEEP_CELLS as i32 - 1;
const SHORTEST_SWEEP: i32 = 3;
/// A sweep covers an area, so it pauses at a quarter of the distance at which a ray does.
const SWEEP_SHARE_BITS: u32 = 2;

/// The most cells in a sweep, which leaves a bit of a word for each of their rays.
const SWEEP_CELLS: usize = 32;

/// A cost shifted by this is within a factor of two of its steps.
const STEP_BITS: u32 = STRAIGHT.ilog2() + 1;

/// The successors that are jump points. `RULE` is the index of a rule in [`Moves::ALL`].
pub(super) struct Jumps<C, const RULE: usize> {
    clearance: C,
    /// For each cell of a sweep, the jump points of its two rays.
    hits: [[u64; 2]; SWEEP_CELLS],
}

impl<'a, C: Clearance<'a>, const RULE: usize> Successors<Uniform> for Jumps<C, RULE> {
    #[inline(always)]
    fn relax_all(&mut self, from: &mut Expansion<'_, Uniform>) {
        let surroundings = self.clearance.surroundings(from.cell);
        let ways = Self::ONWARD[from.arrival.map_or(AT_START, Direction::index)][surroundings];
        for ray in Direction::each(ways & !Self::SWEEPS) {
            let (lane, index) = self.clearance.locate(from.cell, ray);
            let jump_points = Self::jump_points(self.clearance.words(lane, index));
            if from.goals.may_be_in_line(from.cell, ray) {
                self.long_ray(from, from.cell, from.cost, ray, 0);
            } else if jump_points != 0 {
                self.jump(from, from.cell, from.cost, ray, jump_points);
            }
        }
        for direction in Direction::each(ways & Self::SWEEPS) {
            self.sweep(from, direction);
        }
    }
}

impl<'a, C: Clearance<'a>, const RULE: usize> Jumps<C, RULE> {
    const MOVES: Moves = Moves::ALL[RULE];
    const FOUR: bool = matches!(Self::MOVES, Moves::Four);
    const CUTS_CORNERS: bool = matches!(Self::MOVES, Moves::EightCut | Moves::EightSqueeze);
    const SWEEPS: u8 = if Self::FOUR { 0b0100_0100 } else { 0b1010_1010 };
    const SWEEP_COST: u64 = if Self::FOUR { STRAIGHT } else { DIAGONAL };
    /// The cells by which a step of a sweep advances along its rays.
    const ALONG: i64 = !Self::FOUR as i64;
    /// The steps after which a sweep casts its first rays. A diagonal one starts at once.
    const FIRST_RAYS: i32 = Self::FOUR as i32;
    const ONWARD: &'static [[u8; 512]; 9] = &ONWARD[RULE];

    pub fn new(clearance: C) -> Self {
        Self { clearance, hits: [[0; 2]; _] }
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
    ///
    /// Most of a search's time is spent in the first loop, at one read and no branch for each ray.
    #[inline(always)]
    fn sweep(&mut self, from: &mut Expansion<'_, Uniform>, sweep: Direction) {
        let (clearance, origin) = (self.clearance, from.cell);
        let longest =
            (whole_steps(from.key) >> SWEEP_SHARE_BITS).clamp(SHORTEST_SWEEP, LONGEST_SWEEP);
        let must_turn = |steps: i32| {
            let ways = |cell| Self::ONWARD[sweep.index()][clearance.surroundings(cell)];
            Self::CUTS_CORNERS && steps > 0 && ways(origin.moved(sweep, steps)) & !sweep.bit() != 0
        };
        let rays = [Self::ray_of(sweep, 0), Self::ray_of(sweep, 1)];
        let [first, second] =
            [clearance.locate(origin, rays[0]), clearance.locate(origin, rays[1])];
        let (lanes, mut indices) = ([first.0, second.0], [first.1, second.1]);
        let steps = [lanes[0].step(sweep), lanes[1].step(sweep)];
        let read = |side: usize| {
            clearance.words_across(lanes[side], indices[side], steps[side] - Self::ALONG)
        };
        // For both sides: the line that the sweep comes from, the ray's own, and the next.
        let (first, second) = (read(0), read(1));
        let [mut last, mut here, mut next] = [0, 1, 2].map(|line| [first[line], second[line]]);
        // A bit for each ray that has jump points.
        let (mut length, mut found) = (0, 0_u64);
        indices = [indices[0] + steps[0] - Self::ALONG, indices[1] + steps[1] - Self::ALONG];
        let is_paused = loop {
            let hits = [0, 1].map(|side| Self::jump_points([last[side], here[side], next[side]]));
            self.hits[length as usize % SWEEP_CELLS] = hits;
            found |= (u64::from(hits[0] != 0) | u64::from(hits[1] != 0) << 1) << (2 * length);
            if length == longest || must_turn(length) {
                break true;
            }
            if !Self::may_sweep_on(here[0], next[0]) {
                break false;
            }
            indices = [indices[0] + steps[0], indices[1] + steps[1]];
            [last, here] = [here, next].map(|words| words.map(|word| word >> Self::ALONG));
            next = [clearance.word(lanes[0], indices[0]), clearance.word(lanes[1], indices[1])];
            length += 1;
        };

        found &= u64::MAX << (2 * Self::FIRST_RAYS);
        while found != 0 {
            let ray = found.trailing_zeros() as usize;
            found &= found - 1;
            let (cell, cost) = Self::after(from, sweep, ray as i32 / 2);
            self.jump(from, cell, cost, rays[ray % 2], self.hits.as_flattened()[ray]);
        }
        if is_paused {
            let (end, cost) = Self::after(from, sweep, length);
            from.relax(end, sweep, cost);
        }
        if from.goals.steps_to_a_line(origin) <= length {
            self.look_for_goals(from, sweep, length);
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
            Moves::EightSqueeze | Moves::Hex => target,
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
            STRIDE => self.long_ray(from, origin, cost, ray, STRIDE - 1),
            steps => from.relax(origin.moved(ray, steps), ray, cost + steps as u64 * STRAIGHT),
        }
    }

    /// Relaxes the goals that lie on a sweep or on its rays.
    #[inline(never)]
    fn look_for_goals(&self, from: &mut Expansion<'_, Uniform>, sweep: Direction, length: i32) {
        for side in 0..2 {
            let ray = Self::ray_of(sweep, side);
            for steps in
                from.goals.steps_in_line(from.cell, sweep, Self::FIRST_RAYS..length + 1, ray)
            {
                let (cell, cost) = Self::after(from, sweep, steps);
                if side == 0 && steps > 0 && from.goals.contains(cell) {
                    from.relax(cell, sweep, cost);
                }
                if from.goals.steps_ahead(cell, ray).is_some() {
                    self.long_ray(from, cell, cost, ray, 0);
                }
            }
        }
    }

    /// Casts a ray that may need more than one read, or meet a goal. It is known to have `covered`
    /// so many steps with no jump point.
    #[inline(never)]
    fn long_ray(
        &self,
        from: &mut Expansion<'_, Uniform>,
        origin: Cell,
        cost: u64,
        ray: Direction,
        mut covered: i32,
    ) {
        let (lane, index) = self.clearance.locate(origin, ray);
        let longest = whole_steps(from.key).min(LONGEST_RAY);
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
    (cost >> STEP_BITS) as i32
}
