//! Whether a map may be written over a file that it was read from.

use std::path::Path;

use taut_map::Map;

use super::Encoded;
use super::target::Target;
use crate::error::Result;
use crate::format::Format;
use crate::format::image::Pixels;
use crate::format::matrix::COSTS_LINE;
use crate::load::Loader;
use crate::{files, text};

pub(super) fn is_source(map: &Map, path: &Path) -> bool {
    files::identity(path).is_some_and(|path| map.origin().files.contains(&path))
}

/// What the file at `path` holds, and the map's new copy would not.
pub(super) fn omissions<'a>(map: &'a Map, path: &Path, copy: &Encoded) -> Result<Vec<&'a str>> {
    let unread = map.origin().omitted.iter().map(String::as_str);
    let mut omitted = Vec::from_iter(copy.omitted.iter().copied().chain(unread));
    if omitted.is_empty() {
        let old = files::read(path)?;
        // A standalone copy has that line again, if it needs it.
        let cells = old.strip_prefix(COSTS_LINE.as_bytes()).filter(|_| copy.is_standalone);
        let cells = cells.unwrap_or(&old);
        let format = Format::of(&files::extension(path), &old).ok();
        let is_main_file = files::identity(path).as_ref() == map.origin().files.first();
        omitted.extend(match (Target::named(path), format) {
            (Some(Target::Scene), Some(Format::Scene))
            | (Some(Target::GeoJson), Some(Format::GeoJson))
            | (Some(Target::Wkt), Some(Format::Wkt))
            | (Some(Target::Ros), Some(Format::Ros)) => None,
            // A ROS map's image, whose reader has said what it left out.
            (Some(Target::Image(_)), _) if !is_main_file && map.scale().is_some() => None,
            (Some(target), _) if target.is_plain_grid() && has_only_cells(target, path, cells) => {
                None
            }
            (Some(Target::Image(_)), _) => Some("its colours and grey levels"),
            _ => Some("its own symbols, titles or layout"),
        });
    }
    Ok(omitted)
}

/// Whether a file of a grid says no more than the grid does: writing its grid gives it back.
fn has_only_cells(target: Target, path: &Path, old: &[u8]) -> bool {
    if let Target::Image(_) = target {
        return Pixels::decode(old).is_ok_and(|pixels| pixels.has_only(&[u8::MIN, u8::MAX]));
    }
    let is_given_back = |costs: bool| {
        let map = Loader::new().costs(costs).read(path, old).ok()?;
        let (_, new) = target.write(&map, path).ok()?.files.pop()?;
        let (old, new) = (text::decode(old), text::decode(&new));
        Some(text::lines(&old).map(|(_, line)| line).eq(text::lines(&new).map(|(_, line)| line)))
    };
    is_given_back(false) == Some(true)
        || target == Target::Matrix && is_given_back(true) == Some(true)
}
