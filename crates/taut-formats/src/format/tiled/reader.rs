//! Builds the model of a map from its elements, and from the tilesets and templates that it names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use taut::{Point, Sort};

use super::element::{Element, coordinate};
use super::layout::Layout;
use super::metadata::Metadata;
use super::model::{Layer, Object, Shape, Tile, Tilemap, Tileset, Tilesets};
use super::{json, marks, tile_data, xml};
use crate::error::{Result, fail, quoted};
use crate::source::Source;
use crate::{limits, text};

/// A map names a template, which names a tileset, whose shapes name a template.
const DEEPEST_FILE: usize = 8;

pub(super) fn read(text: &str, source: &Source) -> Result<Tilemap> {
    let (tilesets, templates) = Default::default();
    let mut reader = Reader { source, tilesets, templates, elements: 0, cells: 0, depth: 0 };
    let root = reader.parse(text, "map")?;
    let side = |name| root.whole::<u32>(name).map(|side| side.unwrap_or(0) as usize);
    let size = [side("width")?, side("height")?];
    let mut map = Tilemap {
        layout: Layout::of(&root)?,
        size,
        is_infinite: root.flag("infinite").unwrap_or(false),
        tilesets: reader.tilesets(&root, source.name)?,
        layers: Vec::new(),
        members: Metadata::of(&root).members(),
        described_layers: Vec::new(),
    };
    if !map.is_infinite {
        limits::check_grid(size[0], size[1])?;
    }
    reader.add_layers(&root, &Layer::default(), &mut map)?;
    renumber(&mut map.layers);
    Ok(map)
}

/// Gives a spare number to each layer that has no id, or one that an earlier layer has.
fn renumber(layers: &mut [Layer]) {
    let mut last = layers.iter().map(|layer| layer.number).max().unwrap_or(0);
    let mut taken = HashSet::from([0]);
    for layer in layers.iter_mut().filter(|layer| !taken.insert(layer.number)) {
        last += 1;
        layer.number = last;
    }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    /// What has been read from other files.
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Object>,
    elements: usize,
    cells: usize,
    /// How many other files are being read.
    depth: usize,
}

impl Reader<'_> {
    fn parse(&mut self, text: &str, kind: &str) -> Result<Element> {
        let parse = if text.trim_start().starts_with('{') { json::parse } else { xml::parse };
        let root = parse(text, &mut self.elements)?;
        if root.name != kind {
            fail!("not a Tiled {kind}");
        }
        Ok(root)
    }

    /// Reads another file, which must hold this kind of element.
    fn in_file<T>(
        &mut self,
        path: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, &Element) -> Result<T>,
    ) -> Result<T> {
        if self.depth == DEEPEST_FILE {
            fail!("{} refers to itself, through a template or a tileset", path.display());
        }
        let bytes = self.source.companion(path)?;
        self.depth += 1;
        let value = self.parse(&text::decode(&bytes), kind).and_then(|root| read(self, &root));
        self.depth -= 1;
        value.map_err(|error| error.in_file(path))
    }

    fn mark(&self, element: &Element) -> Option<bool> {
        marks::mark(element, self.source.options.solid.as_deref())
    }

    fn tilesets(&mut self, parent: &Element, file: &Path) -> Result<Tilesets> {
        let mut all = Vec::new();
        for element in parent.all("tileset") {
            let tileset = match element.get("source").map(|name| beside(file, name)) {
                None => self.tileset(element, file)?,
                Some(path) if self.tilesets.contains_key(&path) => Rc::clone(&self.tilesets[&path]),
                Some(path) => {
                    let tileset = self.in_file(&path, "tileset", |me, it| me.tileset(it, &path))?;
                    Rc::clone(self.tilesets.entry(path).or_insert(tileset))
                }
            };
            all.push((element.whole("firstgid")?.unwrap_or(1), tileset));
        }
        all.order_by_key(|(first, _)| *first);
        Ok(Tilesets(all))
    }

    fn tileset(&mut self, element: &Element, file: &Path) -> Result<Rc<Tileset>> {
        let mut tiles = HashMap::<u32, Tile>::new();
        for entry in element.all("tile") {
            // Old JSON has a tile's properties apart from the rest of it.
            let tile = tiles.entry(entry.whole("id")?.unwrap_or(0)).or_default();
            tile.mark = tile.mark.or(self.mark(entry));
            tile.metadata.extend(Metadata::of(entry));
            tile.size = tile.size.or(own_size(entry)?);
            for shape in entry.all("objectgroup").flat_map(|group| group.all("object")) {
                let shape = self.object(shape, &Tilesets::default(), file)?;
                let is_outline = shape.has_extent() && !matches!(shape.shape, Shape::Tile(_));
                tile.collision.extend(is_outline.then_some(shape));
            }
        }
        let pair = |of: &Element, names| of.pair(names, Point::default());
        let grid = element.child("grid").filter(|g| g.get("orientation") == Some("isometric"));
        let marks_solids = tiles.values().any(|tile| tile.mark == Some(true));
        Ok(Rc::new(Tileset {
            name: element.get("name").unwrap_or_default().to_owned(),
            tile_size: pair(element, ["tilewidth", "tileheight"])?,
            offset: pair(element.child("tileoffset").unwrap_or(&Element::default()), ["x", "y"])?,
            anchor: element.get("objectalignment").and_then(anchor),
            fits_cell: element.get("tilerendersize") == Some("grid"),
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            isometric_cell: grid.map(|grid| pair(grid, ["width", "height"])).transpose()?,
            lists_solids: marks_solids || tiles.values().any(|tile| !tile.collision.is_empty()),
            marks_solids,
            tiles,
        }))
    }

    fn template(&mut self, path: PathBuf) -> Result<Object> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let object = self.in_file(&path, "template", |me, root| {
            let Some(object) = root.child("object") else { fail!("the template has no object") };
            let tilesets = me.tilesets(root, &path)?;
            me.object(object, &tilesets, &path)
        })?;
        Ok(self.templates.entry(path).or_insert(object).clone())
    }

    /// An object, with what it leaves out taken from its template.
    fn object(&mut self, element: &Element, tilesets: &Tilesets, file: &Path) -> Result<Object> {
        let template = element.get("template").map(|name| self.template(beside(file, name)));
        let base = template.transpose()?.unwrap_or_default();
        let is_boundary = element.class().map(|class| class.eq_ignore_ascii_case("boundary"));
        let shape = match element.whole("gid")?.filter(|gid| *gid != 0) {
            Some(gid) => Some(Shape::Tile(tilesets.tile(gid)?)),
            None => element.children.iter().find_map(shape).transpose()?,
        };
        Ok(Object {
            id: element.whole("id")?.unwrap_or(0),
            name: element.get("name").map_or(base.name, Rc::from),
            metadata: Metadata::of(element).over(&base.metadata),
            is_boundary: is_boundary.unwrap_or(base.is_boundary),
            is_hidden: element.flag("visible").map_or(base.is_hidden, |is_shown| !is_shown),
            mark: self.mark(element).or(base.mark),
            position: element.pair(["x", "y"], Point::default())?,
            size: element.pair(["width", "height"], base.size)?,
            rotation: element.number("rotation")?.unwrap_or(base.rotation),
            shape: shape.unwrap_or(base.shape),
        })
    }

    fn add_layers(&mut self, parent: &Element, group: &Layer, map: &mut Tilemap) -> Result<()> {
        let is_layer = |it: &&Element| matches!(&*it.name, "layer" | "objectgroup" | "group");
        for element in parent.children.iter().filter(is_layer) {
            let name = element.get("name").unwrap_or_default();
            let path = format!("{}{name}", group.path);
            if path.len() > limits::NAME_BYTES {
                fail!("{} is longer than the limit of {} bytes", quoted(&path), limits::NAME_BYTES);
            }
            let metadata = Metadata::of(element);
            if !metadata.is_empty() {
                let mut members = metadata.members();
                members.insert("path".into(), path.as_str().into());
                map.described_layers.push(members.into());
            }
            let mut layer = Layer {
                name: name.to_owned(),
                path,
                number: element.whole::<u32>("id")?.unwrap_or(0).into(),
                offset: group.offset + element.pair(["offsetx", "offsety"], Point::default())?,
                is_hidden: group.is_hidden || element.flag("visible") == Some(false),
                mark: self.mark(element).or(group.mark),
                classes: group.classes.iter().cloned().chain(metadata.class).collect(),
                has_objects: element.name == "objectgroup",
                ..Layer::default()
            };
            if element.name == "group" {
                layer.path.push('/');
                self.add_layers(element, &layer, map)?;
            } else {
                let filled = self.fill(&mut layer, element, map);
                filled.map_err(|error| error.at(format!("layer {}", quoted(&layer.path))))?;
                map.layers.push(layer);
            }
        }
        Ok(())
    }

    fn fill(&mut self, layer: &mut Layer, element: &Element, map: &Tilemap) -> Result<()> {
        if !layer.has_objects {
            layer.chunks = tile_data::chunks(element, map.is_infinite, &mut self.cells)?;
        }
        for object in element.all("object") {
            let place = || format!("object {}", object.get("id").unwrap_or("0"));
            let read = self.object(object, &map.tilesets, self.source.name);
            layer.objects.push(read.map_err(|error| error.at(place()))?);
        }
        Ok(())
    }
}

fn beside(file: &Path, name: &str) -> PathBuf {
    file.with_file_name("").join(name)
}

/// The size of a tile in a collection of images: that of its part of the image, or of the whole.
fn own_size(tile: &Element) -> Result<Option<Point>> {
    let image = match tile.child("image") {
        Some(image) => image.pair(["width", "height"], Point::default())?,
        None => tile.pair(["imagewidth", "imageheight"], Point::default())?,
    };
    Ok(Some(tile.pair(["width", "height"], image)?).filter(|size| size.x > 0.0 && size.y > 0.0))
}

/// An alignment such as `bottomleft`, as shares of a width and a height.
fn anchor(alignment: &str) -> Option<Point> {
    let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    (alignment != "unspecified").then(|| Point::new(share("left", "right"), share("top", "bottom")))
}

/// The shape that a child of an object gives it, if it gives one.
fn shape(child: &Element) -> Option<Result<Shape>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Point::new(coordinate(x)?, coordinate(y)?))
    };
    let pairs = child.get("points").unwrap_or_default().split_whitespace();
    let points = || pairs.map(point).collect::<Result<Rc<[Point]>>>();
    Some(match child.name.as_str() {
        "ellipse" => Ok(Shape::Ellipse),
        "capsule" => Ok(Shape::Capsule),
        "polygon" => points().map(Shape::Polygon),
        "polyline" => points().map(Shape::Polyline),
        "point" | "text" => Ok(Shape::Marker),
        _ => return None,
    })
}
