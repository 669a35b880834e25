//! What filters cost: gates that some agents pass, a filter for each agent, and very many tags.

use std::f64::consts::TAU;

use anyhow::{Context, Result, ensure};
use taut::{Counters, Filter, Obstacle, ObstacleId, Point, Pose, World};
use taut_formats::{Map, QueryRow, Travel};
use taut_scenes::{Rng, SPACING};

use crate::bench::{Bench, best_of, open, timed};
use crate::polygons::MESHES;
use crate::table::Target::AtMost;
use crate::table::{Table, figure, times};

const ROUNDS: usize = 3;
const TARGET: f64 = 1.5;
const GATES: usize = 50;
/// Each gate has one, and there is a filter for each set of them.
const KEYS: [&str; 3] = ["red", "green", "blue"];
/// The widest passage that a gate closes, which is also the length of one in the open.
const GATE_WIDTH: f64 = 8.0;
const AGENTS: usize = 100;
const QUERIES_PER_FRAME: usize = 20;
const BODY_RADIUS: f64 = 0.4;
const BUILDINGS: usize = 100_000;
const SHORT_QUERIES: usize = 2_000;
/// One answer in so many is compared with that of a world from which the obstacles are removed.
const CHECK_STEP: usize = 100;

/// A query, and the filter that it is asked with.
type Ask = (Point, Point, Filter);

/// Makes the side without filters, and the side with them.
type Case = fn() -> Result<[Side; 2]>;

#[derive(Clone, Copy, PartialEq)]
enum Placing {
    Anywhere,
    AcrossPaths,
    InPassages,
}

pub fn run(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "A query with a filter, over one without (`filters`)",
        format!(
            "Through the facade, from an empty cache, best of {ROUNDS}. `gates`: {GATES} walls with \
             one of {} tags stand in scene_mp_2p_01, and a filter for each set of tags takes turns. \
             They are {GATE_WIDTH} long and stand anywhere, or across a query's path in the open, or \
             they close passages on such paths, which lengthens many and cuts some off. The \
             other side has no gates. `bodies`: each of {AGENTS} agents ignores its own body, and \
             all move once in {QUERIES_PER_FRAME} queries. `buildings`: each ignores the one that it \
             walks into. In both, the other side ends its paths just outside. `tags`: short queries \
             among {BUILDINGS} polygons, against a world that has no tags and lacks the ignored ones. \
             One answer in {CHECK_STEP} is checked against a world without what it ignores.",
            KEYS.len()
        ),
        &["Case", "Without µs", "With µs", "Expansions without", "Expansions with", "Time"],
    );
    let cases: [(&str, Case); 7] = [
        ("gates anywhere", || gates(Placing::Anywhere)),
        ("gates across paths", || gates(Placing::AcrossPaths)),
        ("gates in passages", || gates(Placing::InPassages)),
        ("bodies", bodies),
        ("buildings", buildings),
        ("tags on all, none ignored", || many_tags(Filter::new())),
        ("tags on all, half ignored", || many_tags(Filter::new().ignore("shed"))),
    ];
    for (name, make) in cases.into_iter().filter(|case| bench.wants(case.0)) {
        let [plain, filtered] = make()?;
        filtered.check().context(name)?;
        let figures @ [without, _, with, _] = best_of(ROUNDS, || {
            let ([a, b], [c, d]) = (plain.measure()?, filtered.measure()?);
            Ok([a, b, c, d])
        })?;
        let ([a, b, c, d], ratio) = (figures.map(figure), with / without);
        table.row(&[&name, &a, &c, &b, &d, &times(ratio)], ratio, AtMost(TARGET));
    }
    Ok(())
}

/// One side of a comparison.
struct Side {
    world: World,
    asks: Vec<Ask>,
    /// The obstacles that move a little in each frame.
    movers: Vec<ObstacleId>,
}

impl Side {
    fn still(world: World, asks: Vec<Ask>) -> Self {
        Self { world, asks, movers: Vec::new() }
    }

    /// The mean microseconds and expansions of a query.
    fn measure(&self) -> Result<[f64; 2]> {
        let mut map = Map::from(self.world.clone());
        map.set_cache_limit(256 << 20);
        let mut frame = |number: usize, asks: &[Ask]| {
            let pose = Pose::new([0.01 * (number % 2) as f64, 0.0], 0.0);
            map.set_poses(self.movers.iter().map(|&id| (id, pose)))?;
            for (from, to, filter) in asks {
                let _ = map.router(Travel::new().filter(filter.clone()))?.find(*from, *to);
            }
            anyhow::Ok(())
        };
        (0..4).try_for_each(|number| frame(number, &[]))?;
        let mut frames = self.asks.chunks(QUERIES_PER_FRAME).enumerate();
        let ask_all = || frames.try_for_each(|(number, asks)| frame(number, asks));
        let (micros, (done, counters)) = timed(|| Counters::measure(ask_all));
        done.map(|()| {
            [micros, counters.expansions() as f64].map(|sum| sum / self.asks.len() as f64)
        })
    }

    fn check(&self) -> Result<()> {
        let mut reference: Option<(&Filter, World)> = None;
        for (index, (from, to, filter)) in self.asks.iter().enumerate() {
            let found = self.world.filtered(filter).path(*from, *to).map(|path| path.length());
            // The extra step brings each filter round.
            if index % (CHECK_STEP + 1) == 0 {
                reference.take_if(|(known, _)| *known != filter);
                let (_, world) =
                    reference.get_or_insert_with(|| (filter, without(&self.world, filter)));
                let expected = world.path(*from, *to).map(|path| path.length());
                let is_close =
                    matches!((&found, &expected), (Ok(a), Ok(b)) if (a - b).abs() <= 1e-9 * b);
                ensure!(
                    is_close || found == expected,
                    "query {index}: {found:?}, not {expected:?}"
                );
            }
        }
        Ok(())
    }
}

/// A world with no tags, and without what a filter ignores.
fn without(world: &World, filter: &Filter) -> World {
    let mut rest = world.clone();
    for id in world.ids() {
        let _ = match world.tags(id).is_ok_and(|tags| filter.ignores(id, tags)) {
            true => rest.remove(id).map(drop),
            false => rest.set_tags(id, taut::Tags::new()),
        };
    }
    rest
}

fn level() -> Result<(World, Vec<QueryRow>)> {
    let [_, file, queries] = MESHES[0];
    let (map, rows) = open(file, queries)?;
    Ok((map.into_world()?, rows))
}

fn gates(placing: Placing) -> Result<[Side; 2]> {
    let ((plain, rows), mut rng) = (level()?, Rng::new(1));
    let (mut world, mut middles) = (plain.clone(), Vec::<Point>::new());
    let (bounds, in_passages) =
        (plain.bounds().context("no bounds")?, placing == Placing::InPassages);
    while middles.len() < GATES {
        let row = &rows[rng.below(rows.len())];
        let path = plain.path(row.from, row.to)?;
        let along = rng.between(0.0, path.length());
        let (at, heading) = match placing {
            Placing::Anywhere => (rng.point_in(bounds), rng.between(0.0, TAU)),
            _ => (path.point_at(along), path.heading_at(along)),
        };
        let across = Point::new(-heading.sin(), heading.cos());
        let reach = |side: f64| {
            let hit = plain.cast(at, at + across * (side * GATE_WIDTH), 0.0)?;
            anyhow::Ok(hit.map_or(GATE_WIDTH, |hit| hit.distance()))
        };
        let sides = [reach(1.0)?, reach(-1.0)?];
        let [left, right] = match sides[0] + sides[1] < GATE_WIDTH {
            true if in_passages => sides.map(|side| side + 0.1),
            false if !in_passages => [0.5 * GATE_WIDTH; 2],
            _ => continue,
        };
        if middles.iter().all(|other| other.distance(at) > GATE_WIDTH) {
            let gate = world.insert(Obstacle::wall([at + across * left, at - across * right])?);
            world.set_tags(gate, KEYS[middles.len() % KEYS.len()])?;
            middles.push(at);
        }
    }
    let keys =
        |set: usize| (0..KEYS.len()).filter(move |key| set >> key & 1 == 1).map(|key| KEYS[key]);
    let filters =
        Vec::from_iter((0..1 << KEYS.len()).map(|set| Filter::ignoring(keys(set).collect())));
    let asks = |filters: &[Filter]| {
        rows.iter()
            .zip(filters.iter().cycle())
            .map(|(row, it)| (row.from, row.to, it.clone()))
            .collect()
    };
    Ok([Side::still(plain, asks(&[Filter::new()])), Side::still(world, asks(&filters))])
}

/// A circle at the start of some of the level's queries. Each query runs between the middle of one,
/// which it ignores, and its own goal. The other side starts just outside.
fn circles_at_starts(radius: f64) -> Result<[Side; 2]> {
    let (mut world, rows) = level()?;
    let mut circles = Vec::new();
    for row in rows.iter().step_by(3) {
        if circles.len() < AGENTS && world.is_free(row.from, 2.0 * radius)? {
            circles.push((row.from, world.insert(Obstacle::circle(row.from, radius)?)));
        }
    }
    let pairs = || circles.iter().cycle().zip(&rows);
    let outside =
        |at: Point, to: Point| at + (to - at) * (1.1 * radius / at.distance(to).max(radius));
    let plain = pairs().map(|(&(at, _), row)| (outside(at, row.to), row.to, Filter::new()));
    let filtered = pairs().map(|(&(at, id), row)| (at, row.to, Filter::new().ignore_id(id)));
    let movers = Vec::from_iter(circles.iter().map(|circle| circle.1));
    let side = |asks| Side { world: world.clone(), asks, movers: movers.clone() };
    Ok([side(plain.collect()), side(filtered.collect())])
}

fn bodies() -> Result<[Side; 2]> {
    circles_at_starts(BODY_RADIUS)
}

fn buildings() -> Result<[Side; 2]> {
    let reversed = |(from, to, filter): Ask| (to, from, filter);
    let sides = circles_at_starts(3.0 * BODY_RADIUS)?;
    Ok(sides.map(|side| Side::still(side.world, side.asks.into_iter().map(reversed).collect())))
}

fn many_tags(filter: Filter) -> Result<[Side; 2]> {
    let (mut world, mut rng) = (World::new(), Rng::new(1));
    let polygons = taut_scenes::convex_polygons(BUILDINGS, 1).into_iter().map(Obstacle::polygon);
    for id in world.insert_all(polygons.collect::<Result<Vec<_>, _>>()?) {
        world.set_tags(id, ["building", if rng.chance(0.5) { "shed" } else { "house" }])?;
    }
    let bounds = world.bounds().context("no bounds")?;
    let step = Point::new(30.0 * SPACING, 10.0 * SPACING);
    let starts = std::iter::repeat_with(|| rng.point_in(bounds));
    let is_free =
        |at: &Point| [*at, *at + step].iter().all(|&end| world.is_free(end, 0.0) == Ok(true));
    let starts = Vec::from_iter(starts.filter(is_free).take(SHORT_QUERIES));
    let asks = |filter: &Filter| starts.iter().map(|&at| (at, at + step, filter.clone())).collect();
    Ok([
        Side::still(without(&world, &filter), asks(&Filter::new())),
        Side::still(world, asks(&filter)),
    ])
}
