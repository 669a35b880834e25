//! Writes well-known text.

use std::fmt::Write;

use taut::Point;
use taut_map::{Crs, FeatureGeometry, Map, Positions, Units};

use crate::export::Export;
use crate::role::{Role, role_of};

/// One collection with a feature's geometry on each line. What WKT cannot hold, and no answer
/// depends on, is added to `omitted`.
pub(crate) fn write(
    map: &Map,
    Export { mut items, .. }: Export,
    omitted: &mut Vec<&'static str>,
    notes: &mut Vec<String>,
) -> String {
    items.retain(|item| role_of(&item.source).ok() != Some(Some(Role::Terrain)));
    let count = items.len();
    items.retain(|item| item.is_boundary || role_of(&item.source).ok() != Some(Some(Role::Zone)));
    omitted.extend((items.len() < count).then_some("the zones"));
    let count = items.len();
    items.retain(|item| item.is_boundary || item.source.is_enabled());
    omitted.extend((items.len() < count).then_some("the obstacles that are switched off"));
    let has_values = items.iter().map(|item| &item.source).any(|source| {
        source.id.is_some() || !source.properties.is_empty() || !source.members.is_empty()
    });
    omitted.extend(has_values.then_some("the ids and properties"));
    let has_obstacles = items.iter().any(|item| !item.is_boundary && item.geometry.is_some());
    match (items.iter().any(|item| item.is_boundary), has_obstacles) {
        (true, true) => notes.push("the outlines of the walkable area are written as walls".into()),
        (true, false) => notes.push(super::WALKABLE_NOTE.into()),
        (false, _) => {}
    }
    let geometries = items.into_iter().filter_map(|item| match item.geometry? {
        area if item.is_boundary && has_obstacles => {
            let rings = area.primitives().into_iter().flat_map(FeatureGeometry::positions).cloned();
            Some(FeatureGeometry::MultiLine(rings.map(FeatureGeometry::Line).collect()))
        }
        geometry => Some(geometry),
    });
    let mut geometries = Vec::from_iter(geometries);
    if map.frame().units() != Units::Planar {
        geometries.iter_mut().for_each(drop_radii);
    }
    let srid = srid(map.crs());
    if geometries.is_empty() {
        return srid + "GEOMETRYCOLLECTION EMPTY\n";
    }

    // All the vertices of a collection have the same ordinates.
    let primitives = geometries.iter().flat_map(FeatureGeometry::primitives);
    let lists = primitives.flat_map(FeatureGeometry::positions);
    let vertices = lists.flat_map(|list| (0..list.points.len()).map(|index| list.ordinates(index)));
    let any_and_all = |axis: usize| {
        let mut present = vertices.clone().map(|ordinates| ordinates[axis].is_some());
        (present.clone().any(|is_present| is_present), present.all(|is_present| is_present))
    };
    let axes = [0, 1].map(any_and_all);
    omitted.extend(axes.contains(&(true, false)).then_some("the heights or measures"));

    let mut writer = Writer { text: srid, axes: axes.map(|(any, all)| any && all) };
    writer.tag("GEOMETRYCOLLECTION");
    for (index, geometry) in geometries.iter().enumerate() {
        writer.text += if index == 0 { "(\n" } else { ",\n" };
        writer.geometry(geometry);
    }
    writer.text + "\n)\n"
}

/// Makes each circle its centre, and a wall of one point a line of no length.
fn drop_radii(geometry: &mut FeatureGeometry) {
    if let FeatureGeometry::Circle { center, radius } = geometry {
        *geometry = match *radius {
            0.0 => FeatureGeometry::Line(center.points.repeat(2).into()),
            _ => FeatureGeometry::Point(center.clone()),
        };
    }
    geometry.members_mut().into_iter().flatten().for_each(drop_radii);
}

/// As PostGIS extends WKT.
fn srid(crs: Option<&Crs>) -> String {
    crs.and_then(Crs::epsg).map(|code| format!("SRID={code};")).unwrap_or_default()
}

pub(crate) fn write_line(line: &FeatureGeometry, crs: Option<&Crs>) -> String {
    let mut writer = Writer { text: srid(crs), axes: [false; 2] };
    writer.geometry(line);
    writer.text + "\n"
}

struct Writer {
    text: String,
    /// Whether heights are written, and whether measures are.
    axes: [bool; 2],
}

impl Writer {
    fn tag(&mut self, kind: &str) {
        let suffix = match self.axes {
            [false, false] => "",
            [true, false] => " Z",
            [false, true] => " M",
            [true, true] => " ZM",
        };
        _ = write!(self.text, "{kind}{suffix} ");
    }

    fn geometry(&mut self, geometry: &FeatureGeometry) {
        let is_circle = |member: &FeatureGeometry| matches!(member, FeatureGeometry::Circle { .. });
        let kind = match geometry {
            FeatureGeometry::Point(_) => "POINT",
            FeatureGeometry::Line(_) => "LINESTRING",
            FeatureGeometry::Polygon(_) => "POLYGON",
            FeatureGeometry::Circle { .. } => "CURVEPOLYGON",
            FeatureGeometry::MultiPoint(all) if !all.iter().any(is_circle) => "MULTIPOINT",
            FeatureGeometry::MultiLine(_) => "MULTILINESTRING",
            FeatureGeometry::MultiPolygon(_) => "MULTIPOLYGON",
            FeatureGeometry::MultiPoint(all) | FeatureGeometry::Collection(all) => {
                self.tag("GEOMETRYCOLLECTION");
                return self.list(all, Self::geometry);
            }
        };
        self.tag(kind);
        self.body(geometry);
    }

    fn body(&mut self, geometry: &FeatureGeometry) {
        match geometry {
            FeatureGeometry::Point(list) | FeatureGeometry::Line(list) => self.positions(list),
            FeatureGeometry::Polygon(rings) => self.list(rings, Self::positions),
            FeatureGeometry::Circle { center, radius } => {
                self.list(&center.points, |writer, point| {
                    let mut ring = Positions::default();
                    for step in [*radius, -radius, *radius] {
                        ring.push(Point::new(point.x + step, point.y), center.ordinates(0));
                    }
                    writer.tag("CIRCULARSTRING");
                    writer.positions(&ring);
                });
            }
            _ => self.list(geometry.members().unwrap_or_default(), Self::body),
        }
    }

    fn positions(&mut self, list: &Positions) {
        self.list(list.points.iter().enumerate(), |writer, (index, Point { x, y })| {
            _ = write!(writer.text, "{x} {y}");
            let ordinates = list.ordinates(index).into_iter().zip(writer.axes);
            for ordinate in ordinates.filter_map(|(it, is_written)| it.filter(|_| is_written)) {
                _ = write!(writer.text, " {ordinate}");
            }
        });
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        let mut separator = "(";
        for item in items {
            self.text += std::mem::replace(&mut separator, ", ");
            write(self, item);
        }
        self.text += if separator == "(" { "EMPTY" } else { ")" };
    }
}
