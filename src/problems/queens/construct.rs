//! A board by formula, for every size but 2 and 3.
//!
//! Counted from 1, it lists the even columns and then the odd ones. Where n mod 6 is 2, columns
//! 1 and 3 swap and 5 goes last. Where it is 3, column 2 goes last of the evens, and 1 and 3 last
//! of the odds.

/// The column of the queen in `row`, both counted from 0.
#[inline]
pub(crate) fn column(n: u32, row: u32) -> u32 {
    let evens = n / 2;
    let odds = n - evens;
    if row < evens {
        let place = if n % 6 == 3 { (row + 1) % evens } else { row };
        return 2 * place + 1;
    }
    let place = match (n % 6, row - evens) {
        (2, 0) => 1,
        (2, 1) => 0,
        (2, last) if last == odds - 1 => 2,
        (2, place) => place + 1,
        (3, place) => (place + 2) % odds,
        (_, place) => place,
    };
    2 * place
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::queens::verify;

    fn board(n: u32) -> Vec<u32> {
        (0..n).map(|row| column(n, row)).collect()
    }

    #[test]
    fn it_gives_the_published_boards() {
        let from_one = |n| board(n).into_iter().map(|column| column + 1).collect::<Vec<_>>();
        assert_eq!(from_one(14), [2, 4, 6, 8, 10, 12, 14, 3, 1, 7, 9, 11, 13, 5]);
        assert_eq!(from_one(15), [4, 6, 8, 10, 12, 14, 2, 5, 7, 9, 11, 13, 15, 1, 3]);
    }

    #[test]
    fn every_size_is_valid() {
        for n in (4..400).chain([1]) {
            assert_eq!(verify(&board(n)), Ok(()), "n = {n}");
        }
        assert_eq!(column(u32::MAX, u32::MAX - 1), 2);
    }
}
