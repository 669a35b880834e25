//! GeoJSON, with `role` and `radius` properties for boundaries and circles.
//!
//! Members stay unparsed until their object's type is known. So memory holds one geometry at a
//! time, an error can name its feature, and names may be in any letter case.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use taut::{Obstacle, Point, Shape, World};

use crate::error::{Error, Result, fail, quoted};
use crate::label::{Label, Labels, Properties};
use crate::shapes::{Shapes, closed, placed};
use crate::{Loader, Map, files, limits};

pub(crate) fn read(text: &str, options: &Loader) -> Result<Map> {
    limits::check_marks(text, b'[')?;
    check_depth(text)?;
    let shapes = Shapes::new(options.walkable);
    let mut reader = Reader { text, shapes, features: 0, members: Properties::new() };
    // A file may hold a sequence of objects, such as a feature on each line.
    for object in serde_json::Deserializer::from_str(text).into_iter() {
        reader.object(object.map_err(|error| Error::new(error).at("not valid JSON"))?)?;
    }
    let mut map = reader.shapes.into_geographic_map()?;
    map.labels.file = reader.members;
    Ok(map)
}

/// Each level reads what is inside it again, so the depth is checked first.
fn check_depth(text: &str) -> Result<()> {
    let (mut depth, mut in_string) = (0usize, false);
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            b'[' | b'{' if !in_string => {
                depth += 1;
                limits::check_nesting(depth)
                    .map_err(|error| error.on_line(files::line_at(text, offset)))?;
            }
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

struct Members<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Members<'a> {
    /// Removes a member by its name in any letter case. One that is null counts as absent.
    fn take(&mut self, name: &str) -> Option<&'a RawValue> {
        let found = self.0.extract_if(.., |key, _| key.trim().eq_ignore_ascii_case(name)).last();
        found.map(|(_, value)| value).filter(|value| value.get() != "null")
    }

    fn require(&mut self, name: &str) -> Result<&'a RawValue> {
        self.take(name).ok_or_else(|| Error::new(format!("not GeoJSON: an object has no {name:?}")))
    }
}

struct Reader<'a> {
    text: &'a str,
    shapes: Shapes,
    features: usize,
    /// Those of the collection that GeoJSON does not define, such as `crs`.
    members: Properties,
}

impl<'a> Reader<'a> {
    fn object(&mut self, object: &'a RawValue) -> Result<()> {
        if object.get().starts_with('[') {
            return self.each(object);
        }
        let mut members = Members(self.parse(object)?);
        let kind: String = self.parse(members.require("type")?)?;
        match kind.trim().to_ascii_lowercase().as_str() {
            "featurecollection" => {
                self.each(members.require("features")?)?;
                members.take("bbox");
                for (name, value) in members.0 {
                    self.members.insert(name, self.parse(value)?);
                }
                Ok(())
            }
            "feature" => {
                self.features += 1;
                let number = self.features;
                self.feature(members).map_err(|error| error.at(format_args!("feature {number}")))
            }
            "geometrycollection" => self.each(members.require("geometries")?),
            "point" => self.parts(members, |shapes, at: Position| at.add_to(shapes)),
            "linestring" => self.parts(members, wall),
            "polygon" => self.parts(members, polygon),
            "multipoint" => self.many(members, |shapes, at: Position| at.add_to(shapes)),
            "multilinestring" => self.many(members, wall),
            "multipolygon" => self.many(members, polygon),
            _ => fail!("{} is not a GeoJSON type, such as Feature or Polygon", quoted(&kind)),
        }
    }

    fn each(&mut self, list: &'a RawValue) -> Result<()> {
        self.parse::<Vec<_>>(list)?.into_iter().try_for_each(|object| self.object(object))
    }

    fn feature(&mut self, mut members: Members<'a>) -> Result<()> {
        let Some(geometry) = members.take("geometry") else {
            self.shapes.skip("feature without a geometry");
            return Ok(());
        };
        let id = members.take("id").map(|id| self.parse(id)).transpose()?;
        // Some programs write an empty object as an empty list.
        let properties = members.take("properties").filter(|all| all.get() != "[]");
        let properties = properties.map(|all| self.parse(all)).transpose()?.unwrap_or_default();
        self.shapes.label = Label { id, properties }.shared();
        self.object(geometry)?;
        self.shapes.label = None;
        Ok(())
    }

    fn parts<T: Deserialize<'a>>(
        &mut self,
        mut members: Members<'a>,
        add: impl FnOnce(&mut Shapes, T) -> Result<()>,
    ) -> Result<()> {
        match members.require("coordinates")? {
            none if none.get() == "[]" => self.shapes.skip("empty geometry"),
            coordinates => {
                let coordinates = self.parse(coordinates)?;
                add(&mut self.shapes, coordinates)?;
            }
        }
        Ok(())
    }

    fn many<T: Deserialize<'a>>(
        &mut self,
        members: Members<'a>,
        add: impl Fn(&mut Shapes, T) -> Result<()>,
    ) -> Result<()> {
        self.parts(members, |shapes, all: Vec<T>| all.into_iter().try_for_each(|p| add(shapes, p)))
    }

    /// Parses a part of the text, with an error's line counted from the start of the file.
    fn parse<T: Deserialize<'a>>(&self, part: &'a RawValue) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|error| {
            let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Error::new(cause).on_line(files::line_at(self.text, offset) + error.line().max(1) - 1)
        })
    }
}

fn wall(shapes: &mut Shapes, line: Vec<Position>) -> Result<()> {
    let points = points(shapes, line);
    shapes.wall(points)
}

fn polygon(shapes: &mut Shapes, rings: Vec<Vec<Position>>) -> Result<()> {
    let rings = rings.into_iter().map(|ring| points(shapes, ring)).collect();
    shapes.polygon(rings)
}

fn points(shapes: &mut Shapes, positions: Vec<Position>) -> Vec<Point> {
    shapes.has_heights |= positions.iter().any(|position| position.has_height);
    positions.into_iter().map(|position| position.point).collect()
}

#[derive(Default)]
struct Position {
    point: Point,
    has_height: bool,
}

impl Position {
    fn add_to(self, shapes: &mut Shapes) -> Result<()> {
        shapes.has_heights |= self.has_height;
        shapes.point(self.point)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Position {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a position, [x, y]; check the number of brackets around it")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut numbers: A) -> Result<Self, A::Error> {
        let mut next = || {
            numbers
                .next_element()?
                .ok_or_else(|| de::Error::custom("a position needs an x and a y"))
        };
        self.point = Point::new(next()?, next()?);
        while numbers.next_element::<IgnoredAny>()?.is_some() {
            self.has_height = true;
        }
        Ok(self)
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
    for (key, value) in &labels.file {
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
    let mut label = Label::default();
    label.set("length", length.into());
    feature_of(label, "LineString", &positions(points)) + "\n"
}

fn feature(shape: &Obstacle, label: Option<&Label>, in_boundary: bool) -> Option<String> {
    let mut label = label.cloned().unwrap_or_default();
    if in_boundary {
        label.set("role", "boundary".into());
    }
    Some(match shape.shape() {
        Shape::Polygon(rings) => {
            let rings: Vec<String> = rings.map(|ring| positions(closed(ring))).collect();
            feature_of(label, "Polygon", &format!("[{}]", rings.join(",")))
        }
        Shape::Wall(points) => feature_of(label, "LineString", &positions(points)),
        Shape::Circle { center, radius } => {
            label.set("radius", radius.into());
            feature_of(label, "Point", &format!("[{},{}]", center.x, center.y))
        }
        _ => return None,
    })
}

fn feature_of(Label { id, properties }: Label, kind: &str, coordinates: &str) -> String {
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
