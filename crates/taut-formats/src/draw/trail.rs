//! How a path looks.

use taut::Point;

use super::figure::{Color, Figure, Outline};
use super::scenery::FLOOR;

/// The band that an agent of a radius sweeps along a line, and then the line with marks on those of
/// its start and its end that are wanted. All is in pixels.
pub(super) fn trail(
    line: Vec<Point>,
    radius: f64,
    color: Color,
    marked: [bool; 2],
) -> [Vec<Figure>; 2] {
    let (Some(&start), Some(&end)) = (line.first(), line.last()) else { return Default::default() };
    let mut band = Vec::new();
    if radius > 0.0 {
        let [red, green, blue, _] = color;
        band.push(
            Outline::Lines(vec![line.clone()]).stroked([red, green, blue, 0x30], 2.0 * radius),
        );
        band.extend([start, end].map(|at| Outline::Circle(at, radius).stroked(color, 1.0)));
    }
    let mut figures = vec![Outline::Lines(vec![line]).stroked(color, 3.0)];
    figures.extend(marked[0].then(|| Outline::Circle(start, 5.5).filled(FLOOR).edged(color, 3.0)));
    figures.extend(marked[1].then(|| Outline::Circle(end, 7.0).filled(color).edged(FLOOR, 1.5)));
    [band, figures]
}
