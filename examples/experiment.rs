//! An experiment on a [`Tree`] of your own: `cargo run --release --example experiment`.
//!
//! How many nodes does it take to order 1 to n so that neighbours add up to a square?

use queenside::experiment::{Experiment, Record};
use queenside::{Error, Node, Search, Tree};

#[derive(Clone)]
struct SquareSums {
    n: u32,
    row: Vec<u32>,
}

impl Tree for SquareSums {
    type Choice = u32;
    type Choices = std::ops::RangeInclusive<u32>;
    type Solution = Vec<u32>;

    fn choices(&mut self) -> Self::Choices {
        1..=self.n
    }

    fn enter(&mut self, next: u32) -> Node {
        let fits = |last: &u32| (last + next).isqrt().pow(2) == last + next;
        if !self.row.last().is_none_or(fits) || self.row.contains(&next) {
            return Node::Pruned;
        }
        self.row.push(next);
        if self.row.len() == self.n as usize { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, _: u32) {
        self.row.pop();
    }

    fn solution(&self) -> Vec<u32> {
        self.row.clone()
    }
}

fn main() -> Result<(), Error> {
    let folder = std::env::temp_dir().join("square-sums");
    let search = Search::new().seed(1).shuffle(true).max_nodes(100_000);
    let experiment = Experiment::new("Square sums", 50).grid("n", [15, 25, 30, 35]);
    let results = experiment.run(&folder, &search, |trial, search| {
        let answer = queenside::solve(&SquareSums { n: trial.get("n")?, row: Vec::new() }, search)?;
        let pruned = answer.stats.checked - answer.stats.nodes;
        Ok(Record::from(answer).with("pruned", pruned as f64))
    })?;
    println!("{results}\n\nThe charts are in {}", folder.join("report.html").display());
    Ok(())
}
