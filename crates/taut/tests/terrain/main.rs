//! Terrain and clearance, against closed forms and a brute force.

mod brute_force;
mod clearance;
mod closed_forms;
mod edits;
mod maps;
mod queries;
mod seeded;

use taut::{Obstacle, Path, Terrain, World};

fn patch(corner: [f64; 2], opposite: [f64; 2], cost: f64) -> Terrain {
    Terrain::new(Obstacle::rectangle(corner, opposite).unwrap(), cost).unwrap()
}

fn world_of(terrain: impl IntoIterator<Item = Terrain>) -> World {
    let mut world = World::new();
    world.insert_all_terrain(terrain);
    world
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected, "{found} is not {expected}");
}

/// Fails unless a path is clear, hangs together, and costs what it says.
#[track_caller]
fn assert_sound(world: &World, path: &Path) {
    assert_eq!(world.obstruction(path), None, "{path:?}");
    let pieces = path.pieces();
    assert!(pieces.windows(2).all(|pair| pair[0].end() == pair[1].start()), "{path:?}");
    assert_near(pieces.iter().map(|piece| piece.length()).sum(), path.length(), 1e-9);
    assert_near(path.cost(), world.cost_of(path), 1e-9);
}

/// Seeds for a property test: so many, times `TAUT_CASES`.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let first = number("TAUT_SEED").unwrap_or(0);
    first..first + count * number("TAUT_CASES").unwrap_or(1)
}
