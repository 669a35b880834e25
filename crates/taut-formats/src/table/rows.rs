//! Finds the separator and the first row of every CSV input.

use csv::{ReaderBuilder, StringRecord};

use super::number::{Notation, is_number};
use crate::error::{Result, fail};
use crate::limits;

/// Commas come after the others because they may be decimal marks.
const SEPARATORS: [u8; 5] = [b';', b'\t', b'|', b',', b' '];
/// How many rows may stand above a table.
const TITLE_ROWS: usize = 100;

/// Rows of cells, from the first row that a reader recognises.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    text: &'a str,
    separator: u8,
    /// The number of rows above the table that are not blank.
    pub titles: usize,
}

/// A row that is neither blank nor a comment.
pub(crate) struct Row {
    pub line: usize,
    record: StringRecord,
    /// Runs of spaces are one separator.
    pub is_spaced: bool,
    /// Whether its first cell is in quotes.
    pub is_quoted: bool,
}

impl Row {
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.record.iter().map(str::trim).filter(|cell| !(self.is_spaced && cell.is_empty()))
    }

    /// Whether it begins with a `#` that is no cell, as NumPy's header does.
    pub fn is_comment(&self) -> bool {
        self.is_spaced && !self.is_quoted && self.cells().next() == Some("#")
    }

    /// The number of cells up to the last one that is filled.
    pub fn width(&self) -> usize {
        self.cells().rev().skip_while(|cell| cell.is_empty()).count()
    }
}

impl<'a> Table<'a> {
    /// The table that starts highest in the text, under any separator.
    pub fn find(text: &'a str, starts_table: impl Fn(&Row) -> bool) -> Option<Self> {
        let start = &text[..text.floor_char_boundary(2 * limits::LINE_BYTES)];
        let tables = SEPARATORS.into_iter().filter_map(|separator| {
            let rows = Self { text: start, separator, titles: 0 }.rows().take(TITLE_ROWS);
            let (titles, first) = rows.enumerate().find(|(_, row)| starts_table(row))?;
            // Under the wrong separator, a whole line is one cell.
            Some(((first.width() == 1, first.line), Self { text, separator, titles }))
        });
        tables.min_by_key(|(rank, _)| *rank).map(|(_, table)| table)
    }

    pub fn rows(self) -> impl Iterator<Item = Row> + 'a {
        self.all_rows().filter(|row| row.width() > 0).skip(self.titles)
    }

    /// The rows from the top of the text, with those that have nothing but separators.
    pub fn all_rows(self) -> impl Iterator<Item = Row> + 'a {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true);
        // Records of any length, from text in memory, cannot fail to be read.
        let records = builder.from_reader(self.text.as_bytes()).into_records().flatten();
        let bytes = self.text.as_bytes();
        let has_line_feeds = self.text.contains('\n');
        let rows = records.map(move |record| {
            // A record's position is before the line ends that precede it.
            let (line, start) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
            let ends = bytes.iter().skip(start as usize).take_while(|byte| b"\r\n".contains(byte));
            let line = line as usize + ends.clone().filter(|byte| **byte == b'\n').count();
            let counted = record.position().filter(|_| !has_line_feeds);
            let line = counted.map_or(line, |at| at.record() as usize + 1);
            let is_quoted = bytes.get(start as usize + ends.count()) == Some(&b'"');
            Row { line, record, is_spaced: self.separator == b' ', is_quoted }
        });
        let is_content = |row: &Row| match row.width() {
            0 => row.cells().count() > 1,
            1 => !row.cells().any(|cell| cell.starts_with('#')),
            _ => true,
        };
        rows.filter(is_content)
    }

    /// The rows above the table.
    pub fn title_rows(self) -> impl Iterator<Item = Row> + 'a {
        Self { titles: 0, ..self }.rows().take(self.titles)
    }

    /// Fails if a quote is never closed, so that a cell has taken in all the rows below it.
    pub fn check_quotes(self, row: &Row) -> Result<()> {
        let last = row.record.iter().next_back().unwrap_or_default();
        // Quotes that were doubled are single in a cell, so only what follows them is compared.
        let end = last.rsplit('"').next().unwrap_or_default();
        if last.trim_end().contains(['\r', '\n']) && !end.is_empty() && self.text.ends_with(end) {
            fail!("a quote is never closed");
        }
        Ok(())
    }

    /// How the table writes numbers, judged by the cells that `is_numeric` picks by column.
    pub fn notation(self, is_numeric: impl Fn(usize) -> bool) -> Notation {
        let mut notation = Notation::default();
        notation.has_semicolons = self.separator == b';';
        for row in self.rows() {
            let cells = row.cells().enumerate().filter(|(column, _)| is_numeric(*column));
            cells
                .filter(|(_, cell)| cell.contains(['.', ',']) && is_number(cell))
                .for_each(|(_, cell)| notation.observe(cell));
        }
        notation
    }
}
