//! Pictures for files and notebooks.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use taut::{Location, World};
use taut_map::Route;

use crate::error::{Result, at_least, detached};
use crate::files::in_file;
use crate::input::Positions;
use crate::locations::Floors;
use crate::map::Map;
use crate::path::Path;
use crate::reach::Reach;

const NOTEBOOK_SIZE: u32 = 640;

/// A map with paths and reaches on it. Jupyter shows it when it is the last value of a cell.
#[pyclass(frozen, module = "taut")]
pub struct Picture {
    content: Arc<taut_map::Map>,
    layers: Vec<Layer>,
    marks: Vec<Location>,
    size: u32,
}

enum Layer {
    Route(Box<Route>),
    Reach(Arc<taut_map::Reach>),
}

impl FromPyObject<'_, '_> for Layer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(match value.cast::<Reach>() {
            Ok(reach) => Self::Reach(Arc::clone(&reach.get().reach)),
            Err(_) => Self::Route(value.cast::<Path>()?.get().route.clone().into()),
        })
    }
}

impl Picture {
    fn for_notebook(content: Arc<taut_map::Map>, layer: Option<Layer>) -> Self {
        Self { content, layers: Vec::from_iter(layer), marks: Vec::new(), size: NOTEBOOK_SIZE }
    }

    fn drawing(&self) -> taut_formats::Picture<'_> {
        let picture = taut_formats::Picture::new(&self.content).size(self.size);
        let picture = self.layers.iter().fold(picture, |picture, layer| match layer {
            Layer::Route(route) => picture.route(route),
            Layer::Reach(reach) => picture.reach(reach),
        });
        self.marks.iter().fold(picture, |picture, mark| {
            let floor = mark.floor().unwrap_or(self.content.floor_number());
            picture.mark_on(floor, mark.position().point())
        })
    }
}

#[pymethods]
impl Picture {
    /// The picture as an SVG document.
    fn svg(&self, py: Python<'_>) -> Result<String> {
        detached(py, || Ok(self.drawing().svg()))
    }

    /// The picture as the bytes of a PNG file.
    fn png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        detached(py, || Ok(self.drawing().png()?))
    }

    /// Writes a `.svg` or `.png` file. A failed write keeps the old file.
    fn save(&self, py: Python<'_>, file: PathBuf) -> Result<()> {
        detached(py, || self.drawing().save(file).map_err(in_file))
    }

    /// PNG, since it stays small in a notebook however large the map is.
    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        self.png(py)
    }
}

#[pymethods]
impl Map {
    /// A `Picture` of the map with paths, reaches and dots, `size` pixels along its longer side.
    ///
    /// A None among the paths is skipped, so `draw(*map.paths(start, goals))` works. Floors lie
    /// side by side, and `mark_floor` is that of all dots or of each.
    #[pyo3(signature = (*paths, marks=None, mark_floor=None, size=640))]
    fn draw(
        &self,
        paths: Vec<Option<Layer>>,
        marks: Option<Positions>,
        mark_floor: Option<Floors>,
        size: i64,
    ) -> Result<Picture> {
        let (content, layers) = (self.snapshot()?, paths.into_iter().flatten().collect());
        let marks = marks.map_or(Ok(Vec::new()), |marks| marks.ends_on(self))?;
        let marks = mark_floor.unwrap_or_default().all(marks)?;
        for floor in marks.iter().filter_map(|mark| mark.floor()) {
            content.floor(floor)?;
        }
        let size = u32::try_from(at_least(16, "size", size)?).unwrap_or(u32::MAX);
        Ok(Picture { content, layers, marks, size })
    }

    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        Picture::for_notebook(self.snapshot()?, None).png(py)
    }
}

#[pymethods]
impl Path {
    /// The path on its map as that now stands. One that came from a pickle is drawn alone.
    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let content = match &self.map {
            Some(map) => map.get().snapshot()?,
            None => empty_floors(&self.route)?.into(),
        };
        Picture::for_notebook(content, Some(Layer::Route(self.route.clone().into()))).png(py)
    }
}

/// A world with nothing on each floor that a route visits.
fn empty_floors(route: &Route) -> Result<taut_map::Map> {
    let mut map = taut_map::Map::from(World::new()).with_floor_number(route.start_floor())?;
    for floor in route.legs().iter().map(Route::start_floor) {
        if map.floor(floor).is_err() {
            map.add_floor(floor, World::new())?;
        }
    }
    Ok(map)
}

#[pymethods]
impl Reach {
    /// The area on its map as that now stands.
    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let layer = Layer::Reach(Arc::clone(&self.reach));
        Picture::for_notebook(self.map.get().snapshot()?, Some(layer)).png(py)
    }
}
