//! Which variables of a solution to set free. Each shape finds its own size, and those that improve get more time.

use crate::model::Var;
use crate::model::propagate::network::Network;
use crate::rng::Rng;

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
}

struct Record {
    shape: Shape,
    /// The variables to set free.
    size: f64,
    /// The work that it has had, less what improvements have won back.
    debt: u64,
}

pub(crate) struct Neighbourhoods {
    vars: Vec<Var>,
    /// Each variable's place in `vars`.
    places: Vec<Option<u32>>,
    records: [Record; 5],
    last: usize,
    since_improvement: u64,
    is_free: Vec<bool>,
    /// The last walk that reached each variable.
    seen: Vec<u32>,
    walks: u32,
}

impl Neighbourhoods {
    pub(crate) fn new(vars: Vec<Var>, root: &Network) -> Self {
        let mut places = vec![None; root.store.len()];
        vars.iter().zip(0..).for_each(|(var, place)| places[var.index as usize] = Some(place));
        let shapes =
            [Shape::Random, Shape::Segments, Shape::Related, Shape::SameValues, Shape::NearValues];
        let records =
            shapes.map(|shape| Record { shape, size: 2.0 + vars.len() as f64 / 8.0, debt: 0 });
        Self {
            is_free: vec![false; vars.len()],
            vars,
            seen: vec![0; places.len()],
            places,
            records,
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
        self.last = (0..self.records.len()).min_by_key(|&it| self.records[it].debt).unwrap_or(0);
        let (Record { shape, size, .. }, n) = (&self.records[self.last], self.vars.len());
        let size = *size as usize;
        if size >= n {
            return Vec::new();
        }
        self.is_free.fill(false);
        let salt = rng.bits();
        let pivot = rng.pick(&self.vars).of(centre);
        match shape {
            Shape::Random => self.free_least(size, rng, |_| 0),
            Shape::SameValues => {
                self.free_least(size, rng, |var| crate::rng::mix(salt, var.of(centre) as u64))
            }
            Shape::NearValues => self.free_least(size, rng, |var| var.of(centre).abs_diff(pivot)),
            Shape::Related => self.free_related(size, network, rng),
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
        let record = &mut self.records[self.last];
        let size = if was_exhausted { record.size * 1.04 + 0.1 } else { record.size / 1.08 };
        record.size = size.min(self.vars.len() as f64 + 1.0).max(2.0);
        record.debt += if has_improved { 0 } else { work };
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

    /// Grows a random tree through the constraints, from more seeds if it is slow.
    fn free_related(&mut self, size: usize, network: &Network, rng: &mut Rng) {
        const TRIES_EACH: usize = 40;
        self.walks += 1;
        let (mut reached, mut freed, mut tries) = (Vec::new(), 0, TRIES_EACH);
        while freed < size {
            tries += 1;
            let var = if tries > TRIES_EACH {
                rng.pick(&self.vars)
            } else {
                let from: Var = rng.pick(&reached);
                let Some(degree) = Some(network.degree(from)).filter(|&degree| degree > 0) else {
                    continue;
                };
                let scope = network.neighbours(from, rng.below(degree));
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
