//! What a file says about its shapes besides their geometry.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use taut::{LinkId, Obstacle, ObstacleId, TerrainId};

use crate::geometry::FeatureGeometry;

/// Named values, as in a GeoJSON object.
pub type Properties = serde_json::Map<String, Value>;

/// The id and the properties of a feature. All its parts share them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Feature {
    /// The id that the file gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Its properties.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// Its members that GeoJSON does not define.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub members: Properties,
    /// Its geometry as it was read, if that is more than one shape in x and y.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Box<FeatureGeometry>>,
    /// Its place among the features of its file, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
}

/// One shape on its way into a map.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its geometry.
    pub shape: Obstacle,
    /// The feature that it is part of, if that has an id or properties.
    pub feature: Option<Arc<Feature>>,
}

/// The features of a map's obstacles and boundary.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub(crate) obstacles: HashMap<ObstacleId, Arc<Feature>>,
    /// Each with its local polygon, so that one which is set on the bare world does not inherit it.
    pub(crate) boundary: Vec<Option<(Obstacle, Arc<Feature>)>>,
    pub(crate) links: HashMap<LinkId, Arc<Feature>>,
    pub(crate) terrain: HashMap<TerrainId, Arc<Feature>>,
    pub(crate) without_shapes: Vec<Arc<Feature>>,
    pub(crate) file: Properties,
}

impl Feature {
    /// A feature with an id and properties.
    pub fn new(id: Option<Value>, properties: Properties) -> Self {
        Self { id, properties, ..Self::default() }
    }

    /// The feature for all its parts to hold, unless it says nothing.
    pub fn shared(self) -> Option<Arc<Self>> {
        let has_values = !(self.properties.is_empty() && self.members.is_empty());
        (self.id.is_some() || has_values || self.geometry.is_some()).then(|| Arc::new(self))
    }

    /// A property that is not null, by its name in any letter case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut given = self.properties.iter().filter(|(_, value)| !value.is_null());
        given.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a property, in place of any that has its name in another letter case.
    pub fn set(&mut self, name: &str, value: Value) {
        self.unset(name);
        self.properties.insert(name.to_owned(), value);
    }

    /// Removes a property, by its name in any letter case.
    pub fn unset(&mut self, name: &str) {
        self.properties.retain(|key, _| !key.trim().eq_ignore_ascii_case(name));
    }
}

impl From<Obstacle> for Part {
    fn from(shape: Obstacle) -> Self {
        Self { shape, feature: None }
    }
}

impl Features {
    /// The feature that an obstacle is part of.
    pub fn of_obstacle(&self, id: ObstacleId) -> Option<&Feature> {
        self.obstacles.get(&id).map(Arc::as_ref)
    }

    /// The feature that a link is part of.
    pub fn of_link(&self, id: LinkId) -> Option<&Feature> {
        self.links.get(&id).map(Arc::as_ref)
    }

    /// The feature that terrain is part of.
    pub fn of_terrain(&self, id: TerrainId) -> Option<&Feature> {
        self.terrain.get(&id).map(Arc::as_ref)
    }

    /// The features that take no part in a search, such as points and those without a geometry.
    pub fn without_shapes(&self) -> impl Iterator<Item = &Feature> {
        self.without_shapes.iter().map(Arc::as_ref)
    }

    /// The members of the file as a whole, such as its coordinate system.
    pub fn of_file(&self) -> &Properties {
        &self.file
    }
}
