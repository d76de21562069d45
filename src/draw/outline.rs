//! A small search tree, whole: its traversals, and its text, Graphviz and SVG.

use std::fmt::Write;

use console::style;

use super::svg::{INK, PALETTE, Svg};
use crate::human::printable;
use crate::search::tree::{Node, Visit};

/// Deeper nodes are not indented further, which keeps the text linear in the nodes.
const DEEPEST_INDENT: usize = 60;

/// The order in which nodes are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Traversal {
    Pre,
    /// The first child, the node, then the other children.
    In,
    Post,
    Level,
}

/// A checked node.
pub(crate) struct Shown {
    pub(crate) node: Node,
    label: String,
    depth: usize,
    /// Its place among its parent's children, from 0.
    position: u32,
    parent: Option<usize>,
    children: Vec<usize>,
}

/// The nodes in preorder.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) nodes: Vec<Shown>,
    /// The nodes from the root to the last one added.
    spine: Vec<usize>,
}

impl Outline {
    /// Adds the next node of a preorder walk.
    pub(crate) fn add(&mut self, Visit { path, node, label }: Visit<'_>) {
        let index = self.nodes.len();
        self.spine.truncate(path.len());
        let parent = self.spine.last().copied();
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
        }
        self.spine.push(index);
        let label = if path.is_empty() {
            "start".to_owned()
        } else {
            printable(&label).replace(['\n', '\t'], " ")
        };
        let position = path.last().copied().unwrap_or(0);
        self.nodes.push(Shown {
            node,
            label,
            depth: path.len(),
            position,
            parent,
            children: Vec::new(),
        });
    }

    /// The child positions from the root to a node, counted from 1.
    pub(crate) fn path(&self, index: usize) -> Vec<u32> {
        let ancestry = std::iter::successors(Some(&self.nodes[index]), |shown| {
            Some(&self.nodes[shown.parent?])
        });
        let mut path: Vec<u32> =
            ancestry.filter(|shown| shown.depth > 0).map(|shown| shown.position + 1).collect();
        path.reverse();
        path
    }

    pub(crate) fn traverse(&self, traversal: Traversal) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        let children_first = match traversal {
            Traversal::Pre => return order,
            Traversal::Level => {
                order.sort_by_cached_key(|&index| self.nodes[index].depth);
                return order;
            }
            Traversal::In => 1,
            Traversal::Post => usize::MAX,
        };
        order.clear();
        let mut stack = vec![(0, 0)];
        while let Some((index, done)) = stack.pop() {
            let children = &self.nodes[index].children;
            if done == children_first.min(children.len()) {
                order.push(index);
            }
            if let Some(&child) = children.get(done) {
                stack.extend([(index, done + 1), (child, 0)]);
            }
        }
        order
    }

    /// One indented line for a node.
    pub(crate) fn line(&self, index: usize) -> String {
        let Shown { node, label, depth, .. } = &self.nodes[index];
        let mut line = "  ".repeat(DEEPEST_INDENT.min(*depth));
        if *depth > DEEPEST_INDENT {
            line += &format!("[{depth}] ");
        }
        match node {
            Node::Open => line + label,
            Node::Pruned => format!("{line}{}", style(format!("{label}  ✗ pruned")).dim()),
            Node::Solution => {
                format!("{line}{}", style(format!("{label}  ✓ solution")).green().bold())
            }
        }
    }

    pub(crate) fn dot(&self) -> String {
        let mut dot = "digraph search {\n  ordering=out;\n  node [shape=box, style=rounded, fontname=\"sans-serif\"];\n".to_owned();
        for (index, shown) in self.nodes.iter().enumerate() {
            let look = match shown.node {
                Node::Open => "",
                Node::Pruned => ", style=\"rounded,dashed\", color=gray60, fontcolor=gray45",
                Node::Solution => {
                    ", style=\"rounded,filled\", fillcolor=\"#009e73\", fontcolor=white, peripheries=2"
                }
            };
            // Graphviz reads backslash escapes and HTML entities in a label.
            let label =
                shown.label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            let _ = writeln!(dot, "  n{index} [label=\"{label}\"{look}];");
            if let Some(parent) = shown.parent {
                let _ = writeln!(dot, "  n{parent} -> n{index};");
            }
        }
        dot + "}\n"
    }

    /// Leaves stand side by side, and each parent above the middle of its children.
    fn slots(&self) -> Vec<f64> {
        let (mut slots, mut leaves) = (vec![0.0; self.nodes.len()], 0.0);
        for index in self.traverse(Traversal::Post) {
            let children = &self.nodes[index].children;
            slots[index] = match children.first().zip(children.last()) {
                Some((&first, &last)) => f64::midpoint(slots[first], slots[last]),
                None => {
                    leaves += 1.0;
                    leaves - 0.5
                }
            };
        }
        slots
    }

    pub(crate) fn picture(&self, title: &str) -> String {
        const MOST_LETTERS: usize = 12;
        const LEVEL: f64 = 64.0;
        const GREY: &str = "#8c959f";
        let letters = self.nodes[1..]
            .iter()
            .map(|shown| shown.label.chars().count().min(MOST_LETTERS))
            .max()
            .unwrap_or(0);
        let slot = 7.0 * letters.max(2) as f64 + 12.0;
        let slots = self.slots();
        let breadth = (slots.iter().copied().fold(0.0, f64::max) + 0.5) * slot;
        let width = breadth.max(480.0) + 40.0;
        let depth = self.nodes.iter().map(|shown| shown.depth).max().unwrap_or(0);
        let mut svg = Svg::new(width, LEVEL * depth as f64 + 130.0, title);
        let centre = |index: usize| {
            (
                (width - breadth) / 2.0 + slots[index] * slot,
                90.0 + LEVEL * self.nodes[index].depth as f64,
            )
        };
        svg.centred((width / 2.0, 22.0), 16.0, INK, title);
        svg.centred(
            (width / 2.0, 46.0),
            12.0,
            INK,
            "solid: promising · dashed: pruned · filled: solution",
        );
        for (index, shown) in self.nodes.iter().enumerate().rev() {
            let (x, y) = centre(index);
            let (stroke, fill, ink, dashes) = match shown.node {
                Node::Open => (INK, "white", INK, "none"),
                Node::Pruned => (GREY, "white", GREY, "3 2"),
                Node::Solution => (PALETTE[2], PALETTE[2], "white", "none"),
            };
            if let Some((above_x, above_y)) = shown.parent.map(centre) {
                svg.add(format_args!(
                    r#"<path d="M{above_x:.1} {:.1}L{x:.1} {:.1}" stroke="{stroke}"/>"#,
                    above_y + 11.0,
                    y - 11.0
                ));
            }
            let box_width = if index == 0 { 44.0 } else { slot - 4.0 };
            svg.add(format_args!(
                r#"<rect x="{:.1}" y="{:.1}" width="{box_width}" height="22" rx="6" fill="{fill}" stroke="{stroke}" stroke-dasharray="{dashes}"/>"#,
                x - box_width / 2.0,
                y - 11.0
            ));
            svg.centred((x, y), 11.0, ink, &console::truncate_str(&shown.label, MOST_LETTERS, "…"));
        }
        svg.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_traversal_has_its_order() {
        let mut outline = Outline::default();
        for path in [&[][..], &[0], &[0, 0], &[0, 1], &[1], &[2], &[2, 0]] {
            outline.add(Visit { path, node: Node::Open, label: String::new() });
        }
        assert_eq!(outline.traverse(Traversal::In), [2, 1, 3, 0, 4, 6, 5]);
        assert_eq!(outline.traverse(Traversal::Post), [2, 3, 1, 4, 6, 5, 0]);
        assert_eq!(outline.traverse(Traversal::Level), [0, 1, 4, 5, 2, 3, 6]);
        assert_eq!(outline.path(6), [3, 1]);
    }
}
