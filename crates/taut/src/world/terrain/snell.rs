//! Snell's law: where a chain of straight legs should cross some lines, for the least cost.

use crate::Point;
use crate::geometry::{max, min};

/// Newton's method needs far fewer, unless the optimum is at a kink.
const MOST_ITERATIONS: usize = 24;
const MOST_HALVINGS: usize = 12;
/// Keeps the system solvable where both legs run along a crossing's own line.
const DAMPING: f64 = 1e-9;

/// A point of a chain, which may slide along a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub at: Point,
    /// Of unit length, or of none if the point is fixed.
    pub along: Point,
    /// How far it may slide backwards, which is 0 or less, and forwards.
    pub range: [f64; 2],
    /// The cost of a unit of the leg to the next point.
    pub cost: f64,
}

impl Crossing {
    pub fn fixed(at: Point, cost: f64) -> Self {
        Self { at, along: Point::default(), range: [0.0; 2], cost }
    }

    pub fn shifted(&self, shift: f64) -> Point {
        self.at + self.along * shift
    }
}

/// The best shift for each point of a chain, by a projected Newton's method. The cost is convex in
/// the shifts, and its Hessian is tridiagonal.
pub(super) fn best_shifts(chain: &[Crossing]) -> Vec<f64> {
    let leg = |shifts: &[f64], index: usize| {
        let (from, to) = (&chain[index], &chain[index + 1]);
        (to.at - from.at) + (to.along * shifts[index + 1] - from.along * shifts[index])
    };
    let legs = 0..chain.len() - 1;
    let total = |shifts: &[f64]| -> f64 {
        legs.clone().map(|index| chain[index].cost * leg(shifts, index).length()).sum()
    };
    let mut shifts = vec![0.0; chain.len()];
    let (mut cost, mut trial) = (total(&shifts), shifts.clone());
    for _ in 0..MOST_ITERATIONS {
        let steps = newton_steps(chain, &shifts, legs.clone().map(|index| leg(&shifts, index)));
        let is_better = (0..MOST_HALVINGS).any(|halvings| {
            let share = 1.0 / f64::from(1 << halvings);
            for (index, Crossing { range: [low, high], .. }) in chain.iter().enumerate() {
                trial[index] = min(max(shifts[index] + share * steps[index], *low), *high);
            }
            total(&trial) <= cost
        });
        if !is_better {
            break;
        }
        std::mem::swap(&mut shifts, &mut trial);
        if std::mem::replace(&mut cost, total(&shifts)) == cost {
            break;
        }
    }
    shifts
}

fn newton_steps(chain: &[Crossing], shifts: &[f64], legs: impl Iterator<Item = Point>) -> Vec<f64> {
    let [mut slopes, mut diagonal, mut coupling] = [(); 3].map(|()| vec![0.0; chain.len()]);
    for (index, leg) in legs.enumerate().filter(|(_, leg)| leg.length() > 0.0) {
        let (cost, length) = (chain[index].cost, leg.length());
        let [from, to] = [index, index + 1].map(|end| chain[end].along.along(leg / length));
        slopes[index] -= cost * from.x;
        slopes[index + 1] += cost * to.x;
        diagonal[index] += cost / length * (from.y * from.y + DAMPING);
        diagonal[index + 1] += cost / length * (to.y * to.y + DAMPING);
        coupling[index] = -cost / length * from.y * to.y;
    }
    for (index, Crossing { range: [low, high], .. }) in chain.iter().enumerate() {
        let is_held =
            if slopes[index] > 0.0 { shifts[index] <= *low } else { shifts[index] >= *high };
        if is_held || diagonal[index] == 0.0 {
            (slopes[index], diagonal[index], coupling[index]) = (0.0, 1.0, 0.0);
            coupling[index.saturating_sub(1)] = 0.0;
        }
    }

    // The Thomas algorithm.
    for index in 1..chain.len() {
        let factor = coupling[index - 1] / diagonal[index - 1];
        diagonal[index] -= factor * coupling[index - 1];
        slopes[index] -= factor * slopes[index - 1];
    }
    let (mut steps, mut next) = (slopes, 0.0);
    for index in (0..chain.len()).rev() {
        next = (-steps[index] - coupling[index] * next) / diagonal[index];
        next = if next.is_finite() { next } else { 0.0 };
        steps[index] = next;
    }
    steps
}

/// Roughly the best place between `at - step` and `at + step` for a bend between two legs, each
/// given by its far end and its cost. It is `None` if that is beyond them.
pub(super) fn refraction(at: Point, step: Point, legs: [(Point, f64); 2]) -> Option<Point> {
    /// Each of them halves the error.
    const BISECTIONS: usize = 7;
    let slope = |shift: f64| -> f64 {
        let pull = |&(end, cost): &(Point, f64)| {
            let leg = at + step * shift - end;
            cost * leg.dot(step) / leg.length()
        };
        legs.iter().map(pull).sum()
    };
    // A leg may start at the very next point, where it has no direction.
    let end = if slope(0.0) > 0.0 { -0.999 } else { 0.999 };
    (slope(end) * end > 0.0).then(|| {
        let (mut shift, mut reach) = (0.5 * end, 0.25);
        for _ in 0..BISECTIONS {
            shift -= reach * slope(shift).signum();
            reach *= 0.5;
        }
        at + step * shift
    })
}
