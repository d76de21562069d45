//! Every reader behind one function, for `fuzz/` and for replaying what it found.
//!
//! An input goes through a real command with a small budget, so the solvers and the checkers meet
//! odd instances too. It may be refused, but must neither panic nor fail a check.

use std::fs;
use std::path::Path;

use clap::ArgMatches;
use tempfile::TempDir;

use super::context::Context;
use super::failure::Failure;
use super::printer::Printer;
use super::{command, registry};
use crate::experiment::Spec;
use crate::formats::io::Source;
use crate::formats::stored::part::Part;

const BUDGETS: &str =
    "--threads 1 --max-steps 30 --max-nodes 30 --max-clauses 30 --time-limit 50ms";
const GRAPH: &str = "random:n=5,degree=3";
const MODEL: &str = include_str!("../../examples/data/tour.fzn");

/// Feeds inputs to one reader.
pub struct Reader {
    /// Holds the input as the file `input`.
    folder: TempDir,
    kind: Kind,
}

enum Kind {
    Command(ArgMatches),
    Arguments,
    Spec,
    Part,
}

impl Reader {
    /// The reader that a folder of `tests/fuzzed/` is named after.
    pub fn named(name: &str) -> Self {
        let command = |line: &str| {
            let line = format!("{line} {BUDGETS}");
            Kind::Command(
                registry::matches(
                    &mut registry::command(),
                    line.split(' ').map(Into::into).collect(),
                )
                .expect("a valid command"),
            )
        };
        let solution_of = |problem: &str| command(&format!("verify {problem} --solution input"));
        let kind = match name {
            "graph" => command("solve hamilton input"),
            "csplib" => command("solve queens input"),
            "ledger" => command("solve subset input --target 12"),
            "words" => command("solve keypad 4663 --words input --phrases"),
            "cover" => command("solve cover input"),
            "sudoku" => command("solve sudoku input"),
            "flatzinc" => command("solve model input"),
            "assignment" => solution_of("model model.fzn"),
            "board" => solution_of("queens 4"),
            "colouring" => solution_of(&format!("color {GRAPH} -k 3")),
            "route" => solution_of(&format!("hamilton {GRAPH}")),
            "match" => solution_of("subset random:n=5,bits=4"),
            "square" => solution_of("latin 3"),
            "placement" => solution_of("pieces 4 --place queen=2,pawn=1"),
            "arguments" => Kind::Arguments,
            "spec" => Kind::Spec,
            "part" => Kind::Part,
            _ => panic!("there is no reader {name}"),
        };
        let folder = tempfile::tempdir().expect("a scratch folder");
        fs::write(folder.path().join("model.fzn"), MODEL).expect("a scratch file");
        Self { folder, kind }
    }

    /// Panics if the input brings out a fault.
    pub fn feed(&self, input: &[u8]) {
        if let Err(Failure::Bug(fault)) = self.read(input) {
            panic!("{fault}");
        }
    }

    fn read(&self, input: &[u8]) -> Result<(), Failure> {
        let base = self.folder.path();
        let text = || Source::from_reader("input", input)?.into_text();
        match &self.kind {
            Kind::Command(matches) => {
                fs::write(base.join("input"), input).expect("a scratch file");
                run(matches, base)
            }
            // Parsing alone opens no file, whatever the words name.
            Kind::Arguments => command::parse(text()?.content().split_whitespace()).map(drop),
            Kind::Spec => Ok(Spec::read(&text()?, base).map(drop)?),
            Kind::Part => Ok(Part::read_all(&text()?).map(drop)?),
        }
    }
}

fn run(matches: &ArgMatches, base: &Path) -> Result<(), Failure> {
    let request = registry::dispatch(matches).expect("a search")?;
    let job = request.load(&mut Context { base: Some(base.to_owned()), ..Context::default() })?;
    job.run(0, &job.plan.settings.search(), &Printer::silent()).map(drop)
}

#[test]
fn the_seeds_and_every_input_that_once_broke_a_reader_are_handled() {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for folder in entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzed")) {
        let reader = Reader::named(folder.file_name().unwrap().to_str().unwrap());
        for file in entries(folder) {
            let result = reader.read(&fs::read(&file).unwrap());
            let may_be_refused = file.file_name().unwrap().to_str().unwrap().starts_with("found-");
            let is_fine =
                result.is_ok() || (may_be_refused && !matches!(result, Err(Failure::Bug(_))));
            assert!(is_fine, "{}: {result:?}", file.display());
        }
    }
}
