//! The lesser and the greater of two vectors, lane by lane, where no lane that counts holds NaN.
//!
//! WebAssembly's `min` and `max` order NaN and the two zeros, which takes eight instructions on
//! x86-64. Its `pmin` and `pmax` take one.

use fearless_simd::prelude::*;

pub(crate) trait Extremes<S: Simd>: Sized {
    fn lesser(self, other: impl SimdInto<Self, S>) -> Self;

    fn greater(self, other: impl SimdInto<Self, S>) -> Self;
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
impl<S: Simd, V: SimdFloat<S>> Extremes<S> for V {
    #[inline(always)]
    fn lesser(self, other: impl SimdInto<Self, S>) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greater(self, other: impl SimdInto<Self, S>) -> Self {
        self.max(other)
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::{f32x4_pmax, f32x4_pmin, f64x2_pmax, f64x2_pmin};

    use fearless_simd::prelude::*;
    use fearless_simd::{f32x4, f32x8, f64x2, f64x4, f64x8};

    use super::Extremes;

    /// The operands are swapped so that a tie gives `other`, as it does on x86-64.
    macro_rules! by_instruction {
        ($vector:ident, $($method:ident: $instruction:ident),+) => {
            impl<S: Simd> Extremes<S> for $vector<S> {$(
                #[inline(always)]
                fn $method(self, other: impl SimdInto<Self, S>) -> Self {
                    let other: Self = other.simd_into(self.simd);
                    $instruction(other.into(), self.into()).simd_into(self.simd)
                }
            )+}
        };
    }

    macro_rules! by_halves {
        ($vector:ident, $($method:ident),+) => {
            impl<S: Simd> Extremes<S> for $vector<S> {$(
                #[inline(always)]
                fn $method(self, other: impl SimdInto<Self, S>) -> Self {
                    let other: Self = other.simd_into(self.simd);
                    let (own, other) = (self.split(), other.split());
                    own.0.$method(other.0).combine(own.1.$method(other.1))
                }
            )+}
        };
    }

    by_instruction!(f32x4, lesser: f32x4_pmin, greater: f32x4_pmax);
    by_instruction!(f64x2, lesser: f64x2_pmin, greater: f64x2_pmax);
    by_halves!(f32x8, lesser, greater);
    by_halves!(f64x4, lesser, greater);
    by_halves!(f64x8, lesser, greater);
}
