//! A grid of tiles, each as dark as its value is low, and with that value written on it.

use super::frame::{Frame, WIDTH};
use super::ruler::Ruler;
use super::text::TEXT;
use crate::draw::svg::{INK, Svg};

/// One hue from dark to light, so that the order survives grey print.
const SHADES: [[f64; 3]; 2] = [[8.0, 69.0, 128.0], [236.0, 244.0, 251.0]];

pub(crate) struct HeatMap {
    pub(crate) title: String,
    /// Across, and then up.
    pub(crate) labels: [String; 2],
    pub(crate) names: [Vec<String>; 2],
    pub(crate) tiles: Vec<Tile>,
}

pub(crate) struct Tile {
    /// Among the names.
    pub(crate) place: (usize, usize),
    pub(crate) value: f64,
}

impl HeatMap {
    pub(crate) fn picture(self) -> String {
        let Self { title, labels: [across, up], names, tiles } = self;
        let [x, y] = names.map(Ruler::of_names);
        let frame = Frame::new(&title, (x, &across), (y, &up));
        let mut svg = Svg::new(WIDTH, frame.height(), &format!("{title}: {up} by {across}"));
        frame.draw(&mut svg, false);
        let values = || tiles.iter().map(|tile| tile.value);
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        for &Tile { place: (column, row), value } in &tiles {
            let at = |shift: f64| frame.place(column as f64 + shift, row as f64 - shift);
            let ((left, top), (right, bottom)) = (at(-0.5), at(0.5));
            let light = if most > least { (value - least) / (most - least) } else { 0.75 };
            let [red, green, blue] =
                [0, 1, 2].map(|it| (SHADES[0][it] + light * (SHADES[1][it] - SHADES[0][it])) as u8);
            let (size, fill) =
                ((right - left, bottom - top), format!("#{red:02x}{green:02x}{blue:02x}"));
            svg.rect((left, top), size, &fill);
            if size.0 > 3.0 * TEXT && size.1 > 1.1 * TEXT {
                svg.centred(
                    at(0.0),
                    TEXT,
                    if light < 0.4 { "white" } else { INK },
                    &format!("{value:.2}"),
                );
            }
        }
        svg.finish()
    }
}
