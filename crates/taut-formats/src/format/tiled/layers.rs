//! Finds layers by name, through the groups that hold them.

use std::collections::HashMap;

use taut::Point;
use tiled::{ChunkData, LayerTile, LayerType, TileLayer};

use super::floats::point;
use crate::error::{Error, Result, fail};

/// A layer of tiles or of objects.
pub(super) struct Layer<'a> {
    /// The names of its groups and its own, with slashes between them.
    pub path: String,
    /// Its own and its groups' together.
    pub offset: Point,
    pub kind: LayerType<'a>,
    name: String,
    id: u32,
}

/// The layers with these names, or with no names the only one that is not empty.
pub(super) fn choose<'a>(map: &'a tiled::Map, names: &[String]) -> Result<Vec<Layer<'a>>> {
    let mut all = Vec::new();
    map.layers().for_each(|layer| gather(layer, "", Point::default(), &mut all));
    if all.is_empty() {
        fail!("the map has no layer of tiles or objects");
    }
    let ask = |request: &str| {
        let choices = all.iter().map(Layer::description).collect::<Vec<_>>().join(", ");
        Err(Error::new(format_args!("{request} {choices}")).with_layers(unique_names(&all)))
    };
    let matching = |is_match: &dyn Fn(&Layer) -> bool| -> Vec<usize> {
        (0..all.len()).filter(|index| is_match(&all[*index])).collect()
    };
    let mut chosen = Vec::new();
    for name in names {
        let candidates = [
            matching(&|layer| layer.path == *name || format!("#{}", layer.id) == *name),
            matching(&|layer| layer.name == *name),
            matching(&|layer| layer.name.to_lowercase() == name.to_lowercase()),
        ];
        match candidates.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
            Some([index]) => chosen.push(*index),
            Some(_) => {
                return ask(&format!("several layers are named {name:?}; give a path or #number:"));
            }
            None => return ask(&format!("there is no layer {name:?}; choose from")),
        }
    }
    if names.is_empty() {
        chosen = matching(&|layer| all.len() == 1 || !layer.is_empty());
        if chosen.len() != 1 {
            return ask("choose a layer with --layer:");
        }
    }
    Ok((0..).zip(all).filter(|(index, _)| chosen.contains(index)).map(|(_, layer)| layer).collect())
}

/// Each layer's path, or its number where two share a path.
fn unique_names(all: &[Layer]) -> Vec<String> {
    let mut counts = HashMap::<&str, usize>::new();
    all.iter().for_each(|layer| *counts.entry(&layer.path).or_default() += 1);
    let name = |layer: &Layer| match counts[layer.path.as_str()] {
        1 => layer.path.clone(),
        _ => format!("#{}", layer.id),
    };
    all.iter().map(name).collect()
}

fn gather<'a>(layer: tiled::Layer<'a>, groups: &str, offset: Point, all: &mut Vec<Layer<'a>>) {
    let path = format!("{groups}{}", layer.name);
    let offset = offset + point(layer.offset_x, layer.offset_y);
    match layer.layer_type() {
        LayerType::Group(group) => {
            group.layers().for_each(|inner| gather(inner, &format!("{path}/"), offset, all));
        }
        LayerType::Image(_) => {}
        kind => all.push(Layer { path, offset, kind, name: layer.name.clone(), id: layer.id() }),
    }
}

impl Layer<'_> {
    fn is_empty(&self) -> bool {
        match &self.kind {
            LayerType::Objects(objects) => objects.object_data().is_empty(),
            _ => tiles(self).next().is_none(),
        }
    }

    fn description(&self) -> String {
        let kind = if matches!(self.kind, LayerType::Objects(_)) { "objects" } else { "tiles" };
        format!("{:?} (#{}, {kind})", self.path, self.id)
    }
}

type Tiles<'a, 'map> = Box<dyn Iterator<Item = (Point, LayerTile<'map>)> + 'a>;

/// Every tile of a layer with its column and row, in a fixed order.
pub(super) fn tiles<'a, 'map>(layer: &'a Layer<'map>) -> Tiles<'a, 'map> {
    let LayerType::Tiles(layer) = &layer.kind else { return Box::new(std::iter::empty()) };
    let (mut blocks, [width, height]) = match layer {
        TileLayer::Finite(finite) => (vec![(0, 0)], [finite.width(), finite.height()]),
        TileLayer::Infinite(infinite) => {
            (infinite.chunks().map(|(at, _)| at).collect(), [ChunkData::WIDTH, ChunkData::HEIGHT])
        }
    };
    blocks.sort_unstable();
    let (width, height) = (width as i32, height as i32);
    let cells = blocks.into_iter().flat_map(move |(x, y)| {
        (0..width * height).map(move |i| (x * width + i % width, y * height + i / width))
    });
    Box::new(
        cells.filter_map(|(x, y)| Some((Point::new(x.into(), y.into()), layer.get_tile(x, y)?))),
    )
}
