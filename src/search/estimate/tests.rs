use std::ops::Range;

use super::{Estimate, Probes};
use crate::{Method, Node, Queens, Search, Tree};

/// Strings of `flags` bits, each followed by a digit below `width`. After all ones come `tail` more digits.
#[derive(Clone)]
struct Needle {
    flags: usize,
    width: fn(&[u32]) -> u32,
    tail: usize,
    path: Vec<u32>,
}

impl Tree for Needle {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = ();

    fn choices(&mut self) -> Range<u32> {
        match self.path.len() {
            depth if depth < self.flags => 0..2,
            depth if depth == self.flags => 0..(self.width)(&self.path),
            _ => 0..10,
        }
    }

    fn enter(&mut self, choice: u32) -> Node {
        self.path.push(choice);
        let is_heavy = self.path.iter().take(self.flags).all(|&flag| flag == 1);
        let depth = self.flags + 1 + if is_heavy { self.tail } else { 0 };
        if self.path.len() == depth { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, _: u32) {
        self.path.pop();
    }

    fn solution(&self) {}
}

fn needle(flags: usize, width: fn(&[u32]) -> u32, tail: usize, probes: u64) -> Estimate {
    let tree = Needle { flags, width, tail, path: Vec::new() };
    crate::estimate(&tree, &Search::new(), Probes::new(probes)).unwrap().solution().unwrap()
}

#[test]
fn a_branch_that_no_probe_met_leaves_only_a_lower_bound() {
    let agreeing = needle(30, |_| 1, 12, 1000).solutions.unwrap();
    let varying = needle(30, |path| 1 + path[0], 12, 1000).solutions.unwrap();
    // The probes put this one at a size that could be walked.
    let small = needle(8, |_| 1, 12, 40).solutions.unwrap();
    for (figure, light) in [(agreeing, 1 << 30), (varying, 3 << 29), (small, 256)] {
        assert!(!figure.is_trustworthy() && figure.relative_error > 0.0, "{figure:?}");
        assert!((0.9..1.0).contains(&(figure.at_least.to_f64() / f64::from(light))), "{figure:?}");
    }
}

#[test]
fn a_tree_that_is_cheaper_than_its_probes_is_exact() {
    let figure = needle(6, |_| 1, 2, 1000).solutions.unwrap();
    assert!(figure.is_trustworthy() && figure.relative_error == 0.0);
    assert_eq!([figure.mean.to_f64(), figure.at_least.to_f64()], [63.0 + 100.0; 2]);
}

/// The counts are from OEIS A000170.
#[test]
fn the_error_bars_of_queens_hold_where_they_are_trusted() {
    let (mut trusted, mut held, mut bounded) = (0, 0, 0);
    for (n, count) in [(10, 724.0), (16, 14_772_512.0), (24, 227_514_171_973_736.0)] {
        for (method, seed) in [Method::Textbook, Method::Backtrack].into_iter().cycle().zip(0..40) {
            let search = Search::new().method(method).seed(seed).threads(1);
            let answer = crate::estimate(&Queens::new(n), &search, Probes::new(60).width(32));
            let figure = answer.unwrap().solution().unwrap().solutions.unwrap();
            let is_near = (count / figure.mean.to_f64() - 1.0).abs() <= 2.0 * figure.relative_error;
            trusted += u32::from(figure.is_trustworthy());
            held += u32::from(figure.is_trustworthy() && is_near);
            bounded += u32::from(figure.at_least.to_f64() <= count);
        }
    }
    assert!(trusted >= 80 && 10 * held >= 9 * trusted, "{held} of {trusted}");
    assert!(bounded >= 114, "{bounded} of 120");
}
