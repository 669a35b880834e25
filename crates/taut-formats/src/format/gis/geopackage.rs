//! GeoPackage: an SQLite database with a table for each layer.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags, Row};
use serde_json::Value;
use taut_map::{Crs, Feature, FeatureGeometry, Map};

use super::layers;
use crate::error::{Error, Result, fail, quoted};
use crate::format::wkb;
use crate::shapes::Shapes;
use crate::source::Source;

const SIGNATURE: &[u8] = b"SQLite format 3\0";
/// Where the header says how the file is journalled: 1 for rollback, 2 for a write-ahead log.
const JOURNAL_MODE: std::ops::Range<usize> = 18..20;
/// A layer may be a view, whose query need never end. Reading a table takes a step or two for
/// each byte of it at most.
const STEPS_PER_BYTE: usize = 16;
const STEPS_PER_CHECK: i32 = 1 << 16;
const LEAST_CHECKS: usize = 1 << 10;

struct Layer {
    table: String,
    column: String,
    crs: Option<Crs>,
}

pub(crate) fn read(bytes: &[u8], source: &Source) -> Result<Map> {
    if !bytes.starts_with(SIGNATURE) {
        fail!("not a GeoPackage: it does not start as an SQLite database does");
    }
    // SQLite counts the pages, but fills one that is cut short with zeros.
    if !bytes.len().is_multiple_of(page_size(bytes)) {
        fail!("not a whole GeoPackage: it ends in the middle of a page");
    }
    let database = open(bytes, source).map_err(damaged)?;
    let all = list_layers(&database).map_err(damaged)?;
    if all.is_empty() {
        fail!("the GeoPackage has no layer of features");
    }
    let names = Vec::from_iter(all.iter().map(|layer| layer.table.clone()));
    let mut shapes = Shapes::of(source.options);
    for index in layers::choose(&names, &source.options.layers)? {
        let read = read_layer(&database, &all[index], &mut shapes);
        read.map_err(|error| error.at(format_args!("layer {}", quoted(&names[index]))))?;
    }
    shapes.into_geographic_map(source.options.units)
}

fn page_size(bytes: &[u8]) -> usize {
    match bytes[SIGNATURE.len()..] {
        [0, 1, ..] => 1 << 16,
        [high, low, ..] => u16::from_be_bytes([high, low]).into(),
        _ => 0,
    }
}

fn damaged(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::OperationInterrupted) => {
            Error::new("a view takes too long for the file's size; export it as a table")
        }
        _ => Error::new(error).at("not a whole GeoPackage"),
    }
}

fn open(bytes: &[u8], source: &Source) -> rusqlite::Result<Connection> {
    let mut log = source.name.as_os_str().to_owned();
    log.push("-wal");
    let log_bytes = source.size_on_disk(log.as_ref()).unwrap_or(0);
    // While QGIS has the file open, the edits that it has saved are in the log beside it.
    let mut database = if log_bytes > 0 {
        Connection::open_with_flags(source.name, OpenFlags::SQLITE_OPEN_READ_ONLY)?
    } else {
        // A database in memory can have no log.
        let (head, rest) = bytes.split_at(JOURNAL_MODE.end.min(bytes.len()));
        let mut head = head.to_vec();
        head.iter_mut().skip(JOURNAL_MODE.start).for_each(|mode| *mode = 1);
        let mut database = Connection::open_in_memory()?;
        let content = std::io::Read::chain(&head[..], rest);
        database.deserialize_read_exact(MAIN_DB, content, bytes.len(), true)?;
        database
    };
    database.pragma_update(None, "trusted_schema", false)?;
    let steps = STEPS_PER_BYTE.saturating_mul(bytes.len() + log_bytes as usize);
    let mut checks = 0..LEAST_CHECKS + steps / STEPS_PER_CHECK as usize;
    database.progress_handler(STEPS_PER_CHECK, Some(move || checks.next().is_none()))?;
    Ok(database)
}

fn list_layers(database: &Connection) -> rusqlite::Result<Vec<Layer>> {
    // A package of tiles alone need not have the table of geometry columns.
    let features = "SELECT 1 FROM gpkg_contents WHERE data_type = 'features'";
    if !database.prepare(features)?.exists([])? {
        return Ok(Vec::new());
    }
    let mut query = database.prepare(
        "SELECT table_name, column_name, srs_id, organization, organization_coordsys_id, definition
         FROM gpkg_geometry_columns LEFT JOIN gpkg_spatial_ref_sys USING (srs_id) ORDER BY 1",
    )?;
    let layer =
        |row: &Row| Ok(Layer { table: row.get(0)?, column: row.get(1)?, crs: crs_in(row)? });
    query.query_map([], layer)?.collect()
}

/// The ids 0 and -1 stand for an undefined system. So does one that GDAL adds under its own name.
fn crs_in(row: &Row) -> rusqlite::Result<Option<Crs>> {
    let (id, code): (i64, Option<i64>) = (row.get(2)?, row.get(4)?);
    let [authority, definition] = [row.get::<_, Option<String>>(3)?, row.get(5)?];
    let authority = authority.unwrap_or_default().to_ascii_uppercase();
    let is_defined = |text: &String| text.contains('[') && !text.contains("\"Undefined");
    Ok(match (authority.as_str(), code) {
        _ if id <= 0 => None,
        ("EPSG" | "ESRI", Some(code)) => Some(Crs::new(&format!("{authority}:{code}"))),
        _ => definition.filter(is_defined).map(|text| Crs::new(&text)),
    })
}

fn read_layer(database: &Connection, layer: &Layer, shapes: &mut Shapes) -> Result<()> {
    layer.crs.iter().try_for_each(|crs| shapes.declare(crs.clone()))?;
    let table = layer.table.replace('"', "\"\"");
    let mut query = database.prepare(&format!("SELECT * FROM \"{table}\"")).map_err(damaged)?;
    let columns = columns_of(database, layer).map_err(damaged)?;
    if !columns.iter().any(|(_, kind)| *kind == Column::Geometry) {
        fail!("there is no column {}", quoted(&layer.column));
    }
    let mut rows = query.query([]).map_err(damaged)?;
    let mut number = 0;
    while let Some(row) = rows.next().map_err(damaged)? {
        number += 1;
        read_row(row, &columns, shapes).map_err(|error| error.at(format_args!("row {number}")))?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Geometry,
    Id,
    Boolean,
    Other,
}

/// The columns that `*` selects.
fn columns_of(database: &Connection, layer: &Layer) -> rusqlite::Result<Vec<(String, Column)>> {
    let column = |row: &Row| {
        let (name, kind): (String, String) = (row.get(0)?, row.get(1)?);
        let kind = match row.get(2)? {
            _ if name.eq_ignore_ascii_case(&layer.column) => Column::Geometry,
            1 => Column::Id,
            _ if kind.eq_ignore_ascii_case("BOOLEAN") => Column::Boolean,
            _ => Column::Other,
        };
        Ok((name, kind))
    };
    let query = "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden != 1 ORDER BY cid";
    database.prepare(query)?.query_map([&layer.table], column)?.collect()
}

fn read_row(row: &Row, columns: &[(String, Column)], shapes: &mut Shapes) -> Result<()> {
    let (mut feature, mut geometry) = (Feature::default(), None);
    for (index, (name, kind)) in columns.iter().enumerate() {
        let value = match (row.get_ref(index).map_err(damaged)?, kind) {
            (ValueRef::Null, Column::Geometry) => continue,
            (ValueRef::Blob(blob), Column::Geometry) => {
                geometry = Some(geometry_in(blob)?);
                continue;
            }
            (_, Column::Geometry) => fail!("the geometry is not binary"),
            (ValueRef::Null, _) => Value::Null,
            (ValueRef::Integer(flag), Column::Boolean) => (flag != 0).into(),
            (ValueRef::Integer(number), _) => number.into(),
            (ValueRef::Real(number), _) => number.into(),
            (ValueRef::Text(text), _) => String::from_utf8_lossy(text).into(),
            (ValueRef::Blob(blob), _) => hex::encode(blob).into(),
        };
        match kind {
            Column::Id => feature.id = Some(value),
            _ => drop(feature.properties.insert(name.clone(), value)),
        }
    }
    shapes.add_feature(feature, geometry)
}

/// WKB after a header of `GP`, a version, flags, the system's id and an envelope.
fn geometry_in(blob: &[u8]) -> Result<FeatureGeometry> {
    /// The flag of a type that an extension defines.
    const EXTENDED: u8 = 1 << 5;
    /// By bits 1 to 3 of the flags.
    const ENVELOPE_BYTES: [usize; 5] = [0, 32, 48, 48, 64];
    let [b'G', b'P', 0, flags, _, _, _, _, rest @ ..] = blob else {
        fail!("the geometry does not have a GeoPackage's header");
    };
    let envelope =
        ENVELOPE_BYTES.get(usize::from(flags >> 1 & 7)).filter(|_| flags & EXTENDED == 0);
    match envelope.and_then(|bytes| rest.get(*bytes..)) {
        Some(body) => Ok(wkb::read(body)?.0),
        None => fail!("the geometry is cut short, or of a type that an extension defines"),
    }
}
