//! A huge board as a map of where its queens crowd.

use super::svg::{INK, Svg};
use crate::human::grouped;
use crate::problems::queens::Board;

const SIDE: f64 = 720.0;
const MARGIN: f64 = 40.0;
/// Up to this size each queen is a dot.
const MOST_DOTS: u32 = 20_000;
/// A larger board is sampled at about this many rows, so that drawing is always quick.
const MOST_SAMPLES: u32 = 8_000_000;
/// Stops of the viridis scale (Smith and van der Walt), which the colour-blind read too.
const SCALE: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];

pub(crate) fn picture(board: &Board, title: &str) -> String {
    if board.rows() <= MOST_DOTS {
        return dots(board, title);
    }
    let mut density = Density::new(board.rows(), 1);
    density.add(board);
    density.picture(title)
}

fn titled(title: &str) -> Svg {
    let mut svg = Svg::new(SIDE + 2.0 * MARGIN, SIDE + 3.0 * MARGIN, title);
    svg.centred((MARGIN + SIDE / 2.0, MARGIN / 2.0), 16.0, INK, title);
    svg
}

fn dots(board: &Board, title: &str) -> String {
    let (n, mut svg) = (board.rows(), titled(title));
    let at = |index: u32| MARGIN + (f64::from(index) + 0.5) * SIDE / f64::from(n);
    let path: String =
        (0..n).map(|row| format!("M{:.1} {:.1}h0", at(board.column(row)), at(row))).collect();
    let width = (100.0 / f64::from(n).sqrt()).clamp(1.5, 5.0);
    svg.rect((MARGIN, MARGIN), (SIDE, SIDE), "#f7ecd9");
    svg.add(format_args!(
        r#"<path d="{path}" stroke="{INK}" stroke-width="{width:.1}" stroke-linecap="round"/>"#
    ));
    let caption = "Each dot is a queen; row 1 is at the top.";
    svg.centred((MARGIN + SIDE / 2.0, SIDE + 2.0 * MARGIN), 13.0, INK, caption);
    svg.finish()
}

/// The queens of one board or many, in blocks of squares.
pub(crate) struct Density {
    n: u32,
    cells: usize,
    queens: Vec<u64>,
}

impl Density {
    pub(crate) fn new(n: u32, boards: u64) -> Self {
        // About 250 queens a cell keep the noise low. Each size divides the side evenly.
        let is_full =
            |cells: &usize| (cells * cells * 250) as u64 <= boards.saturating_mul(n.into());
        let cells = [90, 60, 40, 20].into_iter().find(is_full).unwrap_or(10).min(n as usize);
        Self { n, cells, queens: vec![0; cells * cells] }
    }

    fn cell_of(&self, line: u32) -> usize {
        (u64::from(line) * self.cells as u64 / u64::from(self.n)) as usize
    }

    pub(crate) fn add(&mut self, board: &Board) {
        for row in (0..self.n).step_by(self.n.div_ceil(MOST_SAMPLES) as usize) {
            let cell = self.cell_of(row) * self.cells + self.cell_of(board.column(row));
            self.queens[cell] += 1;
        }
    }

    pub(crate) fn picture(&self, title: &str) -> String {
        let (n, cells) = (self.n as usize, self.cells);
        // On a small board the blocks differ much in size.
        let lines =
            |cell: usize| (((cell + 1) * n).div_ceil(cells) - (cell * n).div_ceil(cells)) as f64;
        let per_square = |(cell, &queens): (usize, &u64)| {
            queens as f64 / lines(cell / cells) / lines(cell % cells)
        };
        map(n, cells, &self.queens.iter().enumerate().map(per_square).collect::<Vec<_>>(), title)
    }
}

fn map(n: usize, cells: usize, queens: &[f64], title: &str) -> String {
    let mut svg = titled(title);
    let most = queens.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let size = SIDE / cells as f64;
    svg.add(format_args!(r#"<g shape-rendering="crispEdges">"#));
    for (cell, &count) in queens.iter().enumerate() {
        let corner = (MARGIN + (cell % cells) as f64 * size, MARGIN + (cell / cells) as f64 * size);
        svg.rect(corner, (size, size), &colour(count / most));
    }
    let (left, top) = (MARGIN + SIDE / 2.0 - 120.0, SIDE + 1.4 * MARGIN);
    (0..60).for_each(|step| {
        svg.rect((left + 4.0 * f64::from(step), top), (4.0, 14.0), &colour(f64::from(step) / 59.0))
    });
    svg.add(format_args!("</g>"));
    let mean = queens.iter().sum::<f64>() / queens.len() as f64;
    svg.centred((left - 16.0, top + 7.0), 13.0, INK, "0");
    svg.centred((left + 300.0, top + 7.0), 13.0, INK, &format!("{:.1} × the mean", most / mean));
    let caption = format!(
        "Queens in each block of about {} rows and columns; row 1 is at the top.",
        grouped(n / cells)
    );
    svg.centred((MARGIN + SIDE / 2.0, top + 38.0), 13.0, INK, &caption);
    svg.finish()
}

fn colour(share: f64) -> String {
    let position = share * (SCALE.len() - 1) as f64;
    let stop = (position as usize).min(SCALE.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (low, high) = (SCALE[stop][channel], SCALE[stop + 1][channel]);
        (low + (high - low) * (position - stop as f64)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
