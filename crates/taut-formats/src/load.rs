use std::path::{Path, PathBuf};

use taut::Precision;
use taut_map::{Map, Units};

use crate::error::{Result, fail};
use crate::format::{self, Format};
use crate::options::Options;
use crate::source::Source;
use crate::{building, files, limits, text};

/// Reads maps in every format, from files or from memory.
///
/// An option that has no meaning for a file's format is ignored, with a note on the map.
/// Messages spell options as the command does, such as `--layer`.
///
/// ```
/// let room = b"POLYGON ((0 0, 9 0, 9 5, 0 5, 0 0))";
/// let map = taut_formats::Loader::new().walkable(true).read("room.wkt", room)?;
/// assert_eq!(map.world().unwrap().boundary().len(), 1);
/// # Ok::<(), taut_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    options: Options,
    companions: Vec<(PathBuf, Vec<u8>)>,
}

impl Loader {
    /// A loader with every option at its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// A loader whose maps have no shapes, but all of a file's features and its CRS.
    pub(crate) fn for_features() -> Self {
        let options = Options { features_only: true, ..Options::default() };
        Self { options, ..Self::default() }.units(Units::Planar)
    }

    /// Reads polygons as the walkable area instead of as obstacles.
    pub fn walkable(self, walkable: bool) -> Self {
        Self { options: Options { walkable, ..self.options }, ..self }
    }

    /// In an image, blocks pixels darker than this grey level, up to 255 (by default 128).
    /// In a CSV matrix or a raster, blocks cells from this value up.
    pub fn threshold(self, threshold: f64) -> Self {
        Self { options: Options { threshold: Some(threshold), ..self.options }, ..self }
    }

    /// Swaps free and blocked in an image, a CSV matrix or a layer of tiles.
    pub fn invert(self, invert: bool) -> Self {
        Self { options: Options { invert, ..self.options }, ..self }
    }

    /// Reads grey levels or a matrix's numbers as terrain costs.
    pub fn costs(self, costs: bool) -> Self {
        Self { options: Options { costs, ..self.options }, ..self }
    }

    /// Lets paths cross the unknown cells of a ROS map.
    pub fn unknown_free(self, unknown_free: bool) -> Self {
        Self { options: Options { unknown_free, ..self.options }, ..self }
    }

    /// Adds a layer of a Tiled map to those that are read: `name`, `group/name` or `#id`.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.options.layers.push(name.into());
        self
    }

    /// Reads the collision shapes of a Tiled layer's tiles, instead of making it a grid.
    pub fn shapes(self, shapes: bool) -> Self {
        Self { options: Options { shapes, ..self.options }, ..self }
    }

    /// Puts each feature on the floor in its property `floor`, as is done anyway if a link has
    /// `to_floor`. Formats without properties have only floor 0.
    pub fn floors(self, floors: bool) -> Self {
        Self { options: Options { floors, ..self.options }, ..self }
    }

    /// Says what the coordinates of GeoJSON or WKT are, whatever their CRS or their values suggest.
    pub fn units(self, units: Units) -> Self {
        Self { options: Options { units: Some(units), ..self.options }, ..self }
    }

    /// Makes solid only those tiles and objects of a Tiled map that have this class, or this
    /// property with a true value. With `all`, every one is.
    pub fn solid(mut self, name: impl Into<String>) -> Self {
        self.options.solid = Some(name.into());
        self
    }

    /// Says how exact the numbers of a map of polygons are, whatever the file says or suggests.
    pub fn precision(self, precision: Precision) -> Self {
        Self { options: Options { precision: Some(precision), ..self.options }, ..self }
    }

    /// Supplies a file that a map may refer to: a ROS map's image, or a Tiled tileset or template.
    /// It is found by its file name alone.
    pub fn companion(mut self, name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        self.companions.push((name.into(), bytes.into()));
        self
    }

    /// Reads a map from a file, with any files that it refers to.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Map> {
        let name = path.as_ref();
        self.read_source(name, &files::read(name)?, true).map_err(|error| error.in_file(name))
    }

    /// Reads a map from memory, and never from the file system. `name` tells the format.
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Map> {
        let name = name.as_ref();
        self.read_source(name, bytes, false).map_err(|e| e.in_file(name))
    }

    pub(crate) fn read_source(&self, name: &Path, bytes: &[u8], has_disk: bool) -> Result<Map> {
        let source = Source::new(&self.options, name, &self.companions, has_disk);
        limits::check_file(bytes.len() as u64)?;
        if bytes.trim_ascii().is_empty() {
            fail!("the file is empty");
        }
        if self.options.threshold.is_some_and(f64::is_nan) {
            fail!("--threshold must be a number");
        }
        let kind = Format::of(&files::extension(name), bytes)?;
        let text = if kind.is_binary() { "".into() } else { text::decode(bytes) };
        let mut map = match kind {
            Format::Scene => format::scene::read(&text, &self.options),
            Format::GeoJson => format::geojson::read(&text, &self.options),
            Format::Wkt => format::wkt::read(&text, &self.options),
            Format::GeoPackage => format::gis::geopackage::read(bytes, &source),
            Format::Shapefile => format::gis::shapefile::read(bytes, &source),
            Format::Zip => format::gis::shapefile::read_zip(bytes, &source),
            Format::Obj => format::obj::read(&text),
            Format::Mesh => format::mesh::read(&text),
            Format::TextGrid => format::text_grid::read(&text),
            Format::Matrix => format::matrix::read(&text, &self.options),
            Format::Image => format::image::read(bytes, &self.options),
            Format::AsciiRaster => format::raster::ascii::read(&text, &source),
            #[cfg(feature = "geotiff")]
            Format::GeoTiff => format::raster::geotiff::read(bytes, &self.options),
            #[cfg(not(feature = "geotiff"))]
            Format::GeoTiff => fail!("this build reads no GeoTIFF; convert the raster to .asc"),
            Format::Ros => format::ros::read(&text, &source),
            Format::Tiled => format::tiled::read(&text, &source),
        }?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            map.note("the file is not UTF-8, so some letters in its names are replaced");
            map.origin_mut().omitted.push("the letters that are not UTF-8".into());
        }
        if self.options.threshold.is_some() && self.options.costs {
            map.origin_mut().omitted.push("the costs past the threshold".into());
        }
        map.origin_mut().files = source.into_files();
        match self.options.precision {
            Some(_) if map.grid().is_some() => map.note("--precision has no meaning for a grid"),
            Some(precision) => map.set_precision(precision)?,
            None => {}
        }
        building::note_blocked_links(&mut map)?;
        for option in self.options.in_use().filter(|name| !kind.options().contains(name)) {
            map.note(format!("--{option} has no meaning for this format"));
        }
        Ok(map)
    }
}
