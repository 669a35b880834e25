//! What the properties `role` and `radius` make of a feature's geometry.

use taut_map::Feature;

use crate::error::{Result, fail, quoted};

/// A role that is this few edits from a walkable one is taken for a slip of the pen.
const MISSPELLING: usize = 2;
const WALKABLE: [&str; 2] = ["boundary", "walkable"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Boundary,
    Obstacle,
    Link,
    Terrain,
    /// A shape that blocks nothing. Its word is not "zone", which keep-out zones are likely to have.
    Zone,
    /// A word that belongs to the data, such as OpenStreetMap's `outer`.
    Other,
}

/// A role that must mean something else than an obstacle, but is not known, is an error.
pub(crate) fn role_of(feature: &Feature) -> Result<Option<Role>> {
    let given = feature.get("role").and_then(|role| role.as_str()).unwrap_or_default();
    let is_near = |role: &str, known: &str| {
        role.starts_with(&known[..5])
            || role.len() <= known.len() + MISSPELLING
                && strsim::osa_distance(role, known) <= MISSPELLING
    };
    Ok(Some(match given.trim().to_ascii_lowercase().as_str() {
        "" => return Ok(None),
        role if WALKABLE.contains(&role) => Role::Boundary,
        "obstacle" | "wall" => Role::Obstacle,
        "link" => Role::Link,
        "terrain" => Role::Terrain,
        "annotation" => Role::Zone,
        role if is_near(role, "terrain") && feature.get("cost").is_some() => {
            fail!("the role {} is not known; write \"terrain\", or \"obstacle\"", quoted(given))
        }
        role if WALKABLE.iter().any(|known| is_near(role, known)) => fail!(
            "the role {} is not known; write \"boundary\" for walkable area, or \"obstacle\"",
            quoted(given)
        ),
        _ => Role::Other,
    }))
}

/// The radius of a feature's points. One under a name such as `radius_m` is an error, since the
/// map's unit may be another.
pub(crate) fn radius_of(feature: &Feature) -> Result<Option<f64>> {
    let Some(value) = feature.get("radius").filter(|value| *value != "") else {
        let mut given = feature.properties.iter().filter(|(_, v)| !v.is_null() && *v != "");
        return match given.find(|(name, _)| is_radius_with_unit(name)) {
            Some((name, _)) => fail!(
                "a point has the property {}; for a circle, name it \"radius\" and give it in the \
                 map's units",
                quoted(name)
            ),
            None => Ok(None),
        };
    };
    match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) {
        Some(radius) => Ok(Some(radius)),
        None => {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            fail!("the radius {} is not a number; write it like 2.5", quoted(&text))
        }
    }
}

fn is_radius_with_unit(name: &str) -> bool {
    const UNITS: [&str; 13] = [
        "m", "cm", "mm", "km", "ft", "in", "px", "feet", "meter", "meters", "metre", "metres",
        "pixels",
    ];
    let letters = name.to_ascii_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    letters.strip_prefix("radius").is_some_and(|unit| UNITS.contains(&unit))
}
