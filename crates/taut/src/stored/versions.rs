//! Reading the records of worlds and grids, which have two versions.

use serde::de::{self, SeqAccess};
use serde::{Deserialize, Deserializer};

/// The version that is written.
pub(super) const VERSION: u32 = 2;

pub(super) fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    checked_version(u32::deserialize(deserializer)?)
}

pub(super) fn checked_version<E: de::Error>(version: u32) -> Result<u32, E> {
    if (1..=VERSION).contains(&version) {
        return Ok(version);
    }
    Err(E::custom(format!(
        "the data has format version {version}, but this taut reads versions 1 to {VERSION}"
    )))
}

pub(super) fn field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    index: usize,
) -> Result<T, A::Error> {
    fields
        .next_element()?
        .ok_or_else(|| de::Error::invalid_length(index, &"every field of the version"))
}
