//! Which setting is best over all instances.

use super::layout::common_instances;
use super::measure::Measure;
use super::summary::{Measured, Summary};
use crate::experiment::stats::{Ranks, Standing};
use crate::human::{counted, listed};
use crate::search::Status;

/// A verdict names so many rivals, and counts the rest.
const MOST_NAMED: usize = 4;

pub(super) struct Ranking {
    /// The best first. Each entrant is a solver of the layout.
    pub(super) standings: Vec<Standing>,
    /// The instances that all solvers have.
    pub(super) instances: Vec<usize>,
    /// One for each run's number on each of those.
    pub(super) contests: usize,
    /// What decides a contest.
    criterion: String,
}

impl Ranking {
    pub(super) fn of(summary: &Summary<'_>) -> Option<Self> {
        let (solvers, design) = (&summary.layout.solvers, &summary.manifest.design);
        if solvers.len() < 2 || !summary.layout.knows_settings {
            return None;
        }
        let instances = common_instances(&Vec::from_iter(solvers));
        let cells_of = |instance| solvers.iter().map(move |solver| solver.cells[instance]);
        let cost = cost(summary, &Vec::from_iter(instances.iter().flat_map(cells_of)));
        let (mut ranks, mut has_values, mut decides) =
            (Ranks::new(solvers.len()), false, [false; 2]);
        for instance in &instances {
            // A program proves nothing, so beside one no proof counts.
            let is_timed = cells_of(instance).all(|cell| !design.cells[cell].is_heuristic);
            for run in 0..design.runs as usize {
                let row = |cell: usize| &summary.runs_of(cell)[run].1;
                let optimises = cells_of(instance).any(|cell| row(cell).course.is_some());
                let score = |cell: usize| {
                    let spent =
                        cost.and_then(|it| it.cells[cell].as_ref()).map(|it| it.costs[run].exact());
                    let spent = spent.map(|it| it.filter(|_| is_timed).unwrap_or(f64::INFINITY));
                    let Some(course) = &row(cell).course else {
                        // A function's own numbers, and an optimisation of an earlier format, do not say what is better.
                        let is_plain =
                            design.has_commands() || row(cell).status != Status::Complete;
                        let is_plain = is_plain && !optimises && row(cell).number("best").is_none();
                        return Some([0.0, spent.filter(|_| is_plain)?]);
                    };
                    let value = course.best().map_or(f64::INFINITY, |best| course.sign() * best);
                    Some([value, spent.unwrap_or(0.0)])
                };
                if let Some(scores) = cells_of(instance).map(score).collect::<Option<Vec<_>>>() {
                    ranks.add(&scores);
                    has_values |= optimises;
                    decides[0] |= scores.iter().any(|score| score[0] != scores[0][0]);
                    decides[1] |= scores.iter().any(|score| score[1] != scores[0][1]);
                }
            }
        }
        let by_cost = cost.map(|it| format!("the {} to finish", it.measure.noun()));
        let criterion = match (has_values, decides, by_cost) {
            (false, _, by_cost) => by_cost?,
            (_, [false, true], Some(by_cost)) => {
                format!("{by_cost}, since the values are all equal")
            }
            (_, [true, true], Some(by_cost)) => format!("the value reached and then {by_cost}"),
            _ => "the value reached".to_owned(),
        };
        let contests = Some(ranks.contests()).filter(|&contests| contests > 0)?;
        Some(Self { standings: ranks.standings(), instances, contests, criterion })
    }

    /// Names the best, or those that may be.
    pub(super) fn verdict(&self, summary: &Summary<'_>) -> String {
        let name = |it: &Standing| format!("“{}”", summary.layout.solvers[it.entrant].label);
        let rivals =
            Vec::from_iter(self.standings[1..].iter().filter(|it| !it.is_behind).map(name));
        let (named, rest) = rivals.split_at(rivals.len().min(MOST_NAMED));
        let named =
            named.iter().cloned().chain((!rest.is_empty()).then(|| counted(rest.len(), "other")));
        let first = name(&self.standings[0]);
        let finding = match rivals.len() {
            0 => format!("{first} is best"),
            _ => format!("the runs cannot tell {first} from {}", listed(named, "or")),
        };
        let (contests, instances) =
            (counted(self.contests, "contest"), summary.count_of(&self.instances));
        let shared = if self.instances.len() < summary.layout.instances.len() {
            " that all share"
        } else {
            ""
        };
        format!(
            "By {}, in {contests} on {instances}{shared}, {finding}.\n\
             The first was chosen on the runs that judge it, so it may do less well on other seeds and instances.",
            self.criterion
        )
    }
}

/// The first cost among the spec's measures; or else the one kind of work that all `cells` count, or the time.
/// There is none if the spec measures only other things.
fn cost<'a>(summary: &'a Summary<'_>, cells: &[usize]) -> Option<&'a Measured> {
    let find = |measure: &Measure| summary.measured.iter().find(|it| it.measure == *measure);
    let is_common = |it: &&Measured| cells.iter().all(|&cell| it.cells[cell].is_some());
    let named = Vec::from_iter(summary.manifest.measures.iter().map(|name| Measure::named(name)));
    if !named.is_empty() && !named.iter().any(Measure::is_cost) {
        return None;
    }
    let is_counted = |it: &&Measured| cells.iter().any(|&cell| it.cells[cell].is_some());
    let mut kinds = Measure::WORK.iter().filter_map(find).filter(is_counted);
    let only = kinds.next().filter(|_| kinds.next().is_none());
    let named = named.iter().filter(|it| it.is_cost()).filter_map(find);
    named.chain(only).chain(find(&Measure::Seconds)).find(is_common)
}
