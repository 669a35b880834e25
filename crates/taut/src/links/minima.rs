//! Loops over all the ends on a floor, in shapes that the compiler turns into vector code.

use crate::geometry::quad::vectorized;

/// So many running minima at once keep a processor's vector units busy.
const LANES: usize = 16;

/// `f32` or `f64`.
pub(super) trait Float: Copy + PartialOrd + From<f32> {}

impl<T: Copy + PartialOrd + From<f32>> Float for T {}

/// Lowers each estimate that is not NaN to `onward` plus its bound, and returns the least.
pub(super) fn relax(estimates: &mut [f32], onward: f32, bounds: &[f32]) -> f32 {
    vectorized!(_simd => {
        for (estimate, bound) in estimates.iter_mut().zip(bounds) {
            *estimate = lesser(*estimate, onward + bound);
        }
        least_in_lanes(estimates)
    })
}

/// The least of some numbers that is not NaN, or infinity.
pub(super) fn least<T: Float>(values: &[T]) -> T {
    vectorized!(_simd => least_in_lanes(values))
}

/// The first place of a value among some.
pub(super) fn position<T: Float>(values: &[T], value: T) -> Option<usize> {
    let chunks = values.as_chunks::<LANES>().0;
    let passed = vectorized!(_simd => {
        let mut passed = 0;
        for chunk in chunks {
            if chunk.iter().fold(false, |has_it, it| has_it | (*it == value)) {
                break;
            }
            passed += LANES;
        }
        passed
    });
    Some(passed + values[passed..].iter().position(|it| *it == value)?)
}

#[inline(always)]
fn least_in_lanes<T: Float>(values: &[T]) -> T {
    let ((chunks, rest), mut lanes) = (values.as_chunks::<LANES>(), [f32::INFINITY.into(); LANES]);
    for chunk in chunks {
        for (lane, value) in lanes.iter_mut().zip(chunk) {
            *lane = lesser(*lane, *value);
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = lesser(lanes[lane], lanes[lane + half]);
        }
    }
    rest.iter().copied().fold(lanes[0], lesser)
}

/// The first, unless the second is less.
#[inline(always)]
fn lesser<T: Float>(first: T, second: T) -> T {
    if second < first { second } else { first }
}
