//! Maps in which much overlaps or lies close together, each at two sizes, to show how time grows.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use taut::{Obstacle, Point, Query, World};
use taut_scenes::Rng;

use crate::bench::{Bench, best, timed};
use crate::table::{figure, times};

/// A piece of work, and the larger of its two sizes.
struct Row {
    name: &'static str,
    unit: &'static str,
    size: usize,
    /// Gives the microseconds that it takes at a size.
    work: fn(usize) -> Result<f64>,
}

const ROWS: [Row; 5] = [
    Row {
        name: "nearest, from inside overlapping 64-gons",
        unit: "polygons",
        size: 300,
        work: buried,
    },
    Row {
        name: "nearest, to a goal outside a round boundary",
        unit: "vertices",
        size: 100_000,
        work: |count| round_room(count, true),
    },
    Row {
        name: "nearest, to a goal outside a round wall",
        unit: "vertices",
        size: 100_000,
        work: |count| round_room(count, false),
    },
    Row {
        name: "a boundary of offset squares, and a path",
        unit: "squares",
        size: 1000,
        work: squares,
    },
    Row {
        name: "obstruction, round a ring of spikes",
        unit: "vertices",
        size: 100_000,
        work: spikes,
    },
];

pub fn run(bench: &Bench) -> Result<()> {
    let rows: Vec<_> = ROWS.into_iter().filter(|row| bench.wants(row.name)).collect();
    if !rows.is_empty() {
        println!(
            "\n### Much that overlaps or lies close together (`growth`)\n\n\
             | Work | Size | ms | Against a tenth of the size |\n\
             |---|--:|--:|--:|"
        );
    }
    for Row { name, unit, size, work } in rows {
        let [small, large] = best(|| Ok([work(size / 10)?, work(size)?]))?;
        println!("| {name} | {size} {unit} | {} | {} |", figure(large / 1e3), times(large / small));
    }
    Ok(())
}

fn ring(count: usize, mut radius: impl FnMut() -> f64) -> impl Iterator<Item = Point> {
    (0..count).map(move |index| {
        let (sin, cos) = (TAU * index as f64 / count as f64).sin_cos();
        Point::new(cos, sin) * radius()
    })
}

fn buried(count: usize) -> Result<f64> {
    let mut rng = Rng::new(1);
    let polygons = (0..count).map(|_| {
        let center = Point::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0));
        Obstacle::polygon(ring(64, || 5.0).map(|vertex| vertex + center))
    });
    let world: World = polygons.collect::<Result<_, _>>()?;
    let (micros, path) = timed(|| world.find(Query::new([0.0, 0.0], [20.0, 0.0]).nearest(true)));
    ensure!(path?.start().length() > 5.0, "the start is still inside");
    Ok(micros)
}

fn round_room(count: usize, is_boundary: bool) -> Result<f64> {
    let (mut world, wall) = (World::new(), ring(count, || 1.0).collect::<Vec<_>>());
    if is_boundary {
        world.set_boundary([Obstacle::polygon(wall)?])?;
    } else {
        world.insert(Obstacle::wall(wall.iter().chain(&wall[..1]))?);
    }
    let query = Query::new([0.0, 0.1], [3.0, 4.0]).radius(0.5).nearest(true);
    let (micros, path) = timed(|| world.find(query));
    ensure!(path?.end().distance([0.3, 0.4]) < 1e-2, "the path ends elsewhere");
    Ok(micros)
}

fn squares(count: usize) -> Result<f64> {
    let (mut world, mut rng) = (World::new(), Rng::new(1));
    let squares = (0..count).map(|_| {
        let corner = Point::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
        Obstacle::rectangle(corner, corner + Point::new(5.0, 5.0))
    });
    let squares: Vec<_> = squares.collect::<Result<_, _>>()?;
    let (micros, path) =
        timed(|| world.set_boundary(squares).and_then(|()| world.path([1.0, 1.0], [4.0, 5.0])));
    ensure!(path?.length() == 5.0, "the path is not straight");
    Ok(micros)
}

fn spikes(count: usize) -> Result<f64> {
    let mut rng = Rng::new(1);
    let world = World::from_iter([Obstacle::polygon(ring(count, || 1e3 * rng.between(0.7, 1.0)))?]);
    let path = world.find(Query::new([-1.5e3, 1.0], [1.5e3, 0.0]).radius(10.0))?;
    let (micros, stop) = timed(|| world.obstruction(&path));
    ensure!(stop.is_none(), "the path is not clear");
    Ok(micros)
}
