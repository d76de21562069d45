//! A slow walk that shows every node to a visitor, for splitting and drawing the top of a tree.

use super::Node;
use super::walker::Walker;

/// A node that has just been checked.
pub(crate) struct Visit<'a> {
    /// Child positions from the root, counted from 0.
    pub(crate) path: &'a [u32],
    pub(crate) node: Node,
    /// The name of the choice that led here, if labels were asked for.
    pub(crate) label: String,
}

/// Where to go after a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Onward {
    /// To the node's children, if it is open.
    Descend,
    Skip,
    Quit,
}

/// Whether visits carry labels, which cost time to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    With,
    Without,
}

pub(crate) type Visitor<'a> = dyn FnMut(Visit<'_>) -> Onward + 'a;

/// Visits nodes in preorder from the `root`, where `walker` stands, and says whether it got to the end.
pub(super) fn explore(
    walker: &mut dyn Walker,
    root: Node,
    labels: Labels,
    visitor: &mut Visitor<'_>,
) -> bool {
    let onward = visitor(Visit { path: &[], node: root, label: String::new() });
    if onward != Onward::Descend || root != Node::Open {
        return onward != Onward::Quit;
    }
    let (mut path, mut next) = (Vec::new(), 0);
    loop {
        if walker.offer() {
            let label = if labels == Labels::With {
                walker.label(&|number| (number + 1).to_string())
            } else {
                String::new()
            };
            let node = walker.take();
            path.push(next);
            match (visitor(Visit { path: &path, node, label }), node) {
                (Onward::Quit, _) => return false,
                (Onward::Descend, Node::Open) => {
                    walker.branch();
                    next = 0;
                    continue;
                }
                (_, Node::Pruned) => {}
                _ => _ = walker.go_back(),
            }
        } else if !walker.go_back() {
            return true;
        }
        next = path.pop().map_or(0, |position| position + 1);
    }
}
