//! The few vector operations that expansion needs, on lanes of 16 bits, for each kind of CPU.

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
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

/// No implementation has more lanes than this.
pub(super) const MAX_LANES: usize = 32;

/// A set of vector instructions. Holding a value is the proof that the CPU has them.
pub(super) trait Lanes: Copy {
    const COUNT: usize;
    type Vector: Copy;

    fn splat(self, value: u16) -> Self::Vector;
    fn load(self, from: &[u16; MAX_LANES]) -> Self::Vector;
    fn store(self, vector: Self::Vector, to: &mut [u16; MAX_LANES]);
    fn lowest_bit(self, vector: Self::Vector) -> Self::Vector;
    /// The bits of `vector` that are not in `bits`.
    fn without(self, vector: Self::Vector, bits: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low half of each 32-bit product.
    fn multiply_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The high half of each 32-bit product.
    fn multiply_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A bit for each lane that is not zero.
    fn nonzero(self, vector: Self::Vector) -> u32;
    /// Stores the lanes in `keep` side by side, in order. What follows them in `to` is garbage.
    fn pack(self, vector: Self::Vector, keep: u32, to: &mut [u16; MAX_LANES]);
}

/// Work that is written once, for any [`Lanes`].
pub(super) trait Work {
    /// Must be `#[inline(always)]`, to be compiled with the instructions of `lanes`.
    fn run(self, lanes: impl Lanes);
}

/// A choice of [`Lanes`] made at run time. All give the same results.
#[derive(Clone, Copy)]
pub(super) enum Instructions {
    Portable,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Instructions {
    /// Those that this CPU has, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            Some(Self::Portable),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self::Neon),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
        ];
        candidates.into_iter().flatten()
    }

    pub(super) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    pub(super) fn run(self, work: impl Work) {
        match self {
            Self::Portable => work.run(portable::Portable),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => work.run(neon::Neon),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.run(work),
        }
    }
}

/// For each subset of eight lanes, the byte shuffle that moves them to the front.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
static PACKINGS: [[u8; 16]; 256] = {
    let mut packings = [[0; 16]; 256];
    let mut keep = 0;
    while keep < 256 {
        let (mut byte, mut kept) = (0, 0);
        while byte < 16 {
            packings[keep][kept] = byte;
            kept += keep >> (byte / 2) & 1;
            byte += 1;
        }
        keep += 1;
    }
    packings
};
