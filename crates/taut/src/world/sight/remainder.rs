//! What is left of one offset of an edge or corner when its neighbours are taken out of it.

use std::f64::consts::{PI, TAU};

use super::nearby::Part;
use super::nearest_first::{NearestFirst, Rank};
use super::touch::is_on;
use super::track::Track;
use crate::geometry::{Carrier, Segment, angle, has_width, max, min, tolerance};
use crate::world::bvh::{Chain, bits};
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Arc, Bounds, Piece, Point};

/// The parts of a track that no outline crosses or comes within the radius of.
///
/// They do not depend on the order in which the neighbours are met.
pub(crate) struct Remainder {
    track: Track,
    radius: f64,
    /// Distances along the track, in order.
    stretches: Vec<[f64; 2]>,
    /// The same if each overlap were shorter by its rounding. Two that just meet leave one here.
    loose_stretches: Vec<[f64; 2]>,
    /// Where the agent just touches a neighbour.
    contacts: Vec<f64>,
    /// The tolerance of the least exact cut. A shorter stretch is a crack between things that touch.
    crack: f64,
}

impl Remainder {
    pub fn of(scene: &Scene, track: Track, radius: f64) -> Self {
        Self::with(scene, track, radius, |_, _, _, _| {})
    }

    /// Also shows each neighbouring chain to `visit`, with the tolerance between it and the track.
    pub(super) fn with(
        scene: &Scene,
        track: Track,
        radius: f64,
        mut visit: impl FnMut(&mut Self, &Chain, Rank, f64),
    ) -> Self {
        let (stretches, contacts) = (vec![[0.0, track.length]], Vec::new());
        let loose_stretches = stretches.clone();
        let mut rest = Self { track, radius, stretches, loose_stretches, contacts, crack: 0.0 };

        // Whatever is nearest is likeliest to cover it all, which ends the work.
        let (middle, near) = (track.piece.point_at(0.5 * track.length), track.capsule(radius));
        let mut neighbours = NearestFirst::within(scene, near, |bounds: Bounds| {
            let farthest =
                |center: Point| (bounds.center() - center).abs() + (bounds.max - bounds.min) * 0.5;
            (!track.encircles(radius, |center| [farthest(center)]))
                .then(|| bounds.distance_squared(middle))
        });
        while let Some((chain, rank)) = neighbours.next_if(|_, _| true) {
            let slack =
                max(max(track.tolerance(), chain.tolerance), tolerance(radius + chain.radius));
            for part in bits(near.edges(chain)).map(|corner| Part::of(chain, corner)) {
                let ends = |center: Point| [part.edge.from - center, part.edge.to - center];
                if track.encircles(radius + part.radius + slack, ends) {
                    continue;
                }
                if has_width(radius + part.radius, slack) {
                    rest.remove_overlaps(part, slack);
                }
                if !has_width(radius, slack) {
                    rest.cut_at(part, slack);
                }
            }
            visit(&mut rest, chain, rank, slack);
            if rest.loose_stretches.is_empty() {
                rest.stretches.clear();
                break;
            }
        }
        rest
    }

    fn remove_overlaps(&mut self, part: Part, slack: f64) {
        for [from, to] in self.track.overlaps(part, self.radius, slack) {
            self.remove([from, to]);
            let [after, before] = [from, to].map(|end| {
                if part.distance(self.track.piece.point_at(end)) < self.radius - 2.0 * slack {
                    return -2.0 * slack;
                }
                self.contacts.push(end);
                2.0 * slack
            });
            subtract(&mut self.loose_stretches, [from + after, to - before], -f64::MIN_POSITIVE);
        }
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

    /// Takes out what coincides with another offset.
    pub(super) fn yield_to(&mut self, other: Piece, slack: f64) {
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
        if self.stretches.is_empty() {
            self.loose_stretches.clear();
        }
    }

    fn remove(&mut self, interval: [f64; 2]) {
        subtract(&mut self.stretches, interval, 2.0 * self.track.tolerance());
    }

    fn long_stretches(&self) -> impl Iterator<Item = [f64; 2]> {
        self.stretches.iter().copied().filter(|[from, to]| to - from > self.crack)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.long_stretches().map(|[from, to]| match self.track.piece {
            line @ Piece::Line { .. } => {
                Piece::Line { from: line.point_at(from), to: line.point_at(to) }
            }
            Piece::Arc(Arc { center, radius, start_angle, .. }) => {
                let start = angle::wrapped(start_angle + from / radius, PI);
                Piece::Arc(Arc::new(center, radius, start, min((to - from) / radius, TAU)))
            }
        })
    }

    /// Where only a point is left: the agent may fit there, and be unable to move.
    pub fn lone_points(&self) -> impl Iterator<Item = Point> {
        let has_no_piece = |&&[from, to]: &&[f64; 2]| {
            !self.long_stretches().any(|stretch| stretch[0] <= to && from <= stretch[1])
        };
        let contacts_in = |&[from, to]: &[f64; 2]| {
            self.contacts.iter().filter(move |&&at| from <= at && at <= to)
        };
        let lone = self.loose_stretches.iter().filter(has_no_piece).flat_map(contacts_in);
        lone.map(|&along| self.track.piece.point_at(along))
    }
}

/// Takes an interval out of ordered stretches, and drops the rests that are no longer than
/// `shortest`. An interval of no length only makes a cut, and one that runs backwards does nothing.
pub(crate) fn subtract(stretches: &mut Vec<[f64; 2]>, [from, to]: [f64; 2], shortest: f64) {
    let first = stretches.partition_point(|stretch| stretch[1] <= from);
    let end = stretches.partition_point(|stretch| stretch[0] < to);
    if from <= to && first < end {
        let rests = [[stretches[first][0], from], [to, stretches[end - 1][1]]];
        stretches.splice(first..end, rests.into_iter().filter(|[from, to]| to - from > shortest));
    }
}

/// Whether the area to the right of a piece of a track's remainder is walkable.
pub(crate) fn borders_free_area(scene: &Scene, track: &Track, piece: &Piece, radius: f64) -> bool {
    let middle = piece.point_at(0.5 * piece.length());
    FreePoint::locate(scene, middle, 0.0).is_some_and(|point| {
        let is_on_an_edge = track.bend() == 0.0 && !has_width(radius, track.tolerance());
        !is_on_an_edge || point.exits(track.direction_at(middle), |tip| is_on(track, tip))[1]
    })
}
