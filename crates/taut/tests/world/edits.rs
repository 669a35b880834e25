//! An edited world answers as a freshly built one does, whatever it had cached.

use taut::{Query, World};
use taut_scenes::Rng;

use crate::cases::{self, Case, Editor, Verdict, for_all, length, same_outcome};

pub fn rebuilt(world: &World) -> World {
    let mut fresh: World = world.ids().map(|id| world.placed(id).unwrap()).collect();
    fresh.set_boundary(world.boundary().to_vec()).unwrap();
    fresh
}

pub fn match_a_fresh_world(case: &Case) -> Verdict {
    let (mut world, mut editor, mut rng) = (case.world(), Editor::new(case), Rng::new(case.seed));
    if rng.chance(0.2) {
        world.set_cache_limit(1 << (10 + rng.below(8)));
    }
    // This twin gets the same edits, but only its clones are ever asked anything.
    let (mut unasked, mut its_editor) = (case.world(), editor.clone());
    let pairs: Vec<_> = case.pairs().collect();
    for round in 0..20 {
        let (fresh, twin) = (rebuilt(&world), unasked.clone());
        for _ in 0..[1, 4, 20][rng.below(3)] {
            let (from, to) = pairs[rng.below(pairs.len())];
            let radius = [case.radius, case.radius, 0.0, 0.25][rng.below(4)];
            let ask = |world: &World| world.find(Query::new(from, to).radius(radius));
            let asked = format!("round {round}, {from} to {to} with radius {radius}");
            let (path, expected) = (ask(&world), length(ask(&fresh)));
            let found = length(path.clone());
            ensure!(same_outcome(&found, &expected), "{asked}: {found:?}, not {expected:?}");
            let (path, twins) = (format!("{path:?}"), format!("{:?}", ask(&twin)));
            ensure!(path == twins, "{asked}: {path}, but without earlier queries {twins}");
        }
        for _ in 0..[1, 1, 1, 2, 5, 30][rng.below(6)] {
            editor.edit(&mut world);
            its_editor.edit(&mut unasked);
        }
    }
    Ok(())
}

for_small_scenes_and_towns! {
    match_a_fresh_world: 100, 10;
}

#[test]
fn a_clone_and_its_original_go_their_own_ways() {
    for_all(20, cases::town, |case| {
        let mut worlds = vec![case.world()];
        case.paths(&worlds[0]);
        worlds.push(worlds[0].clone());
        let mut editor = Editor::new(case);
        for (turn, (from, to)) in case.pairs().enumerate().take(12) {
            editor.edit(&mut worlds[turn % 2]);
            for world in &worlds {
                let found = length(world.find(case.query(from, to)));
                let expected = length(rebuilt(world).find(case.query(from, to)));
                ensure!(
                    same_outcome(&found, &expected),
                    "turn {turn}: {found:?}, not {expected:?}"
                );
            }
        }
        Ok(())
    });
}
