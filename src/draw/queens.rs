//! A board of queens on a terminal and as a picture.

use super::board::{Chessboard, LARGEST_PICTURE, Mark, QUEEN, Role};
use super::density;
use super::scene::Scene;
use super::svg::{INK, PALETTE, RUST, Svg};
use crate::human::grouped;
use crate::problems::Queens;
use crate::problems::queens::{Board, EMPTY, Square};
use crate::search::story::Prospects;
use crate::verbs::Solvable;

/// The most rows that are drawn on a terminal, and the most that are printed there as numbers.
const LARGEST_DRAWN: u32 = 48;
const LARGEST_PRINTED: u32 = 500;
/// More lines between queens that attack each other would hide the board.
const MOST_ATTACKS: usize = 40;

/// The queens of some rows, which may be empty while a search is being watched.
fn placed(columns: impl IntoIterator<Item = u32>) -> Vec<Square> {
    let squares = (0..).zip(columns).map(|(row, column)| Square { row, column });
    squares.filter(|square| square.column != EMPTY).collect()
}

impl Queens {
    /// A board on a terminal: drawn if it fits, and summed up if even its numbers are too many.
    pub(crate) fn text(&self, board: &Board, width: usize) -> Option<String> {
        if self.n <= LARGEST_PRINTED {
            return self.drawing(board.columns(), None, width);
        }
        let first: Vec<String> = (0..6).map(|row| (board.column(row) + 1).to_string()).collect();
        Some(format!("{} … and {} more; -o FILE saves all\n", first.join(" "), grouped(self.n - 6)))
    }

    pub(crate) fn drawing(
        &self,
        columns: impl IntoIterator<Item = u32>,
        prospects: Option<&Prospects>,
        width: usize,
    ) -> Option<String> {
        (self.n <= LARGEST_DRAWN && Chessboard::text_width(self.n) <= width)
            .then(|| self.chessboard(&placed(columns), &[]).text_with(prospects))
    }

    pub(super) fn picture(&self, board: &Board) -> String {
        if self.n > LARGEST_PICTURE {
            return density::picture(board, &self.describe());
        }
        self.chessboard(&placed(board.columns()), &[]).picture(&self.describe())
    }

    /// The state of a search, with a line for each attack.
    pub(super) fn scene(&self, Scene { state, prospects, is_node }: Scene<'_>) -> String {
        let mut queens = placed(state.iter().copied());
        queens.extend(Vec::from_iter(
            self.constraints.given().iter().filter(|it| !queens.contains(it)),
        ));
        // A queen that is itself ruled out rules out nothing.
        let is_safe = |&(place, &queen): &(usize, &Square)| {
            is_node && !queens[..place].iter().any(|&other| self.attacks(other, queen))
        };
        let safe = Vec::from_iter(queens.iter().enumerate().filter(is_safe).map(|(_, &it)| it));
        let board = self.chessboard(&queens, &safe);
        let mut svg = Svg::new(board.picture_side(), board.picture_side(), &self.describe());
        board.paint(&mut svg);
        paint_attacks(&mut svg, &board, &queens);
        if let Some(prospects) = prospects {
            paint_prospects(&mut svg, &board, prospects, state[prospects.row as usize]);
        }
        svg.finish()
    }

    fn attacks(&self, one: Square, other: Square) -> bool {
        one != other && self.rules.attacks(self.n, one, other)
    }

    /// What the `guards` attack in the rows without a queen is ruled out.
    fn chessboard(&self, queens: &[Square], guards: &[Square]) -> Chessboard {
        let is_blocked = |square: Square| self.constraints.admit(square).is_err();
        let queen = |&square: &Square| {
            let is_attacked = queens.iter().any(|&other| self.attacks(other, square));
            let role = match self.constraints.is_given(square) {
                true => Role::Given,
                false if is_attacked || is_blocked(square) => Role::Attacked,
                false => Role::Placed,
            };
            Mark { square, glyph: QUEEN, role }
        };
        let closed = |square: Square| {
            let is_ruled_out = || {
                guards.iter().any(|&guard| self.attacks(guard, square))
                    && queens.iter().all(|queen| queen.row != square.row)
            };
            let role = is_blocked(square).then_some(Role::Blocked);
            let role = role.or_else(|| is_ruled_out().then_some(Role::RuledOut))?;
            Some(Mark { square, glyph: '×', role })
        };
        let n = self.n;
        let squares = (0..n * n).map(|place| Square { row: place / n, column: place % n });
        Chessboard {
            n,
            marks: squares.filter_map(closed).chain(queens.iter().map(queen)).collect(),
        }
    }
}

fn paint_attacks(svg: &mut Svg, board: &Chessboard, queens: &[Square]) {
    let pairs =
        (0..queens.len()).flat_map(|last| queens[..last].iter().map(move |&it| (it, queens[last])));
    let line = |(one, other)| {
        let (from, to) = (board.middle(one), board.middle(other));
        format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)
    };
    let lines = Vec::from_iter(pairs.filter(|(one, other)| one.attacks(*other)).map(line));
    if (1..=MOST_ATTACKS).contains(&lines.len()) {
        let (path, width) = (lines.concat(), board.cell() / 20.0);
        svg.add(format_args!(
            r#"<path d="{path}" stroke="{RUST}" stroke-width="{width}" stroke-linecap="round" opacity=".7"/>"#
        ));
    }
}

/// Frames the row whose queen has gone to the column `to`, rings where she was, and numbers each square.
fn paint_prospects(svg: &mut Svg, board: &Chessboard, prospects: &Prospects, to: u32) {
    let (cell, blue) = (board.cell(), PALETTE[0]);
    let middle = |column| board.middle(Square { row: prospects.row, column });
    let ((x, y), width) = (middle(0), cell * f64::from(board.n));
    let (left, top, line) = (x - cell / 2.0, y - cell / 2.0, cell / 18.0);
    svg.add(format_args!(
        r#"<rect x="{left}" y="{top}" width="{width}" height="{cell}" fill="none" stroke="{blue}" stroke-width="{line:.1}"/>"#
    ));
    let fewest = prospects.conflicts.iter().min();
    for (column, conflicts) in (0..).zip(&prospects.conflicts) {
        let ((x, y), is_best) = (middle(column), Some(conflicts) == fewest);
        // The queen's own number gives way to her.
        let (x, y, radius) = match column == to {
            true => (x + 0.3 * cell, y - 0.3 * cell, 0.19 * cell),
            false => (x, y, 0.3 * cell),
        };
        let (fill, ink) = if is_best { (blue, "white") } else { ("white", INK) };
        svg.add(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#));
        svg.centred((x, y), 1.25 * radius, ink, &conflicts.to_string());
        if column == prospects.from && column != to {
            svg.add(format_args!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="none" stroke="{INK}" stroke-width="{:.1}" stroke-dasharray="{line:.1}"/>"#,
                0.4 * cell,
                0.6 * line
            ));
        }
    }
}
