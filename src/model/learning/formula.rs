//! The reading of a constraint for clause learning and the linear relaxation, and the formula that it adds to.

use super::domains::Flags;
use super::engine::Engine;
use super::objective::Objective;
use super::rules::Tier;
use crate::model::constraint::Constraint;
use crate::model::propagate::layout::Layout;
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Side, Signed};
use crate::model::propagate::store::Store;
use crate::model::var::Var;
use crate::model::wording::OPEN;
use crate::search::{Search, Stop};

/// The clock is read after so much has been made.
const MADE_PER_LOOK: u64 = 1 << 12;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unencoded {
    /// The formula would pass its room, or a sum its limit.
    TooLarge,
    Stopped(Stop),
}

pub(crate) type Encoded<T = ()> = Result<T, Unencoded>;

pub(crate) trait Explained: Constraint {
    /// Before any constraint is encoded, says whose single values it speaks of, and offers its own literals for them.
    fn name_values(&self, _formula: &mut Formula<'_>) -> Encoded {
        Ok(())
    }

    /// Adds what values within the root's domains can satisfy exactly when the constraint holds.
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded;
}

/// A sum of positive factors times sides of different variables, which is at most `bound` or equal to it.
#[derive(Clone)]
pub(crate) struct Inequality {
    pub(crate) terms: Vec<(i64, Side)>,
    pub(crate) bound: i64,
    pub(crate) is_equation: bool,
}

/// Something that a formula says, for the relaxation to make a row of.
pub(crate) enum Statement {
    Clause(Vec<Atom>),
    Sum(Atom, Inequality),
    /// The flag of the arc from each node to each.
    Circuit(Vec<Vec<Atom>>),
}

pub(crate) struct Formula<'a> {
    pub(crate) root: &'a Store,
    pub(super) engine: Engine,
    pub(super) flags: Flags,
    /// Whether each variable's single values matter, and not just its bounds.
    pub(super) is_nominal: Vec<bool>,
    /// New atoms, each with three terms whose sum is at most 0 where a solution would have it hold.
    hints: Vec<(Atom, [Signed; 3])>,
    pub(crate) statements: Vec<Statement>,
    /// The clauses that may still be made, or as much of other things.
    pub(crate) room: u64,
    next_look: u64,
    search: &'a Search,
}

/// A whole model as a formula. Its first variables are the model's.
pub(crate) struct Compiled {
    pub(crate) engine: Engine,
    pub(crate) objective: Objective,
    pub(crate) statements: Vec<Statement>,
    pub(crate) flags: Flags,
    /// Whether each variable has a flag for every value.
    pub(crate) is_flagged: Vec<bool>,
    hints: Vec<(Atom, [Signed; 3])>,
}

impl Compiled {
    /// Values of the model, of which some may be [`OPEN`], with those that they suggest for the formula's own variables.
    pub(crate) fn extend(&self, solution: &[i64]) -> Vec<Option<i64>> {
        let mut values: Vec<_> = solution.iter().map(|&it| (it != OPEN).then_some(it)).collect();
        values.resize(self.engine.trail.variables() as usize, None);
        let equalities =
            self.flags.iter().zip(solution).filter(|it| *it.1 != OPEN).flat_map(|(flags, own)| {
                flags.iter().map(move |(value, flag)| (*flag, value == own))
            });
        let is_known = |term: &Signed| solution[term.side.index() as usize] != OPEN;
        let orders = self.hints.iter().filter(|(_, terms)| terms.iter().all(is_known)).map(
            |(flag, terms)| (*flag, terms.iter().map(|term| term.of(solution)).sum::<i64>() <= 0),
        );
        for (flag, holds) in equalities.chain(orders) {
            let value = flag.side.sign() * (flag.bound - i64::from(!holds));
            values[flag.side.index() as usize].get_or_insert(value);
        }
        values
    }
}

impl<'a> Formula<'a> {
    pub(crate) fn new(layout: &Layout, root: &'a Store, room: u64, search: &'a Search) -> Self {
        let mut engine = Engine::new();
        let mut bounds: Vec<_> =
            (0..root.len() as u32).map(|it| root.bounds(Var::plain(it))).collect();
        for index in layout.helpers.iter().flat_map(Clone::clone) {
            bounds[index].1 = bounds[index].0;
        }
        bounds.into_iter().for_each(|(low, high)| _ = engine.variable(low, high));
        let (flags, hints, statements) = (vec![Vec::new(); root.len()], Vec::new(), Vec::new());
        let is_nominal = vec![false; root.len()];
        Self { root, engine, flags, is_nominal, hints, statements, room, next_look: room, search }
    }

    pub(crate) fn finish(self, layout: &Layout) -> Compiled {
        let Self { engine, flags, hints, statements, root, .. } = self;
        let is_flagged = (0..)
            .zip(&flags)
            .map(|(it, own)| own.len() as u64 == root.size(Var::plain(it)))
            .collect();
        let objective = Objective::new(layout, &statements, &engine.trail);
        Compiled { engine, objective, statements, flags, is_flagged, hints }
    }

    pub(crate) fn heed(&self) -> Encoded {
        self.search.proceed().map_err(Unencoded::Stopped)
    }

    /// Counts something with so many parts against the room.
    pub(crate) fn make(&mut self, parts: usize) -> Encoded {
        self.room = self.room.checked_sub(1 + parts as u64 / 4).ok_or(Unencoded::TooLarge)?;
        if self.room < self.next_look {
            self.next_look = self.room.saturating_sub(MADE_PER_LOOK);
            self.heed()?;
        }
        Ok(())
    }

    /// Whether an atom is known to hold.
    pub(crate) fn holds(&self, atom: Atom) -> bool {
        self.engine.trail.holds(atom)
    }

    pub(crate) fn range(&self, term: impl Into<Signed> + Copy) -> (i64, i64) {
        (self.engine.trail.low(term), self.engine.trail.high(term))
    }

    pub(crate) fn variable(&mut self, low: i64, high: i64) -> Signed {
        self.engine.variable(low, high)
    }

    /// That a new variable of 0 and 1 is 1.
    pub(crate) fn flag(&mut self) -> Atom {
        self.variable(0, 1).at_least(1)
    }

    /// A flag that puts the end of one task before the start of another.
    pub(crate) fn precedence(&mut self, start: Var, duration: Var, next: Var) -> Encoded<Atom> {
        let (flag, terms) = (self.flag(), [start.into(), duration.into(), -Signed::from(next)]);
        self.hints.push((flag, terms));
        self.at_most(flag, terms.map(|term| (1, term)), 0).map(|()| flag)
    }

    /// A clause that the relaxation can do without.
    pub(crate) fn plain_clause(&mut self, atoms: impl AsRef<[Atom]>) -> Encoded {
        self.make(atoms.as_ref().len())?;
        self.engine.clause(atoms.as_ref(), None);
        Ok(())
    }

    pub(crate) fn clause(&mut self, atoms: impl AsRef<[Atom]>) -> Encoded {
        if !atoms.as_ref().iter().any(|&atom| self.holds(atom)) {
            self.statements.push(Statement::Clause(atoms.as_ref().into()));
        }
        self.plain_clause(atoms)
    }

    pub(crate) fn rule(
        &mut self,
        reasoner: impl Reasoner,
        tier: Tier,
        watched: &[Side],
    ) -> Encoded {
        watched.iter().for_each(|&side| self.engine.trail.watch(side));
        self.engine.rules.add(reasoner, tier, watched);
        self.make(4 + watched.len())
    }

    /// A rule that any change to a bound of these variables wakes.
    pub(crate) fn rule_on(
        &mut self,
        reasoner: impl Reasoner,
        tier: Tier,
        scope: &[Var],
    ) -> Encoded {
        let open = scope.iter().filter(|&&var| self.root.size(var) > 1);
        let sides = open.flat_map(|var| [Side::of(var.index), -Side::of(var.index)]);
        self.rule(reasoner, tier, &Vec::from_iter(sides))
    }

    /// With one open term for each variable. It is too large if that could add up to 2^62.
    fn inequality(
        &mut self,
        terms: &mut dyn Iterator<Item = (i64, Signed)>,
        bound: i64,
        is_equation: bool,
    ) -> Encoded<Inequality> {
        let (mut bound, mut open) = (i128::from(bound), Vec::new());
        for (factor, term) in terms {
            let (low, high) = self.range(term);
            bound -= i128::from(factor) * i128::from(if low == high { low } else { term.offset });
            open.extend((low < high).then_some((term.side.index(), factor * term.side.sign())));
        }
        self.make(4 + open.len())?;
        open.sort_unstable();
        let merged = open.chunk_by(|a, b| a.0 == b.0).map(|same| {
            let factor: i64 = same.iter().map(|term| term.1).sum();
            (factor.abs(), Signed::from(Side::of(same[0].0)).times(factor).side)
        });
        let terms: Vec<_> = merged.filter(|&(factor, _)| factor > 0).collect();
        let bound = self.engine.trail.fitting(&terms, bound).ok_or(Unencoded::TooLarge)?;
        Ok(Inequality { terms, bound, is_equation })
    }

    /// Where `condition` holds, the terms add up to at most `bound`.
    pub(crate) fn at_most(
        &mut self,
        condition: Atom,
        terms: impl IntoIterator<Item = (i64, Signed)>,
        bound: i64,
    ) -> Encoded {
        self.post(condition, &mut terms.into_iter(), bound, false)
    }

    /// The same for exactly `bound`.
    pub(crate) fn exactly(
        &mut self,
        condition: Atom,
        terms: impl IntoIterator<Item = (i64, Signed)>,
        bound: i64,
    ) -> Encoded {
        self.post(condition, &mut terms.into_iter(), bound, true)
    }

    /// An inequality that the rest implies, for the relaxation alone.
    pub(crate) fn relax(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Signed)>,
        bound: i64,
        is_equation: bool,
    ) {
        let inequality = self.inequality(&mut terms.into_iter(), bound, is_equation);
        self.statements.extend(inequality.map(|it| Statement::Sum(Atom::TRUE, it)));
    }

    fn post(
        &mut self,
        condition: Atom,
        terms: &mut dyn Iterator<Item = (i64, Signed)>,
        bound: i64,
        is_equation: bool,
    ) -> Encoded {
        if self.holds(!condition) {
            return Ok(());
        }
        let inequality = self.inequality(terms, bound, is_equation)?;
        let Inequality { terms, bound, is_equation } = &inequality;
        self.enforce(condition, terms, *bound);
        if *is_equation {
            self.enforce(condition, &Vec::from_iter(terms.iter().map(|&(a, x)| (a, -x))), -bound);
        }
        self.statements.push(Statement::Sum(condition, inequality));
        Ok(())
    }

    /// As a clause where one says the same.
    fn enforce(&mut self, condition: Atom, terms: &[(i64, Side)], bound: i64) {
        let high = |side: Side| self.range(side).1;
        let excess = terms.iter().map(|&(factor, side)| factor * high(side)).sum::<i64>() - bound;
        let lowered = |&(factor, side): &(i64, Side)| {
            Signed::from(side).at_most(high(side) - 1 - ((excess - 1) / factor).min(1 << 60))
        };
        if excess <= 0 {
            return;
        }
        if terms.len() == 1 || terms.iter().all(|&(factor, _)| factor >= excess) {
            let atoms: Vec<_> = terms.iter().map(lowered).chain([!condition]).collect();
            self.engine.clause(&atoms, None);
        } else {
            self.engine.sum(condition, terms, bound);
        }
    }
}
