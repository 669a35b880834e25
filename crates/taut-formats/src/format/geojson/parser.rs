//! Walks GeoJSON, and hands over each feature with its geometry.
//!
//! Members stay unparsed until their object's type is known. So memory holds one geometry at a
//! time, an error can name its feature, and names may be in any letter case.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use taut::Point;
use taut_map::{Crs, Feature, FeatureGeometry, Positions, Properties};

use crate::error::{Error, Result, fail, quoted};
use crate::{limits, text};

/// Stands before each object of a text sequence (RFC 8142).
pub(crate) const RECORD_SEPARATOR: char = '\x1e';

/// Where a text comes from. Only a file has lines and numbered features for an error to name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    File,
    Object,
}

/// What a text says as a whole.
#[derive(Default)]
pub(super) struct Document {
    /// The members of a collection that GeoJSON does not define.
    pub members: Properties,
    /// The systems that its objects declare.
    pub systems: Vec<Crs>,
    /// What was not kept.
    pub omitted: BTreeSet<&'static str>,
}

type Sink<'a> = &'a mut dyn FnMut(Feature, Option<FeatureGeometry>) -> Result<()>;

pub(super) fn parse(text: &str, origin: Origin, sink: Sink) -> Result<Document> {
    let text = &*standard_json(text)?;
    let mut reader = Reader { text, origin, sink, features: 0, document: Document::default() };
    // A file may hold a sequence of objects, such as a feature on each line.
    for object in serde_json::Deserializer::from_str(text).into_iter() {
        reader.object(object.map_err(|error| Error::new(error).at("not valid JSON"))?)?;
    }
    Ok(reader.document)
}

/// The text without record separators, and without the words that Python writes for numbers that
/// JSON lacks. Each level reads what is inside it again, so the depth is checked here.
fn standard_json(text: &str) -> Result<Cow<'_, str>> {
    const WORDS: [(&str, &str); 4] = [
        ("\x1e", " "),
        ("NaN", "null"),
        ("Infinity", r#""Infinity""#),
        ("-Infinity", r#""-Infinity""#),
    ];
    let (mut depth, mut in_string) = (0usize, false);
    let (mut standard, mut copied) = (String::new(), 0);
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            _ if in_string => {}
            b'[' | b'{' => {
                depth += 1;
                limits::check_nesting(depth)
                    .map_err(|error| error.on_line(text::line_at(text, offset)))?;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            0x1e | b'N' | b'I' | b'-' if offset >= copied => {
                if let Some((word, new)) = WORDS.iter().find(|it| text[offset..].starts_with(it.0))
                {
                    standard.extend([&text[copied..offset], new]);
                    copied = offset + word.len();
                }
            }
            _ => {}
        }
    }
    Ok(if copied == 0 { text.into() } else { (standard + &text[copied..]).into() })
}

/// The CRS that a `crs` member names, by a name, an EPSG code or a link.
fn crs_in(member: &Value) -> Option<Crs> {
    fn get<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
        object.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|it| it.1)
    }
    let properties = get(member, "properties").unwrap_or(member);
    match ["name", "code", "href"].iter().find_map(|key| get(properties, key)).unwrap_or(member) {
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

    fn has(&self, name: &str) -> bool {
        self.0.keys().any(|key| key.trim().eq_ignore_ascii_case(name))
    }
}

struct Reader<'a, 'b> {
    text: &'a str,
    origin: Origin,
    sink: Sink<'b>,
    features: usize,
    document: Document,
}

impl<'a> Reader<'a, '_> {
    fn object(&mut self, object: &'a RawValue) -> Result<()> {
        if object.get().starts_with('[') {
            return self.each(object);
        }
        let (kind, mut members) = self.open(object)?;
        match kind.trim().to_ascii_lowercase().as_str() {
            "featurecollection" => {
                self.each(members.require("features")?)?;
                for (name, value) in self.foreign(members)? {
                    if self.document.members.insert(name, value).is_some() {
                        self.document.omitted.insert("the members of each collection");
                    }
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
            "geometrycollection" if members.0.len() == 1 => {
                self.each(members.require("geometries")?)
            }
            // A bare geometry may have properties as a feature does.
            _ => {
                let geometry = self.geometry_of(&kind, &mut members)?;
                self.emit(members, Some(geometry))
            }
        }
    }

    /// An object's type, and its members other than those that any object may have.
    fn open(&mut self, object: &'a RawValue) -> Result<(String, Members<'a>)> {
        let mut members = Members(self.parse(object)?);
        // It follows from the coordinates, which may be edited.
        members.take("bbox");
        if let Some(crs) = members.take("crs") {
            let Some(crs) = crs_in(&self.parse(crs)?) else {
                fail!("the member \"crs\" names no system, as its \"properties\" should");
            };
            self.document.systems.push(crs);
            self.document.systems.dedup();
        }
        Ok((self.parse(members.require("type")?)?, members))
    }

    fn each(&mut self, list: &'a RawValue) -> Result<()> {
        self.parse::<Vec<_>>(list)?.into_iter().try_for_each(|object| self.object(object))
    }

    fn foreign(&self, members: Members<'a>) -> Result<Properties> {
        members.0.into_iter().map(|(name, value)| Ok((name, self.parse(value)?))).collect()
    }

    fn feature(&mut self, mut members: Members<'a>) -> Result<()> {
        // Without the member, the geometry is most likely under another name.
        let has_others = members.0.values().filter(|it| it.get().starts_with(['{', '['])).count()
            > usize::from(members.has("properties"));
        if has_others && !members.has("geometry") {
            fail!("not GeoJSON: a feature has no \"geometry\"");
        }
        let geometry = members.take("geometry").map(|it| self.geometry(it)).transpose()?;
        self.emit(members, geometry)
    }

    fn emit(&mut self, mut members: Members<'a>, geometry: Option<FeatureGeometry>) -> Result<()> {
        let id = members.take("id").map(|id| self.parse(id)).transpose()?;
        // Some programs write an empty object as an empty list.
        let properties = members.take("properties").filter(|all| all.get() != "[]");
        let properties = properties.map(|all| self.parse(all)).transpose()?.unwrap_or_default();
        check_placement(&members)?;
        let mut feature = Feature::new(id, properties);
        feature.members = self.foreign(members)?;
        (self.sink)(feature, geometry)
    }

    fn geometry(&mut self, object: &'a RawValue) -> Result<FeatureGeometry> {
        let (kind, mut members) = self.open(object)?;
        let geometry = self.geometry_of(&kind, &mut members)?;
        check_placement(&members)?;
        if let Some(Ok(properties)) = members.take("properties").map(|all| self.parse(all)) {
            check_placement(&Members(properties))?;
            self.document.omitted.insert("the geometries' own members");
        }
        if !members.0.is_empty() {
            self.document.omitted.insert("the geometries' own members");
        }
        Ok(geometry)
    }

    fn geometry_of(&mut self, kind: &str, members: &mut Members<'a>) -> Result<FeatureGeometry> {
        let mut coordinates = || members.require("coordinates");
        Ok(match kind.trim().to_ascii_lowercase().as_str() {
            "point" => match coordinates()? {
                none if none.get().trim_matches(['[', ']']).trim().is_empty() => {
                    FeatureGeometry::Point(Positions::default())
                }
                position => self.point(self.parse(position)?)?,
            },
            "linestring" | "linearring" => self.line(self.parse(coordinates()?)?)?,
            "polygon" => self.polygon(self.parse(coordinates()?)?)?,
            "multipoint" => FeatureGeometry::MultiPoint(self.all(coordinates()?, Self::point)?),
            "multilinestring" => FeatureGeometry::MultiLine(self.all(coordinates()?, Self::line)?),
            "multipolygon" => {
                FeatureGeometry::MultiPolygon(self.all(coordinates()?, Self::polygon)?)
            }
            "geometrycollection" => FeatureGeometry::Collection(
                self.all(members.require("geometries")?, Self::geometry)?,
            ),
            _ => fail!("{} is not a GeoJSON type here, such as Polygon", quoted(kind)),
        })
    }

    fn all<T: Deserialize<'a>>(
        &mut self,
        list: &'a RawValue,
        read: fn(&mut Self, T) -> Result<FeatureGeometry>,
    ) -> Result<Vec<FeatureGeometry>> {
        self.parse::<Vec<T>>(list)?.into_iter().map(|member| read(self, member)).collect()
    }

    fn point(&mut self, position: Position) -> Result<FeatureGeometry> {
        Ok(FeatureGeometry::Point(self.positions(vec![position])))
    }

    fn line(&mut self, positions: Vec<Position>) -> Result<FeatureGeometry> {
        self.path(positions).map(FeatureGeometry::Line)
    }

    fn polygon(&mut self, rings: Vec<Vec<Position>>) -> Result<FeatureGeometry> {
        let rings = rings.into_iter().map(|ring| self.path(ring));
        rings.collect::<Result<_>>().map(FeatureGeometry::Polygon)
    }

    fn path(&mut self, positions: Vec<Position>) -> Result<Positions> {
        if let [Position { ordinates: [_, Some(_)], .. }] = positions[..] {
            fail!("a line or a ring is one long position; give each vertex its own brackets");
        }
        Ok(self.positions(positions))
    }

    fn positions(&mut self, positions: Vec<Position>) -> Positions {
        if positions.iter().any(|position| position.has_more) {
            self.document.omitted.insert("the values after a position's height and measure");
        }
        let mut list = Positions::from(Vec::with_capacity(positions.len()));
        positions.into_iter().for_each(|position| list.push(position.point, position.ordinates));
        list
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

/// Refuses what would change a shape's meaning if it stood among the feature's properties.
fn check_placement(members: &Members) -> Result<()> {
    match ["role", "radius"].into_iter().find(|name| members.has(name)) {
        Some(name) => fail!("{name:?} belongs in the feature's \"properties\""),
        None => Ok(()),
    }
}

#[derive(Default)]
struct Position {
    point: Point,
    /// The height and the measure.
    ordinates: [Option<f64>; 2],
    /// Whether there are values after those, or in their places that are not numbers.
    has_more: bool,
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
        let mut places = self.ordinates.iter_mut();
        while let Some(value) = numbers.next_element::<Value>()? {
            match places.next() {
                Some(place) if value.is_number() || value.is_null() => *place = value.as_f64(),
                _ => self.has_more = true,
            }
        }
        Ok(self)
    }
}
