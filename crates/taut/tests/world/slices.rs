//! A search in slices, and one with a limit on length, agree with the plain search.

use taut::{Error, Path, Progress, Query, World};
use taut_scenes::Rng;

use crate::cases::{self, Case, Editor, Verdict, curves, length};
use crate::reference::Map;

/// Far more slices than any of these scenes needs.
const ENDLESS: usize = 1_000_000;

/// Queries with every kind of option.
fn queries(case: &Case, rng: &mut Rng) -> Vec<Query> {
    let query = |(from, to)| match rng.below(5) {
        0 => Query::to_any(from, [to, case.places[0]]).radius(case.radius),
        1 => case.query(from, to).max_length(1.2 * from.distance(to)),
        2 => case.query(from, to).nearest(true),
        _ => case.query(from, to),
    };
    case.pairs().step_by(3).map(query).collect()
}

pub fn slices_give_the_result_of_one_call(case: &Case) -> Verdict {
    let (world, map, mut rng) = (case.world(), Map::new(&case.scene), Rng::new(case.seed));
    let queries = queries(case, &mut rng);
    // They take turns, as the agents of a game would.
    let mut searches: Vec<_> =
        queries.iter().map(|query| (query, world.search(query.clone()).unwrap())).collect();
    for _ in 0..ENDLESS {
        let index = rng.below(searches.len());
        let Some((query, search)) = searches.get_mut(index) else { return Ok(()) };
        let progress = match rng.below(10) {
            0 => search.advance_until(&world, || true),
            1 => std::mem::replace(search, search.clone()).advance(&world, 1),
            _ => search.advance(&world, rng.below(8)),
        };
        if progress != Progress::Pending {
            let expected = Progress::Done(world.find((*query).clone()));
            ensure!(progress == expected, "{query:?}: {progress:?}, not {expected:?}");
            for line in curves(&search.explored()).iter().take(5) {
                ensure!(map.allows(&[*line], case.radius), "{query:?} explored {line:?}");
            }
            searches.swap_remove(index);
        }
    }
    Err("a search does not end".into())
}

fn is_clear(world: &World, path: &Path) -> bool {
    let map = Map::new(&cases::scene(world));
    map.is_free(path.start(), path.radius()) && map.allows(&curves(path.pieces()), path.radius())
}

pub fn edits_between_slices_are_never_silent(case: &Case) -> Verdict {
    let mut rng = Rng::new(case.seed);
    for query in queries(case, &mut rng).into_iter().take(6) {
        let (mut world, mut editor) = (case.world(), Editor::new(case).without_turns());
        let at_first = world.find(query.clone());
        let mut search = world.search(query.clone()).unwrap();
        let steps = (1 + case.scene.solids.len()) * (1 + rng.below(4));
        let slices = (0..ENDLESS).map(|_| {
            editor.edit(&mut world);
            // This fills the cache with what holds after the edit only.
            drop(world.find(query.clone()));
            search.advance(&world, steps)
        });
        let progress = slices.into_iter().find(|progress| *progress != Progress::Pending);
        let is_right = match &progress {
            Some(Progress::Done(Ok(path))) => {
                at_first.as_ref() == Ok(path) && is_clear(&world, path)
            }
            Some(Progress::Done(failure)) => *failure == world.find(query.clone()),
            Some(Progress::Outdated(outcome)) => *outcome == at_first,
            _ => false,
        };
        ensure!(is_right, "{query:?}: {progress:?}, but at first {at_first:?}");
    }
    Ok(())
}

pub fn a_limit_refuses_only_longer_paths(case: &Case) -> Verdict {
    let world = case.world();
    for (from, to) in case.pairs() {
        let within = |limit: f64| length(world.find(case.query(from, to).max_length(limit)));
        match length(world.find(case.query(from, to))) {
            Ok(shortest) => {
                for limit in [shortest, shortest + 1e-9, 2.0 * shortest] {
                    let found = within(limit);
                    let agree = cases::same_outcome(&found, &Ok(shortest));
                    ensure!(agree, "{from} to {to} within {limit}: {found:?}, not {shortest}");
                }
                for limit in [0.0, shortest - 1e-7].into_iter().filter(|_| shortest > 1e-7) {
                    let found = within(limit);
                    ensure!(
                        found == Err(Error::TooLong),
                        "{from} to {to} within {limit}: {found:?}"
                    );
                }
            }
            Err(error) => {
                let found = within(7.0);
                let gave_up = error == Error::Unreachable && found == Err(Error::TooLong);
                ensure!(gave_up || found == Err(error), "{from} to {to}: {found:?}");
            }
        }
    }
    Ok(())
}

for_small_scenes_and_towns! {
    slices_give_the_result_of_one_call: 150, 8;
    edits_between_slices_are_never_silent: 100, 2;
    a_limit_refuses_only_longer_paths: 150, 6;
}
