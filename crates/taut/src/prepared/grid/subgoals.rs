//! Which cells must be nodes of a grid's graph.
//!
//! A path through any other cell can swap the steps into and out of it, or cut across, at no
//! greater cost. So a shortest path that cannot be rearranged to pass a node uses just two
//! neighbouring directions, and may take its steps in any order.
//!
//! These are the subgoals of Uras, Koenig and Hernández (Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids, 2013). Ours are derived from the rule for steps, whichever it is.

use crate::grid::{Cell, Direction, Moves};

/// Whether some path through a cell with this set of free neighbours has no other way round.
pub(super) fn is_needed(moves: Moves, free: u8) -> bool {
    let ring = Ring { moves, free };
    let exits = || Direction::each(moves.legal(free));
    exits().any(|from| exits().any(|to| ring.needs_the_middle(from, to)))
}

/// The eight neighbours of a free cell at the origin.
struct Ring {
    moves: Moves,
    free: u8,
}

const MIDDLE: Cell = Cell::new(0, 0);

impl Ring {
    fn needs_the_middle(&self, from: Direction, to: Direction) -> bool {
        if from.index() >= to.index() || from.turned(4) == to {
            return false;
        }
        let [from, to] = [from, to].map(|direction| MIDDLE.moved(direction, 1));
        let by_way_of = |cell: Cell| self.step(from, cell) + self.step(cell, to);
        let mut detours = Direction::each(self.free).map(|way| by_way_of(MIDDLE.moved(way, 1)));
        self.step(from, to).is_infinite() && detours.all(|length| length > by_way_of(MIDDLE))
    }

    /// The length of a step among the nine cells, or infinity if it is not legal.
    fn step(&self, from: Cell, to: Cell) -> f64 {
        let is_free = |cell: Cell| {
            cell == MIDDLE || Direction::each(self.free).any(|way| MIDDLE.moved(way, 1) == cell)
        };
        let mut ways = Direction::each(u8::MAX);
        let Some(way) = ways.find(|&way| from.moved(way, 1) == to) else { return f64::INFINITY };
        let beside = [-1, 0, 1].map(|turn| way.turned(turn));
        let free = beside.iter().filter(|&&way| is_free(from.moved(way, 1)));
        match self.moves.legal(free.fold(0, |set, way| set | way.bit())) & way.bit() {
            0 => f64::INFINITY,
            _ => way.length(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_node(moves: Moves, blocked: &[u8]) -> bool {
        is_needed(moves, blocked.iter().fold(u8::MAX, |free, &way| free & !(1 << way)))
    }

    #[test]
    fn open_ground_and_the_side_of_a_wall_need_no_nodes() {
        for &moves in &Moves::ALL[..4] {
            assert!(!is_node(moves, &[]) && !is_node(moves, &[1, 2, 3]), "{moves}");
        }
    }

    #[test]
    fn nodes_are_diagonal_to_a_pillar_unless_corners_may_be_cut() {
        for &moves in &Moves::ALL[..4] {
            let cuts = matches!(moves, Moves::EightCut | Moves::EightSqueeze);
            assert_eq!((is_node(moves, &[1]), is_node(moves, &[0])), (!cuts, cuts), "{moves}");
        }
    }
}
