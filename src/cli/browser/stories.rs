//! A line's search step by step, and its estimate probe by probe.

use serde_json::json;

use super::{Refusal, Session};
use crate::cli::words;
use crate::draw::Trace;
use crate::draw::probing::{Probing, Term};
use crate::draw::scene::Scene;
use crate::draw::trace::Recorder;
use crate::human::{grouped, roughly};
use crate::search::Stats;

impl Session {
    /// Runs it and keeps at most so many steps. It gives as JSON their number, whether there were
    /// more, and what [`run`](Self::run) gives.
    pub fn record(&mut self, most_steps: usize, listener: fn(&str)) -> Result<String, Refusal> {
        let (instance, search) = (self.instance()?, self.search(listener));
        let names = Box::new(move |number| instance.name(number));
        let (ending, steps, is_cut) =
            Recorder::record(&search, names, most_steps, |search| self.perform(search));
        let reply = format!(r#"{{"steps":{},"isCut":{is_cut},"ending":{}}}"#, steps.len(), ending?);
        self.trace = Some(Trace::new(steps, self.stage.clone(), || self.solution()));
        Ok(reply)
    }

    /// One of those steps as JSON, with a tree that is `width` wide.
    pub fn frame(&self, index: usize, width: f64) -> Option<String> {
        let trace = self.trace.as_ref()?;
        let step = trace.steps.get(index)?;
        let mut counters = vec![words::level(step.level)];
        counters.extend(words::work(&Stats { tries: 0, ..step.stats }));
        let frame = json!({
            "kind": step.kind(),
            "words": step.to_string(),
            "backtracks": step.backtracks(),
            "counters": counters.join(" · "),
            "state": step.state,
            "hasNumbers": step.prospects().is_some(),
            "picture": trace.svg(index),
            "tree": trace.tree_svg(index, width),
            "curve": trace.curve_svg(index),
        });
        Some(frame.to_string())
    }

    /// Makes at most so many probes of its tree, and says how many.
    pub fn make_probes(&mut self, most: u32) -> Result<usize, Refusal> {
        let (instance, plan) = (self.instance()?, &self.job.plan);
        let probing =
            Probing::new(instance.problem(), plan.method, most.into(), &plan.settings.search())?;
        Ok(self.probing.insert(probing).means.len())
    }

    /// One of them as JSON: its terms, the picture of where it ends, and the mean until then.
    pub fn probe(&self, index: usize) -> Option<String> {
        let (probing, instance) = (self.probing.as_ref()?, self.instance().ok()?);
        let mean = *probing.means.get(index)?;
        let (terms, state) = probing.terms(index, &|number| instance.name(number)).ok()?;
        let scene =
            Scene { state: state.as_deref().unwrap_or_default(), prospects: None, is_node: true };
        let term = |Term { weight, children, open, sum, choice, .. }: &Term| {
            json!({
                "weight": roughly(*weight),
                "children": children,
                "open": open,
                "product": roughly(*weight * *children as f64),
                "sum": roughly(*sum),
                "choice": choice,
            })
        };
        let probe = json!({
            "terms": Vec::from_iter(terms.iter().map(term)),
            "state": state,
            "picture": self.stage.as_ref().map(|stage| stage(scene)),
            "mean": roughly(mean),
            "truth": probing.truth.map(grouped),
            "chart": probing.chart(index),
        });
        Some(probe.to_string())
    }
}
