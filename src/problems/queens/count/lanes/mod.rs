//! Lanes of 16 bits, as many as the processor has.

/// Defines methods that are each an expression of intrinsics on registers alone.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! on_registers {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the CPU has these instructions, and they touch no memory.
            unsafe { $body }
        }
    )*};
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod ops;
#[cfg(not(target_arch = "wasm32"))]
mod portable;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use self::ops::{Lanes, MAX_LANES};
#[cfg(target_arch = "x86_64")]
use crate::search::cpu;
use crate::search::cpu::Instructions;

/// Work that is written once, for any [`Lanes`].
pub(super) trait Kernel {
    /// Must be `#[inline(always)]`, to be compiled with the instructions of `lanes`.
    fn run(self, lanes: impl Lanes);
}

/// Runs `kernel` on the widest lanes that `instructions` allow.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn run(instructions: Instructions, kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = instructions.vbmi2() {
        return cpu::vbmi2!(cpu, || kernel.run(cpu));
    } else if let Some(cpu) = instructions.avx2() {
        return cpu::avx2!(cpu, || kernel.run(cpu));
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if instructions.has_neon() {
        return kernel.run(neon::Neon);
    }
    #[cfg(target_arch = "wasm32")]
    simd128::run(kernel);
    #[cfg(not(target_arch = "wasm32"))]
    kernel.run(portable::Portable);
}
