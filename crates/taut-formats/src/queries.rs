//! Files of questions: queries in CSV or a Moving AI scenario, and points in CSV.

use std::path::Path;

use taut::Point;

use crate::error::{Result, fail, quoted};
use crate::expected::{Expected, Precision};
use crate::table::{Columns, Record};
use crate::{files, text};

/// One query of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryRow {
    /// The row's own name, if it has one.
    pub id: Option<String>,
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The agent's radius, if the row gives one.
    pub radius: Option<f64>,
    /// The right answer, if the row gives one.
    pub expected: Option<Expected>,
}

/// One point of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointRow {
    /// The row's own name, if it has one.
    pub id: Option<String>,
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The point.
    pub point: Point,
}

/// Reads a file as [`read_queries`] does.
pub fn open_queries(path: impl AsRef<Path>) -> Result<Vec<QueryRow>> {
    let path = path.as_ref();
    read_queries(&files::read(path)?).map_err(|error| error.in_file(path))
}

/// Reads a file as [`read_points`] does.
pub fn open_points(path: impl AsRef<Path>) -> Result<Vec<PointRow>> {
    let path = path.as_ref();
    read_points(&files::read(path)?).map_err(|error| error.in_file(path))
}

/// Reads a Moving AI scenario, or CSV with the columns `from_x,from_y,to_x,to_y` and optionally
/// `id`, `radius`, `expected_status` and `expected`.
pub fn read_queries(bytes: &[u8]) -> Result<Vec<QueryRow>> {
    let text = text::decode(bytes);
    let mut precision = Precision::default();
    let columns = Columns::find(
        &text,
        &["from_x", "from_y", "to_x", "to_y"],
        &["radius", "expected"],
        &["id", "expected_status"],
    );
    let mut rows = match (columns, scenario_lines(&text)) {
        (Err(_), Some(lines)) => {
            let rows = lines.map(|(line, text)| {
                scenario_row(line, text, &mut precision).map_err(|e| e.on_line(line))
            });
            let rows: Vec<QueryRow> = rows.collect::<Result<_>>()?;
            precision.has_short_root = rows.iter().all(|row| row.from.x.fract() == 0.0);
            rows
        }
        (columns, _) => columns?.read(|record| csv_row(record, &mut precision))?,
    };
    for row in &mut rows {
        if let Some(expected) = &mut row.expected {
            expected.allow_for(precision, [row.from, row.to]);
        }
    }
    Ok(rows)
}

/// Reads CSV with the columns `x,y` and optionally `id`.
pub fn read_points(bytes: &[u8]) -> Result<Vec<PointRow>> {
    Columns::find(&text::decode(bytes), &["x", "y"], &[], &["id"])?.read(|record| {
        Ok(PointRow {
            id: record.text("id")?.map(str::to_owned),
            line: record.row.line,
            point: Point::new(record.number("x")?, record.number("y")?),
        })
    })
}

fn csv_row(record: &Record, precision: &mut Precision) -> Result<QueryRow> {
    let length = record.digits("expected")?;
    Ok(QueryRow {
        id: record.text("id")?.map(str::to_owned),
        line: record.row.line,
        from: Point::new(record.number("from_x")?, record.number("from_y")?),
        to: Point::new(record.number("to_x")?, record.number("to_y")?),
        radius: record.optional_number("radius")?,
        expected: Expected::parse(record.text("expected_status")?, length.as_deref(), precision)?,
    })
}

/// The lines after `version 1`, if the text has such a line.
fn scenario_lines(text: &str) -> Option<impl Iterator<Item = (usize, &str)>> {
    let is_version = |line: &str| {
        line.split_once(char::is_whitespace).is_some_and(|(word, number)| {
            word.eq_ignore_ascii_case("version") && number.trim().parse::<f64>().is_ok()
        })
    };
    let mut lines = text::lines(text);
    lines.by_ref().take(100).find(|(_, line)| is_version(line))?;
    Some(lines.filter(move |(_, line)| !is_version(line) && !line.starts_with('#')))
}

fn scenario_row(line: usize, text: &str, precision: &mut Precision) -> Result<QueryRow> {
    // The map's name may have spaces and digits in it, so only tabs delimit it safely.
    let fields: Vec<&str> = match text.matches('\t').count() {
        8.. => text.split('\t').map(str::trim).skip(2).collect(),
        _ => text.split_whitespace().skip(2).skip_while(|f| f.parse::<f64>().is_err()).collect(),
    };
    let [_, _, from_x, from_y, to_x, to_y, length, ..] = fields[..] else {
        fail!("expected a bucket, a map, its width and height, a start, a goal and a length");
    };
    let number = |field: &str| match field.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => fail!("{} is not a number", quoted(field)),
    };
    let expected = match number(length)? {
        ..0.0 => Expected::parse(Some("unreachable"), None, precision)?,
        _ => Expected::parse(None, Some(&length.replace(',', ".")), precision)?,
    };
    let from = Point::new(number(from_x)?, number(from_y)?);
    let to = Point::new(number(to_x)?, number(to_y)?);
    Ok(QueryRow { id: None, line, from, to, radius: None, expected })
}
