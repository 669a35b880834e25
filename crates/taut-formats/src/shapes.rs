//! Gathers the shapes that a reader finds into a world.

use std::collections::BTreeMap;
use std::sync::Arc;

use taut::{Bounds, Obstacle, ObstacleId, Point, Shape, World};

use crate::error::{Result, fail};
use crate::label::Label;
use crate::{Map, limits};

#[derive(Default)]
pub(crate) struct Shapes {
    /// Whether polygons are walkable unless they say otherwise.
    walkable: bool,
    /// Goes with the shapes that are added next.
    pub label: Option<Arc<Label>>,
    /// Whether any position had more than an x and a y.
    pub has_heights: bool,
    obstacles: Vec<(Obstacle, Option<Arc<Label>>)>,
    boundary: Vec<(Obstacle, Option<Arc<Label>>)>,
    vertices: usize,
    skipped: BTreeMap<&'static str, usize>,
}

impl Shapes {
    pub fn new(walkable: bool) -> Self {
        Self { walkable, ..Self::default() }
    }

    pub fn polygon(&mut self, mut rings: Vec<Vec<Point>>) -> Result<()> {
        rings.retain(|ring| !ring.is_empty());
        if rings.is_empty() {
            self.skip("empty geometry");
            return Ok(());
        }
        let polygon = Obstacle::from_rings(rings)?;
        let role = self.label.as_deref().and_then(Label::is_boundary);
        if role.is_none() && self.label.as_deref().and_then(Label::role).is_some() {
            self.skip("role that is neither \"boundary\" nor \"obstacle\"");
        }
        self.add(polygon, role.unwrap_or(self.walkable))
    }

    pub fn wall(&mut self, points: Vec<Point>) -> Result<()> {
        if points.is_empty() {
            self.skip("empty geometry");
            return Ok(());
        }
        self.add(Obstacle::wall(points)?, false)
    }

    pub fn circle(&mut self, center: Point, radius: f64) -> Result<()> {
        self.add(Obstacle::circle(center, radius)?, false)
    }

    /// A circle, if its label gives a radius.
    pub fn point(&mut self, center: Point) -> Result<()> {
        match self.label.as_deref().map_or(Ok(None), Label::radius)? {
            Some(radius) => self.circle(center, radius)?,
            None => self.skip("point without a radius"),
        }
        Ok(())
    }

    pub fn add(&mut self, shape: Obstacle, is_boundary: bool) -> Result<()> {
        self.vertices += shape.vertex_count();
        limits::check_vertices(self.vertices)?;
        let list = if is_boundary { &mut self.boundary } else { &mut self.obstacles };
        list.push((shape, self.label.clone()));
        Ok(())
    }

    pub fn skip(&mut self, kind: &'static str) {
        *self.skipped.entry(kind).or_default() += 1;
    }

    pub fn has_boundary(&self) -> bool {
        !self.boundary.is_empty()
    }

    /// A map from a format that is often in longitude and latitude.
    pub fn into_geographic_map(self) -> Result<Map> {
        let in_degrees = self.look_like_degrees();
        let mut map = self.into_map()?;
        if in_degrees {
            map.note(
                "the coordinates look like degrees, but lengths and radii are planar; \
                 project the map to get metres",
            );
        }
        Ok(map)
    }

    pub fn into_map(self) -> Result<Map> {
        if self.walkable && !self.has_boundary() {
            fail!("--walkable needs polygons, and the file has none");
        }
        let (obstacles, labels): (Vec<_>, Vec<_>) = self.obstacles.into_iter().unzip();
        let (boundary, boundary_labels): (Vec<_>, Vec<_>) = self.boundary.into_iter().unzip();
        let mut world = World::new();
        world.set_boundary(boundary)?;
        let ids = world.insert_all(obstacles).into_iter();

        let mut map = Map::from(world);
        map.labels.obstacles =
            ids.zip(labels).filter_map(|(id, label)| Some((id, label?))).collect();
        map.labels.boundary = boundary_labels;
        for (kind, count) in self.skipped {
            map.note(format!("skipped {count} × {kind}"));
        }
        if self.has_heights {
            map.note("skipped the ordinates after x and y");
        }
        Ok(map)
    }

    /// In the range of longitude and latitude, and either finely measured or a speck far out in it.
    fn look_like_degrees(&self) -> bool {
        let shapes = self.obstacles.iter().chain(&self.boundary).map(|(shape, _)| shape);
        let Some(bounds) = shapes.clone().map(Obstacle::bounds).reduce(Bounds::union) else {
            return false;
        };
        let reach = |low: f64, high: f64| high.max(-low);
        if reach(bounds.min.x, bounds.max.x) > 180.001 || reach(bounds.min.y, bounds.max.y) > 90.001
        {
            return false;
        }
        let is_fine = |point: &&Point| ((point.x * 1e3).round() - point.x * 1e3).abs() > 1e-6;
        let fine: usize = shapes
            .map(|shape| match shape.shape() {
                Shape::Polygon(rings) => rings.flatten().filter(is_fine).count(),
                Shape::Wall(points) => points.iter().filter(is_fine).count(),
                _ => 0,
            })
            .sum();
        let extent = bounds.width().max(bounds.height());
        2 * fine > self.vertices || 100.0 * extent < bounds.center().distance([0.0, 0.0])
    }
}

/// A ring's vertices with the first one again at the end.
pub(crate) fn closed(ring: &[Point]) -> impl Iterator<Item = &Point> {
    ring.iter().chain(ring.first())
}

/// Every obstacle of a world where it now stands.
pub(crate) fn placed(world: &World) -> impl Iterator<Item = (ObstacleId, Obstacle)> {
    world.ids().filter_map(|id| Some((id, world.placed(id).ok()?)))
}
