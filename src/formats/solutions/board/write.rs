//! Writing a board's columns, which must cost less than finding them.

use std::io::{self, Write};

const CHUNK: usize = 1 << 18;
/// The ten digits of the largest column, and a separator.
const WIDEST: usize = 11;
/// The first number with more digits than a `u64` has bytes.
const NINE_DIGITS: u32 = 100_000_000;

/// Writes the columns, counted from 1, with `separator` between them.
pub(crate) fn write_columns(
    columns: impl ExactSizeIterator<Item = u32>,
    separator: u8,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut chunk = vec![0; columns.len().saturating_mul(WIDEST).min(CHUNK) + WIDEST];
    let mut filled = 0;
    for column in columns {
        if filled > CHUNK {
            out.write_all(&chunk[..filled])?;
            filled = 0;
        }
        let field = &mut chunk[filled..filled + WIDEST];
        let length = spell(column + 1, field);
        field[length] = separator;
        filled += length + 1;
    }
    out.write_all(&chunk[..filled.saturating_sub(1)])
}

/// Writes a positive number at the start of `field`, and returns its length. Later bytes may change too.
#[inline(always)]
fn spell(number: u32, field: &mut [u8]) -> usize {
    const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    let mut put = |start: usize, digits: u64, skipped: u32| {
        field[start..start + 8].copy_from_slice(&((digits | ZEROS) >> (8 * skipped)).to_le_bytes());
        start + 8 - skipped as usize
    };
    if number < NINE_DIGITS {
        let digits = eight_digits(number);
        return put(0, digits, digits.trailing_zeros() / 8);
    }
    let head = eight_digits(number / NINE_DIGITS);
    let length = put(0, head, head.trailing_zeros() / 8);
    put(length, eight_digits(number % NINE_DIGITS), 0)
}

/// One digit a byte, the leading one lowest.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    static FOUR_DIGITS: [u32; 10_000] = {
        let (mut table, mut i) = ([0; 10_000], 0);
        while i < 10_000 {
            table[i as usize] =
                (i / 1000) | (i / 100 % 10) << 8 | (i / 10 % 10) << 16 | (i % 10) << 24;
            i += 1;
        }
        table
    };
    let four = |part: u32| u64::from(FOUR_DIGITS[part as usize]);
    four(number / 10_000) | four(number % 10_000) << 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_spelt_as_the_standard_library_spells_them() {
        let around_powers = (1..10).flat_map(|power| 10u32.pow(power) - 2..10u32.pow(power) + 2);
        let spread = (0..u32::MAX).step_by(40_009).chain([u32::MAX - 1]);
        let columns: Vec<u32> = (0..20_000).chain(around_powers).chain(spread).collect();
        for count in [0, 1, columns.len()] {
            let mut text = Vec::new();
            write_columns(columns[..count].iter().copied(), b' ', &mut text).unwrap();
            let expected: Vec<_> =
                columns[..count].iter().map(|column| (column + 1).to_string()).collect();
            assert!(text == expected.join(" ").as_bytes(), "{count} columns");
        }
    }
}
