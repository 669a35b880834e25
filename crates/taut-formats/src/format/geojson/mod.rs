//! GeoJSON, with `role` and `radius` properties for boundaries and circles.

mod parser;

use std::fmt::Write;

use serde_json::Value;
use taut::{Obstacle, Point, Shape, World};
use taut_map::{Feature, Features, Map};

use self::parser::{Origin, parse};
use crate::error::Result;
use crate::geometry::Geometry;
use crate::limits;
use crate::options::Options;
use crate::shapes::{Shapes, closed, placed};

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_marks(text, b'[')?;
    let mut shapes = Shapes::new(options.walkable);
    let document = parse(text, Origin::File, &mut |geometry, feature| {
        shapes.feature = feature;
        shapes.geometry(geometry)
    })?;
    shapes.has_heights = document.has_heights;
    document.systems.into_iter().try_for_each(|crs| shapes.declare(crs))?;
    let mut map = shapes.into_geographic_map(options.units)?;
    map.set_file_properties(document.members);
    Ok(map)
}

impl Shapes {
    /// Adds the shapes of a GeoJSON geometry, feature or collection, by the rules for files.
    pub fn read_geojson(&mut self, text: &str) -> Result<()> {
        let read = parse(text, Origin::Object, &mut |geometry, feature| {
            self.feature = feature;
            self.geometry(geometry)
        });
        read?.systems.into_iter().try_for_each(|crs| self.declare(crs))
    }
}

/// The points, lines and polygons of a GeoJSON geometry, feature or collection, in their order.
pub fn read_geometries(text: &str) -> Result<Vec<Geometry>> {
    let mut geometries = Vec::new();
    parse(text, Origin::Object, &mut |geometry, _| {
        geometries.push(geometry);
        Ok(())
    })?;
    Ok(geometries)
}

/// A collection with a feature on each line.
pub(crate) fn write(world: &World, features: &Features) -> String {
    let boundary = world
        .boundary()
        .iter()
        .enumerate()
        .map(|(index, polygon)| feature(polygon, features.of_boundary(index), true));
    let obstacles =
        placed(world).map(|(id, shape)| feature(&shape, features.of_obstacle(id), false));

    let mut text = String::from(r#"{"type":"FeatureCollection","#);
    for (key, value) in features.of_file() {
        let _ = write!(text, "{}:{value},", Value::from(key.as_str()));
    }
    text += r#""features":["#;
    for (index, feature) in boundary.chain(obstacles).flatten().enumerate() {
        text += if index == 0 { "\n" } else { ",\n" };
        text += &feature;
    }
    text + "\n]}\n"
}

pub(crate) fn write_line(points: &[Point], length: f64) -> String {
    let mut source = Feature::default();
    source.set("length", length.into());
    feature_of(source, "LineString", &positions(points)) + "\n"
}

fn feature(shape: &Obstacle, source: Option<&Feature>, in_boundary: bool) -> Option<String> {
    let mut source = source.cloned().unwrap_or_default();
    if in_boundary {
        source.set("role", "boundary".into());
    }
    Some(match shape.shape() {
        Shape::Polygon(rings) => {
            let rings: Vec<String> = rings.map(|ring| positions(closed(ring))).collect();
            feature_of(source, "Polygon", &format!("[{}]", rings.join(",")))
        }
        Shape::Wall(points) => feature_of(source, "LineString", &positions(points)),
        Shape::Circle { center, radius } => {
            source.set("radius", radius.into());
            feature_of(source, "Point", &format!("[{},{}]", center.x, center.y))
        }
        _ => return None,
    })
}

fn feature_of(Feature { id, properties, .. }: Feature, kind: &str, coordinates: &str) -> String {
    let id = id.map(|id| format!(r#""id":{id},"#)).unwrap_or_default();
    let geometry = format!(r#"{{"type":"{kind}","coordinates":{coordinates}}}"#);
    let properties = Value::from(properties);
    format!(r#"{{"type":"Feature",{id}"properties":{properties},"geometry":{geometry}}}"#)
}

fn positions<'a>(points: impl IntoIterator<Item = &'a Point>) -> String {
    let mut text = String::from("[");
    for (index, Point { x, y }) in points.into_iter().enumerate() {
        let _ = write!(text, "{}[{x},{y}]", if index == 0 { "" } else { "," });
    }
    text + "]"
}
