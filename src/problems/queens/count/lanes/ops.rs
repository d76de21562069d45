//! The few vector operations that expansion needs.

/// No implementation has more lanes than this.
pub(crate) const MAX_LANES: usize = 32;

/// A set of vector instructions. Holding a value is the proof that the CPU has them.
pub(crate) trait Lanes: Copy {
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

/// For each subset of eight lanes, the byte shuffle that moves them to the front.
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "wasm32",
    all(target_arch = "aarch64", target_feature = "neon")
))]
pub(super) static PACKINGS: [[u8; 16]; 256] = {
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
