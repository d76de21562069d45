//! The tree of `backtrack`: each level picks the next item, largest first.
//!
//! Items that would overshoot come first in that order, and items after which the rest falls short
//! come last, so two binary searches give the children that are worth a visit.

use std::ops::Range;
use std::sync::Arc;

use super::dynamic::Table;
use super::reduced::Reduced;
use super::{Decimal, Subset};
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

#[derive(Clone)]
pub(super) struct BoundedTree {
    reduced: Arc<Reduced>,
    /// With a table, every promising node has a solution below it.
    table: Option<Arc<Table>>,
    path: Vec<usize>,
    sum: i128,
    /// The decimals of its labels.
    scale: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Pick {
    /// Takes no more, at a solution that can also be extended.
    Finish,
    Take(usize),
}

pub(super) struct Picks {
    finish: Option<Pick>,
    places: Range<usize>,
}

impl Iterator for Picks {
    type Item = Pick;

    #[inline(always)]
    fn next(&mut self) -> Option<Pick> {
        self.finish.take().or_else(|| self.places.next().map(Pick::Take))
    }
}

impl BoundedTree {
    pub(super) fn new(reduced: Arc<Reduced>, table: Option<Table>) -> Self {
        Self { reduced, table: table.map(Arc::new), path: Vec::new(), sum: 0, scale: 0 }
    }

    pub(super) fn with_scale(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    #[inline(always)]
    fn is_met(&self) -> bool {
        self.reduced.goal.is_met(self.sum, self.path.len())
    }

    /// The places of the items that may come next.
    #[inline(always)]
    fn candidates(&self) -> Option<Range<usize>> {
        let (reduced, goal) = (&*self.reduced, &self.reduced.goal);
        let room =
            (self.path.len() < goal.most).then(|| reduced.room_after(self.path.len() + 1))?;
        let from = self.path.last().map_or(0, |last| last + 1);
        let (least, _) = reduced.reach(from + 1, room.clone())?;
        let largest = goal.high - (self.sum + least);
        let start = from + reduced.values[from..].partition_point(|&value| value > largest);
        let (mut end, mut beyond) = (start, reduced.len());
        if let Some(table) = &self.table {
            beyond = beyond.min(table.last_start(self.path.len(), self.sum)? + 1);
        }
        while end < beyond {
            let middle = end.midpoint(beyond);
            match reduced.reach(middle + 1, room.clone()) {
                Some((_, most)) if self.sum + reduced.values[middle] + most >= goal.low => {
                    end = middle + 1
                }
                _ => beyond = middle,
            }
        }
        (start < end).then_some(start..end)
    }
}

impl Tree for BoundedTree {
    type Choice = Pick;
    type Choices = Picks;
    type Solution = Subset;

    fn root(&self) -> Node {
        if self.reduced.obstacle.is_some() { Node::Pruned } else { Node::Open }
    }

    #[inline(always)]
    fn choices(&mut self) -> Self::Choices {
        Picks {
            finish: self.is_met().then_some(Pick::Finish),
            places: self.candidates().unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn enter(&mut self, pick: Pick) -> Node {
        let Pick::Take(place) = pick else { return Node::Solution };
        let sum = self.sum + self.reduced.values[place];
        if let Some(table) = &self.table
            && table.last_start(self.path.len() + 1, sum).is_none_or(|last| last <= place)
        {
            return Node::Pruned;
        }
        self.path.push(place);
        self.sum = sum;
        if self.is_met() && self.candidates().is_none() { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, pick: Pick) {
        if let Pick::Take(place) = pick {
            self.path.pop();
            self.sum -= self.reduced.values[place];
        }
    }

    fn solution(&self) -> Subset {
        self.reduced.subset(self.path.iter().copied())
    }

    fn label(&self, pick: Pick, _: Namer<'_>) -> String {
        match pick {
            Pick::Finish => "done".to_owned(),
            Pick::Take(place) => {
                let units = self.reduced.values[place] * self.reduced.divisor;
                format!("{:+}", Decimal { units, scale: self.scale })
            }
        }
    }

    fn partial(&self) -> Option<Subset> {
        Some(self.solution())
    }

    fn describe(&self, pick: Pick, _: Namer<'_>) -> String {
        let Pick::Take(place) = pick else { return "take no more".into() };
        let value = self.reduced.values[place];
        let [value, sum] = [value, self.sum + value]
            .map(|units| Decimal { units: units * self.reduced.divisor, scale: self.scale });
        format!("take {value}, for a sum of {sum}")
    }

    fn objection(&self, _pick: Pick, _: Namer<'_>) -> String {
        "the table of sums shows that no later amounts complete it".into()
    }
}
