//! The features of a map's terrain.

use std::borrow::Cow;
use std::collections::HashSet;

use taut_map::Map;

use super::Item;
use super::rebuild::{Placed, rebuild};
use super::valid::Repairer;
use crate::error::Result;
use crate::terrain_properties::describe;

/// Puts a map's terrain among some items, from the bottom to the top, and where that allows at
/// its place in the file that it came from.
pub(super) fn add<'a>(
    map: &'a Map,
    repairer: &mut Repairer,
    items: &mut Vec<Item<'a>>,
) -> Result<()> {
    let all = map
        .terrain_ids()
        .into_iter()
        .map(|id| Ok((map.features().of_terrain(id), map.terrain(id)?, map.placed_terrain(id)?)));
    let all = all.collect::<Result<Vec<_>>>()?;
    let features = all.chunk_by(|a, b| {
        a.0.zip(b.0).is_some_and(|(a, b)| std::ptr::eq(a, b))
            && (a.1.cost(), a.1.tags()) == (b.1.cost(), b.1.tags())
    });
    let (mut others, mut written) = (std::mem::take(items).into_iter().peekable(), HashSet::new());
    for parts in features {
        let (given, terrain, _) = &parts[0];
        let placed = parts.iter().map(|(_, own, placed)| Placed {
            own: own.polygon().clone(),
            moved: (placed != own).then(|| placed.polygon().clone()),
        });
        let geometry = rebuild(*given, placed.collect()).and_then(|it| repairer.repair(it, false));
        // What encloses no area costs nothing.
        repairer.take_walls();
        let mut source = given.cloned().unwrap_or_default();
        describe(&mut source, terrain.cost());
        if source.tags() != *terrain.tags() {
            source.set_tags(terrain.tags());
        }
        // An id names one feature.
        source.id.take_if(|_| !written.insert(given.map(std::ptr::from_ref)));
        let is_before = |item: &Item| source.index.is_none() || item.source.index < source.index;
        items.extend(std::iter::from_fn(|| others.next_if(is_before)));
        items.push(Item { source: Cow::Owned(source), geometry, is_boundary: false });
    }
    items.extend(others);
    Ok(())
}
