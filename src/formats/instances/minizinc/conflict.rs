//! A conflict in the model's own terms.
//!
//! With `-g` the compiler keeps constraints that it would turn into domains, and says where each comes from. But it still
//! merges variables that are said to be equal, and drops a model that it sees through. So a conflict in its FlatZinc
//! counts only once those items, compiled alone, have no solution. Otherwise each trial is a compilation.

use tempfile::TempDir;

use super::sources::{Sources, real, under};
use super::{Compiled, MiniZinc, refusal};
use crate::error::Error;
use crate::formats::instances::flatzinc::{self, notes};
use crate::formats::io::{Text, source};
use crate::model::Model;
use crate::model::conflict::explanation::{Culprit, Explanation, grouped};
use crate::model::conflict::shrink::{Shrunk, Verdict, shrink};
use crate::search::{Halt, Meter, Outcome, Search, Stats, Stop};

/// The share of a time limit that leaves enough for the check.
const SHARE: f64 = 0.75;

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
        let (conflict, minimal, stop) = match self.traced(&sources, proof, meter) {
            Ok(Some(traced)) => (traced.conflict, traced.minimal, traced.stop),
            Err(Halt::Failed(error @ Error::Bug(_))) => return Err(error),
            Ok(None) | Err(_) => self.by_items(&sources, proof, meter)?,
        };
        Ok(Explanation { conflict, minimal, stop, stats: meter.stats, ..found })
    }

    /// A conflict among the compiled constraints, if its items bear it out.
    fn traced(
        &self,
        sources: &Sources,
        proof: Stats,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Explanation>, Halt> {
        let text = self.flatten_items(sources, None, meter.search)?;
        let mut homes = Default::default();
        let model = flatzinc::read_labelled(&text, |notes| {
            let labels;
            (labels, homes) = sources.labels(notes);
            labels
        });
        let (model, hurried) = (model.map_err(Error::from)?, meter.search.with_share(SHARE));
        let found = meter.under(&hurried, |meter| model.explain_refuted(proof, meter))?;
        let items = Vec::from_iter(
            found.conflict.iter().filter_map(|it| homes.get(&it.name)).flatten().copied(),
        );
        for patience in 0.. {
            match self.test(sources, &items, (proof, patience), meter)? {
                Verdict::Conflict => return Ok(Some(found)),
                Verdict::Undecided => {}
                Verdict::Holds(_) | Verdict::Undecidable => break,
            }
        }
        Ok(None)
    }

    /// The conflict, whether it is minimal, and what stopped the search.
    fn by_items(
        &self,
        sources: &Sources,
        proof: Stats,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<Culprit>, bool, Option<Stop>), Error> {
        let groups = grouped(0..sources.items.len(), |it| &sources.items[it].name);
        let Shrunk { members, is_minimal, stop } =
            shrink(groups.len(), &mut |kept, _, patience| {
                let items = Vec::from_iter(kept.iter().flat_map(|&group| &groups[group]).copied());
                self.test(sources, &items, (proof, patience), meter)
            })?;
        let items = members.into_iter().map(|member| &sources.items[groups[member][0]]);
        let culprits = items.map(|item| Culprit {
            name: item.name.clone(),
            place: item.place.clone(),
            parts: Vec::new(),
        });
        Ok((culprits.collect(), is_minimal, stop))
    }

    fn test(
        &self,
        sources: &Sources,
        items: &[usize],
        (proof, patience): (Stats, u32),
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Halt> {
        let text = self.flatten_items(sources, Some(items), meter.search);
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

    /// The FlatZinc of only some items, or else that of all with the way to each constraint.
    fn flatten_items(
        &self,
        sources: &Sources,
        items: Option<&[usize]>,
        search: &Search,
    ) -> Result<Text, Halt> {
        search.proceed()?;
        let name = source::name_of(&self.models[0]);
        let Some(items) = items else {
            return Ok(self
                .flatten(
                    self.workshop(&name, &|model| real(&model), search)?,
                    &["-g", "--keep-paths"],
                )?
                .0);
        };
        let copies =
            TempDir::new().and_then(|folder| sources.copy(items, folder.path()).map(|()| folder));
        let copies = copies.map_err(Error::refused)?;
        Ok(self
            .flatten(
                self.workshop(&name, &|model| under(copies.path(), &real(&model)), search)?,
                &[],
            )?
            .0)
    }
}
