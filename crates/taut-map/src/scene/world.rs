//! A world in a scene file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::num::NonZeroU64;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use taut::{Obstacle, Pose, Precision, Tags, Terrain, World};

use super::invalid;
use crate::error::Result;
use crate::features::{Feature, Part};
use crate::frame::Frame;
use crate::map::Map;
use crate::scan::Scan;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorldRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    precision: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boundary: Vec<PartRecord>,
    obstacles: Vec<PartRecord>,
    /// From the bottom to the top.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terrain: Vec<TerrainRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    features: Vec<Cow<'a, Feature>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PartRecord {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<NonZeroU64>,
    shape: Obstacle,
    /// In local coordinates, so that a projected map comes back to the last bit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pose: Option<Pose>,
    /// An index into the features.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    feature: Option<usize>,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    off: bool,
    /// Whether it holds the map's scan.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    scan: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TerrainRecord {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<NonZeroU64>,
    shape: Obstacle,
    cost: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pose: Option<Pose>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    feature: Option<usize>,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
}

impl<'a> WorldRecord<'a> {
    pub fn of(map: &'a Map, world: &'a World, with_ids: bool) -> Result<Self> {
        let mut record = Self { precision: Some(map.precision().to_string()), ..Self::default() };
        let features = map.features();
        let stored = |id: u64| NonZeroU64::new(id).filter(|_| with_ids);
        let mut indices = HashMap::new();
        let mut index_of = |feature: &'a Feature| {
            *indices.entry(std::ptr::from_ref(feature)).or_insert_with(|| {
                record.features.push(Cow::Borrowed(feature));
                record.features.len() - 1
            })
        };
        for (index, Part { shape, .. }) in map.boundary().into_iter().enumerate() {
            let feature = map.boundary_feature(index).map(&mut index_of);
            let (id, pose, tags, off, scan) = Default::default();
            record.boundary.push(PartRecord { id, shape, pose, feature, tags, off, scan });
        }
        for id in world.ids() {
            record.obstacles.push(PartRecord {
                id: stored(id.to_bits()),
                shape: map.obstacle(id)?,
                pose: Some(world.pose(id)?).filter(|pose| *pose != Pose::IDENTITY),
                feature: features.of_obstacle(id).map(&mut index_of),
                tags: world.tags(id)?.clone(),
                off: !world.is_enabled(id)?,
                scan: map.scan_id() == Some(id),
            });
        }
        for id in world.terrain_ids() {
            let terrain = map.terrain(id)?;
            record.terrain.push(TerrainRecord {
                id: stored(id.to_bits()),
                shape: terrain.polygon().clone(),
                cost: terrain.cost(),
                pose: Some(world.terrain_pose(id)?).filter(|pose| *pose != Pose::IDENTITY),
                feature: features.of_terrain(id).map(&mut index_of),
                tags: terrain.tags().clone(),
            });
        }
        record.features.extend(features.without_shapes().map(Cow::Borrowed));
        Ok(record)
    }

    pub fn into_map(self, frame: Frame) -> Result<Map> {
        let features = self.features.into_iter().map(|feature| Arc::new(feature.into_owned()));
        let features = Vec::from_iter(features);
        let find = |index: usize| {
            let feature = features.get(index).cloned();
            feature.ok_or_else(|| invalid(format_args!("there is no feature {index}")))
        };
        let part = |record: PartRecord| {
            let feature = record.feature.map(find).transpose()?;
            Ok(Part { shape: record.shape, feature })
        };
        if self.boundary.iter().any(|record| record.pose.is_some() || record.id.is_some()) {
            return Err(invalid("a polygon of the boundary cannot have a pose or an id"));
        }
        if self.boundary.iter().any(|record| record.off || !record.tags.is_empty()) {
            return Err(invalid("a polygon of the boundary cannot have tags, or be off"));
        }
        let poses = Vec::from_iter(self.obstacles.iter().map(|record| record.pose));
        let stored = self.obstacles.iter().map(|it| it.id);
        let stored = Vec::from_iter(stored.chain(self.terrain.iter().map(|it| it.id)));
        let scan = self.obstacles.iter().position(|record| record.scan);
        let states = Vec::from_iter(self.obstacles.iter().map(|it| (it.tags.clone(), !it.off)));

        let shapes = self.boundary.iter().chain(&self.obstacles).map(|record| &record.shape);
        let shapes = shapes.chain(self.terrain.iter().map(|record| &record.shape));
        let mut map = Map::in_frame(World::new(), frame.around(shapes)?)?;
        map.set_precision(self.precision.map_or(Ok(Precision::Auto), |name| name.parse())?)?;
        map.set_boundary(self.boundary.into_iter().map(part).collect::<Result<_>>()?)?;
        let ids = map.insert_all(self.obstacles.into_iter().map(part).collect::<Result<_>>()?)?;
        map.scan = scan.map_or(Scan::None, |index| Scan::Obstacle(ids[index]));
        for (&id, (tags, is_enabled)) in ids.iter().zip(states) {
            map.set_tags(id, tags)?;
            map.set_enabled(id, is_enabled)?;
        }
        let mut present = Vec::from_iter(ids.iter().map(|id| id.to_bits()));
        let poses = ids.into_iter().zip(poses).filter_map(|(id, pose)| Some((id, pose?)));
        map.edited_world()?.set_poses(poses)?;
        let terrain = self.terrain.iter().enumerate().map(|(index, record)| {
            let terrain = Terrain::new(record.shape.clone(), record.cost)
                .map_err(|error| invalid(format_args!("terrain {}: {error}", index + 1)))?;
            Ok((terrain.tagged(record.tags.clone()), record.feature.map(find).transpose()?))
        });
        let ids = map.insert_all_terrain(terrain.collect::<Result<_>>()?)?;
        present.extend(ids.iter().map(|id| id.to_bits()));
        for (id, pose) in
            ids.into_iter().zip(self.terrain).filter_map(|(id, it)| Some((id, it.pose?)))
        {
            map.edited_world()?.set_terrain_pose(id, pose)?;
        }
        map.keep_features(features.into_iter().filter(|feature| Arc::strong_count(feature) == 1));
        let pairs = present.into_iter().zip(stored).filter_map(|(id, it)| Some((id, it?.get())));
        map.with_stored_ids(pairs.collect())
    }
}
