//! One line, loaded: what it prints, and the solution that it has found.

use std::sync::Arc;

use serde_json::json;

use super::line::Line;
use super::news::News;
use super::{Refusal, facts, give_file};
use crate::cli::context::Context;
use crate::cli::driver;
use crate::cli::failure::Failure;
use crate::cli::job::Job;
use crate::cli::presenter::{Form, Instance};
use crate::cli::printer::Printer;
use crate::cli::verbs::estimate::count_forecast;
use crate::draw::Trace;
use crate::draw::graph::Sheet;
use crate::draw::probing::Probing;
use crate::draw::scene::{Scene, Stage, numbers};
use crate::formats::io::shelf;
use crate::human::long_duration;
use crate::search::{Meter, Search};
use crate::verbs::{AnySolution, Space, VerbKind};

/// A line whose files have been read.
pub struct Session {
    pub(super) job: Job,
    printer: Printer,
    /// Whether the line is run as `--json`, with its solution printed.
    is_json: bool,
    solution: Option<AnySolution>,
    pub(super) stage: Option<Stage>,
    pub(super) trace: Option<Trace>,
    pub(super) probing: Option<Probing>,
}

impl Session {
    /// Unless it `is_json`, the solution of `solve` is kept here and not printed.
    pub fn open(line: &str, is_json: bool) -> Result<Self, Refusal> {
        let mut line = Line::read(line)?;
        if is_json {
            line.ask_for_json();
        }
        let (request, mut context) = (line.request()?, Context::default());
        line.input.into_iter().for_each(|input| give_file("-", input.into_bytes()));
        driver::check_destinations(&request.plan)?;
        let printer = Printer::new(&request.plan.outputs);
        let job = driver::admit(request.load(&mut context)?, &context, &printer)?;
        Ok(Self { job, printer, is_json, solution: None, stage: None, trace: None, probing: None })
    }

    /// The line's instance, unless it has several.
    fn lone(&self) -> Option<&Arc<dyn Instance>> {
        self.job.instances.first().filter(|_| self.job.instances.len() == 1)
    }

    pub(super) fn instance(&self) -> Result<Arc<dyn Instance>, Failure> {
        self.lone().cloned().ok_or_else(|| {
            Failure::refused("only one instance can be shown, and the input has several")
        })
    }

    /// Gets ready to draw, and gives the instance as JSON. `sheet` may have the width and the height
    /// of a graph's picture, and then the x and the y of each vertex.
    pub fn prepare(&mut self, sheet: &[f64]) -> String {
        let mut points = sheet.as_chunks().0.iter().map(|&[x, y]| (x, y));
        let sheet = points.next().map(|size| Sheet { size, points: points.collect() });
        self.stage = self.lone().and_then(|instance| instance.stage(sheet));
        json!(self.lone().map(|instance| facts::of(&**instance))).to_string()
    }

    /// Runs it, and gives as JSON its status and what it has said. `listener` hears how it is going.
    pub fn run(&mut self, listener: fn(&str)) -> Result<String, Refusal> {
        self.perform(&self.search(listener))
    }

    pub(super) fn search(&self, listener: fn(&str)) -> Search {
        self.job.plan.settings.search().observed(Some(Arc::new(News::new(listener))))
    }

    pub(super) fn perform(&mut self, search: &Search) -> Result<String, Refusal> {
        let work = || driver::perform(&self.job, search, &self.printer);
        let keeps = !self.is_json && self.lone().is_some() && self.job.plan.verb == VerbKind::Solve;
        let (status, solution) = if keeps { self.printer.keeping(work) } else { (work(), None) };
        self.solution = solution;
        let flushed = self.printer.flush();
        let said = shelf::with(|shelf| std::mem::take(&mut shelf.said));
        let status = flushed.and(status)?;
        Ok(json!({ "status": status.name(), "said": said }).to_string())
    }

    /// Takes what it has written to standard output.
    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&shelf::with(|shelf| std::mem::take(&mut shelf.stdout)))
            .into_owned()
    }

    /// How long a count would take, in words.
    pub fn forecast(&self) -> Option<String> {
        let (problem, plan) = (self.lone()?.problem(), &self.job.plan);
        let search = plan.settings.search();
        let space = Space::of(problem, &mut Meter::new(&search)).ok()?;
        count_forecast(space.problem(), plan.method, &search).map(long_duration)
    }

    /// The columns, colours, route, items, cells or letters of the solution.
    pub fn solution(&self) -> Option<Vec<u32>> {
        numbers(self.solution.as_ref()?.as_any())
    }

    /// The solution as `-o` writes it.
    pub fn answer(&self) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        self.lone()?.write(self.solution.as_ref()?, Form::File, &mut text).ok()?;
        Some(text)
    }

    /// The picture of the solution, and until there is one, of the bare problem.
    pub fn picture(&self) -> Option<String> {
        match &self.stage {
            Some(stage) => Some(stage(Scene::of(&self.solution().unwrap_or_default()))),
            None => Some(self.lone()?.picture().ok()?(self.solution.as_ref()?)),
        }
    }
}
