//! An estimate one probe at a time: the path and the arithmetic of each, and how their mean settles.

use std::time::Duration;

use super::chart::{Axis, Chart, Curve, Point, Scale, Trace};
use super::scene::numbers;
use crate::magnitude::Magnitude;
use crate::search::estimate::probe_stream;
use crate::search::story::Namer;
use crate::search::tree::{ErasedTree, Order};
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{AnyProblem, Space};

/// A tree that takes longer to walk has no true size to show.
const WALKING_TIME: Duration = Duration::from_millis(700);

pub(crate) struct Probing {
    tree: ErasedTree,
    seed: u64,
    /// After each probe, the mean of the estimates of the nodes checked.
    pub(crate) means: Vec<Magnitude>,
    /// What a whole walk checks.
    pub(crate) truth: Option<u64>,
}

/// One level of a probe's sum.
pub(crate) struct Term {
    /// The nodes that the probe's own stands for: the product of the open children above it.
    pub(crate) weight: Magnitude,
    pub(crate) children: usize,
    pub(crate) open: usize,
    /// The root, and weight times children on each level down to this one.
    pub(crate) sum: Magnitude,
    /// The open child that it drew.
    pub(crate) choice: Option<String>,
}

impl Probing {
    /// Makes the probes that `estimate` would, or as many as a limit allows.
    pub(crate) fn new(
        problem: &dyn AnyProblem,
        method: Method,
        probes: u64,
        search: &Search,
    ) -> Result<Self, Halt> {
        let mut meter = Meter::new(search);
        let (_, tree) = Space::of(problem, &mut meter)?.shown_tree(method, search)?;
        let (mut prober, mut means, mut sum) = (tree.prober(), Vec::new(), Magnitude::default());
        for probe in 0..probes {
            match prober.probe(1, &mut probe_stream(search.seed, probe), &mut meter) {
                Ok(levels) => levels.iter().for_each(|level| sum += level.checked),
                Err(stop) if probe == 0 => return Err(stop.into()),
                Err(_) => break,
            }
            means.push(sum * ((probe + 1) as f64).recip());
        }
        let brief = Search::new().at_most(WALKING_TIME);
        let mut walk = Meter::new(&brief);
        let walked = tree.walker(Order::Natural).finish(&mut walk, &mut Vec::new());
        let truth = walked.ok().map(|()| walk.stats.checked + tree.root_stats().checked);
        Ok(Self { tree, seed: search.seed, means, truth })
    }

    /// The terms of one probe, from the root down, and the state where it ends.
    pub(crate) fn terms(
        &self,
        probe: usize,
        name: Namer<'_>,
    ) -> Result<(Vec<Term>, Option<Vec<u32>>), Stop> {
        let (search, mut rng) = (Search::new(), probe_stream(self.seed, probe as u64));
        let (mut next_weight, mut sum) = (Magnitude::ONE, Magnitude::ONE);
        let (rungs, state) = self.tree.descent(&mut rng, name, &mut Meter::new(&search))?;
        let terms = rungs.into_iter().map(|rung| {
            let (weight, children, open) = (next_weight, rung.children, rung.open);
            sum += weight * children as f64;
            next_weight = weight * open as f64;
            Term { weight, children, open, sum, choice: rung.choice }
        });
        Ok((terms.collect(), state.and_then(|state| numbers(&*state))))
    }

    /// The mean up to this probe, beside the true size. Past 10³⁰⁸ nodes there is no chart.
    pub(crate) fn chart(&self, probe: usize) -> Option<String> {
        let means = (1..)
            .zip(self.means.get(..=probe)?)
            .map(|(made, mean)| (f64::from(made), mean.to_f64()));
        let means =
            Some(Vec::from_iter(means)).filter(|all| all.iter().all(|it| it.1.is_finite()))?;
        let (x, y) =
            (Axis::new("probes", Scale::Fitting), Axis::new("nodes checked", Scale::Fitting));
        let mut chart = Chart::new("The estimate as probes are added", x, y);
        chart.draw(Curve::path(0, "mean of the probes", means));
        if let Some(truth) = self.truth {
            let points = vec![Point { x: 1.0, y: truth as f64, ..Point::default() }];
            chart.draw(Curve {
                label: "true size".into(),
                number: 1,
                hue: None,
                trace: Trace::Level,
                points,
            });
        }
        chart.pages().pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Probes, Queens, estimate};

    #[test]
    fn the_terms_add_up_to_the_estimators_own_probes() {
        for (method, truth) in [(Method::Textbook, Some(15_721)), (Method::Backtrack, None)] {
            let (problem, search) = (Queens::new(8), Search::new().seed(3).method(method));
            let probing = Probing::new(&problem, method, 40, &search).unwrap();
            assert!(truth.is_none() || probing.truth == truth);
            let mut total = 0.0;
            for probe in 0..40 {
                let (terms, state) = probing.terms(probe, &|number| number.to_string()).unwrap();
                for term in &terms {
                    assert_eq!(term.choice.is_some(), term.open > 0);
                    assert!(term.open <= term.children && term.weight.to_f64() >= 1.0);
                }
                let queens = state.iter().flatten().filter(|&&column| column < 8).count();
                assert_eq!(queens, terms.len() - 1);
                total += terms.last().unwrap().sum.to_f64();
                assert!((probing.means[probe].to_f64() * (probe + 1) as f64 - total).abs() < 1e-6);
            }
            let own = estimate(&problem, &search, Probes::new(40)).unwrap().solution().unwrap();
            assert!(
                own.checked.is_exact() || (own.checked.mean.to_f64() - total / 40.0).abs() < 1e-6
            );
            assert!(roxmltree::Document::parse(&probing.chart(39).unwrap()).is_ok());
        }
    }
}
