//! A value stays only if some matching of all variables to different values has it (Régin).

use crate::model::constraint::Constraint;
use crate::model::propagate::graph::components;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::uses::ByVariable;
use crate::model::var::Var;

const FREE: u32 = u32::MAX;

/// The values are `span` numbers from `least` on.
pub(super) struct Matching {
    pub(super) scope: Vec<Var>,
    pub(super) least: i64,
    pub(super) span: usize,
}

impl Constraint for Matching {
    fn name(&self) -> &'static str {
        super::NAME
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Matching {
    fn needs(&self) -> Needs {
        Needs::optional(Change::Domain)
    }

    /// Fixed variables have left the others' domains already.
    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        let is_open = |var: &Var| store.size(*var) > 1 && store.is_exact(*var);
        let vars: Vec<Var> = self.scope.iter().copied().filter(is_open).collect();
        store.work += 50 + 15 * self.scope.len() as u64;
        // Only k variables with at most k values each can use up their values.
        let mut sizes: Vec<u64> = vars.iter().map(|&var| store.size(var)).collect();
        sizes.sort_unstable();
        if sizes.iter().zip(1..).all(|(&size, count)| size > count) {
            return Ok(Status::Active);
        }
        let pairs = (0..).zip(&vars).flat_map(|(own, &var)| {
            store.values(var).map(move |value| (own, (value - self.least) as u32))
        });
        let domains = ByVariable::new(vars.len(), pairs.collect());
        store.work += 500 + 40 * sizes.iter().sum::<u64>();
        let mut matcher = Matcher::new(vars.len(), self.span);
        for own in 0..vars.len() as u32 {
            store.heed(call.search)?;
            matcher.augment(own, &domains, &mut store.work).ok_or(Wipeout)?;
        }
        // A variable points to those whose values it could take. One more node holds the free values.
        let spare = vars.len() as u32;
        let holder = |value: u32| matcher.holders[value as usize].min(spare);
        let edges = (0..spare).flat_map(|own| {
            domains.of(own).iter().map(move |&value| (own, holder(value))).chain([(spare, own)])
        });
        let components = components(vars.len() + 1, edges.collect());
        for (own, &var) in (0..).zip(&vars) {
            for &value in domains.of(own) {
                if components[holder(value) as usize] != components[own as usize] {
                    store.remove(var, self.least + i64::from(value))?;
                }
            }
        }
        Ok(Status::Active)
    }
}

struct Matcher {
    /// The variable of each value, and the value of each variable.
    holders: Vec<u32>,
    values: Vec<u32>,
    /// For each variable, the last search that reached it, and the variable that wanted its value there.
    visits: Vec<(u32, u32)>,
    queue: Vec<u32>,
}

impl Matcher {
    fn new(vars: usize, values: usize) -> Self {
        let (holders, visits) = (vec![FREE; values], vec![(FREE, FREE); vars]);
        Self { holders, values: vec![FREE; vars], visits, queue: Vec::new() }
    }

    /// Gives one more variable a value, along the shortest chain of others that make way.
    fn augment(&mut self, first: u32, domains: &ByVariable<u32>, work: &mut u64) -> Option<()> {
        self.queue.clear();
        self.queue.push(first);
        let mut next = 0;
        let (mut own, mut value) = 'search: loop {
            let own = *self.queue.get(next)?;
            *work += 3 * domains.of(own).len() as u64;
            for &value in domains.of(own) {
                match self.holders[value as usize] {
                    FREE => break 'search (own, value),
                    holder if self.visits[holder as usize].0 == first => {}
                    holder => {
                        self.visits[holder as usize] = (first, own);
                        self.queue.push(holder);
                    }
                }
            }
            next += 1;
        };
        while value != FREE {
            self.holders[value as usize] = own;
            value = std::mem::replace(&mut self.values[own as usize], value);
            own = self.visits[own as usize].1;
        }
        Some(())
    }
}
