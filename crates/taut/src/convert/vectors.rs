//! The vectors of glam and mint. A conversion to `f32` rounds, and all others are exact.

use crate::Point;
use crate::grid::Cell;

/// Converts both ways between one of our pairs and others' types with fields `x` and `y`.
macro_rules! convert {
    ($ours:ty: $($theirs:ty),+) => {$(
        impl From<$theirs> for $ours {
            #[inline]
            fn from(pair: $theirs) -> Self {
                Self::new(pair.x.into(), pair.y.into())
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(pair: $ours) -> Self {
                Self::from([pair.x as _, pair.y as _])
            }
        }
    )+};
}

macro_rules! convert_glam {
    ($($feature:literal: $glam:ident),+) => {$(
        #[cfg(feature = $feature)]
        const _: () = {
            convert!(Point: $glam::DVec2, $glam::Vec2);
            convert!(Cell: $glam::IVec2);

            impl From<$glam::UVec2> for Cell {
                #[inline]
                fn from(cell: $glam::UVec2) -> Self {
                    cell.to_array().into()
                }
            }
        };
    )+};
}

convert_glam!("glam-032": glam_032, "glam-033": glam_033, "glam-034": glam_034);

#[cfg(feature = "mint-05")]
const _: () = {
    use mint_05::{Point2, Vector2};
    convert!(Point: Point2<f64>, Point2<f32>, Vector2<f64>, Vector2<f32>);
    convert!(Cell: Point2<i32>, Vector2<i32>);
};
