use std::fmt::Write;
use std::path::Path as FilePath;

use taut::{Path, Point, grid};

use crate::error::{Result, fail};
use crate::format::{geojson, wkt};
use crate::router::unit;
use crate::{Scale, files};

/// A shortest path on a [`Map`](crate::Map), in the map's units.
#[derive(Clone, Debug)]
pub struct Route {
    pub(crate) way: Way,
    pub(crate) scale: Option<Scale>,
    /// The path's points, if a tolerance was chosen.
    pub(crate) polyline: Option<Vec<Point>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Way {
    Free(Path),
    Steps(grid::Path),
}

/// Evaluates an expression on whichever kind of path a route holds.
macro_rules! either {
    ($route:expr, $path:ident => $value:expr) => {
        match &$route.way {
            Way::Free($path) => $value,
            Way::Steps($path) => $value,
        }
    };
}

impl Route {
    /// The exact length, with terrain costs if the grid has them.
    pub fn length(&self) -> f64 {
        either!(self, path => path.length()) * unit(self.scale)
    }

    /// The start, the turns and the end. An arc is a polyline on its outside, within a thousandth
    /// of its radius. Steps give cells, or the cells' centres on a map with a scale.
    pub fn points(&self) -> Vec<Point> {
        let place = |point: Point| self.scale.map_or(point, |scale| scale.to_map(point));
        match &self.way {
            Way::Free(path) => {
                let points = self.polyline.clone().unwrap_or_else(|| path.points());
                points.into_iter().map(place).collect()
            }
            Way::Steps(path) if self.scale.is_some() => {
                path.points().iter().map(|cell| place(cell.center())).collect()
            }
            Way::Steps(path) => {
                path.points().iter().map(|cell| Point::new(cell.x.into(), cell.y.into())).collect()
            }
        }
    }

    /// Keeps the [`points`](Self::points) of arcs within a distance of them, in the map's units.
    pub fn with_tolerance(self, tolerance: f64) -> Result<Self> {
        if tolerance.is_nan() || tolerance <= 0.0 {
            fail!("the tolerance is {tolerance}, but it must be above 0");
        }
        let polyline = self.path().map(|path| path.polyline(tolerance / unit(self.scale)));
        Ok(Self { polyline: polyline.transpose()?, ..self })
    }

    /// Which of the goals it leads to.
    pub fn goal_index(&self) -> usize {
        either!(self, path => path.goal_index())
    }

    /// Whether [`Travel::nearest`](crate::Travel::nearest) moved the start.
    pub fn start_moved(&self) -> bool {
        either!(self, path => path.start_moved())
    }

    /// Whether [`Travel::nearest`](crate::Travel::nearest) moved the goal.
    pub fn goal_moved(&self) -> bool {
        either!(self, path => path.goal_moved())
    }

    /// The path of lines and arcs, unless the route is steps. On a grid it is in grid coordinates.
    pub fn path(&self) -> Option<&Path> {
        if let Way::Free(path) = &self.way { Some(path) } else { None }
    }

    /// The walk over cells, if the route is steps.
    pub fn steps(&self) -> Option<&grid::Path> {
        if let Way::Steps(path) = &self.way { Some(path) } else { None }
    }

    /// The [`points`](Self::points) as `geojson`, `wkt` or `csv`.
    pub fn encode(&self, format: &str) -> Result<String> {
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

    /// Writes a file in the format of its extension. One that is there stays if the write fails.
    pub fn save(&self, path: impl AsRef<FilePath>) -> Result<()> {
        let path = path.as_ref();
        let text = self.encode(&files::extension(path)).map_err(|error| error.in_file(path))?;
        files::write(path, text.as_bytes())
    }

    /// The line of the agent's middle and its half width, in the world's or grid's coordinates.
    pub(crate) fn centre_line(&self) -> (Vec<Point>, f64) {
        match &self.way {
            Way::Free(path) => (path.points(), path.radius()),
            Way::Steps(path) => {
                let beyond = (path.agent().side() - 1) as f64 / 2.0;
                let middles =
                    path.points().iter().map(|cell| cell.center() + Point::new(beyond, beyond));
                (middles.collect(), if beyond > 0.0 { beyond + 0.5 } else { 0.0 })
            }
        }
    }
}
