//! Pieces and their squares in a list: `queen,1,2`, `Q1,2 N3,4`, `queens: (1, 2) (2, 4)` or `Qb1 Nd3`.

use super::diagram::marked;
use super::typed::{Typed, only_piece};
use crate::formats::io::{Line, ReadError};
use crate::human::quoted;
use crate::problems::pieces::{Board, Piece, Puzzle};

/// Words that may stand between a piece and its square.
const FILLERS: [&str; 7] = ["at", "on", "and", "row", "column", "col", "layer"];

#[derive(Clone, Copy)]
enum Token {
    Piece(&'static Piece),
    Number(u64),
    /// The column and the row of a chess player's square, with the piece if its letter comes first.
    Algebraic(Option<&'static Piece>, u64, u64),
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    puzzle: &Puzzle,
) -> Result<Typed, ReadError> {
    let lines = lines.skip_while(|line| is_title(line.text));
    if let Some(board) = read_columns(lines.clone(), puzzle) {
        return Ok(board);
    }
    let mut list = List {
        board: puzzle.board,
        piece: only_piece(puzzle),
        typed: Typed::Placement(Vec::new()),
    };
    for line in lines {
        list.read_line(line.text).map_err(|cause| line.error(cause))?;
    }
    Ok(list.typed)
}

/// Titles and headers have no digits, but "queens:" on a line of its own is neither.
fn is_title(text: &str) -> bool {
    let names_pieces = tokens(text).next().is_some() && tokens(text).all(|token| token.is_ok());
    !text.contains(|mark: char| mark.is_ascii_digit()) && !names_pieces
}

/// Just n numbers for n pieces of one kind are the column of each row, as for `queens`.
fn read_columns<'a>(lines: impl Iterator<Item = Line<'a>>, puzzle: &Puzzle) -> Option<Typed> {
    let (board, piece) = (puzzle.board, only_piece(puzzle)?);
    let column = |token| if let Ok(Token::Number(column)) = token { Some(column) } else { None };
    let columns = lines.flat_map(|line| tokens(line.text)).take(board.n as usize + 1).map(column);
    let columns: Vec<u64> = columns.collect::<Option<_>>()?;
    (board.dimensions == 2 && puzzle.total() == board.n && columns.len() == board.n as usize).then(
        || {
            let mut typed = Typed::Placement(Vec::new());
            (1..).zip(columns).for_each(|(row, column)| typed.add(board, piece, &[row, column]));
            typed
        },
    )
}

struct List {
    board: Board,
    /// The piece last named, which the squares after it are for.
    piece: Option<&'static Piece>,
    typed: Typed,
}

impl List {
    fn read_line(&mut self, text: &str) -> Result<(), String> {
        // In "1,2,queen" the only name comes last.
        let mut names = tokens(text).filter(|token| matches!(token, Ok(Token::Piece(_))));
        if let (Some(_), None, Some(Ok(Token::Piece(last)))) =
            (names.next(), names.next(), tokens(text).last())
        {
            self.piece = Some(last);
        }
        let mut coordinates = Vec::new();
        for token in tokens(text) {
            match token? {
                Token::Number(number) => coordinates.push(number),
                _ if !coordinates.is_empty() => break,
                Token::Piece(piece) => self.piece = Some(piece),
                Token::Algebraic(piece, column, row) => {
                    self.piece = piece.or(self.piece);
                    self.add(&[row, column])?;
                }
            }
            if coordinates.len() == self.board.dimensions {
                self.add(&std::mem::take(&mut coordinates))?;
            }
        }
        if coordinates.is_empty() {
            Ok(())
        } else {
            Err(format!(
                "a square has {} coordinates, and one here has {}",
                self.board.dimensions,
                coordinates.len()
            ))
        }
    }

    fn add(&mut self, coordinates: &[u64]) -> Result<(), String> {
        let piece = self.piece.ok_or("name the piece before its square, as in 'queen 1,2'")?;
        self.typed.add(self.board, piece, coordinates);
        Ok(())
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Result<Token, String>> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;:=@|()[]{}\"'".contains(mark));
    let words = words.filter(|word| {
        !word.is_empty() && !FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
    });
    words
        .flat_map(|word| {
            let unclear = || format!("{} is neither a piece nor a coordinate", quoted(word));
            split(word).map_or_else(
                || [Some(Err(unclear())), None],
                |pair| pair.map(|token| token.map(Ok)),
            )
        })
        .flatten()
}

/// A word is a name, a number, or both. A capital before a number is a piece, as in `B3,4`, and a small
/// letter is a column, as in `b3`.
fn split(word: &str) -> Option<[Option<Token>; 2]> {
    let (letters, digits) =
        word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    let named = |name: &str| Piece::named(name).or_else(|| marked(name.parse().ok()?));
    if digits.is_empty() {
        return Some([Some(Token::Piece(named(letters)?)), None]);
    }
    // Spreadsheets may write 3 as 3.0.
    let number = digits.strip_suffix(".0").unwrap_or(digits).parse().ok()?;
    let column = letters
        .bytes()
        .last()
        .filter(u8::is_ascii_lowercase)
        .map(|last| u64::from(last - b'a') + 1);
    Some(match (column, named(letters)) {
        _ if letters.is_empty() => [Some(Token::Number(number)), None],
        (Some(column), _) if letters.len() == 1 => {
            [Some(Token::Algebraic(None, column, number)), None]
        }
        (_, Some(piece)) => [Some(Token::Piece(piece)), Some(Token::Number(number))],
        (column, None) => {
            let column = column?;
            [
                Some(Token::Algebraic(Some(named(&letters[..letters.len() - 1])?), column, number)),
                None,
            ]
        }
    })
}
