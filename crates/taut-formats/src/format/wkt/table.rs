//! Tables that have a column of WKT or WKB among others.

use taut_map::{Feature, FeatureGeometry};

use super::parser::{Parser, is_null, names_geometry, starts_geometry};
use crate::error::{Error, Result, fail, quoted};
use crate::role::{Role, role_of};
use crate::shapes::Shapes;
use crate::table::{Row, Table};

/// What GIS programs and databases call the column of geometries. The name counts where the
/// content leaves a choice.
const COLUMN_NAMES: [&str; 7] =
    ["wkt", "geometry", "geom", "the_geom", "wkt_geom", "st_astext", "shape"];
/// The rows in which the columns of geometries are looked for.
const SAMPLE_ROWS: usize = 100;

pub(crate) struct GeometryTable<'a> {
    /// From its header, if it has one.
    table: Table<'a>,
    header: Option<Row>,
}

impl<'a> GeometryTable<'a> {
    pub fn find(text: &'a str) -> Option<Self> {
        let is_row = |row: &Row| row.cells().count() > 1 && !row.is_spaced;
        let has_name = |row: &Row| row.width() > 1 && row.cells().any(is_column_name);
        if let Some(table) = Table::find(text, |row| is_row(row) && has_name(row)) {
            return Some(Self { table, header: table.rows().next() });
        }
        // Parts of one line of WKT are not cells.
        let is_split = |row: &Row| row.cells().any(|cell| is_srid(cell) || !is_balanced(cell));
        let has_geometry = |row: &Row| row.cells().any(names_geometry) && !is_split(row);
        let mut table = Table::find(text, |row| is_row(row) && has_geometry(row))?;
        let first = table.rows().next()?;
        let column = first.cells().position(names_geometry)?;
        let is_header = |row: &Row| {
            let is_name = |cell| !is_null(cell) && !starts_geometry(cell) && !is_rule(cell);
            row.cells().count() >= first.width() && row.cells().nth(column).is_some_and(is_name)
        };
        let header = table.title_rows().enumerate().filter(|(_, row)| is_header(row)).last();
        let is_data = |row: &Row| is_row(row) && row.cells().nth(column).is_some_and(is_null);
        table.titles = match &header {
            Some((titles, _)) => *titles,
            // Several geometries on a line, or one with a comment after it, are a list.
            None if column == 0 => return None,
            None => {
                let is_first = |row: Row| is_data(&row) || row.cells().any(starts_geometry);
                table.title_rows().position(is_first).unwrap_or(table.titles)
            }
        };
        Some(Self { table, header: header.map(|(_, row)| row) })
    }

    /// Reads the other columns as properties, and returns the number of lines above the table.
    pub(super) fn read(&self, parser: &mut Parser, shapes: &mut Shapes) -> Result<usize> {
        if let Some(row) = self.table.title_rows().find(|row| row.cells().any(starts_geometry)) {
            fail!("line {}: there is a geometry above the table's header", row.line);
        }
        let names = self.names()?;
        let column = self.geometry_column(&names)?;
        let radius = names.iter().position(|name| name.eq_ignore_ascii_case("radius"));
        let notation = self.table.notation(|index| Some(index) == radius);
        let mut read_row = |row: &Row| {
            self.table.check_quotes(row)?;
            let cell = row.cells().nth(column).filter(|cell| !is_null(cell));
            let geometry = cell.map(|cell| geometry_in(cell, parser)).transpose()?.flatten();
            if row.width() > names.len() {
                fail!("the row has {} cells, and the table {} columns", row.width(), names.len());
            }
            let mut feature = Feature::default();
            for (index, (name, cell)) in names.iter().zip(row.cells()).enumerate() {
                let value = match cell {
                    "" | "\\N" | "NULL" => continue,
                    _ if index == column || Some(index) == radius && is_null(cell) => continue,
                    _ if Some(index) == radius => {
                        let plain = notation.plain(cell).unwrap_or(cell.into());
                        plain.parse().map_or_else(|_| plain.into(), serde_json::Value::Number)
                    }
                    _ => cell.into(),
                };
                feature.properties.insert(name.clone(), value);
            }
            if self.header.is_none() {
                check_unnamed(&feature, geometry.as_ref())?;
            }
            shapes.add_feature(feature, geometry)
        };
        self.rows().try_for_each(|row| read_row(&row).map_err(|e: Error| e.on_line(row.line)))?;
        Ok(self.table.titles)
    }

    /// Without the header, and the rule that psql draws under it.
    fn rows(&self) -> impl Iterator<Item = Row> {
        let rows = self.table.rows().skip(self.header.iter().count());
        rows.filter(|row| !row.cells().all(is_rule))
    }

    /// A column that has no name is called by its number.
    fn names(&self) -> Result<Vec<String>> {
        let given = match &self.header {
            Some(header) => header.cells().collect(),
            None => vec![""; self.rows().next().map_or(0, |row| row.cells().count())],
        };
        let mut seen = std::collections::HashSet::new();
        let name = |(number, name): (usize, &str)| match name.to_lowercase() {
            key if !name.is_empty() && seen.insert(key.clone()) => Ok(name.to_owned()),
            key if key == "role" || key == "radius" => fail!("two columns are named {key}"),
            _ if name.is_empty() => Ok(format!("column_{number}")),
            _ => Ok(format!("{name}_{number}")),
        };
        (1..).zip(given).map(name).collect()
    }

    fn geometry_column(&self, names: &[String]) -> Result<usize> {
        let mut has_geometry = vec![false; names.len()];
        for row in self.rows().take(SAMPLE_ROWS) {
            has_geometry
                .iter_mut()
                .zip(row.cells())
                .for_each(|(it, cell)| *it |= names_geometry(cell));
        }
        let found = Vec::from_iter((0..names.len()).filter(|column| has_geometry[*column]));
        let choices = if found.is_empty() { (0..names.len()).collect() } else { found };
        let named = Vec::from_iter(choices.iter().filter(|&&it| is_column_name(&names[it])));
        match (&choices[..], &named[..]) {
            ([column], _) | (_, &[column]) => Ok(*column),
            _ => {
                let names = Vec::from_iter(choices.iter().take(5).map(|it| quoted(&names[*it])));
                fail!(
                    "the geometry could be in any of the columns {}; name only one \"geometry\"",
                    names.join(", ")
                )
            }
        }
    }
}

fn geometry_in(cell: &str, outer: &mut Parser) -> Result<Option<FeatureGeometry>> {
    let (mut parser, mut all) = (Parser::new(cell), Vec::new());
    parser.srid = outer.srid;
    parser.geometries(false, |geometry| {
        all.extend(geometry);
        Ok(())
    })?;
    outer.srid = parser.srid;
    Ok(if all.len() > 1 { Some(FeatureGeometry::Collection(all)) } else { all.pop() })
}

/// Without a header, nothing says which column is a role or a radius.
fn check_unnamed(feature: &Feature, geometry: Option<&FeatureGeometry>) -> Result<()> {
    let is_boundary = |value: &serde_json::Value| {
        let mut trial = Feature::default();
        trial.set("role", value.clone());
        matches!(role_of(&trial), Ok(Some(Role::Boundary)))
    };
    let is_point = matches!(geometry, Some(FeatureGeometry::Point(_)));
    if feature.properties.values().any(is_boundary) || is_point && feature.properties.len() > 1 {
        fail!("the row may have a role or a radius, so the table needs a header that names them");
    }
    Ok(())
}

fn is_column_name(cell: &str) -> bool {
    COLUMN_NAMES.iter().any(|name| cell.eq_ignore_ascii_case(name))
}

fn is_rule(cell: &str) -> bool {
    cell.starts_with("--") && cell.bytes().all(|byte| b"-+".contains(&byte))
}

fn is_srid(cell: &str) -> bool {
    let head = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    head.get(head.len().saturating_sub(5)..).is_some_and(|end| end.eq_ignore_ascii_case("SRID="))
}

fn is_balanced(cell: &str) -> bool {
    !names_geometry(cell) || cell.matches('(').count() == cell.matches(')').count()
}
