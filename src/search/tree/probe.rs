//! One probe: Knuth's random descent, widened to Rubinstein's stochastic enumeration.
//!
//! A probe goes down level by level. It checks all children of the nodes that it kept, keeps a
//! random `width` of the open ones, and multiplies its weight by open over kept. Each node is thus
//! counted with the inverse of its chance to be seen, which makes the sums unbiased on any tree.

use std::ops::Range;

use super::{Node, Tree, cursor};
use crate::magnitude::Magnitude;
use crate::rng::Rng;
use crate::search::{Meter, Stop, cpu};

/// A probe narrows to one node a level once it remembers this many, which bounds its memory.
const MOST_REMEMBERED: usize = 1 << 23;

/// Estimated numbers of nodes, on one level or in a whole tree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sizes {
    pub(crate) checked: Magnitude,
    pub(crate) nodes: Magnitude,
    pub(crate) solutions: Magnitude,
}

impl Sizes {
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.checked += other.checked;
        self.nodes += other.nodes;
        self.solutions += other.solutions;
    }

    pub(crate) fn times(&self, factor: f64) -> Self {
        Self {
            checked: self.checked * factor,
            nodes: self.nodes * factor,
            solutions: self.solutions * factor,
        }
    }
}

/// A probe with its tree's type erased.
pub(crate) trait Prober {
    /// Makes one probe, and gives its estimate of each level from the root down.
    fn probe(
        &mut self,
        width: usize,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<&[Sizes], Stop>;
}

/// A kept node: its parent's place in `kept`, and the choice that leads from there.
#[derive(Clone, Copy)]
struct Link<C> {
    parent: u32,
    choice: C,
}

/// It is apart from the probe, so that trees with one type of choice share its code.
#[inline(never)]
fn sort_as_walked<C>(links: &mut [Link<C>]) {
    links.sort_by_cached_key(|link| link.parent as usize);
}

const ROOT: u32 = u32::MAX;

/// One tree serves all kept nodes. They are stored as links and visited in the order of a walk,
/// so that going from one to the next takes a few moves, and no state is ever copied.
pub(crate) struct Probe<T: Tree> {
    tree: T,
    /// The kept nodes of all levels.
    kept: Vec<Link<T::Choice>>,
    /// The places in `kept` of the nodes from the root to where the tree stands.
    path: Vec<u32>,
    /// A uniform sample of the open nodes of the next level.
    sample: Vec<Link<T::Choice>>,
    way_down: Vec<u32>,
    levels: Vec<Sizes>,
}

/// The nodes that a probe has seen on one level.
#[derive(Default)]
struct Seen {
    checked: usize,
    open: usize,
    solutions: usize,
}

impl Seen {
    #[inline(always)]
    fn note(&mut self, node: Node) {
        self.checked += 1;
        self.open += usize::from(node == Node::Open);
        self.solutions += usize::from(node == Node::Solution);
    }

    /// Charges the level to the meter, and scales it up to the level of the whole tree.
    fn weigh(&self, weight: Magnitude, meter: &mut Meter<'_>) -> Sizes {
        let promising = self.open + self.solutions;
        meter.stats.checked += self.checked as u64;
        meter.stats.nodes += promising as u64;
        let [checked, nodes, solutions] =
            [self.checked, promising, self.solutions].map(|count| weight * count as f64);
        Sizes { checked, nodes, solutions }
    }
}

impl<T: Tree> Probe<T> {
    pub(crate) fn new(tree: T) -> Self {
        Self {
            tree,
            kept: Vec::new(),
            path: Vec::new(),
            sample: Vec::new(),
            way_down: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// The choices that the last probe has kept. At a width of 1 they are its path.
    #[cfg(any(target_family = "wasm", test))]
    pub(super) fn kept(&self) -> impl Iterator<Item = T::Choice> {
        self.kept.iter().map(|link| link.choice)
    }

    /// Moves the tree to the kept node `place`, which is on level `depth`.
    #[inline(never)]
    fn go_to(&mut self, mut place: u32, mut depth: usize) {
        while depth > 0 && self.path.get(depth - 1) != Some(&place) {
            self.way_down.push(place);
            (place, depth) = (self.kept[place as usize].parent, depth - 1);
        }
        for above in self.path.drain(depth..).rev() {
            cursor::leave(&mut self.tree, self.kept[above as usize].choice);
        }
        while let Some(below) = self.way_down.pop() {
            cursor::enter(&mut self.tree, self.kept[below as usize].choice);
            self.path.push(below);
        }
    }

    /// Checks the children of the present node, and samples the open ones by reservoir.
    #[inline(always)]
    fn expand(
        &mut self,
        width: usize,
        seen: &mut Seen,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let parent = self.path.last().copied().unwrap_or(ROOT);
        for choice in self.tree.choices() {
            meter.poll()?;
            let node = self.tree.enter(choice);
            seen.note(node);
            if node != Node::Pruned {
                self.tree.leave(choice);
            }
            if node != Node::Open {
                continue;
            }
            if self.sample.len() < width {
                self.sample.push(Link { parent, choice });
            } else if let Some(replaced) = self.sample.get_mut(rng.below(seen.open)) {
                *replaced = Link { parent, choice };
            }
        }
        Ok(())
    }

    /// Expands the kept nodes of one level.
    #[inline(always)]
    fn survey(
        &mut self,
        level: Range<u64>,
        depth: usize,
        width: usize,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Seen, Stop> {
        let mut seen = Seen::default();
        for place in level {
            self.go_to(place as u32, depth);
            self.expand(width, &mut seen, rng, meter)?;
        }
        Ok(seen)
    }

    fn descend(&mut self, width: usize, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mut weight = Magnitude::ONE;
        let mut level = u64::from(ROOT)..u64::from(ROOT) + 1;
        for depth in 0.. {
            let width = if self.kept.len() < MOST_REMEMBERED { width } else { 1 };
            let seen = cpu::tuned!(|| self.survey(level, depth, width, rng, meter))?;
            self.levels.push(seen.weigh(weight, meter));
            if self.sample.is_empty() {
                break;
            }
            meter.nodes_left()?;
            weight = weight * (seen.open as f64 / self.sample.len() as f64);
            sort_as_walked(&mut self.sample);
            level = self.kept.len() as u64..(self.kept.len() + self.sample.len()) as u64;
            self.kept.append(&mut self.sample);
        }
        Ok(())
    }
}

impl<T: Tree> Prober for Probe<T> {
    fn probe(
        &mut self,
        width: usize,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<&[Sizes], Stop> {
        meter.nodes_left()?;
        meter.poll()?;
        self.go_to(ROOT, 0);
        self.kept.clear();
        self.sample.clear();
        self.levels.clear();
        let mut root = Seen::default();
        root.note(self.tree.root());
        self.levels.push(root.weigh(Magnitude::ONE, meter));
        if root.open > 0 {
            self.descend(width, rng, meter)?;
        }
        Ok(&self.levels)
    }
}
