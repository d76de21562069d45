//! What a picture of a tree is made of, and where each part stands.

use crate::human::grouped;
use crate::search::tree::Node;

/// The size of a label, before a small tree is magnified.
pub(super) const FONT: f64 = 11.0;
const PADDING: f64 = 4.0;
const GAP: f64 = 2.0;

/// The nodes of some subtrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Total {
    pub(super) nodes: usize,
    pub(super) solutions: usize,
}

pub(super) enum Shape {
    /// One node, with the number of its pruned children that are not drawn.
    Node { node: Node, label: String, pruned: usize },
    /// So many levels with one promising node each.
    Chain { levels: usize },
    /// The subtrees of a node for which there is no room.
    Rest(Total),
}

/// A shape with all that hangs below it.
pub(super) struct Figure {
    pub(super) shape: Shape,
    /// Whether it leads to a solution, or in a growing tree to the focus.
    pub(super) is_heavy: bool,
    /// Whether the search is here.
    pub(super) is_focus: bool,
    pub(super) children: Vec<Figure>,
    /// From its parent's middle to its own.
    pub(super) offset: f64,
}

/// About the width of a text in the widest of the usual sans-serif fonts.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let ems = |character: char| match character {
        ' ' | ',' | '.' | ':' | '-' | 'i' | 'j' | 'l' => 0.33,
        'm' | 'w' | 'M' | 'W' => 0.96,
        'a'..='z' => 0.6,
        '0'..='9' => 0.64,
        ..'\u{2e80}' => 0.8,
        _ => 1.0,
    };
    size * text.chars().map(ems).sum::<f64>()
}

impl Shape {
    /// Its first line and its second, which may be empty.
    pub(super) fn lines(&self) -> [String; 2] {
        let unless_none = |sign, number| match number {
            0 => String::new(),
            _ => format!("{sign}{}", grouped(number)),
        };
        match self {
            Self::Node { label, pruned, .. } => [label.clone(), unless_none("×", *pruned)],
            Self::Chain { levels } => [format!("{} levels", grouped(levels)), String::new()],
            Self::Rest(total) => [grouped(total.nodes), unless_none("", total.solutions)],
        }
    }

    pub(super) fn width(&self) -> f64 {
        let [first, second] = self.lines();
        (text_width(&first, FONT).max(text_width(&second, FONT - 1.0)) + PADDING).max(18.0)
    }
}

impl Figure {
    pub(super) fn new(shape: Shape, is_heavy: bool, children: Vec<Self>) -> Self {
        Self { shape, is_heavy, is_focus: false, children, offset: 0.0 }
    }

    /// Pushes the subtrees together until their contours meet, with each parent above the middle of
    /// its children (Reingold and Tilford). It gives the left and the right edge of each row.
    pub(super) fn place(&mut self) -> Vec<(f64, f64)> {
        let mut below: Vec<(f64, f64)> = Vec::new();
        let mut offset = 0.0;
        for child in &mut self.children {
            let contour = child.place();
            let clearances = below.iter().zip(&contour).map(|(old, new)| old.1 + GAP - new.0);
            offset = clearances.fold(offset, f64::max);
            child.offset = offset;
            for (row, (left, right)) in contour.into_iter().enumerate() {
                match below.get_mut(row) {
                    Some(edges) => edges.1 = right + offset,
                    None => below.push((left + offset, right + offset)),
                }
            }
        }
        let (middle, half) = (offset / 2.0, self.shape.width() / 2.0);
        self.children.iter_mut().for_each(|child| child.offset -= middle);
        let below = below.into_iter().map(|(left, right)| (left - middle, right - middle));
        std::iter::once((-half, half)).chain(below).collect()
    }

    /// Whether it has a shape anywhere that this sample of the legend explains.
    pub(super) fn has(&self, sample: &Shape) -> bool {
        let is_like = match (sample, &self.shape) {
            (Shape::Node { pruned: 1.., .. }, Shape::Node { pruned, .. }) => *pruned > 0,
            (Shape::Node { node, .. }, Shape::Node { node: own, .. }) => node == own,
            (Shape::Chain { .. }, Shape::Chain { .. }) => true,
            (Shape::Rest(total), Shape::Rest(own)) => total.solutions == 0 || own.solutions > 0,
            _ => false,
        };
        is_like || self.children.iter().any(|child| child.has(sample))
    }
}
