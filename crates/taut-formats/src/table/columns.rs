//! Tables whose columns are found by the names in a header.

use std::borrow::Cow;

use super::number::Notation;
use super::rows::{Row, Table};
use crate::error::{Error, Result, fail, quoted};
use crate::limits;

pub(crate) struct Columns<'a> {
    table: Table<'a>,
    names: Vec<String>,
    notation: Notation,
}

/// A row under a header.
pub(crate) struct Record<'a> {
    columns: &'a Columns<'a>,
    pub row: Row,
}

/// `From X (m)` and `from_x` are the same name.
fn simplified(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_name(simple: &str, name: &str) -> bool {
    simple.bytes().eq(name.bytes().filter(|byte| *byte != b'_'))
}

impl<'a> Columns<'a> {
    /// Finds the header with all of `required`. Those and `numeric` hold numbers, `texts` do not.
    pub fn find(
        text: &'a str,
        required: &[&str],
        numeric: &[&str],
        texts: &[&str],
    ) -> Result<Self> {
        limits::check_lines(text)?;
        let has = |row: &Row, name: &str| row.cells().any(|cell| is_name(&simplified(cell), name));
        let Some(table) = Table::find(text, |row| required.iter().all(|name| has(row, name)))
        else {
            let wanted = required.join(",");
            let partial = Table::find(text, |row| required.iter().any(|name| has(row, name)));
            if let Some(header) = partial.and_then(|table| table.rows().next())
                && let Some(missing) = required.iter().find(|name| !has(&header, name))
            {
                fail!(
                    "line {}: the header has no column {missing}; it needs {wanted}",
                    header.line
                );
            }
            fail!("there is no header; start the file with the line {wanted}");
        };
        let header = table.rows().next();
        let names: Vec<String> = header.iter().flat_map(Row::cells).map(simplified).collect();
        for name in [required, numeric, texts].concat() {
            if names.iter().filter(|simple| is_name(simple, name)).count() > 1 {
                fail!("the header has two columns named {name}; remove or rename one");
            }
        }
        let is_numeric =
            |simple: &String| required.iter().chain(numeric).any(|n| is_name(simple, n));
        let notation = table.notation(|column| names.get(column).is_some_and(is_numeric));
        Ok(Self { table, names, notation })
    }

    /// Reads each row below the header, and adds its line to any error.
    pub fn read<T>(&self, mut read: impl FnMut(&Record) -> Result<T>) -> Result<Vec<T>> {
        // Files that were joined repeat their header.
        let is_header =
            |row: &Row| row.cells().map(simplified).eq(self.names.iter().map(String::as_str));
        let records = self.table.rows().filter(|row| !is_header(row));
        records
            .map(|row| {
                let (line, width) = (row.line, row.width());
                if width > self.names.len() {
                    fail!(
                        "line {line}: there are {width} cells under a header of {}; \
                         with decimal commas, put semicolons between cells",
                        self.names.len()
                    );
                }
                read(&Record { columns: self, row }).map_err(|error| error.on_line(line))
            })
            .collect()
    }
}

impl Record<'_> {
    /// The cell in a column, unless it is empty or there is no such column.
    fn cell(&self, name: &str) -> Option<&str> {
        let column = self.columns.names.iter().position(|simple| is_name(simple, name))?;
        self.row.cells().nth(column).filter(|cell| !cell.is_empty())
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>> {
        match self.cell(name) {
            Some(cell) if cell.contains(char::REPLACEMENT_CHARACTER) => {
                fail!("{name}: {} is not UTF-8 text; save the file as CSV UTF-8", quoted(cell))
            }
            cell => Ok(cell),
        }
    }

    /// A number's digits in plain notation, unless the cell stands for a missing value.
    pub fn digits(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        const MISSING: [&str; 7] = ["na", "n/a", "#n/a", "nan", "null", "none", "-"];
        let cell =
            self.cell(name).filter(|cell| !MISSING.iter().any(|m| cell.eq_ignore_ascii_case(m)));
        cell.map(|cell| self.columns.notation.plain(cell).map_err(|error| error.at(name)))
            .transpose()
    }

    pub fn optional_number(&self, name: &str) -> Result<Option<f64>> {
        let Some(digits) = self.digits(name)? else { return Ok(None) };
        match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => fail!("{name}: {} is not a number", quoted(&digits)),
        }
    }

    pub fn number(&self, name: &str) -> Result<f64> {
        self.optional_number(name)?.ok_or_else(|| Error::new(format!("{name} needs a number")))
    }
}
