//! Grids as a CSV matrix with a number for each cell.

use std::fmt::Write;

use taut::grid::Grid;
use taut_map::Map;

use crate::cell_values::CellValues;
use crate::error::{Result, counted, fail};
use crate::options::Options;
use crate::table::{Labels, Row, Table, is_missing, is_value, truth};
use crate::{cells, limits, text};

/// A first line by which a matrix says that it is one of costs.
pub(crate) const COSTS_LINE: &str = "# taut: costs";
pub(crate) const COSTS_NOTE: &str = "the numbers are costs: read the file with --costs";

/// A spreadsheet pads that line with separators, and may put it in quotes.
fn says_costs(text: &str) -> bool {
    let first = text::lines(text).next();
    first.is_some_and(|(_, line)| line.trim_matches([',', ';', '\t', '"']) == COSTS_LINE)
}

pub(crate) fn find(text: &str) -> Option<Table<'_>> {
    Table::find(text, |row| {
        let start = || row.cells().take(100).filter(|cell| !cell.is_empty());
        !row.is_comment() && 2 * start().filter(|cell| is_value(cell)).count() > start().count()
    })
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_lines(text)?;
    let options = &Options { costs: options.costs || says_costs(text), ..options.clone() };
    let Some((table, first)) = find(text).and_then(|table| Some((table, table.rows().next()?)))
    else {
        fail!("there is no row of numbers; a CSV map has a number for each cell");
    };
    let mut cells = CellValues::new(options)?;
    // Lines are counted far faster than rows are parsed. One of them may be a header.
    let lines = text::lines(text).filter(|(_, line)| line.contains(char::is_alphanumeric));
    let least_height = limits::count_rows(lines.skip(table.titles + 1))?;
    limits::check_grid((first.width() - 1).max(1), least_height.max(1))?;

    let labels = Labels::find(table, &first, !options.costs && options.threshold.is_none())?;
    let index = usize::from(labels.has_index);
    // Among costs an empty cell is a missing one, so a row can be all empty or end early.
    // Only below a title is an empty row a gap.
    let rows = || {
        let is_row = |row: &Row| row.line > labels.last_line && (options.costs || row.width() > 0);
        let is_gap = |row: &Row| row.width() == 0 && labels.last_line > 0 && labels.width.is_none();
        table.all_rows().filter(is_row).skip_while(is_gap)
    };
    let end = match options.costs {
        true => rows().map(|row| row.width()).chain(labels.width).max(),
        false => rows().next().map(|row| row.width()),
    };
    let width = end.unwrap_or(0).saturating_sub(index);

    let notation = table.notation(|column| column >= index);
    let value_of = |cell: &str| match truth(cell) {
        Some(value) => Ok(value),
        None if !cell.is_empty() && !is_missing(cell) => notation.parse(cell),
        None if options.costs => Ok(f64::NAN),
        None => fail!("the number is missing; only with --costs is such a cell blocked"),
    };
    let mut height = 0;
    for row in rows() {
        let (line, found) = (row.line, row.cells().count().min(row.width().max(index + width)));
        if found != index + width {
            let found = found.saturating_sub(index);
            fail!("line {line}: expected {width} numbers, as in the other rows, not {found}");
        }
        height += 1;
        limits::check_grid(width, height)?;
        for (column, cell) in (1..).zip(row.cells()).skip(index).take(width) {
            let added = value_of(cell).and_then(|value| cells.push(value));
            added.map_err(|error| error.at(format_args!("line {line}, column {column}")))?;
        }
    }
    limits::check_grid(width, height)?;

    let mut map = Map::from(cells.into_grid(width, height)?);
    let above = table.titles + usize::from(labels.last_line == first.line);
    if above > 0 {
        let skipped = counted(above, "line");
        map.note(format!("skipped {skipped} of titles and column labels above the first row"));
    }
    if labels.has_index {
        map.note("skipped the first column, which labels the rows");
    }
    Ok(map)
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
        notes.push(COSTS_NOTE.into());
    }
    text
}
