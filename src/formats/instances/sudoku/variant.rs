//! Sudokus of kinds that are not read, so that a refusal can say which it is.

use super::row::{CELLS, MOST_MARKS, is_separator};
use crate::problems::grid::SUDOKU;

const OTHER_SIDES: [usize; 5] = [16, 25, 12, 6, 4];

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty()).take(MOST_MARKS)
}

/// How many cells a line has if they are words, characters or fields.
fn sizes(line: &str) -> [usize; 3] {
    let marks = line.chars().filter(|&mark| !is_separator(mark)).take(MOST_MARKS).count();
    [words(line).count(), marks, line.split([',', ';', '\t']).take(MOST_MARKS).count()]
}

/// Whether a row or a whole puzzle has cells such as `1259`.
fn has_candidates(line: &str) -> bool {
    let is_several = |word: &str| {
        let digits = word.trim_matches(['{', '}', '(', ')']).bytes();
        digits.len() > 1
            && digits.clone().is_sorted_by(|a, b| a < b)
            && digits.clone().all(|mark| matches!(mark, b'1'..=b'9'))
    };
    [SUDOKU, CELLS].contains(&words(line).count()) && words(line).any(is_several)
}

/// Why a file that begins with these lines is no ordinary Sudoku, if they show it.
pub(super) fn refusal(lines: &[&str]) -> Option<String> {
    let is_filled =
        |line: &&&str| line.contains(|mark: char| mark.is_alphanumeric() || mark == '.');
    let sizes: Vec<_> = lines.iter().filter(is_filled).map(|line| sizes(line)).collect();
    let with = |cells| sizes.iter().filter(|sizes| sizes.contains(&cells)).count();
    // One such row may be a slip.
    let marked = lines.iter().filter(|line| has_candidates(line)).map(|line| words(line).count());
    if marked.sum::<usize>() > SUDOKU || with(SUDOKU * CELLS) > 0 {
        return Some(
            "it lists the candidates of each cell (pencil marks), which are not read; \
            give the clues alone, with . for the other cells"
                .to_owned(),
        );
    }
    let is_side = |&side: &usize| {
        let lines = with(side * side) * side + with(side);
        lines >= side - side / 4
            && lines > with(CELLS) * SUDOKU + with(SUDOKU)
            && 4 * lines >= 3 * sizes.len()
    };
    let side = OTHER_SIDES.into_iter().find(is_side)?;
    Some(format!(
        "it looks like a {side}×{side} Sudoku, and only 9×9 ones are solved; \
            `cover` takes any size, stated as exact cover"
    ))
}
