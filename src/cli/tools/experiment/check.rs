//! Checking a whole spec before its first run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path};
use std::time::Duration;

use super::trial::{load, parse};
use crate::cli::failure::Failure;
use crate::cli::job::Job;
use crate::cli::printer::Printer;
use crate::cli::run::Plan;
use crate::experiment::{Caps, Cell, Machine, Manifest, Spec};
use crate::formats::{ReadError, Source};
use crate::human::counted;
use crate::problem::VerbKind;
use crate::search::Method;
use crate::search::count::Shard;

/// Reads the spec and every file that it names, and tries each command without searching.
pub(super) fn manifest(
    path: &Path,
    shard: Option<Shard>,
    printer: &Printer,
) -> Result<Manifest, Failure> {
    let text = Source::read(path)?.into_text()?;
    let absolute = path::absolute(path).map_err(|error| ReadError::io(text.name(), &error))?;
    let base = absolute.parent().unwrap_or(&absolute);
    let Spec { title, measures, mut design } = Spec::read(&text, base)?;
    let mut survey = Survey { base, inputs: BTreeMap::new(), warnings: BTreeSet::new() };
    for cell in &mut design.cells {
        let checked = survey.check(cell, design.runs);
        checked.map_err(|failure| failure.during(&cell.line()).in_file(text.name()))?;
    }
    survey.warnings.iter().for_each(|warning| printer.warn(warning));
    Ok(Manifest {
        title,
        spec: text.content().to_owned(),
        base: base.to_string_lossy().into_owned(),
        inputs: survey.inputs,
        machines: vec![Machine::this()],
        shard,
        measures,
        design,
    })
}

/// What the commands read.
struct Survey<'a> {
    base: &'a Path,
    inputs: BTreeMap<String, String>,
    warnings: BTreeSet<String>,
}

impl Survey<'_> {
    /// Fills in what only the command line knows of a cell.
    fn check(&mut self, cell: &mut Cell, runs: u32) -> Result<(), Failure> {
        if cell.words.iter().any(|word| word.split('=').next() == Some("--seed")) {
            return Err(Failure::refused("each run gets its own --seed, from the spec's `seed`"));
        }
        let (Plan { problem, settings, .. }, reads_files) = self.rehearse(&cell.arguments(1))?;
        if cell.depends_on_run() {
            // Each run may name a file of its own. Otherwise the last number is the likeliest to be refused.
            for run in if reads_files { 2 } else { runs.max(2) }..=runs {
                self.rehearse(&cell.arguments(run))?;
            }
        }
        cell.problem = problem.to_owned();
        cell.caps = Caps {
            steps: settings.max_steps,
            nodes: settings.max_nodes,
            clauses: settings.max_clauses,
            seconds: settings.time_limit.map(|limit| limit.as_secs_f64()),
        };
        Ok(())
    }

    /// Gives the plan of a command that can run, and whether it reads files.
    fn rehearse(&mut self, arguments: &[String]) -> Result<(Plan, bool), Failure> {
        let request = parse(arguments)?;
        check_plan(&request.plan)?;
        let (job, context) = load(request, self.base)?;
        run_without_time(&job)?;
        let reads_files = !context.inputs.is_empty();
        self.inputs.extend(context.inputs.into_iter().map(|input| (input.name, input.sha256)));
        self.warnings.extend(context.warnings);
        Ok((job.plan, reads_files))
    }
}

fn check_plan(Plan { verb, method, settings, outputs, .. }: &Plan) -> Result<(), Failure> {
    let output =
        outputs.files().map(|(option, _)| option).chain(outputs.watch.then_some("--watch")).next();
    if let Some(option) = output {
        return Err(Failure::refused(format!("{option} is for a single run; replay one with it")));
    }
    // By itself `auto` always ends, but a schedule of the user's can trap it.
    let may_not_end = method.is_local() || (*method == Method::Auto && settings.restarts.is_some());
    let has_budget = settings.max_steps.is_some() || settings.time_limit.is_some();
    if *verb == VerbKind::Solve && may_not_end && !has_budget {
        return Err(Failure::refused(
            "local search might never end; give it a budget with --max-steps or --time-limit",
        ));
    }
    Ok(())
}

/// A method refuses what it cannot do before it searches, so a run that has no time finds that out.
fn run_without_time(job: &Job) -> Result<(), Failure> {
    if job.instances.len() != 1 {
        let instances = counted(job.instances.len(), "instance");
        return Err(Failure::refused(format!(
            "a run takes one instance, and the input has {instances}"
        )));
    }
    job.run(0, &job.plan.settings.search().at_most(Duration::ZERO), &Printer::silent()).map(drop)
}
