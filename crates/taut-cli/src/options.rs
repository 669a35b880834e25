//! Options that several commands share.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use taut::{Filter, Location, Point, Precision};
use taut_formats::{KeepOutExt, Loader, MapExt, PointRow, QueryRow, ScenarioMap};
use taut_map::{Map, Router, Travel, Units};

use crate::{output, pipe};

const READING: &str = "Reading the map";
const AGENT: &str = "The agent";

#[derive(Args)]
pub struct MapFile {
    /// A .taut scene, GeoJSON, WKT, GeoPackage, shapefile, .mesh, OBJ, Moving AI .map, text of # and ., a CSV matrix, PNG, JPEG, PGM, BMP, GeoTIFF, Esri .asc, ROS .yaml or Tiled .tmx
    pub map: PathBuf,
    /// Read polygons as the walkable area instead of as obstacles
    #[arg(long, help_heading = READING)]
    walkable: bool,
    /// Block pixels darker than this grey level (1 to 255, default 128), or matrix cells from this value up
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = READING)]
    threshold: Option<f64>,
    /// Swap free and blocked in an image, a matrix or a layer of tiles
    #[arg(long, help_heading = READING)]
    invert: bool,
    /// Read grey levels or a matrix's numbers as terrain costs
    #[arg(long, help_heading = READING)]
    costs: bool,
    /// Let paths cross the unknown cells of a ROS map
    #[arg(long, help_heading = READING)]
    unknown_free: bool,
    /// A layer of a Tiled map, a GeoPackage or a zip of shapefiles; repeat it to combine several
    #[arg(long, value_name = "NAME", help_heading = READING)]
    layer: Vec<String>,
    /// Read the collision shapes of a Tiled layer's tiles instead of a grid
    #[arg(long, help_heading = READING)]
    shapes: bool,
    /// Block only the tiles and objects of a Tiled map with this true property or class, or all
    #[arg(long, value_name = "PROPERTY", help_heading = READING)]
    solid: Option<String>,
    /// Read coordinates as degrees of longitude and latitude; lengths and radii are then metres
    #[arg(long, conflicts_with = "planar", help_heading = READING)]
    lonlat: bool,
    /// Measure in the map's own coordinates, even if they are degrees or Web Mercator
    #[arg(long, help_heading = READING)]
    planar: bool,
    /// How the coordinates were rounded: exact, f32 or a step such as 0.01 [default: as they suggest]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = READING)]
    precision: Option<Precision>,
    /// Block the cells of a grid under the shapes of a file, or under a ROS mask; repeat it for several
    #[arg(long, value_name = "FILE", help_heading = READING)]
    keep_out: Vec<PathBuf>,
}

impl MapFile {
    pub fn open(&self) -> Result<Map> {
        self.open_for(Floors::default())
    }

    /// The map for a query, with its floors if that names one.
    pub fn open_for(&self, floors: Floors) -> Result<Map> {
        let map = self.load(floors.are_named())?;
        floors.check(&map).map(|()| map)
    }

    /// The map and the queries of a file, in the map's coordinates and on their floors.
    pub fn open_with_queries(&self, file: &Path, floors: Floors) -> Result<(Map, Vec<QueryRow>)> {
        self.open_with_rows(file, taut_formats::open_queries(file), floors)
    }

    /// The same for rows that have been read from a file.
    pub fn open_with_rows(
        &self,
        file: &Path,
        rows: Result<Vec<QueryRow>, taut_formats::Error>,
        floors: Floors,
    ) -> Result<(Map, Vec<QueryRow>)> {
        let names_floor = |row: &QueryRow| row.from_floor.or(row.to_floor).is_some();
        let map = self.load(floors.are_named() || rows.iter().flatten().any(names_floor))?;
        floors.check(&map)?;
        let mut rows = self.queries(&map, file, rows?)?;
        for row in &mut rows {
            row.from_floor = row.from_floor.or(floors.from_floor);
            row.to_floor = row.to_floor.or(floors.to_floor);
        }
        Ok((map, rows))
    }

    fn load(&self, floors: bool) -> Result<Map> {
        let loader = Loader::new()
            .floors(floors)
            .walkable(self.walkable)
            .invert(self.invert)
            .costs(self.costs)
            .unknown_free(self.unknown_free)
            .shapes(self.shapes);
        let loader = self.solid.iter().fold(loader, Loader::solid);
        let loader = self.threshold.into_iter().fold(loader, Loader::threshold);
        let loader = self.precision.into_iter().fold(loader, Loader::precision);
        let units = self.lonlat.then_some(Units::LonLat).or(self.planar.then_some(Units::Planar));
        let loader = units.into_iter().fold(loader, Loader::units);
        let mut map = self.layer.iter().fold(loader, Loader::layer).open(&self.map)?;
        output::note_on(&self.map, map.notes());
        for file in &self.keep_out {
            output::note_on(file, &map.open_keep_out(file).context("--keep-out")?);
        }
        Ok(map)
    }

    /// Refuses the rows of a scenario that was made for another map.
    pub fn check_scenario(&self, map: &Map, file: &Path, rows: &[QueryRow]) -> Result<()> {
        let Some(meant) = rows.first().and_then(|row| row.map.as_deref()) else { return Ok(()) };
        let (ScenarioMap { name, size: [width, height], .. }, shown) = (meant, file.display());
        if let Some(size) = map.grid().map(|grid| [grid.width() as f64, grid.height() as f64]) {
            let [columns, rows] = size;
            ensure!(
                size == meant.size,
                "{shown}: the scenario is for {name:?} of {width} × {height}, and this map is \
                 {columns} × {rows}"
            );
        }
        // Many maps share a size, and a map may have been renamed or converted.
        if self.map.file_stem() != Path::new(name).file_stem() {
            let beside = [file, &self.map].map(|path| path.with_file_name(name));
            let named = beside.iter().filter(|path| path.is_file()).find_map(|p| Map::open(p).ok());
            let is_same =
                |named: &Map| named.grid() == map.grid() && named.bounds() == map.bounds();
            match named {
                Some(named) => ensure!(
                    is_same(&named),
                    "{shown}: the scenario is for {name:?}, which differs from this map"
                ),
                None => output::note_on(file, &[format!("the scenario names the map {name:?}")]),
            }
        }
        Ok(())
    }

    /// The queries of a file, in the map's coordinates.
    fn queries(&self, map: &Map, file: &Path, mut rows: Vec<QueryRow>) -> Result<Vec<QueryRow>> {
        for row in rows.iter_mut().filter(|row| row.is_lonlat) {
            (row.from, row.to) = (self.place(map, file, row.from)?, self.place(map, file, row.to)?);
        }
        let ignored = Filter::ignoring(rows.iter().flat_map(|row| row.ignore.iter()).collect());
        output::note_on(file, map.note_on_unknown_tags(&ignored).as_slice());
        Ok(rows)
    }

    /// The points of a file, in the map's coordinates.
    pub fn points(&self, map: &Map, file: &Path) -> Result<Vec<PointRow>> {
        let mut rows = taut_formats::open_points(file)?;
        for row in &mut rows {
            let other =
                row.crs.as_ref().zip(map.crs()).filter(|(theirs, ours)| !theirs.is_same_as(ours));
            match other {
                Some((theirs, ours)) if theirs.units() != Ok(Units::LonLat) => bail!(
                    "{}: the points are in {theirs}, but the map is in {ours}; save them in the \
                     map's CRS and format",
                    file.display()
                ),
                None if !row.is_lonlat => {}
                _ => row.point = self.place(map, file, row.point)?,
            }
        }
        Ok(rows)
    }

    fn place(&self, map: &Map, file: &Path, degrees: Point) -> Result<Point> {
        let as_given = (self.planar && map.crs().is_none()).then_some(degrees);
        map.frame().lonlat_to_map(degrees).or(as_given).with_context(|| {
            let remedy = match map.crs() {
                Some(crs) => format!("is in {crs}; convert them to that"),
                None => "is planar; if it is in degrees too, give --lonlat or --planar".into(),
            };
            format!(
                "{}: the points are longitudes and latitudes, but the map {remedy}",
                file.display()
            )
        })
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Floors {
    /// The floor of each start that names none [default: 0, or without that the lowest]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    from_floor: Option<i32>,
    /// The floor of each goal that names none [default: 0, or without that the lowest]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to_floor: Option<i32>,
}

impl Floors {
    /// For a command that has no goals.
    pub fn of_starts(from_floor: Option<i32>) -> Self {
        Self { from_floor, to_floor: None }
    }

    pub fn start(self, point: Point) -> Location {
        self.from_floor.map_or(point.into(), |floor| Location::new(point, floor))
    }

    pub fn goal(self, point: Point) -> Location {
        self.to_floor.map_or(point.into(), |floor| Location::new(point, floor))
    }

    fn are_named(self) -> bool {
        self.from_floor.or(self.to_floor).is_some()
    }

    fn check(self, map: &Map) -> Result<()> {
        self.from_floor.map(|floor| map.floor(floor)).transpose().context("--from-floor")?;
        self.to_floor.map(|floor| map.floor(floor)).transpose().context("--to-floor")?;
        Ok(())
    }
}

/// How ends may move.
#[derive(Args)]
pub struct Ends {
    /// Move an end that is blocked or cut off to the nearest point that is not, and print how far
    #[arg(long)]
    nearest: bool,
    /// Move a blocked end by at most D, to the nearest place that has a whole path, and print how far
    #[arg(long, value_name = "D", allow_negative_numbers = true, conflicts_with = "nearest")]
    snap: Option<f64>,
}

impl Ends {
    pub fn may_move(&self) -> bool {
        self.nearest || self.snap.is_some()
    }

    /// The agent's options and these, once they are known to suit the map.
    pub fn travel(&self, agent: &Agent, map: &Map) -> Result<Travel> {
        let travel = agent.travel(map)?.nearest(self.nearest).snap(self.snap);
        map.router(travel.clone())?;
        Ok(travel)
    }
}

#[derive(Args)]
pub struct Agent {
    /// Keep this far from everything; on a grid it implies --moves any
    #[arg(long, value_name = "R", default_value_t = 0.0, allow_negative_numbers = true, help_heading = AGENT)]
    pub radius: f64,
    /// How to move on a grid [default: eight, or hex on hexagons]
    #[arg(long, value_name = "M", value_parser = PossibleValuesParser::new(Travel::move_names()), help_heading = AGENT)]
    moves: Option<String>,
    /// Cover N × N cells of a grid, placed by the one of lowest x and y
    #[arg(long, value_name = "N", help_heading = AGENT)]
    size: Option<usize>,
    /// For steps on a grid, take the fewest changes of direction among the cheapest paths
    #[arg(long, help_heading = AGENT)]
    fewest_turns: bool,
    /// Pass through obstacles with this tag, and take no link with it; repeat it for several
    #[arg(long, value_name = "TAG", help_heading = AGENT)]
    ignore: Vec<String>,
    /// Give terrain with this tag another cost; repeat it for several
    #[arg(long, value_name = "TAG=C", value_parser = tag_cost, help_heading = AGENT)]
    cost: Vec<(String, f64)>,
    /// Across terrain, cost at most this share more than the least [default: 0.01]
    #[arg(long, value_name = "F", allow_negative_numbers = true, help_heading = AGENT)]
    pub accuracy: Option<f64>,
    /// Keep this far from everything where there is room, and the middle where there is not; on a grid it implies --moves any
    #[arg(long, value_name = "C", default_value_t = 0.0, allow_negative_numbers = true, help_heading = AGENT)]
    clearance: f64,
}

impl Agent {
    /// The options as given, once they are known to suit the map.
    pub fn travel(&self, map: &Map) -> Result<Travel> {
        let travel = self.size.into_iter().fold(Travel::new().radius(self.radius), Travel::size);
        let travel =
            self.moves.as_ref().and_then(|name| travel.clone().moves_named(name)).unwrap_or(travel);
        let travel = self.ignore.iter().fold(travel, Travel::ignore);
        let travel = self.cost.iter().fold(travel, |travel, (tag, cost)| travel.cost(tag, *cost));
        let travel =
            self.accuracy.into_iter().fold(travel.clearance(self.clearance), Travel::accuracy);
        let travel = travel.fewest_turns(self.fewest_turns);
        map.router(travel.clone())?;
        if let Some(note) = map.note_on_unknown_tags(travel.get_filter()) {
            output::tell(format_args!("note: {note}"));
        }
        Ok(travel)
    }

    /// The rows with the same radius together, each group with the rows' places in the file.
    pub fn by_radius(&self, rows: &[QueryRow]) -> Vec<(Vec<usize>, Vec<QueryRow>)> {
        let mut groups = BTreeMap::<u64, (Vec<usize>, Vec<QueryRow>)>::new();
        for (place, mut row) in rows.iter().cloned().enumerate() {
            let (places, rows) =
                groups.entry(row.radius.get_or_insert(self.radius).to_bits()).or_default();
            places.push(place);
            rows.push(row);
        }
        groups.into_values().collect()
    }
}

#[derive(Args)]
pub struct Prepare {
    /// Prepare the map first, which makes many queries much faster
    #[arg(long = "prepare")]
    pub is_wanted: bool,
    /// Fail rather than let --prepare use more than this many MiB [default: 4096]
    #[arg(long, value_name = "MIB", requires = "is_wanted")]
    memory_limit: Option<usize>,
}

impl Prepare {
    pub fn apply<'a>(&self, router: Router<'a>) -> Result<Router<'a>> {
        const WHOLE: u64 = 1000;
        if !self.is_wanted {
            return Ok(router);
        }
        ensure!(
            !router.is_approximate(),
            "--prepare cannot serve paths at any angle across terrain; do without"
        );
        let bar = output::progress("preparing", WHOLE);
        let bytes = self.memory_limit.map(|mebibytes| mebibytes.saturating_mul(1 << 20));
        let prepared = router.prepare_with(bytes, |fraction| {
            bar.set_position((fraction * WHOLE as f64) as u64);
            if pipe::is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        prepared.context("--prepare failed; raise --memory-limit or do without")
    }
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        const MOST: usize = 1024;
        let count = self.threads.map_or(0, |count| count.get().min(MOST));
        Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build_global()?)
    }
}

pub fn tag_cost(text: &str) -> Result<(String, f64), &'static str> {
    let parts = text.rsplit_once('=').filter(|(tag, _)| !tag.trim().is_empty());
    parts
        .and_then(|(tag, cost)| Some((tag.trim().to_owned(), cost.trim().parse().ok()?)))
        .ok_or("expected a tag and a cost, such as mud=2.5")
}

pub fn point(text: &str) -> Result<Point, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let parts = text.trim_matches(['(', ')', '[', ']']).split_once(',');
    parts
        .and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)))
        .ok_or("expected two numbers with a comma between them, such as -3,4.5")
}
