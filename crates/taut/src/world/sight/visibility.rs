//! The area that can be seen from a point.

use std::f64::consts::{PI, TAU};

use super::envelope::{Envelope, Span};
use super::nearby::{Part, for_each_part_at};
use super::nearest_first::NearestFirst;
use super::surface::{Eye, FULL_TURN, Mark, Surface};
use crate::geometry::{Disc, Segment, Side, angle, max, tolerance};
use crate::sort::Sort;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Arc, Error, MAX_COORDINATE, Path, Piece, Point, Position, World};

/// The `f32`s nearest to 2π, and 360° as an engine converts it, are within this of it.
const FULL_TURN_ROUNDING: f64 = TAU * f32::EPSILON as f64;

/// Where to look from, how far and which way, for [`World::visibility`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    eye: Position,
    range: f64,
    heading: f64,
    width: f64,
}

impl View {
    /// Looks all round, without a limit on distance.
    pub fn new(eye: impl Into<Position>) -> Self {
        Self { eye: eye.into(), range: f64::INFINITY, heading: 0.0, width: TAU }
    }

    /// Looks no further than a distance.
    #[must_use]
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Looks only within a cone. Both angles are in radians: `heading` is the cone's middle, from
    /// the x axis towards the y axis, and `width` is the whole angle from side to side. A width
    /// of 2π, to the precision of an `f32`, is a full circle.
    #[must_use]
    pub fn cone(self, heading: f64, width: f64) -> Self {
        let width = if (width - TAU).abs() <= FULL_TURN_ROUNDING { TAU } else { width };
        Self { heading, width, ..self }
    }

    fn check(&self) -> Result<(), Error> {
        let Self { eye, range, heading, width } = *self;
        eye.checked("the eye")?;
        let fault = if !(0.0..=MAX_COORDINATE).contains(&range) && range != f64::INFINITY {
            format!(
                "the range is {range:?}, but it must be from 0 to {MAX_COORDINATE:e}, or infinite"
            )
        } else if !heading.is_finite() {
            format!("the cone's heading is {heading:?}, but it must be a finite number")
        } else if !(0.0..=TAU).contains(&width) {
            format!("the cone's width is {width:?}, but it must be from 0 to 2π radians")
        } else {
            return Ok(());
        };
        Err(Error::invalid(fault))
    }

    /// The eye, facing the cone's first side, and both sides.
    pub(super) fn frame(&self, at: Point) -> (Eye, [Mark; 2]) {
        let first = if self.width < TAU { self.heading - 0.5 * self.width } else { 0.0 };
        let eye = Eye { at, axis: angle::direction(first) };
        let mut sides = [eye.toward(eye.axis); 2];
        (sides[0].order, sides[1].order) = (0.0, FULL_TURN);
        if self.width < TAU {
            let turn = angle::direction(self.width);
            sides[1].direction = eye.axis * turn.x + eye.axis.left() * turn.y;
            sides[1].order = Eye { axis: Point::new(1.0, 0.0), ..eye }.order(turn);
        }
        (eye, sides)
    }
}

/// The area that can be seen from a point: a polygon whose sides may be arcs.
#[derive(Clone, Debug, PartialEq)]
pub struct Visibility {
    outline: Path,
}

impl Visibility {
    /// The closed outline, counter-clockwise round the eye. Arcs are where sight ends on a circle
    /// or at the range. There are no pieces if nothing can be seen.
    pub fn pieces(&self) -> &[Piece] {
        self.outline.pieces()
    }

    /// The outline's vertices, within a thousandth of each arc's radius. The first is not repeated.
    ///
    /// A fan of triangles from the eye fills the area.
    pub fn points(&self) -> Vec<Point> {
        without_closing_point(self.outline.points())
    }

    /// The outline's vertices, with each arc drawn on its outside and within `tolerance`.
    pub fn polyline(&self, tolerance: f64) -> Result<Vec<Point>, Error> {
        self.outline.polyline(tolerance).map(without_closing_point)
    }
}

fn without_closing_point(mut points: Vec<Point>) -> Vec<Point> {
    points.pop();
    points
}

impl World {
    /// The exact area that can be seen from a point.
    ///
    /// An eye on a wall sees both of its sides, and an eye where no point agent fits gives
    /// [`Error::StartBlocked`]. Without a range, sight that meets nothing ends on a circle round
    /// the eye that is well beyond every obstacle.
    ///
    /// ```
    /// # use taut::{Obstacle, View, World};
    /// let mut world = World::new();
    /// world.set_boundary([Obstacle::rectangle([0.0, 0.0], [8.0, 8.0])?])?;
    /// assert_eq!(world.visibility(View::new([1.0, 4.0]))?.points().len(), 4);
    ///
    /// // A guard who faces along the x axis: two straight sides and an arc.
    /// let guard = View::new([1.0, 4.0]).range(3.0).cone(0.0, 90f64.to_radians());
    /// assert_eq!(world.visibility(guard)?.pieces().len(), 3);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn visibility(&self, view: View) -> Result<Visibility, Error> {
        view.check()?;
        let (scene, at) = (&self.scene, self.scene.resolve(view.eye, 0.0));
        let place = FreePoint::locate(scene, at, 0.0).ok_or(Error::StartBlocked)?;
        let range = if view.range.is_finite() { view.range } else { beyond_everything(scene, at) };
        let pieces = outline(at, spans(scene, &place, view, range), view.width < TAU);
        let start = pieces.first().map_or(at, Piece::start);
        let length = pieces.iter().map(Piece::length).sum();
        Ok(Visibility { outline: Path::new(start, pieces, length, 0.0) })
    }
}

/// What is seen in each direction, counter-clockwise.
fn spans(scene: &Scene, place: &FreePoint, view: View, range: f64) -> Vec<Span> {
    let (eye, sides) = view.frame(place.at);
    let mut envelope = Envelope::new(eye, sides, range);
    add_blind_sectors(scene, place, eye, &mut envelope);

    let mut walk = NearestFirst::new(scene, |bounds| {
        Some(bounds.distance_squared(eye.at).sqrt()).filter(|&distance| distance <= range)
    });
    while let Some((chain, _)) = walk.next_if(|distance, bounds| !envelope.hides(bounds, distance))
    {
        for part in Part::all_in(chain).filter(|part| !part.touches(eye.at)) {
            if let Some((surface, [from, to])) = silhouette(eye, part) {
                envelope.add(surface, from, to);
            }
        }
    }
    envelope.finish()
}

/// The edges of the shadows that an eye casts within a range, each with the light on its left.
/// `None` if the eye is blocked.
pub(crate) fn windows(scene: &Scene, eye: Point, range: f64) -> Option<Vec<Segment>> {
    let spans = spans(scene, &FreePoint::locate(scene, eye, 0.0)?, View::new(eye), range);
    let pairs = spans.iter().zip(spans.iter().cycle().skip(1));
    let windows = pairs.map(|(span, next)| {
        Segment::new(span.surface.point(eye, span.to), next.surface.point(eye, next.from))
    });
    Some(windows.filter(|it| it.from.distance(it.to) > 2.0 * tolerance(it.magnitude())).collect())
}

fn beyond_everything(scene: &Scene, eye: Point) -> f64 {
    let span =
        |bounds: crate::Bounds| bounds.center().distance(eye) + bounds.min.distance(bounds.max);
    max(2.0 * scene.bounds().map_or(0.0, span), 1.0)
}

/// The surface that a part shows to the eye, and its ends in counter-clockwise order.
pub(super) fn silhouette(eye: Eye, part: Part) -> Option<(Surface, [Mark; 2])> {
    let Segment { from, to } = part.edge;
    let (surface, [from, to]) = if from == to {
        let tangent =
            |side| Disc::point(eye.at).tangent_to(Disc { center: from, radius: part.radius, side });
        let ends = [tangent(Side::Left)?.to, tangent(Side::Right)?.to];
        (Surface::Circle(from, part.radius), ends)
    } else {
        (Surface::Edge(part.edge), [from, to])
    };
    let (a, b) = (eye.mark(from), eye.mark(to));
    // For what is seen nearly edge-on, only the orders themselves are sure to agree with the orders.
    let is_forward = if a.direction.dot(b.direction) > 0.0 {
        (a.order < b.order) == ((a.order - b.order).abs() < 0.5 * FULL_TURN)
    } else {
        (from - eye.at).cross(to - eye.at) > 0.0
    };
    Some((surface, if is_forward { [a, b] } else { [b, a] }))
}

/// Closes the directions that lead straight into a solid that the eye is touching.
pub(super) fn add_blind_sectors(
    scene: &Scene,
    place: &FreePoint,
    eye: Eye,
    envelope: &mut Envelope,
) {
    let mut marks = Vec::new();
    for_each_part_at(scene, eye.at, |part| {
        let Segment { from, to } = part.edge;
        let tips =
            [from, to].into_iter().filter(|tip| tip.distance(eye.at) > 2.0 * part.tolerance());
        marks.extend(tips.map(|tip| eye.mark(tip)).zip([1.0, -1.0]).map(|(mark, sign)| {
            // Both ends of a circle's edge are its centre, and its outline leaves at right angles.
            let tangent = eye.toward(mark.direction.left() * sign);
            if part.radius > 0.0 { Mark { wobble: mark.wobble, ..tangent } } else { mark }
        }));
    });
    marks.order_by(|a, b| a.order.total_cmp(&b.order));
    for (index, &from) in marks.iter().enumerate() {
        let to = marks[(index + 1) % marks.len()];
        let turn = if index + 1 == marks.len() { FULL_TURN } else { 0.0 };
        let middle = eye.direction(0.5 * (from.order + to.order + turn) % FULL_TURN);
        if place.exits(middle, |_| false) == [false; 2] {
            envelope.add(Surface::Blind, from, to);
        }
    }
}

/// Joins what the spans show with lines along the rays between them.
fn outline(eye: Point, spans: Vec<Span>, is_cone: bool) -> Vec<Piece> {
    let apex = is_cone.then_some(Piece::Line { from: eye, to: eye });
    let mut shown: Vec<_> =
        apex.into_iter().chain(spans.iter().map(|span| shown(eye, span))).collect();
    // A surface that straddles the axis was cut in two there.
    if let [first, _, .., last] = spans[..]
        && !is_cone
        && matches!(first.surface, Surface::Edge(_))
        && first.surface == last.surface
    {
        shown[0] = Piece::Line { from: shown[spans.len() - 1].start(), to: shown[0].end() };
        shown.pop();
    }
    let Some(mut reached) = shown.last().map(Piece::end) else { return Vec::new() };
    let mut pieces = Vec::with_capacity(2 * shown.len());
    for piece in shown {
        pieces.extend([Piece::Line { from: reached, to: piece.start() }, piece]);
        reached = piece.end();
    }
    weld(pieces)
}

pub(super) fn shown(eye: Point, span: &Span) -> Piece {
    let [from, to] = [span.from, span.to].map(|mark| span.surface.point(eye, mark));
    let turn = |a: Point, b: Point| libm::atan2(a.cross(b), a.dot(b));
    let (center, radius, sweep) = match span.surface {
        Surface::Edge(_) | Surface::Blind => return Piece::Line { from, to },
        Surface::Circle(center, radius) => {
            (center, radius, -turn(from - center, to - center).abs())
        }
        Surface::Range(range) => {
            // The orders tell the number of whole turns, which the directions cannot.
            let roughly = (span.to.order - span.from.order) * (TAU / FULL_TURN);
            let sweep = turn(span.from.direction, span.to.direction);
            (eye, range, if roughly - sweep > PI { sweep + TAU } else { sweep })
        }
    };
    Piece::Arc(Arc { center, radius, from, to, start_angle: angle::heading(from - center), sweep })
}

/// Leaves out the pieces that rounding alone made, and closes the gaps.
fn weld(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.retain(|piece| piece.length() > 2.0 * tolerance(piece.start().magnitude()));
    let Some(mut reached) = pieces.last().map(Piece::end) else { return pieces };
    for piece in &mut pieces {
        let (Piece::Line { from, to } | Piece::Arc(Arc { from, to, .. })) = piece;
        *from = std::mem::replace(&mut reached, *to);
    }
    pieces
}
