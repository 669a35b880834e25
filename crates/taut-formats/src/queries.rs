//! Files of queries: CSV, or a Moving AI scenario.

use std::path::Path;
use std::sync::Arc;

use taut::{Location, Point, Tags};

use crate::error::{Result, fail, quoted};
use crate::expected::{Expected, Precision};
use crate::link_properties::whole_floor;
use crate::scenario::{self, Entry, ScenarioMap};
use crate::table::{Columns, Record};
use crate::{files, text};

/// One query of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryRow {
    /// The row's own name. It is empty if only other rows have one, and `None` if no row has.
    pub id: Option<String>,
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The start. A coordinate that the row lacks is NaN.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// Whether its columns are named as longitude and latitude, and so may not be in a map's units.
    pub is_lonlat: bool,
    /// The agent's radius, if the row gives one.
    pub radius: Option<f64>,
    /// The tags that the row ignores.
    pub ignore: Tags,
    /// The floor of the start, if the row gives one.
    pub from_floor: Option<i32>,
    /// The floor of the goal.
    pub to_floor: Option<i32>,
    /// The right answer, if the row gives one.
    pub expected: Option<Expected>,
    /// In a scenario, the map that the row is for.
    pub map: Option<Arc<ScenarioMap>>,
}

impl QueryRow {
    /// The start and the goal, each on its floor if the row gives one.
    pub fn ends(&self) -> [Location; 2] {
        [(self.from, self.from_floor), (self.to, self.to_floor)]
            .map(|(point, floor)| floor.map_or(point.into(), |floor| Location::new(point, floor)))
    }
}

/// Reads a file as [`read_queries`] does.
pub fn open_queries(path: impl AsRef<Path>) -> Result<Vec<QueryRow>> {
    let path = path.as_ref();
    read_queries(&files::read(path)?).map_err(|error| error.in_file(path))
}

/// Reads a Moving AI scenario, or CSV with the columns `from_x,from_y,to_x,to_y` and optionally
/// `id`, `radius`, `ignore` (tags joined by `+`), `from_floor`, `to_floor`,
/// `expected_status` and `expected`.
pub fn read_queries(bytes: &[u8]) -> Result<Vec<QueryRow>> {
    let text = text::decode(bytes);
    let mut precision = Precision::default();
    let columns = Columns::find(
        &text,
        &["from_x", "from_y", "to_x", "to_y"],
        &["radius", "from_floor", "to_floor", "expected"],
        &["id", "ignore", "expected_status"],
    );
    let mut rows = match (columns, scenario::read(&text)) {
        (Err(_), Some(entries)) => scenario_rows(entries, &mut precision)?,
        (columns, _) => columns?.read(|record| csv_row(record, &mut precision))?,
    };
    keep_blank(rows.iter_mut().map(|row| &mut row.id).collect());
    for row in &mut rows {
        if let Some(expected) = &mut row.expected {
            expected.allow_for(precision, [row.from, row.to]);
        }
    }
    Ok(rows)
}

/// Rows without ids are known by their numbers, but among ids a number could be another row's.
pub(crate) fn keep_blank(ids: Vec<&mut Option<String>>) {
    if ids.iter().any(|id| id.is_some()) {
        ids.into_iter().for_each(|id| _ = id.get_or_insert_default());
    }
}

pub(crate) fn csv_row(record: &Record, precision: &mut Precision) -> Result<QueryRow> {
    let length = record.digits("expected")?;
    let tags = record.text("ignore")?.unwrap_or_default().split('+');
    let coordinate = |name| record.optional_number(name).map(|given| given.unwrap_or(f64::NAN));
    let floor = |name| match record.optional_number(name)?.map(|it| (it, whole_floor(it))) {
        Some((number, None)) => fail!("{name}: {number} is not a whole number"),
        given => Ok(given.and_then(|(_, floor)| floor)),
    };
    Ok(QueryRow {
        id: record.text("id")?.map(str::to_owned),
        line: record.row.line,
        from: Point::new(coordinate("from_x")?, coordinate("from_y")?),
        to: Point::new(coordinate("to_x")?, coordinate("to_y")?),
        is_lonlat: record.is_lonlat(),
        radius: record.optional_number("radius")?,
        ignore: tags.map(str::trim).filter(|tag| !tag.is_empty()).collect(),
        from_floor: floor("from_floor")?,
        to_floor: floor("to_floor")?,
        expected: Expected::parse(record.text("expected_status")?, length.as_deref(), precision)?,
        map: None,
    })
}

fn scenario_rows(
    entries: impl Iterator<Item = Result<Entry>>,
    precision: &mut Precision,
) -> Result<Vec<QueryRow>> {
    let (mut rows, mut first) = (Vec::new(), None);
    for entry in entries {
        let Entry { line, map, from, to, length } = entry?;
        let first = first.get_or_insert_with(|| Arc::new(map.clone()));
        if **first != map {
            let describe = |ScenarioMap { name, size: [width, height] }: &ScenarioMap| {
                format!("{} of {width} × {height}", quoted(name))
            };
            let (this, others) = (describe(&map), describe(first));
            fail!("line {line}: this row is for {this}, and those above for {others}; split them");
        }
        let status = length.is_none().then_some("unreachable");
        let expected = Expected::parse(status, length.as_deref(), precision)?;
        let map = Some(Arc::clone(first));
        rows.push(QueryRow {
            id: None,
            line,
            from,
            to,
            is_lonlat: false,
            radius: None,
            ignore: Tags::new(),
            from_floor: None,
            to_floor: None,
            expected,
            map,
        });
    }
    precision.has_short_root = rows.iter().all(|row| row.from.x.fract() == 0.0);
    Ok(rows)
}
