//! The places to which a blocked point may move.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use super::World;
use super::bvh::bits;
use super::clearance::{BurialTest, FreePoint};
use super::scene::{Scene, Tier};
use super::search::land;
use super::sight::{Remainder, Track, borders_free_area, offsets};
use crate::geometry::{checked_radius, tolerance};
use crate::sort::Sort;
use crate::{Bounds, Error, Piece, Point, Position};

/// Where all of an arc is equally close, its points in these directions stand for it, with its ends.
const COMPASS: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// The outline of the area in which an agent fits, as the world was when it was made.
///
/// Any two points of one of its pieces are joined by a path. So the closest point of each piece is
/// the only one that a blocked point need consider, whatever it wants to reach. A piece is made when
/// it is first asked for, and kept for the next point.
///
/// ```
/// # use taut::{Obstacle, Point, World};
/// let world = World::from_iter([Obstacle::rectangle([0.0, 0.0], [10.0, 3.0])?]);
/// let mut outline = world.free_outline(0.5)?;
/// let feet = outline.feet([5.0, 1.0], 3.0)?;
/// assert_eq!(Vec::from_iter(feet.iter().map(|foot| foot.distance)), [1.5, 2.5]);
/// assert_eq!(outline.stand_at(feet[0]).map(|it| it.point), Some(Point::new(5.0, -0.5)));
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone)]
pub struct FreeOutline {
    scene: Scene,
    radius: f64,
    burial: BurialTest,
    parts: Vec<Part>,
    /// The parts that come of an edge, by its tier, its chain and its corner.
    by_edge: HashMap<[u32; 3], Range<usize>>,
}

#[derive(Clone, Copy)]
enum Part {
    Piece(Track),
    /// Where the agent fits, and no more.
    Point(Point),
}

/// The point of a piece of a [`FreeOutline`] that is closest to some other point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foot {
    /// The piece's number, which is the same for every foot on it.
    pub piece: usize,
    /// How far it is from the other point.
    pub distance: f64,
    along: f64,
}

/// A place where an agent fits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Where it is.
    pub point: Point,
    /// Whether it has free area on several sides that no path through it joins, as a point on a
    /// wall has.
    pub is_divided: bool,
}

impl World {
    /// The outline of the area in which an agent of a radius fits. It costs nothing to make.
    pub fn free_outline(&self, radius: f64) -> Result<FreeOutline, Error> {
        let radius = self.scene.search_radius(checked_radius(radius)?);
        let (burial, parts, by_edge) = Default::default();
        Ok(FreeOutline { scene: self.scene.clone(), radius, burial, parts, by_edge })
    }
}

impl FreeOutline {
    /// The foot on each piece that comes within a distance of a point, the closest first. An arc round
    /// the point itself has several.
    pub fn feet(&mut self, point: impl Into<Point>, within: f64) -> Result<Vec<Foot>, Error> {
        let (point, mut feet) = (point.into().checked("the point")?, Vec::new());
        if within.is_nan() {
            return Err(Error::invalid("the distance is not a number"));
        }
        for edge in self.edges_near(point, within) {
            for piece in self.parts_of(edge) {
                self.parts[piece].for_each_foot(point, |along, distance| {
                    feet.extend((distance <= within).then_some(Foot { piece, distance, along }));
                });
            }
        }
        feet.order_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(feet)
    }

    /// The place at one of its feet. `None` if rounding leaves the agent no room there.
    pub fn stand_at(&self, foot: Foot) -> Option<Standing> {
        let place = match self.parts.get(foot.piece)? {
            Part::Piece(piece) => land(&self.scene, piece, foot.along, self.radius),
            Part::Point(at) => FreePoint::locate(&self.scene, *at, self.radius),
        };
        place.map(Standing::from)
    }

    /// The place that an end of a path stands for. `None` if it is blocked.
    pub fn stand(&self, end: impl Into<Position>) -> Result<Option<Standing>, Error> {
        let point = self.scene.resolve(end.into().checked("the point")?, self.radius);
        Ok(FreePoint::locate(&self.scene, point, self.radius).map(Standing::from))
    }

    /// The edges whose offsets may come within a distance of a point.
    fn edges_near(&self, point: Point, within: f64) -> Vec<(Tier, usize, usize)> {
        let reach = within + self.radius;
        let reach = reach + 4.0 * tolerance(point.magnitude() + reach);
        let (area, mut edges) = (Bounds::at(point).grown(reach), Vec::new());
        for tier in Tier::BOTH {
            let group = self.scene.group(tier);
            let add = |index: usize| {
                let chain = &group.chains[index];
                let is_near = |corner: &usize| {
                    chain.edge(*corner).distance(point) <= reach + chain.radius + chain.tolerance
                };
                let corners = bits(chain.edges_in(area)).filter(is_near);
                edges.extend(corners.map(|corner| (tier, index, corner)));
            };
            group.tree.for_each(group.tree.root(), |bounds| bounds.intersects(area), add);
        }
        edges
    }

    fn parts_of(&mut self, (tier, index, corner): (Tier, usize, usize)) -> Range<usize> {
        let Self { scene, radius, burial, parts, by_edge } = self;
        let make = || {
            let (chain, first) = (&scene.group(tier).chains[index], parts.len());
            if burial.is_buried(&scene.groups(), chain.edge(corner), chain.owner) {
                return first..first;
            }
            for offset in offsets(chain, corner, *radius).filter_map(Track::new) {
                let rest = Remainder::of(scene, offset, *radius);
                let is_outline = |piece: &Piece| borders_free_area(scene, &offset, piece, *radius);
                parts.extend(rest.lone_points().map(Part::Point));
                parts.extend(
                    rest.pieces().filter(is_outline).filter_map(Track::new).map(Part::Piece),
                );
            }
            first..parts.len()
        };
        by_edge.entry([tier as u32, index as u32, corner as u32]).or_insert_with(make).clone()
    }
}

impl Part {
    /// Shows `visit` the distance along it and the distance from a target, of each closest point.
    fn for_each_foot(&self, target: Point, mut visit: impl FnMut(f64, f64)) {
        let track = match self {
            Self::Point(at) => return visit(0.0, at.distance(target)),
            Self::Piece(track) => track,
        };
        let distance = |along: f64| track.piece.point_at(along).distance(target);
        if let Piece::Arc(arc) = track.piece
            && arc.center.distance(target) <= track.tolerance()
        {
            let within = |way: [f64; 2]| track.within(arc.center + Point::from(way) * arc.radius);
            let places = COMPASS.into_iter().filter_map(within).chain([0.0, track.length]);
            return places.for_each(|along| visit(along, distance(along)));
        }
        let along = track.along(target).clamp(0.0, track.length);
        visit(along, distance(along));
    }
}

impl From<FreePoint> for Standing {
    fn from(place: FreePoint) -> Self {
        Self { point: place.at, is_divided: place.is_divided() }
    }
}

impl fmt::Debug for FreeOutline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FreeOutline").field("radius", &self.radius).finish_non_exhaustive()
    }
}
