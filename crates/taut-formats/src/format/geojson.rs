//! GeoJSON, with `role` and `radius` properties for boundaries and circles.

use std::sync::Arc;

use geojson::{Feature, GeoJson, Geometry, GeometryValue, JsonObject, JsonValue, Position};
use taut::{Obstacle, Point, Shape, World};

use crate::error::{Error, Result, fail, quoted};
use crate::shapes::{Label, Labels, Shapes, closed, placed};
use crate::{Loader, Map, limits};

pub(crate) fn read(text: &str, options: &Loader) -> Result<Map> {
    limits::check_marks(text, b'[')?;
    let parsed = serde_json::from_str(text).map_err(|error| Error::new(error).at("not GeoJSON"))?;
    let (features, members) = match parsed {
        GeoJson::FeatureCollection(all) => (all.features, all.foreign_members),
        GeoJson::Feature(feature) => (vec![feature], None),
        GeoJson::Geometry(geometry) => (vec![geometry.value.into()], None),
    };
    let mut shapes = Shapes::new(options.walkable);
    for (number, feature) in (1..).zip(features) {
        add_feature(feature, &mut shapes).map_err(|error| error.at(format!("feature {number}")))?;
    }
    let mut map = shapes.into_geographic_map()?;
    map.labels.file = members;
    Ok(map)
}

fn add_feature(feature: Feature, shapes: &mut Shapes) -> Result<()> {
    let label = Label { id: feature.id, properties: feature.properties.unwrap_or_default() };
    let Some(geometry) = feature.geometry else {
        shapes.skip("feature without a geometry");
        return Ok(());
    };
    let is_labelled = label.id.is_some() || !label.properties.is_empty();
    let label = Arc::new(label);
    shapes.label = is_labelled.then(|| label.clone());
    add_geometry(&geometry, &label.properties, shapes)
}

fn add_geometry(geometry: &Geometry, properties: &JsonObject, shapes: &mut Shapes) -> Result<()> {
    let add_polygon = |rings: &Vec<Vec<Position>>, shapes: &mut Shapes| {
        let rings = rings.iter().map(|ring| points(ring)).collect::<Result<_>>()?;
        shapes.polygon(rings, is_boundary(properties))
    };
    let add_circle = |center: &Position, shapes: &mut Shapes| match radius(properties)? {
        Some(radius) => shapes.circle(point(center)?, radius),
        None => {
            shapes.skip("point without a radius");
            Ok(())
        }
    };
    match &geometry.value {
        GeometryValue::Point { coordinates } => add_circle(coordinates, shapes),
        GeometryValue::LineString { coordinates } => shapes.wall(points(coordinates)?),
        GeometryValue::Polygon { coordinates } => add_polygon(coordinates, shapes),
        GeometryValue::MultiPoint { coordinates } => {
            coordinates.iter().try_for_each(|center| add_circle(center, shapes))
        }
        GeometryValue::MultiLineString { coordinates } => {
            coordinates.iter().try_for_each(|line| shapes.wall(points(line)?))
        }
        GeometryValue::MultiPolygon { coordinates } => {
            coordinates.iter().try_for_each(|rings| add_polygon(rings, shapes))
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|part| add_geometry(part, properties, shapes))
        }
    }
}

fn point(position: &Position) -> Result<Point> {
    match *position.as_slice() {
        [x, y, ..] => Ok(Point::new(x, y)),
        ref short => fail!("the position {short:?} needs both an x and a y"),
    }
}

fn points(positions: &[Position]) -> Result<Vec<Point>> {
    positions.iter().map(point).collect()
}

/// A property by its name in any letter case.
pub(crate) fn property<'a>(properties: &'a JsonObject, name: &str) -> Option<&'a JsonValue> {
    let mut all = properties.iter();
    all.find(|(key, value)| key.trim().eq_ignore_ascii_case(name) && !value.is_null()).map(|p| p.1)
}

fn is_boundary(properties: &JsonObject) -> Option<bool> {
    match property(properties, "role")?.as_str()?.trim().to_ascii_lowercase().as_str() {
        "boundary" => Some(true),
        "obstacle" => Some(false),
        _ => None,
    }
}

fn radius(properties: &JsonObject) -> Result<Option<f64>> {
    let Some(value) = property(properties, "radius") else { return Ok(None) };
    match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) {
        Some(radius) => Ok(Some(radius)),
        None => {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            fail!("the radius {} is not a number; write it like 2.5", quoted(&text))
        }
    }
}

/// A collection with a feature on each line.
pub(crate) fn write(world: &World, labels: &Labels) -> String {
    let boundary = world.boundary().iter().enumerate().map(|(index, polygon)| {
        feature(polygon, labels.boundary.get(index).and_then(Option::as_deref), true)
    });
    let obstacles = placed(world)
        .map(|(id, shape)| feature(&shape, labels.obstacles.get(&id).map(Arc::as_ref), false));

    let mut text = String::from(r#"{"type":"FeatureCollection","#);
    for (key, value) in labels.file.iter().flatten() {
        text += &format!("{}:{value},", JsonValue::from(key.as_str()));
    }
    text += r#""features":["#;
    for (index, feature) in boundary.chain(obstacles).flatten().enumerate() {
        text += if index == 0 { "\n" } else { ",\n" };
        text += &feature.to_string();
    }
    text + "\n]}\n"
}

fn feature(shape: &Obstacle, label: Option<&Label>, in_boundary: bool) -> Option<Feature> {
    let position = |point: &Point| [point.x, point.y];
    let mut properties = label.map(|label| label.properties.clone()).unwrap_or_default();
    let mut set = |name: &str, value: JsonValue| {
        properties.retain(|key, _| !key.trim().eq_ignore_ascii_case(name));
        properties.insert(name.to_owned(), value);
    };
    if in_boundary {
        set("role", "boundary".into());
    }
    let geometry = match shape.shape() {
        Shape::Polygon(rings) => {
            Geometry::new_polygon(rings.map(|ring| closed(ring).map(position)))
        }
        Shape::Wall(points) => Geometry::new_line_string(points.iter().map(position)),
        Shape::Circle { center, radius } => {
            set("radius", radius.into());
            Geometry::new_point(position(&center))
        }
        _ => return None,
    };
    let id = label.and_then(|label| label.id.clone());
    Some(Feature {
        geometry: Some(geometry),
        properties: Some(properties),
        id,
        ..Feature::default()
    })
}

pub(crate) fn write_line(points: &[Point], length: f64) -> String {
    let mut line = Feature::from(Geometry::new_line_string(points.iter().map(|p| [p.x, p.y])));
    line.set_property("length", length);
    format!("{line}\n")
}
