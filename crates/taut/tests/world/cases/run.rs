//! Runs a property on many cases, and reports the smallest failure that it can find.

use std::panic::{AssertUnwindSafe, catch_unwind};

use taut_scenes::Rng;

use super::Case;
use super::text::describe;
use crate::reference::{Rings, Solid};

const SHRINKING_EFFORT: usize = 1_000_000;

pub type Verdict = Result<(), String>;

/// Like `assert!`, but quiet while a case shrinks.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    }};
}

/// Makes two tests of each property, with so many small scenes and so many towns.
macro_rules! for_small_scenes_and_towns {
    ($($(#[$attribute:meta])* $property:ident: $small:literal, $towns:literal;)+) => {$(
        mod $property {
            use crate::cases::{for_all, small, town};

            #[test]
            $(#[$attribute])*
            fn in_small_scenes() {
                for_all($small, small, super::$property);
            }

            #[test]
            $(#[$attribute])*
            fn in_towns() {
                for_all($towns, town, super::$property);
            }
        }
    )+};
}

pub fn for_all(count: u64, generate: fn(&mut Rng) -> Case, property: impl Fn(&Case) -> Verdict) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let first = setting("TAUT_SEED").unwrap_or(0);
    let verdict = |case: &Case| {
        let outcome = catch_unwind(AssertUnwindSafe(|| property(case)));
        outcome.unwrap_or_else(|_| Err("panicked".into()))
    };
    let mut reports = Vec::new();
    for seed in first..first + count * setting("TAUT_CASES").unwrap_or(1) {
        let mut case = generate(&mut Rng::new(seed));
        if verdict(&case).is_err() {
            // A large case takes long to try, and has many ways to shrink.
            let size = 1 + case.scene.solids.len();
            let mut tries = 0..(SHRINKING_EFFORT / (size * size)).max(10);
            let mut fails = |case: &Case| tries.next().is_some() && verdict(case).is_err();
            while let Some(smaller) = simpler(&case).into_iter().find(&mut fails) {
                case = smaller;
            }
            let fault = verdict(&case).err().unwrap_or("it fails only at times".into());
            reports.push(format!("seed {seed}: {fault}\n{}", describe(&case)));
            if reports.len() as u64 >= setting("TAUT_FAILURES").unwrap_or(1) {
                break;
            }
        }
    }
    assert!(reports.is_empty(), "{}", reports.join("\n\n"));
}

/// The case without one of its places, shapes, rings or vertices, in every way.
fn simpler(case: &Case) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |change: &dyn Fn(&mut Case)| {
        cases.push(case.clone());
        change(cases.last_mut().unwrap());
    };
    for places in less_one(&case.places) {
        add(&|case| case.places = places.clone());
    }
    for index in 0..case.scene.solids.len() {
        add(&|case| drop(case.scene.solids.remove(index)));
    }
    for (index, rings) in case.scene.boundary.iter().enumerate() {
        add(&|case| drop(case.scene.boundary.remove(index)));
        for rings in simpler_rings(rings) {
            add(&|case| case.scene.boundary[index] = rings.clone());
        }
    }
    for (index, solid) in case.scene.solids.iter().enumerate() {
        let solids = match solid {
            Solid::Polygon(rings) => simpler_rings(rings).map(Solid::Polygon).collect(),
            Solid::Wall(points) => less_one(points).map(Solid::Wall).collect(),
            Solid::Circle(..) => Vec::new(),
        };
        for solid in solids {
            add(&|case| case.scene.solids[index] = solid.clone());
        }
    }
    cases
}

fn simpler_rings(rings: &Rings) -> impl Iterator<Item = Rings> {
    let with_ring = |index: usize, ring| [&rings[..index], &[ring], &rings[index + 1..]].concat();
    less_one(rings).chain(
        (0..rings.len())
            .flat_map(move |index| less_one(&rings[index]).map(move |ring| with_ring(index, ring))),
    )
}

/// Never gives an empty list.
fn less_one<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let choices = if items.len() > 1 { items.len() } else { 0 };
    (0..choices).map(|index| [&items[..index], &items[index + 1..]].concat())
}
