//! Sudoku puzzles: each on a line of 81 cells, or as a grid of nine rows.

use super::{Line, ReadError, Text};
use crate::human::quoted;
use crate::problems::grid::{BLANK, Grid, SUDOKU};

const CELLS: usize = SUDOKU * SUDOKU;
const MOST_PUZZLES: usize = 1_000_000;
/// A line with this many cells is a damaged puzzle and not a title.
const MOST_CELLS_IN_TITLE: usize = 30;

/// The puzzles of a file.
#[derive(Debug, Default)]
pub(crate) struct Puzzles {
    pub(crate) grids: Vec<Grid>,
    /// The first line that was passed over as a title.
    pub(crate) title: Option<usize>,
    /// The first line that has more than its puzzle, such as a rating or the solution.
    pub(crate) annotated: Option<usize>,
}

impl Puzzles {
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

fn cell(character: char) -> Option<u16> {
    match character {
        '.' | '_' | '·' => Some(BLANK),
        _ => character.to_digit(10).map(|digit| digit as u16),
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|![]\"'│┃║".contains(character)
}

/// Whether `typed` is meant as a puzzle, where it could also be the name of a file.
pub(crate) fn is_puzzle(typed: &str) -> bool {
    let cells = typed.chars().filter_map(cell).count();
    let others = typed.chars().filter(|&c| cell(c).is_none() && !is_separator(c)).count();
    cells >= SUDOKU && 3 * others < cells
}

/// A line between the rows of a grid, such as `------+-------+------`.
fn is_rule(text: &str) -> bool {
    !text.contains(char::is_alphanumeric) && text.contains(['-', '=', '─', '━', '═'])
}

/// A line of words, such as `Grid 01`. A row with `x` for its blanks is none.
fn is_title(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphabetic());
    let first = letters.next();
    letters.any(|letter| Some(letter) != first)
        && text.chars().filter_map(cell).count() < MOST_CELLS_IN_TITLE
}

/// The first word of a line that is a whole puzzle.
fn whole_word(text: &str) -> Option<Vec<u16>> {
    let words = text.split(|c| is_separator(c) || c == '#' || c == ':');
    let mut long = words.filter(|word| word.len() > MOST_CELLS_IN_TITLE);
    let cells: Option<Vec<u16>> = long.next()?.chars().take(CELLS + 1).map(cell).collect();
    cells.filter(|cells| cells.len() == CELLS)
}

/// A row or a puzzle as a spreadsheet saves it, in which an empty field is a blank.
fn fields(text: &str) -> Option<Vec<u16>> {
    let field = |field: &str| match field.trim().trim_matches('"') {
        "" => Some(BLANK),
        one => one.parse().ok().and_then(cell),
    };
    [',', ';', '\t'].into_iter().find_map(|separator| {
        let cells: Option<Vec<u16>> = text.split(separator).take(CELLS + 1).map(field).collect();
        cells.filter(|cells| [SUDOKU, CELLS].contains(&cells.len()))
    })
}

/// The cells of a line, up to a comment.
fn cells(line: Line<'_>) -> Result<Vec<u16>, ReadError> {
    let text = line.text.split('#').next().unwrap_or_default();
    if let Some(cells) = fields(text) {
        return Ok(cells);
    }
    let read = |character: char| {
        let typed = || quoted(&character.to_string());
        cell(character).ok_or_else(|| {
            line.error(format!("{} is not a digit, or 0, . or _ for a blank", typed()))
        })
    };
    text.chars().filter(|&c| !is_separator(c)).take(10 * CELLS).map(read).collect()
}

pub(crate) fn read(text: &Text) -> Result<Puzzles, ReadError> {
    let mut puzzles = Puzzles::default();
    // The cells of an unfinished grid, and the line of its first row.
    let (mut pending, mut began) = (Vec::new(), 0);
    let unfinished = |pending: &[u16], began| {
        text.error(format!("the grid that begins here ends after row {}", pending.len() / SUDOKU))
            .at(began)
    };
    for line in text.lines() {
        let trimmed = line.text.trim();
        if trimmed.starts_with('#') || trimmed.starts_with("//") || is_rule(trimmed) {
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
            SUDOKU => {}
            CELLS if pending.is_empty() => {}
            CELLS => return Err(unfinished(&pending, began)),
            other => {
                let found = if other < 10 * CELLS { other.to_string() } else { "far more".into() };
                return Err(line.error(format!("a puzzle has 81 cells and a row 9, not {found}")));
            }
        }
        if pending.is_empty() {
            began = line.number;
        }
        pending.extend(cells);
        if pending.len() == CELLS {
            if puzzles.grids.len() == MOST_PUZZLES {
                return Err(line.error("the limit is a million puzzles in a file"));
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

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9.........";

    fn parse(content: &str) -> Result<Vec<Grid>, String> {
        read(&Text::new("f", content)).map(|read| read.grids).map_err(|error| error.to_string())
    }

    fn rows(shape: impl Fn(&str) -> String) -> String {
        (0..9).map(|row| shape(&PUZZLE[9 * row..][..9]) + "\n").collect()
    }

    #[test]
    fn every_layout_gives_the_same_puzzle() {
        let fields = |row: &str, separator: &str| {
            row.chars().map(String::from).collect::<Vec<_>>().join(separator).replace('.', "")
        };
        let clean = parse(PUZZLE).unwrap();
        assert_eq!((clean.len(), &clean[0].cells[..5]), (1, &[0, 0, 3, 0, 2][..]));
        for layout in [
            PUZZLE.replace('.', "0"),
            format!("# hard\n\n{} ED=1.2/1.2\n", PUZZLE.replace('.', "_")),
            format!("id,puzzle,solution\n17,\"{PUZZLE}\",{}\n", "1".repeat(81)),
            format!("Grid 01\n{}", rows(str::to_owned)),
            rows(|row| format!(".---+---.\n| {} | {} | {} |", &row[..3], &row[3..6], &row[6..])),
            rows(|row| fields(row, ",")),
            rows(|row| fields(row, "\t")),
            rows(str::to_owned).replace('\n', " "),
        ] {
            assert_eq!(parse(&layout).as_ref(), Ok(&clean), "{layout}");
            assert_eq!(parse(&format!("{layout}\n{layout}")).unwrap().len(), 2, "{layout}");
        }
    }

    #[test]
    fn a_damaged_puzzle_is_never_passed_over() {
        let grid = rows(str::to_owned);
        for (damaged, message) in [
            (PUZZLE[1..].to_owned(), "line 2: a puzzle has 81 cells and a row 9, not 80"),
            (PUZZLE.replace("3.2", "lo2"), "line 2: 'l' is not a digit"),
            (grid.replace('.', "x"), "line 2: 'x' is not a digit"),
            (grid[10..].to_owned(), "line 2: the grid that begins here ends after row 8"),
            (format!("{}Grid 2\n{grid}", &grid[20..]), "line 2: the grid that begins here ends"),
        ] {
            let error = parse(&format!("{PUZZLE}\n{damaged}")).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
        assert!(parse("Sudoku\n").unwrap_err().contains("no puzzle"));
    }
}
