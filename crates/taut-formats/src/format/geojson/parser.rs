//! Walks GeoJSON, and hands over each geometry with its feature.
//!
//! Members stay unparsed until their object's type is known. So memory holds one geometry at a
//! time, an error can name its feature, and names may be in any letter case.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use taut::Point;
use taut_map::{Crs, Feature, Properties};

use crate::error::{Error, Result, fail, quoted};
use crate::geometry::Geometry;
use crate::{limits, text};

/// Where a text comes from. Only a file has lines and numbered features for an error to name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    File,
    Object,
}

/// What a text says as a whole.
#[derive(Default)]
pub(super) struct Document {
    /// The members of a collection that GeoJSON does not define, such as `crs`.
    pub members: Properties,
    /// The systems that its objects declare.
    pub systems: Vec<Crs>,
    /// Whether any position had more than an x and a y.
    pub has_heights: bool,
}

type Sink<'a> = &'a mut dyn FnMut(Geometry, Option<Arc<Feature>>) -> Result<()>;

pub(super) fn parse<'a>(text: &'a str, origin: Origin, sink: Sink<'a>) -> Result<Document> {
    check_depth(text)?;
    let document = Document::default();
    let mut reader = Reader { text, origin, sink, feature: None, features: 0, document };
    // A file may hold a sequence of objects, such as a feature on each line.
    for object in serde_json::Deserializer::from_str(text).into_iter() {
        reader.object(object.map_err(|error| Error::new(error).at("not valid JSON"))?)?;
    }
    Ok(reader.document)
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
                    .map_err(|error| error.on_line(text::line_at(text, offset)))?;
            }
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The CRS that a `crs` member names, by a name, an EPSG code or a link.
fn crs_in(member: &Value) -> Option<Crs> {
    let named = ["name", "code", "href"].iter().find_map(|key| member["properties"].get(key));
    match named.unwrap_or(member) {
        Value::String(name) => Some(Crs::new(name)),
        Value::Number(code) => Some(Crs::new(&code.to_string())),
        _ => None,
    }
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
    origin: Origin,
    sink: Sink<'a>,
    /// The feature whose geometry is being read.
    feature: Option<Arc<Feature>>,
    features: usize,
    document: Document,
}

impl<'a> Reader<'a> {
    fn object(&mut self, object: &'a RawValue) -> Result<()> {
        if object.get().starts_with('[') {
            return self.each(object);
        }
        let mut members = Members(self.parse(object)?);
        let kind: String = self.parse(members.require("type")?)?;
        if let Some(member) = members.0.get("crs") {
            let declared = crs_in(&self.parse(member)?);
            self.document.systems.extend(declared);
            self.document.systems.dedup();
        }
        match kind.trim().to_ascii_lowercase().as_str() {
            "featurecollection" => {
                self.each(members.require("features")?)?;
                members.take("bbox");
                for (name, value) in members.0 {
                    let value = self.parse(value)?;
                    self.document.members.insert(name, value);
                }
                Ok(())
            }
            "feature" => {
                self.features += 1;
                let number = self.features;
                self.feature(members).map_err(|error| match self.origin {
                    Origin::File => error.at(format_args!("feature {number}")),
                    Origin::Object => error,
                })
            }
            "geometrycollection" => self.each(members.require("geometries")?),
            "point" => self.single(members, Self::point),
            "linestring" | "linearring" => self.single(members, Self::line),
            "polygon" => self.single(members, Self::polygon),
            "multipoint" => self.multi(members, Self::point),
            "multilinestring" => self.multi(members, Self::line),
            "multipolygon" => self.multi(members, Self::polygon),
            _ => fail!("{} is not a GeoJSON type, such as Feature or Polygon", quoted(&kind)),
        }
    }

    fn each(&mut self, list: &'a RawValue) -> Result<()> {
        self.parse::<Vec<_>>(list)?.into_iter().try_for_each(|object| self.object(object))
    }

    fn feature(&mut self, mut members: Members<'a>) -> Result<()> {
        let Some(geometry) = members.take("geometry") else {
            return self.emit(Geometry::Missing);
        };
        let id = members.take("id").map(|id| self.parse(id)).transpose()?;
        // Some programs write an empty object as an empty list.
        let properties = members.take("properties").filter(|all| all.get() != "[]");
        let properties = properties.map(|all| self.parse(all)).transpose()?.unwrap_or_default();
        self.feature = Feature::new(id, properties).shared();
        self.object(geometry)?;
        self.feature = None;
        Ok(())
    }

    fn single<T: Deserialize<'a>>(
        &mut self,
        mut members: Members<'a>,
        read: impl FnOnce(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        match members.require("coordinates")? {
            none if none.get() == "[]" => self.emit(Geometry::Empty),
            coordinates => read(self, self.parse(coordinates)?),
        }
    }

    fn multi<T: Deserialize<'a>>(
        &mut self,
        members: Members<'a>,
        read: fn(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.single(members, |reader, all: Vec<T>| {
            all.into_iter().try_for_each(|p| read(reader, p))
        })
    }

    fn point(&mut self, position: Position) -> Result<()> {
        self.document.has_heights |= position.has_height;
        self.emit(Geometry::Point(position.point))
    }

    fn line(&mut self, positions: Vec<Position>) -> Result<()> {
        let points = self.points(positions);
        self.emit(Geometry::Line(points))
    }

    fn polygon(&mut self, rings: Vec<Vec<Position>>) -> Result<()> {
        let rings = rings.into_iter().map(|ring| self.points(ring)).collect();
        self.emit(Geometry::Polygon(rings))
    }

    fn points(&mut self, positions: Vec<Position>) -> Vec<Point> {
        self.document.has_heights |= positions.iter().any(|position| position.has_height);
        positions.into_iter().map(|position| position.point).collect()
    }

    fn emit(&mut self, geometry: Geometry) -> Result<()> {
        (self.sink)(geometry, self.feature.clone())
    }

    /// Parses a part of the text, with an error's line counted from the start of the file.
    fn parse<T: Deserialize<'a>>(&self, part: &'a RawValue) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|error| {
            let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            if self.origin == Origin::Object {
                return Error::new(cause);
            }
            Error::new(cause).on_line(text::line_at(self.text, offset) + error.line().max(1) - 1)
        })
    }
}

#[derive(Default)]
struct Position {
    point: Point,
    has_height: bool,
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
            let number = numbers.next_element::<Option<f64>>()?;
            let number =
                number.ok_or_else(|| de::Error::custom("a position needs an x and a y"))?;
            number.ok_or_else(|| de::Error::custom("a coordinate is null, NaN or infinite"))
        };
        self.point = Point::new(next()?, next()?);
        while numbers.next_element::<IgnoredAny>()?.is_some() {
            self.has_height = true;
        }
        Ok(self)
    }
}
