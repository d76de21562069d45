//! The statistics of each cell, and of each series of cells.

use super::comparisons::{self, Comparison};
use super::layout::{AxisKind, Layout, Series};
use super::measure::Measure;
use super::quality::Quality;
use super::ranking::Ranking;
use crate::experiment::journal::field_names;
use crate::experiment::stats::{Cost, Cutoff, Growth, Quantile, Rate, Sample};
use crate::experiment::{Cell, Manifest, Row, Slot};
use crate::human::{counted, quoted};
use crate::search::{Method, Status};

pub(crate) struct Summary<'a> {
    pub(super) manifest: &'a Manifest,
    /// All the runs, in grid order.
    pub(super) rows: &'a [(Slot, Row)],
    /// For each of them, if any is of an optimisation.
    pub(crate) quality: Vec<Option<Quality>>,
    pub(super) ranking: Option<Ranking>,
    pub(super) layout: Layout,
    /// For each cell.
    pub(super) outcomes: Vec<Outcomes>,
    pub(super) measured: Vec<Measured>,
}

/// How the runs of one cell ended.
pub(super) struct Outcomes {
    pub(super) runs: usize,
    pub(super) solved: usize,
    /// Proofs that there is no solution.
    pub(super) none: usize,
    pub(super) cut: usize,
    /// An outside program's wrong answers, and its crashes.
    pub(super) invalid: usize,
    pub(super) failed: usize,
    /// Why the first of those went wrong.
    fault: Option<String>,
    pub(super) success: Rate,
}

/// One measure over the whole grid.
pub(super) struct Measured {
    pub(super) measure: Measure,
    /// Whether the tables and charts have it. `summary.csv` has all.
    pub(super) is_shown: bool,
    /// For each cell to which it applies.
    pub(super) cells: Vec<Option<Statistics>>,
    /// Of the median, for each series over sizes.
    pub(super) growth: Vec<Option<Growth>>,
    pub(super) comparisons: Vec<Comparison>,
}

/// One measure in one cell.
pub(super) struct Statistics {
    /// In the order of the runs.
    pub(super) costs: Vec<Cost>,
    pub(super) sample: Sample,
    pub(super) p10: Quantile,
    pub(super) median: Quantile,
    pub(super) p90: Quantile,
    pub(super) par2: Option<f64>,
    pub(super) expected: Option<f64>,
    pub(super) cutoff: Option<Cutoff>,
    /// The expected cost without it, over that with it.
    pub(super) gain: Option<f64>,
}

impl<'a> Summary<'a> {
    /// `rows` are all the runs, in grid order.
    pub(crate) fn of(manifest: &'a Manifest, rows: &'a [(Slot, Row)]) -> Self {
        let layout = Layout::of(manifest, rows.iter().any(|(_, row)| row.course.is_some()));
        let quality = Quality::all(manifest, &layout, rows);
        let by_cell: Vec<_> = rows.chunk_by(|a, b| a.0.cell == b.0.cell).collect();
        let named: Vec<Measure> =
            manifest.measures.iter().map(|name| Measure::named(name)).collect();
        let mut measures = Measure::USUAL.to_vec();
        let has_best =
            !quality.is_empty() || rows.iter().any(|(_, row)| row.number("best").is_some());
        let fields = if manifest.design.has_commands() { Vec::new() } else { field_names(rows) };
        // A function's own number keeps its name.
        let is_free = |measure: &Measure| has_best && !fields.iter().any(|it| it == measure.name());
        measures.extend(Measure::QUALITY.into_iter().filter(is_free));
        for measure in &named {
            if !measures.contains(measure) {
                measures.push(measure.clone());
            }
        }
        // A function returns only the numbers that its caller wants, so all are summed up.
        measures.extend(fields.into_iter().map(Measure::Field));
        let runs = manifest.design.runs as usize;
        let measured = measures.into_iter().map(|measure| {
            let cells = manifest.design.cells.iter().zip(&by_cell);
            let cells = cells.zip(quality.chunks(runs).chain(std::iter::repeat(&[][..])));
            let cells: Vec<_> = cells
                .map(|((cell, rows), own)| Statistics::of(&measure, cell, rows, own))
                .collect();
            // Where optimisations seldom finish, their costs say only what the limits were.
            let is_known = |it: &Statistics| it.median.value.exact().is_some();
            let is_telling = quality.is_empty() || cells.iter().flatten().any(is_known);
            let is_value = !quality.is_empty() && ["best", "bound"].contains(&measure.name());
            let is_usual = is_telling && !is_value && !Measure::QUALITY.contains(&measure);
            let is_wanted = if named.is_empty() { is_usual } else { named.contains(&measure) };
            let is_size = layout.axis.as_ref().is_some_and(|axis| axis.kind == AxisKind::Size);
            let growth =
                layout.series.iter().map(|series| growth(series, &cells).filter(|_| is_size));
            let is_shown = is_wanted && cells.iter().any(Option::is_some);
            let costs: Vec<&[Cost]> = cells
                .iter()
                .map(|cell| cell.as_ref().map_or(&[][..], |cell| &cell.costs))
                .collect();
            let comparisons = if measure.is_cost() {
                comparisons::all(&manifest.design, &layout, &costs)
            } else {
                Vec::new()
            };
            Measured { measure, is_shown, growth: growth.collect(), comparisons, cells }
        });
        let outcomes = manifest
            .design
            .cells
            .iter()
            .zip(&by_cell)
            .map(|(cell, rows)| Outcomes::of(cell, rows))
            .collect();
        let measured = measured.collect();
        let unranked = Self { manifest, rows, quality, ranking: None, measured, layout, outcomes };
        Self { ranking: Ranking::of(&unranked), ..unranked }
    }

    pub(super) fn runs_of(&self, cell: usize) -> &'a [(Slot, Row)] {
        let runs = self.manifest.design.runs as usize;
        &self.rows[cell * runs..][..runs]
    }

    /// Such as "3 instances", for some that all solvers have. One of the grid may stand for one in each run.
    pub(super) fn count_of(&self, instances: &[usize]) -> String {
        let is_per_run =
            |it: &usize| self.manifest.has_instance_per_run(self.layout.solvers[0].cells[it]);
        let counts =
            instances.iter().map(|it| if is_per_run(it) { self.manifest.design.runs } else { 1 });
        counted(counts.sum::<u32>(), "instance")
    }

    pub(super) fn quality_of(&self, cell: usize) -> &[Option<Quality>] {
        self.quality.chunks(self.manifest.design.runs as usize).nth(cell).unwrap_or_default()
    }

    /// A value of the cell times this is better if it is less.
    pub(super) fn sign(&self, cell: usize) -> Option<f64> {
        self.runs_of(cell).iter().find_map(|(_, row)| Some(row.course.as_ref()?.sign()))
    }

    /// The tenth percentile, the median and the ninetieth of a cell's values, where runs without one do not hide them.
    pub(super) fn quantiles(
        &self,
        cell: usize,
        value: fn(&Row) -> Option<f64>,
    ) -> [Option<f64>; 3] {
        let Some(sign) = self.sign(cell) else { return [None; 3] };
        let cost = |(_, row): &(Slot, Row)| {
            value(row).map_or(Cost::Over(f64::MAX), |it| Cost::Exactly(sign * it))
        };
        let sample = Sample::new(self.runs_of(cell).iter().map(cost).collect());
        let shares = if sign > 0.0 { [0.1, 0.5, 0.9] } else { [0.9, 0.5, 0.1] };
        shares.map(|share| Some(sign * sample.as_ref()?.quantile(share).value.exact()? + 0.0))
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = &Measured> + Clone {
        self.measured.iter().filter(|measured| measured.is_shown)
    }

    /// The labels of a comparison's two solvers.
    pub(super) fn rivals(&self, comparison: &Comparison) -> [&str; 2] {
        [comparison.solver, comparison.against].map(|solver| &*self.layout.solvers[solver].label)
    }

    /// A line for each series whose program crashed or answered wrongly, with the first reason.
    pub(crate) fn faults(&self) -> impl Iterator<Item = String> {
        let cells: Vec<_> = self.layout.names.iter().zip(&self.outcomes).collect();
        let line = |cells: &[(&String, &Outcomes)]| {
            let reason = cells.iter().find_map(|(_, outcomes)| outcomes.fault.as_ref())?;
            let runs: usize =
                cells.iter().map(|(_, outcomes)| outcomes.invalid + outcomes.failed).sum();
            Some(format!(
                "{} went wrong in {}, first with: {reason}",
                quoted(cells[0].0),
                counted(runs, "run")
            ))
        };
        cells.chunk_by(|a, b| a.0 == b.0).filter_map(line).collect::<Vec<_>>().into_iter()
    }

    /// The measures that the spec names and no cell has.
    pub(crate) fn absent_measures(&self) -> impl Iterator<Item = &String> {
        let is_shown =
            |name: &str| self.shown().any(|measured| measured.measure == Measure::named(name));
        self.manifest.measures.iter().filter(move |name| !is_shown(name))
    }
}

fn growth(series: &Series, cells: &[Option<Statistics>]) -> Option<Growth> {
    let point = |&(cell, size): &(usize, Option<f64>)| {
        Some((size?, cells[cell].as_ref()?.median.value.exact()?))
    };
    Growth::fit(series.cells.iter().filter_map(point))
}

impl Outcomes {
    fn of(cell: &Cell, rows: &[(Slot, Row)]) -> Self {
        let faults = || rows.iter().map(|(_, row)| row).filter(|row| row.is_fault(cell));
        let count = |holds: fn(&Row) -> bool| rows.iter().filter(|(_, row)| holds(row)).count();
        let solved = count(|row| row.status.is_success());
        Self {
            runs: rows.len(),
            solved,
            none: count(|row| row.status == Status::None),
            cut: count(|row| row.cut),
            invalid: faults().filter(|row| row.status == Status::Invalid).count(),
            failed: faults().filter(|row| row.status == Status::Failed).count(),
            fault: faults().find_map(|row| Some(row.fields().get("reason")?.as_str()?.to_owned())),
            success: Rate::of(solved, rows.len()),
        }
    }
}

impl Statistics {
    fn of(
        measure: &Measure,
        cell: &Cell,
        rows: &[(Slot, Row)],
        quality: &[Option<Quality>],
    ) -> Option<Self> {
        let costs = measure.costs(cell, rows, quality)?;
        let sample = Sample::new(costs.clone())?;
        let [p10, median, p90] = [0.1, 0.5, 0.9].map(|share| sample.quantile(share));
        let varies = p10.value.at_least() < p90.value.at_least();
        let start = cost_of_a_start(measure, cell, rows).filter(|_| varies);
        let cutoff = start.and_then(|start| sample.best_cutoff(start));
        let without = start.and_then(|start| sample.expected_with(start));
        Some(Self {
            p10,
            median,
            p90,
            par2: sample.par2(measure.cap(cell.caps)).filter(|_| measure.is_cost()),
            expected: sample.expected().filter(|_| measure.is_cost()),
            cutoff,
            gain: without.zip(cutoff).map(|(without, with)| without / with.cost),
            costs,
            sample,
        })
    }
}

/// What a restart costs, if the runs are single attempts at one instance, as attempts would be.
///
/// Each placement that a start tries is charged as a step. A tree's start is its root.
fn cost_of_a_start(measure: &Measure, cell: &Cell, rows: &[(Slot, Row)]) -> Option<f64> {
    let is_attempt = |row: &Row| {
        let is_own_unit = match measure {
            Measure::Steps => row.method.is_some_and(Method::is_local),
            Measure::Nodes => row.method.is_some_and(Method::is_tree),
            _ => false,
        };
        is_own_unit
            && row.stats.restarts == 0
            && matches!(row.status, Status::Solved | Status::Unknown)
    };
    let tries = rows.iter().map(|(_, row)| row.stats.tries as f64).sum::<f64>() / rows.len() as f64;
    (!cell.depends_on_run() && rows.iter().all(|(_, row)| is_attempt(row))).then(|| tries.max(1.0))
}
