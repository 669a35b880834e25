//! Pictures of maps and paths.

mod figure;
mod png;
mod scenery;
mod svg;
mod tags;

use std::path::Path;

use taut::grid::{Cell, Moves};
use taut::{Bounds, Point};
use taut_map::{Content, Map, Route, Scale};

use self::figure::{Canvas, Color, Outline};
use self::scenery::{FLOOR, View};
use crate::error::{Error, Result};
use crate::save::MapExt;
use crate::{cells, files};

/// Paths take these in turn.
const PATHS: [Color; 4] = [
    [0xe8, 0x4a, 0x27, 0xff],
    [0x12, 0x7d, 0xd6, 0xff],
    [0x1a, 0x9c, 0x62, 0xff],
    [0x9b, 0x4d, 0xca, 0xff],
];
const MARK: Color = [0x14, 0x2b, 0x66, 0xff];
const GUIDE: Color = [0x12, 0x7d, 0xd6, 0x66];

/// A map with paths and marks on it, as SVG or PNG. Points are in the map's units.
///
/// ```
/// use taut_formats::{Loader, Picture};
///
/// let map = Loader::new().read("box.wkt", b"POLYGON ((2 -1, 4 -1, 4 3, 2 3))")?;
/// let path = map.world().unwrap().path([0.0, 0.0], [6.0, 0.0])?;
/// let svg = Picture::new(&map).path(path.points(), path.radius()).size(400).svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    map: &'a Map,
    size: u32,
    moves: Option<Moves>,
    // All in the coordinates of the world or the grid.
    paths: Vec<(Vec<Point>, f64)>,
    guides: Vec<Vec<Point>>,
    marks: Vec<Point>,
}

impl<'a> Picture<'a> {
    /// The map alone.
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            size: 1200,
            moves: None,
            paths: Vec::new(),
            guides: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// The most pixels along the longer side: 1,200 by default, and kept within 16 to 8,192.
    pub fn size(self, pixels: u32) -> Self {
        Self { size: pixels.clamp(16, 8192), ..self }
    }

    /// The agent's rule for steps. With [`Moves::Hex`] any grid is drawn as hexagons.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Adds a route that was found on this map.
    pub fn route(self, route: &Route) -> Self {
        let (line, half_width) = route.centre_line();
        let moves = route.steps().map(|steps| steps.agent().moves()).or(self.moves);
        Self { moves, ..self }.path(line, half_width)
    }

    /// Adds a polyline as a path, with the band that an agent of a radius sweeps along it.
    pub fn path(mut self, points: impl IntoIterator<Item = impl Into<Point>>, radius: f64) -> Self {
        let radius = radius / self.map.frame().unit();
        self.paths
            .push((self.located(points), if radius.is_finite() { radius.max(0.0) } else { 0.0 }));
        self
    }

    /// Adds a faint polyline under the paths, such as an edge that a search explored.
    pub fn guide(mut self, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.guides.push(self.located(points));
        self
    }

    /// Adds a dot.
    pub fn mark(mut self, point: impl Into<Point>) -> Self {
        self.marks.extend(self.located([point]));
        self
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        svg::Svg(&self.canvas()).to_string()
    }

    /// The picture as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        png::encode(&self.canvas())
    }

    /// The content of a `.svg` or `.png` file.
    pub fn encode_as(&self, name: impl AsRef<Path>) -> Result<Vec<u8>> {
        match files::extension(name.as_ref()).as_str() {
            "svg" => Ok(self.svg().into()),
            "png" => self.png(),
            _ => {
                Err(Error::new("a picture's name must end in .svg or .png").in_file(name.as_ref()))
            }
        }
    }

    /// Writes a `.svg` or `.png` file, unless the map was read from it. One that is there stays as
    /// it was if the write fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.map.check_overwrite(&path)?;
        files::write(&[(path.as_ref().to_owned(), self.encode_as(&path)?)])
    }

    fn located(&self, points: impl IntoIterator<Item = impl Into<Point>>) -> Vec<Point> {
        let points = points.into_iter().map(Into::into).filter(|p: &Point| (p.x + p.y).is_finite());
        points.map(|point| self.map.frame().to_local(point)).collect()
    }

    fn hexagons(&self) -> Option<Scale> {
        self.map.frame().hexagons(self.moves)
    }

    /// A mark on a square goes with it when that is drawn as a hexagon.
    fn shown(&self, mark: Point) -> Point {
        let frame = self.map.frame();
        match self.hexagons().filter(|drawn| Some(*drawn) != frame.scale()) {
            Some(drawn) => frame.to_local(drawn.center(Cell::containing(mark))),
            None => mark,
        }
    }

    fn view(&self) -> View {
        let paths =
            self.paths.iter().flat_map(|(line, radius)| Some(Bounds::around(line)?.grown(*radius)));
        let drawn = paths.chain(Bounds::around(self.guides.iter().flatten().chain(&self.marks)));
        let longer = |area: Bounds| area.width().max(area.height());
        let size = f64::from(self.size);
        match self.map.content() {
            Content::World(world) => {
                let nothing = Bounds { min: Point::default(), max: Point::default() };
                let area = drawn.chain(world.bounds()).reduce(Bounds::union).unwrap_or(nothing);
                let area =
                    area.grown(if longer(area) > 1e-100 { 0.025 * longer(area) } else { 1.0 });
                View { area, zoom: size / longer(area), y_down: self.map.is_y_down() }
            }
            Content::Grid(grid) => {
                let (width, height) = cells::size(grid);
                let squares =
                    Bounds { min: Point::default(), max: Point::new(width as f64, height as f64) };
                let corners = self.hexagons().map(|scale| scale.corners([width, height]));
                let corners = corners.into_iter().flatten().map(|at| self.map.frame().to_local(at));
                let all = Bounds::around(corners).unwrap_or(squares);
                let area = drawn.fold(all, Bounds::union);
                // Cells look even when each has the same whole number of pixels.
                let zoom = size / longer(area);
                View {
                    area,
                    zoom: if zoom > 1.0 { zoom.floor().min(64.0) } else { zoom },
                    y_down: self.map.is_y_down(),
                }
            }
        }
    }

    fn canvas(&self) -> Canvas {
        let view = self.view();
        let mut figures = match self.map.content() {
            Content::World(world) => scenery::world(world, self.map.features(), view),
            Content::Grid(grid) => match self.hexagons() {
                Some(scale) => scenery::hexagons(grid, scale, self.map.frame(), view),
                None => scenery::squares(grid, view),
            },
        };
        if !self.guides.is_empty() {
            let guides = self.guides.iter().map(|line| view.pixels(line)).collect();
            figures.push(Outline::Lines(guides).stroked(GUIDE, 1.0));
        }
        // Lines and ends go over every band, so that a wide agent does not hide a narrow one.
        let mut lines = Vec::new();
        for ((points, radius), color) in self.paths.iter().zip(PATHS.into_iter().cycle()) {
            let (pixels, radius) = (view.pixels(points), radius * view.zoom);
            let (Some(&start), Some(&end)) = (pixels.first(), pixels.last()) else { continue };
            if radius > 0.0 {
                let [red, green, blue, _] = color;
                figures.push(
                    Outline::Lines(vec![pixels.clone()])
                        .stroked([red, green, blue, 0x30], 2.0 * radius),
                );
                figures
                    .extend([start, end].map(|at| Outline::Circle(at, radius).stroked(color, 1.0)));
            }
            lines.push(Outline::Lines(vec![pixels]).stroked(color, 3.0));
            lines.push(Outline::Circle(start, 5.5).filled(FLOOR).edged(color, 3.0));
            lines.push(Outline::Circle(end, 7.0).filled(color).edged(FLOOR, 1.5));
        }
        figures.extend(lines);
        let marks =
            self.marks.iter().map(|mark| Outline::Circle(view.pixel(self.shown(*mark)), 5.5));
        figures.extend(marks.map(|dot| dot.filled(MARK).edged(FLOOR, 1.5)));
        let [width, height] =
            [view.size().x, view.size().y].map(|side| (side.round() as u32).max(1));
        Canvas { width, height, figures }
    }
}
