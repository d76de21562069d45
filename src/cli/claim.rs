//! A solution that the user hands in.

use std::path::Path;

use super::failure::Failure;
use super::printer::Printer;
use crate::formats::io::{Source, Text};
use crate::formats::solutions::answer;
use crate::human::bytes;
use crate::search::Search;
use crate::verbs::Verdict;

/// The bytes that a solution's file may have, and how many more for each vertex, square or item.
const SOLUTION_ALLOWANCE: u64 = 4 << 20;
const ENTRY_ALLOWANCE: u64 = 1 << 10;

/// A solution that the user wants checked.
pub(crate) struct Claim<'a> {
    pub(crate) path: &'a Path,
    /// This instance's line of the file, where the file holds one for each of several instances.
    pub(crate) line: Option<Text>,
    pub(crate) search: &'a Search,
    pub(crate) printer: &'a Printer,
}

impl Claim<'_> {
    /// The solution's text, unless it is far too long for one with at most so many `entries`.
    pub(crate) fn text(&self, entries: usize) -> Result<Text, Failure> {
        let text = match &self.line {
            Some(line) => line.clone(),
            None => Source::read(self.path)?.into_detected_text()?,
        };
        let most = SOLUTION_ALLOWANCE + ENTRY_ALLOWANCE * entries as u64;
        if text.content().len() as u64 > most {
            let cause = format!("it is over {}, too long for a solution here", bytes(most));
            return Err(text.error(cause).into());
        }
        Ok(answer::solution(text)?)
    }
}

/// What reading a claimed solution gave.
pub(crate) enum Reading<S> {
    /// It is for the checker to judge.
    Solution(S),
    /// Reading has judged it already: it has the wrong shape, say, or was checked as it streamed past.
    Judged(Verdict),
}
