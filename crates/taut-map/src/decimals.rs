//! Tells from a file's coordinates how they were rounded.

use taut::{Obstacle, Position, Precision};

use crate::units::{Units, vertices};

/// Fewer decimals than these are typed more often than they are rounded.
const FEWEST_DECIMALS: u32 = 2;
/// The same in degrees, where the sixth decimal is a decimetre.
const FEWEST_DECIMALS_IN_DEGREES: u32 = 6;
/// Some coordinate has to have four digits, such as 12.34.
const LEAST_DIGITS: f64 = 1e3;
/// A coordinate with 15 digits is as exact as an `f64`, and past them its decimals cannot be told.
const MOST_DIGITS: f64 = 1e14;
/// The last power of ten that an `f64` holds exactly.
const MOST_DECIMALS: u32 = 22;

impl Units {
    /// The precision of a file's shapes: a step, if their coordinates stop at two or more decimals
    /// (six in degrees) and one has four or more digits.
    ///
    /// A projection hides `f32`s from the world, so it tells those of shapes that are not planar.
    pub fn precision_of<'a>(self, shapes: impl IntoIterator<Item = &'a Obstacle>) -> Precision {
        let (mut decimals, mut digits, mut are_f32) = (Some(0), 0.0_f64, self != Self::Planar);
        for point in shapes.into_iter().flat_map(vertices) {
            let is_whole = point.x.fract() == 0.0 && point.y.fract() == 0.0;
            are_f32 &= is_whole || Position::from(point).rounding() > 0.0;
            for found in [point.x, point.y].map(Decimal::of) {
                decimals = decimals.zip(found).map(|(most, found)| found.decimals.max(most));
                digits = found.map_or(digits, |found| found.digits.max(digits));
            }
            if decimals.is_none() && !are_f32 {
                return Precision::Auto;
            }
        }
        let fewest =
            if self == Self::LonLat { FEWEST_DECIMALS_IN_DEGREES } else { FEWEST_DECIMALS };
        match decimals {
            None => Precision::F32,
            Some(count) if count >= fewest && digits >= LEAST_DIGITS => {
                Precision::Step(1.0 / power_of_ten(count))
            }
            Some(_) => Precision::Auto,
        }
    }
}

/// A number in its shortest decimal form.
#[derive(Clone, Copy)]
struct Decimal {
    /// Its digits without the point and the sign, as a whole number.
    digits: f64,
    decimals: u32,
}

impl Decimal {
    /// `None` if it has too many digits.
    fn of(number: f64) -> Option<Self> {
        let cut =
            |decimals| Self { digits: (number.abs() * power_of_ten(decimals)).round(), decimals };
        let mut forms = (0..=MOST_DECIMALS).map(cut).take_while(|form| form.digits < MOST_DIGITS);
        forms.find(|form| form.digits / power_of_ten(form.decimals) == number.abs())
    }
}

fn power_of_ten(exponent: u32) -> f64 {
    10_u128.pow(exponent) as f64
}
