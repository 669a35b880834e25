//! Numbers as spreadsheets write them, with a decimal point or a decimal comma.

use std::borrow::Cow;

use crate::error::{Result, fail, quoted};

/// What a table's numbers show about its decimal mark.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notation {
    has_points: bool,
    has_commas: bool,
    /// Semicolons between cells are the sign of a country with decimal commas.
    pub has_semicolons: bool,
}

impl Notation {
    pub fn observe(&mut self, cell: &str) {
        if let Some((mark, true)) = last_mark(cell) {
            self.has_points |= mark == '.';
            self.has_commas |= mark == ',';
        }
    }

    pub fn parse(self, cell: &str) -> Result<f64> {
        self.plain(cell)?.parse().or_else(|_| fail!("{} is not a number", quoted(cell)))
    }

    /// The number with a decimal point and without grouping.
    pub fn plain(self, cell: &str) -> Result<Cow<'_, str>> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-+".contains(&byte);
        if !self.has_commas && cell.bytes().all(is_plain) {
            return Ok(cell.into());
        }
        let decimal = match (last_mark(cell), self.has_points, self.has_commas) {
            (Some((mark, true)), ..) => mark,
            (Some((',', _)), false, false) if self.has_semicolons => ',',
            (None, ..) | (_, true, false) | (Some(('.', _)), false, false) => '.',
            (Some((',', _)), false, true) => ',',
            _ => fail!(
                "{} could have a decimal mark or a thousands separator; \
                 write the file's numbers with one kind of decimal mark and no grouping",
                quoted(cell)
            ),
        };
        let cell = cell.replace('−', "-");
        let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, ""));
        let is_separator = |c: char| c.is_whitespace() || ".,'’".contains(c);
        if whole.contains(is_separator) && !is_grouped(whole.split(is_separator)) {
            fail!("{} is not a number", quoted(&cell));
        }
        let point = if cell.contains(decimal) { "." } else { "" };
        Ok(format!("{}{point}{fraction}", whole.replace(is_separator, "")).into())
    }
}

/// Whether a cell is a number in either notation.
pub(crate) fn is_number(cell: &str) -> bool {
    Notation { has_semicolons: true, ..Notation::default() }.parse(cell).is_ok()
}

/// Whether a cell is one of the words that programs write for a missing value.
pub(crate) fn is_missing(cell: &str) -> bool {
    const MISSING: [&str; 8] = ["na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-"];
    MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// A number's last point or comma, and whether it can only be a decimal mark.
fn last_mark(cell: &str) -> Option<(char, bool)> {
    let mark = cell.chars().rfind(|c| matches!(c, '.' | ','))?;
    Some((mark, !is_grouped(cell.split(mark))))
}

/// Whether these are the groups of a whole number, like 12 345 678.
fn is_grouped<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next().unwrap_or_default().trim_start_matches(['-', '+', '−']);
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first cell, read in the light of them all.
    fn first(cells: &[&str]) -> Option<f64> {
        let mut notation = Notation::default();
        cells.iter().for_each(|cell| notation.observe(cell));
        notation.parse(cells[0]).ok()
    }

    #[test]
    fn reads_either_decimal_mark() {
        for cell in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.5", "1,2345E3"] {
            assert_eq!(first(&[cell]), Some(1234.5), "{cell}");
        }
        assert_eq!(first(&["−0,125"]), Some(-0.125));
    }

    #[test]
    fn other_cells_settle_what_one_leaves_open() {
        assert_eq!(first(&["1.234"]), Some(1.234));
        assert_eq!(first(&["1,234", "0,5"]), Some(1.234));
        assert_eq!(first(&["1,234", "0.5"]), Some(1234.0));
    }

    #[test]
    fn refuses_to_guess() {
        for cells in
            [&["1,234"][..], &["1.234", "0,5"], &["1,234", "0,5", "0.5"], &["1 2"], &["1,2,3"]]
        {
            assert_eq!(first(cells), None, "{cells:?}");
        }
    }
}
