//! A MiniZinc model, which the `minizinc` on the `PATH` compiles to FlatZinc.

mod conflict;
mod interface;
pub(crate) mod library;
mod sources;
mod workshop;

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use self::interface::Interface;
use self::workshop::{COMPILER, Workshop};
use super::flatzinc;
use crate::error::Error;
use crate::formats::instances::flatzinc::FlatZinc;
use crate::formats::io::contents::Parsed;
use crate::formats::io::{Contents, ReadError, Source, Text, source};
use crate::message::Setting;
use crate::search::{Halt, Search};

/// A model that draws random numbers must be the same at each compilation.
const SEED: &str = "1234567";

/// A model in MiniZinc with its data, for the `minizinc` on the `PATH` to compile; or one that is FlatZinc already.
///
/// ```no_run
/// use queenside::{Search, formats::MiniZinc};
///
/// let search = Search::new();
/// let flat = MiniZinc::file("rota.mzn")?.data("june.dzn")?.define("nurses = 12").model(&search)?.value;
/// if let Some(solution) = queenside::solve(&flat.model, &search)?.solution() {
///     println!("{}", flat.json(&solution));
/// }
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct MiniZinc {
    /// The first file, if it needs no compiler.
    flatzinc: Option<Arc<Text>>,
    /// The compiler reads these where they are, beside the files that they include.
    models: Vec<PathBuf>,
    data: Vec<Text>,
    definitions: Vec<String>,
    /// A warning that the first file's encoding is a guess.
    doubt: Option<ReadError>,
}

/// A model as FlatZinc.
pub(crate) struct Compiled {
    /// It is the same wherever the files are.
    pub(crate) flatzinc: Arc<Text>,
    /// The files of the user's that the model includes.
    pub(crate) included: Vec<PathBuf>,
    /// What the compiler said, if it ran.
    remarks: Option<String>,
}

/// Whether a file is a model, which MiniZinc too tells by its name.
fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "mzn")
}

fn refusal(halt: Halt) -> Error {
    match halt {
        Halt::Failed(error) => error,
        Halt::Stopped(stop) => Error::refused(stop),
    }
}

impl MiniZinc {
    /// The model in a file. It is MiniZinc if the name ends in `.mzn`, and otherwise FlatZinc, which takes no data.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::of(path.as_ref(), Source::read(path.as_ref())?)?)
    }

    /// Adds a file of data, in MiniZinc's notation or in JSON, or another `.mzn` file of the model.
    pub fn data(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(self.with(path.as_ref(), Source::read(path.as_ref())?)?)
    }

    /// As [`file`](Self::file), for one that has been read.
    pub(crate) fn of(path: &Path, source: Source) -> Result<Self, ReadError> {
        let empty = Self {
            flatzinc: None,
            models: Vec::new(),
            data: Vec::new(),
            definitions: Vec::new(),
            doubt: source.doubt(),
        };
        if !is_model(path) {
            return Ok(Self { flatzinc: Some(source.into_text()?.into()), ..empty });
        } else if source.is_named {
            let cause = "an encoding does not apply: MiniZinc reads UTF-8";
            return Err(ReadError::new(&source.name, cause).see(Setting::ENCODING));
        }
        empty.with(path, source)
    }

    /// As [`data`](Self::data), for a file that has been read.
    pub(crate) fn with(mut self, path: &Path, source: Source) -> Result<Self, ReadError> {
        if is_model(path) {
            self.models.push(path.to_owned());
        } else {
            self.data.push(source.into_text()?);
        }
        Ok(self)
    }

    /// Adds assignments such as `n = 8`.
    pub fn define(mut self, assignments: &str) -> Self {
        self.definitions.push(assignments.to_owned());
        self
    }

    /// Compiles it. The outputs are the variables that `minizinc --output-mode dzn` prints, under the
    /// model's own names. It is refused if the time limit or the interrupt of `search` comes first.
    pub fn model(&self, search: &Search) -> Result<Parsed<FlatZinc>, Error> {
        let compiled = self.compile(search).map_err(refusal)?;
        let Contents { mut value, warnings, .. } = compiled.read()?;
        value.included = compiled.included;
        Ok(Parsed::new(value, self.doubt.iter().cloned().chain(warnings)))
    }

    pub(crate) fn compile(&self, search: &Search) -> Result<Compiled, Halt> {
        if let Some(flatzinc) = self.flatzinc.clone() {
            if !(self.models.is_empty() && self.data.is_empty() && self.definitions.is_empty()) {
                let cause = "only a MiniZinc model takes data, and its name ends in .mzn";
                return Err(Error::from(flatzinc.error(cause)).into());
            }
            return Ok(Compiled { flatzinc, included: Vec::new(), remarks: None });
        }
        let name = source::name_of(&self.models[0]);
        let mut workshop = self.workshop(&name, &|model| model, search)?;
        let (printed, _) = workshop.run(["--model-interface-only"])?;
        let interface: Interface = serde_json::from_slice(&printed).map_err(|cause| {
            workshop.refusal(format!("`{COMPILER}` does not describe it as MiniZinc does: {cause}"))
        })?;
        let request = interface.request().map_err(|cause| workshop.refusal(cause))?;
        workshop.copy("outputs.mzn", "the list of its outputs", &request)?;
        let is_own = |file: &PathBuf| !file.starts_with(workshop.folder.path());
        let included = interface.included_files.into_iter().filter(is_own).collect();
        let (flatzinc, remarks) = self.flatten(workshop, &[])?;
        Ok(Compiled { flatzinc: flatzinc.into(), included, remarks: Some(remarks) })
    }

    /// One that has the files of the model, each from where `find` says.
    fn workshop<'a>(
        &self,
        name: &'a str,
        find: &dyn Fn(PathBuf) -> PathBuf,
        search: &Search,
    ) -> Result<Workshop<'a>, Error> {
        let mut workshop = Workshop::new(name, search.started())?;
        for model in &self.models {
            // An absolute path cannot pass for an option.
            let absolute = path::absolute(model).map_err(|error| workshop.trouble(&error))?;
            workshop.add(find(absolute), &source::name_of(model));
        }
        Ok(workshop)
    }

    /// Compiles the workshop's files with the data and some `more` options, and gives the compiler's remarks too.
    fn flatten(&self, mut workshop: Workshop<'_>, more: &[&str]) -> Result<(Text, String), Halt> {
        for (number, data) in self.data.iter().enumerate() {
            let end = if data.content().trim_start().starts_with('{') { "json" } else { "dzn" };
            workshop.copy(&format!("{number}.{end}"), data.name(), data.content())?;
        }
        let target = workshop.folder.path().join("model.fzn");
        let options = ["--compile", "--no-output-ozn", "--output-mode", "dzn", "-r", SEED];
        let definitions = self.definitions.iter().flat_map(|text| ["-D", text]);
        let options = options
            .iter()
            .chain(more)
            .copied()
            .chain(definitions)
            .chain(["--fzn"])
            .map(OsString::from);
        let (_, remarks) = workshop.run(options.chain([target.clone().into()]))?;
        let compiled = Source::read(&target).and_then(Source::into_text);
        let compiled = compiled
            .map_err(|error| workshop.refusal(format!("once compiled, {}", error.cause)))?;
        // A comment at the top has the command line, with its paths.
        let items = compiled.content().split_inclusive('\n').filter(|line| !line.starts_with('%'));
        Ok((Text::new(workshop.name, items.collect::<String>()), remarks))
    }
}

impl Compiled {
    pub(crate) fn read(&self) -> Result<Contents<FlatZinc>, ReadError> {
        let read = flatzinc::read(&self.flatzinc);
        let Some(remarks) = &self.remarks else { return read };
        // A line of the FlatZinc is not one of the model.
        let read = read.map_err(|error| ReadError { line: None, ..error });
        let mut contents = Contents { format: "minizinc", ..read? };
        if !remarks.is_empty() {
            contents.warnings.push(self.flatzinc.error(format!("MiniZinc says:\n{remarks}")));
        }
        Ok(contents)
    }
}
