//! Tells the cells of a matrix from the titles above it, and from the labels of its rows and columns.

use std::collections::HashSet;

use super::number::{is_missing, is_number};
use super::rows::{Row, Table};
use crate::error::{Result, fail};

/// Cells that count 0, 1, 2 and so on for this long are hardly data.
const SURE_COUNT: usize = 8;
/// What data frames call the column that labels their rows.
const INDEX_NAMES: [&str; 7] = ["", "row", "index", "idx", "id", "y", "unnamed: 0"];

/// Where the cells of a matrix begin.
pub(crate) struct Labels {
    /// The last line of titles or of column labels, or 0.
    pub last_line: usize,
    /// Whether the first column labels the rows.
    pub has_index: bool,
    /// The number of columns with a label, the rows' labels among them.
    pub width: Option<usize>,
}

/// `true` and `false` as numbers.
pub(crate) fn truth(cell: &str) -> Option<f64> {
    ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|i| i as f64)
}

/// Whether a cell that is not empty could be one of a matrix.
pub(crate) fn is_value(cell: &str) -> bool {
    truth(cell).is_some() || is_missing(cell) || is_number(cell)
}

/// How many cells there are, if they count up from `first`.
fn count_from(first: usize, cells: impl Iterator<Item = impl AsRef<str>>) -> Option<usize> {
    let mut numbered = (first..).zip(cells);
    numbered.try_fold(0, |count, (n, cell)| (cell.as_ref().parse() == Ok(n)).then_some(count + 1))
}

/// The same, from 0 or from 1.
fn count(cells: impl Iterator<Item = impl AsRef<str>> + Clone) -> usize {
    (0..2).find_map(|first| count_from(first, cells.clone())).unwrap_or(0)
}

/// Whether there are several numbers that only rise or only fall, as coordinates do.
fn is_monotonic(cells: impl Iterator<Item = impl AsRef<str>>) -> bool {
    let numbers = cells.map(|cell| cell.as_ref().replace(',', ".").parse::<f64>().ok());
    numbers.collect::<Option<Vec<_>>>().is_some_and(|all| {
        all.len() > 1 && (all.is_sorted_by(|a, b| a < b) || all.is_sorted_by(|a, b| a > b))
    })
}

fn filled(row: &Row) -> impl Iterator<Item = &str> + Clone {
    row.cells().take(row.width())
}

impl Labels {
    /// `first` is the table's first row. In a `binary` matrix a number above 1 must be a label.
    pub fn find(table: Table, first: &Row, is_binary: bool) -> Result<Self> {
        let titles: Vec<Row> = table.title_rows().collect();
        titles.iter().try_for_each(|title| check_title(title, first))?;
        let first_cell = |row: Row| row.cells().next().unwrap_or_default().to_owned();
        let column: Vec<String> = table.rows().map(first_cell).collect();

        let names = titles.last().filter(|title| {
            let missing = first.cells().count().checked_sub(title.width());
            !title.is_comment() && title.width() > 1 && missing.is_some_and(|count| count <= 1)
        });
        let has_names = names.is_some_and(|names| names.width() >= first.width());
        let is_numbered =
            !has_names && is_header(first, table.rows().nth(1), &column[1..], is_binary)?;
        let header = if is_numbered { Some(first) } else { names };
        let column = &column[usize::from(is_numbered)..];
        let has_index = header.is_some_and(|header| {
            let corner = header.cells().next().unwrap_or_default().to_lowercase();
            let is_named = INDEX_NAMES.contains(&corner.as_str());
            match header.width() < first.width() {
                // R leaves the corner out, and puts each label in quotes.
                true => first.is_quoted || (header.is_quoted && count(column.iter()) > 0),
                false => is_named || (is_numbered && !is_value(&corner)),
            }
        });
        let is_short = header.is_some_and(|header| header.width() < first.width());
        let sure = if header.is_some() { 3 } else { SURE_COUNT };
        if !has_index && !is_binary && count(column.iter()) >= sure {
            fail!(
                "the first column counts the rows, so it could be labels or cells; remove it, or \
                 write its first number like 1.0 if it holds cells"
            );
        }
        Ok(Self {
            last_line: if is_numbered { first.line } else { titles.last().map_or(0, |t| t.line) },
            has_index,
            width: header
                .filter(|_| has_index || !is_short)
                .map(|header| header.width() + usize::from(is_short)),
        })
    }
}

/// A line as wide as the table is a row of it, unless its cells are names that differ.
fn check_title(title: &Row, first: &Row) -> Result<()> {
    let are_distinct = filled(title).collect::<HashSet<_>>().len() == title.width();
    let are_names = title.is_comment() || !filled(title).any(is_value);
    if title.width() == first.width() && title.width() > 1 && !(are_distinct && are_names) {
        fail!(
            "line {}: this is as wide as the rows below it, but is not all numbers; give each \
             cell a number, or remove the line if it is a title",
            title.line
        );
    }
    Ok(())
}

/// Whether a first row of numbers labels the columns. `column` has the first cells below it.
fn is_header(first: &Row, next: Option<Row>, column: &[String], is_binary: bool) -> Result<bool> {
    let Some(next) = next else { return Ok(false) };
    let (corner, rest) = (first.cells().next().unwrap_or_default(), filled(first).skip(1));
    let is_whole = |cell: &str| cell.parse::<i64>().is_ok();
    // Data is written one way throughout, so whole numbers above others are not data.
    let stands_out = filled(&next).all(|cell| !is_whole(cell));
    let is_doubtful = if corner.is_empty() || !is_value(corner) {
        // With costs, an empty corner can also be a missing cell.
        let labels_rows = count(column.iter()) > 0 || !column.iter().any(|cell| is_value(cell));
        let is_named = INDEX_NAMES.contains(&corner.to_lowercase().as_str());
        let is_sure = match corner.is_empty() {
            true => is_binary || labels_rows,
            false => is_named || (labels_rows && count(rest.clone()) > 2),
        };
        if count(rest.clone()) > 0 && is_sure {
            return Ok(true);
        }
        count(rest.clone()) >= 3 || (is_monotonic(rest) && is_monotonic(column.iter()))
    } else if filled(first).eq(filled(&next)) {
        false
    } else {
        let (length, from_zero) = (count(filled(first)), corner == "0");
        let is_sure = from_zero && (length >= SURE_COUNT || (stands_out && length > 1));
        if is_sure || (is_binary && length > 2) {
            return Ok(true);
        }
        length >= if from_zero { 3 } else { SURE_COUNT }
    };
    if is_doubtful {
        fail!(
            "line {}: these numbers could be labels or cells; remove the labels, or put a header \
             of words above the first row of cells",
            first.line
        );
    }
    Ok(false)
}
