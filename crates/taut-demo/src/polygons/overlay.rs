//! Lines that the library works out for the part of the world that is in view, a tile at a time.

use std::collections::HashSet;
use std::time::Duration;

use taut::{Bounds, Error, Filter, Piece, Point, World};
use web_time::Instant;

use crate::agent::{Options, SLICE};
use crate::stage::Stage;

type Compute = fn(&World, f64, Bounds, &mut dyn FnMut() -> bool) -> Result<Vec<Piece>, Error>;

/// A tile of about this many vertices usually fits into a slice.
const TILE_VERTICES: usize = 400;
/// A tile that overruns is quartered this often. After that it gets more time instead.
const MOST_SPLITS: u32 = 4;
/// The margin round the view, as a share of its width, so that a short pan needs no new lines.
const MARGIN: f64 = 0.1;

pub struct Overlay {
    compute: Compute,
    /// With more than this in view, the lines would be a blur.
    max_vertices: usize,
    job: Option<Job>,
    /// The last job's lines, until the next is done.
    outdated: Vec<Piece>,
}

/// What the lines depend on, apart from the area.
#[derive(PartialEq)]
struct Subject {
    edition: u64,
    floor: i32,
    radius: f64,
    filter: Filter,
}

struct Job {
    subject: Subject,
    area: Bounds,
    is_too_much: bool,
    /// The tiles that are left, each with how often it has overrun.
    tiles: Vec<(Bounds, u32)>,
    pieces: Vec<Piece>,
    /// Those pieces' ends, since a piece comes with each tile that it is near.
    seen: HashSet<[u64; 5]>,
}

impl Overlay {
    pub fn margins() -> Self {
        Self::new(
            |world, radius, tile, stop| world.inflated_outlines_in(radius, tile, stop),
            20_000,
        )
    }

    pub fn graph() -> Self {
        Self::new(|world, radius, tile, stop| world.tangent_graph_in(radius, tile, stop), 6_000)
    }

    fn new(compute: Compute, max_vertices: usize) -> Self {
        Self { compute, max_vertices, job: None, outdated: Vec::new() }
    }

    pub fn has_too_much_in_view(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.is_too_much)
    }

    /// The lines, and whether they are up to date.
    pub fn pieces(&self) -> (&[Piece], bool) {
        match &self.job {
            Some(job) if job.tiles.is_empty() => (&job.pieces, true),
            Some(job) if self.outdated.is_empty() => (&job.pieces, false),
            _ => (&self.outdated, false),
        }
    }

    /// Works on the lines for half a slice, as there are two overlays.
    pub fn follow(&mut self, stage: &Stage, view: Bounds, options: &Options) {
        let (edition, floor) = (stage.map().edition(), stage.floor());
        let subject = Subject { edition, floor, radius: options.radius, filter: options.filter() };
        let holds = |job: &Job| {
            let is_zoomed_in =
                view.width() < job.area.width() * if job.is_too_much { 0.7 } else { 0.3 };
            job.subject == subject && job.area.union(view) == job.area && !is_zoomed_in
        };
        if !self.job.as_ref().is_some_and(holds) {
            if let Some(old) = self.job.take().filter(|old| old.tiles.is_empty()) {
                self.outdated = if old.subject.floor == floor { old.pieces } else { Vec::new() };
            }
            self.job = Some(Job::new(subject, stage, view, self.max_vertices));
        }
        if let Some(job) = self.job.as_mut().filter(|job| !job.tiles.is_empty()) {
            stage.with_filtered(&options.filter(), |world| job.run(world, self.compute));
        }
    }
}

impl Job {
    fn new(subject: Subject, stage: &Stage, view: Bounds, max_vertices: usize) -> Self {
        let area = view.grown(MARGIN * view.width());
        let vertices = stage.vertices_in(area);
        let is_too_much = vertices > max_vertices;
        let side = if is_too_much { 0 } else { 1 + (vertices / TILE_VERTICES).isqrt() as u32 };
        let tiles = tiles(area, side).map(|tile| (tile, 0)).collect();
        Self { subject, area, is_too_much, tiles, pieces: Vec::new(), seen: HashSet::new() }
    }

    fn run(&mut self, world: &World, compute: Compute) {
        let frame = Instant::now();
        while frame.elapsed() < SLICE / 2
            && let Some((tile, overruns)) = self.tiles.pop()
        {
            let (clock, allowance) = (Instant::now(), allowance(overruns));
            match compute(world, self.subject.radius, tile, &mut || clock.elapsed() > allowance) {
                Ok(pieces) => {
                    self.pieces.extend(pieces.into_iter().filter(|it| self.seen.insert(key(it))));
                }
                Err(Error::Cancelled) if overruns < MOST_SPLITS => {
                    self.tiles.extend(tiles(tile, 2).map(|quarter| (quarter, overruns + 1)));
                }
                Err(Error::Cancelled) => self.tiles.push((tile, overruns + 1)),
                Err(_) => self.tiles.clear(),
            }
        }
    }
}

fn allowance(overruns: u32) -> Duration {
    SLICE * 2u32.saturating_pow(overruns.saturating_sub(MOST_SPLITS))
}

/// An area cut into `side` columns and as many rows.
fn tiles(area: Bounds, side: u32) -> impl Iterator<Item = Bounds> {
    let corner = move |column: u32, row: u32| {
        let [x, y] = [column, row].map(|index| f64::from(index) / f64::from(side));
        area.min + Point::new(x * area.width(), y * area.height())
    };
    let places = (0..side * side).map(move |index| (index % side, index / side));
    places.map(move |(x, y)| Bounds { min: corner(x, y), max: corner(x + 1, y + 1) })
}

/// The same for a line in either direction.
fn key(piece: &Piece) -> [u64; 5] {
    let [a, b] = [piece.start(), piece.end()].map(|end| [end.x, end.y].map(f64::to_bits));
    let ([x0, y0], [x1, y1]) = (a.min(b), a.max(b));
    [x0, y0, x1, y1, piece.length().to_bits()]
}
