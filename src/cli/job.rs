//! A parsed command, as a function from a search to a record. Experiments see only this.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::context::Context;
use super::failure::Failure;
use super::presenter::Instance;
use super::printer::{Printer, Style};
use super::record::Record;
use super::run::{Plan, Run};
use super::verb::Verb;
use crate::platform::Instant;
use crate::search::{Meter, Search};

pub(crate) type Loader = Box<dyn FnOnce(&mut Context) -> Result<Vec<Arc<dyn Instance>>, Failure>>;

/// A valid command line whose files are not read yet.
pub(crate) struct Request {
    pub(crate) plan: Plan,
    pub(crate) verb: Box<dyn Verb>,
    pub(crate) loader: Loader,
}

impl Request {
    pub(crate) fn load(self, context: &mut Context) -> Result<Job, Failure> {
        let Self { plan, mut verb, loader } = self;
        context.encoding = plan.inputs.encoding;
        context.output.clone_from(&plan.outputs.output);
        let instances = loader(context)?;
        if context.encoding.is_some() && context.reading.is_empty() {
            return Err(Failure::refused(
                "--encoding does not apply: the problem is not read from a file",
            ));
        }
        let reading = context.reading.clone();
        for instance in &instances {
            instance.problem().admit(plan.verb, plan.method)?;
        }
        verb.prepare(instances.len(), context)?;
        Ok(Job { plan, verb, instances, reading })
    }
}

/// A command with its instances loaded, which can run any number of times.
pub(crate) struct Job {
    pub(crate) plan: Plan,
    verb: Box<dyn Verb>,
    pub(crate) instances: Vec<Arc<dyn Instance>>,
    /// How the file was read, if there is one.
    pub(crate) reading: Map<String, Value>,
}

impl Job {
    /// Runs the verb on one instance, and prints the result.
    pub(crate) fn run(
        &self,
        index: usize,
        search: &Search,
        printer: &Printer,
    ) -> Result<Record, Failure> {
        let (plan, instance, began) = (&self.plan, &*self.instances[index], Instant::now());
        let is_alone = self.instances.len() == 1;
        let run = Run { plan, search, printer, instance, index, is_alone, began };
        if !self.reading.is_empty() && printer.style == Style::Json {
            let mut reading = self.reading.clone();
            reading.extend(
                instance.sizes().into_iter().map(|(name, size)| (name.to_owned(), size.into())),
            );
            printer.set_input(reading);
        }
        let mut meter = Meter::new(search);
        match self.verb.run(&run, &mut meter) {
            Err(Failure::Stopped(stop)) => {
                let record = Record { stats: meter.stats, ..plan.stopped(stop, search, began) };
                run.placeholder(&record)?;
                run.conclude(record, || stop.to_string())
            }
            result => result,
        }
    }
}
