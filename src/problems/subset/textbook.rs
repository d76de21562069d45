//! The tree of the books: take the next weight or leave it, lightest first.

use std::array;
use std::sync::Arc;

use super::reduced::running_totals;
use super::{Amounts, Decimal, Goal, Subset};
use crate::human::counted;
use crate::magnitude::Magnitude;
use crate::search::story::Namer;
use crate::search::tree::{Node, Pruning, Tree};

#[derive(Clone)]
pub(super) struct Textbook {
    items: Arc<[u32]>,
    /// The total of the weights before each level, and of all.
    totals: Arc<[i128]>,
    goal: Goal,
    pruning: Pruning,
    /// The decimals of its labels.
    scale: u32,
    level: usize,
    taken: Vec<u32>,
    weight: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decision {
    Take,
    Leave,
}

impl Textbook {
    /// The amounts must be positive.
    pub(super) fn new(amounts: &Amounts, goal: Goal, pruning: Pruning) -> Self {
        let mut ascending: Vec<(u32, i128)> = amounts.descending().rev().collect();
        ascending.sort_by_key(|&(item, weight)| (weight, item));
        let (items, weights): (Vec<u32>, Vec<i128>) = ascending.into_iter().unzip();
        let (items, totals) = (items.into(), running_totals(&weights).into());
        Self {
            items,
            totals,
            goal,
            pruning,
            scale: amounts.scale,
            level: 0,
            taken: Vec::new(),
            weight: 0,
        }
    }

    #[inline(always)]
    fn next_weight(&self) -> Option<i128> {
        Some(self.totals.get(self.level + 1)? - self.totals[self.level])
    }

    /// Under a tolerance, a match that can take more is reported at the leaf that leaves the rest.
    #[inline(always)]
    fn judge(&self) -> Node {
        let (goal, size) = (&self.goal, self.taken.len());
        let remaining = self.totals[self.items.len()] - self.totals[self.level];
        let goes_on = self.next_weight().is_some_and(|next| {
            self.pruning == Pruning::LeavesOnly
                || (self.weight + remaining >= goal.low
                    && self.weight + next <= goal.high
                    && size < goal.most)
        });
        match goes_on {
            true => Node::Open,
            false if goal.is_met(self.weight, size) => Node::Solution,
            false => Node::Pruned,
        }
    }

    fn decimal(&self, units: i128) -> Decimal {
        Decimal { units, scale: self.scale }
    }

    fn weight_after(&self, decision: Decision) -> i128 {
        self.weight + self.next_weight().filter(|_| decision == Decision::Take).unwrap_or(0)
    }
}

impl Tree for Textbook {
    type Choice = Decision;
    type Choices = array::IntoIter<Decision, 2>;
    type Solution = Subset;

    fn root(&self) -> Node {
        Self { level: 0, taken: Vec::new(), weight: 0, ..self.clone() }.judge()
    }

    #[inline(always)]
    fn choices(&mut self) -> Self::Choices {
        [Decision::Take, Decision::Leave].into_iter()
    }

    #[inline(always)]
    fn enter(&mut self, decision: Decision) -> Node {
        if decision == Decision::Take {
            self.weight += self.next_weight().unwrap_or(0);
            self.taken.push(self.items[self.level]);
        }
        self.level += 1;
        let node = self.judge();
        if node == Node::Pruned {
            self.leave(decision);
        }
        node
    }

    #[inline(always)]
    fn leave(&mut self, decision: Decision) {
        self.level -= 1;
        if decision == Decision::Take {
            self.weight -= self.next_weight().unwrap_or(0);
            self.taken.pop();
        }
    }

    fn solution(&self) -> Subset {
        let mut subset = self.taken.clone();
        subset.sort_unstable();
        subset
    }

    fn label(&self, decision: Decision, _: Namer<'_>) -> String {
        let weight = self.decimal(self.next_weight().unwrap_or(0));
        format!("{}{weight}", if decision == Decision::Take { "+" } else { "no " })
    }

    fn partial(&self) -> Option<Subset> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(Magnitude::of_levels(self.items.iter().map(|_| 2)))
    }

    fn describe(&self, decision: Decision, _: Namer<'_>) -> String {
        let verb = if decision == Decision::Take { "take" } else { "leave" };
        let [next, sum] = [self.next_weight().unwrap_or(0), self.weight_after(decision)]
            .map(|it| self.decimal(it));
        format!("{verb} {next}, for a sum of {sum}")
    }

    fn objection(&self, decision: Decision, _: Namer<'_>) -> String {
        let Goal { low, high, most, .. } = self.goal;
        let limit = |bound, window| {
            format!("{} {}", if low == high { "the target" } else { window }, self.decimal(bound))
        };
        let (floor, ceiling) = (limit(low, "the lower limit"), limit(high, "the upper limit"));
        let (sum, totals) = (self.weight_after(decision), &self.totals[self.level + 1..]);
        let reach = sum + (totals[totals.len() - 1] - totals[0]);
        match totals.get(1).map(|next| next - totals[0]) {
            _ if sum > high => format!("the sum exceeds {ceiling}"),
            None if sum < low => format!("nothing is left, and the sum is short of {floor}"),
            Some(_) if reach < low => {
                format!("all the rest would make only {}, short of {floor}", self.decimal(reach))
            }
            _ if self.taken.len() + usize::from(decision == Decision::Take) >= most => {
                format!("a match may have at most {}", counted(most, "item"))
            }
            Some(next) => format!(
                "even the lightest of the rest, {}, would exceed {ceiling}",
                self.decimal(next)
            ),
            None => "a match needs more items".into(),
        }
    }

    fn attempt(&self, decision: Decision) -> Option<Subset> {
        let taken = (decision == Decision::Take).then_some(self.items[self.level]);
        Some(self.solution().into_iter().chain(taken).collect())
    }
}
