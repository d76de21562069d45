//! Checking a whole spec before its first run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path};
use std::time::Duration;

use super::named::Finder;
use super::program::{self, Scratch};
use super::trial::{self, load, parse};
use super::watchlist::Watchlist;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::job::Job;
use crate::cli::printer::Printer;
use crate::cli::run::Plan;
use crate::experiment::{Caps, Cell, Manifest, Slot, Spec};
use crate::formats::io::{ReadError, Source};
use crate::human::{counted, quoted};
use crate::search::Method;
use crate::search::count::Shard;
use crate::verbs::VerbKind;

/// Whether a spec may run outside programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Programs {
    Allowed,
    Refused,
}

/// Reads the spec and every file that it names, and tries each command without searching.
pub(super) fn manifest(
    path: &Path,
    shard: Option<Shard>,
    programs: Programs,
    printer: &Printer,
) -> Result<(Manifest, Watchlist), Failure> {
    let text = Source::read(path)?.into_detected_text()?;
    let absolute = path::absolute(path).map_err(|error| ReadError::io(text.name(), &error))?;
    let base = absolute.parent().unwrap_or(&absolute);
    let Spec { title, measures, x, analysis, mut design } = Spec::read(&text, base)?;
    let outside = design.cells.iter().find(|cell| cell.is_outside());
    if let Some(cell) = outside.filter(|_| programs == Programs::Refused) {
        let cause = format!(
            "it runs the outside program {}; if you trust the spec, add --allow-programs",
            quoted(&cell.words[0])
        );
        return Err(text.error(cause).into());
    }
    let mut survey =
        Survey { base, inputs: BTreeMap::new(), warnings: BTreeSet::new(), scratch: None };
    for place in 0..design.cells.len() {
        let (mut slots, cell) = (design.slots_of(place), &mut design.cells[place]);
        let checked = survey.check(cell, &mut slots);
        checked.map_err(|failure| failure.during(&cell.line()).in_file(text.name()))?;
    }
    survey.warnings.iter().for_each(|warning| printer.warn(warning));
    let watchlist = Watchlist::new(Finder::new(base, path), &design)?;
    let mut inputs = watchlist.hashes();
    inputs.extend(survey.inputs);
    let plain = Manifest::new(title, text.content().to_owned(), design);
    let base = base.to_string_lossy().into_owned();
    Ok((Manifest { base, inputs, shard, measures, x, analysis, ..plain }, watchlist))
}

/// What the commands read.
struct Survey<'a> {
    base: &'a Path,
    inputs: BTreeMap<String, String>,
    warnings: BTreeSet<String>,
    scratch: Option<Scratch>,
}

/// What is known of a command that can run.
struct Rehearsal {
    job: Job,
    reads_files: bool,
}

impl Survey<'_> {
    /// Fills in what only the command line knows of a cell.
    fn check(
        &mut self,
        cell: &mut Cell,
        slots: &mut dyn Iterator<Item = Slot>,
    ) -> Result<(), Failure> {
        let is_seeded = cell.words.iter().any(|word| word.split('=').next() == Some("--seed"));
        if is_seeded && !cell.is_outside() {
            return Err(Failure::refused("each run gets its own --seed, from the spec's `seed`"));
        }
        let Some(first) = slots.next() else { return Ok(()) };
        let Rehearsal { job, reads_files } = self.rehearse(cell, first)?;
        if cell.is_outside() {
            program::locate(&cell.arguments(first)[0], self.base)?;
        }
        let mut last = None;
        if cell.depends_on_run() {
            // Each run may name a file of its own. Otherwise the last number is the likeliest to be refused.
            for slot in if reads_files { slots.collect() } else { Vec::from_iter(slots.last()) } {
                last = Some(self.rehearse(cell, slot)?.job);
            }
        }
        let Plan { problem, settings, .. } = &job.plan;
        cell.problem = (*problem).to_owned();
        cell.instance = Some(instance_of(cell, &job, last.as_ref().unwrap_or(&job)));
        cell.is_heuristic = cell.is_outside() && job.instances[0].problem().objective().is_some();
        if !cell.is_outside() {
            cell.caps = Caps {
                steps: settings.max_steps,
                nodes: settings.max_nodes,
                clauses: settings.max_clauses,
                seconds: settings.time_limit.map(|limit| limit.as_secs_f64()),
            };
        }
        Ok(())
    }

    fn rehearse(&mut self, cell: &Cell, slot: Slot) -> Result<Rehearsal, Failure> {
        let arguments = trial::command(cell, slot, &mut self.scratch)?;
        let loaded = parse(&arguments).and_then(|request| {
            check_plan(&request.plan)?;
            load(request, self.base)
        });
        let (job, context) = loaded.map_err(|failure| match cell.to_verify(slot) {
            Some(problem) => failure.during(&format!("verify {}", problem.join(" "))),
            None => failure,
        })?;
        if job.instances.len() != 1 {
            let instances = counted(job.instances.len(), "instance");
            return Err(Failure::refused(format!(
                "a run takes one instance, and the input has {instances}"
            )));
        }
        if !cell.is_outside() {
            // A method refuses what it cannot do before it searches, so a run that has no time finds that out.
            job.run(0, &job.plan.settings.search().at_most(Duration::ZERO), &Printer::silent())?;
        }
        let reads_files = !context.inputs.is_empty();
        self.inputs.extend(context.inputs.into_iter().map(|input| (input.name, input.sha256)));
        self.warnings.extend(context.warnings);
        Ok(Rehearsal { job, reads_files })
    }
}

/// What a cell is asked of which instance, judged by its first and its last run.
fn instance_of(cell: &Cell, first: &Job, last: &Job) -> String {
    let mut identity = Identity::without_rungs();
    identity.add("verb", if cell.is_outside() { VerbKind::Solve } else { first.plan.verb });
    identity.add("problem", first.plan.problem);
    first.instances[0].identify(&mut identity);
    last.instances[0].identify(&mut identity);
    identity.finish()[..16].to_owned()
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
