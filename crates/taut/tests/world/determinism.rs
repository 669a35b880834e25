//! The same world and query give the same bits. Debug output stands in for the bits, since it
//! prints each number exactly.

use std::thread;

use taut::{Query, World};
use taut_scenes::Rng;

use crate::cases::{self, Case, Verdict, for_all};

fn queries(case: &Case) -> Vec<Query> {
    let radii = [case.radius, 0.0, case.radius, 0.25].into_iter().cycle();
    case.pairs()
        .zip(radii)
        .map(|((from, to), radius)| Query::new(from, to).radius(radius))
        .collect()
}

fn answer(world: &World, query: &Query) -> String {
    format!("{:?}", world.find(query.clone()))
}

/// Each query is the first that its world is asked.
fn first_answers(case: &Case) -> Vec<(Query, String)> {
    queries(case).into_iter().map(|query| (query.clone(), answer(&case.world(), &query))).collect()
}

fn ask_in_any_order(world: &World, expected: &[(Query, String)], seed: u64) -> Verdict {
    let mut rng = Rng::new(seed);
    for _ in 0..expected.len() {
        let (query, expected) = &expected[rng.below(expected.len())];
        let found = answer(world, query);
        ensure!(found == *expected, "{query:?}: {found}, but at first {expected}");
    }
    Ok(())
}

fn holds_with_any_history_and_cache_limit(case: &Case) -> Verdict {
    let expected = first_answers(case);
    for limit in [0, 3_000, 30_000, usize::MAX] {
        let mut world = case.world();
        world.set_cache_limit(limit);
        ask_in_any_order(&world, &expected, case.seed ^ limit as u64)?;
    }
    Ok(())
}

#[test]
fn whatever_was_asked_before_in_small_scenes() {
    for_all(100, cases::small, holds_with_any_history_and_cache_limit);
}

#[test]
fn whatever_was_asked_before_in_towns() {
    for_all(6, cases::town, holds_with_any_history_and_cache_limit);
}

#[test]
fn on_any_number_of_threads() {
    for_all(6, cases::town, |case| {
        let expected = &first_answers(case);
        for (threads, limit) in [(2, usize::MAX), (5, 30_000)] {
            let mut world = case.world();
            world.set_cache_limit(limit);
            let world = &world;
            thread::scope(|scope| {
                let spawn = |seed| scope.spawn(move || ask_in_any_order(world, expected, seed));
                let workers: Vec<_> = (0..threads).map(spawn).collect();
                workers.into_iter().try_for_each(|worker| worker.join().unwrap())
            })?;
        }
        Ok(())
    });
}

#[test]
fn the_cache_stays_within_its_limit() {
    for_all(6, cases::town, |case| {
        for limit in [0, 3_000, 30_000] {
            let mut world = case.world();
            world.set_cache_limit(limit);
            for query in queries(case) {
                drop(world.find(query));
                ensure!(
                    world.cache_usage() <= limit,
                    "{} bytes, over {limit}",
                    world.cache_usage()
                );
            }
        }
        Ok(())
    });
}
