//! The scene file, which the facade encodes, within the limits for files.

use taut_map::Map;

use crate::error::Result;
use crate::limits;
use crate::options::Options;

/// Whether a JSON text starts as taut writes a scene.
pub(crate) fn starts_scene(bytes: &[u8]) -> bool {
    /// Room for the first member, however it is indented.
    const HEAD_BYTES: usize = 200;
    let head = crate::text::decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
    head.replace(char::is_whitespace, "").starts_with(r#"{"format":"taut-scene""#)
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Map> {
    limits::check_marks(text, b'[')?;
    let mut map = Map::from_scene(text)?;
    for number in Vec::from_iter(map.floors().map(|(number, _)| number)) {
        let floor = map.floor_mut(number)?;
        if let Some(grid) = floor.grid() {
            limits::check_grid(grid.width(), grid.height())?;
        }
        let unknown = Vec::from_iter(floor.unknown_cells().filter(|_| options.unknown_free));
        if let Some(grid) = floor.grid_mut().filter(|_| !unknown.is_empty()) {
            unknown.into_iter().try_for_each(|cell| grid.set_blocked(cell, false))?;
            floor.mark_unknown(|_, _| false)?;
            let (omitted, what) = (&mut map.origin_mut().omitted, "which cells are unknown");
            omitted.retain(|known| known != what);
            omitted.push(what.into());
        }
    }
    Ok(map)
}
