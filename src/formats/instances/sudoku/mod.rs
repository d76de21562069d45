//! Sudoku puzzles: each on a line of 81 cells, or as a grid of nine rows.

mod row;
#[cfg(test)]
mod tests;
mod variant;

use self::row::{CELLS, MOST_MARKS, SPACE, cell, is_separator, marks};
use crate::formats::io::printed::Printed;
use crate::formats::io::{Line, ReadError, Text, printed};
use crate::human::{counted, quoted};
use crate::problems::grid::{BLANK, Grid, SUDOKU};

/// What kind of file it is, is judged by so many lines.
const SAMPLE: usize = 100;
const TOO_MANY: &str = "the limit is a million puzzles in a file";
const MOST_PUZZLES: usize = 1_000_000;
/// A line with this many cells is a damaged puzzle and not a title.
const MOST_CELLS_IN_TITLE: usize = 30;

/// The puzzles of a file.
#[derive(Debug, Default)]
pub(crate) struct Puzzles {
    pub(crate) grids: Vec<Grid>,
    /// Whether some puzzle is written in rows.
    has_rows: bool,
    /// The first line that was passed over as a title.
    pub(crate) title: Option<usize>,
    /// The first line that has more than its puzzle, such as a rating or the solution.
    pub(crate) annotated: Option<usize>,
}

impl Puzzles {
    pub(crate) fn format(&self) -> &'static str {
        if self.has_rows { "grid" } else { "line" }
    }

    /// What was left out.
    pub(crate) fn notes(&self) -> Vec<String> {
        let title = self
            .title
            .map(|line| format!("lines of words, such as line {line}, are taken as titles"));
        let rest = self
            .annotated
            .map(|line| format!("only the first 81 cells are read, as on line {line}"));
        title.into_iter().chain(rest).collect()
    }
}

/// Whether `typed` is meant as a puzzle, where it could also be the name of a file.
pub(crate) fn is_puzzle(typed: &str) -> bool {
    let cells = typed.chars().filter_map(cell).count();
    let others = typed.chars().filter(|&c| cell(c).is_none() && !is_separator(c)).count();
    (cells >= SUDOKU && 3 * others < cells) || (cells + others >= 16 * 16 && !typed.contains('/'))
}

/// A line of words, such as `Grid 01`. A row with `x` for its blanks is none, nor is a damaged puzzle.
fn is_title(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase());
    let first = letters.next();
    let count = |wanted: fn(char) -> bool| text.chars().filter(|&c| wanted(c)).take(CELLS).count();
    letters.any(|letter| Some(letter) != first)
        && count(|c| c.is_ascii_digit() || matches!(c, '.' | '_' | '·')) < MOST_CELLS_IN_TITLE
        && (count(|c| c.is_ascii_digit()) < 15 || count(|c| cell(c).is_some()) < CELLS - SUDOKU)
}

/// The marks that rows with clues have in them. A line of just those is an empty row, and not a rule.
fn marks_in_use(sample: &[&str]) -> Vec<char> {
    let rows = sample.iter().filter(|line| line.contains(char::is_numeric)).map(|line| marks(line));
    rows.filter(|row| row.len() == SUDOKU).flatten().collect()
}

/// Whether a line stands between the rows of a grid, such as `------+-------+------`.
fn is_rule(text: &str, in_use: &[char]) -> bool {
    if text.contains(char::is_alphanumeric) {
        return false;
    }
    let marks = marks(text);
    let is_whole = [SUDOKU, CELLS].contains(&marks.len());
    let is_stroke = |mark: &char| {
        "-*=~─━═┄┈╌".contains(*mark)
            || *mark == SPACE
            || (*mark == '_' && marks.len() > SUDOKU && !is_whole)
    };
    marks.iter().any(is_stroke)
        && !(marks.len() == SUDOKU && marks.iter().all(|mark| in_use.contains(mark)))
}

/// The first word of a line that is a whole puzzle.
fn whole_word(text: &str) -> Option<Vec<u16>> {
    let words = text.split(|c| is_separator(c) || c == '#');
    let mut long = words.filter(|word| word.len() > MOST_CELLS_IN_TITLE);
    let cells: Option<Vec<u16>> = long.next()?.chars().take(CELLS + 1).map(cell).collect();
    cells.filter(|cells| cells.len() == CELLS)
}

/// The cells of a line, up to a comment.
fn cells(line: Line<'_>) -> Result<Vec<u16>, ReadError> {
    let read = |mark: char| {
        let cause = || {
            format!(
                "{} is not a digit, or one of 0 . _ x - * ? for a blank",
                quoted(&mark.to_string())
            )
        };
        if mark == SPACE { Ok(BLANK) } else { cell(mark).ok_or_else(|| line.error(cause())) }
    };
    marks(line.text.split('#').next().unwrap_or_default()).into_iter().map(read).collect()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') || line.trim_start().starts_with("//")
}

/// Whether it plainly has too many puzzles, which is far quicker to see than to read them.
fn is_too_long(text: &Text) -> bool {
    let rows = |line: &str| {
        let is_cell = |byte: &u8| {
            matches!(byte, b'0'..=b'9' | b'.' | b'x' | b'X' | b'-' | b'_' | b'*' | b'?')
        };
        let cells = line.bytes().map(|byte| usize::from(is_cell(&byte))).sum::<usize>();
        match line.bytes().any(|byte| byte.is_ascii_digit())
            || line.bytes().all(|byte| byte == b'.')
        {
            true if cells >= CELLS => SUDOKU,
            has_clues => usize::from(has_clues && cells >= SUDOKU),
        }
    };
    let mut left = SUDOKU * MOST_PUZZLES;
    text.content().len() > CELLS * MOST_PUZZLES
        && text
            .content()
            .lines()
            .filter(|line| !is_comment(line))
            .any(|line| left.checked_sub(rows(line)).map(|rest| left = rest).is_none())
}

pub(crate) fn read(text: &Text) -> Result<Puzzles, ReadError> {
    if is_too_long(text) {
        return Err(text.error(TOO_MANY));
    }
    let lines = text.content().lines().filter(|line| !is_comment(line) && !line.trim().is_empty());
    let sample: Vec<&str> = lines.take(SAMPLE).collect();
    read_puzzles(text, &marks_in_use(&sample))
        .map_err(|error| variant::refusal(&sample).map_or(error, |cause| text.error(cause)))
}

/// The one grid of a solution, which may also be as MiniZinc or Python prints it.
pub(crate) fn solution(text: Text) -> Result<Grid, ReadError> {
    let grids = match read(&text) {
        Ok(puzzles) => puzzles.grids,
        Err(_) => match printed::read(text.clone(), CELLS)? {
            Printed::Other(rest) => read(&rest)?.grids,
            Printed::Numbers(numbers)
                if numbers.len() == CELLS && numbers.iter().all(|&n| n <= 9) =>
            {
                vec![Grid { order: SUDOKU, cells: numbers.iter().map(|&n| n as u16).collect() }]
            }
            Printed::Numbers(_) => return Err(text.error("it should have 81 numbers from 1 to 9")),
        },
    };
    match <[Grid; 1]>::try_from(grids) {
        Ok([grid]) => Ok(grid),
        Err(grids) => {
            Err(text.error(format!("it has {} for one puzzle", counted(grids.len(), "grid"))))
        }
    }
}

fn read_puzzles(text: &Text, in_use: &[char]) -> Result<Puzzles, ReadError> {
    let mut puzzles = Puzzles::default();
    // The cells of an unfinished grid, and the line of its first row.
    let (mut pending, mut began) = (Vec::new(), 0);
    let unfinished = |pending: &[u16], began| {
        text.error(format!("the grid that begins here ends after row {}", pending.len() / SUDOKU))
            .at(began)
    };
    for line in text.lines() {
        let trimmed = line.text.trim();
        if line.text.is_empty() || is_comment(trimmed) || is_rule(line.text, in_use) {
            continue;
        }
        let cells = match whole_word(trimmed) {
            Some(cells) => {
                if trimmed.trim_matches(is_separator).chars().count() > CELLS {
                    puzzles.annotated.get_or_insert(line.number);
                }
                cells
            }
            None if is_title(trimmed) && pending.is_empty() => {
                puzzles.title.get_or_insert(line.number);
                continue;
            }
            None if is_title(trimmed) => return Err(unfinished(&pending, began)),
            None => cells(line)?,
        };
        match cells.len() {
            0 => {}
            SUDOKU => puzzles.has_rows = true,
            CELLS if pending.is_empty() => {}
            CELLS => return Err(unfinished(&pending, began)),
            other => {
                let found = if other < MOST_MARKS { other.to_string() } else { "far more".into() };
                return Err(line.error(format!("a puzzle has 81 cells and a row 9, not {found}")));
            }
        }
        if pending.is_empty() {
            began = line.number;
        }
        pending.extend(cells);
        if pending.len() == CELLS {
            if puzzles.grids.len() == MOST_PUZZLES {
                return Err(line.error(TOO_MANY));
            }
            puzzles.grids.push(Grid { order: SUDOKU, cells: pending.clone() });
            pending.clear();
        }
    }
    if !pending.is_empty() {
        return Err(unfinished(&pending, began));
    }
    if puzzles.grids.is_empty() {
        return Err(text.error("it has no puzzle: no line of 81 cells, and no nine rows of 9"));
    }
    Ok(puzzles)
}
