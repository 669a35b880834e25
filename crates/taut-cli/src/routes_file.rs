//! The GeoJSON that `batch` and `matrix` make of their rows.

use std::path::Path;

use anyhow::{Result, ensure};
use taut_formats::{Encoded, MapExt};
use taut_map::{Map, Properties, Route};

use crate::output::{self, TableFormat};

/// Fails, before any search, if the file is no GeoJSON or is an input. An input is what it holds,
/// such as "queries", and its file.
pub fn check(map: &Map, target: &Path, inputs: &[(&str, &Path)]) -> Result<()> {
    map.check_overwrite(target)?;
    for (content, file) in inputs {
        ensure!(
            !target.canonicalize().is_ok_and(|target| Some(target) == file.canonicalize().ok()),
            "{}: the {content} were read from this file; choose another name",
            file.display()
        );
    }
    taut_formats::encode_routes(map, target, [])?;
    Ok(())
}

/// Writes the features to the file if there is one, and prints them if the format is GeoJSON.
pub fn write(
    map: &Map,
    features: impl IntoIterator<Item = (Properties, Option<Route>)>,
    target: Option<&Path>,
    format: TableFormat,
) -> Result<()> {
    let text = taut_formats::routes_as_geojson(map, features);
    if let Some(target) = target {
        let mut files = Encoded::default();
        files.push(target, text.clone());
        files.save()?;
    }
    if format == TableFormat::Geojson {
        output::print(|out| out.write_all(text.as_bytes()))?;
    }
    Ok(())
}
