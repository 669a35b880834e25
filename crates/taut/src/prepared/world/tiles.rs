//! A lattice of square tiles over a world, and the beams of sight that spread through it.
//!
//! Everything here is measured in tiles, and directions are bearings. A beam errs only by reaching
//! too far, or by leaving out what lies exactly behind a corner, which paths reach by way of it.
//!
//! This is beam tracing (Heckbert and Hanrahan, 1984), in the plane and with no reflections.

use crate::geometry::angle::bearing;
use crate::geometry::{Segment, max, min, tolerance};
use crate::prepared::lists::Lists;
use crate::prepared::work::Work;
use crate::{Bounds, Error, Point};

/// The margin in tiles: this much for the rounding here, and so many tolerances of contact.
const ROUNDING_MARGIN: f64 = 1e-5;
const CONTACT_TOLERANCES: f64 = 32.0;
/// With a wider margin, too much of each tile would be in doubt.
const MAX_MARGIN: f64 = 0.05;
/// More than the distance from a tile's middle to its corners.
const TILE_RADIUS: f64 = 0.75;

/// Where the tiles lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    origin: Point,
    /// Tiles to a unit of the world.
    pub scale: f64,
    size: [i32; 2],
    /// More than rounding and the tolerance of contact can move anything.
    pub margin: f64,
}

impl Lattice {
    /// About so many tiles. `None` if they would be too small for the coordinates' precision.
    pub fn over(bounds: Bounds, count: usize) -> Option<Self> {
        let scale = (count as f64 / (bounds.width() * bounds.height())).sqrt();
        let margin = ROUNDING_MARGIN + CONTACT_TOLERANCES * tolerance(bounds.magnitude()) * scale;
        (margin < MAX_MARGIN).then(|| {
            let size = [bounds.width(), bounds.height()].map(|extent| (extent * scale) as i32 + 1);
            Self { origin: bounds.min, scale, size, margin }
        })
    }

    pub fn count(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    #[inline]
    pub fn localize(&self, point: Point) -> Point {
        (point - self.origin) * self.scale
    }

    #[inline]
    fn tile(&self, [x, y]: [i32; 2]) -> Option<u32> {
        let [columns, rows] = self.size;
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then(|| (y * columns + x) as u32)
    }

    /// A lower bound on the distance from a point of the world to a tile.
    pub fn distance_to(&self, point: Point, tile: u32) -> f64 {
        let (row, column) = (tile / self.size[0] as u32, tile % self.size[0] as u32);
        let middle = Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5);
        max(self.localize(point).distance(middle) - TILE_RADIUS, 0.0) / self.scale
    }

    /// The tile that holds a point, unless it is in doubt or there is none.
    #[inline]
    pub fn tile_at(&self, point: Point) -> Option<u32> {
        let Point { x, y } = self.localize(point);
        let is_sure = |at: f64| (at - f64::from(at as i32) - 0.5).abs() < 0.5 - self.margin;
        self.tile([x as i32, y as i32]).filter(|_| is_sure(x) && is_sure(y))
    }

    /// The pieces of an edge in each tile. Neighbours share the very same end, so no beam leaks.
    fn cut(self, edge: Segment) -> impl Iterator<Item = (u32, [Point; 2])> {
        let (from, to) = (self.localize(edge.from), self.localize(edge.to));
        let crossings = |a: f64, b: f64| {
            (min(a, b) as i32 + 1..=max(a, b) as i32)
                .map(move |line| (f64::from(line) - a) / (b - a))
        };
        let mut shares: Vec<f64> = crossings(from.x, to.x).chain(crossings(from.y, to.y)).collect();
        shares.sort_unstable_by(f64::total_cmp);
        let stops = shares.into_iter().map(move |share| from + (to - from) * share).chain([to]);
        let pieces = stops.scan(from, |last, stop| Some([std::mem::replace(last, stop), stop]));
        pieces.filter(|[a, b]| a != b).filter_map(move |[a, b]| {
            let middle = (a + b) * 0.5;
            Some((self.tile([middle.x as i32, middle.y as i32])?, [a, b]))
        })
    }
}

/// A uniform grid of the world's edges.
#[derive(Debug)]
pub(super) struct Tiles {
    pub lattice: Lattice,
    /// For each tile, the pieces of outlines in it.
    pub pieces: Lists<[Point; 2]>,
}

/// The directions between two bearings as they enter a tile.
#[derive(Clone, Copy)]
struct Beam {
    /// How many tiles it has come along the first axis of its quarter, and along the second.
    steps: [i32; 2],
    from: f64,
    to: f64,
}

/// Reusable memory for [`Tiles::trace_beams`].
#[derive(Default)]
pub(super) struct BeamScratch {
    front: Vec<Beam>,
    next: Vec<Beam>,
    shadows: Vec<[f64; 2]>,
}

impl Tiles {
    pub async fn new(
        work: &mut Work,
        lattice: Lattice,
        edges: usize,
        edge: impl Fn(usize) -> Segment + Sync,
    ) -> Result<Self, Error> {
        let pieces =
            Lists::gather(work, lattice.count(), (edges, 32), |index| lattice.cut(edge(index)));
        Ok(Self { lattice, pieces: pieces.await? })
    }

    /// Reports each tile that a point may see into between two bearings, with the bearings of
    /// each beam that does. The second bearing may be above 2, to wrap round.
    pub fn trace_beams(
        &self,
        source: Point,
        [from, to]: [f64; 2],
        scratch: &mut BeamScratch,
        mut report: impl FnMut(u32, [f64; 2]),
    ) {
        let source = self.lattice.localize(source);
        for quarter in from.floor() as i32..to.ceil() as i32 {
            let start = f64::from(quarter);
            let beam =
                Beam { steps: [0, 0], from: max(from - start, 0.0), to: min(to - start, 1.0) };
            let axis = [[1, 0], [0, 1], [-1, 0], [0, -1]][quarter.rem_euclid(4) as usize];
            scratch.front.push(beam);
            while !scratch.front.is_empty() {
                self.advance(source, axis, scratch, |tile, beam| {
                    report(tile, [start + beam.from, start + beam.to])
                });
            }
        }
    }

    /// A test that passes whatever a point sees, if the point is in a tile.
    pub fn view_from(&self, point: Point) -> Option<impl Fn(Point) -> bool> {
        self.lattice.tile_at(point)?;
        let mut is_seen = vec![false; self.lattice.count()];
        self.trace_beams(point, [-2.0, 2.0], &mut BeamScratch::default(), |tile, _| {
            is_seen[tile as usize] = true
        });
        Some(move |other| self.lattice.tile_at(other).is_none_or(|tile| is_seen[tile as usize]))
    }

    /// Takes all beams of a quarter one tile further. They stay in order of their bearings.
    fn advance(
        &self,
        source: Point,
        [x, y]: [i32; 2],
        scratch: &mut BeamScratch,
        mut report: impl FnMut(u32, &Beam),
    ) {
        let BeamScratch { front, next, shadows } = scratch;
        let (axis, home) = (Point::new(x.into(), y.into()), [source.x as i32, source.y as i32]);
        let turned = |point: Point| (point - source).along(axis);
        let home_middle = turned(Point::new(f64::from(home[0]) + 0.5, f64::from(home[1]) + 0.5));
        for beams in front.chunk_by(|a, b| a.steps == b.steps) {
            let [along, across] = beams[0].steps;
            let place = [home[0] + along * x - across * y, home[1] + along * y + across * x];
            let Some(tile) = self.lattice.tile(place) else { continue };
            shadows.clear();
            let pieces = self.pieces.get(tile).iter();
            shadows.extend(pieces.filter_map(|piece| self.shadow(piece.map(turned))));
            shadows.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));

            let far_corner =
                home_middle + Point::new(f64::from(along) + 0.5, f64::from(across) + 0.5);
            let split = bearing(Point::new(max(far_corner.x, 1e-99), max(far_corner.y, 1e-99)));
            let mut pass_on = |from: f64, to: f64| {
                let parts = [
                    Beam { steps: [along + 1, across], from, to: min(to, split) },
                    Beam { steps: [along, across + 1], from: max(from, split), to },
                ];
                for Beam { steps, from, to } in parts.into_iter().filter(|part| part.from < part.to)
                {
                    match next.last_mut() {
                        Some(last) if last.steps == steps && last.to >= from => last.to = to,
                        _ => next.push(Beam { steps, from, to }),
                    }
                }
            };
            for beam in beams {
                report(tile, beam);
                let mut from = beam.from;
                for shadow in shadows.iter().take_while(|shadow| shadow[0] < beam.to) {
                    pass_on(from, shadow[0]);
                    from = max(from, shadow[1]);
                }
                pass_on(from, beam.to);
            }
        }
        front.clear();
        std::mem::swap(front, next);
    }

    /// The bearings that a piece hides from the origin. One that may touch it hides nothing.
    #[inline]
    fn shadow(&self, [a, b]: [Point; 2]) -> Option<[f64; 2]> {
        let offset = Segment::new(a, b).offset_from(Point::default());
        if offset.magnitude() <= 4.0 * self.lattice.margin {
            return None;
        }
        let (low, high) = (min(bearing(a), bearing(b)), max(bearing(a), bearing(b)));
        // A piece that passes behind the origin has one of its ends in or beside the quarter.
        Some(match high - low {
            ..=2.0 => [low, high],
            _ if high < 1.0 => [high, 2.0],
            _ => [-2.0, low],
        })
    }
}
