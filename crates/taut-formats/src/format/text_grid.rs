//! Grids with a character for each cell: Moving AI's `.map`, and plain `#` and `.`.

use taut::grid::Grid;
use taut_map::Map;

use crate::error::{Result, counted, fail, quoted};
use crate::{cells, limits, text};

const FREE: &[u8] = b".GSgs";
const BLOCKED: &[u8] = b"@OT#ot";
const WATER: &[u8] = b"Ww";

/// Whether a line is more a row of cells than a title.
pub(crate) fn is_row(line: &str) -> bool {
    let start = line.bytes().take(200);
    2 * start.clone().filter(|cell| b".#@".contains(cell)).count() > start.len()
}

pub(crate) fn has_header(text: &str) -> bool {
    text::lines(text).take(100).any(|(_, line)| line.eq_ignore_ascii_case("map"))
}

pub(crate) fn read(text: &str) -> Result<Map> {
    if has_header(text) { read_moving_ai(text) } else { read_plain(text) }
}

fn read_moving_ai(text: &str) -> Result<Map> {
    let mut lines = text::lines(text);
    let mut size = [None, None];
    for (number, line) in lines.by_ref().take_while(|(_, line)| !line.eq_ignore_ascii_case("map")) {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(axis) = ["width", "height"].iter().position(|k| key.eq_ignore_ascii_case(k)) {
            let Ok(value) = value.trim().parse::<usize>() else {
                fail!("line {number}: expected a whole number in {}", quoted(line));
            };
            size[axis] = Some(value);
        }
    }
    let [Some(width), Some(height)] = size else {
        fail!("the header needs the lines `height N` and `width N` above `map`");
    };
    limits::check_grid(width, height)?;
    let rows = rows_of(lines, width, "the header gives")?;
    if rows.len() != height {
        fail!(
            "the header gives a height of {height}, but there are {}",
            counted(rows.len(), "row")
        );
    }
    let (is_free, is_known) = (byte_set(FREE), byte_set(&[FREE, BLOCKED, WATER].concat()));
    for (y, row) in rows.iter().enumerate() {
        if let Some(x) = row.iter().position(|cell| !is_known[*cell as usize]) {
            let cell = char::from(row[x]);
            fail!("the cell {x},{y} is {cell:?}; use `.` for free and `@` for blocked");
        }
    }
    let mut map = Map::from(Grid::from_fn(width, height, |x, y| !is_free[rows[y][x] as usize])?);
    if rows.iter().any(|row| WATER.iter().any(|cell| row.contains(cell))) {
        map.mark_water(|x, y| WATER.contains(&rows[y][x]))?;
    }
    Ok(map)
}

/// Whether a line above the first row may be a row too, with other marks in it.
fn may_be_row(line: &str, width: usize) -> bool {
    let has_walls = line.chars().skip(1).any(|cell| matches!(cell, '#' | '@'));
    let is_comment = line.starts_with("# ") && !has_walls;
    !is_comment && (line.chars().count() == width || (has_walls && !line.contains(' ')))
}

/// Fails if rows are indented differently, since the spaces would then be cells.
fn check_indents(text: &str, first: usize) -> Result<()> {
    let rows = (1..).zip(text.lines()).skip(first - 1).filter(|(_, row)| !row.trim().is_empty());
    let mut indents = rows.map(|(number, row)| (number, row.len() - row.trim_start().len()));
    let indent = indents.next().map_or(0, |(_, indent)| indent);
    match indents.find(|(_, found)| *found != indent) {
        Some((number, _)) => fail!("line {number}: a space is not a cell; use `.` for free"),
        None => Ok(()),
    }
}

fn read_plain(text: &str) -> Result<Map> {
    let titles = text::lines(text).take_while(|(_, line)| !is_row(line)).count();
    let lines = text::lines(text).skip(titles);
    let Some((first_number, first)) = lines.clone().next() else {
        fail!("there are no rows of `#` (blocked) and `.` (free), and no Moving AI header");
    };
    let width = first.chars().count();
    limits::check_grid(width, limits::count_rows(lines.clone())?)?;
    check_indents(text, first_number)?;
    let doubtful = text::lines(text).take(titles).filter(|(_, line)| may_be_row(line, width));
    for (number, line) in doubtful.chain(lines.clone()) {
        if let Some(cell) = line.chars().find(|cell| !matches!(cell, '.' | '#' | '@')) {
            fail!(
                "line {number}: {cell:?} is not a cell; use `#` for blocked and `.` for free, and \
                 start a title with `# `"
            );
        }
    }
    let rows = rows_of(lines, width, "the first row has")?;
    let mut map = Map::from(Grid::from_fn(width, rows.len(), |x, y| rows[y][x] != b'.')?);
    if titles > 0 {
        map.note(format!("skipped {} above the first row", counted(titles, "line")));
    }
    Ok(map)
}

fn rows_of<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    width: usize,
    source: &str,
) -> Result<Vec<&'a [u8]>> {
    let rows = lines.take(limits::GRID_SIDE + 1).map(|(number, line)| {
        if !line.is_ascii() || line.len() != width {
            fail!("line {number}: expected {width} ASCII cells, as {source}, in {}", quoted(line));
        }
        Ok(line.as_bytes())
    });
    rows.collect()
}

fn byte_set(bytes: &[u8]) -> [bool; 256] {
    std::array::from_fn(|byte| bytes.contains(&(byte as u8)))
}

pub(crate) fn write_moving_ai(grid: &Grid, is_water: impl Fn(usize, usize) -> bool) -> String {
    let (width, height) = cells::size(grid);
    format!("type octile\nheight {height}\nwidth {width}\nmap\n")
        + &write_rows(grid, |x, y| if is_water(x, y) { 'W' } else { '@' })
}

pub(crate) fn write_rows(grid: &Grid, blocked: impl Fn(usize, usize) -> char) -> String {
    let (width, height) = cells::size(grid);
    let mut text = String::with_capacity((width + 1) * height);
    for y in 0..height {
        text.extend((0..width).map(|x| if grid.is_free((x, y)) { '.' } else { blocked(x, y) }));
        text.push('\n');
    }
    text
}
