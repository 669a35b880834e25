//! Takes out of a path the rims that it only grazes.
//!
//! A search may go by such a rim or past it, depending on what is cached. The path is the same but
//! for its last bits and where its pieces are cut, and those must not differ either.

use crate::Point;
use crate::geometry::{Disc, angle, max};
use crate::world::path_builder::Bend;
use crate::world::visibility::turn_slack;

/// A bend with a greater turn than this is more than rounding.
pub(super) const GRAZING_TURN: f64 = 1e-12;

/// Drops those bends, joins the arcs that they had cut in two, and measures each turn afresh.
#[cold]
pub(super) fn drop_grazes(start: Point, bends: &mut Vec<Bend>, end: Point) {
    let (start, end) = (Disc::point(start), Disc::point(end));
    let mut kept: usize = 0;
    for index in 0..bends.len() {
        let (bend, after) = (bends[index], bends.get(index + 1).map_or(end, |next| next.disc));
        match kept.checked_sub(1).map(|last| &mut bends[last]) {
            Some(last) if last.disc == bend.disc => last.turn += bend.turn,
            last => {
                if !is_graze(last.map_or(start, |last| last.disc), bend, after) {
                    bends[kept] = bend;
                    kept += 1;
                }
            }
        }
    }
    bends.truncate(kept);

    let mut before = start;
    for index in 0..kept {
        let after = bends.get(index + 1).map_or(end, |next| next.disc);
        let bend = &mut bends[index];
        // Between rims that touch, a tangent's direction may be too uncertain to go by.
        let agrees = |turn: &f64| (turn - bend.turn).abs() <= GRAZING_TURN;
        bend.turn = turn_between(before, bend.disc, after).filter(agrees).unwrap_or(bend.turn);
        before = bend.disc;
    }
}

/// Whether the path moves by less than a contact's tolerance without a bend.
fn is_graze(before: Disc, Bend { disc, turn }: Bend, after: Disc) -> bool {
    let lever = max(before.center.distance(disc.center), disc.center.distance(after.center));
    turn.abs() <= GRAZING_TURN
        && turn.abs() * lever <= 0.5 * disc.tolerance()
        && (before == after || before.tangent_to(after).is_some())
}

fn turn_between(before: Disc, disc: Disc, after: Disc) -> Option<f64> {
    let lines = [before.tangent_to(disc)?, disc.tangent_to(after)?];
    let [arrival, departure] = lines.map(|line| angle::heading(line.direction));
    Some(angle::wrapped((departure - arrival) * disc.side.sign(), turn_slack(disc)))
}
