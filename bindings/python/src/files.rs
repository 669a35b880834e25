//! Reading and writing map files.

use std::path::PathBuf;

use pyo3::prelude::*;
use taut_formats::{Loader, MapExt, Units};

use crate::error::{Failure, MapFileError, Result, fail, warn};
use crate::interrupt::abandonable;
use crate::map::Map;
use crate::precision::Precision;

#[derive(FromPyObject)]
pub enum Layers {
    #[pyo3(annotation = "str")]
    One(String),
    #[pyo3(annotation = "list[str]")]
    Many(Vec<String>),
}

/// Reads a map file as a `World` or a `Grid`. What you should know about it comes as a `MapWarning`.
///
/// A `.taut` scene gives what was saved. GeoJSON, WKT, GeoPackages, shapefiles, meshes and Tiled
/// objects give worlds. Moving AI `.map` files, text, CSV matrices, images, rasters, ROS maps and
/// square Tiled tiles give grids, the last three with a scale.
///
/// - `walkable`: polygons are the walkable area instead of obstacles.
/// - `threshold`: pixels darker than this (128) are blocked, or a matrix's cells from this up.
/// - `invert`: swaps free and blocked in an image, a matrix or a tile layer.
/// - `costs`: grey levels or a matrix's numbers are terrain costs.
/// - `unknown_free`: the unknown cells of a ROS map are free.
/// - `layer`: the name of a layer, or a list of them.
/// - `shapes`: reads the collision shapes of a tile layer's tiles, which gives a world.
/// - `solid`: the property or class of the solid tiles and objects of a Tiled map, or "all".
/// - `lonlat`, `planar`: the coordinates are degrees, or are measured as they are, whatever the
///   file suggests.
/// - `floors`: the property `floor` puts shapes on floors, even if no link joins those.
/// - `precision`: how the coordinates were rounded, as for `World.precision`.
#[pyfunction]
#[pyo3(signature = (file, *, walkable=false, threshold=None, invert=false, costs=false, unknown_free=false, layer=None, shapes=false, solid=None, lonlat=false, planar=false, floors=false, precision=None))]
pub fn load(
    py: Python<'_>,
    file: PathBuf,
    walkable: bool,
    threshold: Option<f64>,
    invert: bool,
    costs: bool,
    unknown_free: bool,
    layer: Option<Layers>,
    shapes: bool,
    solid: Option<String>,
    lonlat: bool,
    planar: bool,
    floors: bool,
    precision: Option<Precision>,
) -> Result<Bound<'_, Map>> {
    let loader = Loader::new().walkable(walkable).invert(invert).costs(costs);
    let loader = loader.unknown_free(unknown_free).shapes(shapes).floors(floors);
    let loader = solid.into_iter().fold(loader, Loader::solid);
    let loader = match (lonlat, planar) {
        (true, true) => fail!("a map cannot be both lonlat and planar"),
        (true, _) => loader.units(Units::LonLat),
        (_, true) => loader.units(Units::Planar),
        _ => loader,
    };
    let loader = precision.into_iter().map(|given| given.0).fold(loader, Loader::precision);
    let loader = threshold.into_iter().fold(loader, Loader::threshold);
    let loader = match layer {
        None => loader,
        Some(Layers::One(name)) => loader.layer(name),
        Some(Layers::Many(names)) => names.into_iter().fold(loader, Loader::layer),
    };
    let content = abandonable(py, move || loader.open(file).map_err(in_file))?;
    warn(py, content.notes().iter().map(|note| respelled(note)))?;
    Map::wrap(py, content)
}

#[pymethods]
impl Map {
    /// Writes the map in the format of the file's extension. A failed write keeps the old file.
    ///
    /// A `.taut` scene holds everything. If another format cannot hold what the map's answers
    /// depend on, that is a `MapFileError`, unless `lossy` is true.
    #[pyo3(signature = (file, *, lossy=false))]
    fn save(&self, py: Python<'_>, file: PathBuf, lossy: bool) -> Result<()> {
        let save = |map: &taut_map::Map| if lossy { map.save_lossy(file) } else { map.save(file) };
        let notes = self.read(py, |map| save(map).map_err(in_file))?;
        Ok(warn(py, notes.iter().map(|note| respelled(note)))?)
    }
}

/// A message with the command's options as keywords.
fn respelled(message: &str) -> String {
    taut_formats::respell_flags(message, |name| {
        let value = match name {
            "walkable" | "invert" | "costs" | "unknown-free" | "shapes" => "=True",
            "lossy" | "lonlat" | "planar" => "=True",
            "threshold" | "layer" | "solid" | "precision" => "=",
            _ => return None,
        };
        Some(format!("{}{value}", name.replace('-', "_")))
    })
}

/// An `OSError` if the file system refused, and a `MapFileError` otherwise.
pub fn in_file(error: taut_formats::Error) -> Failure {
    let message = error.clone().reworded(respelled).to_string();
    Failure::Python(match error.io_kind() {
        Some(kind) => std::io::Error::new(kind, message).into(),
        None => MapFileError::new_err(message),
    })
}
