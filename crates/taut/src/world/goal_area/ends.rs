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
            self.add_ends(scene, border, &mut ends);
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
                !place.is_divided() && sees(&self.scene, at, seen)
            }
            Kind::Hidden(..) => !place.is_divided() && member.contains(&self.scene, at),
        };
        is_in.then_some(place)
    }

    /// The parts of a border on which the agent fits, and the lone points at which it may.
    fn free_parts(&self, scene: &Scene, border: &Border) -> (Vec<Track>, Vec<Point>) {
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
        let covers = self.members[border.member].cover().into_iter().chain([(scene, self.radius)]);
        for (cover, radius) in covers {
            for track in std::mem::take(&mut tracks) {
                let rest = Remainder::of(cover, track, radius);
                points.extend(rest.lone_points());
                tracks.extend(rest.pieces().filter_map(Track::new).filter(|part| {
                    let middle = part.piece.point_at(0.5 * part.length);
                    FreePoint::locate(cover, middle, 0.0).is_some()
                }));
            }
        }
        (tracks, points)
    }

    /// Adds the places at which the free parts of a border end.
    pub(crate) fn add_ends(&self, scene: &Scene, border: &Border, ends: &mut Vec<BorderEnd>) {
        let ((tracks, points), area) = (self.free_parts(scene, border), border.area);
        let lone = points.into_iter().filter_map(|at| self.place(scene, border, at));
        ends.extend(lone.map(|place| BorderEnd { place, inwards: Point::default(), area }));
        let whole = border.curve.track().filter(|_| !border.curve.has_corners());
        let is_smooth = |at: Point| {
            whole.is_some_and(|whole| {
                let gap = min(at.distance(whole.piece.start()), at.distance(whole.piece.end()));
                gap <= 8.0 * whole.tolerance()
            })
        };
        for track in tracks {
            for (along, sign) in [(0.0, 1.0), (track.length, -1.0)] {
                let at = track.piece.point_at(along);
                if !is_smooth(at)
                    && let Some(place) = self.land(scene, border, &track, (along, sign))
                {
                    ends.push(BorderEnd { place, inwards: track.direction_at(at) * sign, area });
                }
            }
        }
    }

    /// The place at an end of a part. Rounding can leave that a hair inside what cut it off, so this
    /// moves along the part until there is one.
    fn land(
        &self,
        scene: &Scene,
        border: &Border,
        track: &Track,
        (along, sign): (f64, f64),
    ) -> Option<FreePoint> {
        let step = sign * max(track.tolerance_at(along), tolerance(self.radius));
        let at = |power: i32| track.piece.point_at(along + step * f64::from(1 << (2 * power)));
        self.place(scene, border, track.piece.point_at(along)).or_else(|| {
            // Most ends that fail are out of sight, and are spared the other tries.
            let last = self.place(scene, border, at(LANDING_TRIES))?;
            (0..LANDING_TRIES).find_map(|power| self.place(scene, border, at(power))).or(Some(last))
        })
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
