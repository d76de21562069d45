//! A small graph as SVG, with coloured vertices or highlighted edges.

use super::layout::{self, Point};
use super::svg::{Escaped, INK, PALETTE, Svg};
use crate::error::Error;
use crate::human::{counted, grouped};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::names::Names;

/// Larger graphs are a blur on any screen.
const MOST_VERTICES: usize = 500;
const MOST_EDGES: usize = 5000;
const RADIUS: f64 = 13.0;
const MARGIN: f64 = 48.0;
/// A longer name stands below its vertex, and one longer than the second figure is cut.
const LONGEST_INSIDE: usize = 3;
const LONGEST_LABEL: usize = 14;

/// A graph that is small enough to draw.
pub(crate) struct Diagram<'a> {
    graph: &'a Adjacency,
    names: Vec<String>,
}

impl<'a> Diagram<'a> {
    /// Fails, with the reason, if the graph is too large to see.
    pub(crate) fn new(graph: &'a Adjacency, names: &Names) -> Result<Self, Error> {
        if graph.order() > MOST_VERTICES || graph.size() > MOST_EDGES {
            return Err(Error::refused(format!(
                "a picture has at most {MOST_VERTICES} vertices and {} edges, and this graph has {} and {}",
                grouped(MOST_EDGES),
                counted(graph.order(), "vertex"),
                counted(graph.size(), "edge")
            )));
        }
        let names = graph.vertices().map(|vertex| names.of(vertex).to_string()).collect();
        Ok(Self { graph, names })
    }

    /// Each vertex in its colour, counted from 0. Past the palette, colours are also numbered.
    pub(crate) fn coloured(&self, colours: &[u32], title: &str) -> String {
        let (mut svg, points) = self.canvas(layout::place(self.graph), title);
        draw_edges(&mut svg, &points, self.graph.edges(), "#8c959f", 1.2);
        let is_numbered = colours.iter().any(|&colour| colour as usize >= PALETTE.len());
        for ((&(x, y), name), &colour) in points.iter().zip(&self.names).zip(colours) {
            let fill = PALETTE[colour as usize % PALETTE.len()];
            draw_vertex(&mut svg, (x, y), name, fill, &format!("{name}: colour {}", colour + 1));
            if is_numbered {
                let badge = (x + RADIUS, y - RADIUS);
                draw_disc(&mut svg, badge, 8.0, "white", "");
                svg.centred(badge, 9.0, INK, &(colour + 1).to_string());
            }
        }
        svg.finish()
    }

    /// A route through all vertices in bold, from a marked first vertex.
    pub(crate) fn routed(&self, route: &[Vertex], is_closed: bool, title: &str) -> String {
        let points = if layout::is_tangled(self.graph) {
            layout::ring(route)
        } else {
            layout::place(self.graph)
        };
        let (mut svg, points) = self.canvas(points, title);
        draw_edges(&mut svg, &points, self.graph.edges(), "#c4cbd2", 1.0);
        let onward = route.iter().skip(1).chain(route.first().filter(|_| is_closed));
        draw_edges(&mut svg, &points, route.iter().copied().zip(onward.copied()), PALETTE[0], 4.0);
        for (stop, &vertex) in (1..).zip(route) {
            let (point, name) = (points[vertex as usize], &self.names[vertex as usize]);
            let fill = if stop == 1 { PALETTE[1] } else { "white" };
            draw_vertex(&mut svg, point, name, fill, &format!("{name}: stop {stop}"));
        }
        svg.finish()
    }

    /// An empty picture, and the points scaled to it so that no two vertices touch.
    fn canvas(&self, points: Vec<Point>, title: &str) -> (Svg, Vec<Point>) {
        let has_long_names = self.names.iter().any(|name| name.chars().count() > LONGEST_INSIDE);
        let gap = RADIUS * if has_long_names { 6.0 } else { 3.5 };
        let scale = (gap / layout::closest_gap(&points)).max(80.0);
        let span = |axis: fn(&Point) -> f64| {
            let low = points.iter().map(axis).reduce(f64::min).unwrap_or(0.0);
            (low, points.iter().map(axis).fold(low, f64::max) - low)
        };
        let ((left, width), (top, height)) = (span(|point| point.0), span(|point| point.1));
        let svg = Svg::new(width * scale + 2.0 * MARGIN, height * scale + 2.0 * MARGIN, title);
        let placed = |(x, y): &Point| (MARGIN + (x - left) * scale, MARGIN + (y - top) * scale);
        (svg, points.iter().map(placed).collect())
    }
}

fn draw_edges(
    svg: &mut Svg,
    points: &[Point],
    edges: impl Iterator<Item = (Vertex, Vertex)>,
    stroke: &str,
    width: f64,
) {
    let segment = |(u, v): (Vertex, Vertex)| {
        let (from, to) = (points[u as usize], points[v as usize]);
        format!("M{:.1} {:.1}L{:.1} {:.1}", from.0, from.1, to.0, to.1)
    };
    let path: String = edges.map(segment).collect();
    svg.add(format_args!(r#"<path d="{path}" stroke="{stroke}" stroke-width="{width}"/>"#));
}

fn draw_disc(svg: &mut Svg, (x, y): Point, radius: f64, fill: &str, tip: &str) {
    svg.add(format_args!(
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{INK}"><title>{}</title></circle>"#,
        Escaped(tip)
    ));
}

fn draw_vertex(svg: &mut Svg, (x, y): Point, name: &str, fill: &str, tip: &str) {
    draw_disc(svg, (x, y), RADIUS, fill, tip);
    if name.chars().count() <= LONGEST_INSIDE {
        let is_dark = [0, 2, 3, 7].map(|place| PALETTE[place]).contains(&fill);
        return svg.centred((x, y), 11.0, if is_dark { "white" } else { INK }, name);
    }
    let label = match name.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.to_owned(),
    };
    // A white outline keeps the name legible over edges.
    svg.add(format_args!(r#"<g stroke="white" stroke-width="4" paint-order="stroke">"#));
    svg.centred((x, y + RADIUS + 10.0), 11.0, INK, &label);
    svg.add(format_args!("</g>"));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::names::Interner;

    #[test]
    fn every_vertex_is_drawn_and_names_stay_text() {
        for order in [0, 1, 4] {
            let graph = Adjacency::new(order, &[(0, 1), (1, 2), (2, 3)][..order.saturating_sub(1)]);
            let mut names = Interner::default();
            graph.vertices().for_each(|vertex| _ = names.intern(&format!("<{vertex}&")));
            let diagram = Diagram::new(&graph, &Names::Listed(names.into())).unwrap();
            let route: Vec<Vertex> = graph.vertices().collect();
            for picture in [diagram.coloured(&route, "a"), diagram.routed(&route, false, "a")] {
                let document = roxmltree::Document::parse(&picture).unwrap();
                let labels = document.descendants().filter(|node| node.has_tag_name("text"));
                assert!(labels.filter_map(|label| label.text()).eq(&diagram.names));
                assert!(!picture.contains("NaN"));
            }
        }
        assert!(Diagram::new(&Adjacency::new(501, &[]), &Names::from_one(501)).is_err());
    }
}
