//! A module for each format of map, and the choice between them.

mod curve;
pub(crate) mod geojson;
pub(crate) mod gis;
pub(crate) mod image;
pub(crate) mod matrix;
pub(crate) mod mesh;
mod navigation;
pub(crate) mod obj;
pub(crate) mod raster;
pub(crate) mod ros;
pub(crate) mod scene;
pub(crate) mod text_grid;
pub(crate) mod tiled;
mod wkb;
pub(crate) mod wkt;

use crate::error::{Result, fail};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Scene,
    GeoJson,
    Wkt,
    GeoPackage,
    Shapefile,
    Zip,
    Mesh,
    Obj,
    TextGrid,
    Matrix,
    Image,
    AsciiRaster,
    GeoTiff,
    Ros,
    Tiled,
}

impl Format {
    /// By the extension, or by the content where the extension says nothing, as with `.txt`.
    pub fn of(extension: &str, bytes: &[u8]) -> Result<Self> {
        Ok(match extension {
            "taut" => Self::Scene,
            _ if scene::starts_scene(bytes) => Self::Scene,
            "json" if tiled::is_json_map(&text::decode(bytes)) => Self::Tiled,
            "geojson" | "json" | "geojsonl" | "geojsons" | "ndjson" => Self::GeoJson,
            "wkt" => Self::Wkt,
            "gpkg" => Self::GeoPackage,
            "shp" => Self::Shapefile,
            "zip" | "shz" => Self::Zip,
            "dbf" | "shx" | "prj" | "cpg" => fail!("this is part of a shapefile; give its .shp"),
            "obj" => Self::Obj,
            "mesh" => Self::Mesh,
            "map" => Self::TextGrid,
            "png" | "jpg" | "jpeg" | "pgm" | "pbm" | "ppm" | "pnm" | "bmp" => Self::Image,
            "yaml" | "yml" => Self::Ros,
            "tif" | "tiff" => Self::GeoTiff,
            "tmx" | "tmj" => Self::Tiled,
            "scen" => fail!("this is a file of queries; give the map first"),
            _ => Self::of_content(&text::decode(&bytes[..bytes.len().min(1 << 20)]), extension)?,
        })
    }

    fn of_content(text: &str, extension: &str) -> Result<Self> {
        let has_line = |test: fn(&str) -> bool| text::lines(text).take(100).any(|(_, l)| test(l));
        Ok(match text.trim_start().chars().next() {
            Some('{' | geojson::RECORD_SEPARATOR) => Self::GeoJson,
            _ if has_line(raster::ascii::starts_header) => Self::AsciiRaster,
            _ if has_line(wkt::starts_geometry) || wkt::GeometryTable::find(text).is_some() => {
                Self::Wkt
            }
            _ if matches!(extension, "csv" | "tsv") => Self::Matrix,
            _ if has_line(mesh::starts_mesh) => Self::Mesh,
            _ if text_grid::has_header(text) => Self::TextGrid,
            _ if matrix::find(text).is_some() => Self::Matrix,
            _ if has_line(text_grid::is_row) => Self::TextGrid,
            _ => fail!(
                "the format is not known; taut reads .taut, .geojson, .wkt, .gpkg, .shp, .mesh, \
                 .obj, .map, .txt of # and ., .csv, .png, .jpg, .pgm, .bmp, .asc, .tif, \
                 ROS .yaml, and Tiled .tmx and .tmj"
            ),
        })
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Image | Self::GeoTiff | Self::GeoPackage | Self::Shapefile | Self::Zip)
    }

    /// The reading options that have a meaning for the format.
    pub fn options(self) -> &'static [&'static str] {
        match self {
            Self::GeoJson | Self::Wkt => &["walkable", "lonlat"],
            Self::GeoPackage | Self::Shapefile | Self::Zip => &["walkable", "lonlat", "layer"],
            Self::Mesh | Self::Obj => &["walkable"],
            Self::Scene => &["unknown-free"],
            Self::TextGrid => &[],
            Self::Matrix | Self::Image | Self::AsciiRaster | Self::GeoTiff => {
                &["threshold", "invert", "costs"]
            }
            Self::Ros => &["unknown-free", "costs"],
            Self::Tiled => &["layer", "shapes", "solid", "invert", "walkable"],
        }
    }
}
