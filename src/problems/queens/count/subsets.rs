//! Numbering sets of rows or columns without listing them.

/// `BINOMIALS[n][k]` is the number of ways to choose `k` of `n`.
static BINOMIALS: [[u32; 33]; 33] = {
    let mut table = [[0; 33]; 33];
    let mut n = 0;
    while n <= 32 {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The bit sets of one size that have all of `required` and nothing outside `possible`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subsets {
    required: u32,
    optional: u32,
    /// How many optional members a set has; `None` if the required ones are too many already.
    picks: Option<u32>,
}

impl Subsets {
    pub(super) fn new(size: u32, required: u32, possible: u32) -> Self {
        let picks = size.checked_sub(required.count_ones()).filter(|_| required & !possible == 0);
        Self { required, optional: possible & !required, picks }
    }

    pub(super) fn len(self) -> u64 {
        self.picks.map_or(0, |picks| binomial(self.optional.count_ones(), picks))
    }

    /// The set that comes after `rank` others in numerical order.
    pub(super) fn nth(self, mut rank: u64) -> u32 {
        let (mut set, mut undecided, mut picks) =
            (self.required, self.optional, self.picks.unwrap_or(0));
        while picks > 0 {
            let highest = 1 << undecided.ilog2();
            undecided ^= highest;
            let without_it = binomial(undecided.count_ones(), picks);
            if rank >= without_it {
                (set, rank, picks) = (set | highest, rank - without_it, picks - 1);
            }
        }
        set
    }
}

fn binomial(n: u32, k: u32) -> u64 {
    BINOMIALS[n as usize][k as usize].into()
}

/// The even positions. Rows and columns count from 0.
pub(super) const EVEN: u32 = 0x5555_5555;

/// The set of `0..n`, for `n` up to 32.
pub(super) fn all(n: usize) -> u32 {
    ((1u64 << n) - 1) as u32
}

/// The mirror image of a subset of `0..n`.
pub(super) fn reversed(set: u32, n: usize) -> u32 {
    (u64::from(set.reverse_bits()) >> (32 - n)) as u32
}

/// Every second bit of `set`, from bit `parity` on, side by side.
pub(super) fn alternate(set: u32, parity: usize) -> u16 {
    (0..16).fold(0, |half, i| half | ((set >> (2 * i + parity) & 1) as u16) << i)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_in_numerical_order() {
        for (required, possible) in [(0, 0xff), (0b10_0100, 0b1011_1101), (0b11, 0b110)] {
            for size in 0..10 {
                let fits = |set: &u32| {
                    set.count_ones() == size && set & required == required && set & !possible == 0
                };
                let expected: Vec<_> = (0..256).filter(fits).collect();
                let subsets = Subsets::new(size, required, possible);
                assert_eq!(
                    (0..subsets.len()).map(|rank| subsets.nth(rank)).collect::<Vec<_>>(),
                    expected
                );
            }
        }
    }

    #[test]
    fn the_largest_board_is_numbered_to_the_end() {
        let halves = Subsets::new(16, 0, all(32));
        assert_eq!(halves.len(), 601_080_390);
        assert_eq!((halves.nth(0), halves.nth(halves.len() - 1)), (0xffff, 0xffff_0000));
    }
}
