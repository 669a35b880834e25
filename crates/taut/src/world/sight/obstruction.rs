//! Casts, and checks of a path that was found before an edit.

use super::nearby::{Part, culprit_at, for_each_part_at, nearest_part};
use super::nearest_first::NearestFirst;
use super::touch::{BOTH, Leg, Touch, first_stop, is_on, sides_where};
use super::track::Track;
use crate::geometry::{Segment, checked_radius, has_width, max, min};
use crate::world::bvh::bits;
use crate::world::clearance::{FreePoint, Site};
use crate::world::scene::Scene;
use crate::{Error, ObstacleId, Path, Point, Position, World};

/// The first thing that stops an agent, from [`World::cast`] or [`World::obstruction`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstruction {
    obstacle: Option<ObstacleId>,
    distance: f64,
    position: Point,
    point: Point,
    normal: Point,
}

impl Obstruction {
    /// The obstacle, or `None` for the boundary. At a pinch it is one of the things that touch.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        self.obstacle
    }

    /// How far the agent gets. It is 0 if the agent does not fit at the start.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// Where the agent's centre stops.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Where the agent touches the obstacle. For a point agent that is its position.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The unit direction out of the obstacle, towards the agent. If the agent's centre starts
    /// inside, it points back against the direction of travel.
    pub fn normal(&self) -> Point {
        self.normal
    }
}

impl World {
    /// Sends a ray, or a disc if `radius` is above 0, along a straight line, and tells what stops it.
    ///
    /// The result is `None` exactly if the line is a valid path. So a cast may graze a corner,
    /// slide along an edge or end on one, but it does not pass between things that touch.
    ///
    /// ```
    /// # use taut::{Obstacle, Point, World};
    /// let mut world = World::new();
    /// let door = world.insert(Obstacle::wall([[4.0, -1.0], [4.0, 1.0]])?);
    /// let hit = world.cast([0.0, 0.0], [8.0, 0.0], 0.5)?.unwrap();
    /// assert_eq!((hit.obstacle(), hit.distance()), (Some(door), 3.5));
    /// assert_eq!((hit.point(), hit.normal()), (Point::new(4.0, 0.0), Point::new(-1.0, 0.0)));
    /// assert_eq!(world.cast([0.0, 2.0], [8.0, 2.0], 0.5)?, None);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn cast(
        &self,
        from: impl Into<Position>,
        to: impl Into<Position>,
        radius: f64,
    ) -> Result<Option<Obstruction>, Error> {
        let (from, to) = (from.into().checked("the start")?, to.into().checked("the end")?);
        let radius = checked_radius(radius)?;
        let [from, to] =
            [from, to].map(|end| self.scene.resolve(end, self.scene.search_radius(radius)));
        Ok(self.obstruction(&Path::line(from, to, radius)))
    }

    /// The first thing in the way of a path as the world now stands, or `None` if the path is
    /// still valid for its radius. It may no longer be the shortest.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let mut world = World::new();
    /// let barrel = world.insert(Obstacle::circle([5.0, 3.0], 1.0)?);
    /// let path = world.path([0.0, 0.0], [8.0, 0.0])?;
    /// assert_eq!(world.obstruction(&path), None);
    ///
    /// world.translate(barrel, [0.0, -3.0])?;
    /// let blocked = world.obstruction(&path).unwrap();
    /// assert_eq!((blocked.obstacle(), blocked.distance()), (Some(barrel), 4.0));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn obstruction(&self, path: &Path) -> Option<Obstruction> {
        let radius = self.scene.search_radius(path.radius());
        let (distance, part) = first_obstruction(&self.scene, path, radius)?;
        let position = path.point_at(distance);
        let Segment { from, to } = part.edge;
        let outward = -part.edge.offset_from(position);
        let backward = -crate::geometry::angle::direction(path.heading_at(distance));
        let normal = if outward.length() > 4.0 * part.tolerance() && has_rim(part, path) {
            outward.unit()
        } else if from != to {
            let across = (to - from).unit().left();
            if across.dot(backward) >= 0.0 { across } else { -across }
        } else {
            backward
        };
        let point = if path.radius() > 0.0 { part.closest_to(position) } else { position };
        Some(Obstruction { obstacle: self.id_of(part.owner), distance, position, point, normal })
    }
}

/// Whether the agent's centre stops short of the part's edge.
fn has_rim(part: Part, path: &Path) -> bool {
    has_width(part.radius + path.radius(), part.tolerance())
}

/// How far an agent of exactly this radius gets along a line, unless it gets to the end.
pub(crate) fn free_distance(scene: &Scene, line: Segment, radius: f64) -> Option<f64> {
    Some(first_obstruction(scene, &Path::line(line.from, line.to, radius), radius)?.0)
}

/// Whether an agent of exactly this radius can walk all of a path.
pub(crate) fn is_valid(scene: &Scene, path: &Path, radius: f64) -> bool {
    first_obstruction(scene, path, radius).is_none()
}

/// How far along the path an agent of this radius gets, and what stops it.
fn first_obstruction(scene: &Scene, path: &Path, radius: f64) -> Option<(f64, Part)> {
    let start = path.start();
    let Some(free_start) = FreePoint::locate(scene, start, radius) else {
        let is_outside = FreePoint::locate(scene, start, 0.0).is_some();
        let overlapped = is_outside.then(|| nearest_part(scene, start)).flatten();
        let edge = Segment::new(start, start);
        let around = || Part { edge, radius: 0.0, owner: culprit_at(scene, start) };
        return Some((0.0, overlapped.unwrap_or_else(around)));
    };
    let start = free_start.site();
    let stop = first_stop_between(scene, path, radius, [start; 2])?;
    // Most paths are clear, and are spared locating their end.
    match FreePoint::locate(scene, path.end(), radius).map(|end| end.site()) {
        Some(end) if end.reach > 0.0 => first_stop_between(scene, path, radius, [start, end]),
        _ => Some(stop),
    }
}

fn first_stop_between(
    scene: &Scene,
    path: &Path,
    radius: f64,
    ends: [Site; 2],
) -> Option<(f64, Part)> {
    let tracks = tracks(path, ends);
    let mut touches = Vec::new();
    for (index, (start, track)) in tracks.iter().enumerate() {
        let next = tracks.get(index + 1).map(|next| &next.1);
        if sweep(scene, &Leg { track, next, start: *start, radius }, &mut touches) {
            break;
        }
    }
    touches
        .sort_by(|a, b| a.from.total_cmp(&b.from).then_with(|| a.part.rank().cmp(&b.part.rank())));
    if let Some(touch) = departure(scene, &tracks.first()?.1, radius, &touches) {
        touches.insert(0, touch);
    }
    first_stop(&touches).map(|touch| (touch.from, touch.part))
}

/// The pieces that have a direction, each with the distance to its start.
fn tracks(path: &Path, ends: [Site; 2]) -> Vec<(f64, Track)> {
    let mut tracks: Vec<(f64, Track)> = Vec::with_capacity(path.pieces().len());
    let mut start = 0.0;
    for &piece in path.pieces() {
        if let Some(mut track) = Track::new(piece) {
            for Site { at, reach } in ends.into_iter().filter(|end| end.reach > 0.0) {
                for (end, own) in [piece.start(), piece.end()].iter().zip(&mut track.tolerances) {
                    *own = if end.distance(at) <= reach { max(*own, reach) } else { *own };
                }
            }
            if track.length <= track.tolerance() {
                continue;
            }
            // The end of a tangent is no more exact than the circle that it was drawn to.
            if let Some((_, before)) = tracks.last_mut() {
                let joint = max(before.tolerances[1], track.tolerances[0]);
                (before.tolerances[1], track.tolerances[0]) = (joint, joint);
            }
            tracks.push((start, track));
            start += track.length;
        }
    }
    tracks
}

/// Adds a leg's touches up to the first that stops the agent by itself. Tells whether one does.
fn sweep(scene: &Scene, leg: &Leg<'_>, touches: &mut Vec<Touch>) -> bool {
    let near = leg.track.capsule(leg.radius);
    let approach = |bounds| Some(leg.track.approach(bounds, leg.radius));
    let mut walk = NearestFirst::within(scene, near, approach);
    let mut limit = f64::INFINITY;
    while let Some((chain, _)) = walk.next_if(|along, _| leg.start + along <= limit) {
        let known = touches.len();
        bits(near.edges(chain))
            .for_each(|corner| leg.add_touches(Part::of(chain, corner), touches));
        limit = stops(&touches[known..]).fold(limit, min);
    }
    limit.is_finite()
}

fn stops(touches: &[Touch]) -> impl Iterator<Item = f64> {
    touches.iter().filter(|touch| touch.sides == BOTH).map(|touch| touch.from)
}

/// A point agent that starts on an outline could leave into a solid without crossing anything.
/// This looks at the way before the first touch, to tell which of its sides are solid.
fn departure(scene: &Scene, track: &Track, radius: f64, touches: &[Touch]) -> Option<Touch> {
    let (start, mut underfoot) = (track.piece.start(), Vec::new());
    for_each_part_at(scene, start, |part| underfoot.push(part));
    underfoot.retain(|part| !has_width(radius, part.tolerance()));
    underfoot.sort_by_key(Part::rank);
    let tolerance = underfoot.iter().map(Part::tolerance).reduce(max)?;

    let places = touches.iter().flat_map(|touch| [touch.from, touch.to]);
    let next = places.filter(|&along| along > 4.0 * tolerance).fold(track.length, min);
    let (probe, direction) = (track.piece.point_at(0.5 * next), track.direction_at(start));
    let slides = touches.iter().any(|touch| touch.sides == 0 && touch.from <= tolerance);
    let sides = match FreePoint::locate(scene, probe, 0.0) {
        None => BOTH,
        Some(point) if slides && track.bend() == 0.0 => {
            let [left, right] = point.exits(direction, |tip| is_on(track, tip));
            sides_where(!left, !right)
        }
        Some(_) => return None,
    };
    let culprit = culprit_at(scene, probe);
    let part = underfoot.iter().find(|part| part.owner == culprit).unwrap_or(&underfoot[0]);
    Some(Touch { from: 0.0, to: tolerance, sides, tolerance, part: *part })
}
