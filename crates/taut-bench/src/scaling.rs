//! How costs grow from 1,000 to 100,000 obstacles at the same density.

use std::f64::consts::TAU;

use anyhow::{Context, Result, ensure};
use taut::{Obstacle, ObstacleId, Point, Pose, World};
use taut_scenes::{Rng, SPACING};

use crate::bench::{Bench, ROUNDS, best, timed};
use crate::table::Target::AtMost;
use crate::table::{Table, figure, times};

const COUNTS: [usize; 2] = [1_000, 100_000];
const EDITS: usize = 5_000;
const QUERIES: usize = 1_000;
/// The distance between the ends of a short query, in obstacles.
const SHORT: f64 = 5.0;

pub fn run(bench: &Bench) -> Result<()> {
    type Scene = fn(usize) -> Vec<Vec<Point>>;
    let scenes: [(&str, Scene); 2] = [
        ("convex", |count| taut_scenes::convex_polygons(count, 1)),
        ("squares", taut_scenes::squares),
    ];
    let mut table = Table::new(
        "From 1,000 to 100,000 obstacles (`scaling`)",
        format!(
            "Best of {ROUNDS}, each on a new world. Edits and queries are at random places, and a \
             query's ends are {} apart. Loading is of 100 small worlds or one large one, with a \
             first query each; its target is n log n.",
            SHORT * SPACING
        ),
        &["Work", "1,000", "100,000", "Growth"],
    );
    // An allocator reuses small blocks and not large ones. If none is freed, both sizes pay for new memory.
    let mut held = Vec::new();
    for (name, scene) in scenes.into_iter().filter(|(name, _)| bench.wants(name)) {
        let outlines = COUNTS.map(scene);
        let figures: [f64; 10] = best(|| {
            let both = [measure(&outlines[0], &mut held)?, measure(&outlines[1], &mut held)?];
            Ok(both.as_flattened().try_into()?)
        })?;
        let (small, large) = figures.split_at(5);
        let n_log_n = (COUNTS[1] as f64).ln() / (COUNTS[0] as f64).ln();
        let works = [
            ("load, µs an obstacle", (n_log_n * 100.0).floor() / 100.0),
            ("short query, µs", 3.0),
            ("move, µs", 3.0),
            ("remove and insert, µs", 3.0),
        ];
        for (index, (work, most)) in works.into_iter().enumerate() {
            let (small, large) = (small[index], large[index]);
            let cells =
                [format!("{name}: {work}"), figure(small), figure(large), times(large / small)];
            table.row(&[&cells[0], &cells[1], &cells[2], &cells[3]], large / small, AtMost(most));
        }
        let (work, small, large) = (format!("{name}: bytes a vertex"), small[4], large[4]);
        table.row(&[&work, &figure(small), &figure(large), &""], small.max(large), AtMost(200.0));
    }
    Ok(())
}

/// Microseconds to load an obstacle, to ask, to move and to replace; then bytes a vertex.
fn measure(outlines: &[Vec<Point>], held: &mut Vec<World>) -> Result<[f64; 5]> {
    let mut rng = Rng::new(2);
    let load_one = || -> Result<(World, Vec<ObstacleId>)> {
        let mut world = World::new();
        let ids = world
            .insert_all(outlines.iter().map(Obstacle::polygon).collect::<Result<Vec<_>, _>>()?);
        world.path(outlines[0][0], outlines[0][2])?;
        Ok((world, ids))
    };
    let (load, worlds) =
        timed(|| (0..COUNTS[1] / outlines.len()).map(|_| load_one()).collect::<Result<Vec<_>>>());
    let (worlds, mut ids): (Vec<_>, Vec<_>) = worlds?.into_iter().unzip();
    held.extend(worlds);
    let (world, mut ids) = held.last_mut().zip(ids.pop()).context("no world was loaded")?;
    let ask = short_queries(world, &mut rng)?;
    let bytes = world.memory_usage() as f64 / outlines.iter().map(Vec::len).sum::<usize>() as f64;

    let (moves, moved) = timed(|| {
        (0..EDITS).try_for_each(|_| {
            let by = [rng.between(-50.0, 50.0), rng.between(-50.0, 50.0)];
            world.set_pose(ids[rng.below(ids.len())], Pose::new(by, 0.0))
        })
    });
    let (swaps, swapped) = timed(|| {
        (0..EDITS).try_for_each(|_| {
            let index = rng.below(ids.len());
            world.remove(ids[index]).map(|obstacle| ids[index] = world.insert(obstacle))
        })
    });
    moved.and(swapped)?;
    Ok([load / COUNTS[1] as f64, ask, moves / EDITS as f64, swaps / EDITS as f64, bytes])
}

/// The mean microseconds of the queries whose ends are both free.
fn short_queries(world: &World, rng: &mut Rng) -> Result<f64> {
    let inner = world.bounds().context("the scene is empty")?.grown(-SHORT * SPACING / 2.0);
    let (mut total, mut found) = (0.0, 0);
    while found < QUERIES {
        let middle = rng.point_in(inner);
        let half = Pose::new([0.0, 0.0], rng.between(0.0, TAU)).apply([SHORT * SPACING / 2.0, 0.0]);
        match timed(|| world.path(middle - half, middle + half)) {
            (_, Err(taut::Error::StartBlocked | taut::Error::GoalBlocked)) => {}
            (micros, path) => {
                ensure!(
                    path?.length() >= SHORT * SPACING * (1.0 - 1e-9),
                    "a path is shorter than a line"
                );
                (total, found) = (total + micros, found + 1);
            }
        }
    }
    Ok(total / QUERIES as f64)
}
