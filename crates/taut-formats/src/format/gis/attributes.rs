//! A shapefile's table of attributes, in dBASE's format.

use std::io::Cursor;
use std::ops::Range;

use serde_json::Value;
use shapefile::dbase::encoding::EncodingRs;
use shapefile::dbase::{self, FieldIndex, FieldType, FieldValue};
use taut_map::Properties;

use crate::error::{Error, Result, fail};
use crate::text;

/// Whole numbers up to this are exact as `f64`.
const EXACT: f64 = (1u64 << 53) as f64;

pub(super) struct Attributes<'a> {
    table: dbase::File<Cursor<&'a [u8]>>,
    fields: Vec<Field>,
    /// The bytes of all the rows, and the size of each.
    rows: (&'a [u8], usize),
    /// Whether a `.cpg` file named the encoding.
    has_code_page: bool,
}

struct Field {
    name: String,
    kind: FieldType,
    /// Its bytes in a row.
    place: Range<usize>,
}

impl<'a> Attributes<'a> {
    /// `code_page` is the content of the `.cpg` file. Without one, the table's header tells.
    pub fn open(bytes: &'a [u8], code_page: Option<&[u8]>) -> Result<Self> {
        let encoding = code_page.and_then(|name| encoding_named(&text::decode(name)));
        let table = match encoding {
            Some(known) => {
                dbase::File::open_with_encoding(Cursor::new(bytes), EncodingRs::from(known))
            }
            None => dbase::File::open(Cursor::new(bytes)).or_else(|_| {
                dbase::File::open_with_encoding(Cursor::new(bytes), dbase::UnicodeLossy)
            }),
        };
        let table = table.map_err(damaged)?;
        // A row starts with its mark of deletion.
        let mut end = 1;
        let fields = Vec::from_iter(table.fields().iter().map(|field| {
            let place = end..end + usize::from(field.length());
            end = place.end;
            Field { name: field.name().to_owned(), kind: field.field_type(), place }
        }));
        let rows = rows_in(bytes, table.num_records(), end)?;
        Ok(Self { table, fields, rows, has_code_page: encoding.is_some() })
    }

    pub fn len(&self) -> usize {
        self.table.num_records()
    }

    /// `None` for a row that is marked as deleted.
    pub fn row(&mut self, index: usize) -> Result<Option<Properties>> {
        let Some(mut row) = self.table.record(index) else {
            fail!("the .dbf file has fewer rows than there are shapes");
        };
        if row.is_deleted().map_err(damaged)? {
            return Ok(None);
        }
        let bytes = &self.rows.0[index * self.rows.1..];
        let property = |(index, Field { name, kind, place }): (usize, &Field)| {
            let value = match row.read_field(FieldIndex(index)) {
                // The crate rounds long whole numbers, and keeps an `f32` of ArcGIS's doubles.
                Ok(FieldValue::Numeric(Some(_)) | FieldValue::Float(Some(_))) => {
                    number_in(&String::from_utf8_lossy(&bytes[place.clone()]))
                }
                // A missing date is written as zeros, and a memo is in yet another file.
                Err(_) if matches!(kind, FieldType::Date | FieldType::Memo) => Value::Null,
                value => json(value.map_err(damaged)?),
            };
            let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
            if !self.has_code_page && (is_garbled(name) || value.as_str().is_some_and(is_garbled)) {
                fail!("the .dbf file's encoding is unknown; name it in a .cpg file, such as 1252");
            }
            Ok((name.clone(), value))
        };
        self.fields.iter().enumerate().map(property).collect::<Result<_>>().map(Some)
    }
}

fn damaged(error: dbase::Error) -> Error {
    Error::new(error).at("not a whole .dbf file")
}

/// The header's sizes must agree with its fields and with the file, since the crate trusts them.
fn rows_in(bytes: &[u8], count: usize, least_size: usize) -> Result<(&[u8], usize)> {
    let size_at = |at: usize| {
        bytes.get(at..at + 2).map_or(0, |it| usize::from(it[0]) | usize::from(it[1]) << 8)
    };
    let (header, row) = (size_at(8), size_at(10));
    match bytes.get(header..).and_then(|rows| rows.get(..row.saturating_mul(count))) {
        Some(rows) if row >= least_size => Ok((rows, row)),
        _ => fail!("not a whole .dbf file: it is too short for the rows that its header gives"),
    }
}

/// From a name such as `UTF-8`, or a number such as `1252`, `ANSI 1251` or `88591`.
fn encoding_named(name: &str) -> Option<&'static encoding_rs::Encoding> {
    let name = name.split_whitespace().next_back()?;
    let label = match (name.parse::<u32>(), name.strip_prefix("8859")) {
        (_, Some(part)) => format!("iso-8859-{}", part.trim_start_matches('-')),
        (Ok(number), None) => return codepage::to_encoding(number.try_into().ok()?),
        (Err(_), None) => name.to_owned(),
    };
    encoding_rs::Encoding::for_label(label.as_bytes())
}

fn number_in(field: &str) -> Value {
    let digits = field.trim_matches([' ', '\0']);
    let decimal = |_| json(FieldValue::Numeric(digits.parse().ok()));
    digits.parse::<i64>().map_or_else(decimal, Value::from)
}

fn json(value: FieldValue) -> Value {
    let number = |number: f64| match number.fract() == 0.0 && number.abs() <= EXACT {
        true => Value::from(number as i64),
        false => Value::from(number),
    };
    let date = |it: dbase::Date| format!("{:04}-{:02}-{:02}", it.year(), it.month(), it.day());
    match value {
        FieldValue::Character(text) => text.into(),
        FieldValue::Memo(text) => text.into(),
        FieldValue::Logical(flag) => flag.into(),
        FieldValue::Integer(whole) => whole.into(),
        FieldValue::Numeric(value) => value.map(number).into(),
        FieldValue::Currency(value) | FieldValue::Double(value) => number(value),
        FieldValue::Float(value) => value.into(),
        FieldValue::Date(value) => value.map(date).into(),
        FieldValue::DateTime(value) => {
            let time = value.time();
            let [hours, minutes, seconds] = [time.hours(), time.minutes(), time.seconds()];
            format!("{}T{hours:02}:{minutes:02}:{seconds:02}", date(value.date())).into()
        }
    }
}
