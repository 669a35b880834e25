//! What the name of a column means: which value it holds, and in what unit.

/// What programs call the two ends of a query, with ours first.
const STARTS: [&str; 8] = ["from", "start", "source", "src", "origin", "orig", "begin", "s"];
const GOALS: [&str; 9] = ["to", "goal", "end", "target", "destination", "dest", "dst", "g", "t"];
/// What they call each axis.
const AXES: [&[&str]; 2] = [
    &["x", "easting", "east", "xcoord", "coordx", "posx", "pointx", "column", "col"],
    &["y", "northing", "north", "ycoord", "coordy", "posy", "pointy", "row"],
];
/// What they call longitude and latitude.
const DEGREES: [&[&str]; 2] = [
    &["lon", "lng", "long", "longitude", "londeg", "longitudedeg"],
    &["lat", "latitude", "latdeg", "latitudedeg"],
];
/// Other names for the columns that are not coordinates.
const ALIASES: [(&str, &[&str]); 3] = [
    ("ignore", &["ignored", "ignores", "ignoretag", "ignoretags", "ignoredtags"]),
    ("radius", &["agentradius", "robotradius"]),
    ("expected", &["expectedlength", "expectedcost", "expecteddistance"]),
];

/// The units that a map's own lengths come in, each with its spellings.
const MAP_UNITS: [&[&str]; 3] = [
    &["m", "metre", "metres", "meter", "meters"],
    &["px", "pixel", "pixels"],
    &["cell", "cells", "tile", "tiles"],
];
/// Units whose numbers would have to be converted, which takes a map whose own unit is known.
const OTHER_UNITS: [&str; 18] = [
    "mm", "cm", "dm", "km", "in", "inch", "inches", "ft", "foot", "feet", "yd", "yards", "mi",
    "miles", "nm", "um", "µm", "μm",
];
const METRIC_PREFIXES: [&str; 5] = ["micro", "milli", "centi", "deci", "kilo"];

/// The unit in a column's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// Metres, pixels or cells, by its usual spelling.
    OfMaps(&'static str),
    /// Another unit of length.
    Other,
    /// Words in brackets that are no unit of length.
    Remark,
}

/// A column's name. `From X (m)` and `from_x_m` are both `fromx`, in metres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub simple: String,
    pub unit: Option<Unit>,
}

impl Name {
    pub fn parse(text: &str) -> Self {
        let (name, bracket) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let (mut words, bracket) = (words(name), words(bracket));
        let unit = match words.last().and_then(|word| unit_of(word)) {
            Some(unit) if words.len() > 1 => {
                words.pop();
                words.pop_if(|word| word == "in");
                Some(unit)
            }
            _ if bracket.is_empty() => None,
            _ => bracket.iter().rev().find_map(|word| unit_of(word)).or(Some(Unit::Remark)),
        };
        Self { simple: words.concat(), unit }
    }

    /// Whether this is one of our own names, such as `from_x`.
    pub fn is(&self, name: &str) -> bool {
        self.simple.bytes().eq(name.bytes().filter(|byte| *byte != b'_'))
    }

    /// Whether this is another program's name for one of ours. Ends may be numbered, from 0 if
    /// the `header` has a column such as `x0` and otherwise from 1.
    pub fn stands_for(&self, name: &str, header: &[Self]) -> bool {
        let (end, axis) = match name.rsplit_once('_').unwrap_or(("", name)) {
            (end, "x") => (end, 0),
            (end, "y") => (end, 1),
            (end @ ("from" | "to"), "floor") => {
                let sides = [self.simple.strip_prefix("floor"), self.simple.strip_suffix("floor")];
                let words: &[&str] = if end == "from" { &STARTS } else { &GOALS };
                return sides.into_iter().flatten().any(|word| words.contains(&word));
            }
            _ => {
                let mut aliases = ALIASES.iter().filter(|(ours, _)| *ours == name);
                return aliases.any(|(_, others)| others.contains(&self.simple.as_str()));
            }
        };
        let from_zero = || header.iter().any(|name| name.qualifiers(0).any(|word| word == "0"));
        self.qualifiers(axis).any(|word| match (end, word) {
            ("from", "0") | ("", "") => true,
            ("from", "1") | ("to", "2") => !from_zero(),
            ("to", "1") => from_zero(),
            ("from", _) => STARTS.contains(&word),
            ("to", _) => GOALS.contains(&word),
            _ => false,
        })
    }

    /// What stands before or after the name of an axis.
    fn qualifiers(&self, axis: usize) -> impl Iterator<Item = &str> {
        let sides = |axis: &&str| [self.simple.strip_prefix(axis), self.simple.strip_suffix(axis)];
        AXES[axis].iter().chain(DEGREES[axis]).flat_map(sides).flatten()
    }

    /// Whether a column of coordinates says that it holds longitudes or latitudes.
    pub fn is_in_degrees(&self) -> bool {
        let is_named = |axis: &&str| self.simple.starts_with(axis) || self.simple.ends_with(axis);
        DEGREES.into_iter().flatten().any(is_named)
    }
}

/// The axis that a column of this name holds, if it is a coordinate: 0 for x, and 1 for y.
///
/// ```
/// assert_eq!(taut_formats::axis_of_column("Northing (m)"), Some(1));
/// assert_eq!(taut_formats::axis_of_column("start_x"), Some(0));
/// assert_eq!(taut_formats::axis_of_column("index"), None);
/// ```
pub fn axis_of_column(name: &str) -> Option<usize> {
    let is_end = |word: &str| {
        ["", "0", "1", "2"].iter().chain(&STARTS).chain(&GOALS).any(|end| *end == word)
    };
    let name = Name::parse(name);
    (0..2).find(|axis| name.qualifiers(*axis).any(is_end))
}

/// Whether a table's column holds longitudes or latitudes by its name.
pub fn is_column_in_degrees(name: &str) -> bool {
    axis_of_column(name).is_some() && Name::parse(name).is_in_degrees()
}

/// In lower case. A capital after a small letter begins a word, as in `radiusCm`.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in text.chars() {
        if letter.is_alphanumeric() {
            if !last.is_alphanumeric() || (last.is_lowercase() && letter.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
        last = letter;
    }
    words
}

fn unit_of(word: &str) -> Option<Unit> {
    let is_metric = |prefix| word.strip_prefix(prefix).is_some_and(|w| MAP_UNITS[0].contains(&w));
    match MAP_UNITS.iter().find(|spellings| spellings.contains(&word)) {
        Some(spellings) => Some(Unit::OfMaps(spellings[0])),
        None if OTHER_UNITS.contains(&word) => Some(Unit::Other),
        None => METRIC_PREFIXES.into_iter().any(is_metric).then_some(Unit::Other),
    }
}
