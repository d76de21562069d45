//! Running a command that the user typed: its files, its observers and its exit code.

use std::any::Any;
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use super::context::Context;
use super::failure::Failure;
use super::job::{Job, Request};
use super::observers::{Audience, Subject, Trace, Watch};
use super::presenter::Instance;
use super::printer::Printer;
use super::record::Record;
use super::run::Plan;
use super::signals::catch_signals;
use super::watchdog::Watchdog;
use super::words;
use crate::error::Error;
use crate::formats::io::output::{Output, would_replace};
use crate::formats::io::source::is_standard_stream;
use crate::formats::solutions::board::npy;
use crate::human::{counted, duration, grouped};
use crate::platform::{IS_BROWSER, Instant};
use crate::search::story::Prospects;
use crate::search::{Event, Method, Search, Status, Stop};
use crate::verbs::VerbKind;

/// How long a listed solution may wait in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

/// Runs a request to its end, and gives the exit code.
pub(crate) fn run(request: Request) -> Result<u8, Failure> {
    let plan = request.plan.clone();
    check_destinations(&plan)?;
    let printer = Arc::new(Printer::new(&plan.outputs));
    let search = plan.settings.search().interrupt(catch_signals());
    let watchdog = start_watchdog(&plan, &search, &printer);
    let work = || {
        let mut context = Context::default();
        watchdog
            .guard(|| request.load(&mut context))
            .and_then(|job| admit(job, &context, &printer))
            // The process is about to end, which frees a million instances faster than we can.
            .map(ManuallyDrop::new)
            .and_then(|job| match plan.verb {
                // Its solution may come from a pipe that never ends.
                VerbKind::Verify => watchdog.guard(|| perform(&job, &search, &printer)),
                VerbKind::List | VerbKind::Sample => {
                    flushing(&printer, || perform(&job, &search, &printer))
                }
                _ => perform(&job, &search, &printer),
            })
    };
    // The watchdog keeps the printer alive, so unwinding alone would leave its draft behind.
    let result = catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::Bug("it has panicked".into()).into()));
    printer.clear_progress();
    drop(printer.take_file());
    let flushed = printer.flush();
    result.and_then(|status| flushed.map(|()| status.exit_code()))
}

pub(super) fn check_destinations(plan: &Plan) -> Result<(), Failure> {
    if plan.outputs.watch && !io::stderr().is_terminal() {
        return Err(Failure::refused("--watch needs a terminal; use --trace to record a search"));
    }
    if let Some(picture) = plan
        .outputs
        .picture
        .as_ref()
        .filter(|path| path.extension().is_some_and(|end| !end.eq_ignore_ascii_case("svg")))
    {
        return Err(Failure::refused(format!(
            "--picture writes SVG, so {} should end in .svg",
            picture.display()
        )));
    }
    let files: Vec<_> = plan.outputs.files().collect();
    for (place, &(option, path)) in files.iter().enumerate() {
        if let Some((other, _)) =
            files[..place].iter().find(|(_, earlier)| would_replace(path, earlier))
        {
            return Err(Failure::refused(format!(
                "{other} and {option} both name {}",
                path.display()
            )));
        }
        if npy::is_named(path)
            && (option, plan.verb, plan.problem) != ("-o", VerbKind::Solve, "queens")
        {
            return Err(Failure::refused(format!(
                "{option} writes text here, and only solve queens -o writes a NumPy array; name another file than {}",
                path.display()
            )));
        }
        match (is_standard_stream(path), option) {
            (true, "-o") => {}
            (true, _) => {
                return Err(Failure::refused(format!(
                    "{option} needs a file; standard output is for the answer"
                )));
            }
            (false, _) => Output::check(path)?,
        }
    }
    Ok(())
}

fn start_watchdog(plan: &Plan, search: &Search, printer: &Arc<Printer>) -> Arc<Watchdog> {
    let progress = printer.progress.clone();
    let (plan, watched, printer, began) =
        (plan.clone(), search.clone(), printer.clone(), Instant::now());
    let farewell = move |stop| {
        let record = plan.stopped(stop, &watched, began);
        let reported = printer.record(&record, None, &watched).and_then(|()| printer.flush());
        printer.summary(&record, || stop.to_string());
        reported.map_or_else(Failure::announce, |()| record.status.exit_code())
    };
    Watchdog::start(search.clone(), progress, Box::new(farewell))
}

/// Refuses outputs that do not suit what has been read, and says how that was read.
pub(super) fn admit(job: Job, context: &Context, printer: &Printer) -> Result<Job, Failure> {
    let outputs = &job.plan.outputs;
    for (option, path) in outputs.files().filter(|(_, path)| !is_standard_stream(path)) {
        if context.paths.iter().any(|input| would_replace(path, input)) {
            return Err(Failure::refused(format!(
                "{option} would replace {}, which the command reads; name another file",
                path.display()
            )));
        }
    }
    if job.instances.len() > 1
        && (outputs.picture.is_some() || outputs.trace.is_some() || outputs.watch)
    {
        let instances = counted(job.instances.len(), "instance");
        return Err(Failure::refused(format!(
            "--picture, --trace and --watch show one instance, and the input has {instances}"
        )));
    }
    context.warnings.iter().for_each(|warning| printer.warn(warning));
    if !job.reading.is_empty() {
        printer.note(words::reading(&job.reading));
    }
    context.notes.iter().for_each(|note| printer.note(note));
    Ok(job)
}

/// Runs `work` while another thread flushes standard output, so that rare solutions show at once.
fn flushing<T>(printer: &Printer, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_running, ended) = channel::<()>();
        let flush = move || {
            while ended.recv_timeout(FLUSH_EVERY) == Err(RecvTimeoutError::Timeout)
                && printer.flush().is_ok()
            {}
        };
        let _ = thread::Builder::new().spawn_scoped(scope, flush);
        work()
    })
}

pub(super) fn perform(job: &Job, search: &Search, printer: &Printer) -> Result<Status, Failure> {
    let outputs = &job.plan.outputs;
    printer.open_file(outputs)?;
    if job.instances.len() != 1 {
        let status = run_many(job, search, printer)?;
        return commit_list(status, printer).map(|()| status);
    }
    let trace = outputs.trace.as_deref().map(Trace::create).transpose()?;
    let (watch, search, _keyboard) = match (outputs.watch && !IS_BROWSER)
        .then(|| Watch::start(subject(&job.instances[0]), search))
    {
        Some((watch, search, keyboard)) => (Some(watch), search, keyboard),
        None => (None, search.clone(), None),
    };
    let audience = Arc::new(Audience { progress: printer.progress.clone(), trace, watch });
    let search = audience
        .clone()
        .if_anyone()
        .into_iter()
        .fold(search, |search, it| search.observed(Some(it)));
    let record = job.run(0, &search, printer)?;
    audience.finish()?;
    if audience.watch.as_ref().is_some_and(|watch| !watch.has_seen_steps())
        && !record.status.is_cut()
    {
        let advice = if job.plan.method == Method::Auto { "; try --method backtrack" } else { "" };
        printer.note(format_args!(
            "--watch had no steps to show: this took no repair and no walk of a tree{advice}"
        ));
    }
    if matches!(job.plan.verb, VerbKind::List | VerbKind::Sample) {
        commit_list(record.status, printer)?;
    }
    Ok(record.status)
}

fn subject(instance: &Arc<dyn Instance>) -> Subject {
    let (drawn, named) = (instance.clone(), instance.clone());
    let sketch = move |state: &dyn Any, prospects: Option<&Prospects>, room| {
        drawn.sketch(state, prospects, room)
    };
    Subject {
        sketch: instance.is_sketched().then(|| Box::new(sketch) as _),
        name: Box::new(move |number| named.name(number)),
    }
}

/// Runs each instance in turn, and gives the status that decides the exit code.
fn run_many(job: &Job, search: &Search, printer: &Printer) -> Result<Status, Failure> {
    let began = Instant::now();
    let watched = search.clone().observed(printer.progress.clone().map(|progress| progress as _));
    let mut tallies: Vec<(Status, usize)> = Vec::new();
    let mut tally = |status, more| match tallies.iter_mut().find(|(own, _)| *own == status) {
        Some((_, times)) => *times += more,
        None => tallies.push((status, more)),
    };
    for index in 0..job.instances.len() {
        watched.tell(Event::Progress(index as f64 / job.instances.len() as f64));
        if let Err(stop) = search.proceed() {
            let record = job.plan.stopped(stop, search, Instant::now());
            let left = if stop == Stop::Interrupted { 1 } else { job.instances.len() - index };
            printer.skipped(&record, left)?;
            tally(record.status, left);
            break;
        }
        let record = job.run(index, search, printer).map_err(|failure| match failure {
            Failure::Refused(cause) => Failure::refused(format!("instance {}: {cause}", index + 1)),
            other => other,
        })?;
        note_reason(index, &record, printer);
        tally(record.status, 1);
        if record.status == Status::Interrupted {
            break;
        }
    }
    let statuses: Vec<String> = tallies
        .iter()
        .map(|(status, times)| format!("{} {}", grouped(times), status.name()))
        .collect();
    let (instances, time) =
        (counted(job.instances.len(), "instance"), duration(began.elapsed().as_secs_f64()));
    printer.note(format_args!(
        "{instances}: {} · seed {} · {time}",
        statuses.join(", "),
        search.seed
    ));
    Ok(tallies
        .into_iter()
        .map(|(status, _)| status)
        .max_by_key(|status| status.exit_code())
        .unwrap_or(Status::Complete))
}

/// Names what is wrong with one of several instances.
fn note_reason(index: usize, record: &Record, printer: &Printer) {
    if let (Status::None | Status::Invalid, Some(reason)) =
        (record.status, record.fields.get("reason").and_then(|reason| reason.as_str()))
    {
        printer.note(format_args!("instance {}: {}: {reason}", index + 1, record.status.name()));
    }
}

/// Commits a file of one answer a line. One that a limit cut short never replaces an earlier file.
fn commit_list(status: Status, printer: &Printer) -> Result<(), Failure> {
    match printer.take_file() {
        Some(file) if status.is_cut() && Path::is_file(file.path()) => {
            printer.warn(format_args!(
                "the run was cut short, so the earlier {} is kept",
                file.path().display()
            ));
        }
        Some(file) => file.commit()?,
        None => {}
    }
    Ok(())
}
