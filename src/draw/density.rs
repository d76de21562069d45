//! A huge board as a map of where its queens crowd.

use super::svg::{INK, Svg};
use crate::human::grouped;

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

/// Draws the board of `n` rows whose queens stand in `column_of(row)`.
pub(crate) fn picture(n: u32, column_of: impl Fn(u32) -> u32, title: &str) -> String {
    let mut svg = Svg::new(SIDE + 2.0 * MARGIN, SIDE + 3.0 * MARGIN, title);
    svg.centred((MARGIN + SIDE / 2.0, MARGIN / 2.0), 16.0, INK, title);
    if n <= MOST_DOTS {
        dots(&mut svg, n, column_of);
    } else {
        map(&mut svg, n, column_of);
    }
    svg.finish()
}

fn dots(svg: &mut Svg, n: u32, column_of: impl Fn(u32) -> u32) {
    let at = |index: u32| MARGIN + (f64::from(index) + 0.5) * SIDE / f64::from(n);
    let path: String =
        (0..n).map(|row| format!("M{:.1} {:.1}h0", at(column_of(row)), at(row))).collect();
    let width = (100.0 / f64::from(n).sqrt()).clamp(1.5, 5.0);
    svg.rect((MARGIN, MARGIN), (SIDE, SIDE), "#f7ecd9");
    svg.add(format_args!(
        r#"<path d="{path}" stroke="{INK}" stroke-width="{width:.1}" stroke-linecap="round"/>"#
    ));
    svg.centred(
        (MARGIN + SIDE / 2.0, SIDE + 2.0 * MARGIN),
        13.0,
        INK,
        "Each dot is a queen; row 1 is at the top.",
    );
}

fn map(svg: &mut Svg, n: u32, column_of: impl Fn(u32) -> u32) {
    // About 250 queens a cell keep the noise low. Each size divides the side evenly.
    let cells = [90, 60, 40, 20, 10]
        .into_iter()
        .find(|cells| cells * cells * 250 <= n as usize)
        .unwrap_or(10);
    let cell_of = |index: u32| (u64::from(index) * cells as u64 / u64::from(n)) as usize;
    let mut queens = vec![0u32; cells * cells];
    (0..n)
        .step_by(n.div_ceil(MOST_SAMPLES) as usize)
        .for_each(|row| queens[cell_of(row) * cells + cell_of(column_of(row))] += 1);
    let most = f64::from(queens.iter().copied().max().unwrap_or(1));
    let size = SIDE / cells as f64;
    svg.add(format_args!(r#"<g shape-rendering="crispEdges">"#));
    for (cell, &count) in queens.iter().enumerate() {
        let corner = (MARGIN + (cell % cells) as f64 * size, MARGIN + (cell / cells) as f64 * size);
        svg.rect(corner, (size, size), &colour(f64::from(count) / most));
    }
    let (left, top) = (MARGIN + SIDE / 2.0 - 120.0, SIDE + 1.4 * MARGIN);
    (0..60).for_each(|step| {
        svg.rect((left + 4.0 * f64::from(step), top), (4.0, 14.0), &colour(f64::from(step) / 59.0))
    });
    svg.add(format_args!("</g>"));
    let mean = f64::from(queens.iter().sum::<u32>()) / queens.len() as f64;
    svg.centred((left - 16.0, top + 7.0), 13.0, INK, "0");
    svg.centred((left + 300.0, top + 7.0), 13.0, INK, &format!("{:.1} × the mean", most / mean));
    let caption = format!(
        "Queens in each block of about {} rows and columns; row 1 is at the top.",
        grouped(n as usize / cells)
    );
    svg.centred((MARGIN + SIDE / 2.0, top + 38.0), 13.0, INK, &caption);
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
