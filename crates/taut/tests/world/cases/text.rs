//! Cases as text: a line for each shape or setting, with a word and then JSON.

use serde_json::{Value, json};
use taut::Point;

use super::Case;
use crate::reference::{Rings, Solid};

pub fn describe(case: &Case) -> String {
    let list = |points: &Vec<Point>| points.iter().map(|p| json!([p.x, p.y])).collect::<Value>();
    let lists = |rings: &Rings| rings.iter().map(list).collect::<Value>();
    let solids = case.scene.solids.iter().map(|solid| match solid {
        Solid::Polygon(rings) => format!("polygon {}\n", lists(rings)),
        Solid::Wall(points) => format!("wall {}\n", list(points)),
        Solid::Circle(center, radius) => {
            format!("circle {}\n", json!([center.x, center.y, radius]))
        }
    });
    let boundary = case.scene.boundary.iter().map(|rings| format!("boundary {}\n", lists(rings)));
    let shapes: String = solids.chain(boundary).collect();
    format!("{shapes}radius {:?}\nplaces {}\nseed {}", case.radius, list(&case.places), case.seed)
}

/// Reads what [`describe`] writes. A line that starts with `#` is a comment.
pub fn parse(text: &str) -> Case {
    let number = |value: &Value| value.as_f64().expect(text);
    let point = |value: &Value| Point::new(number(&value[0]), number(&value[1]));
    let list = |value: &Value| value.as_array().expect(text).iter().map(point).collect();
    let lists = |value: &Value| value.as_array().expect(text).iter().map(list).collect();
    let mut case = Case::default();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let (word, value) = line.split_once(' ').expect(line);
        let value = &serde_json::from_str::<Value>(value).expect(line);
        match word {
            "polygon" => case.scene.solids.push(Solid::Polygon(lists(value))),
            "wall" => case.scene.solids.push(Solid::Wall(list(value))),
            "circle" => case.scene.solids.push(Solid::Circle(point(value), number(&value[2]))),
            "boundary" => case.scene.boundary.push(lists(value)),
            "radius" => case.radius = number(value),
            "places" => case.places = list(value),
            "seed" => case.seed = value.as_u64().expect(line),
            _ => panic!("unknown line: {line}"),
        }
    }
    case
}
