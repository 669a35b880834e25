//! Pictures for files and notebooks.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use taut::Point;

use crate::error::{Result, at_least, detached};
use crate::files::in_file;
use crate::input::Positions;
use crate::map::Map;
use crate::path::Path;

const NOTEBOOK_SIZE: i64 = 640;

/// A map with paths on it. Jupyter shows it when it is the last value of a cell.
#[pyclass(frozen, module = "taut")]
pub struct Picture {
    content: Arc<taut_map::Map>,
    /// The line of each agent's middle, and its half width.
    paths: Vec<(Vec<Point>, f64)>,
    marks: Vec<Point>,
    size: u32,
}

impl Picture {
    fn new(
        content: Arc<taut_map::Map>,
        paths: &[&Path],
        marks: Vec<Point>,
        size: i64,
    ) -> Result<Self> {
        let size = u32::try_from(at_least(16, "size", size)?).unwrap_or(u32::MAX);
        Ok(Self {
            content,
            paths: paths.iter().map(|path| path.route.centre_line()).collect(),
            marks,
            size,
        })
    }

    fn drawing(&self) -> taut_formats::Picture<'_> {
        let picture = taut_formats::Picture::new(&self.content).size(self.size);
        let picture =
            self.paths.iter().fold(picture, |picture, (line, radius)| picture.path(line, *radius));
        self.marks.iter().fold(picture, taut_formats::Picture::mark)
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
    /// A `Picture` of the map with some paths and dots, `size` pixels along its longer side.
    ///
    /// A None among the paths is skipped, so `draw(*map.paths(start, goals))` works.
    #[pyo3(signature = (*paths, marks=None, size=640))]
    fn draw(
        &self,
        paths: Vec<Option<Bound<'_, Path>>>,
        marks: Option<Positions>,
        size: i64,
    ) -> Result<Picture> {
        let paths = Vec::from_iter(paths.iter().flatten().map(Bound::get));
        let marks = marks.map_or(Ok(Vec::new()), |marks| marks.on(self))?;
        Picture::new(self.snapshot(), &paths, marks, size)
    }

    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        Picture::new(self.snapshot(), &[], Vec::new(), NOTEBOOK_SIZE)?.png(py)
    }
}

#[pymethods]
impl Path {
    /// The path on its map as that now stands. One that came from a pickle is drawn alone.
    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let alone = || Arc::new(taut::World::new().into());
        let content = self.map.as_ref().map_or_else(alone, |map| map.get().snapshot());
        Picture::new(content, &[self], Vec::new(), NOTEBOOK_SIZE)?.png(py)
    }
}
