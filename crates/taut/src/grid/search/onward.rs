//! The pruning rules of jump point search, as tables: what to scan from a cell, by how the path
//! arrived there and which of its neighbours are free.

use crate::grid::Moves;
use crate::grid::cell::Direction;
use crate::grid::occupancy::free_neighbours;

/// The row of [`ONWARD`] for a start, after those for the eight directions of arrival.
pub(super) const AT_START: usize = 8;

/// For each rule for squares in [`Moves::ALL`], arrival and surroundings, the directions to scan.
///
/// A diagonal stands for its whole quadrant, with the straight rays on either side of it, so it may
/// be in the set although its own first step is not legal.
pub(super) static ONWARD: [[[u8; 512]; 9]; 4] = [
    const { table_for(Moves::Four) },
    const { table_for(Moves::Eight) },
    const { table_for(Moves::EightCut) },
    const { table_for(Moves::EightSqueeze) },
];

const fn table_for(moves: Moves) -> [[u8; 512]; 9] {
    let mut table = [[0; 512]; 9];
    let mut index = 0;
    while index < 9 * 512 {
        let (arrival, surroundings) = (index / 512, index % 512);
        let free = free_neighbours(surroundings);
        let way = Direction::new(arrival as u8);
        let successors = match arrival {
            AT_START => u8::MAX,
            _ => way.bit() | turns(moves, way, free, 1) | turns(moves, way, free, -1),
        };
        table[arrival][surroundings] = match moves {
            Moves::Four => successors & moves.legal(free),
            _ => in_quadrants(successors, moves.legal(free), way),
        };
        index += 1;
    }
    table
}

/// The turns to one `side` that no other path from the previous cell makes needless: the natural
/// and the forced neighbours.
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

/// The legal successors, with each straight one left to a quadrant if there is one beside it.
const fn in_quadrants(successors: u8, legal: u8, arrival: Direction) -> u8 {
    const DIAGONALS: u8 = 0b1010_1010;
    const fn beside(set: u8) -> u8 {
        set.rotate_left(1) | set.rotate_right(1)
    }
    let mut quadrants = successors & legal & DIAGONALS;
    let mut rays = successors & legal & !DIAGONALS & !beside(quadrants);
    let mut turn = 0;
    while turn < 8 {
        let quadrant = arrival.turned(turn).bit() & successors & DIAGONALS;
        // The ray straight ahead needs no quadrant of its own.
        if rays & beside(quadrant) & !arrival.bit() != 0 {
            quadrants |= quadrant;
            rays &= !beside(quadrant);
        }
        turn += 1;
    }
    quadrants | rays
}
