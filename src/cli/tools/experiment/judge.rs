//! Our checker's verdict on what an outside program has printed.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::cli::failure::Failure;
use crate::cli::findings::plain;
use crate::cli::job::Job;
use crate::cli::printer::Printer;
use crate::experiment::{Course, Find};
use crate::formats::io::output::WriteError;
use crate::formats::io::printed::END_OF_SOLUTION;
use crate::search::{Search, Stats, Status};

/// How a run ended, and why.
type Verdict = (Status, Option<String>);

pub(super) struct Judge<'a> {
    /// It verifies the file of the output.
    pub(super) checker: &'a Job,
    pub(super) halt: &'a Search,
    /// Each length that the output had, with the seconds until then.
    pub(super) growth: &'a [(u64, f64)],
}

impl Judge<'_> {
    /// The verdict on all solutions in `output`, if it has any. An optimiser may print several, which join its `course`.
    pub(super) fn all(
        &self,
        output: &Path,
        has_ended: bool,
        course: Option<&mut Course>,
    ) -> Result<Option<Verdict>, Failure> {
        let solved = (Status::Solved, None);
        let Some(course) = course else {
            return has_ended.then(|| Ok(self.one(output)?.err().unwrap_or(solved))).transpose();
        };
        let (printed, mut verdict) = (fs::read(output).map_err(WriteError::at(output))?, None);
        for claim in claims(&printed, has_ended) {
            let seen = self.growth.iter().find(|&&(length, _)| length >= claim.end as u64);
            let seconds = seen.or(self.growth.last()).map_or(0.0, |&(_, seconds)| seconds);
            fs::write(output, &printed[claim]).map_err(WriteError::at(output))?;
            match self.one(output)? {
                Ok(best) => best
                    .into_iter()
                    .for_each(|it| course.add(Find::new(seconds, it, Stats::default()))),
                Err(fault) => return Ok(Some(fault)),
            }
            verdict = Some(solved.clone());
        }
        Ok(verdict)
    }

    /// The value of the file's solution, or what is wrong with it.
    fn one(&self, output: &Path) -> Result<Result<Option<f64>, Verdict>, Failure> {
        let search = self.checker.plan.settings.search().threads(1).within(self.halt);
        match self.checker.run(0, &search, &Printer::silent()) {
            Ok(record) if record.status == Status::Valid => {
                Ok(Ok(record.fields.get("best").and_then(|best| plain(best).parse().ok())))
            }
            Ok(record) => {
                let reason = record.fields.get("reason").and_then(Value::as_str);
                Ok(Err((record.status, reason.map(String::from))))
            }
            Err(Failure::Refused(cause)) => {
                let cause = cause.replace(&output.display().to_string(), "its output");
                Ok(Err((Status::Invalid, Some(cause))))
            }
            Err(other) => Err(other),
        }
    }
}

/// The place of each solution, closed as in MiniZinc. What follows the last is one too if the program `has_ended`.
fn claims(printed: &[u8], has_ended: bool) -> Vec<Range<usize>> {
    let (mut claims, mut start, mut end, mut has_more) = (Vec::new(), 0, 0, false);
    for line in printed.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        has_more |= !matches!(line.trim_ascii(), [] | [b'%' | b'=', ..]);
        if line.trim_ascii() == END_OF_SOLUTION.as_bytes() {
            claims.push(start..end - line.len());
            (start, has_more) = (end, false);
        }
    }
    claims.extend((has_ended && (has_more || claims.is_empty())).then_some(start..end));
    claims
}
