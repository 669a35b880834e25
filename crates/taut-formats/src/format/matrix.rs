//! Grids as a CSV matrix with a number for each cell.

use std::fmt::Write;

use taut::grid::Grid;
use taut_map::Map;

use crate::error::{Result, counted, fail};
use crate::options::Options;
use crate::table::{Row, Table, is_number};
use crate::{cells, limits, text};

pub(crate) fn find(text: &str) -> Option<Table<'_>> {
    Table::find(text, |row| {
        let start = || row.cells().take(100).filter(|cell| !cell.is_empty());
        2 * start().filter(|cell| is_value(cell)).count() > start().count()
    })
}

fn is_value(cell: &str) -> bool {
    truth(cell).is_some() || is_number(cell)
}

fn truth(cell: &str) -> Option<f64> {
    ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|i| i as f64)
}

/// Whether cells count up from `first`, which is how data frames label rows and columns.
fn counts_from<'a>(first: usize, cells: impl Iterator<Item = &'a str>) -> bool {
    (first..).zip(cells).all(|(number, cell)| cell.parse() == Ok(number))
}

/// Whether the first row labels the columns, and whether the first column labels the rows.
fn labels(table: Table, first: &Row) -> [bool; 2] {
    let cells = || first.cells().take(first.width());
    let has_corner = |row: &Row| row.cells().next() == Some("") && row.width() == first.width();
    if has_corner(first) && (0..2).any(|start| counts_from(start, cells().skip(1))) {
        return [true, true];
    }
    let has_header = first.width() > 2 && counts_from(0, cells());
    [has_header, table.last_title().is_some_and(|names| has_corner(&names))]
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_lines(text)?;
    let Some((table, first)) = find(text).and_then(|table| Some((table, table.rows().next()?)))
    else {
        fail!("there is no row of numbers; a CSV map has a number for each cell");
    };
    if options.costs && options.invert {
        fail!("--invert has no meaning for a matrix of costs");
    }
    let [header, index] = labels(table, &first).map(usize::from);
    let width = first.width() - index;
    // Lines are counted far faster than rows are parsed.
    let lines = text::lines(text).filter(|(_, line)| line.contains(char::is_alphanumeric));
    limits::check_grid(width, limits::count_rows(lines.skip(table.titles + header))?.max(1))?;

    let notation = table.notation(|column| column >= index);
    let mut cells = Cells { options, blocked: Vec::new(), costs: Vec::new() };
    let mut height = 0;
    for row in table.rows().skip(header) {
        let (line, found) = (row.line, row.width().saturating_sub(index));
        if found != width {
            fail!("line {line}: expected {width} numbers, as in the first row, not {found}");
        }
        for (column, cell) in (1..).zip(row.cells()).skip(index).take(width) {
            let value = truth(cell).map_or_else(|| notation.parse(cell), Ok);
            let added = value.and_then(|value| cells.add(value));
            added.map_err(|error| error.at(format_args!("line {line}, column {column}")))?;
        }
        height += 1;
    }
    limits::check_grid(width, height)?;

    let mut map = Map::from(match options.costs {
        true => Grid::from_costs(width, height, &cells.costs)?,
        false => Grid::from_blocked(width, height, &cells.blocked)?,
    });
    if table.titles + header > 0 {
        let skipped = counted(table.titles + header, "line");
        map.note(format!("skipped {skipped} of titles and column labels above the first row"));
    }
    if index > 0 {
        map.note("skipped the first column, which labels the rows");
    }
    Ok(map)
}

/// One of the lists fills, as the options say.
struct Cells<'a> {
    options: &'a Options,
    blocked: Vec<bool>,
    costs: Vec<f64>,
}

impl Cells<'_> {
    fn add(&mut self, value: f64) -> Result<()> {
        let Options { costs, threshold, invert, .. } = *self.options;
        if value.is_nan() {
            fail!("found NaN; every cell needs a number");
        } else if costs {
            let is_free = 0.0 < value && value < threshold.unwrap_or(f64::INFINITY);
            self.costs.push(if is_free { value } else { f64::INFINITY });
        } else if threshold.is_some() || value == 0.0 || value == 1.0 {
            self.blocked.push((value >= threshold.unwrap_or(1.0)) != invert);
        } else {
            fail!(
                "found {value}, but 0 is free and 1 is blocked; use --costs if the numbers are \
                 costs, or --threshold N to block those from N up"
            );
        }
        Ok(())
    }
}

pub(crate) fn write(grid: &Grid, notes: &mut Vec<String>) -> String {
    let (width, height) = cells::size(grid);
    let has_costs = grid.has_costs();
    let mut text = String::new();
    for y in 0..height {
        for x in 0..width {
            let value = match cells::cost(grid, x, y) {
                cost if has_costs => cost.unwrap_or(f64::INFINITY),
                cost => f64::from(cost.is_none()),
            };
            let _ = write!(text, "{value}{}", if x + 1 == width { '\n' } else { ',' });
        }
    }
    if has_costs {
        notes.push("the numbers are costs: read the file with --costs".into());
    }
    text
}
