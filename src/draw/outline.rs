//! A small search tree, whole: its traversals, and its text and Graphviz.

use std::fmt::Write;

use console::style;

use crate::human::printable;
use crate::search::tree::{Node, Visit};

/// Deeper nodes are not indented further, which keeps the text linear in the nodes.
const DEEPEST_INDENT: usize = 60;

/// The order in which nodes are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Traversal {
    Pre,
    // The first child, the node, then the other children.
    In,
    Post,
    Level,
}

/// A checked node.
pub(crate) struct Shown {
    pub(crate) node: Node,
    pub(super) label: String,
    pub(super) depth: usize,
    /// Its place among its parent's children, from 0.
    position: u32,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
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

    /// The nodes from the root to the last one added.
    pub(super) fn height(&self) -> usize {
        self.spine.len()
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
