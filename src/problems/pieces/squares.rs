//! Sets of squares as a fixed number of words, and tables of attacks made of them.

use std::ops::{BitAnd, BitOr, Sub};

use super::reach::Reach;
use super::{Puzzle, Spot};
use crate::search::bits::Ones;
use crate::search::{Search, Stop};

/// Evaluates `$body` with the constant `$words` set to a size of [`Squares`] that holds `$board`.
macro_rules! with_words {
    ($board:expr, $words:ident => $body:expr) => {{
        #[cfg(not(target_family = "wasm"))]
        let result = with_words!($board, $words => $body, 2 4 8 16 64);
        // Each size is a copy of the trees to download.
        #[cfg(target_family = "wasm")]
        let result = with_words!($board, $words => $body, 4 64);
        result
    }};
    ($board:expr, $words:ident => $body:expr, $($size:literal)*) => {
        match $board.squares().div_ceil(64) {
            $(needed if needed <= $size => {
                const $words: usize = $size;
                $body
            })*
            _ => unreachable!("larger boards are refused"),
        }
    };
}
pub(super) use with_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Squares<const W: usize>([u64; W]);

impl<const W: usize> Squares<W> {
    pub(super) const NONE: Self = Self([0; W]);

    #[inline(always)]
    pub(super) fn insert(&mut self, square: u32) {
        self.0[square as usize / 64 % W] |= 1 << (square % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, square: u32) {
        self.0[square as usize / 64 % W] &= !(1 << (square % 64));
    }

    #[inline(always)]
    pub(super) fn contains(&self, square: u32) -> bool {
        self.0[square as usize / 64 % W] >> (square % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<u32> {
        self.iter().next()
    }

    /// The squares, lowest first.
    #[inline(always)]
    pub(super) fn iter(&self) -> Members<'_, W> {
        Members { set: self, word: 0, bits: Ones(self.0[0]) }
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..W {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

pub(super) struct Members<'a, const W: usize> {
    set: &'a Squares<W>,
    word: usize,
    bits: Ones,
}

impl<const W: usize> Iterator for Members<'_, W> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            if let Some(bit) = self.bits.next() {
                return Some((64 * self.word + bit) as u32);
            }
            self.word += 1;
            self.bits = Ones(*self.set.0.get(self.word)?);
        }
    }
}

impl<const W: usize> FromIterator<u32> for Squares<W> {
    fn from_iter<I: IntoIterator<Item = u32>>(squares: I) -> Self {
        let mut set = Self::NONE;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl<const W: usize> BitAnd for Squares<W> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const W: usize> BitOr for Squares<W> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const W: usize> Sub for Squares<W> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}

/// For each kind and square, what a piece there occupies or attacks.
#[derive(Clone)]
pub(super) struct Attacks<const W: usize> {
    pub(super) reaches: Vec<Reach>,
    rows: Vec<Vec<Squares<W>>>,
}

impl<const W: usize> Attacks<W> {
    /// The table of the empty board, which in six dimensions takes long.
    pub(super) fn new(puzzle: &Puzzle, search: &Search) -> Result<Self, Stop> {
        let (board, reaches) = (puzzle.board, puzzle.reaches());
        let rows = vec![vec![Squares::NONE; board.squares() as usize]; reaches.len()];
        let mut attacks = Self { reaches, rows };
        for square in 0..board.squares() {
            if square % 128 == 127 {
                search.proceed()?;
            }
            attacks.refresh(square, &Squares::NONE);
        }
        Ok(attacks)
    }

    /// Works out the attacks from one square among these pawns.
    pub(super) fn refresh(&mut self, square: u32, pawns: &Squares<W>) {
        for (reach, rows) in self.reaches.iter().zip(&mut self.rows) {
            let mut row = Squares::from_iter([square]);
            reach.attack(square, |to| pawns.contains(to), |to| row.insert(to));
            rows[square as usize] = row;
        }
    }

    /// The attacks of one kind, by square.
    #[inline(always)]
    pub(super) fn of(&self, kind: usize) -> &[Squares<W>] {
        &self.rows[kind]
    }

    #[inline(always)]
    pub(super) fn from(&self, spot: Spot) -> Squares<W> {
        self.rows[spot.kind()][spot.square as usize]
    }
}
