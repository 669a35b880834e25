//! Conversions to and from other crates' types, each behind a feature that names its version.

#[cfg(feature = "geo-types-07")]
mod geo_types;
#[cfg(any(feature = "glam-032", feature = "glam-033", feature = "glam-034", feature = "mint-05"))]
mod vectors;
