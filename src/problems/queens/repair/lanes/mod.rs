//! Sixteen 32-bit lanes, on whichever vector instructions the processor has.
//!
//! A kernel is written once, over [`Lanes`], and gives the same result on each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use std::array;

pub(super) const LANES: usize = 16;

/// Operations lane by lane. Arithmetic wraps, and a shift by 32 gives 0.
pub(super) trait Lanes: Copy {
    fn from_array(lanes: [u32; LANES]) -> Self;
    fn to_array(self) -> [u32; LANES];
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The bits that are not also in `other`.
    fn without(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    /// `then` in the lanes that are 0, and `otherwise` in the rest.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane that is 0.
    fn zeros(self) -> u32;
    /// The position of each lane's only bit. A lane of 0 gives any number below 32.
    fn bit_index(self) -> Self;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self::from_array([value; LANES])
    }

    #[inline(always)]
    fn load(words: &[u32], start: usize) -> Self {
        Self::from_array(*words[start..start + LANES].as_array().expect("a whole vector"))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32], start: usize) {
        *words[start..start + LANES].as_mut_array().expect("a whole vector") = self.to_array();
    }

    /// The bits that are set in all lanes together.
    #[inline(always)]
    fn count_ones(self) -> u32 {
        let lanes = self.to_array();
        lanes
            .as_chunks()
            .0
            .iter()
            .map(|&[low, high]| (u64::from(low) | u64::from(high) << 32).count_ones())
            .sum()
    }
}

/// Work that can be compiled for any lanes. All that it calls on them must be `#[inline(always)]`.
pub(super) trait Kernel {
    fn run<V: Lanes>(self);
}

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Detected),
}

impl Instructions {
    /// The fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = [avx512::detect().map(Self::Avx512), avx2::detect().map(Self::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let vector: [Option<Self>; 0] = [];
        vector.into_iter().flatten().chain([Self::Portable])
    }

    pub(super) fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        match self {
            Self::Portable => kernel.run::<Portable>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(kernel),
        }
    }
}

#[derive(Clone, Copy)]
struct Portable([u32; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn from_array(lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn shl(self, counts: Self) -> Self {
        self.zip(counts, u32::unbounded_shl)
    }

    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        self.zip(counts, u32::unbounded_shr)
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(array::from_fn(
            |lane| if self.0[lane] == 0 { then.0[lane] } else { otherwise.0[lane] },
        ))
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        (0..LANES).map(|lane| u32::from(self.0[lane] == 0) << lane).sum()
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        Self(self.0.map(|lane| lane.trailing_zeros() % 32))
    }
}
