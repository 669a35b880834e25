/// Asks the processor to bring the memory at an address into its cache, where it can be asked.
///
/// A search of a large map otherwise waits for memory a third of the time.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[expect(unsafe_code)]
    // SAFETY: The instruction is there with SSE. It is only a hint, and valid for any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
