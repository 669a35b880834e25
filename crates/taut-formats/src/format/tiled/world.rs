//! Layers of tiles and objects as polygons.

use taut::grid::Cell;
use taut::{Obstacle, Point};
use taut_map::{Feature, Frame, Map};

use super::footprints::{self, Footprint};
use super::model::{Layer, Object, Tilemap};
use super::outlines::{self, Outline};
use super::roles::{self, Role};
use crate::error::{Result, quoted};
use crate::options::Options;
use crate::shapes::Shapes;

pub(super) fn read(map: &Tilemap, layers: &[&Layer], options: &Options) -> Result<Map> {
    let mut shapes = Shapes::new(options.walkable);
    let cells = |first: Cell, size, offset: Point| -> Result<Obstacle> {
        let outline = map.layout.outline(first, size)?;
        Ok(Obstacle::polygon(outline.into_iter().map(|point| point + offset))?)
    };
    footprints::for_each(map, layers, options, |layer, role, footprint| match footprint {
        Footprint::Outlines(outlines) => add(outlines, &mut shapes),
        Footprint::Cells(first, last) => {
            let size = [last.x - first.x + 1, last.y - first.y + 1].map(|side| side as usize);
            let is_walkable = role == Role::Floor || (options.walkable && options.shapes);
            shapes.add(cells(first, size, layer.offset)?, is_walkable)
        }
    })?;
    for (layer, object) in layers.iter().flat_map(|it| it.objects.iter().map(move |o| (it, o))) {
        if let Some(reason) = roles::reason_to_skip(object, layer, options) {
            shapes.skip(reason);
            continue;
        }
        shapes.feature = feature(object).shared();
        let place = || format!("layer {}: object {}", quoted(&layer.path), object.id);
        add(outlines::of_object(object, &map.layout, layer.offset), &mut shapes)
            .map_err(|error| error.at(place()))?;
    }
    if !map.is_infinite && !options.walkable && !shapes.has_boundary() {
        shapes.feature = None;
        shapes.add(cells(Cell::new(0, 0), map.size, Point::default())?, true)?;
    }
    shapes.into_rounded_map(Frame::default())
}

fn feature(object: &Object) -> Feature {
    let mut feature = Feature::default();
    if !object.name.is_empty() {
        feature.set("name", (*object.name).into());
    }
    if object.is_boundary {
        feature.set("role", "boundary".into());
    }
    feature
}

fn add(outlines: Vec<Outline>, shapes: &mut Shapes) -> Result<()> {
    outlines.into_iter().try_for_each(|outline| match outline {
        Outline::Polygon(ring) => shapes.polygon(vec![ring]),
        Outline::Wall(points) => shapes.wall(points),
        Outline::Circle(center, radius) => shapes.circle(center, radius),
    })
}
