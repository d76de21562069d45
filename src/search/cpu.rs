//! Choosing instructions at run time, so that a plain `cargo install` gets full speed.

/// Runs `work` compiled for AVX2, BMI and `popcnt` where the processor has them.
///
/// Only code that is inlined into `work` gains, so mark the closure and the hot functions under
/// it `#[inline(always)]`. Both versions come from the same source and give the same result.
#[inline(always)]
pub(crate) fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the processor has every feature that `with_avx2` enables.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Whether the processor has AVX2, and the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}
