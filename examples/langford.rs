//! Langford pairs as a [`Tree`]: `cargo run --release --example langford`.
//!
//! Put two each of 1 to n in a row so that k numbers stand between the two k's, as in 3 1 2 1 3 2.

use queenside::{Error, Node, Probes, Search, Tree};

#[derive(Clone)]
struct Langford {
    /// 0 is an empty slot.
    row: Vec<usize>,
    /// The number to place next. The largest has the fewest places, so it goes first.
    next: usize,
}

impl Langford {
    fn new(n: usize) -> Self {
        Self { row: vec![0; 2 * n], next: n }
    }
}

impl Tree for Langford {
    /// The slot of a pair's left half.
    type Choice = usize;
    type Choices = std::ops::Range<usize>;
    type Solution = Vec<usize>;

    fn choices(&mut self) -> Self::Choices {
        0..self.row.len().saturating_sub(self.next + 1)
    }

    fn enter(&mut self, left: usize) -> Node {
        let right = left + self.next + 1;
        if self.row[left] != 0 || self.row[right] != 0 {
            return Node::Pruned;
        }
        (self.row[left], self.row[right]) = (self.next, self.next);
        self.next -= 1;
        if self.next == 0 { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, left: usize) {
        self.next += 1;
        (self.row[left], self.row[left + self.next + 1]) = (0, 0);
    }

    fn solution(&self) -> Vec<usize> {
        self.row.clone()
    }
}

fn main() -> Result<(), Error> {
    let search = Search::new();
    println!("n = 5: {:?}", queenside::solve(&Langford::new(5), &search)?.outcome);
    println!("n = 8: {:?}", queenside::solve(&Langford::new(8), &search)?.outcome);
    for row in queenside::solutions(&Langford::new(4), &search)? {
        println!("n = 4: {:?}", row?);
    }

    let count = queenside::count(&Langford::new(12), &search)?.solution().expect("no limit is set");
    println!("n = 12: {count} rows, counted on every core");

    let answer = queenside::estimate(&Langford::new(20), &search, Probes::new(100).width(1000))?;
    if let Some(rows) = answer.solution().and_then(|estimate| estimate.solutions) {
        println!("n = 20: about {} rows, ± {:.0}%", rows.mean, 100.0 * rows.relative_error);
    }
    Ok(())
}

// OEIS A014552 counts a row and its reverse as one.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_the_published_ones_on_any_threads() {
        for (n, published) in [(3, 1), (4, 1), (5, 0), (7, 26), (8, 150), (11, 17_792)] {
            for threads in [1, 3] {
                let count = queenside::count(&Langford::new(n), &Search::new().threads(threads))
                    .unwrap()
                    .solution();
                assert_eq!(count, Some((2 * published).into()));
            }
        }
    }

    #[test]
    fn the_first_row_is_the_classic_one() {
        assert_eq!(
            queenside::solve(&Langford::new(3), &Search::new()).unwrap().solution(),
            Some(vec![3, 1, 2, 1, 3, 2])
        );
    }

    #[test]
    fn a_tree_has_every_verb_but_verify() {
        let (rows, search) = (Langford::new(7), Search::new());
        let all: Vec<_> = queenside::solutions(&rows, &search).unwrap().flatten().collect();
        let drawn = queenside::sample(&rows, &search, 5).unwrap().solution().unwrap().solutions;
        assert!(drawn.len() == 5 && drawn.iter().all(|row| all.contains(row)));
        assert_eq!(queenside::compare(&rows, &search, 2).unwrap().count(), Some(&52.into()));
        assert!(matches!(queenside::verify(&rows, &all[0]), Err(Error::Refused(_))));
    }

    #[test]
    fn an_estimate_is_near_the_published_count() {
        let estimate =
            queenside::estimate(&Langford::new(15), &Search::new(), Probes::new(40).width(1000))
                .unwrap();
        let rows = estimate.solution().unwrap().solutions.unwrap();
        assert!((rows.mean.to_f64() / (2.0 * 39_809_640.0) - 1.0).abs() < 0.2);
    }
}
