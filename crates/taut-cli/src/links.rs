//! What the command prints about links and floors.

use serde_json::{Value, json};
use taut_map::{Map, Piece, Route};

/// The links that a route takes, and for a program also its legs.
pub fn route_fields(map: &Map, route: Option<&Route>, is_json: bool) -> Vec<(&'static str, Value)> {
    let taken = route.map(Route::links).unwrap_or_default();
    let taken = taken.iter().filter_map(|piece| describe(map, piece, is_json));
    if !is_json {
        let words = Vec::from_iter(taken.filter_map(|link| Some(link.as_str()?.to_owned())));
        return Vec::from_iter((!words.is_empty()).then(|| ("links", words.join("; ").into())));
    }
    let leg = |leg: &Route| {
        let points = Value::from_iter(leg.points().into_iter().map(<[f64; 2]>::from));
        json!({"floor": leg.start_floor(), "length": leg.length(), "cost": leg.cost(), "points": points})
    };
    vec![
        ("legs", route.into_iter().flat_map(Route::legs).map(leg).collect()),
        ("links", taken.collect()),
    ]
}

fn describe(map: &Map, piece: &Piece, is_json: bool) -> Option<Value> {
    let link = piece.link?;
    let feature = map.features().of_link(link.id);
    let name = feature.and_then(|feature| feature.get("name")?.as_str());
    if !is_json {
        let end = |point, floor| match map.has_floors() {
            true => format!("{point} on floor {floor}"),
            false => format!("{point}"),
        };
        let (from, to) = (end(piece.start, piece.floor), end(piece.end, link.to_floor));
        return Some(format!("{} from {from} to {to}", name.unwrap_or("link")).into());
    }
    let [from, to] = [piece.start, piece.end].map(<[f64; 2]>::from);
    Some(json!({
        "index": map.links().position(|(id, _)| id == link.id),
        "id": feature.and_then(|feature| feature.id.as_ref()),
        "name": name,
        "tags": Value::from_iter(map.link(link.id).ok()?.tags().iter()),
        "from": from,
        "from_floor": piece.floor,
        "to": to,
        "to_floor": link.to_floor,
        "cost": link.cost,
    }))
}

/// The map's floors, and the numbers of its links and its one-way cells.
pub fn map_fields(map: &Map) -> Vec<(&'static str, Value)> {
    let mut fields = Vec::new();
    if map.has_floors() || map.floor_number() != 0 {
        fields.push(("floors", map.floors().map(|(number, _)| number).collect()));
    }
    if map.has_links() {
        let one_way = map.links().filter(|(_, link)| link.is_one_way()).count();
        fields.extend([("links", map.links().len().into()), ("one_way_links", one_way.into())]);
    }
    let cells = map.floors().filter_map(|(_, floor)| Some(floor.grid()?.one_way_cells().count()));
    fields.extend(map.has_one_way_cells().then(|| ("one_way_cells", cells.sum::<usize>().into())));
    fields
}
