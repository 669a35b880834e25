//! Numbers in single precision: how to tell them, and how far off they are.

use std::f64::consts::SQRT_2;

/// From here on, numbers with a few typed digits are too often `f32`s by chance.
const LARGEST_BY_VALUE: f64 = 1e5;
/// A number with at most this many significant bits, such as 2.5 or 96.125, was not rounded. Only
/// one rounded `f32` in 256 is as short.
const SHORT_BITS: u32 = 16;

/// How far a point that was computed in `f32` may be from the one meant, by the magnitude of its
/// larger coordinate: a unit in the last place, or two roundings, along each axis.
#[inline]
pub(crate) fn error(magnitude: f64) -> f64 {
    let power_of_two = f64::from_bits(magnitude.to_bits() & f64::INFINITY.to_bits());
    power_of_two * (SQRT_2 * f32::EPSILON as f64)
}

/// Whether some numbers are `f32`s by their values.
#[inline]
pub(crate) fn by_value(mut numbers: impl Iterator<Item = f64> + Clone) -> bool {
    let is_f32 = |number: f64| f64::from(number as f32) == number;
    numbers.clone().all(|number| is_f32(number) && number.abs() < LARGEST_BY_VALUE)
        && numbers.any(|number| f64::from(number as i32) != number)
}

/// Whether any of some numbers has so many bits that it may have lost more.
#[inline]
pub(crate) fn any_long(numbers: impl Iterator<Item = f64>) -> bool {
    let bits = numbers.fold(0, |bits, number| bits | number.to_bits());
    bits.trailing_zeros() < f64::MANTISSA_DIGITS - SHORT_BITS
}

/// Whether some `f32`s may be rounded, though their values do not show that they are `f32`s.
pub(crate) fn only_by_type(numbers: impl Iterator<Item = f64> + Clone) -> bool {
    any_long(numbers.clone()) && !by_value(numbers)
}

/// Whether a type that converts to a point holds `f32`s.
#[inline]
#[allow(clippy::extra_unused_type_parameters, reason = "only features add such types")]
pub(crate) fn by_type<T>() -> bool {
    macro_rules! known {
        ($($feature:literal: $type:ty),+) => {$(
            #[cfg(feature = $feature)]
            if [typeid::of::<$type>(), typeid::of::<&$type>()].contains(&typeid::of::<T>()) {
                return true;
            }
        )+};
    }
    known!("glam-032": glam_032::Vec2, "glam-033": glam_033::Vec2, "glam-034": glam_034::Vec2);
    known!("mint-05": mint_05::Point2<f32>, "mint-05": mint_05::Vector2<f32>);
    false
}

/// [`by_type`] for the type of a value.
#[inline]
pub(crate) fn by_type_of<T>(_: &T) -> bool {
    by_type::<T>()
}

/// [`by_type`] for the items of an iterator.
#[inline]
pub(crate) fn by_type_of_items<I: Iterator>(_: &I) -> bool {
    by_type::<I::Item>()
}
