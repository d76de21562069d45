//! A small graph as SVG, with coloured vertices or highlighted edges.

use std::sync::Arc;

use super::layout::{self, Point};
use super::scene::Scene;
use super::svg::{Escaped, INK, PALETTE, RUST, Svg};
use crate::error::Error;
use crate::human::{counted, grouped};
use crate::problems::Graph;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::UNCOLOURED;
use crate::problems::hamilton::GAP;

/// Larger graphs are a blur on any screen.
pub(crate) const MOST_VERTICES: usize = 500;
pub(crate) const MOST_EDGES: usize = 5000;
const RADIUS: f64 = 13.0;
const MARGIN: f64 = 48.0;
/// A longer name stands below its vertex, and one longer than the second figure is cut.
const LONGEST_INSIDE: usize = 3;
const LONGEST_LABEL: usize = 14;

/// A graph that is small enough to draw.
pub(crate) struct Diagram {
    graph: Arc<Adjacency>,
    names: Vec<String>,
}

/// The size of a picture, and the place of each vertex in it.
pub(crate) struct Sheet {
    pub(crate) size: Point,
    pub(crate) points: Vec<Point>,
}

impl Diagram {
    /// Fails, with the reason, if the graph is too large to see.
    pub(crate) fn new(Graph { graph, names, .. }: &Graph) -> Result<Self, Error> {
        if graph.order() > MOST_VERTICES || graph.size() > MOST_EDGES {
            return Err(Error::refused(format!(
                "a picture has at most {MOST_VERTICES} vertices and {} edges, and this graph has {} and {}",
                grouped(MOST_EDGES),
                counted(graph.order(), "vertex"),
                counted(graph.size(), "edge")
            )));
        }
        let names = graph.vertices().map(|vertex| names.of(vertex).to_string()).collect();
        Ok(Self { graph: graph.clone(), names })
    }

    /// Each vertex in its colour, counted from 0, if it has one. An edge within a colour is marked.
    /// Past the palette, colours are always numbered.
    pub(crate) fn coloured(
        &self,
        sheet: &Sheet,
        colours: &[u32],
        is_numbered: bool,
        title: &str,
    ) -> String {
        let (mut svg, points) = (Svg::new(sheet.size.0, sheet.size.1, title), &sheet.points);
        let colour = |vertex: Vertex| colours.get(vertex as usize).filter(|&&it| it != UNCOLOURED);
        draw_edges(&mut svg, points, self.graph.edges(), "#8c959f", 1.2);
        let clashes =
            self.graph.edges().filter(|&(u, v)| colour(u).is_some() && colour(u) == colour(v));
        draw_edges(&mut svg, points, clashes, RUST, 5.0);
        let is_numbered =
            is_numbered || colours.iter().any(|&colour| colour as usize >= PALETTE.len());
        for ((vertex, &(x, y)), name) in (0..).zip(points).zip(&self.names) {
            let Some(&colour) = colour(vertex) else {
                draw_vertex(&mut svg, (x, y), name, "white", name);
                continue;
            };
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

    /// A route in bold, from a marked first vertex. It closes only once it has all the vertices.
    /// In a tree a leg without an edge is marked as wrong, and in local search it is what has been left out.
    pub(crate) fn routed(
        &self,
        sheet: &Sheet,
        scene: Scene<'_>,
        is_closed: bool,
        title: &str,
    ) -> String {
        let (mut svg, points) = (Svg::new(sheet.size.0, sheet.size.1, title), &sheet.points);
        draw_edges(&mut svg, points, self.graph.edges(), "#c4cbd2", 1.0);
        let route = scene.state;
        let stops = if route.contains(&GAP) { &[] } else { route };
        let home = stops.first().filter(|_| is_closed && stops.len() == points.len());
        let legs = route.iter().copied().zip(route.iter().skip(1).chain(home).copied());
        let legs = legs.filter(|&(u, v)| u != GAP && v != GAP);
        let is_edge = |&(u, v): &(Vertex, Vertex)| self.graph.neighbours(u).contains(&v);
        draw_edges(&mut svg, points, legs.clone().filter(is_edge), PALETTE[0], 4.0);
        draw_edges(&mut svg, points, legs.filter(|leg| scene.is_node && !is_edge(leg)), RUST, 2.0);
        for ((vertex, &point), name) in (0..).zip(points).zip(&self.names) {
            let stop = stops.iter().position(|&own| own == vertex);
            let tip =
                stop.map_or_else(|| name.clone(), |stop| format!("{name}: stop {}", stop + 1));
            draw_vertex(
                &mut svg,
                point,
                name,
                if stop == Some(0) { PALETTE[1] } else { "white" },
                &tip,
            );
        }
        svg.finish()
    }

    /// The caller's own sheet, if that has a place for each vertex.
    pub(crate) fn sheet_or(&self, own: Option<Sheet>) -> Sheet {
        own.filter(|own| own.points.len() == self.names.len()).unwrap_or_else(|| self.sheet(None))
    }

    /// A layout on which no two vertices touch. That of a tangled graph follows its `route` round a ring.
    pub(crate) fn sheet(&self, route: Option<&[Vertex]>) -> Sheet {
        let points = match route.filter(|_| layout::is_tangled(&self.graph)) {
            Some(route) => layout::ring(route),
            None => layout::place(&self.graph),
        };
        let has_long_names = self.names.iter().any(|name| name.chars().count() > LONGEST_INSIDE);
        let gap = RADIUS * if has_long_names { 6.0 } else { 3.5 };
        let scale = (gap / layout::closest_gap(&points)).max(80.0);
        let span = |axis: fn(&Point) -> f64| {
            let low = points.iter().map(axis).reduce(f64::min).unwrap_or(0.0);
            (low, points.iter().map(axis).fold(low, f64::max) - low)
        };
        let ((left, width), (top, height)) = (span(|point| point.0), span(|point| point.1));
        let placed = |(x, y): &Point| (MARGIN + (x - left) * scale, MARGIN + (y - top) * scale);
        Sheet {
            size: (width * scale + 2.0 * MARGIN, height * scale + 2.0 * MARGIN),
            points: points.iter().map(placed).collect(),
        }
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
    if !path.is_empty() {
        svg.add(format_args!(r#"<path d="{path}" stroke="{stroke}" stroke-width="{width}"/>"#));
    }
}

fn draw_disc(svg: &mut Svg, (x, y): Point, radius: f64, fill: &str, tip: &str) {
    svg.add(format_args!(
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{INK}"><title>{}</title></circle>"#,
        Escaped(tip)
    ));
}

fn draw_vertex(svg: &mut Svg, (x, y): Point, name: &str, fill: &str, tip: &str) {
    svg.add(format_args!(r#"<g class="vertex">"#));
    draw_disc(svg, (x, y), RADIUS, fill, tip);
    svg.add(format_args!("</g>"));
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

    #[test]
    fn every_vertex_is_drawn_and_names_stay_text() {
        for order in [0u32, 1, 4] {
            let edges = &[(0, 1), (1, 2), (2, 3)][..order.saturating_sub(1) as usize];
            let names = Vec::from_iter((0..order).map(|vertex| format!("<{vertex}&")));
            let diagram = Diagram::new(&Graph::with_names(names, edges, false).unwrap()).unwrap();
            let (route, sheet) = (Vec::from_iter(0..order), diagram.sheet(None));
            let pictures = [
                diagram.coloured(&sheet, &route, false, "a"),
                diagram.routed(&sheet, Scene::of(&route), false, "a"),
                diagram.routed(&sheet, Scene::of(&[]), true, "a"),
            ];
            for picture in pictures {
                let document = roxmltree::Document::parse(&picture).unwrap();
                let labels = document.descendants().filter(|node| node.has_tag_name("text"));
                assert!(labels.filter_map(|label| label.text()).eq(&diagram.names));
                assert!(!picture.contains("NaN"));
            }
        }
        assert!(Diagram::new(&Graph::from_edges(501, []).unwrap()).is_err());
    }
}
