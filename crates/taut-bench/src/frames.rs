//! What else a frame pays for: its slowest edit, and checking the paths that agents hold.

use anyhow::{Context, Result, ensure};
use taut::{Obstacle, ObstacleId, Path, Point, Pose, Query, World};
use taut_cli::workload::PLAY_RADIUS;
use taut_scenes::{Rng, SPACING};

use crate::bench::{Bench, ROUNDS, best, open, timed};
use crate::polygons::MESHES;
use crate::table::Target::AtMost;
use crate::table::{Table, figure};

const OBSTACLES: usize = 100_000;
/// Of each kind. They are enough for any work that is put off to fall due.
const EDITS: usize = 50_000;
/// The edits are the same in each round, so the least time of each leaves out interruptions.
const EDIT_ROUNDS: usize = 3;
/// The short queries that fill the cache at first, and the edits between two later ones.
const WARMING_QUERIES: usize = 2_000;
const EDITS_PER_QUERY: usize = 100;
const HELD_PATHS: usize = 200;
const FRAMES: usize = 10;
/// A sixteenth of a frame at 60 Hz.
const BUDGET_MICROS: f64 = 1_000.0;

pub fn run(bench: &Bench) -> Result<()> {
    slowest_edits(bench)?;
    held_paths(bench)
}

#[derive(Clone, Copy)]
enum Edit {
    Move,
    Remove,
    Insert,
}

const KINDS: [(&str, Edit); 3] =
    [("move", Edit::Move), ("remove", Edit::Remove), ("insert", Edit::Insert)];

fn slowest_edits(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "The slowest edit among 100,000 obstacles (`edits`)",
        format!(
            "{EDITS} convex polygons are moved, as many removed, and those inserted again, one a \
             call. Each edit's time is its best of {EDIT_ROUNDS} rounds. A warm cache is filled by \
             {WARMING_QUERIES} short queries, and by one more every {EDITS_PER_QUERY} edits."
        ),
        &["Edit", "Cache", "Mean µs", "Slowest µs"],
    );
    for (cache, is_warm) in [("empty", false), ("warm", true)] {
        if !bench.wants(&format!("edits {cache}")) {
            continue;
        }
        let outlines = taut_scenes::convex_polygons(OBSTACLES, 1);
        let mut least = vec![f64::INFINITY; KINDS.len() * EDITS];
        for _ in 0..EDIT_ROUNDS {
            let round = time_edits(&outlines, is_warm)?;
            least.iter_mut().zip(round).for_each(|(least, micros)| *least = least.min(micros));
        }
        for ((name, _), micros) in KINDS.iter().zip(least.chunks(EDITS)) {
            let mean = micros.iter().sum::<f64>() / EDITS as f64;
            let slowest = micros.iter().copied().fold(0.0, f64::max);
            table.row(
                &[name, &cache, &figure(mean), &figure(slowest)],
                slowest,
                AtMost(BUDGET_MICROS),
            );
        }
    }
    Ok(())
}

/// The microseconds of each edit, kind after kind.
fn time_edits(outlines: &[Vec<Point>], is_warm: bool) -> Result<Vec<f64>> {
    let (mut world, mut rng) = (World::new(), Rng::new(2));
    let obstacles = outlines.iter().map(Obstacle::polygon).collect::<Result<Vec<_>, _>>()?;
    let mut ids: Vec<ObstacleId> = world.insert_all(obstacles);
    let bounds = world.bounds().context("the scene is empty")?;
    let ask = |world: &World, rng: &mut Rng| {
        let from = rng.point_in(bounds);
        let _ = world.path(from, from + Point::new(4.0, 3.0) * SPACING);
    };
    if is_warm {
        (0..WARMING_QUERIES).for_each(|_| ask(&world, &mut rng));
    }

    let (mut times, mut removed) = (Vec::new(), Vec::with_capacity(EDITS));
    for (_, kind) in KINDS {
        for count in 0..EDITS {
            let index = rng.below(ids.len());
            let pose = Pose::new([rng.between(-50.0, 50.0), rng.between(-50.0, 50.0)], 0.0);
            let (micros, edited) = timed(|| match kind {
                Edit::Move => world.set_pose(ids[index], pose),
                Edit::Remove => world.remove(ids.swap_remove(index)).map(|old| removed.push(old)),
                Edit::Insert => {
                    ids.extend(removed.pop().map(|obstacle| world.insert(obstacle)));
                    Ok(())
                }
            });
            times.push(edited.map(|()| micros)?);
            if is_warm && count.is_multiple_of(EDITS_PER_QUERY) {
                ask(&world, &mut rng);
            }
        }
    }
    ensure!(world.len() == OBSTACLES, "the edits left {} obstacles", world.len());
    Ok(times)
}

fn held_paths(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "Checking 200 held paths a frame (`held`)",
        format!(
            "Mean of {FRAMES} frames, best of {ROUNDS}. The paths are for radius {PLAY_RADIUS}, and \
             the movers are boxes that turn where no path comes near."
        ),
        &["Map", "Movers", "`obstruction` µs", "`changed_near` µs"],
    );
    for [name, file, queries] in MESHES {
        if !bench.wants(&format!("held {name}")) {
            continue;
        }
        let (map, rows) = open(file, queries)?;
        let world = map.into_world()?;
        let found = rows.iter().map(|row| Query::new(row.from, row.to).radius(PLAY_RADIUS));
        let all: Vec<Path> = found.step_by(3).filter_map(|query| world.find(query).ok()).collect();
        let paths: Vec<&Path> =
            (0..HELD_PATHS).map(|at| &all[at * all.len() / HELD_PATHS]).collect();
        for movers in [0, 20] {
            let [tested, logged] = time_checks(world.clone(), &paths, movers)?;
            let target = AtMost(BUDGET_MICROS);
            table.row(&[&name, &movers, &figure(tested), &figure(logged)], logged, target);
        }
    }
    Ok(())
}

/// A frame's microseconds to test every path, and to ask whether anything changed near it.
fn time_checks(mut world: World, paths: &[&Path], movers: usize) -> Result<[f64; 2]> {
    let (bounds, mut rng) = (world.bounds().context("the map is empty")?, Rng::new(1));
    let (mut boxes, shape) = (Vec::new(), Obstacle::rectangle([-0.7, -0.5], [0.7, 0.5])?);
    while boxes.len() < movers {
        let center = rng.point_in(bounds);
        let margin = World::from_iter([Obstacle::circle(center, 3.0)?]);
        if paths.iter().all(|path| margin.obstruction(path).is_none()) {
            let id = world.insert(shape.clone());
            world.set_pose(id, Pose::new(center, 0.0))?;
            boxes.push((id, center));
        }
    }
    best(|| {
        let mut total = [0.0; 2];
        for frame in 0..FRAMES {
            let revision = world.revision();
            world.set_poses(boxes.iter().map(|&(id, at)| (id, Pose::new(at, frame as f64))))?;
            let (tested, is_blocked) =
                timed(|| paths.iter().any(|path| world.obstruction(path).is_some()));
            let (logged, changed) =
                timed(|| paths.iter().filter(|path| world.changed_near(path, revision)).count());
            ensure!(!is_blocked && changed == 0, "a mover came near a path");
            total = [total[0] + tested, total[1] + logged];
        }
        Ok(total.map(|micros| micros / FRAMES as f64))
    })
}
