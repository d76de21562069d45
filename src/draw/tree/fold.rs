//! Folding a tree no more than a page demands: first the pruned leaves, then long chains, and last
//! whole subtrees.

use super::figure::{Figure, Shape, Total};
use crate::draw::outline::{Outline, Shown};
use crate::search::tree::Node;

/// The room for figures.
pub(super) const BREADTH: f64 = 1240.0;
pub(super) const ROWS: usize = 14;
/// No page holds more figures.
const MOST_FIGURES: usize = 1000;
const MOST_LETTERS: usize = 18;

/// A figure whose parts are placed.
pub(super) struct Folded {
    pub(super) root: Figure,
    pub(super) rows: usize,
    /// From the root's middle.
    pub(super) left: f64,
    pub(super) right: f64,
}

impl Folded {
    fn fits(&self, breadth: f64) -> bool {
        self.right - self.left <= breadth
    }
}

/// The path to the node `focus` stays open. Without one, that to the first solution does.
pub(super) fn fold(outline: &Outline, breadth: f64, focus: Option<usize>) -> Folded {
    let mut folder = Folder::new(&outline.nodes, focus);
    if outline.nodes.len() <= MOST_FIGURES && outline.nodes.iter().all(|it| it.depth < ROWS) {
        let whole = folder.first(MOST_FIGURES);
        if whole.fits(breadth) {
            return whole;
        }
    }
    folder.shows_pruned = false;
    folder.shorten_chains();
    // More nodes nearly always take more room, so bisection finds about the most that fit.
    let (mut fitting, mut too_many) = (1, MOST_FIGURES + 1);
    let mut tried = MOST_FIGURES;
    while fitting < tried {
        *(if folder.first(tried).fits(breadth) { &mut fitting } else { &mut too_many }) = tried;
        tried = fitting.midpoint(too_many);
    }
    folder.first(fitting)
}

struct Folder<'a> {
    nodes: &'a [Shown],
    totals: Vec<Total>,
    focus: Option<usize>,
    shows_pruned: bool,
    /// Whether a node is in the middle of a chain, which is drawn as one figure.
    is_skipped: Vec<bool>,
    /// The order in which nodes get room.
    ranks: Vec<usize>,
}

impl<'a> Folder<'a> {
    fn new(nodes: &'a [Shown], focus: Option<usize>) -> Self {
        let own = |it: &Shown| Total { nodes: 1, solutions: (it.node == Node::Solution).into() };
        let mut totals: Vec<Total> = nodes.iter().map(own).collect();
        for (index, shown) in nodes.iter().enumerate().rev() {
            if let Some(parent) = shown.parent {
                totals[parent].nodes += totals[index].nodes;
                totals[parent].solutions += totals[index].solutions;
            }
        }
        let (is_skipped, ranks) = (vec![false; nodes.len()], vec![0; nodes.len()]);
        Self { nodes, totals, focus, shows_pruned: true, is_skipped, ranks }
    }

    fn is_drawable(&self, index: usize) -> bool {
        self.shows_pruned || self.nodes[index].node != Node::Pruned || Some(index) == self.focus
    }

    fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        self.nodes[index].children.iter().copied().filter(|&child| self.is_drawable(child))
    }

    fn only_child(&self, index: usize) -> Option<usize> {
        let mut children = self.children(index);
        children.next().filter(|_| children.next().is_none())
    }

    /// Skips as little of the chains as brings the tree within the rows, and then ranks the nodes.
    fn shorten_chains(&mut self) {
        // The nodes with one child that come just before each node, and those from it on.
        let (mut before, mut onward) = (vec![0; self.nodes.len()], vec![0; self.nodes.len()]);
        let links: Vec<_> =
            (0..self.nodes.len()).filter_map(|it| Some((it, self.only_child(it)?))).collect();
        links.iter().for_each(|&(parent, child)| before[child] = before[parent] + 1);
        links.iter().rev().for_each(|&(parent, child)| onward[parent] = onward[child] + 1);
        let mut rows = vec![0; self.nodes.len()];
        for kept in [self.nodes.len(), 5, 4, 3, 2, 1, 0] {
            for (index, shown) in self.nodes.iter().enumerate() {
                let (before, onward) = (before[index], onward[index]);
                self.is_skipped[index] =
                    before > kept && onward > kept && before + onward > 2 * kept + 2;
                rows[index] =
                    shown.parent.filter(|_| self.is_drawable(index)).map_or(0, |parent| {
                        rows[parent]
                            + usize::from(!(self.is_skipped[parent] && self.is_skipped[index]))
                    });
            }
            if rows.iter().all(|&row| row < ROWS) {
                break;
            }
        }
        self.rank(&rows);
    }

    fn leads_to(&self, index: usize, target: Option<usize>) -> bool {
        target.is_some_and(|target| (index..index + self.totals[index].nodes).contains(&target))
    }

    /// The path that stays open comes first, and then the rest, row by row.
    fn rank(&mut self, rows: &[usize]) {
        let first = self.nodes.iter().position(|shown| shown.node == Node::Solution);
        let leads_to_first = |index: usize| self.leads_to(index, self.focus.or(first));
        // The last row must have room for what stands in for the rows below.
        let has_row =
            |index: usize| rows[index] + usize::from(self.children(index).next().is_some()) < ROWS;
        let is_inner = |index: usize| {
            self.is_skipped[index] && self.nodes[index].parent.is_some_and(|it| self.is_skipped[it])
        };
        let mut order: Vec<usize> = (0..self.nodes.len())
            .filter(|&index| self.is_drawable(index) && has_row(index) && !is_inner(index))
            .collect();
        order.sort_by_cached_key(|&index| if leads_to_first(index) { 0 } else { rows[index] });
        self.ranks.fill(usize::MAX);
        order.into_iter().enumerate().for_each(|(rank, index)| self.ranks[index] = rank);
    }

    /// The figure of the first `count` nodes by rank.
    fn first(&self, count: usize) -> Folded {
        let mut root = self.figure(0, count);
        let contour = root.place();
        let left = contour.iter().map(|edges| edges.0).fold(0.0, f64::min);
        let right = contour.iter().map(|edges| edges.1).fold(0.0, f64::max);
        Folded { root, rows: contour.len(), left, right }
    }

    fn figure(&self, index: usize, count: usize) -> Figure {
        let Shown { node, label, children, .. } = &self.nodes[index];
        let (shape, last) = if self.is_skipped[index] {
            let next = |&link: &usize| self.only_child(link).filter(|&it| self.is_skipped[it]);
            let chain: Vec<usize> = std::iter::successors(Some(index), next).collect();
            (Shape::Chain { levels: chain.len() }, chain[chain.len() - 1])
        } else {
            let label = console::truncate_str(label, MOST_LETTERS, "…").into_owned();
            let pruned = children.len() - self.children(index).count();
            (Shape::Node { node: *node, label, pruned }, index)
        };
        let (mut figures, mut rest) = (Vec::new(), Total::default());
        for child in self.children(last) {
            if self.ranks[child] < count {
                figures.push(self.figure(child, count));
            } else {
                rest.nodes += self.totals[child].nodes;
                rest.solutions += self.totals[child].solutions;
            }
        }
        if rest.nodes > 0 {
            let is_heavy = self.focus.is_none() && rest.solutions > 0;
            figures.push(Figure::new(Shape::Rest(rest), is_heavy, Vec::new()));
        }
        let is_heavy = match self.focus {
            None => self.totals[index].solutions > 0,
            focus => self.leads_to(index, focus),
        };
        Figure { is_focus: Some(index) == self.focus, ..Figure::new(shape, is_heavy, figures) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::search::tree::Visit;

    /// A tree of about `size` nodes, of which `pruned` in 10 are pruned.
    fn random_tree(size: usize, widest: usize, pruned: usize, rng: &mut Rng) -> Outline {
        let (mut outline, mut waiting) = (Outline::default(), vec![(Vec::new(), Node::Open)]);
        while let Some((path, node)) = waiting.pop() {
            outline.add(Visit { path: &path, node, label: "W".repeat(rng.below(30) / 8 * 7) });
            if node == Node::Open && outline.nodes.len() + waiting.len() < size {
                waiting.extend((0..=rng.below(widest) as u32).rev().map(|position| {
                    let node = match rng.below(10) {
                        tenths if tenths < pruned => Node::Pruned,
                        _ if rng.below(20) == 0 => Node::Solution,
                        _ => Node::Open,
                    };
                    ([&path[..], &[position]].concat(), node)
                }));
            }
        }
        outline
    }

    /// Adds up what a figure stands for, and notes the edges of its shapes by row.
    fn survey(figure: &Figure, (x, row): (f64, usize), rows: &mut [Vec<(f64, f64)>]) -> Total {
        let (x, half) = (x + figure.offset, figure.shape.width() / 2.0);
        rows[row].push((x - half, x + half));
        let own = match figure.shape {
            Shape::Node { node, pruned, .. } => {
                Total { nodes: 1 + pruned, solutions: (node == Node::Solution).into() }
            }
            Shape::Chain { levels } => Total { nodes: levels, solutions: 0 },
            Shape::Rest(total) => total,
        };
        figure.children.iter().map(|child| survey(child, (x, row + 1), rows)).fold(own, |a, b| {
            Total { nodes: a.nodes + b.nodes, solutions: a.solutions + b.solutions }
        })
    }

    #[test]
    fn any_tree_fits_the_page_without_overlap_or_loss() {
        let mut rng = Rng::new(1);
        for round in 0..120 {
            let (size, widest) = (rng.pick(&[1, 30, 300, 1500]), rng.pick(&[1, 2, 3, 8, 400]));
            let pruned = rng.pick(&[0, 3, 6]);
            let outline = random_tree(size, widest, pruned, &mut rng);
            let focus = (round % 2 == 1).then(|| outline.nodes.len() - 1);
            let folded = fold(&outline, BREADTH, focus);
            assert!(folded.fits(BREADTH) && folded.rows <= ROWS, "round {round}");
            let mut rows = vec![Vec::new(); ROWS];
            let total = survey(&folded.root, (0.0, 0), &mut rows);
            assert!(rows.iter().all(|row| row.windows(2).all(|pair| pair[0].1 < pair[1].0)));
            let solutions = outline.nodes.iter().filter(|it| it.node == Node::Solution).count();
            assert_eq!(total.solutions, solutions, "round {round}");
            // A chain does not count the pruned leaves along it.
            if pruned == 0 || !folded.root.has(&Shape::Chain { levels: 1 }) {
                assert_eq!(total.nodes, outline.nodes.len(), "round {round}");
            }
        }
    }
}
