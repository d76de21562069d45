//! Integer variables as clauses.
//!
//! A variable has a literal for being at least each of its values: the order encoding of Tamura and
//! others. It gets those for being equal to each only if a constraint asks.

use crate::model::propagate::store::Store;
use crate::model::var::{Literal, Var};
use crate::search::Search;
use crate::search::sat::{Lit, Sat};

/// The clauses would be too many, or the time ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooLarge;

pub(crate) type Encoded = Result<(), TooLarge>;

/// A number in the order encoding.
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

pub(crate) struct Encoder<'a> {
    pub(crate) sat: Sat,
    pub(crate) truth: Lit,
    pub(crate) ladders: Vec<Ladder>,
    equalities: Vec<Vec<Lit>>,
    /// The clauses that may still be made.
    pub(crate) room: u64,
    search: &'a Search,
    buffer: Vec<Lit>,
}

impl<'a> Encoder<'a> {
    /// Encodes the first `count` domains of `store`.
    pub(crate) fn new(
        store: &Store,
        count: u32,
        room: u64,
        search: &'a Search,
    ) -> Result<Self, TooLarge> {
        let vars = || (0..count).map(Var::plain);
        if vars().fold(0u64, |sum, var| sum.saturating_add(store.size(var))) > room / 2 {
            return Err(TooLarge);
        }
        let mut sat = Sat::new(search.seed);
        let truth = sat.variable();
        sat.clause([truth]);
        let equalities = vec![Vec::new(); count as usize];
        let mut encoder =
            Self { sat, truth, ladders: Vec::new(), equalities, room, search, buffer: Vec::new() };
        for var in vars() {
            let ladder = encoder.ladder(store.values(var).collect())?;
            encoder.ladders.push(ladder);
        }
        Ok(encoder)
    }

    /// A new number with these values.
    pub(crate) fn ladder(&mut self, values: Vec<i64>) -> Result<Ladder, TooLarge> {
        let mut rungs = vec![self.truth];
        for below in 0..values.len() - 1 {
            let rung = self.sat.variable();
            self.clause([!rung, rungs[below]])?;
            rungs.push(rung);
        }
        rungs.push(!self.truth);
        Ok(Ladder { values, rungs })
    }

    pub(crate) fn heed(&self) -> Encoded {
        self.search.proceed().map_err(|_| TooLarge)
    }

    /// Fails now if so many clauses more would be too many.
    pub(crate) fn expect(&self, clauses: usize) -> Encoded {
        if clauses as u64 <= self.room { Ok(()) } else { Err(TooLarge) }
    }

    #[inline]
    pub(crate) fn clause(&mut self, literals: impl AsRef<[Lit]>) -> Encoded {
        self.add(literals.as_ref())
    }

    fn add(&mut self, literals: &[Lit]) -> Encoded {
        if literals.contains(&self.truth) {
            return Ok(());
        }
        self.room = self.room.checked_sub(1 + literals.len() as u64 / 8).ok_or(TooLarge)?;
        if self.room.is_multiple_of(1 << 12) {
            self.heed()?;
        }
        self.buffer.clear();
        self.buffer.extend(literals.iter().filter(|&&literal| literal != !self.truth));
        self.sat.clause(self.buffer.iter().copied());
        Ok(())
    }

    pub(crate) fn values(&self, var: Var) -> Vec<i64> {
        self.ladders[var.index as usize].values.iter().map(|value| value + var.offset).collect()
    }

    pub(crate) fn term(&self, factor: i64, var: Var) -> Ladder {
        self.ladders[var.index as usize].scaled(factor, factor * var.offset)
    }

    pub(crate) fn at_least(&self, var: Var, value: i64) -> Lit {
        self.ladders[var.index as usize].at_least(value - var.offset)
    }

    pub(crate) fn literal(&self, literal: Literal) -> Lit {
        let is_one = self.at_least(literal.var, 1);
        if literal.value == 1 { is_one } else { !is_one }
    }

    pub(crate) fn equals(&mut self, var: Var, value: i64) -> Result<Lit, TooLarge> {
        let index = var.index as usize;
        let Ladder { values, rungs } = &self.ladders[index];
        let Ok(place) = values.binary_search(&(value - var.offset)) else { return Ok(!self.truth) };
        let (here, above, size) = (rungs[place], rungs[place + 1], values.len());
        if place == 0 || place + 1 == size {
            return Ok(if place == 0 { !above } else { here });
        }
        self.equalities[index].resize(size, self.truth);
        if self.equalities[index][place] == self.truth {
            let equals = self.sat.variable();
            self.clause([!equals, here])?;
            self.clause([!equals, !above])?;
            self.clause([equals, !here, above])?;
            self.equalities[index][place] = equals;
        }
        Ok(self.equalities[index][place])
    }

    /// Where `condition` holds, `x` is at most `y`.
    pub(crate) fn ordered_if(&mut self, condition: Lit, x: Var, y: Var) -> Encoded {
        self.values(x).into_iter().try_for_each(|value| {
            self.clause([!condition, !self.at_least(x, value), self.at_least(y, value)])
        })
    }

    /// Where `condition` holds, `x` is `y`.
    pub(crate) fn equal_if(&mut self, condition: Lit, x: Var, y: Var) -> Encoded {
        /// Up to this size the holes of one are passed on to the other too.
        const MOST_VALUES: usize = 40;
        let [xs, ys] = [x, y].map(|var| self.values(var));
        if let ([value], other) | (other, [value]) = (&xs[..], &ys[..]) {
            let equals = self.equals(if other.as_ptr() == xs.as_ptr() { x } else { y }, *value)?;
            return self.clause([!condition, equals]);
        }
        for (own, other, values) in [(x, y, xs), (y, x, ys)] {
            self.ordered_if(condition, own, other)?;
            for &value in if (3..=MOST_VALUES).contains(&values.len()) { &values[..] } else { &[] }
            {
                let (own, other) = (self.equals(own, value)?, self.equals(other, value)?);
                self.clause([!condition, !own, other])?;
            }
        }
        Ok(())
    }

    /// Pairs for a few literals, and Sinz's counter for more.
    pub(crate) fn at_most_one(&mut self, mut literals: &[Lit]) -> Encoded {
        const MOST_PAIRED: usize = 6;
        let mut earlier = !self.truth;
        loop {
            let (group, rest) = literals.split_at(literals.len().min(MOST_PAIRED));
            let any = if rest.is_empty() { self.truth } else { self.sat.variable() };
            for (place, &literal) in group.iter().enumerate() {
                group[..place]
                    .iter()
                    .chain([&earlier])
                    .try_for_each(|&other| self.clause([!literal, !other]))?;
                self.clause([!literal, any])?;
            }
            if rest.is_empty() {
                return Ok(());
            }
            self.clause([!earlier, any])?;
            (literals, earlier) = (rest, any);
        }
    }

    /// A number that is `weight` where `literal` holds, and else 0.
    pub(crate) fn weighted(&self, literal: Lit, weight: i64) -> Ladder {
        match weight {
            _ if literal == self.truth => {
                Ladder { values: vec![weight], rungs: vec![literal, !literal] }
            }
            _ if weight == 0 || literal == !self.truth => {
                Ladder { values: vec![0], rungs: vec![self.truth, !self.truth] }
            }
            _ => Ladder { values: vec![0, 1], rungs: vec![self.truth, literal, !self.truth] }
                .scaled(weight, 0),
        }
    }
}
