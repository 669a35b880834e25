//! The seeded crowds whose bits the bindings have to match.

use taut_crowd::{Agent, Crowd};

use crate::table;

#[test]
fn every_seeded_crowd_has_its_bits() {
    let asked = table::run(|map, case| {
        let ("crowd_bits", [size, numbers @ ..]) = (case.call, &case.arguments[..]) else {
            return Vec::new();
        };
        assert!(case.options.is_empty(), "a seeded crowd takes no options");
        let [count, mut seed, steps] = [0, 1, 2].map(|at| numbers[at].parse::<u64>().unwrap());
        let mut coordinate = || {
            seed = seed * 48_271 % 2_147_483_647;
            (seed % 4000) as f64 / 100.0
        };
        let (size, mut crowd) = (table::point(size), Crowd::new(map));
        for _ in 0..count {
            let [start, goal] = [(); 2].map(|()| [coordinate(), coordinate()]);
            crowd.add(Agent::new(start, size.x, size.y).goal(goal)).unwrap();
        }
        (0..steps).for_each(|_| crowd.step(map, 0.1).unwrap());
        let words = crowd.positions().iter().flat_map(|at| [at.x, at.y]).map(f64::to_bits);
        vec![
            words
                .fold(0, |hash, word| (hash * 31 + word % 1_000_000_007) % 1_000_000_007)
                .to_string(),
        ]
    });
    assert!(asked > 0);
}
