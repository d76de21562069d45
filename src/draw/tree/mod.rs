//! A search tree as a picture that fits a slide.
//!
//! Each kind of figure differs in shape or in darkness, and not only in hue.

mod figure;
mod fold;

use self::figure::{FONT, Figure, Shape, Total, text_width};
use self::fold::{BREADTH, ROWS, fold};
use super::outline::Outline;
use super::svg::{INK, PALETTE, RUST, Svg};
use crate::human::counted;
use crate::search::tree::Node;

const MARGIN: f64 = 20.0;
/// The heights of the title, of the most that the tree takes, and of the legend.
const HEAD: f64 = 62.0;
const BODY: f64 = 612.0;
const FOOT: f64 = 46.0;
/// The height of a node with one line, and with two.
const LOW: f64 = 18.0;
const TALL: f64 = 29.0;
/// The least and the most from one row to the next, and the most that a small tree is magnified.
const PITCHES: (f64, f64) = (44.0, 88.0);
const ZOOM: f64 = 1.7;

const BLUE: &str = PALETTE[0];
const GREY: &str = "#6e7781";

pub(crate) fn picture(outline: &Outline, title: &str) -> String {
    let folded = fold(outline, BREADTH, None);
    let (breadth, steps) = (folded.right - folded.left, (folded.rows - 1) as f64);
    let zoom = (BREADTH / breadth).min(BODY / (steps * PITCHES.0 + TALL)).min(ZOOM);
    let spread = (BREADTH / zoom / breadth).min(1.4);
    // The wider the tree, the more height its edges need to stay apart.
    let pitch = (breadth * spread / 10.0).clamp(PITCHES.0, PITCHES.1);
    let pitch = pitch.min((BODY / zoom - TALL) / steps.max(1.0));

    let legend = legend(&folded.root);
    let entry_width =
        |(shape, words): &(Shape, &str)| shape.width() + text_width(words, 12.0) + 24.0;
    let legend_width: f64 = legend.iter().map(entry_width).sum();
    let title = console::truncate_str(title, 110, "…");
    let width = (breadth * spread * zoom).max(legend_width).max(text_width(&title, 18.0));
    let (width, body) = (width.clamp(480.0, BREADTH) + 2.0 * MARGIN, (steps * pitch + TALL) * zoom);

    let mut svg = Svg::new(width, HEAD + body + FOOT, &title);
    svg.centred((width / 2.0, 20.0), 18.0, INK, &title);
    svg.centred((width / 2.0, 43.0), 13.0, INK, &census(outline));
    let root = width / 2.0 - f64::midpoint(folded.left, folded.right) * spread * zoom;
    svg.add(format_args!(r#"<g transform="translate({root:.1} {HEAD}) scale({zoom:.3})">"#));
    paint(&mut svg, &folded.root, (0.0, 0.0), (spread, pitch));
    svg.add(format_args!("</g>"));

    let (mut x, middle) = ((width - legend_width) / 2.0 + 8.0, HEAD + body + FOOT / 2.0 + 2.0);
    for entry @ (shape, words) in &legend {
        paint_shape(&mut svg, shape, (x + shape.width() / 2.0, middle - height(shape) / 2.0));
        let words_at = x + shape.width() + 4.0 + text_width(words, 12.0) / 2.0;
        svg.centred((words_at, middle), 12.0, INK, words);
        x += entry_width(entry);
    }
    svg.finish()
}

/// A tree as far as a search has come, which is its last node. The picture is `width` wide and has
/// room for `depth` levels, so that it keeps its size as the tree grows.
pub(crate) fn growing(outline: &Outline, width: f64, depth: usize) -> String {
    const EDGE: f64 = 8.0;
    let room = width - 2.0 * EDGE;
    let folded = fold(outline, room, Some(outline.nodes.len() - 1));
    let height = depth.min(ROWS - 1) as f64 * PITCHES.0 + TALL + 2.0 * EDGE;
    let mut svg = Svg::new(width, height, &format!("The tree so far: {}", census(outline)));
    let spread = (room / (folded.right - folded.left)).clamp(1.0, 1.6);
    let root = width / 2.0 - f64::midpoint(folded.left, folded.right) * spread;
    paint(&mut svg, &folded.root, (root, EDGE), (spread, PITCHES.0));
    svg.finish()
}

fn census(outline: &Outline) -> String {
    let count = |node| outline.nodes.iter().filter(|shown| shown.node == node).count();
    let all = outline.nodes.len();
    format!(
        "{} checked · {} · {}",
        counted(all, "node"),
        counted(all - count(Node::Pruned), "promising node"),
        counted(count(Node::Solution), "solution")
    )
}

/// A sample of each kind of shape that the picture has, with its meaning.
fn legend(root: &Figure) -> Vec<(Shape, &'static str)> {
    let node = |node, pruned| Shape::Node { node, label: String::new(), pruned };
    let rest = |solutions| Shape::Rest(Total { nodes: 90, solutions });
    let entries = [
        (node(Node::Open, 0), "promising"),
        (node(Node::Pruned, 0), "pruned"),
        (node(Node::Open, 3), "with 3 pruned children"),
        (node(Node::Solution, 0), "solution"),
        (Shape::Chain { levels: 5 }, "with one promising node each"),
        (rest(0), "90 more nodes"),
        (rest(2), "among them 2 solutions"),
    ];
    entries.into_iter().filter(|(sample, _)| root.has(sample)).collect()
}

fn height(shape: &Shape) -> f64 {
    match shape {
        Shape::Node { pruned: 0, .. } | Shape::Chain { .. } => LOW,
        Shape::Node { .. } | Shape::Rest(_) => TALL,
    }
}

/// Paints a figure with the middle of its top at a point.
fn paint(svg: &mut Svg, figure: &Figure, (x, y): (f64, f64), (spread, pitch): (f64, f64)) {
    for child in &figure.children {
        let (to_x, to_y) = (x + child.offset * spread, y + pitch);
        let look = match child.shape {
            _ if child.is_heavy => format!(r#"stroke="{BLUE}" stroke-width="2.2""#),
            Shape::Node { node: Node::Pruned, .. } => {
                format!(r#"stroke="{GREY}" stroke-width=".6" stroke-dasharray="2 1.5""#)
            }
            _ => format!(r#"stroke="{GREY}" stroke-width=".8""#),
        };
        let bottom = y + height(&figure.shape);
        svg.add(format_args!(r#"<path d="M{x:.1} {bottom:.1}L{to_x:.1} {to_y:.1}" {look}/>"#));
        paint(svg, child, (to_x, to_y), (spread, pitch));
    }
    if figure.is_focus {
        let (width, height) = (figure.shape.width() + 8.0, height(&figure.shape) + 8.0);
        let (left, top, gold) = (x - width / 2.0, y - 4.0, PALETTE[1]);
        svg.add(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" rx="6" fill="{gold}"/>"#
        ));
    }
    paint_shape(svg, &figure.shape, (x, y));
}

fn paint_shape(svg: &mut Svg, shape: &Shape, (x, y): (f64, f64)) {
    let ([first, second], width) = (shape.lines(), shape.width());
    let frame = |svg: &mut Svg, top: f64, height: f64, look: &str| {
        let left = x - width / 2.0;
        svg.add(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" rx="3" {look}/>"#
        ));
    };
    let filled = format!(r#"fill="{BLUE}""#);
    match *shape {
        Shape::Node { node, pruned, .. } => {
            let (look, ink) = match node {
                Node::Open => (format!(r#"fill="white" stroke="{INK}" stroke-width=".8""#), INK),
                Node::Pruned => (
                    format!(
                        r#"fill="white" stroke="{RUST}" stroke-width=".7" stroke-dasharray="2 1.5""#
                    ),
                    RUST,
                ),
                Node::Solution => (filled, "white"),
            };
            frame(svg, y, height(shape), &look);
            svg.centred((x, y + LOW / 2.0), FONT, ink, &first);
            if pruned > 0 {
                svg.centred((x, y + TALL - 7.5), FONT - 1.0, RUST, &second);
            }
        }
        Shape::Chain { .. } => {
            frame(svg, y, LOW, r##"fill="#e4e8ec""##);
            svg.centred((x, y + LOW / 2.0), FONT, INK, &first);
        }
        Shape::Rest(total) => {
            let half = width / 2.0;
            svg.add(format_args!(
                r##"<path d="M{x:.1} {y:.1}l{half:.1} 6v{0}h-{width:.1}v-{0}z" fill="#e4e8ec"/>"##,
                TALL - 6.0
            ));
            let has_solutions = total.solutions > 0;
            svg.centred((x, y + if has_solutions { 11.0 } else { 17.0 }), FONT, INK, &first);
            if has_solutions {
                frame(svg, y + TALL - 12.0, 12.0, &filled);
                svg.centred((x, y + TALL - 6.0), FONT - 1.0, "white", &second);
            }
        }
    }
}
