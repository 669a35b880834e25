//! Times a file of queries on one thread, under several kinds of use.

mod boxes;
mod edits;
mod plain;
mod square;
mod timings;

use std::cell::OnceCell;
use std::fmt;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use taut_formats::{Map, QueryRow, Travel};
use taut_scenes::Rng;

use self::boxes::{Buildings, Movers, open_places};
use self::edits::Edits;
use self::plain::Plain;
use self::square::Square;
pub use self::timings::Timings;
use crate::answers::{Outcome, Routers, settle, travel_of};

/// The agent's radius in `play` and the workloads built on it.
pub const PLAY_RADIUS: f64 = 0.4;
/// The least and greatest radius in `radii`. The queries of `play` have a path at the greatest.
const RADII: [f64; 2] = [0.35, 0.45];
/// The most queries that `play` asks.
const PLAY_QUERIES: usize = 600;
/// `cold` asks one query in so many.
const COLD_STEP: usize = 10;
/// The number of movers in `movers`, unless another is asked for.
pub const DEFAULT_MOVERS: usize = 100;
/// The number of movers in `clicks`.
const CLICKS_MOVERS: usize = 2;
const SEED: u64 = 1;

/// Which queries are asked, and what happens to the map between them. It all counts in their time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Workload {
    /// The map is built once
    Static,
    /// The map is built again from plain lists before each query
    Rebuild,
    /// A square of 1% of the map's width moves to the middle of the previous path
    Move,
    /// Every tenth query, each with an empty cache
    Cold,
    /// 600 queries that have a path at radius 0.45, asked at radius 0.4 with nearest
    Play,
    /// As play, but each query has its own radius, from 0.35 to 0.45
    Radii,
    /// As play, among boxes that all move once every 20 queries
    Movers,
    /// As play, and after each query a box is put on its path
    Building,
    /// Every query, at radius 0.4 with nearest
    CutOff,
    /// As play with 2 movers, but the goals are anywhere in the map's bounds
    Clicks,
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

impl Workload {
    /// Runs once, with the default settings.
    pub fn run(self, map: &Map, travel: Travel, rows: &[QueryRow]) -> Result<Timings> {
        Fixture::new(map, travel, rows)?.run(self)
    }

    /// Whether it asks with `nearest`, at radii of its own.
    fn sets_agent(self) -> bool {
        !matches!(self, Self::Static | Self::Rebuild | Self::Move | Self::Cold)
    }
}

/// A query that has just been answered, and the map as it then stood.
pub struct Answer<'a> {
    /// How many queries came before it.
    pub index: usize,
    /// How many the workload asks.
    pub count: usize,
    /// The query. Its expected answer is the file's.
    pub row: &'a QueryRow,
    /// The answer.
    pub outcome: Outcome,
    map: &'a Map,
    travel: Travel,
}

impl Answer<'_> {
    /// What a map that is built afresh, with no history, answers.
    pub fn afresh(&self) -> Result<Outcome> {
        let map = Plain::of(self.map)?.build(self.map)?;
        let found = map.router(self.travel.clone())?.find(self.row.ends()[0], self.row.ends()[1]);
        Ok(settle(found)?.map(|route| route.cost()))
    }
}

/// A map and its queries, on which workloads are run.
pub struct Fixture<'a> {
    map: &'a Map,
    plain: Plain,
    travel: Travel,
    rows: &'a [QueryRow],
    /// The queries of `play`, once they have been chosen.
    playable: OnceCell<Vec<QueryRow>>,
    /// The agent's radius in `play`. All other radii and sizes grow with it.
    pub radius: f64,
    /// The number of movers in `movers`.
    pub movers: usize,
}

impl<'a> Fixture<'a> {
    /// A fixture with the default radius and number of movers.
    pub fn new(map: &'a Map, travel: Travel, rows: &'a [QueryRow]) -> Result<Self> {
        let (plain, playable) = (Plain::of(map)?, OnceCell::new());
        Ok(Self { map, plain, travel, rows, playable, radius: PLAY_RADIUS, movers: DEFAULT_MOVERS })
    }

    /// Asks each of a workload's queries once, on a copy of the map that is built within the timing.
    pub fn run(&self, workload: Workload) -> Result<Timings> {
        self.run_with(workload, |_| Ok(()))
    }

    /// As [`run`](Self::run). `inspect` sees each answer while the clock is stopped.
    pub fn run_with(
        &self,
        workload: Workload,
        mut inspect: impl FnMut(Answer<'_>) -> Result<()>,
    ) -> Result<Timings> {
        let mut rng = Rng::new(SEED);
        let named = || format!("--workload {workload}");
        let centers = self.mover_centers(workload, &mut rng).with_context(named)?;
        let rows = self.rows(workload, &mut rng).with_context(named)?;
        Routers::new(self.map, self.travel.clone(), &rows)?;

        let (mut timings, mut start) = (Timings::default(), Instant::now());
        let mut map = self.plain.build(self.map)?;
        let mut edits = match (workload, map.world_mut()) {
            (Workload::Rebuild, _) => Edits::Rebuild(&self.plain),
            (Workload::Move, _) => Edits::Square(Square::add_to(&mut map)?),
            (Workload::Cold, _) => Edits::EmptyCache,
            (Workload::Movers | Workload::Clicks, Some(world)) => {
                Edits::Movers(Movers::add_to(world, &centers, self.unit())?)
            }
            (Workload::Building, _) => Edits::Buildings(Buildings::new(self.unit(), rng)?, None),
            _ => Edits::None,
        };
        for (index, row) in rows.iter().enumerate() {
            let travel = travel_of(row, self.travel.clone()).nearest(workload.sets_agent());
            let outcome = timings.record(start, || {
                edits.apply(&mut map, index)?;
                let [from, to] = row.ends();
                let found = settle(map.router(travel.clone())?.find(from, to))?;
                Ok(found.inspect(|route| edits.observe(route)))
            })?;
            inspect(Answer { index, count: rows.len(), row, outcome, map: &map, travel })?;
            start = Instant::now();
        }
        timings.record_memory(&map);
        Ok(timings)
    }

    /// The factor on every radius and size.
    fn unit(&self) -> f64 {
        self.radius / PLAY_RADIUS
    }

    /// Where the workload's movers circle. Fails if it has boxes and the map is a grid.
    fn mover_centers(&self, workload: Workload, rng: &mut Rng) -> Result<Vec<taut::Point>> {
        let count = match workload {
            Workload::Movers => self.movers,
            Workload::Clicks => CLICKS_MOVERS,
            Workload::Building => 0,
            _ => return Ok(Vec::new()),
        };
        let Some(world) = self.map.world() else {
            bail!("its boxes turn, so it needs polygons; convert the grid to GeoJSON first")
        };
        if count == 0 { Ok(Vec::new()) } else { open_places(world, count, self.unit(), rng) }
    }

    /// The queries that a workload asks.
    fn rows(&self, workload: Workload, rng: &mut Rng) -> Result<Vec<QueryRow>> {
        let mut rows = match workload {
            Workload::Static | Workload::Rebuild | Workload::Move => return Ok(self.rows.to_vec()),
            Workload::Cold => return Ok(self.rows.iter().step_by(COLD_STEP).cloned().collect()),
            Workload::CutOff => self.rows.to_vec(),
            _ => self.playable()?.to_vec(),
        };
        let bounds = self.map.bounds();
        for row in &mut rows {
            row.radius = Some(match workload {
                Workload::Radii => rng.between(RADII[0], RADII[1]) * self.unit(),
                _ => self.radius,
            });
            if let (Workload::Clicks, Some(bounds)) = (workload, bounds) {
                (row.to, row.expected) = (rng.point_in(bounds), None);
            }
        }
        Ok(rows)
    }

    /// Rows that have a path at the greatest radius, spread evenly over the file.
    fn playable(&self) -> Result<&[QueryRow]> {
        if let Some(rows) = self.playable.get() {
            return Ok(rows);
        }
        let radius = RADII[1] * self.unit();
        let router = self.map.router(self.travel.clone().radius(radius))?;
        let has_path = |row: &&QueryRow| router.find(row.ends()[0], row.ends()[1]).is_ok();
        let all: Vec<&QueryRow> = self.rows.iter().filter(has_path).collect();
        ensure!(!all.is_empty(), "no query has a path at radius {radius}; try a smaller --radius");
        let count = all.len().min(PLAY_QUERIES);
        let spread = (0..count).map(|index| all[index * all.len() / count].clone());
        Ok(self.playable.get_or_init(|| spread.collect()))
    }
}
