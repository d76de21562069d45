//! A Sudoku or a Latin square.

use console::style;

use super::svg::{INK, PALETTE, RUST, Svg};
use crate::human::grouped;
use crate::problems::grid::{BLANK, BOX, Grid, Puzzle};

/// The most cells a side that a picture draws.
pub(crate) const LARGEST_PICTURE: usize = 128;

/// `grid` for a terminal, with the puzzle's clues in bold, unless it is wider than `width`.
pub(crate) fn text(puzzle: &Puzzle, grid: &Grid, width: usize) -> Option<String> {
    let digits = grid.order.ilog10() as usize + 1;
    let side = if puzzle.has_boxes() { BOX } else { grid.order };
    let (boxes, box_width) = (grid.order / side, side * (digits + 1) + 1);
    if boxes * (box_width + 1) + 1 > width {
        return None;
    }
    let rule = |[left, joint, right]: [&str; 3]| {
        format!("{left}{}{right}\n", vec!["─".repeat(box_width); boxes].join(joint))
    };
    let mut text = rule(["┌", "┬", "┐"]);
    for (row, (numbers, clues)) in grid.rows().zip(puzzle.clues.rows()).enumerate() {
        if row > 0 && row % side == 0 {
            text += &rule(["├", "┼", "┤"]);
        }
        for (column, (&number, &clue)) in numbers.iter().zip(clues).enumerate() {
            text += if column % side == 0 { "│ " } else { "" };
            text += &match (number, clue) {
                (BLANK, _) => format!("{:>digits$} ", '·'),
                (_, BLANK) => format!("{number:>digits$} "),
                _ => format!("{:>digits$} ", style(number).bold().blue()),
            };
        }
        text += "│\n";
    }
    Some(text + &rule(["└", "┴", "┘"]))
}

/// Clues are blue, and numbers that clash are ringed. A Latin square's cells are tinted by their numbers, which shows its pattern.
pub(crate) fn picture(puzzle: &Puzzle, grid: &Grid, title: &str) -> String {
    const MARGIN: f64 = 12.0;
    let order = grid.order;
    let cell = (768.0 / order as f64).clamp(16.0, 56.0).floor();
    let (side, edge) = (cell * order as f64, |index: usize| MARGIN + cell * index as f64);
    let size = cell * if order < 100 { 0.55 } else { 0.45 };
    let mut svg = Svg::new(side + 2.0 * MARGIN, side + 2.0 * MARGIN, title);
    svg.add(format_args!(
        r#"<rect class="squares" x="{MARGIN}" y="{MARGIN}" width="{side}" height="{side}" fill="none"/>"#
    ));
    for (place, (&number, &clue)) in grid.cells.iter().zip(&puzzle.clues.cells).enumerate() {
        let (x, y) = (edge(place % order), edge(place / order));
        if number == BLANK {
            continue;
        }
        if !puzzle.has_boxes() {
            let hue = 360 * usize::from(number) / order;
            svg.rect((x, y), (cell, cell), &format!("hsl({hue},65%,86%)"));
        } else if clue != BLANK {
            svg.rect((x, y), (cell, cell), "#e3f0f9");
        }
        let ink = if clue == BLANK { INK } else { PALETTE[0] };
        svg.centred((x + cell / 2.0, y + cell / 2.0), size, ink, &number.to_string());
    }
    for place in puzzle.clashes(grid) {
        let ([x, y], radius) =
            ([place % order, place / order].map(|it| edge(it) + cell / 2.0), 0.4 * cell);
        svg.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="none" stroke="{RUST}" stroke-width="3"/>"#
        ));
    }
    for line in 0..=order {
        let is_heavy = line % if puzzle.has_boxes() { BOX } else { order } == 0;
        let (at, width) = (edge(line), if is_heavy { 2.5 } else { 0.5 });
        svg.add(format_args!(
            r#"<path d="M{MARGIN} {at}h{side}M{at} {MARGIN}v{side}" stroke="{INK}" stroke-width="{width}" stroke-linecap="square"/>"#
        ));
    }
    svg.finish()
}

/// Stands in for an unfinished grid that does not fit a terminal.
pub(crate) fn summary(grid: &Grid) -> String {
    format!("{} of {} cells are filled\n", grouped(grid.filled()), grouped(grid.cells.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_framed_if_it_fits() {
        let grid = Grid { order: 2, cells: vec![1, 2, BLANK, 1] };
        let drawn = |width| text(&Puzzle::latin(2), &grid, width);
        assert_eq!(drawn(7).unwrap(), "┌─────┐\n│ 1 2 │\n│ · 1 │\n└─────┘\n");
        assert_eq!(drawn(6), None);
    }

    #[test]
    fn numbers_that_share_a_house_are_ringed() {
        let mut grid = Grid { order: 9, cells: vec![BLANK; 81] };
        for (cell, number) in [(0, 5), (10, 5), (40, 5), (8, 9), (80, 9), (30, 1)] {
            grid.cells[cell] = number;
        }
        let sudoku = Puzzle::sudoku(grid.clone());
        assert_eq!(sudoku.clashes(&grid), [0, 8, 10, 80]);
        assert_eq!(Puzzle::latin(9).clashes(&grid), [8, 80]);
        assert_eq!(picture(&sudoku, &grid, "").matches("<circle").count(), 4);
    }
}
