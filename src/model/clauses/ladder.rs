//! A number as a literal for being at least each of its values: the order encoding of Tamura and others.

use crate::search::sat::Lit;

#[derive(Clone)]
pub(crate) struct Ladder {
    /// In ascending order.
    pub(crate) values: Vec<i64>,
    /// Whether it is at least each of them. The first is true, and one more at the end is false.
    pub(crate) rungs: Vec<Lit>,
}

impl Ladder {
    pub(crate) fn at_least(&self, value: i64) -> Lit {
        self.rungs[self.values.partition_point(|&own| own < value)]
    }

    pub(crate) fn low(&self) -> i64 {
        self.values[0]
    }

    pub(crate) fn high(&self) -> i64 {
        self.values[self.values.len() - 1]
    }

    /// The same number times `factor`, which is not 0, plus `offset`.
    pub(crate) fn scaled(&self, factor: i64, offset: i64) -> Self {
        let values = self.values.iter().map(|value| factor * value + offset);
        match factor > 0 {
            true => Self { values: values.collect(), rungs: self.rungs.clone() },
            false => Self {
                values: values.rev().collect(),
                rungs: self.rungs.iter().rev().map(|&rung| !rung).collect(),
            },
        }
    }
}
