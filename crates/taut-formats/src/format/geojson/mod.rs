//! GeoJSON, with `role` and `radius` properties for boundaries and circles.

mod parser;
mod settings;
mod writer;

use taut_map::Map;

pub(crate) use self::parser::RECORD_SEPARATOR;
use self::parser::{Origin, parse};
use self::settings::{SETTINGS, Settings};
pub(crate) use self::writer::{write, write_features, write_line};
use crate::error::Result;
use crate::geometry::Geometry;
use crate::limits;
use crate::options::Options;
use crate::shapes::Shapes;

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_marks(text, b'[')?;
    let mut shapes = Shapes::of(options);
    let mut add = |feature, geometry| shapes.add_feature(feature, geometry);
    let mut document = parse(text, Origin::File, &mut add)?;
    let settings = Settings::read(document.members.remove(SETTINGS))?;
    shapes.building.has_floors |= !settings.floors.is_empty();
    shapes.building.declared.clone_from(&settings.floors);
    document.systems.into_iter().try_for_each(|crs| shapes.declare(crs))?;
    let units = options.units.or(settings.units(shapes.crs())?);
    let mut map = shapes.into_geographic_map(units)?.with_y_down(settings.y_down);
    if let Some(precision) = settings.precision {
        map.set_precision(precision.parse()?)?;
    }
    map.set_file_properties(document.members);
    map.origin_mut().omitted.extend(document.omitted.into_iter().map(Into::into));
    Ok(map)
}

impl Shapes {
    /// Adds the shapes of a GeoJSON geometry, feature or collection, by the rules for files.
    pub fn read_geojson(&mut self, text: &str) -> Result<()> {
        let mut add = |feature, geometry| self.add_feature(feature, geometry);
        let document = parse(text, Origin::Object, &mut add)?;
        document.systems.into_iter().try_for_each(|crs| self.declare(crs))
    }
}

/// The points, lines and polygons of a GeoJSON geometry, feature or collection, in their order.
pub fn read_geometries(text: &str) -> Result<Vec<Geometry>> {
    let mut geometries = Vec::new();
    parse(text, Origin::Object, &mut |_, geometry| {
        geometries.extend(Geometry::all_of(geometry.as_ref()));
        Ok(())
    })?;
    Ok(geometries)
}
