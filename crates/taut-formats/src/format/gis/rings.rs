//! Sorts the rings of a shapefile's record into polygons.

use taut::{Bounds, Point, Sort};
use taut_map::{FeatureGeometry, Positions};

use crate::polygon::{box_tree, boxes_at, orientation, signed_area};

/// The vertices that are visited to place the holes: about a second's worth.
const STEPS: usize = 1 << 28;

/// Shells run clockwise and holes the other way, in any order. A hole belongs to the smallest shell
/// round it, and one in no shell is a shell that was wound the wrong way.
///
/// Where the shells do not tell, all is one polygon, which the even-odd rule fills.
pub(super) fn grouped(mut rings: Vec<Positions>) -> FeatureGeometry {
    rings.retain(|ring| !ring.points.is_empty());
    let Some(owners) = owners(&rings) else { return FeatureGeometry::Polygon(rings) };
    let mut polygons = vec![Vec::new(); rings.len()];
    for (index, (ring, owner)) in rings.into_iter().zip(owners).enumerate() {
        let place = if owner == index { 0 } else { polygons[owner].len() };
        polygons[owner].insert(place, ring);
    }
    polygons.retain(|rings| !rings.is_empty());
    match <[_; 1]>::try_from(polygons) {
        Ok([only]) => FeatureGeometry::Polygon(only),
        Err(all) => {
            FeatureGeometry::MultiPolygon(all.into_iter().map(FeatureGeometry::Polygon).collect())
        }
    }
}

/// For each ring, the index of its polygon's shell.
fn owners(rings: &[Positions]) -> Option<Vec<usize>> {
    let is_sound = |point: &Point| point.x.abs().max(point.y.abs()) <= taut::MAX_COORDINATE;
    let mut points = rings.iter().flat_map(|ring| &ring.points);
    if rings.len() < 2 || !points.all(|point| (point.x + point.y).is_finite() && is_sound(point)) {
        return None;
    }
    let areas = Vec::from_iter(rings.iter().map(|ring| signed_area(&ring.points)));
    let shells = Vec::from_iter((0..rings.len()).filter(|ring| areas[*ring] <= 0.0));
    if shells.len() < 2 {
        return None;
    }
    let boxes = shells.iter().filter_map(|shell| Bounds::around(&rings[*shell].points));
    let (tree, mut steps) = (box_tree(boxes.map(|bounds| [bounds.min, bounds.max])), STEPS);
    let mut owners = Vec::from_iter(0..rings.len());
    for hole in (0..rings.len()).filter(|ring| areas[*ring] > 0.0) {
        let points = &rings[hole].points;
        let mut around = Vec::from_iter(boxes_at(&tree, [points[0]; 2]).map(|it| shells[it]));
        steps = steps.checked_sub(around.len())?;
        around.retain(|shell| -areas[*shell] >= areas[hole]);
        around.order_by(|a, b| areas[*b].total_cmp(&areas[*a]));
        // A hole may touch its shell, but at one point only.
        let samples = [0, 1, 2].map(|third| points[third * (points.len() - 1) / 3]);
        for shell in around {
            let ring = &rings[shell].points;
            steps = steps.checked_sub(samples.len() * ring.len())?;
            if samples.iter().filter(|sample| encloses(ring, **sample)).count() >= 2 {
                owners[hole] = shell;
                break;
            }
        }
    }
    Some(owners)
}

fn encloses(ring: &[Point], point: Point) -> bool {
    let passes_right = |(from, to): &(&Point, &Point)| {
        let rises = to.y > point.y;
        (from.y > point.y) != rises && (orientation(**from, **to, point) > 0.0) == rises
    };
    ring.iter().zip(ring.iter().cycle().skip(1)).filter(passes_right).count() % 2 == 1
}
