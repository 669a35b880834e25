//! What a file says about its shapes besides their geometry.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;
use taut::ObstacleId;

use crate::error::{Result, fail, quoted};

pub(crate) type Properties = serde_json::Map<String, Value>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub id: Option<Value>,
    pub properties: Properties,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub obstacles: HashMap<ObstacleId, Arc<Label>>,
    pub boundary: Vec<Option<Arc<Label>>>,
    /// Members of the file as a whole, such as its coordinate system.
    pub file: Properties,
}

impl Label {
    /// For all the parts of a feature to hold, unless it says nothing.
    pub fn shared(self) -> Option<Arc<Self>> {
        (self.id.is_some() || !self.properties.is_empty()).then(|| Arc::new(self))
    }

    /// A property by its name in any letter case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut given = self.properties.iter().filter(|(_, value)| !value.is_null());
        given.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.properties.retain(|key, _| !key.trim().eq_ignore_ascii_case(name));
        self.properties.insert(name.to_owned(), value);
    }

    pub fn role(&self) -> Option<&str> {
        Some(self.get("role")?.as_str()?.trim()).filter(|role| !role.is_empty())
    }

    /// Whether a polygon is walkable, if its role says.
    pub fn is_boundary(&self) -> Option<bool> {
        match self.role()?.to_ascii_lowercase().as_str() {
            "boundary" => Some(true),
            "obstacle" => Some(false),
            _ => None,
        }
    }

    pub fn radius(&self) -> Result<Option<f64>> {
        let Some(value) = self.get("radius").filter(|value| *value != "") else { return Ok(None) };
        match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) {
            Some(radius) => Ok(Some(radius)),
            None => {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                fail!("the radius {} is not a number; write it like 2.5", quoted(&text))
            }
        }
    }
}
