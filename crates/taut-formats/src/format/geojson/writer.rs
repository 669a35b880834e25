//! Writes GeoJSON as RFC 7946 asks.

use std::fmt::Write;

use serde_json::{Value, json};
use taut::Point;
use taut_map::{Crs, Feature, FeatureGeometry, Map, Positions, Properties, Route};

use super::settings::{SETTINGS, Settings};
use crate::export::{Export, Item};
use crate::role::{Role, radius_of, role_of};

/// A collection with a feature on each line. What GeoJSON cannot hold is added to `omitted`.
pub(crate) fn write(map: &Map, export: Export, omitted: &mut Vec<&'static str>) -> String {
    let mut members = map.features().of_file().clone();
    members.extend(map.crs().map(crs_member));
    members.insert(SETTINGS.into(), json!(Settings::of(map)));
    let mut writer = Writer::default();
    writer.text += r#"{"type":"FeatureCollection","#;
    writer.members(&members);
    writer.text += r#""features":["#;
    export.items.into_iter().for_each(|item| writer.item(item));
    omitted.extend(writer.lost_measures.then_some("measures that have no height"));
    omitted.extend(writer.lost_roles.then_some("the other roles of walkable polygons"));
    writer.text + "\n]}\n"
}

pub(crate) fn write_line(
    line: &FeatureGeometry,
    route: &Route,
    more: Option<(String, Value)>,
) -> String {
    let (mut writer, mut source) = (Writer::default(), Feature::default());
    source.set("length", route.length().into());
    source.set("cost", route.cost().into());
    source.properties.extend(more);
    source.members.extend(route.frame().crs().map(crs_member));
    writer.feature(&source, Some(line));
    writer.text + "\n"
}

/// A collection with a feature on each line of the text.
pub(crate) fn write_features(
    crs: Option<&Crs>,
    rows: impl Iterator<Item = (Properties, Option<FeatureGeometry>)>,
) -> String {
    let mut writer = Writer::default();
    writer.text += r#"{"type":"FeatureCollection","#;
    writer.members(&crs.map(crs_member).into_iter().collect());
    writer.text += r#""features":["#;
    for (index, (properties, geometry)) in rows.enumerate() {
        writer.text += if index == 0 { "\n" } else { ",\n" };
        writer.feature(&Feature::new(None, properties), geometry.as_ref());
    }
    writer.text + "\n]}\n"
}

/// As the specification of 2008 has it, which GIS programs still read.
fn crs_member(crs: &Crs) -> (String, Value) {
    ("crs".into(), json!({"type": "name", "properties": {"name": crs.urn()}}))
}

#[derive(Default)]
struct Writer {
    text: String,
    lost_measures: bool,
    lost_roles: bool,
}

impl Writer {
    /// Writes a feature with the `role` and the `radius` that make its geometry mean what it does.
    fn item(&mut self, Item { mut source, geometry, is_boundary }: Item) {
        let primitives = geometry.as_ref().map(FeatureGeometry::primitives).unwrap_or_default();
        let mut filled = primitives.iter().filter(|it| it.positions().iter().any(has_vertices));
        let has_shapes = filled.clone().any(|it| !matches!(it, FeatureGeometry::Point(_)));
        let mut radii = filled.by_ref().filter_map(|primitive| match primitive {
            FeatureGeometry::Point(_) => Some(None),
            FeatureGeometry::Circle { radius, .. } => Some(Some(*radius)),
            _ => None,
        });
        let radius = radii.next();
        if radii.any(|other| Some(other) != radius) {
            // A feature has one radius.
            for primitive in primitives {
                let geometry = Some(primitive.clone());
                self.item(Item { source: source.clone(), geometry, is_boundary });
                source.to_mut().id = None;
            }
            return;
        }
        match radius.filter(|radius| radius_of(&source).ok() != Some(*radius)) {
            Some(Some(radius)) => source.to_mut().set("radius", radius.into()),
            Some(None) => source.to_mut().unset("radius"),
            None => {}
        }
        match (is_boundary, role_of(&source).unwrap_or(Some(Role::Boundary))) {
            (true, Some(Role::Boundary)) => {}
            (true, role) => {
                self.lost_roles |= matches!(role, Some(Role::Other | Role::Zone));
                source.to_mut().set("role", "boundary".into());
            }
            (false, Some(Role::Boundary)) if has_shapes => source.to_mut().unset("role"),
            (false, _) => {}
        }
        self.text += if self.text.ends_with('[') { "\n" } else { ",\n" };
        self.feature(&source, geometry.as_ref());
    }

    fn feature(&mut self, source: &Feature, geometry: Option<&FeatureGeometry>) {
        self.text += r#"{"type":"Feature","#;
        if let Some(id) = &source.id {
            _ = write!(self.text, r#""id":{id},"#);
        }
        self.members(&source.members);
        _ = write!(self.text, r#""properties":{},"geometry":"#, json!(source.properties));
        match geometry {
            Some(geometry) => self.geometry(geometry),
            None => self.text += "null",
        }
        self.text += "}";
    }

    fn members(&mut self, members: &Properties) {
        for (name, value) in members {
            _ = write!(self.text, "{}:{value},", Value::from(name.as_str()));
        }
    }

    fn geometry(&mut self, geometry: &FeatureGeometry) {
        let kind = match geometry {
            FeatureGeometry::Point(_) | FeatureGeometry::Circle { .. } => "Point",
            FeatureGeometry::Line(_) => "LineString",
            FeatureGeometry::Polygon(_) => "Polygon",
            FeatureGeometry::MultiPoint(_) => "MultiPoint",
            FeatureGeometry::MultiLine(_) => "MultiLineString",
            FeatureGeometry::MultiPolygon(_) => "MultiPolygon",
            FeatureGeometry::Collection(members) => {
                self.text += r#"{"type":"GeometryCollection","geometries":"#;
                self.list(members, Self::geometry);
                return self.text += "}";
            }
        };
        _ = write!(self.text, r#"{{"type":"{kind}","coordinates":"#);
        self.coordinates(geometry);
        self.text += "}";
    }

    fn coordinates(&mut self, geometry: &FeatureGeometry) {
        let line = |writer: &mut Self, list: &Positions| {
            writer.list(0..list.points.len(), |writer, index| writer.position(list, index));
        };
        match (geometry, geometry.positions()) {
            (FeatureGeometry::Polygon(rings), _) => self.list(rings, line),
            (FeatureGeometry::Line(list), _) => line(self, list),
            (_, [center]) if has_vertices(center) => self.position(center, 0),
            _ => self.list(geometry.members().unwrap_or_default(), Self::coordinates),
        }
    }

    fn position(&mut self, list: &Positions, index: usize) {
        let (Point { x, y }, ordinates) = (list.points[index], list.ordinates(index));
        self.lost_measures |= matches!(ordinates, [None, Some(_)]);
        let numbers = [x, y].into_iter().chain(ordinates.into_iter().map_while(|number| number));
        self.list(numbers, |writer, number| _ = write!(writer.text, "{number}"));
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.text += "[";
        for (index, item) in items.into_iter().enumerate() {
            self.text += if index == 0 { "" } else { "," };
            write(self, item);
        }
        self.text += "]";
    }
}

fn has_vertices(list: &Positions) -> bool {
    !list.points.is_empty()
}
