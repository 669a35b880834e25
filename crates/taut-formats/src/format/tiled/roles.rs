//! Decides what each tile and object is to a path: solid, floor or nothing.

use std::collections::BTreeSet;

use super::marks;
use super::model::{Layer, Object, Shape, TileUse, Tilemap};
use crate::error::{Result, fail, quoted};
use crate::options::Options;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solid,
    /// Walkable, where all that has no tile is not.
    Floor,
    Nothing,
}

/// Whether tiles are the floor, instead of what stands on it.
pub(super) fn are_tiles_floor(options: &Options) -> bool {
    options.invert || (options.walkable && !options.shapes)
}

/// Whether the map says that a tile is solid, or that it is not.
fn stated(tile: &TileUse, layer: &Layer, options: &Options) -> Option<bool> {
    let by_shape = options.solid.is_none() && !tile.collision().is_empty();
    tile.mark().or(layer.mark).or(by_shape.then_some(true))
}

pub(super) fn of_tile(tile: &TileUse, layer: &Layer, options: &Options) -> Role {
    let (is_chosen, is_floor) = (options.solid.is_some(), are_tiles_floor(options));
    match stated(tile, layer, options) {
        Some(true) if is_chosen && is_floor => Role::Floor,
        Some(true) => Role::Solid,
        _ if is_chosen => Role::Nothing,
        _ if is_floor => Role::Floor,
        None if !tile.tileset.lists_solids => Role::Solid,
        _ => Role::Nothing,
    }
}

/// Why an object is left out, if it is.
pub(super) fn reason_to_skip(
    object: &Object,
    layer: &Layer,
    options: &Options,
) -> Option<&'static str> {
    let tile = if let Shape::Tile(tile) = &object.shape { Some(tile) } else { None };
    let mark = object.mark.or(tile.and_then(TileUse::mark)).or(layer.mark);
    let needs_mark = options.solid.is_some()
        || tile.is_some_and(|tile| tile.tileset.marks_solids && tile.collision().is_empty());
    if !object.has_extent() {
        Some("point or text object")
    } else if object.is_boundary {
        None
    } else if !mark.unwrap_or(!needs_mark) {
        Some("object that is not marked as solid")
    } else {
        (object.is_hidden && object.mark.is_none()).then_some("hidden object")
    }
}

/// Whether anything in a layer bears on paths.
pub(super) fn has_part(map: &Tilemap, layer: &Layer, options: &Options) -> bool {
    let counts = |tile: TileUse| of_tile(&tile, layer, options) != Role::Nothing;
    layer.objects.iter().any(|object| reason_to_skip(object, layer, options).is_none())
        || layer.tiles().any(|(_, gid)| map.tilesets.tile(gid).map_or(true, counts))
}

/// Fails if the map leaves it open which of the layers' tiles are solid.
pub(super) fn check(map: &Tilemap, layers: &[&Layer], options: &Options) -> Result<()> {
    const ADVICE: &str = "give --solid a property or a class, or --solid all for every tile";
    let (mut listing, mut has_floor) = (None, false);
    for layer in layers {
        let (mut lists, mut silent) = (None, None);
        let mut seen = BTreeSet::new();
        for (_, gid) in layer.tiles().filter(|(_, gid)| seen.insert(*gid)) {
            let tile = map.tilesets.tile(gid)?;
            has_floor |= of_tile(&tile, layer, options) == Role::Floor;
            let name = Some(quoted(&tile.tileset.name));
            match (tile.tileset.lists_solids, stated(&tile, layer, options)) {
                (true, None) => (lists, listing) = (name.clone(), name),
                (true, Some(_)) => lists = name,
                (false, None) => silent = name,
                (false, Some(_)) => {}
            }
        }
        if let Some((lists, silent)) = lists.zip(silent)
            && options.solid.is_none()
            && !are_tiles_floor(options)
        {
            fail!(
                "in the layer {}, the tileset {lists} says which tiles are solid, and {silent} \
                 does not; {ADVICE}",
                quoted(&layer.path)
            );
        }
    }
    if options.invert && !has_floor {
        fail!("--invert makes tiles the floor, and these layers have none that could be");
    }
    if layers.iter().any(|layer| has_part(map, layer, options)) {
        return Ok(());
    }
    match (options.solid.as_deref(), listing) {
        (Some(name), _) if name != marks::ALL => {
            fail!("nothing in these layers has the class or the true property {}", quoted(name))
        }
        (None, Some(name)) => fail!(
            "the tileset {name} says which tiles are solid, and these layers have none; {ADVICE}"
        ),
        _ => Ok(()),
    }
}
