//! Moving AI's scenarios: queries on a grid or a mesh, each with its length.

use taut::Point;

use crate::error::{Result, fail, quoted};
use crate::text;

/// The map that a scenario was made for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioMap {
    /// The name of its file, without any folder.
    pub name: String,
    /// Its width and height.
    pub size: [f64; 2],
}

/// One line of a scenario.
pub(crate) struct Entry {
    pub line: usize,
    pub map: ScenarioMap,
    pub from: Point,
    pub to: Point,
    /// The length as it is written. There is no path if it is `None`.
    pub length: Option<String>,
}

/// The entries, if the text has a line such as `version 1` among its first.
pub(crate) fn read(text: &str) -> Option<impl Iterator<Item = Result<Entry>>> {
    let is_version = |line: &str| {
        line.split_once(char::is_whitespace).is_some_and(|(word, number)| {
            word.eq_ignore_ascii_case("version") && number.trim().parse::<f64>().is_ok()
        })
    };
    let (start, _) = text::lines(text).take(100).find(|(_, line)| is_version(line))?;
    let lines = text::lines(text).filter(move |(_, l)| !is_version(l) && !l.starts_with('#'));
    Some(lines.filter_map(move |(line, text)| match entry(line, text) {
        // A title.
        Err(_) if line < start => None,
        entry => Some(entry.map_err(|error| error.on_line(line))),
    }))
}

fn entry(line: usize, text: &str) -> Result<Entry> {
    // The map's name may have spaces and digits in it, so only tabs delimit it safely.
    let has_tabs = text.matches('\t').count() >= 8;
    let fields: Vec<&str> = match has_tabs {
        true => text.split('\t').map(str::trim).collect(),
        false => text.split_whitespace().collect(),
    };
    let is_word = |field: &&&str| !has_tabs && field.parse::<f64>().is_err();
    let end_of_name = 2 + fields.iter().skip(2).take_while(is_word).count();
    let Some(&[width, height, from_x, from_y, to_x, to_y, length, ..]) = fields.get(end_of_name..)
    else {
        fail!("expected a bucket, a map, its width and height, a start, a goal and a length");
    };
    let number = |field: &str| match field.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => fail!("{} is not a number", quoted(field)),
    };
    let path = fields[1..end_of_name].join(" ");
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    Ok(Entry {
        line,
        map: ScenarioMap { name, size: [number(width)?, number(height)?] },
        from: Point::new(number(from_x)?, number(from_y)?),
        to: Point::new(number(to_x)?, number(to_y)?),
        length: (number(length)? >= 0.0).then(|| length.replace(',', ".")),
    })
}
