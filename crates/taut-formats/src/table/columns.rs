//! Tables whose columns are found by the names in a header.

use std::borrow::Cow;

use super::names::{Name, Unit};
use super::number::{Notation, is_missing, is_number};
use super::rows::{Row, Table};
use crate::error::{Error, Result, fail, quoted};
use crate::limits;

/// A table, and the place in its rows of each column that a reader asked for.
pub(crate) struct Columns<'a> {
    table: Table<'a>,
    header: Header,
    places: Vec<(&'static str, usize)>,
    notation: Notation,
    /// Whether the required columns are named as longitudes and latitudes.
    is_lonlat: bool,
}

/// A row under a header.
pub(crate) struct Record<'a> {
    columns: &'a Columns<'a>,
    pub row: Row,
}

/// The names of the columns, as they are written and as they are understood.
struct Header {
    written: Vec<String>,
    names: Vec<Name>,
}

impl Header {
    fn of(row: &Row) -> Self {
        Self::new(row.cells().skip(usize::from(row.is_comment())))
    }

    fn new<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let written: Vec<String> = cells.take(limits::COLUMNS).map(str::to_owned).collect();
        Self { names: written.iter().map(|cell| Name::parse(cell)).collect(), written }
    }

    /// The columns that have one of our names, or failing that another name for it.
    fn places_of(&self, name: &str) -> Vec<usize> {
        let places = |test: &dyn Fn(&Name) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|place| test(&self.names[*place])).collect()
        };
        Some(places(&|found| found.is(name)))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| places(&|found| found.stands_for(name, &self.names)))
    }

    fn has(&self, name: &str) -> bool {
        !self.places_of(name).is_empty()
    }

    /// Numbers are taken in the map's unit, so the columns must not say that they are in another.
    fn check_units(&self, places: &[(&str, usize)]) -> Result<()> {
        let mut first = None;
        for &(name, place) in places {
            let written = quoted(&self.written[place]);
            match self.names[place].unit {
                Some(Unit::OfMaps(unit)) => {
                    let (other, other_name) = first.get_or_insert((unit, written.clone()));
                    if *other != unit {
                        fail!("{other_name} and {written} differ in unit; give both in the map's");
                    }
                }
                Some(unit) if unit == Unit::Other || name == "radius" => fail!(
                    "the column {written} has a unit that may not be the map's; give its numbers \
                     in the map's unit, and name it {name}"
                ),
                _ => {}
            }
        }
        Ok(())
    }

    /// An agent that loses its size gets through gaps that are too narrow for it.
    fn check_no_other_radius(&self) -> Result<()> {
        let is_size = |name: &Name| {
            ["radius", "diameter"].iter().any(|word| name.simple.contains(word))
                || (name.is("r") && !self.has("g"))
        };
        match self.names.iter().position(is_size) {
            Some(place) => fail!(
                "the column {} may be the agent's size; name it radius if it holds that, and \
                 otherwise remove it",
                quoted(&self.written[place])
            ),
            None => Ok(()),
        }
    }
}

impl<'a> Columns<'a> {
    /// Finds the header with all of `required`. Those and `numeric` hold numbers, `texts` do not.
    pub fn find(
        text: &'a str,
        required: &[&'static str],
        numeric: &[&'static str],
        texts: &[&'static str],
    ) -> Result<Self> {
        limits::check_lines(text)?;
        let has_all = |row: &Row| {
            let header = Header::of(row);
            required.iter().all(|name| header.has(name))
        };
        let found = Table::find(text, has_all);
        let Some((table, first)) = found.and_then(|table| Some((table, table.rows().next()?)))
        else {
            return Err(no_header(text, required));
        };
        let is_data = |row: &Row| {
            !row.is_comment() && row.cells().filter(|c| is_number(c)).count() >= required.len()
        };
        if let Some(row) = table.title_rows().find(|r| r.width() == first.width() && is_data(r)) {
            fail!("line {}: this row of numbers is above the header; move it below", row.line);
        }
        let mut header = Header::of(&first);
        // R labels each row, in quotes, and gives that column no name.
        let is_labelled = |row: Row| row.is_quoted && row.width() == header.names.len() + 1;
        if first.is_spaced && table.rows().nth(1).is_some_and(is_labelled) {
            header = Header::new(std::iter::once("").chain(first.cells()));
        }

        let mut places = Vec::new();
        for &name in required.iter().chain(numeric).chain(texts) {
            match header.places_of(name)[..] {
                [] if name == "radius" => header.check_no_other_radius()?,
                [] => {}
                [place] => places.push((name, place)),
                [one, other, ..] => fail!(
                    "the header has two columns for {name}, {} and {}; remove or rename one",
                    quoted(&header.written[one]),
                    quoted(&header.written[other])
                ),
            }
        }
        let numbers = Vec::from_iter(places.iter().copied().filter(|it| !texts.contains(&it.0)));
        header.check_units(&numbers).map_err(|error| error.on_line(first.line))?;
        let notation = table.notation(|column| numbers.iter().any(|(_, place)| *place == column));
        let axes = places.iter().filter(|(name, _)| required.contains(name));
        let in_degrees = axes.filter(|(_, place)| header.names[*place].is_in_degrees()).count();
        if in_degrees != 0 && in_degrees != required.len() {
            fail!(
                "line {}: only some coordinates are named lon or lat; name all alike",
                first.line
            );
        }
        Ok(Self { table, header, places, notation, is_lonlat: in_degrees > 0 })
    }

    /// Reads each row below the header, and adds its line to any error.
    pub fn read<T>(&self, mut read: impl FnMut(&Record) -> Result<T>) -> Result<Vec<T>> {
        let mut rows = self.table.rows();
        let first = rows.next();
        // Files that were joined repeat their header.
        let is_header = |row: &Row| {
            let is_same = |(a, b): (&str, &str)| a.eq_ignore_ascii_case(b);
            first.as_ref().is_some_and(|first| {
                row.width() == first.width() && row.cells().zip(first.cells()).all(is_same)
            })
        };
        let read_row = |row: Row| {
            let line = row.line;
            let checked = self.check(&row).and_then(|()| read(&Record { columns: self, row }));
            checked.map_err(|error| error.on_line(line))
        };
        rows.filter(|row| !row.is_comment() && !is_header(row)).map(read_row).collect()
    }

    fn check(&self, row: &Row) -> Result<()> {
        self.table.check_quotes(row)?;
        let (width, wanted) = (row.width(), self.header.names.len());
        if width > wanted && !row.is_spaced {
            fail!(
                "there are {width} cells under a header of {wanted}; \
                 with decimal commas, put semicolons between cells"
            );
        }
        // Between spaces an empty cell leaves no trace, so the others would shift.
        if width != wanted && row.is_spaced {
            fail!("there are {width} cells under a header of {wanted}; put commas between cells");
        }
        Ok(())
    }
}

/// Says which column is missing from the row that is most like a header.
fn no_header(text: &str, required: &[&str]) -> Error {
    let wanted = required.join(",");
    let has_any = |row: &Row| {
        let header = Header::of(row);
        required.iter().any(|name| header.has(name))
    };
    if let Some(row) = Table::find(text, has_any).and_then(|table| table.rows().next())
        && let Some(missing) = required.iter().find(|name| !Header::of(&row).has(name))
    {
        let cause = format!("the header has no column {missing}; it needs {wanted}");
        return Error::new(cause).on_line(row.line);
    }
    Error::new(format!("there is no header; start the file with the line {wanted}"))
}

impl Record<'_> {
    /// The cell in a column, unless it is empty or there is no such column.
    fn cell(&self, name: &str) -> Option<&str> {
        let (_, place) = self.columns.places.iter().find(|(found, _)| *found == name)?;
        self.row.cells().nth(*place).filter(|cell| !cell.is_empty())
    }

    pub fn is_lonlat(&self) -> bool {
        self.columns.is_lonlat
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
        let cell = self.cell(name).filter(|cell| !is_missing(cell));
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
