//! Polygons as triangles.

use lyon_tessellation::geometry_builder::Positions;
use lyon_tessellation::math::point;
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, VertexBuffers};
use taut::Point;

/// Whether a ring has an area, always turns the same way, and goes round only once.
pub fn is_convex(ring: &[Point]) -> bool {
    let edges = (0..ring.len()).map(|index| ring[(index + 1) % ring.len()] - ring[index]);
    let edges: Vec<Point> = edges.filter(|&edge| edge != Point::default()).collect();
    let corners = edges.iter().zip(edges.iter().cycle().skip(1));
    let turns = corners.clone().map(|(a, b)| a.x * b.y - a.y * b.x);
    let (lefts, rights) =
        (turns.clone().any(|turn| turn > 0.0), turns.clone().any(|turn| turn < 0.0));
    let is_rising = |edge: &Point| (edge.y, edge.x) > (0.0, 0.0);
    lefts != rights && corners.filter(|(a, b)| is_rising(a) != is_rising(b)).count() == 2
}

/// Corners, and three indices of them for each triangle. It fills by the even-odd rule, as the
/// library reads rings. All their points are within `reach` of `center`.
pub fn triangulated(rings: &[Vec<Point>], center: Point, reach: f64) -> (Vec<Point>, Vec<u32>) {
    // The tessellator counts in `f32`, which has no digits to spare for a far origin.
    let unit = reach.max(f64::MIN_POSITIVE) / 1e4;
    let mut outline = Path::builder();
    for ring in rings {
        let local = ring
            .iter()
            .map(|&p| p - center)
            .map(|p| point((p.x / unit) as f32, (p.y / unit) as f32));
        outline.add_polygon(Polygon { points: &local.collect::<Vec<_>>(), closed: true });
    }
    let mut mesh: VertexBuffers<_, u32> = VertexBuffers::new();
    let mut output = BuffersBuilder::new(&mut mesh, Positions);
    // If this fails the triangles are taken back, and the outline alone is drawn.
    FillTessellator::new()
        .tessellate_path(&outline.build(), &FillOptions::even_odd(), &mut output)
        .ok();
    let corners = mesh.vertices.iter().map(|p| center + Point::new(p.x.into(), p.y.into()) * unit);
    (corners.collect(), mesh.indices)
}
