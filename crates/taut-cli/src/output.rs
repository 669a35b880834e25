//! Results on standard output, and everything else on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use taut_cli::answers::Outcome;

use crate::options::{ReportFormat, TableFormat};

/// Writes to standard output. A reader that has seen enough and closed its pipe is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// Writes a line to standard error, if it can.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn note_on(file: &Path, notes: &[String]) {
    notes.iter().for_each(|note| tell(format_args!("note: {}: {note}", file.display())));
}

/// A bar that shows only on a terminal, and leaves no trace.
pub fn progress(task: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(task)
        .with_finish(ProgressFinish::AndClear)
}

/// The cells `status` and `length`.
pub fn outcome_cells(outcome: Outcome) -> [Value; 2] {
    [outcome.err().unwrap_or("found").into(), outcome.ok().into()]
}

/// Prints named values as aligned lines or as one JSON object.
pub fn report(format: ReportFormat, fields: &[(&str, Value)]) -> Result<()> {
    print(|out| {
        if format == ReportFormat::Json {
            write_object(out, fields.iter().map(|(name, value)| (*name, value)))?;
            return writeln!(out);
        }
        let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let mut given = fields.iter().filter(|(_, value)| !value.is_null());
        given.try_for_each(|(name, value)| writeln!(out, "{name:width$}  {}", plain(value)))
    })
}

/// Prints rows as CSV with a header, or as a JSON array of objects.
pub fn table<const N: usize>(
    format: TableFormat,
    names: [&str; N],
    rows: impl Iterator<Item = [Value; N]>,
) -> Result<()> {
    print(|out| {
        if format == TableFormat::Json {
            write!(out, "[")?;
            for (index, row) in rows.enumerate() {
                writeln!(out, "{}", if index == 0 { "" } else { "," })?;
                write_object(out, names.into_iter().zip(&row))?;
            }
            return writeln!(out, "\n]");
        }
        let unwrapped = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(names).map_err(unwrapped)?;
        for row in rows {
            csv.write_record(row.map(spreadsheet_cell)).map_err(unwrapped)?;
        }
        csv.flush()
    })
}

fn write_object<'a>(
    out: &mut dyn Write,
    fields: impl Iterator<Item = (&'a str, &'a Value)>,
) -> io::Result<()> {
    write!(out, "{{")?;
    for (index, (name, value)) in fields.enumerate() {
        write!(out, "{}\"{name}\":{value}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "}}")
}

/// A value without JSON's quotes and brackets. A pair is written as on the command line.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or(f64::NAN).to_string(),
        Value::Array(items) => {
            let separator = if items.iter().all(Value::is_number) { "," } else { " " };
            items.iter().map(plain).collect::<Vec<_>>().join(separator)
        }
        other => other.to_string(),
    }
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
fn spreadsheet_cell(value: Value) -> String {
    match value {
        Value::String(text)
            if text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err() =>
        {
            format!("'{text}")
        }
        Value::String(text) => text,
        other => plain(&other),
    }
}
