use super::Point;
use crate::sort::Sort;

/// The corners of the convex hull, counter-clockwise, by Andrew's monotone chain.
pub(crate) fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    // Adding zero turns -0 into 0, so that the two sort as one.
    points.order_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull = half_hull(points.iter().copied());
    hull.extend(half_hull(points.iter().copied().rev()));
    hull
}

/// The lower or upper hull without its last corner, with which the other half starts.
fn half_hull(sorted: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut half: Vec<Point> = Vec::new();
    for point in sorted {
        while matches!(half[..], [.., a, b] if (b - a).cross(point - b) <= 0.0) {
            half.pop();
        }
        half.push(point);
    }
    half.pop();
    half
}
