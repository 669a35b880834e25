//! The member of a collection in which taut says what a reader would otherwise infer.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use taut::{Pose, Precision, World};
use taut_map::{Crs, Map, Units};

use crate::error::{Error, Result, fail, quoted};
use crate::link_properties::names_floors;

pub(super) const SETTINGS: &str = "taut";

/// A member that is not known is an error, since a later taut's answers may depend on it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    units: Option<String>,
    /// Whether the units hold though the CRS says others.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    overrides_crs: bool,
    pub precision: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub y_down: bool,
    /// Every floor, if the property `floor` counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub floors: Vec<i32>,
}

impl Settings {
    pub fn of(map: &Map) -> Self {
        let units = map.frame().units();
        Self {
            units: Some(units.name().into()),
            overrides_crs: map.crs().is_some_and(|crs| crs.units() != Ok(units)),
            precision: Some(placed_precision(map).to_string()),
            y_down: map.is_y_down(),
            floors: map.floors().map(|(number, _)| number).filter(|_| names_floors(map)).collect(),
        }
    }

    /// A CRS comes first, since a program that projects the file keeps this member as it is.
    pub fn units(&self, crs: Option<&Crs>) -> Result<Option<Units>> {
        let Some(name) = self.units.as_ref().filter(|_| crs.is_none() || self.overrides_crs) else {
            return Ok(None);
        };
        match Units::named(name) {
            Some(units) => Ok(Some(units)),
            None => fail!("the member \"taut\": {} are no units", quoted(name)),
        }
    }

    pub fn read(member: Option<Value>) -> Result<Self> {
        let settings = member.map(serde_json::from_value).transpose();
        Ok(settings
            .map_err(|error| Error::new(error).at("the member \"taut\""))?
            .unwrap_or_default())
    }
}

/// The precision of a map's shapes where they stand. Once posed, `f32`s no longer show in values.
fn placed_precision(map: &Map) -> Precision {
    let is_posed = |world: &World| world.ids().any(|id| world.pose(id) != Ok(Pose::IDENTITY));
    match (map.precision(), map.world()) {
        (Precision::Auto, Some(world))
            if world.precision() == Precision::Auto && world.has_seams() && is_posed(world) =>
        {
            Precision::F32
        }
        (precision, _) => precision,
    }
}
