use std::borrow::Cow;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use image::ImageFormat;
use taut::Point;
use taut::grid::Grid;
use taut_map::{Content, Map, Route, Scale};

use crate::error::{Result, fail};
use crate::format::{geojson, image as pixels, matrix, ros, text_grid, wkt};
use crate::load::Loader;
use crate::{cells, files};

/// A map in some format, not yet written anywhere.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Encoded {
    /// Each file's name and content. A ROS map has its image first; other formats have one file.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the format could not hold, and how to read the file back.
    pub notes: Vec<String>,
}

/// Reads and writes a [`Map`] as files.
pub trait MapExt: Sized {
    /// Reads a map from a file with the default options. [`Loader`] has the others.
    fn open(path: impl AsRef<Path>) -> Result<Self>;

    /// The map in the format of a name's extension: `geojson` or `wkt`, and for a grid also
    /// `map`, `txt`, `csv`, `png`, `pgm`, `bmp` or ROS `yaml`.
    fn encode(&self, name: impl AsRef<Path>) -> Result<Encoded>;

    /// Writes the map in the format of the path's extension, and returns [`Encoded::notes`].
    ///
    /// A file that is there stays as it was if the write fails.
    fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let encoded = self.encode(path)?;
        encoded.files.iter().try_for_each(|(name, bytes)| files::write(name, bytes))?;
        Ok(encoded.notes)
    }
}

/// Writes a [`Route`] as text or as a file.
pub trait RouteExt {
    /// The route's [`points`](Route::points) as `geojson`, `wkt` or `csv`.
    fn encode(&self, format: &str) -> Result<String>;

    /// Writes a file in the format of its extension. One that is there stays if the write fails.
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let text = self.encode(&files::extension(path)).map_err(|error| error.in_file(path))?;
        files::write(path, text.as_bytes())
    }
}

impl MapExt for Map {
    fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open(path)
    }

    fn encode(&self, name: impl AsRef<Path>) -> Result<Encoded> {
        let name = name.as_ref();
        let mut encoded = Encoded::default();
        let bytes = main_file(self, name, &mut encoded).map_err(|error| error.in_file(name))?;
        encoded.files.push((name.to_owned(), bytes));
        Ok(encoded)
    }
}

impl RouteExt for Route {
    fn encode(&self, format: &str) -> Result<String> {
        let mut points = self.points();
        // A line needs two points to be valid.
        if let ([only], true) = (&points[..], format != "csv") {
            points.push(*only);
        }
        match format {
            "geojson" | "json" => Ok(geojson::write_line(&points, self.length())),
            "wkt" => Ok(wkt::write_line(&points)),
            "csv" => Ok(points.iter().fold(String::from("x,y\n"), |mut text, Point { x, y }| {
                let _ = writeln!(text, "{x},{y}");
                text
            })),
            _ => fail!("a path can be written as .geojson, .wkt or .csv"),
        }
    }
}

fn main_file(map: &Map, name: &Path, encoded: &mut Encoded) -> Result<Vec<u8>> {
    let extension = files::extension(name);
    let notes = &mut encoded.notes;
    match (map.content(), extension.as_str()) {
        (Content::World(_), "geojson" | "json") => {
            Ok(geojson::write(&*map.unprojected()?, map.features()).into())
        }
        (Content::World(world), "wkt") => {
            if world.ids().any(|id| map.features().of_obstacle(id).is_some()) {
                notes.push("WKT has no names or properties; GeoJSON keeps them".into());
            }
            Ok(wkt::write(&*map.unprojected()?, notes).into())
        }
        (Content::World(_), _) => fail!("polygons can be written as .geojson or .wkt"),
        (Content::Grid(grid), "geojson" | "json" | "wkt") => {
            note_lost_costs(grid, notes);
            main_file(&map.to_world_without_costs()?, name, encoded)
        }
        (Content::Grid(grid), "yaml" | "yml") => {
            if map.is_y_down() {
                notes.push("in a ROS map y grows upwards, from the last row".into());
            }
            ros_file(&*top_row_first(map, grid)?, map.scale(), name, encoded)
        }
        (Content::Grid(grid), _) => {
            if map.scale().is_some() {
                notes.push("the format has no scale, so coordinates become cells".into());
            }
            grid_file(&*top_row_first(map, grid)?, &extension, notes)
        }
    }
}

fn top_row_first<'a>(map: &Map, grid: &'a Grid) -> Result<Cow<'a, Grid>> {
    Ok(if map.is_y_down() { Cow::Borrowed(grid) } else { Cow::Owned(cells::flipped(grid)?) })
}

fn grid_file(grid: &Grid, extension: &str, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    let image = match extension {
        "csv" => return Ok(matrix::write(grid, notes).into()),
        "map" | "txt" => {
            note_lost_costs(grid, notes);
            let is_plain = extension == "txt";
            return Ok(if is_plain {
                text_grid::write_rows(grid, '#')
            } else {
                text_grid::write_moving_ai(grid)
            }
            .into());
        }
        "png" => ImageFormat::Png,
        "pgm" => ImageFormat::Pnm,
        "bmp" => ImageFormat::Bmp,
        _ => fail!(
            "a grid can be written as .map, .txt, .csv, .png, .pgm, .bmp, .yaml, .geojson or .wkt"
        ),
    };
    if grid.has_costs() {
        notes.push(
            "costs are rounded to grey levels, read with --costs; .csv keeps them exactly".into(),
        );
    }
    pixels::write(grid, image, true)
}

fn ros_file(
    grid: &Grid,
    scale: Option<Scale>,
    name: &Path,
    encoded: &mut Encoded,
) -> Result<Vec<u8>> {
    // With the usual name, `floor.pgm`, the image could replace the one that the grid came from.
    let image = name.with_added_extension("pgm");
    let text = ros::write(&image.file_name().unwrap_or_default().to_string_lossy(), scale);
    note_lost_costs(grid, &mut encoded.notes);

    encoded.files.push((image, pixels::write(grid, ImageFormat::Pnm, false)?));
    Ok(text.into())
}

fn note_lost_costs(grid: &Grid, notes: &mut Vec<String>) {
    if grid.has_costs() {
        notes.push("the format has no terrain costs; .csv keeps them".into());
    }
}
