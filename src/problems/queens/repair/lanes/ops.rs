//! The vector operations that a kernel may use.

pub(crate) const LANES: usize = 16;

/// Operations lane by lane. Arithmetic wraps. A shift is by at most 32, which gives 0.
pub(crate) trait Lanes: Copy {
    fn from_array(lanes: [u32; LANES]) -> Self;
    fn to_array(self) -> [u32; LANES];
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The bits that are not also in `other`.
    fn without(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    /// `then` in the lanes that are 0, and `otherwise` in the rest.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane that is 0.
    fn zeros(self) -> u32;
    /// The position of each lane's only bit. A lane of 0 gives any number below 32.
    fn bit_index(self) -> Self;
    /// The entry of a table of 32 that each lane names.
    fn look_up(self, table: [Self; 2]) -> Self;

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
pub(crate) trait Kernel {
    fn run<V: Lanes>(self);
}
