//! The places on the borders of some areas at which an agent fits, and a path may end.

use super::AreaSet;
use super::border::{Border, BorderEnd, Curve, Seen};
use super::member::{Kind, sees};
use crate::geometry::{max, min, tolerance};
use crate::world::bvh::bits;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::sight::{Part, Remainder, Track, offsets};
use crate::{Bounds, Piece, Point};

/// How often the step by which an end is moved along its border is made four times as long.
const LANDING_TRIES: i32 = 12;

impl AreaSet {
    /// Whether the agent fits anywhere in any of the areas.
    pub fn has_room(&self) -> bool {
        let (scene, mut ends) = (&self.scene, Vec::new());
        let is_in = |track: Track| {
            let middle = track.piece.point_at(0.5 * track.length);
            FreePoint::locate(scene, middle, self.radius).is_some()
                && self.index_at(middle).is_some()
        };
        let mut has_room = self.unfolded().all.iter().any(|border| {
            self.add_places(scene, border, &mut ends);
            !ends.is_empty() || self.free_parts(scene, border).0.into_iter().any(is_in)
        });
        // An area may hold all of a room, and then it holds the room's outline.
        let everywhere = self.extent.map(|it| it.grown(self.radius)).or(scene.bounds());
        scene.for_each_in(everywhere.unwrap_or(Bounds::EMPTY), |chain| {
            let corners = 0..usize::from(chain.len);
            let tracks = corners.flat_map(|at| offsets(chain, at, self.radius));
            has_room = has_room
                || tracks.filter_map(Track::new).any(|track| {
                    let rest = Remainder::of(scene, track, self.radius);
                    rest.pieces().filter_map(Track::new).any(is_in)
                });
        });
        has_room
    }

    /// The place at a point of a border, if the agent fits there and it is in the border's area.
    /// The scene may lack obstacles of the set's own.
    #[inline]
    pub(crate) fn place(&self, scene: &Scene, border: &Border, at: Point) -> Option<FreePoint> {
        let (member, place) =
            (&self.members[border.member], FreePoint::locate(scene, at, self.radius)?);
        let is_in = match member.kind {
            Kind::Near => true,
            Kind::Outside(..) => member.contains(&self.scene, at),
            // A point on a wall would see from its other side.
            Kind::InSight(_) => {
                let seen = match (border.seen, &border.curve) {
                    (Seen::Point(seen), _) => seen,
                    (Seen::Edge(edge), _) => member.face(member.edges[edge]).closest(at),
                    (Seen::ByPivot, Curve::Conchoid(curve)) => curve.seen_from(at),
                    (Seen::ByPivot, _) => return None,
                };
                // The eye must know what it touches in the whole scene.
                let eye = || FreePoint::locate(&self.scene, at, 0.0);
                !place.is_divided() && eye().is_some_and(|eye| sees(&self.scene, &eye, seen))
            }
            Kind::Hidden(..) => !place.is_divided() && member.contains(&self.scene, at),
        };
        is_in.then_some(place)
    }

    /// The parts of a border on which the agent fits, and the lone points at which it may.
    fn free_parts(&self, scene: &Scene, border: &Border) -> (Vec<Track>, Vec<Point>) {
        let (mut tracks, points) = self.parts(scene, border);
        tracks.retain(|part| is_outside(scene, part));
        (tracks, points)
    }

    /// The same, but a part may lie inside an obstacle.
    fn parts(&self, scene: &Scene, border: &Border) -> (Vec<Track>, Vec<Point>) {
        let (mut tracks, mut points) = (Vec::new(), Vec::new());
        match (&border.curve, border.curve.track()) {
            (_, Some(track)) => tracks.push(track),
            // Its ends and its chords by the obstacles stand for it.
            (Curve::Conchoid(curve), _) => {
                let (area, mut parts) = (border.curve.bounds().grown(self.radius), Vec::new());
                scene.for_each_in(area, |chain| {
                    parts.extend(bits(chain.edges_in(area)).map(|corner| Part::of(chain, corner)));
                });
                points.extend([curve.chord().from, curve.chord().to]);
                curve.for_each_chord_by(&mut parts, self.radius, &mut |chord| {
                    tracks.extend(Track::new(Piece::Line { from: chord.from, to: chord.to }));
                });
            }
            (curve, None) => points.push(curve.bounds().center()),
        }
        let mut cut = |tracks: &mut Vec<Track>, cover: &Scene, radius: f64| {
            for track in std::mem::take(tracks) {
                let rest = Remainder::of(cover, track, radius);
                points.extend(rest.lone_points());
                tracks.extend(rest.pieces().filter_map(Track::new));
            }
        };
        if let Some((cover, radius)) = self.members[border.member].cover() {
            cut(&mut tracks, cover, radius);
            tracks.retain(|part| is_outside(cover, part));
        }
        cut(&mut tracks, scene, self.radius);
        (tracks, points)
    }

    /// Gives the points at which the free parts of a border end.
    pub(crate) fn for_each_end(
        &self,
        scene: &Scene,
        border: &Border,
        mut visit: impl FnMut(BorderEnd),
    ) {
        let (curve, member) = (&border.curve, &self.members[border.member]);
        let is_uncut = member.stands_alone(&self.scene, self.radius);
        let (tracks, points) = match curve {
            Curve::Line { .. } | Curve::Circle { .. } if is_uncut => {
                (Vec::from_iter(curve.has_corners().then(|| curve.track()).flatten()), Vec::new())
            }
            _ => self.parts(scene, border),
        };
        for at in points {
            visit(BorderEnd { at, inwards: Point::default(), part: None });
        }
        let whole = (!tracks.is_empty() && !curve.has_corners()).then(|| curve.track()).flatten();
        let is_smooth = |at: Point| {
            whole.is_some_and(|whole| {
                let gap = min(at.distance(whole.piece.start()), at.distance(whole.piece.end()));
                gap <= 8.0 * whole.tolerance()
            })
        };
        for track in tracks {
            let ends = [(track.piece.start(), true), (track.piece.end(), false)];
            let mut ends = ends.into_iter().filter(|end| !is_smooth(end.0)).peekable();
            if ends.peek().is_some() && (is_uncut || is_outside(scene, &track)) {
                for (at, is_start) in ends {
                    let inwards = track.direction_at(at) * if is_start { 1.0 } else { -1.0 };
                    visit(BorderEnd { at, inwards, part: Some((track, is_start)) });
                }
            }
        }
    }

    /// The place at an end. Rounding can leave that a hair inside what cut it off, so this moves along
    /// its part until there is one.
    pub(crate) fn land(
        &self,
        scene: &Scene,
        border: &Border,
        end: &BorderEnd,
    ) -> Option<FreePoint> {
        self.place(scene, border, end.at).or_else(|| {
            let (track, is_start) = end.part?;
            let (along, sign) = if is_start { (0.0, 1.0) } else { (track.length, -1.0) };
            let step = sign * max(track.tolerance_at(along), tolerance(self.radius));
            let at = |power: i32| track.piece.point_at(along + step * f64::from(1 << (2 * power)));
            // Most ends that fail are out of sight, and are spared the other tries.
            let last = self.place(scene, border, at(LANDING_TRIES))?;
            (0..LANDING_TRIES).find_map(|power| self.place(scene, border, at(power))).or(Some(last))
        })
    }

    /// Adds the places at all ends of a border.
    pub(crate) fn add_places(&self, scene: &Scene, border: &Border, places: &mut Vec<Point>) {
        let add = |end| places.extend(self.land(scene, border, &end).map(|place| place.at));
        self.for_each_end(scene, border, add);
    }

    /// A place on each free part of each border. A path into an area can get to one of them.
    pub(crate) fn samples(&self) -> impl Iterator<Item = FreePoint> {
        let points = self.unfolded().all.iter().flat_map(|border| {
            let (tracks, points) = self.free_parts(&self.scene, border);
            tracks.into_iter().map(|it| it.piece.point_at(0.5 * it.length)).chain(points)
        });
        points.filter_map(|at| FreePoint::locate(&self.scene, at, self.radius))
    }
}

/// Whether a part that crosses no outline is out of the obstacles.
fn is_outside(scene: &Scene, part: &Track) -> bool {
    FreePoint::locate(scene, part.piece.point_at(0.5 * part.length), 0.0).is_some()
}
