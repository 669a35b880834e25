//! How exact a map's numbers are.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fmt;
use std::str::FromStr;

use super::{max, single};
use crate::{Error, MAX_COORDINATE};

/// How far a map's numbers may be from those that were meant.
///
/// A seam between obstacles that is no wider than the rounding is closed, and one between the
/// boundary's polygons is open. For `f32`s the rounding also covers ends, and gaps that are as wide
/// as the agent.
///
/// As text it is `auto`, `exact`, `f32` or the step, such as `0.01`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Precision {
    /// Numbers count as rounded if they are `f32`s: by their type, or by their values if those are
    /// under 100,000 and not all whole.
    #[default]
    Auto,
    /// No number counts as rounded.
    Exact,
    /// The numbers were once `f32`s, whatever they look like now.
    F32,
    /// The shapes' coordinates were rounded to multiples of this step. `f32`s are told as by `Auto`.
    Step(f64),
}

impl Precision {
    /// The precision itself, unless it is a step that is not a positive number in range.
    pub fn checked(self) -> Result<Self, Error> {
        match self {
            Self::Step(step) if !(step > 0.0 && step <= MAX_COORDINATE) => {
                Err(Error::invalid(format!(
                    "the precision's step is {step:?}, but it must be above 0 and at most \
                     {MAX_COORDINATE:e}"
                )))
            }
            _ => Ok(self),
        }
    }

    /// How far rounding to the step may have moved a vertex.
    #[inline]
    pub(crate) fn step_error(self) -> f64 {
        if let Self::Step(step) = self { step * FRAC_1_SQRT_2 } else { 0.0 }
    }

    /// The largest magnitude among some numbers if they count as rounded `f32`s, and otherwise 0.
    #[inline]
    pub(crate) fn f32_magnitude(self, numbers: impl Iterator<Item = f64> + Clone) -> f64 {
        let are_f32 = || match self {
            Self::Exact => false,
            Self::F32 => true,
            Self::Auto | Self::Step(_) => single::by_value(numbers.clone()),
        };
        if single::any_long(numbers.clone()) && are_f32() {
            return numbers.map(f64::abs).fold(0.0, max);
        }
        0.0
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Exact => f.write_str("exact"),
            Self::F32 => f.write_str("f32"),
            Self::Step(step) => step.fmt(f),
        }
    }
}

impl FromStr for Precision {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match (text, text.parse()) {
            ("auto", _) => Ok(Self::Auto),
            ("exact", _) => Ok(Self::Exact),
            ("f32", _) => Ok(Self::F32),
            (_, Ok(step)) => Self::Step(step).checked(),
            _ => Err(Error::invalid(format!(
                "the precision is {text:?}, but it must be auto, exact, f32 or a step such as 0.01"
            ))),
        }
    }
}
