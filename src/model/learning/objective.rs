//! The cost as a weighted sum, found through the equations that define it.

use std::collections::{BTreeMap, HashMap};

use super::formula::{Inequality, Statement};
use super::trail::Trail;
use crate::model::propagate::layout::Layout;
use crate::model::propagate::reasoning::{Bounds, Side, Signed};

/// So many equations are put in for their variables at most, each within another.
const DEEPEST: usize = 6;

/// The cost is the sum of the terms and the constant.
pub(crate) struct Objective {
    pub(crate) cost: Signed,
    /// Their weights are positive.
    pub(crate) terms: Vec<(i64, Side)>,
    pub(crate) constant: i128,
    /// The variables whose definitions have been put in for them, each before those in its own.
    pub(crate) parts: Vec<u32>,
}

impl Objective {
    pub(super) fn new(layout: &Layout, statements: &[Statement], trail: &Trail) -> Self {
        let cost = layout.goal().signed();
        let is_derived = |index: u32| {
            index == cost.side.index() || layout.is_defined.get(index as usize) == Some(&true)
        };
        // The last equation in which each derived variable has the factor 1.
        let mut definitions = HashMap::new();
        for statement in statements {
            if let Statement::Sum(condition, equation) = statement
                && equation.is_equation
                && trail.holds(*condition)
            {
                let derived = equation.terms.iter().filter(|&&(factor, side)| {
                    factor == 1
                        && is_derived(side.index())
                        && trail.high(side) - trail.low(side) > 1
                });
                // A sum is wider than its parts.
                let widest = derived.max_by_key(|&&(_, side)| {
                    (side.index() == cost.side.index(), trail.high(side) - trail.low(side))
                });
                if let Some(&(_, side)) = widest {
                    definitions.entry(side.index()).or_insert((side, equation));
                }
            }
        }
        let mut objective = Self {
            cost,
            terms: vec![(1, cost.side)],
            constant: cost.offset.into(),
            parts: Vec::new(),
        };
        for _ in 0..DEEPEST {
            let Some(deeper) = objective.expanded(&mut definitions, trail) else { break };
            objective = deeper;
        }
        objective
    }

    /// With the definitions of its terms put in and used up, unless the numbers would be too large.
    fn expanded(
        &self,
        definitions: &mut HashMap<u32, (Side, &Inequality)>,
        trail: &Trail,
    ) -> Option<Self> {
        let (mut weights, mut constant) = (BTreeMap::<u32, i128>::new(), self.constant);
        let mut parts = self.parts.clone();
        let mut add = |weight: i128, side: Side| {
            let own = weights.entry(side.index()).or_default();
            *own = own.saturating_add(weight * i128::from(side.sign()));
        };
        for &(weight, side) in &self.terms {
            add(weight.into(), side);
            if let Some((own, equation)) = definitions.remove(&side.index()) {
                parts.push(side.index());
                let times = i128::from(weight * own.sign() * side.sign());
                equation.terms.iter().for_each(|&(a, x)| add(-times * i128::from(a), x));
                constant = constant.checked_add(times * i128::from(equation.bound))?;
            }
        }
        let term = |(index, weight): (u32, i128)| {
            let weight = i64::try_from(weight).ok()?;
            Some((weight.checked_abs()?, Signed::from(Side::of(index)).times(weight).side))
        };
        let terms: Vec<_> =
            weights.into_iter().filter(|it| it.1 != 0).map(term).collect::<Option<_>>()?;
        trail.fitting(&terms, 0).and(i64::try_from(constant).ok())?;
        Some(Self { cost: self.cost, terms, constant, parts })
    }
}
