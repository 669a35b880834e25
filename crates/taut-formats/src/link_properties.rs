//! The properties that describe a link, and the one that puts a feature on a floor.

use serde_json::Value;
use taut::{Link, Point};
use taut_map::{Feature, Map};

use crate::error::{Result, fail, quoted};

pub(crate) const COST: &str = "cost";
const ONE_WAY: &str = "one_way";
const FLOOR: &str = "floor";
const TO_FLOOR: &str = "to_floor";

/// The link of a feature between two points. It lies on floor 0 until it is [placed](floors_of).
pub(crate) fn link_of(feature: &Feature, [start, end]: [Point; 2]) -> Result<Link> {
    let link = Link::new(start, end).with_tags(feature.tags()).one_way(is_one_way(feature)?);
    let link = cost_of(feature)?.into_iter().fold(link, Link::with_cost);
    link.checked_cost(0.0)?;
    Ok(link)
}

/// Whether a feature says that it leads to a floor.
pub(crate) fn has_to_floor(feature: &Feature) -> bool {
    get(feature, TO_FLOOR).is_some()
}

/// The floor of a feature, and the one that it leads to if it is a link.
pub(crate) fn floors_of(feature: &Feature) -> Result<[i32; 2]> {
    let floor = floor_in(feature, FLOOR)?.unwrap_or(0);
    Ok([floor, floor_in(feature, TO_FLOOR)?.unwrap_or(floor)])
}

/// Whether a file has to say which floor everything is on.
pub(crate) fn names_floors(map: &Map) -> bool {
    map.has_floors() || map.floor_number() != 0
}

/// Makes a feature's property say a floor.
pub(crate) fn set_floor(feature: &mut Feature, floor: i32) {
    if floor_in(feature, FLOOR).ok() != Some(Some(floor)) {
        set(feature, FLOOR, Some(floor.into()));
    }
}

/// Makes a feature's properties describe a link. Those that already do stay as they were written.
pub(crate) fn describe(feature: &mut Feature, link: &Link, has_floors: bool) {
    if feature.get("role").is_none() {
        feature.set("role", "link".into());
    }
    if cost_of(feature).ok() != Some(link.cost()) {
        set(feature, COST, link.cost().map(Value::from));
    }
    if is_one_way(feature).ok() != Some(link.is_one_way()) {
        set(feature, ONE_WAY, Some(link.is_one_way().into()));
    }
    if feature.tags() != *link.tags() {
        feature.set_tags(link.tags());
    }
    let [floor, to_floor] = link.floors();
    if has_floors {
        set_floor(feature, floor);
    }
    if !has_floors || floors_of(feature).ok() != Some([floor, to_floor]) {
        set(feature, TO_FLOOR, has_floors.then(|| to_floor.into()));
    }
}

pub(crate) fn cost_of(feature: &Feature) -> Result<Option<f64>> {
    let Some(value) = get(feature, COST) else { return Ok(None) };
    match number(value) {
        None => fail!("the cost {} is not a number; write it like 2.5", shown(value)),
        cost => Ok(cost),
    }
}

fn is_one_way(feature: &Feature) -> Result<bool> {
    let Some(value) = get(feature, ONE_WAY) else { return Ok(false) };
    let word = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase());
    match word.as_str() {
        "true" | "t" | "yes" | "y" | "1" | "1.0" => Ok(true),
        "false" | "f" | "no" | "n" | "0" | "0.0" => Ok(false),
        _ => fail!("{ONE_WAY} is {}, but it must be true or false", shown(value)),
    }
}

fn floor_in(feature: &Feature, name: &str) -> Result<Option<i32>> {
    let Some(value) = get(feature, name) else { return Ok(None) };
    match number(value).and_then(whole_floor) {
        None => fail!("{name} is {}, but it must be a whole number", shown(value)),
        floor => Ok(floor),
    }
}

/// A number as a floor, if it is one.
pub(crate) fn whole_floor(number: f64) -> Option<i32> {
    Some(number as i32).filter(|floor| f64::from(*floor) == number)
}

/// A property that is not empty, however its name's words are joined: `oneway` is `one_way`.
fn get<'a>(feature: &'a Feature, name: &str) -> Option<&'a Value> {
    let mut given = feature.properties.iter().filter(|(_, it)| !it.is_null() && *it != "");
    given.find(|(key, _)| is_named(key, name)).map(|(_, value)| value)
}

pub(crate) fn set(feature: &mut Feature, name: &str, value: Option<Value>) {
    feature.properties.retain(|key, _| !is_named(key, name));
    feature.properties.extend(value.map(|value| (name.to_owned(), value)));
}

fn is_named(key: &str, name: &str) -> bool {
    let is_letter = |byte: &u8| !b"_- ".contains(byte);
    let letters = key.bytes().filter(is_letter).map(|byte| byte.to_ascii_lowercase());
    letters.eq(name.bytes().filter(is_letter))
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn shown(value: &Value) -> String {
    quoted(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}
