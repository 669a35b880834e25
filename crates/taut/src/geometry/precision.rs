//! How exact a map's numbers are.

use std::fmt;
use std::str::FromStr;

use crate::{Error, MAX_COORDINATE};

/// How far a map's numbers may be from those that were meant.
///
/// As text it is `auto`, `exact`, `f32` or the step, such as `0.01`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Precision {
    /// Numbers that are `f32`s count as rounded, and others as exact.
    #[default]
    Auto,
    /// No number counts as rounded.
    Exact,
    /// The numbers were once `f32`s, whatever they look like now.
    F32,
    /// The shapes' coordinates were rounded to multiples of this step.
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
