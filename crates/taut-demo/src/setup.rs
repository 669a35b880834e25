//! What a scene file holds for the playground, beside the map.

use serde::{Deserialize, Serialize};
use taut_map::Map;

use crate::agent::Options;
use crate::canvas::Ends;
use crate::crowd::Walker;

/// The member of the map's properties that holds it.
const PROPERTY: &str = "taut_playground";

/// It is a stored format, so names are fixed and a new member needs a default.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Setup {
    /// The ends are in the map's coordinates.
    Path {
        ends: Ends,
        options: Options,
    },
    Crowd {
        agents: Vec<Walker>,
        drift: f64,
    },
}

impl Setup {
    /// A copy of a map that holds this.
    pub fn attached_to(&self, map: &Map) -> Map {
        let (mut map, mut properties) = (map.clone(), map.features().of_file().clone());
        properties.extend(serde_json::to_value(self).map(|value| (PROPERTY.into(), value)));
        map.set_file_properties(properties);
        map
    }

    /// Takes it out of a map, if it has one. One that cannot be used stays in.
    pub fn take_from(map: &mut Map) -> Result<Option<Self>, String> {
        let mut properties = map.features().of_file().clone();
        let Some(value) = properties.remove(PROPERTY) else { return Ok(None) };
        let setup = Self::deserialize(value).map_err(|error| error.to_string())?.checked(map)?;
        map.set_file_properties(properties);
        Ok(Some(setup))
    }

    fn checked(mut self, map: &Map) -> Result<Self, String> {
        match &mut self {
            Self::Path { ends, options } => {
                for (floor, end) in ends.floors.into_iter().zip([ends.start, ends.goal]) {
                    let located = map.floor(floor).and_then(|floor| floor.frame().locate(end));
                    located.map_err(|error| error.to_string())?;
                }
                if !(1..=Options::MAX_SIZE).contains(&options.size) {
                    return Err(format!("the size must be from 1 to {}", Options::MAX_SIZE));
                }
                // A grid may have been converted to outlines since.
                options.moves.take_if(|_| map.grid().is_none());
            }
            Self::Crowd { .. } if map.grid().is_some() || map.has_floors() => {
                return Err("a crowd needs polygons on one floor".into());
            }
            Self::Crowd { agents, .. } => {
                crate::crowd::check(agents, map).map_err(|error| error.to_string())?;
            }
        }
        Ok(self)
    }

    /// What is lost in a format other than the scene file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Path { .. } => "the ends and options",
            Self::Crowd { .. } => "the agents",
        }
    }
}
