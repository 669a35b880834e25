//! How worlds and grids look.

use taut::grid::{Cell, Grid};
use taut::{Bounds, Point, Shape, World};
use taut_map::{Features, Frame, Scale};

use super::figure::{Color, Figure, Outline};
use super::tags::{self, TagColors};
use super::terrain;
use crate::cells;

pub(super) const FLOOR: Color = [0xfb, 0xfa, 0xf6, 0xff];
const OUTSIDE: Color = [0xd9, 0xde, 0xe5, 0xff];
const SOLID: Color = [0xa9, 0xb6, 0xc6, 0xff];
const EDGE: Color = [0x3b, 0x4a, 0x5e, 0xff];
const RULING: Color = [0x3b, 0x4a, 0x5e, 0x24];
/// The opacity of the outline of an obstacle that is switched off.
const OFF: u8 = 0x70;
const TERRAIN: [u8; 3] = [0xc0, 0x86, 0x2e];
const TERRAIN_SHADES: usize = 8;
/// Of a cell that is blocked only by a keep-out zone or a scan.
const COVERED: Color = [0xe3, 0xa5, 0xc7, 0xff];
/// Cells of fewer pixels than this have no lines between them.
const RULED_CELL: f64 = 8.0;

/// Takes a world's or a grid's coordinates to pixels.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub area: Bounds,
    pub zoom: f64,
    pub y_down: bool,
}

impl View {
    pub fn pixel(self, point: Point) -> Point {
        let y = if self.y_down { point.y - self.area.min.y } else { self.area.max.y - point.y };
        Point::new(point.x - self.area.min.x, y) * self.zoom
    }

    /// Leaves out points that would not show, which keeps pictures of detailed maps small.
    pub fn pixels(self, points: &[Point]) -> Vec<Point> {
        let mut pixels: Vec<Point> = points.iter().map(|point| self.pixel(*point)).collect();
        pixels.dedup_by(|next, kept| next.distance(*kept) < 0.2);
        if let [dot] = pixels[..] {
            pixels.push(dot);
        }
        pixels
    }

    pub fn size(self) -> Point {
        Point::new(self.area.width(), self.area.height()) * self.zoom
    }

    fn background(self, color: Color) -> Figure {
        let size = self.size();
        Outline::Boxes(vec![[Point::default(), Point::new(size.x.ceil(), size.y.ceil())]])
            .filled(color)
    }
}

pub(super) fn world(world: &World, features: &Features, view: View) -> Vec<Figure> {
    let vertices: usize = world
        .ids()
        .flat_map(|id| world.obstacle(id))
        .chain(world.boundary())
        .map(|o| o.vertex_count())
        .sum();
    let line = (60.0 / (vertices as f64).sqrt()).clamp(0.4, 1.4);
    let outline = |shape: Shape| match shape {
        Shape::Polygon(rings) => Outline::Rings(rings.map(|ring| view.pixels(ring)).collect()),
        Shape::Wall(points) => Outline::Lines(vec![view.pixels(points)]),
        Shape::Circle { center, radius } => Outline::Circle(view.pixel(center), radius * view.zoom),
        _ => Outline::Lines(Vec::new()),
    };

    let mut figures =
        vec![view.background(if world.boundary().is_empty() { FLOOR } else { OUTSIDE })];
    let boundary = || world.boundary().iter().map(|polygon| outline(polygon.shape()));
    if world.boundary().len() == 1 {
        figures.extend(boundary().map(|area| area.filled(FLOOR).edged(EDGE, line)));
    } else {
        // The floor goes on top, to hide the edges where polygons join.
        figures.extend(boundary().map(|area| area.stroked(EDGE, 2.0 * line + 0.7)));
        figures.extend(boundary().map(|area| area.filled(FLOOR).edged(FLOOR, 0.7)));
    }
    if world.has_terrain() {
        for (terrain, color, title) in terrain::layers(world, features, FLOOR) {
            let figure = outline(terrain.polygon().shape()).filled(color).edged(color, 0.5);
            figures.push(Figure { title: Some(title), ..figure });
        }
        if let [only] = world.boundary()
            && let Outline::Rings(mut rings) = outline(only.shape())
        {
            // Terrain may overhang the boundary.
            let Point { x, y } = view.size() + Point::new(1.0, 1.0);
            rings.push([[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(Point::from).into());
            figures.push(Outline::Rings(rings).filled(OUTSIDE));
            figures.push(outline(only.shape()).stroked(EDGE, line));
        }
    }
    let colors = TagColors::of_world(world);
    for (id, obstacle) in world.ids().filter_map(|id| Some((id, world.placed(id).ok()?))) {
        let (Ok(tags), Ok(is_enabled)) = (world.tags(id), world.is_enabled(id)) else { continue };
        let color = colors.get(tags);
        let edge @ [red, green, blue, _] = color.unwrap_or(EDGE);
        let figure = match outline(obstacle.shape()) {
            off if !is_enabled => off.stroked([red, green, blue, OFF], line),
            wall @ Outline::Lines(_) => wall.stroked(edge, 2.0 * line),
            solid => solid.filled(color.unwrap_or(SOLID)).edged(EDGE, line),
        };
        let name = features.of_obstacle(id).and_then(|feature| feature.get("name"));
        let words = name.and_then(|name| name.as_str()).into_iter().chain(tags.iter());
        let words = Vec::from_iter(words.chain((!is_enabled).then_some("switched off")));
        figures.push(Figure { title: (!words.is_empty()).then(|| words.join(", ")), ..figure });
    }
    figures
}

/// For each colour but the floor's, the first and last cell of each block that has it.
fn blocks(grid: &Grid, view: View) -> Vec<(Color, Vec<[Cell; 2]>)> {
    let (width, height) = cells::size(grid);
    // Where cells are smaller than pixels, one stands for its neighbours.
    let stride = (1.0 / view.zoom).floor().max(1.0) as usize;
    let columns: Vec<usize> = (0..width).step_by(stride).collect();
    let rows = (0..height).step_by(stride);
    let costs =
        rows.clone().flat_map(|y| columns.iter().filter_map(move |x| cells::cost(grid, *x, y)));
    let (low, high) = costs.fold((f64::MAX, 0.0f64), |(low, high), c| (low.min(c), high.max(c)));
    let shade = |x: usize, y: usize| match cells::cost(grid, x, y) {
        Some(cost) => {
            let shade = (cost / low).ln() / (high / low).ln() * (TERRAIN_SHADES - 1) as f64;
            (shade.ceil() as usize).min(TERRAIN_SHADES)
        }
        None => TERRAIN_SHADES + usize::from(grid.is_free_beneath([x, y])),
    };

    let mut blocks = vec![Vec::new(); TERRAIN_SHADES + 2];
    for y in rows {
        for run in columns.chunk_by(|left, right| shade(*left, y) == shade(*right, y)) {
            let last = [(run[run.len() - 1] + stride).min(width) - 1, (y + stride).min(height) - 1];
            blocks[shade(run[0], y)].push([[run[0], y], last].map(Cell::from));
        }
    }
    let [red, green, blue] = TERRAIN;
    let color = |shade: usize| match shade {
        ..TERRAIN_SHADES => [red, green, blue, 28 * shade as u8],
        TERRAIN_SHADES => EDGE,
        _ => COVERED,
    };
    let used = blocks.into_iter().enumerate().skip(1).filter(|(_, blocks)| !blocks.is_empty());
    used.map(|(shade, blocks)| (color(shade), blocks)).chain(tags::runs(grid)).collect()
}

pub(super) fn squares(grid: &Grid, view: View) -> Vec<Figure> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    let corner = |x: i32, y: i32| view.pixel(Point::new(x.into(), y.into()));
    let mut figures = vec![view.background(OUTSIDE)];
    figures.push(Outline::Boxes(vec![[corner(0, 0), corner(width, height)]]).filled(FLOOR));
    for (color, blocks) in blocks(grid, view) {
        let boxes = blocks.iter().map(|[a, b]| [corner(a.x, a.y), corner(b.x + 1, b.y + 1)]);
        figures.push(Outline::Boxes(boxes.collect()).filled(color));
    }
    if view.zoom >= RULED_CELL {
        let down = (1..width).map(|x| vec![corner(x, 0), corner(x, height)]);
        let across = (1..height).map(|y| vec![corner(0, y), corner(width, y)]);
        figures.push(Outline::Lines(down.chain(across).collect()).stroked(RULING, 1.0));
    }
    figures
}

pub(super) fn hexagons(grid: &Grid, scale: Scale, frame: &Frame, view: View) -> Vec<Figure> {
    let ring = |[first, last]: [Cell; 2]| {
        let outline = scale.outline(first, last).into_iter().map(|at| frame.to_local(at));
        view.pixels(&Vec::from_iter(outline))
    };
    let last = Cell::from([grid.width() - 1, grid.height() - 1]);
    let mut figures = vec![view.background(OUTSIDE)];
    figures.push(Outline::Rings(vec![ring([Cell::new(0, 0), last])]).filled(FLOOR));
    for (color, blocks) in blocks(grid, view) {
        figures.push(Outline::Rings(blocks.into_iter().map(ring).collect()).filled(color));
    }
    if view.zoom >= RULED_CELL {
        let cells = (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| [Cell::new(x, y); 2]));
        figures.push(Outline::Rings(cells.map(ring).collect()).stroked(RULING, 1.0));
    }
    figures
}
