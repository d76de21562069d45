//! A slow walk that shows every node to a visitor, for splitting and drawing the top of a tree.

use super::{Node, Tree, cursor};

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

/// Visits nodes in preorder, and says whether it got to the end.
pub(super) fn explore<T: Tree>(mut tree: T, labels: Labels, visitor: &mut Visitor<'_>) -> bool {
    let root = tree.root();
    let onward = visitor(Visit { path: &[], node: root, label: String::new() });
    if onward != Onward::Descend || root != Node::Open {
        return onward != Onward::Quit;
    }
    let mut untried = vec![(0..).zip(tree.choices())];
    let (mut path, mut taken) = (Vec::new(), Vec::new());
    while let Some(choices) = untried.last_mut() {
        if let Some((position, choice)) = choices.next() {
            let label = if labels == Labels::With { tree.label(choice) } else { String::new() };
            let node = cursor::enter(&mut tree, choice);
            path.push(position);
            match (visitor(Visit { path: &path, node, label }), node) {
                (Onward::Quit, _) => return false,
                (Onward::Descend, Node::Open) => {
                    untried.push((0..).zip(tree.choices()));
                    taken.push(choice);
                    continue;
                }
                (_, Node::Pruned) => {}
                _ => cursor::leave(&mut tree, choice),
            }
        } else {
            untried.pop();
            taken.pop().into_iter().for_each(|choice| cursor::leave(&mut tree, choice));
        }
        path.pop();
    }
    true
}
