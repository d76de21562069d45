//! The little of SVG that all pictures share.

use std::fmt::{self, Display, Write};

use crate::human::printable;

/// Okabe and Ito's colours, which stay apart for the colour-blind.
pub(crate) const PALETTE: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#f0e442", "#000000"];
pub(crate) const INK: &str = "#1f2328";
/// The palette's vermilion, darkened for small text and for wood.
pub(crate) const RUST: &str = "#b04400";

/// A picture being drawn, on a white ground.
pub(crate) struct Svg(String);

impl Svg {
    pub(crate) fn new(width: f64, height: f64, title: &str) -> Self {
        let mut svg = Self(String::new());
        svg.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" role="img">"#
        ));
        svg.add(format_args!("<title>{}</title>", Escaped(title)));
        svg.add(format_args!(r#"<rect width="100%" height="100%" fill="white"/>"#));
        svg
    }

    /// Adds markup. Any text from a user in it must be [`Escaped`].
    pub(crate) fn add(&mut self, markup: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{markup}");
    }

    pub(crate) fn rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), fill: &str) {
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#
        ));
    }

    /// Text with its middle at a point.
    pub(crate) fn centred(&mut self, (x, y): (f64, f64), size: f64, fill: &str, text: &str) {
        let baseline = y + 0.35 * size;
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}" fill="{fill}" text-anchor="middle">{}</text>"#,
            Escaped(text)
        ));
    }

    pub(crate) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

/// A user's text, safe in the content and the attributes of XML and HTML.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let hostile = "<script>\"a\" & 'b'</script>";
        let mut svg = Svg::new(10.0, 10.0, "\x07\u{ffff}");
        svg.centred((5.0, 5.0), 8.0, INK, hostile);
        let picture = svg.finish();
        let document = roxmltree::Document::parse(&picture).unwrap();
        assert_eq!(
            document.descendants().find(|node| node.has_tag_name("text")).unwrap().text(),
            Some(hostile)
        );
    }
}
