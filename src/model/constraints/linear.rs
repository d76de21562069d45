//! A weighted sum against a number, which holds exactly when a literal does.

use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::local::violation::{AsRow, Row};
use crate::model::propagate::precedences::{MOST_TERMS, Precedences};
use crate::model::propagate::propagator::{
    Call, LONGEST_CHEAP, Needs, Propagated, Propagator, Status,
};
use crate::model::propagate::reasoning::{Atom, Signed};
use crate::model::propagate::store::{Change, Pruned, Store};
use crate::model::propagate::view::View;
use crate::model::var::{Literal, Var};

/// A longer sum is kept up to date from its events.
const LONGEST_RECOUNTED: usize = 32;

/// The least and the greatest sum, and the most that one term can vary.
type Reach = (i64, i64, i64);

pub(super) struct Linear {
    /// The terms' variables, each once and without an offset, and then the literal's.
    pub(super) scope: Vec<Var>,
    pub(super) factors: Vec<i64>,
    /// Whether the sum is to equal `bound`, or else to be at most that.
    pub(super) is_equation: bool,
    pub(super) bound: i64,
    pub(super) control: Literal,
}

impl Linear {
    fn terms(&self) -> impl Iterator<Item = (i64, Var)> {
        self.factors.iter().copied().zip(self.scope.iter().copied())
    }

    fn views(&self) -> impl Iterator<Item = View> {
        self.terms().map(|(factor, var)| View { factor, index: var.index, offset: 0 })
    }

    fn is_followed(&self) -> bool {
        self.factors.len() > LONGEST_RECOUNTED
    }

    #[inline(always)]
    fn recount(&self, store: &mut Store) -> Reach {
        store.work += 2 * self.factors.len() as u64;
        self.views()
            .map(|term| store.range(term))
            .fold((0, 0, 0), |(least, most, widest), (low, high)| {
                (least + low, most + high, widest.max(high - low))
            })
    }

    /// The same from the terms that have changed, except that the widest may have narrowed since.
    #[inline(never)]
    fn follow(&self, store: &mut Store, call: &Call<'_>) -> Reach {
        let first = call.first_cell;
        let [mut least, mut most, mut widest] =
            [0, 1, 2].map(|cell| store.cells.get(first + cell) as i64);
        for position in call.events().filter(|&position| position < self.factors.len()) {
            let (low, high) =
                store.range(View::times(self.factors[position], self.scope[position]));
            least += low - store.cells.replace(first + 3 + 2 * position, low);
            most += high - store.cells.replace(first + 4 + 2 * position, high);
            widest = widest.max(high - low);
            store.work += 10;
        }
        for (cell, number) in (first..).zip([least, most, widest]) {
            store.cells.replace(cell, number);
        }
        store.work += 10 + self.factors.len() as u64 / 64;
        (least, most, widest)
    }

    /// How much a term of a followed sum can really vary.
    #[inline(never)]
    fn narrowed(&self, store: &mut Store, call: &Call<'_>) -> i64 {
        let (_, _, widest) = self.recount(store);
        store.cells.replace(call.first_cell + 2, widest);
        widest
    }

    /// Lets no term take more than `slack` of room above its least, or with a `sign` of −1 below its most.
    fn tighten(&self, store: &mut Store, sign: i64, slack: i64) -> Pruned {
        store.work += 2 * self.factors.len() as u64;
        for (factor, var) in self.terms() {
            store.limit_rise(View::times(sign * factor, var), slack)?;
        }
        Ok(())
    }

    /// The last open term, and the value that would meet the equation, if there is such a whole number.
    fn last_word(&self, store: &Store) -> Option<(Var, Option<i64>)> {
        let mut open = self.terms().filter(|&(_, var)| store.fixed(var).is_none());
        let (factor, var) = open.next().filter(|_| open.next().is_none())?;
        let rest = self.bound
            - self
                .terms()
                .filter_map(|(factor, var)| Some(factor * store.fixed(var)?))
                .sum::<i64>();
        Some((var, (rest % factor == 0).then_some(rest / factor)))
    }
}

impl Constraint for Linear {
    fn name(&self) -> &'static str {
        "a linear constraint"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Linear {
    /// The cells of a long sum are its reach, and then the ends of each term as it last saw them.
    fn needs(&self) -> Needs {
        let (is_costly, hears) = (self.scope.len() > LONGEST_CHEAP, self.is_followed());
        let cells = if hears { 3 + 2 * self.factors.len() } else { 0 };
        Needs { is_costly, cells, hears, ..Needs::cheap(Change::Bounds) }
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        let (least, most, mut widest) =
            if self.is_followed() { self.follow(store, call) } else { self.recount(store) };
        let (below, above) = (self.bound - least, most - self.bound);
        let known = if below < 0 || (self.is_equation && above < 0) {
            Some(false)
        } else {
            (least == most || (!self.is_equation && above <= 0)).then_some(true)
        };
        if let Some(truth) = known {
            return store.assert(self.control, truth).map(|()| Status::Entailed);
        }
        let truth = store.truth(self.control);
        // No term that varies by just this much can be pruned.
        let slack = match (truth, self.is_equation) {
            (Some(true), true) => below.min(above),
            (Some(true), false) => below,
            (Some(false), false) => above - 1,
            (None, false) => i64::MAX,
            (_, true) => most - least - 1,
        };
        if widest > slack && self.is_followed() {
            widest = self.narrowed(store, call);
        }
        match (truth, self.is_equation) {
            _ if widest <= slack => {}
            (Some(true), _) if widest > below => self.tighten(store, 1, below)?,
            (Some(true), _) | (_, false) => self.tighten(store, -1, slack)?,
            (_, true) => match (self.last_word(store), truth) {
                (Some((var, Some(value))), Some(_)) if store.contains(var, value) => {
                    store.remove(var, value)?
                }
                (Some((var, value)), _)
                    if value.is_none_or(|value| !store.contains(var, value)) =>
                {
                    return store.assert(self.control, false).map(|()| Status::Entailed);
                }
                _ => {}
            },
        }
        Ok(Status::Active)
    }

    fn precedences(&self, store: &Store, precedences: &mut Precedences) {
        let limits = match (store.truth(self.control), self.is_equation) {
            (Some(true), true) => &[(1, self.bound), (-1, -self.bound)][..],
            (Some(true), false) => &[(1, self.bound)],
            (Some(false), false) => &[(-1, -self.bound - 1)],
            _ => return,
        };
        for &(sign, bound) in limits {
            let terms = || self.terms().map(|(factor, var)| (sign * factor, var));
            let range = |(factor, var): (i64, Var)| store.range(View::times(factor, var));
            let least = |term| i128::from(range(term).0);
            let slack = i128::from(bound) - terms().map(least).sum::<i128>();
            // The widest terms have the furthest to creep.
            let reach = |&term: &(i64, Var)| range(term).1 - range(term).0;
            let mut open: Vec<_> = terms().filter(|term| reach(term) > 0).collect();
            open.sort_by_cached_key(|term| std::cmp::Reverse(reach(term)));
            open.truncate(MOST_TERMS);
            for (place, &x) in open.iter().enumerate() {
                open[..place]
                    .iter()
                    .for_each(|&y| precedences.add([x, y], slack + least(x) + least(y)));
            }
        }
    }
}

impl AsRow for Linear {
    fn row(&self) -> Row {
        let low = if self.is_equation { self.bound } else { i64::MIN };
        Row { factors: self.factors.clone(), low, high: self.bound, control: self.control }
    }
}

impl Explained for Linear {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let terms: Vec<_> = self.terms().map(|(factor, var)| (factor, Signed::from(var))).collect();
        let control = Atom::from(self.control);
        if self.is_equation {
            formula.differs(!control, &terms, self.bound)?;
            return formula.exactly(control, terms, self.bound);
        }
        formula.at_most(
            !control,
            terms.iter().map(|&(factor, x)| (factor, -x)),
            -self.bound - 1,
        )?;
        formula.at_most(control, terms, self.bound)
    }
}
