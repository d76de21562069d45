//! `solve --alternatives`: several solutions, the best first and one a line.

use crate::cli::failure::Failure;
use crate::cli::findings::{Findings, plain};
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::formats::io::output::Output;
use crate::human::counted;
use crate::search::{Meter, Search, Status};
use crate::verbs::Reason;
use crate::verbs::alternatives::{Alternatives, find};

pub(super) fn run(
    run: &Run<'_>,
    count: u64,
    apart: u64,
    search: &Search,
) -> Result<Record, Failure> {
    if !run.is_alone || run.plan.outputs.picture.is_some() || run.plan.outputs.save_state.is_some()
    {
        return Err(Failure::refused(
            "--alternatives takes one instance, and no --picture or --save-state",
        ));
    }
    let meter = &mut Meter::new(search);
    let Alternatives { answers, stop } = find(run.problem(), run.plan.method, count, apart, meter)?;
    let method = answers.first().map_or(run.plan.method, |first| first.method);
    let (mut record, found) = (run.record(method, Status::Solved, meter.stats), answers.len());
    let (mut summary, mut figures) =
        (None, [("values", "best"), ("changes", "changes")].map(|it| (it, Vec::new())));
    for answer in answers {
        let findings = Findings::of_answer(&answer);
        answer
            .outcome
            .solution()
            .iter()
            .try_for_each(|solution| run.list_with(solution, &findings.fields))?;
        figures
            .iter_mut()
            .for_each(|((_, field), own)| own.extend(findings.fields.get(*field).map(plain)));
        summary.get_or_insert(findings);
    }
    let mut findings = summary.unwrap_or_default();
    for ((noun, _), own) in figures.iter().filter(|(_, own)| own.len() > 1) {
        findings.remarks.push(format!("their {noun}: {}", own.join(", ")));
    }
    record.fields.append(&mut findings.fields);
    record.set("alternatives", found);
    let some = format!(
        "{}, checked and at least {} apart",
        counted(found, "solution"),
        counted(apart, "value")
    );
    let ending = match stop {
        Some(stop) if found == 0 => return Err(stop.into()),
        Some(stop) => {
            record.stop(stop);
            format!("{some}, before {stop}")
        }
        None if found == 0 => {
            record.status = Status::None;
            Reason::default().to_string()
        }
        None if (found as u64) < count => format!("{some}; no other is that far from them all"),
        None => some,
    };
    if found > 0 {
        run.printer.take_file().map_or(Ok(()), Output::commit)?;
    }
    run.printer.flush()?;
    run.conclude(record, || findings.under(format!("{}; {ending}", run.problem().description())))
}
