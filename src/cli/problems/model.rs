//! `model FILE`: a constraint model in MiniZinc or FlatZinc.

use std::any::Any;
use std::borrow::Borrow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use clap::Args;

use crate::cli::adapter::Adapter;
use crate::cli::claim::{Claim, Reading};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::cli::scope::Scope;
use crate::cli::start::{self, Start};
use crate::cli::terminal::Window;
use crate::cli::watchdog;
use crate::error::Error;
use crate::formats::MiniZinc;
use crate::formats::instances::flatzinc::FlatZinc;
use crate::formats::instances::minizinc::Compiled;
use crate::human::{counted, grouped, printable};
use crate::model::conflict::explanation::Explanation;
use crate::model::wording::OPEN;
use crate::model::{Assignment, Model, Var};
use crate::search::Meter;
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct ModelArgs {
    /// A MiniZinc model (.mzn), which the `minizinc` on the PATH compiles; or FlatZinc, where `-` is standard input
    file: PathBuf,
    /// The model's data, as .dzn or JSON, or more .mzn files; `-` is standard input
    data: Vec<PathBuf>,
    /// Data for the model, such as 'n = 8'
    #[arg(short = 'D', value_name = "TEXT")]
    definitions: Vec<String>,
    #[command(flatten)]
    start: Start,
}

pub(crate) struct ModelFile {
    flat: FlatZinc,
    source: MiniZinc,
    compiled: Compiled,
    views: OnceLock<Arc<[Var]>>,
}

impl ModelFile {
    /// A search that is watched has got past presolve, so there are views.
    fn views(&self) -> &[Var] {
        self.views.get_or_init(|| self.flat.model.views().unwrap_or_default())
    }

    /// The value of a variable, if it is fixed, in the state of a tree or in that of any other engine.
    fn values<'a>(&'a self, state: &'a dyn Any) -> Option<impl Fn(&Var) -> Option<i64> + 'a> {
        let (values, is_flat) = match state.downcast_ref::<Assignment>() {
            Some(own) => (&own.values, false),
            None => (state.downcast_ref()?, true),
        };
        Some(move |&var: &Var| {
            let var = if is_flat { var.seen_through(self.views()) } else { var };
            (values[var.index as usize] != OPEN).then(|| var.of(values))
        })
    }
}

impl Adapter for ModelArgs {
    type Instance = ModelFile;

    const ABOUT: &'static str = "Your own constraint model, from MiniZinc";
    const SCOPES: &'static [Scope] = &[start::SCOPE];
    const IS_EXPLAINED: bool = true;

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/tour.fzn -o tour.dzn",
            VerbKind::Verify => "examples/data/tour.fzn --solution tour.dzn",
            VerbKind::Explain => "examples/data/tour.fzn --time-limit 1m",
            _ => "examples/data/tour.fzn",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<ModelFile>, Failure> {
        let (source, compiled) = self.compile(context)?;
        let mut flat = context.accept(compiled.read()?);
        if let Some(text) = self.start.read(1, context)? {
            flat.start_from(text)?.into_iter().for_each(|warning| context.warn(warning));
        }
        if flat.lacks_names() {
            context.note(
                "this FlatZinc has lost some of the model's names; give the .mzn file to keep them",
            );
        }
        Ok(vec![ModelFile { flat, source, compiled, views: OnceLock::new() }])
    }
}

impl ModelArgs {
    fn compile(&self, context: &mut Context) -> Result<(MiniZinc, Compiled), Failure> {
        let path = context.resolve(&self.file)?;
        let mut model = MiniZinc::of(&path, context.read_bytes(&self.file)?)?;
        for file in &self.data {
            model = model.with(&context.resolve(file)?, context.read_bytes(file)?)?;
        }
        let model = self.definitions.iter().fold(model, |model, text| model.define(text));
        let compiled = watchdog::unguarded(|search| model.compile(search))?;
        // They are inputs too, which an experiment must know by the same name wherever its folder is.
        let home = path.canonicalize().unwrap_or(path);
        for file in &compiled.included {
            let near = home.parent().and_then(|folder| file.strip_prefix(folder).ok());
            let near = near.map(|rest| self.file.parent().unwrap_or(Path::new("")).join(rest));
            context.read_bytes(near.as_ref().unwrap_or(file))?;
        }
        Ok((model, compiled))
    }
}

impl Borrow<Model> for ModelFile {
    fn borrow(&self) -> &Model {
        &self.flat.model
    }
}

impl Presenter for ModelFile {
    type Problem = Model;

    fn identify(&self, identity: &mut Identity) {
        identity.add("flatzinc", self.compiled.flatzinc.content());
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

    fn explain(&self, meter: &mut Meter<'_>) -> Option<Result<Explanation, Error>> {
        Some(self.source.explain_compiled(&self.compiled, &self.flat.model, meter))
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

    /// A line for each output, as far as it fits.
    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        let fixed = self.values(state)?;
        let value =
            |var: &Var| fixed(var).map_or_else(|| "·".to_owned(), |value| value.to_string());
        let line = |(name, vars): (&str, &[Var])| {
            format!(
                "{} = {}\n",
                printable(name),
                vars.iter().take(width).map(value).collect::<Vec<_>>().join(" ")
            )
        };
        Some(self.flat.outputs().map(line).collect())
    }

    fn summarise(&self, state: &dyn Any, _room: Window) -> Option<String> {
        let (value, shown) =
            (self.values(state)?, || self.flat.outputs().flat_map(|(_, vars)| vars));
        let fixed = shown().filter_map(value).count();
        Some(format!(
            "{} of {} fixed\n",
            grouped(fixed),
            counted(shown().count(), "output variable")
        ))
    }

    fn name(&self, index: u32) -> String {
        self.flat.name(index, self.views())
    }
}
