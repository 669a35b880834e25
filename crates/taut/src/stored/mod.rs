//! Serde for worlds, grids and paths.
//!
//! Each type is written by way of a plain record, so that its own fields stay free to change. What
//! has been written must open for good: a record's names and the order of its fields are fixed,
//! and a change needs a new version. Records suit formats that do not describe themselves, so no
//! field of a version is optional. Reading goes through the same checks as any other input.

/// Implements serde's traits for a type by way of its [`Stored::Record`].
macro_rules! serde_by_record {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&self.to_record(), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let record = serde::Deserialize::deserialize(deserializer)?;
                Self::from_record(record).map_err(serde::de::Error::custom)
            }
        }
    )+};
}

mod grid;
mod grid_path;
mod path;
mod values;
mod versions;
mod world;

use crate::{Error, Point};

trait Stored: Sized {
    type Record;

    fn to_record(&self) -> Self::Record;

    fn from_record(record: Self::Record) -> Result<Self, Error>;
}

serde_by_record!(Version, Point);

/// The first field of a path, so that a later version is refused before it is misread.
struct Version;

const VERSION: u32 = 1;

impl Stored for Version {
    type Record = u32;

    fn to_record(&self) -> u32 {
        VERSION
    }

    fn from_record(version: u32) -> Result<Self, Error> {
        if version == VERSION {
            return Ok(Self);
        }
        Err(Error::invalid(format!(
            "the data has format version {version}, but this taut reads version {VERSION}"
        )))
    }
}

impl Stored for Point {
    type Record = [f64; 2];

    fn to_record(&self) -> [f64; 2] {
        (*self).into()
    }

    fn from_record(record: [f64; 2]) -> Result<Self, Error> {
        Ok(record.into())
    }
}
