//! The features of all a map's floors, and those of its links.

use std::borrow::Cow;
use std::collections::HashSet;

use taut::{Link, Sort};
use taut_map::{Feature, FeatureGeometry, Map};

use super::{Export, Item};
use crate::error::Result;
use crate::link_properties::{describe, names_floors, set_floor};

impl<'a> Export<'a> {
    /// As [`of`](Self::of), but with every floor and every link.
    pub fn of_all_floors(map: &'a Map) -> Result<Self> {
        if !names_floors(map) && !map.has_links() {
            return Self::of(map);
        }
        let mut all = Self { items: Vec::new(), invalid: 0 };
        for (number, floor) in map.floors() {
            let Self { mut items, invalid } = Self::of(floor)?;
            let unused = floor.features().without_shapes().map(std::ptr::from_ref);
            let unused = HashSet::<_>::from_iter(unused);
            for Item { source, .. } in items.iter_mut().filter(|_| names_floors(map)) {
                if !unused.contains(&std::ptr::from_ref(&**source)) {
                    set_floor(source.to_mut(), number);
                }
            }
            all.items.extend(items);
            all.invalid += invalid;
        }
        let mut written = HashSet::new();
        for (id, link) in map.links() {
            let given = map.features().of_link(id);
            let mut source = given.cloned().unwrap_or_default();
            describe(&mut source, link, names_floors(map));
            // An id names one feature.
            source.id.take_if(|_| !written.insert(given.map(std::ptr::from_ref)));
            let geometry = Some(line_of(link, &source));
            all.items.push(Item { source: Cow::Owned(source), geometry, is_boundary: false });
        }
        // One that has no place in a file follows the one before it.
        let mut last = None;
        let mut ranked = Vec::from_iter(all.items.into_iter().map(|item| {
            last = item.source.index.or(last);
            (last, item)
        }));
        ranked.order_by_key(|(rank, _)| *rank);
        Ok(Self { items: ranked.into_iter().map(|(_, item)| item).collect(), ..all })
    }
}

/// The line that a link was read from, with any vertices between its ends, or else a straight one.
fn line_of(link: &Link, source: &Feature) -> FeatureGeometry {
    let [start, end] = link.ends();
    let joins_ends = |line: &&FeatureGeometry| match line {
        FeatureGeometry::Line(list) => {
            (list.points.first(), list.points.last()) == (Some(&start), Some(&end))
        }
        _ => false,
    };
    let given = source.geometry.as_deref();
    let lines = given.map(FeatureGeometry::primitives).unwrap_or_default();
    match (lines.iter().copied().find(joins_ends), given) {
        (Some(_), Some(whole)) if lines.len() == 1 => whole.clone(),
        (Some(line), _) => line.clone(),
        (None, _) => FeatureGeometry::Line(vec![start, end].into()),
    }
}
