//! What a count prints: whole, as a shard, or cut short.

use serde_json::Value;

use crate::cli::failure::Failure;
use crate::cli::printer::Printer;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::formats::stored::part;
use crate::formats::stored::part::Part;
use crate::human::{counted, grouped, listed};
use crate::search::count::{Shard, Sums, Tally};
use crate::search::{Status, Stop};

/// `abandoned` is what the units that `stop` cut short had found.
pub(super) fn report(
    part: &Part,
    shard: Option<Shard>,
    abandoned: Tally,
    stop: Option<Stop>,
    run: &Run<'_>,
) -> Result<Record, Failure> {
    let mut tally = part.worklist.finished.clone();
    tally.absorb(abandoned);
    let mut record = run.record(part.caption.method, Status::Partial, tally.stats);
    if stop.is_none() && shard.is_none() {
        let headline = announce_whole(part, &tally.sums, &mut record, run.printer)?;
        return run.conclude(record, || headline);
    }
    let instance = &part.caption.instance;
    let headline = match stop {
        Some(stop) => {
            record.stop(stop);
            let found = part.scheme.formula().lower_bound(&tally.sums).to_string();
            record.set("at_least", found.as_str());
            format!("{instance}; at least {} before {stop}", solutions(&found, ""))
        }
        None => format!("shard {} of {instance}; `merge` adds the shards up", part.shard),
    };
    if let Some(shard) = shard {
        record.set("shard", shard.to_string());
        record.set(part::FIELD, part.to_json());
    }
    run.placeholder(&record)?;
    run.conclude(record, || headline)
}

/// A count for the summary. One too long for a line is rounded down, after the word `hedge`.
fn solutions(digits: &str, hedge: &str) -> String {
    const MOST_DIGITS: usize = 36;
    if digits.len() <= MOST_DIGITS {
        return counted(digits, "solution");
    }
    format!("{hedge}{}.{}e{} solutions", &digits[..1], &digits[1..4], digits.len() - 1)
}

/// Prints the answer that the `sums` over all units give, puts it in `record`, and gives the summary.
pub(crate) fn announce_whole(
    Part { scheme, caption, .. }: &Part,
    sums: &Sums,
    record: &mut Record,
    printer: &Printer,
) -> Result<String, Failure> {
    let total = scheme.formula().apply(sums).to_string();
    printer.answer(&total)?;
    let mut lines = vec![format!("{}; {}", caption.instance, solutions(&total, "about "))];
    record.status = Status::Complete;
    record.set("count", total);
    record.fields.extend(caption.fields.clone());
    lines.extend(caption.remarks.iter().cloned());
    let figures: Vec<_> =
        scheme.breakdown().map(|(name, formula)| (name, formula.apply(sums))).collect();
    if !figures.is_empty() {
        let fields = figures.iter().map(|(name, figure)| (name.to_string(), figure.to_string()));
        record.set("breakdown", fields.collect::<Value>());
        let words =
            |(name, figure): &(&str, _)| format!("{} {}", grouped(figure), name.replace('_', "-"));
        lines.push(listed(figures.iter().map(words), "and"));
    }
    Ok(lines.join("\n  "))
}
