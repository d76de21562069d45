//! Which variables of a solution to set free. Each shape finds its own size, and those that improve get more time.

use crate::model::Var;
use crate::model::local::arms::Arms;
use crate::model::propagate::network::Network;
use crate::rng::Rng;
use crate::search::portfolio::Effort;

#[derive(Clone, Copy)]
enum Shape {
    Random,
    /// One or two runs of variables in the model's order.
    Segments,
    /// Variables that constraints join.
    Related,
    /// All the variables that have some values, such as two bins' items.
    SameValues,
    /// The variables whose values are nearest to one, such as the tasks around a time.
    NearValues,
    /// Whole scopes of constraints, such as a person's days.
    Scopes,
    /// Variables that constraints join to one that adds to the cost.
    Costly,
}

const SHAPES: [Shape; 7] = [
    Shape::Random,
    Shape::Segments,
    Shape::Related,
    Shape::SameValues,
    Shape::NearValues,
    Shape::Scopes,
    Shape::Costly,
];

pub(crate) struct Neighbourhoods {
    vars: Vec<Var>,
    /// Each variable's place in `vars`.
    places: Vec<Option<u32>>,
    /// The variables that each shape sets free.
    sizes: [f64; SHAPES.len()],
    arms: Arms,
    objective: Var,
    last: usize,
    since_improvement: u64,
    is_free: Vec<bool>,
    /// The last walk that reached each variable.
    seen: Vec<u32>,
    walks: u32,
}

impl Neighbourhoods {
    pub(crate) fn new(vars: Vec<Var>, objective: Var, root: &Network) -> Self {
        let mut places = vec![None; root.store.len()];
        vars.iter().zip(0..).for_each(|(var, place)| places[var.index as usize] = Some(place));
        let first_size = 2.0 + vars.len() as f64 / 8.0;
        Self {
            is_free: vec![false; vars.len()],
            vars,
            seen: vec![0; places.len()],
            places,
            sizes: [first_size; SHAPES.len()],
            arms: Arms::new(SHAPES.len(), 100 * Effort::MILLISECOND),
            objective,
            last: 0,
            since_improvement: 0,
            walks: 0,
        }
    }

    /// By how much to lengthen a search, since the short ones have long been in vain.
    pub(crate) fn patience(&self) -> u64 {
        1 + self.since_improvement / 400
    }

    /// The variables that keep their values in the next neighbourhood of `centre`.
    pub(crate) fn kept(&mut self, network: &Network, centre: &[i64], rng: &mut Rng) -> Vec<Var> {
        self.last = self.arms.next();
        let (size, n) = (self.sizes[self.last] as usize, self.vars.len());
        if size >= n {
            return Vec::new();
        }
        self.is_free.fill(false);
        let salt = rng.bits();
        let pivot = rng.pick(&self.vars).of(centre);
        match SHAPES[self.last] {
            Shape::Random => self.free_least(size, rng, |_| 0),
            Shape::SameValues => {
                self.free_least(size, rng, |var| crate::rng::mix(salt, var.of(centre) as u64))
            }
            Shape::NearValues => self.free_least(size, rng, |var| var.of(centre).abs_diff(pivot)),
            Shape::Related => self.free_related(None, size, network, rng),
            Shape::Costly => {
                self.free_related(self.costly(network, centre, rng), size, network, rng)
            }
            Shape::Scopes => self.free_scopes(size, network, rng),
            Shape::Segments => {
                let runs = 1 + rng.below(3);
                for first in (0..runs).map(|_| rng.below(n)) {
                    (first..first + size.div_ceil(runs))
                        .for_each(|place| self.is_free[place % n] = true);
                }
            }
        }
        self.vars
            .iter()
            .zip(&self.is_free)
            .filter(|&(_, &is_free)| !is_free)
            .map(|(&var, _)| var)
            .collect()
    }

    /// Tells how the last one went.
    pub(crate) fn report(&mut self, was_exhausted: bool, has_improved: bool, work: u64) {
        let size = &mut self.sizes[self.last];
        *size = if was_exhausted { *size * 1.06 + 0.1 } else { *size / 1.12 };
        *size = size.min(self.vars.len() as f64 + 1.0).max(2.0);
        self.arms.report(f64::from(has_improved), work);
        self.since_improvement = if has_improved { 0 } else { self.since_improvement + 1 };
    }

    fn free_least(&mut self, size: usize, rng: &mut Rng, key: impl Fn(Var) -> u64) {
        let mut keys: Vec<(u64, u64)> = self
            .vars
            .iter()
            .zip(0..)
            .map(|(&var, place)| (key(var), rng.bits() << 32 | place))
            .collect();
        keys.select_nth_unstable(size)
            .0
            .iter()
            .for_each(|&(_, place)| self.is_free[place as u32 as usize] = true);
    }

    /// A variable near the objective whose value is not its least.
    fn costly(&self, network: &Network, centre: &[i64], rng: &mut Rng) -> Option<Var> {
        const TRIES: usize = 64;
        let mut var = self.objective;
        for _ in 0..1 + rng.below(3) {
            let mut draws = (0..TRIES)
                .filter_map(|_| any_scope(var, network, rng).map(|scope| rng.pick(scope)));
            var = draws.find(|it| {
                it.index != self.objective.index && it.of(centre) > network.store.low(*it)
            })?;
        }
        Some(var)
    }

    /// Frees the scopes of random constraints, or of a long one a run.
    fn free_scopes(&mut self, size: usize, network: &Network, rng: &mut Rng) {
        let mut freed = 0;
        while freed < size {
            let seed = rng.pick(&self.vars);
            let scope = any_scope(seed, network, rng).unwrap_or_default();
            let first = rng.below(scope.len().saturating_sub(size - freed) + 1);
            for var in scope[first..].iter().take(size - freed).chain([&seed]) {
                if let Some(place) = self.places[var.index as usize] {
                    freed +=
                        usize::from(!std::mem::replace(&mut self.is_free[place as usize], true));
                }
            }
        }
    }

    /// Grows a random tree through the constraints, from more seeds if it is slow.
    fn free_related(
        &mut self,
        mut seed: Option<Var>,
        size: usize,
        network: &Network,
        rng: &mut Rng,
    ) {
        const TRIES_EACH: usize = 40;
        self.walks += 1;
        let (mut reached, mut freed, mut tries) = (Vec::new(), 0, TRIES_EACH);
        while freed < size {
            tries += 1;
            let var = if tries > TRIES_EACH {
                seed.take().inspect(|_| tries = 0).unwrap_or_else(|| rng.pick(&self.vars))
            } else {
                let Some(scope) = any_scope(rng.pick(&reached), network, rng) else { continue };
                rng.pick(scope)
            };
            if var.index != 0
                && std::mem::replace(&mut self.seen[var.index as usize], self.walks) != self.walks
            {
                reached.push(var);
                if let Some(place) = self.places[var.index as usize] {
                    (self.is_free[place as usize], freed, tries) = (true, freed + 1, 0);
                }
            }
        }
    }
}

/// That of a random constraint on a variable.
fn any_scope<'a>(var: Var, network: &'a Network, rng: &mut Rng) -> Option<&'a [Var]> {
    let degree = network.degree(var);
    (degree > 0).then(|| network.neighbours(var, rng.below(degree)))
}
