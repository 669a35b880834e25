//! A colour for each cell of a grid of any size, kept in textures.

use std::collections::HashMap;

use eframe::egui::epaint::Vertex;
use eframe::egui::{Color32, ColorImage, Mesh, TextureFilter, TextureHandle, TextureOptions, pos2};
use taut::grid::Cell;
use taut::{Bounds, Point};
use web_time::Instant;

use super::board::{Board, cells_in, corners};
use crate::agent::SLICE;
use crate::canvas::Sketch;

/// The side of a tile in texels.
const SIDE: i32 = 128;
/// Tiles that are out of view are dropped once there are more than this.
const MAX_TILES: usize = 1024;
/// Hexagons of fewer pixels than this are drawn as the texels' squares.
const SHAPED_HEXAGON: f32 = 6.0;
const SHARP: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

#[derive(Default)]
pub struct Mosaic {
    tiles: HashMap<Place, Tile>,
    /// How many tiles have been painted.
    paintings: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    /// The side of a texel in cells: a power of two.
    stride: i32,
    corner: Cell,
}

struct Tile {
    texture: TextureHandle,
    painting: u64,
    is_stale: bool,
}

impl Place {
    fn area(self) -> Bounds {
        let min = Point::new(self.corner.x.into(), self.corner.y.into());
        Bounds { min, max: min + Point::new(1.0, 1.0) * f64::from(SIDE * self.stride) }
    }

    /// Each hexagon in view takes its colour from the middle of its texel.
    fn add_hexagons(self, mesh: &mut Mesh, sketch: &Sketch, board: &Board) {
        let (area, shown) = (self.area(), board.part_in(sketch.visible));
        let min = Point::new(area.min.x.max(shown.min.x), area.min.y.max(shown.min.y));
        let max = Point::new(area.max.x.min(shown.max.x), area.max.y.min(shown.max.y));
        for cell in cells_in(Bounds { min, max }) {
            let texel = (cell.center() - area.min) * f64::from(SIDE).recip();
            let (uv, first) = (pos2(texel.x as f32, texel.y as f32), mesh.vertices.len() as u32);
            let outline = board.outline([cell; 2]);
            (2..outline.len() as u32)
                .for_each(|i| mesh.add_triangle(first, first + i - 1, first + i));
            mesh.vertices.extend(outline.into_iter().map(|corner| Vertex {
                pos: sketch.camera.to_screen(corner),
                uv,
                color: Color32::WHITE,
            }));
        }
    }

    /// A texel that covers several cells is the mean of two on its diagonal.
    fn image(self, color_of: &impl Fn(Cell) -> Color32) -> ColorImage {
        let Self { stride, corner } = self;
        let texels = (0..SIDE * SIDE).map(|index| {
            let [x, y] = [corner.x + index % SIDE * stride, corner.y + index / SIDE * stride];
            let color = color_of(Cell::new(x, y));
            match stride / 2 {
                0 => color,
                half => color.lerp_to_gamma(color_of(Cell::new(x + half, y + half)), 0.5),
            }
        });
        ColorImage::new([SIDE as usize; 2], texels.collect())
    }
}

impl Mosaic {
    /// Marks an area, in grid coordinates, to be painted again.
    pub fn invalidate(&mut self, area: Bounds) {
        for (place, tile) in &mut self.tiles {
            tile.is_stale |= place.area().intersects(area);
        }
    }

    /// Tiles that there is no time to paint again wait for a later frame, the oldest first.
    pub fn draw(&mut self, sketch: &mut Sketch, board: &Board, color_of: impl Fn(Cell) -> Color32) {
        let (clock, context) = (Instant::now(), sketch.painter().ctx().clone());
        let cell_pixels = sketch.camera.pixels(board.unit()) * context.pixels_per_point();
        let stride =
            ((0.6 / cell_pixels).ceil().clamp(1.0, 1024.0) as u32).next_power_of_two() as i32;
        let Bounds { min, max } = board.part_in(sketch.visible);
        let span = SIDE * stride;
        let starts = |low: f64, high: f64| {
            (low as i32 / span * span..high.ceil() as i32).step_by(span as usize)
        };
        let cells =
            starts(min.y, max.y).flat_map(|y| starts(min.x, max.x).map(move |x| Cell::new(x, y)));
        let mut places: Vec<Place> = cells.map(|corner| Place { stride, corner }).collect();
        places.sort_by_key(|place| self.tiles.get(place).map(|tile| tile.painting));
        if self.tiles.len() > MAX_TILES {
            self.tiles.retain(|place, _| places.contains(place));
        }

        for place in places {
            let old = self.tiles.get(&place);
            if old.is_some_and(|tile| tile.is_stale) && clock.elapsed() > SLICE / 2 {
                context.request_repaint();
            } else if old.is_none_or(|tile| tile.is_stale) {
                self.paintings += 1;
                let texture = context.load_texture("cells", place.image(&color_of), SHARP);
                self.tiles
                    .insert(place, Tile { texture, painting: self.paintings, is_stale: false });
            }
            let mut mesh = Mesh::with_texture(self.tiles[&place].texture.id());
            if board.hexagons.is_some() && cell_pixels >= SHAPED_HEXAGON {
                place.add_hexagons(&mut mesh, sketch, board);
                sketch.painter().add(mesh);
                continue;
            }
            let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
            mesh.vertices.extend(corners(place.area()).into_iter().zip(uvs).map(|(corner, uv)| {
                Vertex {
                    pos: sketch.camera.to_screen(board.to_map(corner)),
                    uv,
                    color: Color32::WHITE,
                }
            }));
            mesh.indices.extend([0, 1, 2, 0, 2, 3]);
            sketch.painter().add(mesh);
        }
    }
}
