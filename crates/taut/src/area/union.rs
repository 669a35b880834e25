//! The union of many rings that overlap heavily. Neighbours are merged first, as in a cascaded
//! union, so that most crossings vanish before they are computed.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

use super::lattice::Lattice;
use super::ring::{sides, signed_area};
use crate::geometry::Segment;
use crate::sort::Sort;
use crate::{Bounds, Error, Point};

/// So many rings are merged at once.
const RINGS_PER_MERGE: usize = 4;
/// In units of the lattice: how far rounding may have moved a vertex, over all merges.
const ROUNDING: f64 = 2.0;

type Contour = Vec<IntPoint>;
type Polygon = Vec<Vec<Point>>;

/// A counter-clockwise ring.
struct Ring {
    points: Vec<Point>,
    bounds: Bounds,
}

/// The union of counter-clockwise rings.
pub(super) fn union(
    rings: Vec<Vec<Point>>,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Vec<Polygon>, Error> {
    let bounded = |points: Vec<Point>| Some(Ring { bounds: Bounds::around(&points)?, points });
    let mut rings = Vec::from_iter(rings.into_iter().filter_map(bounded));
    let mut all = Vec::new();
    // Groups that lie apart get a lattice each, which is finer than one for all would be.
    for group in groups(&mut rings) {
        let lattice = Lattice::over(around(group));
        all.extend(polygons(&merged(group, lattice, stop)?, lattice));
    }
    Ok(all)
}

/// What more rings wind round counter-clockwise than clockwise.
pub(super) fn filled(rings: &[Vec<Point>]) -> Vec<Polygon> {
    let Some(bounds) = Bounds::around(rings.iter().flatten()) else { return Vec::new() };
    let lattice = Lattice::over(bounds);
    polygons(&Vec::from_iter(rings.iter().map(|ring| snapped(ring, lattice))), lattice)
}

fn snapped(ring: &[Point], lattice: Lattice) -> Contour {
    ring.iter().map(|&at| lattice.snapped(at)).collect()
}

fn polygons(contours: &[Contour], lattice: Lattice) -> Vec<Polygon> {
    let ring = |contour: &Contour| contour.iter().map(|&at| lattice.point(at)).collect();
    let shapes = overlay(contours, IntOverlayOptions::ogc());
    let wide = shapes.iter().filter(|shape| !shape.first().is_none_or(is_sliver));
    wide.map(|shape| shape.iter().filter(|it| !is_sliver(it)).map(ring).collect()).collect()
}

fn around(rings: &[Ring]) -> Bounds {
    rings.iter().map(|ring| ring.bounds).fold(Bounds::EMPTY, Bounds::union)
}

/// Splits rings at the gaps between them in x, and then at those in y.
fn groups(rings: &mut [Ring]) -> impl Iterator<Item = &mut [Ring]> {
    split_at_gaps(rings, |point| point.x).flat_map(|strip| split_at_gaps(strip, |point| point.y))
}

fn split_at_gaps(rings: &mut [Ring], part: fn(Point) -> f64) -> impl Iterator<Item = &mut [Ring]> {
    rings.order_by(|a, b| part(a.bounds.min).total_cmp(&part(b.bounds.min)));
    // A narrower gap could be closed by the rounding of the groups on either side.
    let all = around(rings);
    let (gap, mut end) = (1e-8 * all.girth() + 1e-13 * all.magnitude(), f64::NEG_INFINITY);
    rings.chunk_by_mut(move |last, next| {
        end = end.max(part(last.bounds.max));
        part(next.bounds.min) <= end + gap
    })
}

/// The outlines and the holes of the union.
fn merged(
    rings: &mut [Ring],
    lattice: Lattice,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Vec<Contour>, Error> {
    let mut contours = Vec::new();
    if rings.len() <= RINGS_PER_MERGE {
        contours.extend(rings.iter().map(|ring| snapped(&ring.points, lattice)));
    } else {
        let centers = Bounds::around(rings.iter().map(|ring| ring.bounds.center()));
        let is_wide = centers.is_some_and(|all| all.width() >= all.height());
        let along =
            |ring: &Ring| if is_wide { ring.bounds.center().x } else { ring.bounds.center().y };
        rings.order_by(|a, b| along(a).total_cmp(&along(b)));
        let (first, second) = rings.split_at_mut(rings.len() / 2);
        contours = merged(first, lattice, stop)?;
        contours.extend(merged(second, lattice, stop)?);
    }
    if stop() {
        return Err(Error::Cancelled);
    }
    let shapes = overlay(&contours, IntOverlayOptions::default());
    Ok(shapes.into_iter().flatten().map(straightened).collect())
}

fn overlay(contours: &[Contour], options: IntOverlayOptions<u64>) -> Vec<Vec<Contour>> {
    let mut overlay =
        Overlay::new_custom(contours.iter().map(Vec::len).sum(), options, Solver::default());
    overlay.add_source(contours, ShapeType::Subject);
    overlay.overlay(OverlayRule::Subject, FillRule::Positive)
}

fn unscaled(IntPoint { x, y }: IntPoint) -> Point {
    Point::new(x.into(), y.into())
}

/// Leaves out the vertices that are on a straight side but for rounding.
fn straightened(contour: Contour) -> Contour {
    let is_straight = |[before, at, after]: [IntPoint; 3]| {
        Segment::new(unscaled(before), unscaled(after)).distance(unscaled(at)) <= ROUNDING
    };
    let mut kept: Contour = Vec::with_capacity(contour.len());
    for (index, &point) in contour.iter().enumerate() {
        let before = kept.last().copied().unwrap_or(contour[contour.len() - 1]);
        let after = contour.get(index + 1).or(kept.first()).copied().unwrap_or(point);
        if !is_straight([before, point, after]) {
            kept.push(point);
        }
    }
    kept
}

/// Whether a ring is no wider than rounding, as one between the two sides of a wall is.
fn is_sliver(contour: &Contour) -> bool {
    let ring = Vec::from_iter(contour.iter().copied().map(unscaled));
    let length: f64 = sides(&ring).map(|side| side.from.distance(side.to)).sum();
    signed_area(&ring).abs() <= 2.0 * ROUNDING * length
}
