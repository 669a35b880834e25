//! The tree that a Tiled file is read into, from XML or from JSON, with the names of TMX.

use std::str::FromStr;

use taut::{MAX_COORDINATE, Point};

use crate::error::{Result, fail, quoted};

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The tiles of a layer or a chunk, if the file lists them one by one.
    pub gids: Vec<u32>,
}

impl Element {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Tiled 1.9 calls this `class`, and other versions `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type")).filter(|class| !class.is_empty())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| !matches!(value, "0" | "false"))
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| match text.trim().parse() {
            Ok(number) => Ok(number),
            Err(_) => fail!("{name} is {}, which is no whole number in its range", quoted(text)),
        };
        self.get(name).map(parse).transpose()
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        self.get(name).map(|text| coordinate(text).map_err(|error| error.at(name))).transpose()
    }

    /// Two numbers, of which one that is missing is taken from `default`.
    pub fn pair(&self, [x, y]: [&str; 2], default: Point) -> Result<Point> {
        Ok(Point::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }
}

pub(super) fn coordinate(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() <= MAX_COORDINATE => Ok(number),
        _ => fail!("{} is not a number within ±1e12", quoted(text)),
    }
}
