//! Files that open again with no options.

use std::path::Path;

use taut_map::Map;

use super::Encoded;
use super::target::Target;
use crate::error::{Error, Result, fail};
use crate::format::matrix;
use crate::load::Loader;

pub(super) fn encode(map: &Map, name: &Path) -> Result<Encoded> {
    let mut encoded = super::encode(map, name, true)?;
    let target = Target::of(map, name)?;
    if let Some(misreading) = encoded.misreading.take() {
        if target != Target::Matrix {
            fail!("{misreading} when the file is opened; write .taut instead");
        }
        encoded.notes.retain(|note| note != matrix::COSTS_NOTE);
        for (_, bytes) in &mut encoded.files {
            bytes.splice(..0, format!("{}\n", matrix::COSTS_LINE).into_bytes());
        }
    }
    encoded.is_standalone = true;
    // These two say everything that a reader would infer.
    if !matches!(target, Target::Scene | Target::GeoJson) {
        check_opens(&encoded)?;
    }
    Ok(encoded)
}

fn check_opens(encoded: &Encoded) -> Result<(), Error> {
    let Some(((name, bytes), others)) = encoded.files.split_last() else { return Ok(()) };
    let loader = others.iter().fold(Loader::new(), |all, it| all.companion(&it.0, &*it.1));
    if loader.read(name, bytes).is_err() {
        fail!("the file would not open again without options; write .taut instead");
    }
    Ok(())
}
