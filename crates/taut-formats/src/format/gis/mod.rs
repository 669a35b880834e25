//! The containers of GIS programs, each behind a feature since its crate is large.

#[cfg(feature = "shapefile")]
mod attributes;
#[cfg(feature = "geopackage")]
pub(crate) mod geopackage;
#[cfg(any(feature = "geopackage", feature = "shapefile"))]
mod layers;
#[cfg(feature = "shapefile")]
mod rings;
#[cfg(feature = "shapefile")]
pub(crate) mod shapefile;

#[cfg(not(feature = "geopackage"))]
pub(crate) mod geopackage {
    pub(crate) use super::refuse as read;
}

#[cfg(not(feature = "shapefile"))]
pub(crate) mod shapefile {
    pub(crate) use super::{refuse as read, refuse as read_zip};
}

#[cfg(not(all(feature = "geopackage", feature = "shapefile")))]
pub(crate) fn refuse(_: &[u8], _: &crate::source::Source) -> crate::error::Result<taut_map::Map> {
    crate::error::fail!(
        "this program is built without the format; `taut convert` makes a .taut file of it"
    )
}
