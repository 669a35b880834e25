//! Lines between two points. One that is straight in degrees bends on the ground, so a long one
//! gets vertices in between, whichever way it is converted.

use taut::{Obstacle, Point, Shape};

use super::Projection;
use crate::error::{Error, Result};

/// How far a converted line may stray from the true one, in metres.
pub(crate) const EDGE_TOLERANCE: f64 = 1e-3;

/// A line over the equator bends both ways, which its middle does not show. Up to this length, in
/// metres, that is far within the tolerance.
const LONGEST_PIECE: f64 = 1000.0;

/// More halvings than any line within reach needs, unless it runs through a pole.
const MOST_HALVINGS: u32 = 16;

/// A point in the map's coordinates and in local ones.
#[derive(Clone, Copy)]
struct Vertex {
    map: Point,
    local: Point,
}

impl Projection {
    /// A shape in local coordinates. A circle's radius is in metres already.
    pub fn shape_to_local(&self, shape: &Obstacle) -> Result<Obstacle> {
        let line = |points: &mut dyn Iterator<Item = &Point>| -> Result<Vec<Point>> {
            let ends = points.map(|&map| Ok(Vertex { map, local: self.locate(map)? }));
            let middle = |from: Vertex, to: Vertex| {
                let map = from.map + self.step(from.map, to.map) * 0.5;
                Vertex { map, local: self.to_local(map) }
            };
            let all = densified(&ends.collect::<Result<Vec<_>>>()?, &|a, b| {
                let middle = middle(a, b);
                strays(middle.local, a.local, b.local).then_some(middle)
            });
            Ok(all.into_iter().map(|vertex| vertex.local).collect())
        };
        Ok(match shape.shape() {
            Shape::Polygon(rings) => {
                let rings = rings.map(|ring| line(&mut ring.iter().chain(ring.first())));
                Obstacle::from_rings(rings.collect::<Result<Vec<_>>>()?)?
            }
            Shape::Wall(points) => Obstacle::wall(line(&mut points.iter())?)?,
            Shape::Circle { center, radius } => Obstacle::circle(self.locate(center)?, radius)?,
            _ => return Err(Error::WrongKind("this kind of shape cannot be projected")),
        })
    }

    /// A local shape in the map's coordinates.
    pub fn shape_to_map(&self, shape: &Obstacle) -> Result<Obstacle> {
        Ok(match shape.shape() {
            Shape::Polygon(rings) => Obstacle::from_rings(
                rings.map(|ring| self.line_to_map(ring.iter().chain(ring.first()).copied())),
            )?,
            Shape::Wall(points) => Obstacle::wall(self.line_to_map(points.iter().copied()))?,
            Shape::Circle { center, radius } => Obstacle::circle(self.to_map(center), radius)?,
            _ => return Err(Error::WrongKind("this kind of shape cannot be projected")),
        })
    }

    /// A local polyline in the map's coordinates.
    pub fn line_to_map(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let vertex = |local| Vertex { map: self.to_map(local), local };
        let all = densified(&Vec::from_iter(points.into_iter().map(vertex)), &|a, b| {
            let drawn = self.to_local(a.map + self.step(a.map, b.map) * 0.5);
            strays(drawn, a.local, b.local).then(|| vertex((a.local + b.local) * 0.5))
        });
        all.into_iter().map(|vertex| vertex.map).collect()
    }
}

/// Halves each piece of a polyline for as long as `split` gives a middle.
fn densified(ends: &[Vertex], split: Split) -> Vec<Vertex> {
    let mut all = Vec::with_capacity(ends.len());
    all.extend(ends.first());
    ends.windows(2).for_each(|piece| halve([piece[0], piece[1]], 0, split, &mut all));
    all
}

type Split<'a> = &'a dyn Fn(Vertex, Vertex) -> Option<Vertex>;

/// Adds the vertices after `from`, up to and with `to`.
fn halve([from, to]: [Vertex; 2], halvings: u32, split: Split, all: &mut Vec<Vertex>) {
    match (halvings < MOST_HALVINGS).then(|| split(from, to)).flatten() {
        Some(middle) => {
            halve([from, middle], halvings + 1, split, all);
            halve([middle, to], halvings + 1, split, all);
        }
        None => all.push(to),
    }
}

/// Whether a curve through three local points is too far from the straight line.
fn strays(middle: Point, from: Point, to: Point) -> bool {
    let (chord, offset, length) = (to - from, middle - from, from.distance(to));
    length > LONGEST_PIECE
        || (chord.x * offset.y - chord.y * offset.x).abs() > EDGE_TOLERANCE * length
}
