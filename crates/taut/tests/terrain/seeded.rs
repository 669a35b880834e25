//! The bound, on seeded maps.

use taut::{Filter, Path, Piece, Point, Query, World};
use taut_scenes::Rng;

use crate::brute_force::Reference;
use crate::{assert_near, assert_sound, maps, seeds};

/// By how much some costs exceed the best that are known, as shares.
#[derive(Default)]
struct Excesses(Vec<(f64, u64)>);

impl Excesses {
    fn add(&mut self, cost: f64, known: f64, seed: u64) {
        self.0.push(((cost / known - 1.0).max(0.0), seed));
    }

    #[track_caller]
    fn assert_within(&self, bound: f64) {
        let mean = self.0.iter().map(|it| it.0).sum::<f64>() / self.0.len() as f64;
        let (worst, seed) = self.0.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let report =
            format!("{} paths: mean {mean:.1e}, worst {worst:.1e} at seed {seed}", self.0.len());
        println!("{report}");
        assert!(*worst <= bound && mean <= 0.1 * bound, "{report}");
    }
}

fn free_points(world: &World, rng: &mut Rng, radius: f64, scale: f64, count: usize) -> Vec<Point> {
    let points = std::iter::repeat_with(|| maps::point(rng) * scale);
    points.filter(|&point| world.is_free(point, radius).unwrap()).take(count).collect()
}

/// The cost by the reference's integral, with each arc as many chords.
fn integral(reference: &Reference, path: &Path) -> f64 {
    let cost = |piece: &Piece| {
        let count = if matches!(piece, Piece::Arc(_)) { 400 } else { 1 };
        let at = |index: u32| piece.point_at(piece.length() * f64::from(index) / f64::from(count));
        let chords = (0..count).map(|index| (at(index), at(index + 1))).filter(|(a, b)| a != b);
        chords.map(|(from, to)| reference.line(from, to)).sum::<f64>()
    };
    path.pieces().iter().map(cost).sum()
}

#[test]
fn paths_are_within_a_percent_of_a_brute_force() {
    let mut excesses = Excesses::default();
    for seed in seeds(4) {
        let (rng, radius) = (&mut Rng::new(seed), [0.0, 1.1][seed as usize % 2]);
        let world = maps::countryside(rng, 2, false);
        let (ends, reference) = (free_points(&world, rng, radius, 1.0, 12), Reference::new(&world));
        let known = reference.costs(&world, &ends, radius, 1.0);
        for (&goal, &known) in ends.iter().zip(&known).skip(1).filter(|it| it.1.is_finite()) {
            let path = world.find(Query::new(ends[0], goal).radius(radius)).unwrap();
            assert_sound(&world, &path);
            assert_near(path.cost(), integral(&reference, &path), 1e-5);
            excesses.add(path.cost(), known, seed);
        }
    }
    excesses.assert_within(0.01);
}

#[test]
fn paths_on_a_grid_are_within_a_percent_of_a_brute_force() {
    let mut excesses = Excesses::default();
    for seed in seeds(2) {
        let rng = &mut Rng::new(seed);
        let grid = maps::noise(rng, 6);
        let world = grid.any_angle().unwrap();
        let (ends, reference) = (free_points(world, rng, 0.1, 0.06, 10), Reference::new(world));
        let known = reference.costs(world, &ends, 0.1, 0.125);
        for (&goal, &known) in ends.iter().zip(&known).skip(1).filter(|it| it.1.is_finite()) {
            let path = world.find(Query::new(ends[0], goal).radius(0.1)).unwrap();
            assert_sound(world, &path);
            assert_near(path.cost(), integral(&reference, &path), 1e-5);
            excesses.add(path.cost(), known, seed);
        }
    }
    excesses.assert_within(0.01);
}

/// Compares single searches, shared ones and fields, at two accuracies, with the best of them all.
fn compare_searches(maps: impl Iterator<Item = (u64, World, f64)>) {
    let [mut single, mut finer, mut shared] = [(); 3].map(|()| Excesses::default());
    for (seed, world, scale) in maps {
        let (rng, radius) = (&mut Rng::new(!seed), [0.0, 0.8, 2.5][seed as usize % 3] * scale);
        let ends = free_points(&world, rng, radius, scale, 7);
        let (start, goals) = (ends[0], &ends[1..]);
        let (paths, field) =
            (world.paths(start, goals, radius).unwrap(), world.field(start, radius).unwrap());
        let fine = world.filtered(&Filter::new().accuracy(1e-3));
        for (&goal, from_paths) in goals.iter().zip(paths) {
            let find = |world: &World, from, to| world.find(Query::new(from, to).radius(radius));
            let all =
                [find(&world, start, goal), find(&fine, goal, start), from_paths, field.path(goal)];
            if all[0].is_err() {
                assert!(all.iter().all(|outcome| *outcome == all[0]), "seed {seed}");
                continue;
            }
            let all = all.map(Result::unwrap);
            all.iter().for_each(|path| assert_sound(&world, path));
            let best = all.iter().map(Path::cost).fold(f64::INFINITY, f64::min);
            single.add(all[0].cost(), best, seed);
            finer.add(all[1].cost(), best, seed);
            all[2..].iter().for_each(|path| shared.add(path.cost(), best, seed));
        }
    }
    single.assert_within(0.01);
    shared.assert_within(0.01);
    finer.assert_within(0.001);
}

#[test]
fn all_searches_agree_among_walls_and_circles() {
    let map =
        |seed| (seed, maps::countryside(&mut Rng::new(seed), 2 + seed as usize % 5, true), 1.0);
    compare_searches(seeds(3).map(map));
}

#[test]
fn all_searches_agree_on_noise() {
    let map = |seed| (seed, maps::noise(&mut Rng::new(seed), 20).to_world().unwrap(), 0.2);
    compare_searches(seeds(3).map(map));
}

#[test]
fn a_point_pays_no_more_than_a_thin_agent_where_edges_coincide() {
    let mut excesses = Excesses::default();
    for seed in seeds(4) {
        let rng = &mut Rng::new(seed);
        let world = maps::noise(rng, 10).to_world().unwrap();
        let corners =
            std::iter::repeat_with(|| Point::new(rng.below(21) as f64, rng.below(21) as f64) * 0.5);
        let ends = Vec::from_iter(corners.filter(|&at| world.is_free(at, 0.0).unwrap()).take(9));
        for pair in ends.windows(2).filter(|pair| pair[0] != pair[1]) {
            let thin = world.find(Query::new(pair[0], pair[1]).radius(1e-6).nearest(true));
            if let Some(thin) = thin.ok().filter(|thin| thin.end().distance(pair[1]) < 1e-5) {
                let path = world.path(pair[0], pair[1]).unwrap();
                assert_sound(&world, &path);
                excesses.add(path.cost(), thin.cost(), seed);
            }
        }
    }
    excesses.assert_within(0.01);
}

#[test]
fn all_searches_agree_on_extreme_costs() {
    compare_searches(seeds(1).map(|seed| {
        let mut world = maps::countryside(&mut Rng::new(seed), 4, true);
        for id in world.terrain_ids() {
            world.set_terrain_cost(id, world.terrain(id).unwrap().cost().powi(3)).unwrap();
        }
        (seed, world, 1.0)
    }));
}

#[test]
fn every_bend_of_a_point_agent_saves_something() {
    for seed in seeds(8) {
        let rng = &mut Rng::new(seed);
        let world = maps::countryside(rng, 4, true);
        let (ends, reference) = (free_points(&world, rng, 0.0, 1.0, 5), Reference::new(&world));
        for path in ends.windows(2).filter_map(|ends| world.path(ends[0], ends[1]).ok()) {
            for pair in path.pieces().windows(2) {
                let &[Piece::Line { from, to: bend }, Piece::Line { to, .. }] = pair else {
                    continue;
                };
                let bent = reference.line(from, bend) + reference.line(bend, to);
                // A chord may come to a wall's corner on the wrong side.
                let touches = |end| !world.is_free(end, 1e-9).unwrap();
                let is_blocked =
                    world.cast(from, to, 0.0).unwrap().is_some() || touches(from) || touches(to);
                assert!(
                    is_blocked || bent < reference.line(from, to),
                    "seed {seed}: {bend} in {path:?}"
                );
            }
        }
    }
}
