//! The rows of the relaxation: exact integer inequalities that every solution satisfies.

use std::collections::HashMap;

use crate::model::learning::formula::{Compiled, Inequality, Statement};
use crate::model::learning::objective::Objective;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};
use crate::model::var::Var;

/// A row with larger numbers is left out. Floats could not handle it, and sums of rows might overflow.
const LARGEST: i128 = 1 << 52;

/// A sum of factors times variables, each once, is at most `bound` or equal to it.
pub(super) struct Row {
    pub(super) terms: Vec<(u32, i64)>,
    pub(super) bound: i64,
    pub(super) is_equation: bool,
}

impl Row {
    /// The most that the sizes of its terms and its bound add up to.
    pub(super) fn size(&self, trail: &Trail) -> f64 {
        let size = |&(index, x): &(u32, i64)| {
            x.abs() as f64 * (1 + trail.magnitude(Side::of(index))) as f64
        };
        self.terms.iter().map(size).sum::<f64>() + self.bound.abs() as f64
    }
}

/// A row in the making, which is at most 0.
#[derive(Default)]
struct Draft {
    terms: Vec<(u32, i128)>,
    constant: i128,
}

impl Draft {
    fn add(&mut self, factor: i128, term: Signed, trail: &Trail) {
        let is_fixed = trail.low(term) == trail.high(term);
        self.constant += factor * i128::from(if is_fixed { trail.low(term) } else { term.offset });
        self.terms.extend(
            (!is_fixed).then(|| (term.side.index(), factor * i128::from(term.side.sign()))),
        );
    }

    /// The most that it can be.
    fn excess(&self, trail: &Trail) -> i128 {
        let most = |&(index, factor): &(u32, i128)| {
            factor.abs()
                * i128::from(
                    trail.high(Signed::from(Side::of(index)).times(factor.signum() as i64)),
                )
        };
        self.constant + self.terms.iter().map(most).sum::<i128>()
    }

    /// The row, unless it says nothing or is too large.
    fn finish(mut self, is_equation: bool, trail: &Trail) -> Option<Row> {
        self.terms.sort_unstable();
        self.terms.dedup_by(|next, last| {
            last.1 += if next.0 == last.0 { next.1 } else { 0 };
            next.0 == last.0
        });
        self.terms.retain(|&(_, factor)| factor != 0);
        if self.terms.iter().any(|term| term.1.abs() > LARGEST) {
            return None;
        }
        let excess = self.excess(trail);
        // An integer that one step down settles an inequality needs no larger factor than that.
        for (index, factor) in self.terms.iter_mut().filter(|_| !is_equation && excess > 0) {
            let side = Signed::from(Side::of(*index)).times(factor.signum() as i64);
            self.constant += (factor.abs() - excess).max(0) * i128::from(trail.high(side));
            *factor = (*factor).clamp(-excess, excess);
        }
        let terms = self.terms.iter().map(|&(index, factor)| (index, factor as i64)).collect();
        (self.terms.len() > 1 && (is_equation || excess > 0) && self.constant.abs() <= LARGEST)
            .then(|| Row { terms, bound: -self.constant as i64, is_equation })
    }
}

/// The rows of a formula, under the bounds of a root.
pub(super) fn rows(formula: &Compiled, trail: &Trail) -> Vec<Row> {
    let mut rows = Vec::new();
    for statement in &formula.statements {
        match statement {
            Statement::Clause(atoms) => rows.extend(clause(atoms, trail)),
            Statement::Circuit(_) => {}
            Statement::Sum(condition, sum) if sum.is_equation && !trail.holds(*condition) => {
                rows.extend(
                    [1, -1].map(|sign| limit(*condition, sum, sign, trail)).into_iter().flatten(),
                );
            }
            Statement::Sum(condition, sum) => rows.extend(limit(*condition, sum, 1, trail)),
        }
    }
    let mut uses = vec![0; trail.variables() as usize];
    rows.iter().flat_map(|row| &row.terms).for_each(|&(index, _)| uses[index as usize] += 1);
    formula.objective.terms.iter().for_each(|&(_, side)| uses[side.index() as usize] += 2);
    let mut rows = without_parts(rows, &formula.objective, &mut uses, trail);
    for (index, flags) in (0..).zip(&formula.flags).filter(|(_, flags)| !flags.is_empty()) {
        let own = values(Side::of(index).into(), flags, formula, trail);
        rows.extend(own.into_iter().take(if uses[index as usize] > 0 { 3 } else { 1 }).flatten());
    }
    rows
}

/// The simplex minimises the terms of the cost, so it can do without the cost and its partial sums. Where such a one
/// is in its equation alone, only its bounds remain, and those seldom bind.
fn without_parts(
    rows: Vec<Row>,
    objective: &Objective,
    uses: &mut [u32],
    trail: &Trail,
) -> Vec<Row> {
    let mut homes = HashMap::<u32, Vec<usize>>::new();
    for (place, row) in rows.iter().enumerate().filter(|(_, row)| row.is_equation) {
        row.terms.iter().for_each(|&(index, _)| homes.entry(index).or_default().push(place));
    }
    let mut rows: Vec<_> = rows.into_iter().map(Some).collect();
    for &part in &objective.parts {
        let mut homes = homes.get(&part).into_iter().flatten().filter(|_| uses[part as usize] == 1);
        let Some(row) = homes.find_map(|&place| rows[place].take()) else { continue };
        row.terms.iter().for_each(|&(index, _)| uses[index as usize] -= 1);
        for sign in [1, -1].into_iter().filter(|_| part != objective.cost.side.index()) {
            let mut draft = Draft { terms: Vec::new(), constant: (-sign * row.bound).into() };
            for &(index, factor) in &row.terms {
                let term = Signed::from(Side::of(index)).times(sign * factor);
                let least = Signed::from(Var::from(trail.low(term)));
                draft.add(factor.abs().into(), if index == part { least } else { term }, trail);
            }
            let limit = draft.finish(false, trail);
            limit
                .iter()
                .flat_map(|row| &row.terms)
                .for_each(|&(index, _)| uses[index as usize] += 1);
            rows.push(limit);
        }
    }
    rows.into_iter().flatten().collect()
}

/// Fewer than `count` of these flags hold.
pub(super) fn fewer_than(
    count: usize,
    flags: impl Iterator<Item = Atom>,
    trail: &Trail,
) -> Option<Row> {
    let mut draft = Draft { terms: Vec::new(), constant: 1 - count as i128 };
    flags.for_each(|flag| draft.add(1, flag.indicator(), trail));
    draft.finish(false, trail)
}

/// One of the atoms holds. All but one must be at the top of their variables.
fn clause(atoms: &[Atom], trail: &Trail) -> Option<Row> {
    let steps = |atom: &Atom| i128::from(atom.bound - trail.floor(atom.side));
    let open = || atoms.iter().filter(|&&atom| !trail.holds(!atom));
    let (most, mut draft) = (open().map(steps).max()?, Draft::default());
    if open().any(|atom| steps(atom) <= 0) || open().filter(|atom| steps(atom) > 1).count() > 1 {
        return None;
    }
    draft.constant = most;
    for atom in open() {
        draft.add(-most / steps(atom), Signed::from(atom.side) + -trail.floor(atom.side), trail);
    }
    draft.finish(false, trail)
}

/// A sum times `sign`. Where its condition fails it may reach what it can.
fn limit(condition: Atom, sum: &Inequality, sign: i128, trail: &Trail) -> Option<Row> {
    let mut draft = Draft { terms: Vec::new(), constant: -sign * i128::from(sum.bound) };
    sum.terms
        .iter()
        .for_each(|&(factor, side)| draft.add(sign * i128::from(factor), side.into(), trail));
    if trail.holds(condition) {
        return draft.finish(sum.is_equation, trail);
    }
    let excess = Some(draft.excess(trail)).filter(|excess| (1..LARGEST).contains(excess))?;
    draft.add(excess, condition.indicator() + -1, trail);
    draft.finish(false, trail).filter(|_| trail.high(condition.side) == condition.bound)
}

/// A variable has at most one of its flagged values, and is within what those and its other values allow.
fn values(
    var: Signed,
    flags: &[(i64, Atom)],
    formula: &Compiled,
    trail: &Trail,
) -> [Option<Row>; 3] {
    let is_whole = formula.is_flagged[var.side.index() as usize];
    let mut count = Draft { terms: Vec::new(), constant: -1 };
    flags.iter().for_each(|(_, flag)| count.add(1, flag.indicator(), trail));
    let [above, below] = [1, -1].map(|sign| {
        let (own, mut draft) = (var.times(sign), Draft::default());
        let low = trail.low(own);
        draft.add(-1, own + -low, trail);
        for (value, flag) in flags {
            draft.add((sign * value - low).into(), flag.indicator(), trail);
        }
        draft.finish(is_whole, trail)
    });
    [count.finish(is_whole, trail), above, below.filter(|_| !is_whole)]
}
