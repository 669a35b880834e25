//! Large and awkward maps, each at two sizes, to show how time and memory grow.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use taut::grid::Grid;
use taut::{Error, Obstacle, Point, Query, World};
use taut_scenes::{Cells, Rng, SPACING};

use crate::bench::{Bench, timed};
use crate::table::{figure, times};

/// Microseconds to build a map and answer one query, and the bytes that the map then holds.
type Cost = (f64, usize);
type Work = fn(usize) -> Result<Cost>;

/// Each one's name, what its size counts, and the larger size.
const SHAPES: [(&str, &str, usize, Work); 14] = [
    ("smooth ring", "vertices", 1_000_000, |count| round_ring(count, 0.0, 0.0)),
    ("smooth ring, with a radius", "vertices", 1_000_000, |count| round_ring(count, 0.0, 10.0)),
    ("jagged ring", "vertices", 1_000_000, |count| round_ring(count, 0.01, 0.0)),
    ("ring of deep spikes", "vertices", 100_000, |count| round_ring(count, 0.3, 0.0)),
    ("star", "vertices", 1_000_000, star),
    ("hedge of touching circles", "obstacles", 3_000, hedge),
    ("walls from one point", "obstacles", 3_000, walls_from_one_point),
    ("copies of one polygon", "obstacles", 10_000, copies),
    ("tiny cluster beside a huge square", "obstacles", 10_000, cluster),
    ("radius larger than most gaps", "obstacles", 10_000, |count| scattered(count, 0.25 * SPACING)),
    ("scattered polygons", "obstacles", 20_000, |count| scattered(count, 0.0)),
    ("maze", "cells", 8_000_000, |count| steps(&maze(count))),
    ("maze, at any angle", "cells", 8_000_000, |count| any_angle(&maze(count))),
    ("random walls", "cells", 8_000_000, |count| {
        steps(&taut_scenes::random_walls(count.isqrt(), count.isqrt(), 0.1, 1))
    }),
];

pub fn run(bench: &Bench) -> Result<()> {
    let shapes: Vec<_> = SHAPES.into_iter().filter(|shape| bench.wants(shape.0)).collect();
    if !shapes.is_empty() {
        println!(
            "\n### Large and awkward maps (`awkward`)\n\n\
             Building the map and finding one path from end to end, once. Memory is the map's and \
             its cache's.\n\n\
             | Map | Size | ms | Against a tenth of the size | MB | Against a tenth |\n\
             |---|--:|--:|--:|--:|--:|"
        );
    }
    for (name, unit, size, work) in shapes {
        let (small, large) = (work(size / 10)?, work(size)?);
        let (time, growth) = (figure(large.0 / 1e3), times(large.0 / small.0));
        let (bytes, swelling) =
            (figure(large.1 as f64 / 1e6), times(large.1 as f64 / small.1 as f64));
        println!("| {name} | {size} {unit} | {time} | {growth} | {bytes} | {swelling} |");
    }
    Ok(())
}

fn among(outlines: &[Vec<Point>], ends: [Point; 2], radius: f64) -> Result<Cost> {
    past(outlines.iter().map(Obstacle::polygon), ends, radius)
}

fn past(
    obstacles: impl Iterator<Item = Result<Obstacle, Error>>,
    [from, to]: [Point; 2],
    radius: f64,
) -> Result<Cost> {
    let (micros, done) = timed(|| {
        let world: World = obstacles.collect::<Result<_, _>>()?;
        let path = world.find(Query::new(from, to).radius(radius))?;
        Ok::<_, Error>((world, path))
    });
    let (world, path) = done?;
    ensure!(path.length() > from.distance(to), "nothing is in the way");
    ensure!(world.obstruction(&path).is_none(), "the path is not clear");
    Ok((micros, world.memory_usage() + world.cache_usage()))
}

/// Two points on opposite sides of the circle that the round shapes fill.
const ACROSS: [Point; 2] = [Point::new(-1.5e3, 1.0), Point::new(1.5e3, 0.0)];

/// One of `count` points that are evenly spread round that circle.
fn on_circle(index: usize, count: usize) -> Point {
    let (sin, cos) = (TAU * index as f64 / count as f64).sin_cos();
    Point::new(cos, sin) * 1e3
}

fn round_ring(count: usize, roughness: f64, radius: f64) -> Result<Cost> {
    let mut rng = Rng::new(1);
    let ring =
        (0..count).map(|at| on_circle(at, count) * (1.0 - roughness * rng.between(0.0, 1.0)));
    among(&[ring.collect()], ACROSS, radius)
}

fn star(count: usize) -> Result<Cost> {
    let ring = (0..count).map(|index| on_circle(index, count) * [1.0, 0.5][index % 2]);
    among(&[ring.collect()], ACROSS, 0.0)
}

fn walls_from_one_point(count: usize) -> Result<Cost> {
    let wall = |index| Obstacle::wall([Point::default(), on_circle(index, count)]);
    past((0..count).map(wall), ACROSS, 0.0)
}

fn hedge(count: usize) -> Result<Cost> {
    let circles = (0..count).map(|index| Obstacle::circle([2.0 * index as f64, 0.0], 1.0));
    past(circles, [-5.0, 5.0].map(|y| Point::new(count as f64, y)), 0.0)
}

/// Two points just outside opposite corners of a scene.
fn diagonal(outlines: &[Vec<Point>], margin: f64) -> [Point; 2] {
    let bounds = taut::Bounds::around(outlines.iter().flatten().copied());
    bounds.map_or_else(Default::default, |bounds| {
        [bounds.grown(margin).min, bounds.grown(margin).max]
    })
}

fn copies(count: usize) -> Result<Cost> {
    let one = taut_scenes::convex_polygons(1, 1);
    among(&vec![one[0].clone(); count], diagonal(&one, SPACING), 10.0)
}

fn scattered(count: usize, radius: f64) -> Result<Cost> {
    let outlines = taut_scenes::convex_polygons(count, 1);
    among(&outlines, diagonal(&outlines, SPACING), radius)
}

/// Obstacles of a millimetre or less, against the side of a square of a million kilometres.
fn cluster(count: usize) -> Result<Cost> {
    let mut outlines = taut_scenes::convex_polygons(count, 1);
    outlines.iter_mut().flatten().for_each(|vertex| *vertex = *vertex * 1e-6);
    let ends = diagonal(&outlines, 1e-3);
    let side = ends[0].x - 1e-3;
    let square = [[side, -5e8], [side, 5e8], [-1e9, 5e8], [-1e9, -5e8]];
    outlines.push(square.map(Point::from).to_vec());
    among(&outlines, ends, 0.0)
}

fn maze(cells: usize) -> Cells {
    taut_scenes::maze(cells.isqrt() | 1, cells.isqrt() | 1, 1)
}

/// The first and the last free cell on the diagonal.
fn far_cells(cells: &Cells) -> [[usize; 2]; 2] {
    let is_open = |&step: &usize| !cells.blocked[step * cells.width + step];
    let steps = [(0..cells.width).find(is_open), (0..cells.width).rfind(is_open)];
    steps.map(|step| [step.unwrap_or_default(); 2])
}

fn on_grid(cells: &Cells, ask: impl Fn(&Grid) -> Result<f64, Error>) -> Result<Cost> {
    let (micros, grid) = timed(|| {
        let grid = Grid::from_blocked(cells.width, cells.height, &cells.blocked)?;
        ask(&grid).map(|_| grid)
    });
    let grid = grid?;
    Ok((micros, grid.memory_usage() + grid.cache_usage()))
}

fn steps(cells: &Cells) -> Result<Cost> {
    let [from, to] = far_cells(cells);
    on_grid(cells, |grid| Ok(grid.path(from, to)?.length()))
}

fn any_angle(cells: &Cells) -> Result<Cost> {
    let [from, to] = far_cells(cells).map(|cell| cell.map(|index| index as f64 + 0.5));
    on_grid(cells, |grid| Ok(grid.any_angle()?.path(from, to)?.length()))
}
