//! Sixteen 32-bit lanes, on whichever vector instructions the processor has.
//!
//! A kernel is written once, over [`Lanes`], and gives the same result on each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod ops;
#[cfg(not(target_arch = "wasm32"))]
mod portable;
#[cfg(target_arch = "wasm32")]
mod simd128;

pub(super) use self::ops::{Kernel, LANES, Lanes};
use crate::search::cpu::Instructions;

/// Runs `kernel` on the widest registers that `instructions` allow.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn run(instructions: Instructions, kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = instructions.avx512() {
        return avx512::run(cpu, kernel);
    } else if let Some(cpu) = instructions.avx2() {
        return avx2::run(cpu, kernel);
    }
    #[cfg(target_arch = "wasm32")]
    simd128::run(kernel);
    #[cfg(not(target_arch = "wasm32"))]
    kernel.run::<portable::Portable>();
}
