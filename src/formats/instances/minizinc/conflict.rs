//! A conflict in the model's own terms.
//!
//! With `-g` the compiler keeps constraints that it would turn into domains, and says where each comes from. But it still
//! merges variables that are said to be equal, keeps one copy of a constraint, and drops a model that it sees through. So a
//! conflict in its FlatZinc only suggests the items, and trials that compile some of them have the last word.

use std::collections::HashSet;
use std::path::PathBuf;

use tempfile::TempDir;

use super::sources::{Item, Sources, real, under};
use super::{Compiled, MiniZinc, refusal};
use crate::error::Error;
use crate::formats::instances::flatzinc::{self, notes};
use crate::formats::io::{Text, source};
use crate::model::Model;
use crate::model::conflict::explanation::{Conflict, Culprit, Explanation, grouped};
use crate::model::conflict::shrink::{Shrunk, Verdict, shrink};
use crate::search::{Halt, Meter, Outcome, Search, Stats};

/// The share of a time limit that leaves enough for the trials of items.
const SHARE: f64 = 0.5;

/// A conflict among compiled constraints.
struct Trace {
    conflict: Conflict,
    /// Those that it comes from.
    items: HashSet<usize>,
    /// Whether two outputs have become one variable, perhaps by a part of an item that it then cannot name.
    has_merged: bool,
}

impl Trace {
    fn blames(&self, items: &[usize]) -> bool {
        items.iter().any(|item| self.items.contains(item))
    }
}

impl MiniZinc {
    /// As [`explain`](crate::explain), with the model's own names, and its source for a constraint that has none.
    pub fn explain(&self, search: &Search) -> Result<Explanation, Error> {
        let search = search.started();
        let compiled = self.compile(&search).map_err(refusal)?;
        self.explain_compiled(&compiled, &compiled.read()?.value.model, &mut Meter::new(&search))
    }

    /// The same where `model` has been read from what was `compiled`.
    pub(crate) fn explain_compiled(
        &self,
        compiled: &Compiled,
        model: &Model,
        meter: &mut Meter<'_>,
    ) -> Result<Explanation, Error> {
        if let Some(text) = &self.flatzinc {
            return flatzinc::read_labelled(text, |own| notes::own_labels(text, own))?
                .explain(meter);
        }
        let found = Explanation::begin(model, meter)?;
        if found.outcome != Outcome::NoSolution {
            return Ok(found);
        }
        let (sources, proof) =
            (Sources::read(self.models.iter().chain(&compiled.included))?, meter.stats);
        let groups = grouped(0..sources.items.len(), |it| &sources.items[it].name);
        let items_of = |members: &[usize]| {
            Vec::from_iter(members.iter().flat_map(|&group| &groups[group]).copied())
        };
        let mut trace = self.trace(&sources, None, proof, meter)?;
        let is_suspect =
            |group: &usize| trace.as_ref().is_some_and(|it| it.blames(&groups[*group]));
        let (suspects, others): (Vec<_>, _) = (0..groups.len()).partition(is_suspect);
        let runs = suspects.iter().map(|&group| vec![group]).chain([others]).collect();
        let Shrunk { members, is_minimal, stop } = shrink(runs, &mut |kept, _, patience| {
            self.test(&sources, &items_of(kept), (proof, patience), meter)
        })?;
        let is_faithful = |trace: &Trace| {
            let is_member = |group| members.contains(&group);
            !trace.has_merged
                && (0..groups.len()).all(|it| trace.blames(&groups[it]) == is_member(it))
        };
        if members.len() < groups.len() && !trace.as_ref().is_some_and(is_faithful) {
            trace = self.trace(&sources, Some(&items_of(&members)), proof, meter)?;
        }
        let whole = |&member: &usize| {
            let Item { name, place, .. } = &sources.items[groups[member][0]];
            Culprit { name: name.clone(), place: place.clone(), parts: Vec::new() }
        };
        let items = Vec::from_iter(members.iter().map(whole));
        let Some(trace) = trace.filter(is_faithful) else {
            let stats = meter.stats;
            return Ok(Explanation { conflict: items, minimal: is_minimal, stop, stats, ..found });
        };
        let found = trace.conflict.explanation(meter)?;
        let is_item = |own: &Culprit| items.iter().any(|item| item.name == own.name);
        let minimal = is_minimal && (found.minimal || found.conflict.iter().all(is_item));
        Ok(Explanation { minimal, stop: stop.or(found.stop).filter(|_| !minimal), ..found })
    }

    /// A conflict among the compiled constraints of some `items`, or of all.
    fn trace(
        &self,
        sources: &Sources,
        items: Option<&[usize]>,
        proof: Stats,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trace>, Error> {
        let text = self.flatten_items(sources, items, &["-g", "--keep-paths"], meter.search);
        let mut homes = Default::default();
        let label = |notes: &[_]| {
            let labels;
            (labels, homes) = sources.labels(notes);
            labels
        };
        let Some(model) = text.ok().and_then(|text| flatzinc::read_labelled(&text, label).ok())
        else {
            return Ok(None);
        };
        let mut seen = HashSet::new();
        let has_merged =
            model.shown.iter().flat_map(|it| &it[..]).any(|&it| it > 0 && !seen.insert(it));
        let hurried = meter.search.with_share(if items.is_none() { SHARE } else { 1.0 });
        let conflict = meter.under(&hurried, |meter| Conflict::new(model, proof, meter))?;
        let items = conflict.names().filter_map(|it| homes.get(&it)).flatten().copied().collect();
        Ok(Some(Trace { conflict, items, has_merged }))
    }

    fn test(
        &self,
        sources: &Sources,
        items: &[usize],
        (proof, patience): (Stats, u32),
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Halt> {
        let text = self.flatten_items(sources, Some(items), &[], meter.search);
        let mut model = match text.and_then(|text| Ok(flatzinc::read(&text).map_err(Error::from)?))
        {
            Ok(contents) => contents.value.model,
            // The compiler may need the bounds that an item gave.
            Err(Halt::Failed(_)) => return Ok(Verdict::Undecidable),
            Err(stop) => return Err(stop),
        };
        model.objective = None;
        Ok(model.attempt(proof, patience, meter)?.err().unwrap_or(Verdict::Holds(None)))
    }

    /// The FlatZinc of only some items, or of all.
    fn flatten_items(
        &self,
        sources: &Sources,
        items: Option<&[usize]>,
        flags: &[&str],
        search: &Search,
    ) -> Result<Text, Halt> {
        search.proceed()?;
        let copy =
            |items| TempDir::new().and_then(|it| sources.copy(items, it.path()).map(|()| it));
        let copies = items.map(copy).transpose().map_err(Error::refused)?;
        let locate = |model: PathBuf| match &copies {
            Some(folder) => under(folder.path(), &real(&model)),
            None => real(&model),
        };
        let name = source::name_of(&self.models[0]);
        Ok(self.flatten(self.workshop(&name, &locate, search)?, flags)?.0)
    }
}
