//! Setting a chart's text, and breaking it into lines.

use std::fmt::Display;

use console::measure_text_width;

use crate::draw::svg::Svg;
use crate::human::printable;

/// The size of the type, and the distance between its lines.
pub(super) const TEXT: f64 = 13.0;
pub(super) const LINE: f64 = 18.0;

/// One line of `markup`, turned about its anchor.
pub(super) fn text(
    svg: &mut Svg,
    (x, y): (f64, f64),
    anchor: &str,
    degrees: i32,
    ink: &str,
    markup: impl Display,
) {
    let turn = format!(r#" transform="rotate({degrees} {x:.1} {y:.1})""#);
    let turn = if degrees == 0 { "" } else { &turn };
    svg.add(format_args!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{TEXT}" fill="{ink}" text-anchor="{anchor}"{turn}>{markup}</text>"#
    ));
}

/// The reader's font is unknown, so this allows for a wide one.
pub(super) fn width_of(text: &str, size: f64) -> f64 {
    let wide =
        text.chars().filter(|&letter| letter.is_uppercase() || "mw".contains(letter)).count();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    size * (0.53 * measure_text_width(text) as f64 + 0.25 * wide as f64 + 0.1 * digits as f64)
}

/// A user's text, broken between words into lines of at most `width`.
pub(super) fn lines(text: &str, width: f64, size: f64) -> Vec<String> {
    let text = printable(text).replace(['\n', '\t'], " ");
    let columns = measure_text_width(&text) as f64 * width / width_of(&text, size).max(1.0);
    let options = textwrap::Options::new((columns as usize).max(1))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).into_iter().map(String::from).collect()
}
