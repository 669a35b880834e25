//! A map of polygons as features with valid geometries, for the writers of GeoJSON and WKT.

mod building;
mod rebuild;
mod terrain;
mod valid;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use taut::{Sort, Tags};
use taut_map::{Feature, FeatureGeometry, Map};

use self::rebuild::{Placed, collected, rebuild};
use self::valid::Repairer;
use crate::error::{Result, counted};
use crate::role::{Role, role_of};

/// A feature as the map now has it.
pub(crate) struct Item<'a> {
    pub source: Cow<'a, Feature>,
    pub geometry: Option<FeatureGeometry>,
    /// Whether its polygons are walkable. It then has no walls or circles.
    pub is_boundary: bool,
}

pub(crate) struct Export<'a> {
    pub items: Vec<Item<'a>>,
    /// How many polygons are not valid.
    invalid: usize,
}

/// The shapes of one feature that are all boundary, or all obstacles of one state.
struct Group<'a> {
    source: Option<&'a Feature>,
    shapes: Vec<Placed>,
    is_boundary: bool,
    /// Of obstacles: their tags, and whether they are switched on.
    state: Option<(&'a Tags, bool)>,
    /// Features are written in the order of their file. One that has no place there follows the
    /// one before it.
    rank: Option<usize>,
}

impl<'a> Export<'a> {
    pub fn of(map: &'a Map) -> Result<Self> {
        let mut repairer = Repairer::new(map);
        let (mut items, mut written) = (Vec::new(), HashSet::new());
        for Group { source, shapes, is_boundary, state, .. } in groups(map)? {
            let zone = source.filter(|_| shapes.is_empty()).and_then(zone_of);
            let is_zone = zone.is_some();
            let geometry = zone.or_else(|| rebuild(source, shapes));
            let geometry = geometry.and_then(|it| repairer.repair(it, is_boundary));
            let is_repeat =
                state.and(source).is_some_and(|it| !written.insert(std::ptr::from_ref(it)));
            let mut source = source.map_or_else(Cow::default, Cow::Borrowed);
            if let Some((tags, _)) = state.filter(|(tags, _)| source.tags() != **tags) {
                source.to_mut().set_tags(tags);
            }
            if let Some((_, is_enabled)) = state.filter(|(_, is_on)| source.is_enabled() != *is_on)
            {
                source.to_mut().set_enabled(is_enabled);
            }
            if state.is_some() && would_be_no_obstacle(&source) {
                source.to_mut().set("role", "obstacle".into());
            }
            if is_zone && role_of(&source).ok() != Some(Some(Role::Zone)) {
                if let Some(own) = source.get("role").cloned() {
                    source.to_mut().set("custom_role", own);
                }
                source.to_mut().set("role", "annotation".into());
            }
            if is_repeat {
                source.to_mut().id = None;
            }
            let walls = repairer.take_walls();
            if geometry.is_some() || walls.is_none() {
                items.push(Item { source: source.clone(), geometry, is_boundary });
            }
            if walls.is_some() {
                let mut source = source.into_owned();
                // An id names one feature.
                source.id.take_if(|_| items.last().is_some_and(|last| last.source.id.is_some()));
                items.push(Item {
                    source: Cow::Owned(source),
                    geometry: walls,
                    is_boundary: false,
                });
            }
        }
        terrain::add(map, &mut repairer, &mut items)?;
        Ok(Self { items, invalid: repairer.invalid })
    }

    pub fn note(&self) -> Option<String> {
        let count = counted(self.invalid, "polygon");
        (self.invalid > 0).then(|| format!("wrote {count} as given, since a valid form holds less"))
    }
}

/// Whether a reader would take a property of a Tiled object, where it meant nothing, for an order.
fn would_be_no_obstacle(source: &Feature) -> bool {
    matches!(role_of(source), Ok(Some(Role::Link | Role::Terrain | Role::Zone)))
}

/// The geometry of a feature that has nothing on the map, if it has more than points.
fn zone_of(source: &Feature) -> Option<FeatureGeometry> {
    let given = source.geometry.as_deref();
    match given.filter(|it| it.primitives().iter().any(|part| part.shape().is_some()))? {
        FeatureGeometry::Collection(members) => collected(members.clone()),
        given => Some(given.clone()),
    }
}

fn groups(map: &Map) -> Result<Vec<Group<'_>>> {
    let features = map.features();
    let (mut groups, mut indices) = (Vec::<Group>::new(), HashMap::new());
    let mut add = |source: Option<_>, shape: Option<Placed>, is_boundary, state| {
        let new = groups.len();
        let key = source.map(|source| (std::ptr::from_ref::<Feature>(source), is_boundary, state));
        let index = key.map_or(new, |key| *indices.entry(key).or_insert(new));
        if index == new {
            let before = groups.last().filter(|last| last.is_boundary == is_boundary);
            let rank = source.and_then(|source| source.index).or(before.and_then(|it| it.rank));
            groups.push(Group { source, shapes: Vec::new(), is_boundary, state, rank });
        }
        groups[index].shapes.extend(shape);
    };
    for (index, part) in map.boundary().into_iter().enumerate() {
        add(map.boundary_feature(index), Some(Placed { own: part.shape, moved: None }), true, None);
    }
    for id in map.world().iter().flat_map(|world| world.ids()) {
        let state = (map.tags(id)?, map.is_enabled(id)?);
        add(features.of_obstacle(id), Some(Placed::of(map, id)?), false, Some(state));
    }
    features.without_shapes().for_each(|feature| add(Some(feature), None, false, None));
    groups.order_by_key(|group| group.rank);
    Ok(groups)
}
