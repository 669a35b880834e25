//! Grids as a CSV matrix with a number for each cell.

use std::fmt::Write;

use taut::grid::Grid;

use crate::error::{Result, counted, fail};
use crate::table::{Row, Table, is_number};
use crate::{Loader, Map, cells, limits};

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

/// Whether a row is 0, 1, 2 and so on, which is how data frames label their columns.
fn counts_columns(row: &Row, skip: usize) -> bool {
    row.cells().take(row.width()).skip(skip).enumerate().all(|(i, cell)| cell.parse() == Ok(i))
}

pub(crate) fn read(text: &str, options: &Loader) -> Result<Map> {
    let Some((table, first)) = find(text).and_then(|table| Some((table, table.rows().next()?)))
    else {
        fail!("there is no row of numbers; a CSV map has a number for each cell");
    };
    let has_index = first.cells().next() == Some("") && counts_columns(&first, 1);
    let has_header = has_index || (first.width() > 2 && counts_columns(&first, 0));
    let (skip, width) = (usize::from(has_index), first.width() - usize::from(has_index));
    limits::check_grid(width, 1)?;

    let notation = table.notation(|_| true);
    let mut values = Vec::new();
    let mut lines = Vec::new();
    for row in table.rows().skip(usize::from(has_header)) {
        lines.push(row.line);
        limits::check_grid(width, lines.len())?;
        if row.width() != skip + width {
            fail!(
                "line {}: expected {width} numbers, as in the first row, not {}",
                row.line,
                row.width()
            );
        }
        for (column, cell) in (1..).zip(row.cells()).skip(skip).take(width) {
            let value = truth(cell).map_or_else(|| notation.parse(cell), Ok);
            values.push(value.map_err(|e| e.at(format!("line {}, column {column}", row.line)))?);
        }
    }

    let mut map = Map::from(grid_of(&values, width, &lines, options)?);
    if table.titles > 0 || has_header {
        let skipped = counted(table.titles + usize::from(has_header), "line");
        map.note(format!("skipped {skipped} of titles and column labels above the first row"));
    }
    Ok(map)
}

fn grid_of(values: &[f64], width: usize, lines: &[usize], options: &Loader) -> Result<Grid> {
    let value = |x: usize, y: usize| values[y * width + x];
    let refuse =
        |is_wrong: fn(f64) -> bool, advice: &str| match values.iter().position(|v| is_wrong(*v)) {
            Some(at) => fail!("line {}: found {}; {advice}", lines[at / width], values[at]),
            None => Ok(()),
        };
    refuse(f64::is_nan, "every cell needs a number")?;
    if options.costs || (options.threshold.is_none() && values.contains(&f64::INFINITY)) {
        if options.invert {
            fail!("--invert has no meaning for a matrix of costs");
        }
        let limit = options.threshold.unwrap_or(f64::INFINITY);
        return cells::from_costs(width, lines.len(), |x, y| {
            Some(value(x, y)).filter(|cost| 0.0 < *cost && *cost < limit)
        });
    }
    if options.threshold.is_none() {
        refuse(
            |value| value != 0.0 && value != 1.0,
            "0 is free and 1 is blocked. Use --costs if the numbers are costs, \
             or --threshold N to block those from N up",
        )?;
    }
    let threshold = options.threshold.unwrap_or(1.0);
    Ok(Grid::from_fn(width, lines.len(), |x, y| (value(x, y) >= threshold) != options.invert)?)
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
