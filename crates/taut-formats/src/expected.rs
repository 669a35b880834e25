use std::fmt;

use taut::Point;

use crate::error::{Result, fail, quoted};

const STATUSES: [&str; 5] = ["found", "unreachable", "start_blocked", "goal_blocked", "invalid"];

/// The fewest significant digits that programs round to by default: MATLAB's 5, below C's 6.
const FEWEST_SIGNIFICANT: i32 = 5;

/// The answer that a file of queries gives as right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expected {
    status: &'static str,
    length: Option<f64>,
    /// The most that the rounding of the file's numbers can have changed the length.
    rounding: f64,
    /// As a fraction of the length.
    tolerance: f64,
}

/// The most digits that any length in a file is written with.
///
/// Programs round to a number of decimals or of significant digits, and many drop trailing zeros.
/// So one value's digits say little: `7` among values like `3.82843` means `7.00000`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Precision {
    decimals: i32,
    significant: i32,
    /// The most significant digits of a length that has a decimal point.
    significant_with_point: i32,
    /// The scenarios of grids were summed with a √2 of 32 bits, which is 1.7e-8 too low.
    pub has_short_root: bool,
}

impl Precision {
    fn observe(&mut self, digits: &str) {
        let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
        let decimals = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let has_point = mantissa.contains('.');
        let mantissa = if has_point { mantissa } else { mantissa.trim_end_matches('0') };
        let significant = mantissa.bytes().filter(u8::is_ascii_digit).skip_while(|d| *d == b'0');
        let significant = significant.count() as i32;
        self.decimals = self.decimals.max(decimals.saturating_sub(exponent.parse().unwrap_or(0)));
        self.significant = self.significant.max(significant);
        if has_point {
            self.significant_with_point = self.significant_with_point.max(significant);
        }
    }

    /// The most that writing a length can have changed it. A file of whole numbers is exact.
    fn rounding(self, length: f64) -> f64 {
        if self.decimals == 0 {
            return 0.0;
        }
        // Only a length that was cut short shows that the file keeps a number of digits.
        let last_significant =
            match self.significant_with_point >= self.significant.max(FEWEST_SIGNIFICANT) {
                true => length.log10().floor() + 1.0 - f64::from(self.significant),
                false => f64::NEG_INFINITY,
            };
        let summed = if self.has_short_root { 2e-8 * length } else { 0.0 };
        summed + 0.5 * 10f64.powf(last_significant.max(-f64::from(self.decimals)))
    }
}

impl Expected {
    pub(crate) fn parse(
        status: Option<&str>,
        digits: Option<&str>,
        precision: &mut Precision,
    ) -> Result<Option<Self>> {
        let length = digits.map(|digits| match digits.parse::<f64>() {
            Ok(length) if length >= 0.0 => Ok(length),
            _ => fail!("expected: {} is not a length", quoted(digits)),
        });
        let length = length.transpose()?;
        let status = match (status, length) {
            (None, None) => return Ok(None),
            (None, Some(f64::INFINITY)) => "unreachable",
            (None, Some(_)) => "found",
            (Some(written), _) => {
                let name = written.to_ascii_lowercase().replace([' ', '-'], "_");
                let Some(status) = STATUSES.into_iter().find(|status| *status == name) else {
                    fail!(
                        "expected_status: {} is not one of {}",
                        quoted(written),
                        STATUSES.join(", ")
                    );
                };
                status
            }
        };
        if length == Some(f64::INFINITY) && status == "found" {
            fail!("expected: a path that is found has a finite length");
        }
        let length = length.filter(|_| status == "found");
        if let (Some(digits), Some(_)) = (digits, length) {
            precision.observe(digits);
        }
        Ok(Some(Self { status, length, rounding: 0.0, tolerance: 1e-7 }))
    }

    /// Allows for the rounding of the length and of the ends.
    pub(crate) fn allow_for(&mut self, precision: Precision, ends: [Point; 2]) {
        let length = self.length.unwrap_or(0.0);
        let magnitude: f64 = ends.iter().map(|end| end.x.abs() + end.y.abs()).sum();
        self.rounding = precision.rounding(length) + f64::EPSILON * magnitude;
    }

    /// The fraction of the length by which an answer may differ, beyond the file's rounding. It is
    /// 1e-7 by default, which leaves room for the error of the program that wrote the file.
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// `found`, `unreachable`, `start_blocked`, `goal_blocked` or `invalid`.
    pub fn status(&self) -> &'static str {
        self.status
    }

    /// The length, if there is a path and the file gives it.
    pub fn length(&self) -> Option<f64> {
        self.length
    }

    /// Whether a length, or a failure's status, is this answer, allowing for how the file rounds.
    pub fn accepts(&self, outcome: Result<f64, &str>) -> bool {
        match outcome {
            Ok(found) => {
                self.status == "found"
                    && self.length.is_none_or(|length| {
                        (found - length).abs() <= self.rounding + self.tolerance * length
                    })
            }
            Err(status) => status == self.status,
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            Some(length) => write!(f, "{length}"),
            None => f.write_str(self.status),
        }
    }
}
