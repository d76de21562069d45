//! A whole board from its entries.

use std::io::Read;

use super::{Entries, Entry};
use crate::formats::io::printed::Printed;
use crate::formats::io::{ReadError, Source, printed, source};
use crate::problems::queens::{EMPTY, Square, Violation};

/// A longer file is streamed, and so must be a plain list.
const LONGEST_PRINTED: u64 = 32 << 20;

/// The number that a file gives to the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    FromZero,
    FromOne,
}

impl Numbering {
    /// A board that has a column 0 counts from 0.
    pub(crate) fn of(has_zero: bool) -> Self {
        if has_zero { Self::FromZero } else { Self::FromOne }
    }

    /// The column, counted from 0, that a written number stands for.
    pub(crate) fn column(self, written: u64) -> u32 {
        let column = written.saturating_sub(u64::from(self == Self::FromOne));
        column.min(u64::from(EMPTY - 1)) as u32
    }
}

/// What a board file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TypedBoard {
    /// One queen a row. They may still attack each other, or be off the board.
    Columns(Vec<u32>, Numbering),
    /// Too few queens: those of the first rows, or else of any, with [`EMPTY`] for the others.
    Partial(Vec<u32>, Numbering),
    /// It can be read but has not one queen a row, for this reason.
    Misshapen(String),
}

impl TypedBoard {
    /// Its columns, or why it has not one queen in each of `n` rows.
    pub(crate) fn whole(self, n: u32) -> Result<(Vec<u32>, Numbering), String> {
        match self {
            Self::Columns(columns, numbering) => Ok((columns, numbering)),
            Self::Partial(columns, _) => {
                Err(Self::wrong_size(columns.iter().filter(|&&it| it != EMPTY).count() as u64, n))
            }
            Self::Misshapen(reason) => Err(reason),
        }
    }

    pub(crate) fn wrong_size(queens: u64, n: u32) -> String {
        if queens > u64::from(n) {
            format!("the board has more than {n} queens")
        } else {
            format!("the board has only {queens} of {n} queens")
        }
    }
}

/// Reads a board of `n` rows, as people type it or as MiniZinc or Python prints it.
pub(crate) fn read(name: &str, reader: impl Read, n: u32) -> Result<TypedBoard, ReadError> {
    let (mut reader, mut start) = (source::unpacked(name, reader)?, Vec::new());
    let length = reader.by_ref().take(LONGEST_PRINTED).read_to_end(&mut start);
    let is_whole = (length.map_err(|error| ReadError::io(name, &error))? as u64) < LONGEST_PRINTED;
    let text =
        is_whole.then(|| Source::from_reader(name, &start[..])?.into_text()).and_then(Result::ok);
    let Some(text) = text.filter(|text| !text.content().contains("\"problem\":")) else {
        return from_entries(Entries::new(name, start.chain(reader))?, n);
    };
    match printed::read(text, n as usize)? {
        Printed::Numbers(numbers) => Ok(from_printed(&numbers, n)),
        Printed::Other(text) => from_entries(Entries::new(name, text.content().as_bytes())?, n),
    }
}

/// A model may also have a 0 or a 1 for every square.
fn from_printed(numbers: &[u32], n: u32) -> TypedBoard {
    if n > 2 && numbers.len() as u64 == u64::from(n).pow(2) && numbers.iter().all(|&bit| bit <= 1) {
        let queens = (0..).zip(numbers).filter(|&(_, &bit)| bit == 1);
        let squares = queens.map(|(cell, _)| Square { row: cell / n, column: cell % n });
        return from_squares(&squares.collect::<Vec<_>>(), n);
    }
    from_numbers(&numbers.iter().map(|&number| number.into()).collect::<Vec<_>>(), n)
}

/// Reads columns, row and column pairs in order, chess squares or a drawing.
fn from_entries(mut entries: Entries<'_>, n: u32) -> Result<TypedBoard, ReadError> {
    let size = u64::from(n);
    let (mut numbers, mut squares, mut cells) = (Vec::new(), Vec::new(), 0);
    // Reading ends early on a file that is far too long, so that an endless one ends too.
    while (numbers.len() + squares.len()) as u64 <= 2 * size && cells <= size * size {
        match entries.next()? {
            None => break,
            Some(Entry::Number(number)) if squares.is_empty() && cells == 0 => {
                numbers.push(number);
                entries.take_numbers(&mut numbers)?;
            }
            Some(Entry::Chess(square)) if numbers.is_empty() && cells == 0 => squares.push(square),
            Some(Entry::Cell { queen })
                if numbers.is_empty() && (cells > 0 || squares.is_empty()) =>
            {
                squares.extend(queen.then_some(Square {
                    row: (cells / size) as u32,
                    column: (cells % size) as u32,
                }));
                cells += 1;
            }
            Some(_) => {
                return Err(
                    entries.error("it mixes column numbers, chess squares and drawn squares")
                );
            }
        }
    }
    if cells > 0 && cells != size * size && squares.len() as u64 <= size {
        return Err(entries.error(format!("the drawing does not have {n} × {n} squares")));
    }
    match (numbers.is_empty(), squares.is_empty() && cells == 0) {
        (true, true) => {
            Err(entries.error("it holds no board; give the column of each row, such as 2 4 1 3"))
        }
        (true, false) => Ok(from_squares(&squares, n)),
        (false, _) => Ok(from_numbers(&numbers, n)),
    }
}

fn from_numbers(numbers: &[u64], n: u32) -> TypedBoard {
    let size = n as usize;
    let rows_count_up =
        || numbers[0] <= 1 && numbers.iter().step_by(2).copied().eq((numbers[0]..).take(size));
    let (first, step) = match numbers.len() {
        length if length <= size => (0, 1),
        length if length == 2 * size && rows_count_up() => (1, 2),
        length => return TypedBoard::Misshapen(TypedBoard::wrong_size(length as u64, n)),
    };
    let written = numbers[first..].iter().step_by(step);
    let numbering = Numbering::of(written.clone().any(|&number| number == 0));
    let kind = if numbers.len() < size { TypedBoard::Partial } else { TypedBoard::Columns };
    kind(written.map(|&number| numbering.column(number)).collect(), numbering)
}

fn from_squares(squares: &[Square], n: u32) -> TypedBoard {
    if squares.len() > n as usize {
        return TypedBoard::Misshapen(TypedBoard::wrong_size(squares.len() as u64, n));
    }
    let mut columns = vec![EMPTY; n as usize];
    for &queen in squares {
        let violation = match columns.get_mut(queen.row as usize) {
            None => Violation::OffBoard(queen),
            Some(&mut column) if column != EMPTY => {
                Violation::Attack(Square { column, ..queen }, queen)
            }
            Some(column) => {
                *column = queen.column;
                continue;
            }
        };
        return TypedBoard::Misshapen(violation.to_string());
    }
    let kind = if squares.len() < n as usize { TypedBoard::Partial } else { TypedBoard::Columns };
    kind(columns, Numbering::FromOne)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(typed: impl AsRef<[u8]>) -> Result<TypedBoard, String> {
        read("a", typed.as_ref(), 4).map_err(|error| error.to_string())
    }

    #[test]
    fn every_way_to_type_a_board_gives_the_same_one() {
        let expected = Ok(TypedBoard::Columns(vec![1, 3, 0, 2], Numbering::FromOne));
        for typed in [
            "2 4 1 3",
            "\u{feff}[2, 4, 1, 3]\r\n",
            "column\r2.0\r4.0\r1.0\r3.0",
            "# by hand\n2;4; # half\n1\u{a0}3",
            "My board: 2 4 1 3",
            "board = (2,4,1,3)",
            "row,column\n1,2\n2,4\n3,1\n4,3\n",
            "q = [2, 4, 1, 3];\n----------\n",
            "[2, 4, 1, 3]\n----------\n==========\n",
            "{2: 4, 1: 2, 3: 1, 4: 3}",
            "b = [| 0,1,0,0 | 0,0,0,1 | true,false,false,false | 0,0,1,0 |];",
            ".Q..\n...Q\nQ...\n..Q.\n----------",
            "a3 B1 Qc4 d2",
            ".Q..\n...Q\nQ...\n. . Q .\n",
        ] {
            assert_eq!(board(typed), expected, "{typed:?}");
        }
        assert_eq!(
            board("\u{feff}2 4 1 3".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            expected
        );
        assert_eq!(
            board("1 3 0 2"),
            Ok(TypedBoard::Columns(vec![1, 3, 0, 2], Numbering::FromZero))
        );
    }

    #[test]
    fn a_wrong_shape_is_named() {
        let reason = |typed| board(typed).and_then(|board| board.whole(4)).unwrap_err();
        assert_eq!(reason("2 4 1"), "the board has only 3 of 4 queens");
        assert_eq!(reason("2 4 1 3\n3 1 4 2"), "the board has more than 4 queens");
        assert_eq!(
            reason("a1 b1 c3 d4"),
            "the queens at row 1, column 1 and row 1, column 2 share a row"
        );
        assert_eq!(
            reason("2 4\r\nx 3"),
            "a, line 2: 'x' is not a column number or a square such as b4"
        );
        assert!(reason("2 4 c1 d3").contains("mixes"));
        assert!(reason("2\0 \x004\0").contains("UTF-16 without a byte-order mark"));
        assert!(reason("").contains("no board"));
    }

    #[test]
    fn endless_input_ends() {
        for byte in *b" 1#.x\0" {
            assert!(read("a", std::io::repeat(byte), 4).is_err());
        }
    }
}
