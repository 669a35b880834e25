//! Numbers as people read them.

use std::time::Duration;

/// With commas between the thousands.
pub fn count(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

/// A count with its noun: `1 path`, `2 paths`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// With two decimals, or with more where that would leave fewer than four digits.
pub fn length(length: f64) -> String {
    let decimals = if length > 0.0 { 3.0 - length.log10().floor() } else { 0.0 };
    let text = format!("{length:.*}", decimals.clamp(2.0, 12.0) as usize);
    match text.split_once('.').map(|(whole, part)| (whole.parse(), part)) {
        Some((Ok(whole), part)) => format!("{}.{part}", count(whole)),
        _ => text,
    }
}

pub fn duration(duration: Duration) -> String {
    let (value, unit) = match duration.as_secs_f64() {
        seconds @ ..1e-3 => (seconds * 1e6, "µs"),
        seconds @ ..1.0 => (seconds * 1e3, "ms"),
        seconds => (seconds, "s"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_keep_their_digits_at_any_scale() {
        assert_eq!(
            [1_002_003.456, 999.999, 0.001_234_4, 0.0].map(length),
            ["1,002,003.46", "1,000.00", "0.001234", "0.00"]
        );
    }

    #[test]
    fn durations_take_the_unit_that_suits_them() {
        let durations = [1_300, 420_000, 16_700_000, 2_000_000_000].map(Duration::from_nanos);
        assert_eq!(durations.map(duration), ["1.3 µs", "420 µs", "16.7 ms", "2.0 s"]);
    }
}
