//! A filter gives the answers of the map that is built without what it ignores.

mod grids;
mod worlds;

use taut::{Filter, Tags};
use taut_scenes::Rng;

const NAMES: [&str; 3] = ["red", "blue", "low"];

/// The seeds to try. `TAUT_CASES` multiplies their number.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("TAUT_CASES").map_or(1, |factor| factor.parse().unwrap())
}

/// Each name with the same chance.
fn some_tags(rng: &mut Rng, share: f64) -> Tags {
    NAMES.into_iter().filter(|_| rng.chance(share)).collect()
}

#[test]
fn filters_add_up() {
    let one = Filter::new().ignore("red").ignore_id(7).cost("mud", 2.0).cost("road", 0.5);
    let other = Filter::ignoring(["blue", "red"].into()).cost("mud", 3.0);
    let both = Filter::new().ignore("blue").ignore("red").ignore_id(7);
    assert_eq!(one.and(&other), both.cost("mud", 3.0).cost("road", 0.5));
    assert!(Filter::ignoring(Tags::new()).is_empty());
}
