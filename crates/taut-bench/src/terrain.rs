//! Terrain beside A* on a raster, and the price of clearance.

use anyhow::{Context, Result};
use taut::{Bounds, Point, Query, World};
use taut_formats::{Map, MapExt};
use taut_scenes::Rng;

use crate::bench::{Bench, best, corpus, open, timed};
use crate::table::{Table, Target, figure, times};

/// The cells along each side of the raster.
const SIDE: i32 = 1000;
/// Costs as whole numbers, which are what the pathfinding crate is fastest with.
const UNITS: f64 = 1000.0;
const CLEARANCE_QUERIES: usize = 200;

pub fn run(bench: &Bench) -> Result<()> {
    raster(bench)?;
    clearance(bench)
}

/// The cost at the centre of each cell where the agent fits, and otherwise 0.
struct Raster {
    area: Bounds,
    costs: Vec<u32>,
    least: u32,
}

impl Raster {
    fn new(world: &World, radius: f64) -> Result<Self> {
        let area = world.boundary().first().context("the map has no boundary")?.bounds();
        let least = (world.least_cost() * UNITS) as u32;
        let mut raster = Self { area, costs: Vec::new(), least };
        for cell in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let at = raster.center(cell);
            let cost = if world.is_free(at, radius)? { world.cost_at(at)? } else { 0.0 };
            raster.costs.push((cost * UNITS) as u32);
        }
        Ok(raster)
    }

    fn center(&self, (x, y): (i32, i32)) -> Point {
        let cells = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        self.area.min + cells * (self.area.width() / f64::from(SIDE))
    }

    fn cost(&self, x: i32, y: i32) -> u32 {
        let is_inside = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        if is_inside { self.costs[(y * SIDE + x) as usize] } else { 0 }
    }

    /// The nearest free cell about a point.
    fn cell(&self, point: Point) -> Option<(i32, i32)> {
        let at = (point - self.area.min) * (f64::from(SIDE) / self.area.width());
        let near = (0..9).map(|index| (at.x as i32 + index % 3 - 1, at.y as i32 + index / 3 - 1));
        let distance = |cell: &(i32, i32)| self.center(*cell).distance(point);
        near.filter(|&(x, y)| self.cost(x, y) > 0)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// `pathfinding::astar` with eight moves, and the octile distance at the least cost.
    fn path(&self, from: Point, to: Point) -> Option<Vec<(i32, i32)>> {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        const STRAIGHT: u32 = 70;
        const DIAGONAL: u32 = 99;
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let successors = |&(x, y): &(i32, i32)| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let there = self.cost(x + dx, y + dy);
                let is_legal = there > 0 && self.cost(x + dx, y) > 0 && self.cost(x, y + dy) > 0;
                let length = if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
                is_legal.then(|| ((x + dx, y + dy), length * (self.cost(x, y) + there) / 2))
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(to.0), y.abs_diff(to.1));
            self.least * (STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy))
        };
        Some(pathfinding::prelude::astar(&from, successors, octile, |cell| *cell == to)?.0)
    }
}

/// What a polyline of short steps costs on the polygons, by the midpoint rule.
fn cost_of(world: &World, points: &[Point]) -> Result<f64> {
    const PARTS: u32 = 32;
    let mut total = 0.0;
    for pair in points.windows(2) {
        let step = (pair[1] - pair[0]) / f64::from(PARTS);
        for part in 0..PARTS {
            total += step.length() * world.cost_at(pair[0] + step * (f64::from(part) + 0.5))?;
        }
    }
    Ok(total)
}

fn raster(bench: &Bench) -> Result<()> {
    let mut speed = Table::new(
        "Terrain",
        "Mean milliseconds of the queries of `options/terrain` that have a path, beside \
         `pathfinding::astar` with eight moves on a raster of 1,000 cells a side, which is made \
         beforehand.",
        &["Radius", "taut", "pathfinding", "Faster"],
    );
    let mut costs = Vec::new();
    for radius in [0.0, 0.8] {
        if !bench.wants(&format!("raster {radius}")) {
            continue;
        }
        let (map, mut rows) = open("options/terrain.geojson", "options/terrain.csv")?;
        rows.retain(|row| {
            row.radius == Some(radius) && row.expected.and_then(|it| it.length()).is_some()
        });
        let world = map.into_world()?;
        let (raster, mut own) = (Raster::new(&world, radius)?, Vec::new());
        let [ours] = best(|| {
            let find = |row: &taut_formats::QueryRow| {
                world.find(Query::new(row.from, row.to).radius(radius))
            };
            let (micros, paths) = timed(|| rows.iter().map(find).collect::<Result<Vec<_>, _>>());
            own = paths?;
            Ok([micros])
        })?;
        let (theirs, paths) =
            timed(|| Vec::from_iter(rows.iter().map(|row| raster.path(row.from, row.to))));
        let [our_mean, their_mean] =
            [ours, theirs].map(|micros| figure(micros / 1e3 / rows.len() as f64));
        let ratio = theirs / ours;
        speed.row(&[&radius, &our_mean, &their_mean, &times(ratio)], ratio, Target::AtLeast(10.0));

        let (mut by_raster, mut by_corpus) = (Vec::new(), Vec::new());
        for ((row, own), cells) in rows.iter().zip(own).zip(paths) {
            let centers =
                cells.context("the raster has no path")?.into_iter().map(|it| raster.center(it));
            let points = Vec::from_iter([row.from].into_iter().chain(centers).chain([row.to]));
            by_raster.push(own.cost() / cost_of(&world, &points)?);
            by_corpus.extend(row.expected.and_then(|it| Some(own.cost() / it.length()?)));
        }
        costs.push((format!("The raster's, radius {radius}"), by_raster, 0.0));
        costs.push((format!("The corpus's, radius {radius}"), by_corpus, 1.0));
    }

    let mut table = Table::new(
        "Terrain's costs",
        "By how many percent taut's paths cost more than others. The raster's paths are priced on \
         the polygons. The corpus's answers are upper bounds, within 0.25% of the least.",
        &["Beside", "Mean", "Worst"],
    );
    for (name, ratios, most) in costs {
        let percents = ratios.iter().map(|ratio| 100.0 * (ratio - 1.0));
        let mean = percents.clone().sum::<f64>() / ratios.len() as f64;
        let worst = percents.fold(f64::NEG_INFINITY, f64::max);
        table.row(
            &[&name, &format!("{mean:+.3}"), &format!("{worst:+.3}")],
            worst,
            Target::AtMost(most),
        );
    }
    Ok(())
}

fn clearance(bench: &Bench) -> Result<()> {
    const RADIUS: f64 = 0.113;
    let mut table = Table::new(
        "Clearance",
        format!(
            "Mean microseconds of {CLEARANCE_QUERIES} seeded queries that have a path, for a radius \
             of {RADIUS} m, with a warm cache."
        ),
        &["Map", "Clearance", "Without", "With", "Ratio"],
    );
    for (name, clearance) in ["tb3_sandbox", "depot"]
        .into_iter()
        .flat_map(|it| [0.3, 0.5, 1.0].map(|clearance| (it, clearance)))
    {
        if !bench.wants(&format!("clearance {name} {clearance}")) {
            continue;
        }
        let world = Map::open(corpus(&format!("ros/{name}.yaml"))?)?.into_world()?;
        let (area, mut rng) = (world.bounds().context("the map is empty")?, Rng::new(1));
        let ends = std::iter::repeat_with(|| rng.point_in(area));
        let mut ends = ends.filter(|&end| world.is_free(end, RADIUS) == Ok(true));
        let queries =
            std::iter::from_fn(|| Some(Query::new(ends.next()?, ends.next()?).radius(RADIUS)));
        let queries = queries.filter(|query| world.find(query.clone()).is_ok());
        let queries = Vec::from_iter(queries.take(CLEARANCE_QUERIES));
        let mean = |clearance| {
            let ask = |query: &Query| world.find(query.clone().clearance(clearance));
            let (micros, paths) = timed(|| queries.iter().map(ask).collect::<Result<Vec<_>, _>>());
            paths.map(|_| micros / queries.len() as f64)
        };
        let [without, with] = best(|| Ok([mean(0.0)?, mean(clearance)?]))?;
        let ratio = with / without;
        table.row(
            &[&name, &clearance, &figure(without), &figure(with), &times(ratio)],
            ratio,
            Target::AtMost(10.0),
        );
    }
    Ok(())
}
