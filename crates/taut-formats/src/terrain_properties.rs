//! The properties that describe terrain.

use taut::{Obstacle, Terrain};
use taut_map::Feature;

use crate::error::{Result, fail};
use crate::link_properties::{COST, cost_of, set};
use crate::role::{Role, role_of};

pub(crate) fn terrain_of(feature: &Feature, polygon: Obstacle) -> Result<Terrain> {
    let Some(cost) = cost_of(feature)? else {
        fail!("the terrain has no cost; give it the property \"cost\", where plain ground has 1");
    };
    Ok(Terrain::new(polygon, cost)?.tagged(feature.tags()))
}

/// Makes a feature's properties give a role and a cost. Those that already do stay as written.
pub(crate) fn describe(feature: &mut Feature, cost: f64) {
    if role_of(feature).ok() != Some(Some(Role::Terrain)) {
        feature.set("role", "terrain".into());
    }
    if cost_of(feature).ok() != Some(Some(cost)) {
        set(feature, COST, Some(cost.into()));
    }
}
