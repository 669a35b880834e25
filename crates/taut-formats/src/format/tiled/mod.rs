//! Maps of the Tiled editor, in pixels with y down.

mod floats;
mod guard;
mod layers;
mod objects;

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Cursor;
use std::path::Path;

use taut::grid::Grid;
use taut::{Bounds, Obstacle, Point, Pose};
use taut_map::{Map, Scale};
use tiled::{LayerType, Orientation};

use self::layers::{Layer, tiles};
use crate::error::{Error, Result, fail};
use crate::options::Options;
use crate::shapes::Shapes;
use crate::source::Source;
use crate::{limits, text};

pub(crate) fn read(text: &str, source: &Source) -> Result<Map> {
    let reader = Reader { text: Some(text), source, reads: HashMap::new(), kinds: 0 };
    let tiled =
        tiled::Loader::with_reader(reader).load_tmx_map(source.name).map_err(
            |error| match error {
                tiled::Error::ResourceLoadingError { err, .. } => {
                    err.downcast().map_or_else(Error::new, |ours: Box<Error>| *ours)
                }
                error => Error::new(error).at("not a Tiled map"),
            },
        )?;
    if tiled.orientation != Orientation::Orthogonal {
        fail!("the orientation is {}, but only orthogonal maps are supported", tiled.orientation);
    }
    if tiled.tile_width == 0 || tiled.tile_height == 0 {
        fail!("tilewidth and tileheight must be above 0");
    }
    let options = source.options;
    let layers = layers::choose(&tiled, &options.layers)?;
    let are_tiles = layers.iter().all(|layer| matches!(layer.kind, LayerType::Tiles(_)));
    let are_aligned = layers.iter().all(|layer| layer.offset == layers[0].offset);
    if are_tiles && are_aligned && tiled.tile_width == tiled.tile_height && !options.shapes {
        return Ok(as_grid(&tiled, &layers, options)?.with_y_down(true));
    }
    if options.invert {
        fail!("--invert needs layers of square tiles that are read as a grid");
    }
    let mut map = as_world(&tiled, &layers, options)?.with_y_down(true);
    if are_tiles && !options.shapes {
        map.note("the tiles do not form a grid of squares, so they are read as rectangles");
    }
    Ok(map)
}

fn as_grid(tiled: &tiled::Map, layers: &[Layer], options: &Options) -> Result<Map> {
    let all_tiles = || layers.iter().flat_map(tiles);
    let drawn = Bounds::around(all_tiles().map(|(cell, _)| cell)).filter(|_| tiled.infinite());
    let last = Point::new(f64::from(tiled.width) - 1.0, f64::from(tiled.height) - 1.0);
    let declared = Bounds { min: Point::default(), max: last };
    let extent = drawn.map_or(declared, |drawn| drawn.union(declared));
    let (width, height) = ((extent.width() + 1.0) as usize, (extent.height() + 1.0) as usize);
    limits::check_grid(width, height)?;

    let mut has_tile = vec![false; width * height];
    let mut has_shapes = false;
    for (cell, tile) in all_tiles() {
        let (x, y) = ((cell.x - extent.min.x) as usize, (cell.y - extent.min.y) as usize);
        if x < width && y < height {
            has_tile[y * width + x] = true;
        }
        has_shapes = has_shapes || tile.get_tile().is_some_and(|tile| tile.collision.is_some());
    }
    let grid = Grid::from_fn(width, height, |x, y| has_tile[y * width + x] != options.invert)?;
    let side = f64::from(tiled.tile_width);
    let mut map =
        Map::scaled(grid, Scale::new(side, Pose::new(extent.min * side + layers[0].offset, 0.0))?);
    if has_shapes {
        map.note("each tile fills its cell; --shapes reads the tiles' collision shapes instead");
    }
    Ok(map)
}

fn as_world(tiled: &tiled::Map, layers: &[Layer], options: &Options) -> Result<Map> {
    let cell = Point::new(tiled.tile_width.into(), tiled.tile_height.into());
    let mut shapes = Shapes::new(options.walkable);
    for layer in layers {
        let added = objects::add_layer(layer, cell, options.shapes, &mut shapes);
        added.map_err(|error| error.at(format!("layer {:?}", layer.path)))?;
    }
    if !tiled.infinite() && !options.walkable && !shapes.has_boundary() {
        let size = Point::new(cell.x * f64::from(tiled.width), cell.y * f64::from(tiled.height));
        shapes.feature = None;
        shapes.add(Obstacle::polygon(objects::rectangle(size))?, true)?;
    }
    shapes.into_map()
}

/// Hands the tiled crate the map, and then the tilesets and templates that it asks for.
struct Reader<'a> {
    text: Option<&'a str>,
    source: &'a Source<'a>,
    reads: HashMap<OsString, usize>,
    kinds: usize,
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource> {
        // The crate keeps what it has read, so it asks again only from within the same file.
        let reads = self.reads.entry(path.file_name().unwrap_or_default().into()).or_default();
        *reads += 1;
        if *reads > 16 {
            fail!("{} refers to itself, through a template or a tileset", path.display());
        }
        let text = match self.text.take() {
            Some(text) => text.to_owned(),
            None => text::decode(&self.source.companion(path)?).into_owned(),
        };
        guard::checked(&text, &mut self.kinds).map(Cursor::new).map_err(|error| error.in_file(path))
    }
}
