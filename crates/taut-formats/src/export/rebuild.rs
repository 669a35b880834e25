//! Puts a feature's shapes, as they now stand, back into the geometry that they were read from.

use std::collections::HashMap;

use taut::{Obstacle, ObstacleId, Shape, Sort};
use taut_map::{Feature, FeatureGeometry, Map};

use crate::error::Result;
use crate::role::radius_of;

/// A shape as it was added, and where it stands if it has moved.
pub(super) struct Placed {
    pub own: Obstacle,
    pub moved: Option<Obstacle>,
}

impl Placed {
    pub fn of(map: &Map, id: ObstacleId) -> Result<Self> {
        let (own, placed) = (map.obstacle(id)?, map.placed(id)?);
        Ok(Self { moved: (placed != own).then_some(placed), own })
    }

    fn geometry(&self) -> FeatureGeometry {
        FeatureGeometry::from(self.moved.as_ref().unwrap_or(&self.own))
    }
}

/// The feature's geometry without the shapes that are gone, and with those that are new.
pub(super) fn rebuild(source: Option<&Feature>, shapes: Vec<Placed>) -> Option<FeatureGeometry> {
    let Some((source, given)) = source.and_then(|it| Some((it, it.geometry.as_deref()?))) else {
        return collected(shapes.iter().map(Placed::geometry).collect());
    };
    let mut unused = HashMap::<_, Vec<usize>>::new();
    for (index, shape) in shapes.iter().enumerate().rev() {
        unused.entry(key(&shape.own)).or_default().push(index);
    }
    let radius = radius_of(source).ok().flatten().filter(|_| !shapes.is_empty());
    let mut matcher = Matcher { shapes: &shapes, unused, radius };
    let mut kept = given.clone();
    let kept = matcher.update(&mut kept).then_some(kept);
    let mut new = Vec::from_iter(matcher.unused.into_values().flatten());
    new.order();
    collected(kept.into_iter().chain(new.iter().map(|index| shapes[*index].geometry())).collect())
}

/// The one geometry, or the plainest that holds them all.
pub(super) fn collected(mut all: Vec<FeatureGeometry>) -> Option<FeatureGeometry> {
    match all.len() {
        0 | 1 => all.pop(),
        _ if all.iter().all(|one| matches!(one, FeatureGeometry::Polygon(_))) => {
            Some(FeatureGeometry::MultiPolygon(all))
        }
        _ if all.iter().all(|one| matches!(one, FeatureGeometry::Line(_))) => {
            Some(FeatureGeometry::MultiLine(all))
        }
        _ => Some(FeatureGeometry::Collection(all)),
    }
}

struct Matcher<'a> {
    shapes: &'a [Placed],
    /// The indices of the shapes that have no place yet, by their [`key`].
    unused: HashMap<Vec<u64>, Vec<usize>>,
    radius: Option<f64>,
}

impl Matcher<'_> {
    /// Moves each primitive to where its shape stands. Returns false if nothing of it is left.
    fn update(&mut self, geometry: &mut FeatureGeometry) -> bool {
        if let Some(members) = geometry.members_mut() {
            let was_empty = members.is_empty();
            members.retain_mut(|member| self.update(member));
            return was_empty || !members.is_empty();
        }
        if let (FeatureGeometry::Point(center), Some(radius)) = (&*geometry, self.radius)
            && !center.points.is_empty()
        {
            *geometry = FeatureGeometry::Circle { center: center.clone(), radius };
        }
        let Some(shape) = geometry.shape() else {
            return matches!(geometry, FeatureGeometry::Point(_))
                || geometry.positions().iter().all(|list| list.points.is_empty());
        };
        let Some(index) = self.unused.get_mut(&key(&shape)).and_then(Vec::pop) else {
            return false;
        };
        match &self.shapes[index].moved {
            None => {}
            Some(moved) if moved.vertex_count() != shape.vertex_count() => {
                *geometry = FeatureGeometry::from(moved);
            }
            Some(moved) => {
                let lists = geometry.positions_mut().iter_mut().filter(|it| !it.points.is_empty());
                for (list, moved) in lists.zip(FeatureGeometry::from(moved).positions()) {
                    // A ring may repeat its first vertex at the end any number of times.
                    let points = moved.points.iter().chain(std::iter::repeat(&moved.points[0]));
                    list.points.iter_mut().zip(points).for_each(|(point, new)| *point = *new);
                }
            }
        }
        true
    }
}

/// The same for equal shapes, and fit for hashing.
fn key(shape: &Obstacle) -> Vec<u64> {
    let kind = match shape.shape() {
        Shape::Polygon(rings) => [0, rings.len() as u64],
        Shape::Circle { radius, .. } => [1, radius.to_bits()],
        _ => [2, 0],
    };
    let geometry = FeatureGeometry::from(shape);
    let points = geometry.positions().iter().flat_map(|list| &list.points);
    points.flat_map(|point| [point.x.to_bits(), point.y.to_bits()]).chain(kind).collect()
}
