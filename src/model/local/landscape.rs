//! Min-conflicts on a model, with weights that rise where it is stuck (Morris's breakout).

use std::sync::Arc;

use super::dependencies::Role;
use super::evaluator::Evaluator;
use super::violation::Violation;
use crate::human::listed;
use crate::model::constraint::Constraint;
use crate::model::limits::LARGEST;
use crate::model::propagate::layout::{Goal, Layout};
use crate::model::propagate::store::Store;
use crate::model::uses::Use;
use crate::model::var::Var;
use crate::model::wording;
use crate::rng::{self, Rng};
use crate::search::repair::{Chooser, Landscape, LeastConflicts, Repair};
use crate::search::story::Namer;
use crate::search::{Meter, Restarts, Search, Stop};

/// The variables, values and partners that a step tries.
const CULPRITS: usize = 4;
const VALUES: u64 = 24;
const PARTNERS: usize = 48;
/// In a permutation up to this long, partners are looked up by value, within this distance.
const MOST_SCANNED: usize = 1 << 12;
const NEAR: i64 = 16;
const EXCHANGES: usize = 4;
/// The work of pricing a move, above which a look at the clock is nothing beside it.
const DEAR: u64 = 5000;
/// One step in so many that are stuck goes uphill.
const ODDS_OF_CLIMBING: usize = 64;

/// New values for one variable or two, by index. Variable 0 stands for none.
#[derive(Clone, Copy)]
pub(crate) struct Move([(u32, i64); 2]);

pub(crate) struct ModelLandscape<'a> {
    /// Its last constraint caps the cost.
    pub(crate) evaluator: Evaluator<'a>,
    goal: Goal,
    /// Where the next start begins, if not at random.
    origin: Option<Arc<[i64]>>,
    /// Under tabu search, the policy and not the weights must lead out of a minimum.
    always_moves: bool,
    raises: usize,
    /// The violated constraint that the last step set out to mend, and whether its weight rose.
    focus: u32,
    has_raised: bool,
    moves: Vec<Move>,
    search: Search,
}

/// The cost is at most `bound`.
struct Cap {
    scope: [Var; 1],
    goal: Goal,
    bound: i64,
}

fn cap(goal: Goal, bound: i64) -> Arc<dyn Violation> {
    Arc::new(Cap { scope: [goal.var], goal, bound })
}

impl Constraint for Cap {
    fn name(&self) -> &'static str {
        "the bound on the objective"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Violation for Cap {
    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        (self.goal.cost(values) - self.bound).max(0) as u64
    }
}

impl<'a> ModelLandscape<'a> {
    pub(crate) fn new(
        model: &Layout,
        mut constraints: Vec<Arc<dyn Violation>>,
        domains: &'a Store,
        search: &Search,
    ) -> Self {
        let (goal, last) = (model.goal(), constraints.len() as u32);
        constraints.push(cap(goal, LARGEST));
        let mut evaluator = Evaluator::new(model, constraints, domains);
        if let Role::Defined(by) = evaluator.dependencies.roles[goal.var.index as usize] {
            evaluator.measure_as(last, by.constraint);
        }
        Self {
            evaluator,
            goal,
            origin: None,
            always_moves: search.tabu.is_some(),
            raises: 0,
            focus: 0,
            has_raised: false,
            moves: Vec::new(),
            search: search.clone().observed(None),
        }
    }

    /// The engine on it, with restarts that suit its size.
    pub(crate) fn repair(self) -> Repair<Self, LeastConflicts> {
        let roles = self.evaluator.dependencies.roles.iter();
        let movable = roles.filter(|role| matches!(role, Role::Free | Role::Permuted(_))).count();
        let seed = self.search.seed;
        Repair::new(self, LeastConflicts, seed, Restarts::Luby(2000 + 200 * movable as u64))
    }

    /// Goes to a solution, from which restarts begin too, and caps the cost just below its own.
    pub(crate) fn beat(&mut self, values: &Arc<[i64]>, cost: i64) {
        let evaluator = &mut self.evaluator;
        if evaluator.work == 0 || evaluator.values[..] != values[..] {
            evaluator.values.copy_from_slice(values);
            evaluator.reopen();
        }
        evaluator.replace(evaluator.constraints.len() as u32 - 1, cap(self.goal, cost - 1));
        self.origin = Some(values.clone());
    }

    /// Deals out the values of a permutation, each to a variable that can take it where that is quickly found.
    fn deal(&mut self, scope: &[Var], rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Evaluator { domains, values, .. } = &mut self.evaluator;
        let least = scope.iter().map(|&var| domains.low(var)).min().unwrap_or(0);
        let mut is_taken = vec![false; scope.len()];
        scope
            .iter()
            .filter_map(|&var| domains.fixed(var))
            .for_each(|value| is_taken[(value - least) as usize] = true);
        let mut left: Vec<i64> = (least..)
            .zip(is_taken)
            .filter(|&(_, is_taken)| !is_taken)
            .map(|(value, _)| value)
            .collect();
        rng.shuffle(&mut left);
        let mut open: Vec<Var> =
            scope.iter().copied().filter(|&var| domains.size(var) > 1).collect();
        open.sort_by_cached_key(|&var| domains.size(var) as usize);
        for var in open {
            meter.poll()?;
            let fitting = left.iter().rposition(|&value| domains.contains(var, value));
            values[var.index as usize] = fitting
                .map_or_else(|| domains.random(var, rng), |place| left.swap_remove(place))
                - var.offset;
        }
        Ok(())
    }

    /// A variable that can move and bears on a constraint, through any definitions, and its place in the last of them.
    fn blame(&self, mut number: u32, rng: &mut Rng, by_culprit: bool) -> Option<(Var, Use)> {
        const MOST_TRIES: usize = 64;
        for _ in 0..MOST_TRIES {
            let scope = self.evaluator.constraints[number as usize].scope();
            let position = if by_culprit {
                self.evaluator.culprit(number, rng)
            } else {
                rng.below(scope.len().max(1))
            };
            let var = Var::plain(scope.get(position)?.index);
            match self.evaluator.dependencies.roles[var.index as usize] {
                Role::Fixed => {}
                Role::Defined(by) => number = by.constraint,
                Role::Free | Role::Permuted(_) => {
                    return Some((var, Use { constraint: number, position: position as u32 }));
                }
            }
        }
        None
    }

    fn propose(&mut self, var: Var, value: i64) {
        if value != var.of(&self.evaluator.values) && self.evaluator.domains.contains(var, value) {
            self.moves.push(Move([(var.index, value), (0, 0)]));
        }
    }

    fn propose_swap(&mut self, x: Var, y: Var) {
        let (a, b) = (x.of(&self.evaluator.values), y.of(&self.evaluator.values));
        if a != b
            && x.index != y.index
            && self.evaluator.domains.contains(x, b)
            && self.evaluator.domains.contains(y, a)
        {
            self.moves.push(Move([(x.index, b - x.offset), (y.index, a - y.offset)]));
        }
    }

    fn propose_values(&mut self, var: Var, place: Use, rng: &mut Rng) {
        let (domains, value) = (self.evaluator.domains, var.of(&self.evaluator.values));
        if domains.size(var) <= VALUES {
            return domains.values(var).for_each(|value| self.propose(var, value));
        }
        if self.evaluator.dependencies.shapes[place.constraint as usize]
            .outputs()
            .contains(&(place.position as usize))
        {
            self.propose(var, self.evaluator.suited(place));
        }
        for _ in 0..VALUES / 3 {
            let reach = 1 << rng.below(domains.size(var).ilog2() as usize);
            let leap = 1 + rng.below_u64(reach) as i64;
            [value - leap, value + leap, domains.random(var, rng)]
                .into_iter()
                .for_each(|value| self.propose(var, value));
        }
    }

    fn propose_moves(&mut self, var: Var, place: Use, rng: &mut Rng) {
        let uses = self.evaluator.dependencies.uses.of(var.index);
        let Role::Permuted(number) = self.evaluator.dependencies.roles[var.index as usize] else {
            // An exchange with a neighbour keeps their sums and counts.
            let partners =
                [(); EXCHANGES].map(|()| self.blame(rng.pick(uses).constraint, rng, false));
            partners.into_iter().flatten().for_each(|(other, _)| self.propose_swap(var, other));
            return self.propose_values(var, place, rng);
        };
        let permutation = self.evaluator.constraints[number as usize].clone();
        let scope = permutation.scope();
        let own = uses
            .iter()
            .find(|own| own.constraint == number)
            .map_or(var, |own| scope[own.position as usize]);
        let bearing = &self.evaluator.dependencies.shapes[place.constraint as usize];
        if scope.len() <= PARTNERS {
            scope.iter().for_each(|&other| self.propose_swap(own, other));
        } else if bearing.is_equation() && scope.len() <= MOST_SCANNED && rng.below(8) > 0 {
            // A sum is mended by values between the present one and the one that would meet it.
            let (value, suited) = (var.of(&self.evaluator.values), self.evaluator.suited(place));
            let near = value.min(suited).max(suited - NEAR) + own.offset
                ..=value.max(suited).min(suited + NEAR) + own.offset;
            self.evaluator.work += 2 * scope.len() as u64;
            for &other in scope {
                if near.contains(&other.of(&self.evaluator.values)) {
                    self.propose_swap(own, other);
                }
            }
        } else {
            (0..PARTNERS).for_each(|_| self.propose_swap(own, rng.pick(scope)));
        }
        // Narrow domains can spoil the deal, and no swap would mend that.
        if place.constraint == number {
            self.propose_values(var, place, rng);
        }
    }

    fn focus(&self, name: Namer<'_>) -> String {
        match &self.evaluator.constraints[self.focus as usize..] {
            [violated, _, ..] => wording::constraint(&**violated, name),
            last => last[0].name().into(),
        }
    }

    fn try_out(&mut self, Move(changes): Move) -> i64 {
        changes.into_iter().for_each(|(index, value)| self.evaluator.set(index, value));
        self.evaluator.price()
    }
}

impl Landscape for ModelLandscape<'_> {
    type Move = Move;
    type Solution = Vec<i64>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let domains = self.evaluator.domains;
        if let Some(origin) = self.origin.take() {
            self.evaluator.values.copy_from_slice(&origin);
        } else {
            self.evaluator.values = (0..domains.len() as u32)
                .map(|index| domains.random(Var::plain(index), rng))
                .collect();
            for (number, constraint) in (0..).zip(self.evaluator.constraints.clone()) {
                let is_permuted = |var: &Var| matches!(self.evaluator.dependencies.roles[var.index as usize], Role::Permuted(own) if own == number);
                if constraint.scope().iter().any(is_permuted) {
                    self.deal(constraint.scope(), rng, meter)?;
                }
            }
        }
        self.evaluator.reopen();
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.evaluator.penalty as u64
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, Move>) {
        let number = chooser.rng().pick(&self.evaluator.violated);
        (self.focus, self.has_raised) = (number, false);
        let (takes_any, mut least) = (chooser.takes_any(), i64::MAX);
        let may_climb =
            takes_any || self.always_moves || chooser.rng().below(ODDS_OF_CLIMBING) == 0;
        self.evaluator.work += 200;
        for _ in 0..if takes_any { 1 } else { CULPRITS } {
            let Some((var, place)) = self.blame(number, chooser.rng(), true) else { continue };
            self.moves.clear();
            self.propose_moves(var, place, chooser.rng());
            if takes_any && !self.moves.is_empty() {
                self.moves = vec![chooser.rng().pick(&self.moves)];
            }
            for place in 0..self.moves.len() {
                let candidate @ Move([(index, value), _]) = self.moves[place];
                let before = self.evaluator.work;
                let price = self.try_out(candidate);
                self.evaluator.roll_back();
                // In a large model one step outlasts the engine's looks at the clock.
                if self.evaluator.work - before > DEAR && self.search.proceed().is_err() {
                    return;
                }
                least = least.min(price);
                if price <= 0 || may_climb {
                    chooser.offer_with(candidate, price, rng::mix(index.into(), value as u64));
                }
            }
            if least < 0 {
                return;
            }
        }
        if !may_climb {
            self.evaluator.raise_weight(number);
            (self.raises, self.has_raised) = (self.raises + 1, true);
            if self.raises.is_multiple_of(100 + self.evaluator.constraints.len()) {
                self.evaluator.smooth();
            }
        }
    }

    fn apply(&mut self, chosen: Move) {
        self.try_out(chosen);
        self.evaluator.commit();
    }

    fn solution(&self) -> Vec<i64> {
        self.evaluator.values.clone()
    }

    fn undoing(&self, Move([(index, _), _]): Move) -> Option<u64> {
        Some(rng::mix(index.into(), self.evaluator.values[index as usize] as u64))
    }

    fn describe(&self, Move(changes): Move, name: Namer<'_>) -> String {
        let change = |&(index, new): &(u32, i64)| {
            format!("{} from {} to {new}", name(index), self.evaluator.values[index as usize])
        };
        let changes = listed(changes.iter().filter(|change| change.0 > 0).map(change), "and");
        format!("{changes}, to mend {}", self.focus(name))
    }

    fn impasse(&self, name: Namer<'_>) -> Option<String> {
        self.has_raised
            .then(|| format!("none that was tried helps, so {} gains weight", self.focus(name)))
    }
}
