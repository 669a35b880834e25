use std::borrow::Cow;
use std::path::{Path, PathBuf};

use image::ImageFormat;
use taut::World;
use taut::grid::Grid;

use crate::error::{Result, fail};
use crate::format::{geojson, image as pixels, matrix, ros, text_grid, wkt};
use crate::map::Content;
use crate::{Map, Scale, cells, files};

/// A map in some format, not yet written anywhere.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Encoded {
    /// Each file's name and content. A ROS map has its image first; other formats have one file.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the format could not hold, and how to read the file back.
    pub notes: Vec<String>,
}

impl Map {
    /// Writes the map in the format of the path's extension, and returns [`Encoded::notes`].
    ///
    /// A file that is there stays as it was if the write fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let encoded = self.encode(path)?;
        encoded.files.iter().try_for_each(|(name, bytes)| files::write(name, bytes))?;
        Ok(encoded.notes)
    }

    /// The map in the format of a name's extension: `geojson` or `wkt`, and for a grid also
    /// `map`, `txt`, `csv`, `png`, `pgm`, `bmp` or ROS `yaml`.
    pub fn encode(&self, name: impl AsRef<Path>) -> Result<Encoded> {
        let name = name.as_ref();
        let mut encoded = Encoded::default();
        let bytes = self.main_file(name, &mut encoded).map_err(|error| error.in_file(name))?;
        encoded.files.push((name.to_owned(), bytes));
        Ok(encoded)
    }

    fn main_file(&self, name: &Path, encoded: &mut Encoded) -> Result<Vec<u8>> {
        let extension = files::extension(name);
        let notes = &mut encoded.notes;
        match (&self.content, extension.as_str()) {
            (Content::World(world), "geojson" | "json" | "wkt") => {
                Ok(self.shapes(world, &extension, notes))
            }
            (Content::World(_), _) => fail!("polygons can be written as .geojson or .wkt"),
            (Content::Grid(grid, scale), "geojson" | "json" | "wkt") => {
                note_lost_costs(grid, notes);
                Ok(self.shapes(&cells::outlines(grid, *scale)?, &extension, notes))
            }
            (Content::Grid(grid, scale), "yaml" | "yml") => {
                if self.y_down {
                    notes.push("in a ROS map y grows upwards, from the last row".into());
                }
                ros_file(&*self.top_row_first(grid)?, *scale, name, encoded)
            }
            (Content::Grid(grid, scale), _) => {
                if scale.is_some() {
                    notes.push("the format has no scale, so coordinates become cells".into());
                }
                grid_file(&*self.top_row_first(grid)?, &extension, notes)
            }
        }
    }

    fn top_row_first<'a>(&self, grid: &'a Grid) -> Result<Cow<'a, Grid>> {
        Ok(if self.y_down { Cow::Borrowed(grid) } else { Cow::Owned(cells::flipped(grid)?) })
    }

    fn shapes(&self, world: &World, extension: &str, notes: &mut Vec<String>) -> Vec<u8> {
        if extension != "wkt" {
            return geojson::write(world, &self.labels).into();
        }
        if !self.labels.obstacles.is_empty() {
            notes.push("WKT has no names or properties; GeoJSON keeps them".into());
        }
        wkt::write(world, notes).into()
    }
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
