//! How terrain looks: the dearer the browner, and below a cost of 1 the cheaper the bluer.

use taut::{Terrain, World};
use taut_map::Features;

use super::figure::Color;

const DEAR: [u8; 3] = [0xc0, 0x86, 0x2e];
const CHEAP: [u8; 3] = [0x7f, 0xb8, 0xc9];
/// The shares of those colours for a cost that is hardly other than 1, and for the map's extremes.
const STRENGTHS: [f64; 2] = [0.15, 0.75];

/// Each terrain from the bottom up, with its colour on a floor and its title. The colours are
/// opaque, as the cost of what lies on top is all that counts.
pub(super) fn layers(
    world: &World,
    features: &Features,
    floor: Color,
) -> Vec<(Terrain, Color, String)> {
    let all = world.terrain_ids().filter_map(|id| Some((id, world.placed_terrain(id).ok()?)));
    let all = Vec::from_iter(all);
    let costs = all.iter().map(|(_, terrain)| terrain.cost());
    let (low, high) = (costs.clone().fold(1.0, f64::min), costs.fold(1.0, f64::max));
    let layer = |(id, terrain): (_, Terrain)| {
        let cost = terrain.cost();
        let (tint, extreme) = if cost < 1.0 { (CHEAP, low) } else { (DEAR, high) };
        let [weakest, strongest] = STRENGTHS;
        let strength =
            if cost == 1.0 { 0.0 } else { weakest + (strongest - weakest) * cost.log(extreme) };
        let mut color = floor;
        for (own, tint) in color.iter_mut().zip(tint) {
            *own = (f64::from(*own) * (1.0 - strength) + f64::from(tint) * strength) as u8;
        }
        let name = features.of_terrain(id).and_then(|feature| feature.get("name")?.as_str());
        let cost = format!("cost {cost}");
        let title = Vec::from_iter(name.into_iter().chain(terrain.tags().iter()).chain([&*cost]))
            .join(", ");
        (terrain, color, title)
    };
    all.into_iter().map(layer).collect()
}
