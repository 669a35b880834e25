//! Checks the guarantees on one step, from positions alone and with none of the crowd's code.

use taut::{Point, World};

/// One agent's straight move.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
    /// Its top speed times the step.
    pub longest: f64,
}

/// The least distance between two centres at any moment of the step.
fn closest(one: &Stride, other: &Stride) -> f64 {
    let start = other.from - one.from;
    let change = (other.to - one.to) - start;
    let square = change.dot(change);
    let moment = if square > 0.0 { (-start.dot(change) / square).clamp(0.0, 1.0) } else { 0.0 };
    (start + change * moment).length()
}

pub fn check_speeds(strides: &[Stride]) {
    for stride in strides {
        assert!(stride.from.distance(stride.to) <= stride.longest, "speeding: {stride:?}");
    }
}

pub fn check_pairs(strides: &[Stride]) {
    let reach = strides.iter().map(|it| 2.0 * (it.radius + it.longest)).fold(0.0, f64::max);
    let mut strides = strides.to_vec();
    strides.sort_by(|a, b| a.from.x.total_cmp(&b.from.x));
    for (index, one) in strides.iter().enumerate() {
        for other in strides[index + 1..].iter().take_while(|it| it.from.x <= one.from.x + reach) {
            assert!(
                closest(one, other) >= one.radius + other.radius,
                "overlap: {one:?}, {other:?}"
            );
        }
    }
}

/// The library's exact cast decides, with the allowance that the manual states.
pub fn check_walls(world: &World, strides: &[Stride]) {
    for stride in strides {
        let hit = world.cast(stride.from, stride.to, stride.radius * (1.0 - 2e-7)).unwrap();
        assert_eq!(hit, None, "intrusion: {stride:?}");
    }
}

pub fn check(world: &World, strides: &[Stride]) {
    check_speeds(strides);
    check_pairs(strides);
    check_walls(world, strides);
}
