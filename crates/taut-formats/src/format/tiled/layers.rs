//! Chooses the layers that are read.

use std::collections::HashMap;

use super::model::{Layer, Tilemap};
use super::{marks, roles};
use crate::error::{Error, Result, fail};
use crate::options::Options;

/// The layers that are named. With no names, those that have something solid if `--solid` says
/// what that is, or else the only one that is not empty.
pub(super) fn choose<'a>(map: &'a Tilemap, options: &Options) -> Result<Vec<&'a Layer>> {
    let all = &map.layers;
    if all.is_empty() {
        fail!("the map has no layer of tiles or objects");
    }
    let ask = |request: &str| {
        let choices = all.iter().map(description).collect::<Vec<_>>().join(", ");
        Err(Error::new(format_args!("{request} {choices}")).with_layers(unique_names(all)))
    };
    let matching = |is_match: &dyn Fn(&Layer) -> bool| -> Vec<&Layer> {
        all.iter().filter(|layer| is_match(layer)).collect()
    };
    if options.layers.is_empty() {
        if options.solid.as_deref().is_some_and(|name| name != marks::ALL) {
            return Ok(matching(&|layer| roles::has_part(map, layer, options)));
        }
        return match matching(&|layer| all.len() == 1 || !layer.is_empty())[..] {
            [only] => Ok(vec![only]),
            _ => ask("choose a layer with --layer:"),
        };
    }
    let mut numbers = Vec::new();
    for name in &options.layers {
        let candidates = [
            matching(&|layer| format!("#{}", layer.number) == *name),
            matching(&|layer| layer.path == *name),
            matching(&|layer| layer.name == *name),
            matching(&|layer| layer.name.to_lowercase() == name.to_lowercase()),
        ];
        match candidates.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
            Some([layer]) => numbers.push(layer.number),
            Some(_) => {
                return ask(&format!("several layers are named {name:?}; give a path or #number:"));
            }
            None => return ask(&format!("there is no layer {name:?}; choose from")),
        }
    }
    Ok(matching(&|layer| numbers.contains(&layer.number)))
}

/// Each layer's path, or its number where two share a path.
fn unique_names(all: &[Layer]) -> Vec<String> {
    let mut counts = HashMap::<&str, usize>::new();
    all.iter().for_each(|layer| *counts.entry(&layer.path).or_default() += 1);
    let name = |layer: &Layer| match counts[layer.path.as_str()] {
        1 => layer.path.clone(),
        _ => format!("#{}", layer.number),
    };
    all.iter().map(name).collect()
}

fn description(layer: &Layer) -> String {
    let kind = if layer.has_objects { "objects" } else { "tiles" };
    let state = if layer.is_hidden { ", hidden" } else { "" };
    format!("{:?} (#{}, {kind}{state})", layer.path, layer.number)
}
