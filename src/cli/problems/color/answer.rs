//! Where the search for colours stands, as an answer with its reasons.

use super::instance::ColorInstance;
use crate::cli::failure::Failure;
use crate::cli::instance::{Found, Objective};
use crate::human::{counted, grouped, listed, quoted};
use crate::problems::color::dsatur::Dsatur;
use crate::problems::color::solve::{self, Answer, MOST_CLAUSES, Proof, Request};
use crate::problems::color::{Colour, Colouring};
use crate::search::{Meter, Method, Outcome, Report, Search, Stop};

/// The members of a larger clique are not named.
const LARGEST_NAMED_CLIQUE: usize = 12;

impl ColorInstance {
    /// A colouring with the colours allowed, or else the best that `method` finds.
    pub(super) fn settle(
        &self,
        method: Method,
        search: &Search,
    ) -> Result<Found<Colouring>, Failure> {
        let mut meter = Meter::new(search);
        let request = Request { k: self.k, method, pruning: self.pruning };
        let answer = solve::solve(&self.named.graph, request, &mut meter);
        let found = |method, outcome| Found::new(method, Report::new(outcome, meter.stats));
        match answer {
            Ok(Answer::Coloured { colouring, method: finder, bounds, proof }) => {
                let mut found = found(finder, Outcome::Solved(colouring));
                if self.k.is_none() {
                    let (reason, _) = self.explain(&proof, bounds.bound(), method);
                    found.objective = Some(objective(bounds.best(), bounds.bound(), bounds.stop()));
                    found.findings.remarks.extend((bounds.bound() > 1).then_some(reason));
                    let is_stuck = bounds.proved().is_none() && bounds.stop().is_none();
                    found.findings.remarks.extend(is_stuck.then(|| too_large(method)));
                }
                Ok(found)
            }
            Ok(Answer::Impossible { needed, proof }) => {
                let (reason, prover) = self.explain(&proof, needed, method);
                Ok(Found { reason: Some(reason), ..found(prover, Outcome::NoSolution) })
            }
            Ok(Answer::TooLarge) => Err(Failure::refused(too_large(method))),
            Err(stop) => Ok(found(method, Outcome::Stopped(stop))),
        }
    }

    /// The colours of a solution: as given, or else the fewest, which takes a search.
    pub(super) fn palette(&self, search: &Search) -> Result<(Colour, Option<Objective>), Failure> {
        if let Some(k) = self.k {
            return Ok((k, None));
        }
        let fewest = solve::fewest_colours(&self.named.graph, &mut Meter::new(search))?;
        let k = fewest.ok_or_else(|| Failure::refused(too_large(Method::Auto)))?.value();
        Ok((k, Some(objective(k, k, None))))
    }

    /// Why `bound` colours are needed, and the method that showed it.
    fn explain(&self, proof: &Proof, bound: Colour, asked: Method) -> (String, Method) {
        let needed = counted(bound, "colour");
        let reason = match proof {
            Proof::Clique(clique) if clique.len() < 2 => "a vertex needs a colour".to_owned(),
            Proof::Clique(clique) if clique.len() <= LARGEST_NAMED_CLIQUE => {
                let members =
                    listed(clique.iter().map(|&member| quoted(&self.name(member))), "and");
                format!("{members} are neighbours of one another, and need {needed}")
            }
            Proof::Clique(_) => format!("a clique of {} needs {needed}", counted(bound, "vertex")),
            Proof::Mycielski if bound == 3 => format!("an odd cycle needs {needed}"),
            Proof::Mycielski => format!("a Mycielski subgraph needs {needed}"),
            Proof::SmallClasses => {
                format!("its independent sets are so small that it needs {needed}")
            }
            Proof::Search(method) => {
                let fewer = counted(bound - 1, "colour");
                return (format!("the search proved that {fewer} will not do"), *method);
            }
        };
        (reason, asked)
    }
}

fn objective(best: Colour, bound: Colour, stop: Option<Stop>) -> Objective {
    Objective { best: best.into(), bound: bound.into(), unit: "colours", stop }
}

pub(super) fn too_large(method: Method) -> String {
    let limit = match method {
        Method::Sat => format!("{} clauses", grouped(MOST_CLAUSES)),
        _ => format!("{} vertices times colours", grouped(Dsatur::MOST_PAIRS)),
    };
    format!("the graph is too large for the method {method}, whose limit is {limit}")
}
