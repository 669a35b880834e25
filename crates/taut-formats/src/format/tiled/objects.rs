//! Objects and tiles' collision shapes as obstacles.

use std::f64::consts::PI;

use taut::{Point, Pose};
use taut_map::Feature;
use tiled::{
    LayerTile, LayerType, Object, ObjectAlignment, ObjectData, ObjectShape, Tile, TileRenderSize,
};

use super::floats::{point, widened};
use super::layers::{Layer, tiles};
use crate::error::Result;
use crate::shapes::Shapes;

/// Sides of the polygon drawn around half of an ellipse.
const HALF_TURN_SIDES: usize = 32;

/// Takes a point from an object's or a tile's own frame to the map.
type Placement<'a> = &'a dyn Fn(Point) -> Point;

pub(super) fn rectangle(size: Point) -> Vec<Point> {
    vec![Point::default(), Point::new(size.x, 0.0), size, Point::new(0.0, size.y)]
}

fn scaled(point: Point, by: Point) -> Point {
    Point::new(point.x * by.x, point.y * by.y)
}

/// Adds a layer's objects, or its tiles as collision shapes or else as whole cells.
pub(super) fn add_layer(
    layer: &Layer,
    cell: Point,
    collision: bool,
    shapes: &mut Shapes,
) -> Result<()> {
    shapes.feature = None;
    for (at, tile) in tiles(layer) {
        let corner = layer.offset + scaled(at, cell);
        if collision {
            add_layer_tile(&tile, corner, cell, shapes)?;
        } else {
            shapes.polygon(vec![rectangle(cell).into_iter().map(|p| corner + p).collect()])?;
        }
    }
    let LayerType::Objects(objects) = &layer.kind else { return Ok(()) };
    for object in objects.objects() {
        let mut feature = Feature::default();
        if !object.name.is_empty() {
            feature.set("name", object.name.as_str().into());
        }
        if object.user_type.eq_ignore_ascii_case("boundary") {
            feature.set("role", "boundary".into());
        }
        shapes.feature = feature.shared();
        let added = match object.get_tile() {
            Some(_) => add_tile_object(&object, layer.offset, shapes),
            None => add_shape(&object, &|point| layer.offset + point, shapes),
        };
        added.map_err(|error| error.at(format!("object {}", object.id())))?;
    }
    Ok(())
}

/// An object turns about its position. Quarter turns are exact, so that what touched still does.
fn posed(object: &ObjectData) -> impl Fn(Point) -> Point {
    let (position, degrees) = (point(object.x, object.y), widened(object.rotation));
    let pose = Pose::new(position, (degrees % 90.0).to_radians());
    let quarters = ((degrees / 90.0).trunc() as i64).rem_euclid(4);
    move |point| pose.apply((0..quarters).fold(point, |p, _| Point::new(-p.y, p.x)))
}

fn add_shape(object: &ObjectData, outer: Placement, shapes: &mut Shapes) -> Result<()> {
    let posed = posed(object);
    let place = |point| outer(posed(point));
    let listed =
        |points: &[(f32, f32)]| points.iter().map(|&(x, y)| point(x, y)).collect::<Vec<_>>();
    let outline = match object.shape {
        ObjectShape::Rect { width, height } if width != 0.0 || height != 0.0 => {
            rectangle(point(width, height))
        }
        ObjectShape::Polygon { ref points } => listed(points),
        ObjectShape::Polyline { ref points } => {
            return shapes.wall(listed(points).into_iter().map(place).collect());
        }
        ObjectShape::Ellipse { width, height } | ObjectShape::Capsule { width, height } => {
            let half = point(width, height) * 0.5;
            let center = place(half);
            let [across, down] =
                [[0.0, half.y], [half.x, 0.0]].map(|end| place(end.into()).distance(center));
            if half.x == half.y && half.x > 0.0 && (across - down).abs() <= 1e-9 * across {
                return shapes.circle(center, across);
            }
            let shorter = half.x.min(half.y);
            let is_capsule = matches!(object.shape, ObjectShape::Capsule { .. });
            around_oval(half, if is_capsule { Point::new(shorter, shorter) } else { half })
        }
        _ => {
            shapes.skip("point or text object");
            return Ok(());
        }
    };
    shapes.polygon(vec![outline.into_iter().map(place).collect()])
}

/// A polygon that touches from outside a box whose corners are rounded by `radii`.
fn around_oval(half: Point, radii: Point) -> Vec<Point> {
    let step = PI / HALF_TURN_SIDES as f64;
    let reach = 1.0 / Pose::new([0.0, 0.0], step / 2.0).apply([1.0, 0.0]).x;
    let corner = |side: usize| {
        let out = Pose::new([0.0, 0.0], (side as f64 + 0.5) * step).apply([reach, 0.0]);
        half + scaled(half - radii, Point::new(out.x.signum(), out.y.signum())) + scaled(out, radii)
    };
    (0..2 * HALF_TURN_SIDES).map(corner).collect()
}

fn tile_size(tile: &Tile) -> Point {
    let (width, height) = match (&tile.image_rect, &tile.image) {
        (Some(part), _) => (part.width, part.height),
        (_, Some(image)) => (image.width, image.height),
        _ => (tile.tileset().tile_width as i32, tile.tileset().tile_height as i32),
    };
    Point::new(width.into(), height.into())
}

/// A tile stands on the lower left corner of its cell.
fn add_layer_tile(
    placed: &LayerTile,
    corner: Point,
    cell: Point,
    shapes: &mut Shapes,
) -> Result<()> {
    let Some(tile) = placed.get_tile() else {
        return add_tile(None, [false; 3], cell, &|p| p, shapes);
    };
    let size = match (tile.tileset().tile_render_size, tile_size(&tile)) {
        (TileRenderSize::Grid, _) => cell,
        (_, size) if placed.flip_d => Point::new(size.y, size.x),
        (_, size) => size,
    };
    let top_left = corner + Point::new(0.0, cell.y - size.y);
    add_tile(
        Some(tile),
        [placed.flip_d, placed.flip_h, placed.flip_v],
        size,
        &|p| top_left + p,
        shapes,
    )
}

fn add_tile_object(object: &Object, offset: Point, shapes: &mut Shapes) -> Result<()> {
    use ObjectAlignment::*;
    let Some(placed) = object.get_tile() else { return Ok(()) };
    let tile = placed.get_tile();
    let size = match object.shape {
        ObjectShape::Rect { width, height } if width != 0.0 && height != 0.0 => {
            point(width, height)
        }
        _ => tile.as_ref().map(tile_size).unwrap_or_default(),
    };
    let anchor = match placed.get_tileset().object_alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        BottomLeft | Unspecified => [0.0, 1.0],
        Bottom => [0.5, 1.0],
        BottomRight => [1.0, 1.0],
    };
    let posed = posed(object);
    let place = |point| offset + posed(point - scaled(size, anchor.into()));
    add_tile(tile, [placed.flip_d, placed.flip_h, placed.flip_v], size, &place, shapes)
}

/// Adds the collision shapes of a tile that is flipped, stretched to `size` and then placed.
fn add_tile(
    tile: Option<Tile>,
    [diagonal, horizontal, vertical]: [bool; 3],
    size: Point,
    outer: Placement,
    shapes: &mut Shapes,
) -> Result<()> {
    let Some((tile, collision)) = tile.as_ref().and_then(|t| Some((t, t.collision.as_ref()?)))
    else {
        shapes.skip("tile without a collision shape");
        return Ok(());
    };
    let swapped = |point: Point| if diagonal { Point::new(point.y, point.x) } else { point };
    let own_size = swapped(tile_size(tile));
    let stretch = Point::new(size.x / own_size.x, size.y / own_size.y);
    let shift = Point::new(tile.tileset().offset_x.into(), tile.tileset().offset_y.into());
    let place = |point: Point| {
        let Point { x, y } = swapped(point);
        let x = if horizontal { own_size.x - x } else { x };
        let y = if vertical { own_size.y - y } else { y };
        outer(scaled(Point::new(x, y) + shift, stretch))
    };
    collision.object_data().iter().try_for_each(|object| add_shape(object, &place, shapes))
}
