//! The edge of the area in which an agent's centre may be.

use std::f64::consts::{PI, TAU};

use super::nearby::Part;
use super::nearest_first::{NearestFirst, Rank};
use super::touch::is_on;
use super::track::Track;
use crate::geometry::{Carrier, Segment, angle, checked_radius, has_width, max, min, tolerance};
use crate::world::bvh::{Chain, Kind};
use crate::world::clearance::FreePoint;
use crate::world::scene::{Scene, Tier};
use crate::{Arc, Error, Piece, Point, World};

impl World {
    /// The outline of all obstacles and the boundary, grown by a radius and merged, for drawing.
    ///
    /// It is made of the places where an agent of that radius just fits. Each piece has the
    /// blocked side on its left. The order of the pieces, and where the outline is cut into them,
    /// may change from one version to the next.
    ///
    /// ```
    /// # use taut::{Obstacle, Piece, Point, World};
    /// let world = World::from_iter([Obstacle::rectangle([0.0, 0.0], [3.0, 2.0])?]);
    /// let length: f64 = world.inflated_outlines(0.5)?.iter().map(Piece::length).sum();
    /// assert!((length - (10.0 + std::f64::consts::PI)).abs() < 1e-12);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn inflated_outlines(&self, radius: f64) -> Result<Vec<Piece>, Error> {
        let (scene, radius) = (&self.scene, checked_radius(radius)?);
        let mut outline = Vec::new();
        for tier in Tier::BOTH {
            let tree = &scene.group(tier).tree;
            let add = |chain| outline.extend(outline_of(scene, tier, chain, radius).pieces);
            tree.for_each(tree.root(), |_| true, add);
        }
        Ok(outline)
    }
}

/// One chain's share of the merged outline.
#[derive(Default)]
pub(crate) struct Outline {
    pub pieces: Vec<Piece>,
    /// Where nothing is left of a piece but perhaps a point: the agent may fit there, and be
    /// unable to move.
    pub nooks: Vec<Point>,
}

pub(crate) fn outline_of(scene: &Scene, tier: Tier, chain: usize, radius: f64) -> Outline {
    let offsets = offsets(&scene.group(tier).chains[chain], radius).enumerate();
    let rank = (tier as usize, chain);
    let mut outline = Outline::default();
    for (index, track) in offsets.filter_map(|(index, piece)| Some((index, Track::new(piece)?))) {
        let rest = Remainder::of(scene, track, radius, (rank, index));
        let pieces = rest.pieces().filter(|piece| borders_free_area(scene, &track, piece, radius));
        outline.pieces.extend(pieces);
        outline.nooks.extend(rest.nooks.iter().map(|&along| track.piece.point_at(along)));
    }
    outline
}

/// The parts of a piece that no outline crosses or comes within the radius of.
pub(crate) fn free_stretches(scene: &Scene, piece: Piece, radius: f64) -> Vec<Piece> {
    let rest =
        Track::new(piece).map(|track| Remainder::of(scene, track, radius, Default::default()));
    rest.iter().flat_map(Remainder::pieces).collect()
}

/// The outline that a chain would have alone, on both of its sides.
fn offsets(chain: &Chain, radius: f64) -> impl Iterator<Item = Piece> {
    (0..usize::from(chain.len))
        .flat_map(move |corner| {
            let Segment { from, to } = chain.edge(corner);
            if chain.kind == Kind::Circle {
                return [
                    Some(Piece::Arc(Arc::new(from, chain.radius + radius, 0.0, TAU))),
                    None,
                    None,
                ];
            }
            let (before, after) = (from - chain.point(corner), to - from);
            let turn = libm::atan2(before.cross(after), before.dot(after));
            let entry = if turn >= 0.0 || turn == -PI { before } else { -after };
            let arc = Arc::new(from, radius, angle::heading(-entry.left()), turn.abs());
            let shift = after.unit().left() * radius;
            let right = Piece::Line { from: from - shift, to: to - shift };
            let left = Piece::Line { from: to + shift, to: from + shift };
            [Piece::Arc(arc), right, left].map(Some)
        })
        .flatten()
}

/// What is left of one piece of an offset, as its neighbours are taken out of it.
struct Remainder {
    track: Track,
    radius: f64,
    stretches: Vec<[f64; 2]>,
    nooks: Vec<f64>,
    /// The tolerance of the least exact cut. A shorter stretch is a crack between things that touch.
    crack: f64,
}

impl Remainder {
    fn of(scene: &Scene, track: Track, radius: f64, rank: (Rank, usize)) -> Self {
        let (stretches, nooks) = (vec![[0.0, track.length]], Vec::new());
        let mut rest = Self { track, radius, stretches, nooks, crack: 0.0 };
        rest.trim(scene, rank);
        rest
    }

    fn trim(&mut self, scene: &Scene, own_rank: (Rank, usize)) {
        let (track, radius) = (self.track, self.radius);
        // Whatever is nearest is likeliest to cover it all, which ends the work.
        let middle = track.piece.point_at(0.5 * track.length);
        let mut neighbours = NearestFirst::new(scene, |bounds| {
            track.approach(bounds, radius).map(|_| bounds.distance_squared(middle))
        });
        while let Some((chain, rank)) = neighbours.next_if(|_, _| true) {
            let slack =
                max(max(track.tolerance(), chain.tolerance), tolerance(radius + chain.radius));
            for part in Part::all_in(chain) {
                if has_width(radius + part.radius, slack) {
                    for overlap in track.overlaps(part, radius, slack) {
                        self.note_nooks(overlap, slack);
                        self.remove(overlap);
                    }
                }
                if !has_width(radius, slack) {
                    self.cut_at(part, slack);
                }
            }
            if self.stretches.is_empty() {
                return;
            }
            // Where offsets coincide, the first in rank stands for them all.
            if rank <= own_rank.0 {
                let count = if rank == own_rank.0 { own_rank.1 } else { usize::MAX };
                offsets(chain, radius).take(count).for_each(|other| self.yield_to(other, slack));
            }
        }
    }

    /// An overlap leaves its own ends free, so one that ends where a stretch does leaves a point.
    fn note_nooks(&mut self, overlap: [f64; 2], slack: f64) {
        let ends = self.stretches.iter().flat_map(|stretch| stretch.iter().zip(overlap));
        let shared = ends.filter(|&(end, own)| (end - own).abs() <= 4.0 * slack);
        self.nooks.extend(shared.map(|(end, _)| end));
    }

    /// Without a radius an edge covers nothing, but what lies beyond it may be solid.
    fn cut_at(&mut self, part: Part, slack: f64) {
        let (track, Segment { from, to }) = (self.track, part.edge);
        let carrier =
            if from == to { Carrier::Circle(from, part.radius) } else { Carrier::Line(part.edge) };
        // Lines that meet at an end meet nowhere else, though at a sharp angle they seem to.
        let ends = [from, to, track.piece.start(), track.piece.end()];
        let is_on_both = |end: &Point| track.offset(*end).abs() <= slack && part.touches(*end);
        let is_settled = from != to && track.bend() == 0.0 && ends.iter().any(is_on_both);
        let crossings = track.carrier().meet(carrier, slack).filter(|_| !is_settled);
        for place in crossings.chain([from, to]) {
            if track.offset(place).abs() <= 2.0 * slack && part.distance(place) <= 2.0 * slack {
                self.remove([track.along(place); 2]);
                self.crack = max(self.crack, slack);
            }
        }
    }

    fn yield_to(&mut self, other: Piece, slack: f64) {
        let track = self.track;
        match (track.piece, other) {
            (Piece::Line { from, to }, Piece::Line { from: start, to: end }) => {
                // The longer of the two knows its direction better.
                let (long, ends) = match Track::new(other) {
                    Some(other) if other.length > track.length => (other, [from, to]),
                    _ => (track, [start, end]),
                };
                if ends.iter().all(|&end| long.offset(end).abs() <= 2.0 * slack) {
                    self.remove([track.along(start), track.along(end)]);
                }
            }
            (Piece::Arc(own), Piece::Arc(arc))
                if own.center.distance(arc.center) + (own.radius - arc.radius).abs() <= slack =>
            {
                for turns in [-TAU, 0.0, TAU] {
                    let start = arc.start_angle - own.start_angle + turns;
                    self.remove([start, start + arc.sweep].map(|angle| angle * own.radius));
                }
            }
            _ => {}
        }
    }

    /// A stretch of no length only makes a cut, and one that runs backwards does nothing.
    fn remove(&mut self, [from, to]: [f64; 2]) {
        let first = self.stretches.partition_point(|stretch| stretch[1] <= from);
        let end = self.stretches.partition_point(|stretch| stretch[0] < to);
        if from <= to && first < end {
            let outer = [[self.stretches[first][0], from], [to, self.stretches[end - 1][1]]];
            let least = 2.0 * self.track.tolerance();
            self.stretches
                .splice(first..end, outer.into_iter().filter(|[from, to]| to - from > least));
        }
    }

    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let stretches = self.stretches.iter().filter(|[from, to]| to - from > self.crack);
        stretches.map(|&[from, to]| match self.track.piece {
            line @ Piece::Line { .. } => {
                Piece::Line { from: line.point_at(from), to: line.point_at(to) }
            }
            Piece::Arc(Arc { center, radius, start_angle, .. }) => {
                let start = angle::wrapped(start_angle + from / radius, PI);
                Piece::Arc(Arc::new(center, radius, start, min((to - from) / radius, TAU)))
            }
        })
    }
}

/// Whether the area to the right of a piece of a track, which nothing crosses, is walkable.
fn borders_free_area(scene: &Scene, track: &Track, piece: &Piece, radius: f64) -> bool {
    let middle = piece.point_at(0.5 * piece.length());
    FreePoint::locate(scene, middle, 0.0).is_some_and(|spot| {
        let is_on_an_edge = track.bend() == 0.0 && !has_width(radius, track.tolerance());
        !is_on_an_edge || spot.exits(track.direction_at(middle), |tip| is_on(track, tip))[1]
    })
}
