//! The options of every search.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use encoding_rs::Encoding;
use rand::TryRng;
use rand::rngs::SysRng;

use super::scope::Scope;
use crate::formats::io::{quantity, source};
use crate::rng;
use crate::search::Method::{self, Anneal, Auto, Backtrack, MinConflicts, Repair, Textbook};
use crate::search::{Budget, Restarts, Search, parallel};
use crate::verbs::VerbKind::{Compare, Count, List, Sample, Solve, Tree, Verify};

/// What a search is allowed and how it is seeded.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct Settings {
    /// Seed of every random choice: a 64-bit number, or `random`
    #[arg(long, value_name = "N|random", default_value = "0", value_parser = seed)]
    pub(crate) seed: u64,
    /// Threads to use; the answer does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub(crate) threads: Option<usize>,
    /// Stop after this long, such as 500ms, 10s, 2m or 1h
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    pub(crate) time_limit: Option<Duration>,
    /// Stop after this many repair steps
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    pub(crate) max_steps: Option<u64>,
    /// Stop after this many promising nodes
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    pub(crate) max_nodes: Option<u64>,
    /// Stop after learning this many clauses
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    pub(crate) max_clauses: Option<u64>,
    /// When to begin again, in steps or nodes: none, fixed:N, luby:N or geometric:N:FACTOR
    #[arg(long, value_name = "SCHEDULE")]
    pub(crate) restarts: Option<Restarts>,
    /// Try each node's choices in an order drawn from the seed (backtrack, textbook)
    #[arg(long)]
    pub(crate) shuffle: bool,
    /// Make a step of local search a random move with this probability
    #[arg(long, value_name = "P")]
    noise: Option<f64>,
    /// Forbid local search to undo a move for so many steps
    #[arg(long, value_name = "STEPS", value_parser = quantity::count)]
    tabu: Option<u64>,
    /// Anneal at this temperature [default: a schedule that cools and reheats]
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,
}

/// How files are read.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = None::<&str>)]
pub(crate) struct Inputs {
    /// The encoding of the problem's file, such as windows-1250 [default: Unicode, or else a guess]
    #[arg(long, value_name = "LABEL", value_parser = source::encoding)]
    pub(crate) encoding: Option<&'static Encoding>,
}

/// Where the results go.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub(crate) struct Outputs {
    /// Write the answer to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Check the solution but do not print it
    #[arg(long, conflicts_with = "output")]
    pub(crate) no_solution: bool,
    /// Draw the result
    #[arg(long, value_name = "FILE.svg")]
    pub(crate) picture: Option<PathBuf>,
    /// Animate the search in the terminal, with reasons; space pauses, n steps, + and - set the speed
    #[arg(long, conflicts_with = "quiet")]
    pub(crate) watch: bool,
    /// Record the conflicts or the depth, and the objective, after every step
    #[arg(long, value_name = "FILE.csv")]
    pub(crate) trace: Option<PathBuf>,
    /// If a limit cuts the search, write its board to this file, for --from
    #[arg(long, value_name = "FILE")]
    pub(crate) save_state: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) voice: Voice,
}

/// How a verb speaks.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Voice {
    /// Print JSON, one object a line
    #[arg(long)]
    pub(crate) json: bool,
    /// Print nothing but errors and warnings on standard error
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

const STEPPING: &[Method] = &[Auto, Repair, MinConflicts, Anneal, Backtrack, Textbook];

pub(crate) const SCOPES: &[Scope] = &[
    Scope::of("restarts").verbs(&[Solve]),
    Scope::of("shuffle").verbs(&[Solve, Count, List, Tree]).methods(&[Backtrack, Textbook]),
    Scope::of("noise").verbs(&[Solve]).methods(Method::LOCAL),
    Scope::of("tabu").verbs(&[Solve]).methods(Method::LOCAL),
    Scope::of("temperature").verbs(&[Solve]).methods(&[Anneal]),
    Scope::of("save_state")
        .verbs(&[Solve])
        .methods(&[Auto, Repair, MinConflicts, Anneal])
        .beside(MinConflicts),
    Scope::of("output").verbs(&[Solve, List, Sample]),
    Scope::of("no_solution").verbs(&[Solve, List, Sample]),
    Scope::of("picture").verbs(&[Solve, Sample, Tree, Compare, Verify]),
    Scope::of("watch").verbs(&[Solve, Count, List]).methods(STEPPING),
    Scope::of("trace").verbs(&[Solve]).methods(STEPPING),
];

impl Settings {
    /// The search that these settings describe. Its time limit starts now.
    pub(crate) fn search(&self) -> Search {
        let mut search = Search::new().seed(self.seed).shuffle(self.shuffle);
        let [steps, nodes, clauses] =
            [self.max_steps, self.max_nodes, self.max_clauses].map(|cap| cap.unwrap_or(u64::MAX));
        search.budget = Budget { steps, nodes, clauses };
        search.restarts = self.restarts;
        (search.noise, search.tabu, search.temperature) =
            (self.noise.unwrap_or(0.0), self.tabu, self.temperature);
        search.threads = self.threads.map_or(search.threads, parallel::granted);
        match self.time_limit {
            Some(limit) => search.at_most(limit),
            None => search,
        }
    }
}

impl From<Voice> for Outputs {
    fn from(voice: Voice) -> Self {
        Self { voice, ..Self::default() }
    }
}

impl Outputs {
    /// The files that the command will write, with the options that name them.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        let files = [
            ("-o", &self.output),
            ("--picture", &self.picture),
            ("--trace", &self.trace),
            ("--save-state", &self.save_state),
        ];
        files.into_iter().filter_map(|(option, path)| Some((option, path.as_ref()?)))
    }
}

fn seed(typed: &str) -> Result<u64, String> {
    if typed == "random" {
        return SysRng.try_next_u64().map(rng::short_seed).map_err(|error| error.to_string());
    }
    quantity::count(typed)
}

pub(crate) fn threads(typed: &str) -> Result<usize, String> {
    match quantity::positive(typed)? {
        threads if threads <= parallel::MOST_THREADS as u64 => Ok(threads as usize),
        _ => Err(format!("the limit is {} threads", parallel::MOST_THREADS)),
    }
}
