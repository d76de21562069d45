//! `model FILE.fzn`: a constraint model in FlatZinc.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::adapter::Adapter;
use crate::cli::claim::{Claim, Reading};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::formats::{FlatZinc, Text, flatzinc};
use crate::human::printable;
use crate::problem::{Problem, VerbKind};
use crate::problems::model::{Assignment, Model};

#[derive(Args)]
pub(crate) struct ModelArgs {
    /// FlatZinc, as `minizinc -c --solver queenside` writes it; `-` is standard input
    file: PathBuf,
}

pub(crate) struct ModelFile {
    flat: FlatZinc,
    text: Text,
}

impl Adapter for ModelArgs {
    type Problem = Model;
    type Instance = ModelFile;

    const ABOUT: &'static str = "Your own constraint model, from MiniZinc";

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/tour.fzn -o tour.dzn",
            VerbKind::Verify => "examples/data/tour.fzn --solution tour.dzn",
            _ => "examples/data/tour.fzn",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<ModelFile>, Failure> {
        let text = context.read(&self.file)?;
        let flat = context.accept(flatzinc::read(&text)?);
        flat.assumption.iter().for_each(|warning| context.warn(warning));
        Ok(vec![ModelFile { flat, text }])
    }
}

impl Presenter for ModelFile {
    type Solution = Assignment;

    fn problem(&self) -> &impl Problem<Solution = Self::Solution> {
        &self.flat.model
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add("flatzinc", self.text.content());
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Assignment>, Failure> {
        let entries = self.flat.outputs().map(|(_, vars)| vars.len()).sum();
        let stated = match self.flat.stated(claim.text(entries)?)? {
            Ok(stated) => stated,
            Err(misfit) => return Ok(Reading::Judged(Err(misfit))),
        };
        stated.warnings.iter().for_each(|warning| claim.printer.warn(warning));
        let completed = self.flat.complete(&stated, claim.search)?;
        Ok(completed.map_or_else(|violation| Reading::Judged(Err(violation)), Reading::Solution))
    }

    fn write_line(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        self.flat.write_text(solution, " ", out)
    }

    fn write_file(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        self.flat.write_text(solution, "\n", out)?;
        writeln!(out)
    }

    fn write_json(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        self.flat.write_json(solution, out)
    }

    fn draw(&self, solution: &Assignment, _width: usize) -> Option<String> {
        let mut text = Vec::new();
        self.write_file(solution, &mut text).ok()?;
        Some(printable(&String::from_utf8_lossy(&text)).into_owned())
    }
}
