//! Reading a claimed board: whole if it is small, and as a stream if it is large.

use crate::cli::claim::{Claim, Reading};
use crate::cli::failure::Failure;
use crate::formats::io::{ReadError, source};
use crate::formats::solutions::board;
use crate::formats::solutions::board::{Entries, Entry, Numbering, TypedBoard};
use crate::human::counted;
use crate::problems::queens::occupancy::Occupancy;
use crate::problems::queens::{Board, Square, Violation};
use crate::search::Event;
use crate::verbs::{Verdict, memory};

/// A larger board in a file is checked as it streams past, in five bits a queen.
const LARGEST_KEPT: u32 = 1_000_000;
/// A pipe cannot be read again to name an attacker, so its board is kept up to this size.
const LARGEST_KEPT_FROM_PIPE: u32 = 10_000_000;
const ROWS_PER_REPORT: u64 = 1 << 20;
pub(super) const FROM_ZERO: &str =
    "the board has a column 0, so its columns are read as counted from 0";

fn open(claim: &Claim<'_>) -> Result<Entries<'static>, ReadError> {
    Entries::new(&source::name_of(claim.path), source::open(claim.path)?)
}

fn can_reread(claim: &Claim<'_>) -> bool {
    !source::is_standard_stream(claim.path) && source::is_file(claim.path)
}

pub(super) fn read(n: u32, claim: &Claim<'_>) -> Result<Reading<Board>, Failure> {
    if n > if can_reread(claim) { LARGEST_KEPT } else { LARGEST_KEPT_FROM_PIPE } {
        memory::require(
            Occupancy::bytes_needed(n),
            format_args!("checking {}", counted(n, "queen")),
        )?;
        return stream(n, claim).map(Reading::Judged);
    }
    read_whole(n, claim)
}

pub(super) fn read_whole(n: u32, claim: &Claim<'_>) -> Result<Reading<Board>, Failure> {
    Ok(match board::read(&source::name_of(claim.path), source::open(claim.path)?, n)?.whole(n) {
        Err(reason) => Reading::Judged(Err(reason)),
        Ok((columns, numbering)) => {
            note_numbering(numbering, claim);
            Reading::Solution(Board::from(columns))
        }
    })
}

fn note_numbering(numbering: Numbering, claim: &Claim<'_>) {
    if numbering == Numbering::FromZero {
        claim.printer.note(FROM_ZERO);
    }
}

fn next_column(entries: &mut Entries<'_>) -> Result<Option<u64>, ReadError> {
    match entries.next()? {
        None => Ok(None),
        Some(Entry::Number(written)) => Ok(Some(written)),
        Some(_) => Err(entries.error("a board this large must be given as column numbers")),
    }
}

/// What one pass over a large board found. Its squares have their columns as written.
#[derive(Default)]
struct Pass {
    rows: u64,
    has_zero: bool,
    /// A queen in column n, which is off a board that counts from 0.
    in_column_n: Option<Square>,
    off_board: Option<Square>,
    attacked: Option<Square>,
}

fn stream(n: u32, claim: &Claim<'_>) -> Result<Verdict, Failure> {
    let mut entries = open(claim)?;
    let (mut occupancy, mut pass) = (Occupancy::mapped(n, claim.search)?, Pass::default());
    let mut batch = Vec::new();
    while let Some(first) = next_column(&mut entries)? {
        batch.clear();
        batch.push(first);
        entries.take_numbers(&mut batch)?;
        let rows = pass.rows + batch.len() as u64;
        if rows > u64::from(n) {
            return Ok(Err(TypedBoard::wrong_size(rows, n)));
        }
        if rows / ROWS_PER_REPORT > pass.rows / ROWS_PER_REPORT {
            claim.search.tell(Event::Progress(rows as f64 / f64::from(n)));
        }
        for (row, &written) in (pass.rows..).zip(&batch) {
            let queen =
                Square { row: row as u32, column: u32::try_from(written).unwrap_or(u32::MAX) };
            pass.has_zero |= written == 0;
            if written > u64::from(n) {
                pass.off_board.get_or_insert(queen);
            } else if !occupancy.place(queen) {
                pass.attacked.get_or_insert(queen);
            } else if queen.column == n {
                pass.in_column_n = Some(queen);
            }
        }
        pass.rows = rows;
    }
    if pass.rows < u64::from(n) {
        return Ok(Err(TypedBoard::wrong_size(pass.rows, n)));
    }
    judge(&pass, claim)
}

fn judge(pass: &Pass, claim: &Claim<'_>) -> Result<Verdict, Failure> {
    let numbering = Numbering::of(pass.has_zero);
    note_numbering(numbering, claim);
    let real =
        |written: Square| Square { column: numbering.column(written.column.into()), ..written };
    let off_board =
        pass.off_board.into_iter().chain(pass.in_column_n.filter(|_| pass.has_zero)).min();
    Ok(match (off_board, pass.attacked) {
        (None, None) => Ok(()),
        (_, Some(queen)) if off_board.is_none_or(|off| queen < off) => {
            Err(match attacker(queen, claim)? {
                Some(earlier) => Violation::Attack(real(earlier), real(queen)).to_string(),
                None => format!(
                    "the queen at {} is attacked by an earlier one; check a file to have both named",
                    real(queen)
                ),
            })
        }
        (off_board, attacked) => off_board
            .or(attacked)
            .map_or(Ok(()), |queen| Err(Violation::OffBoard(real(queen)).to_string())),
    })
}

/// Reads the board again for the first queen that attacks `queen`.
fn attacker(queen: Square, claim: &Claim<'_>) -> Result<Option<Square>, ReadError> {
    if !can_reread(claim) {
        return Ok(None);
    }
    let mut entries = open(claim)?;
    for row in 0..queen.row {
        let earlier =
            next_column(&mut entries)?.map(|written| Square { row, column: written as u32 });
        if earlier.is_some_and(|earlier| earlier.attacks(queen)) {
            return Ok(earlier);
        }
    }
    Ok(None)
}
