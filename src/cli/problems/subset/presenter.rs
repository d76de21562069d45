//! A list of amounts and a target, as the verbs see them.

use std::any::Any;
use std::borrow::Borrow;
use std::io::{self, Write};

use crate::cli::claim::{Claim, Reading};
use crate::cli::failure::Failure;
use crate::cli::findings::{plain, values};
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::draw::table::table;
use crate::formats::instances::ledger::Ledger;
use crate::human::printable;
use crate::problems::SubsetSum;
use crate::problems::subset::Subset;
use crate::search::tree::Pruning;
use crate::search::{Meter, Search};
use crate::verbs::{AnySolution, Solvable, Space};

/// A subset sum, with the rows that its amounts come from.
pub(crate) struct Matching {
    pub(super) ledger: Ledger,
    pub(super) problem: SubsetSum,
}

impl Matching {
    /// The matched rows and their total, for a terminal.
    fn table(&self, subset: &Subset, width: usize) -> String {
        let has_lines = self.ledger.rows[0].line.is_some();
        let total = self.problem.money(self.problem.amounts.sum(subset)).to_string();
        let room = width.saturating_sub(total.len() + 14).max(10);
        let row = |&item: &u32| {
            let row = &self.ledger.rows[item as usize];
            let label = row.label.split_whitespace().collect::<Vec<_>>().join(" ");
            let label = console::truncate_str(&printable(&label), room, "…").into_owned();
            let amount =
                self.problem.money(self.problem.amounts.values()[item as usize]).to_string();
            vec![row.line.unwrap_or(item as usize + 1).to_string(), label, amount]
        };
        let has_labels =
            subset.iter().any(|&item| !self.ledger.rows[item as usize].label.is_empty());
        let head = [
            if has_lines { "line" } else { "item" },
            if has_labels { "label" } else { "" },
            "amount",
        ];
        let mut rows = vec![head.map(str::to_owned).to_vec()];
        rows.extend(subset.iter().map(row));
        rows.push(vec!["total".to_owned(), String::new(), total]);
        table(&rows, 2)
    }

    /// How a match falls short of the optimum, if there is an objective and it does.
    fn shortfall(&self, subset: &Subset, search: &Search) -> Result<Option<String>, Failure> {
        let space = Space::of(&self.problem, &mut Meter::new(search))?;
        let verdict = space.problem().judge(&AnySolution::new(subset.clone()), search)?;
        Ok(space.bounds.filter(|_| verdict.is_err()).map(|bounds| {
            format!("there is a better subset ({}: {})", bounds.unit, plain(&values(&bounds)[0]))
        }))
    }
}

impl Borrow<SubsetSum> for Matching {
    fn borrow(&self) -> &SubsetSum {
        &self.problem
    }
}

impl Presenter for Matching {
    type Problem = SubsetSum;

    fn identify(&self, identity: &mut Identity) {
        let request = self.problem.request();
        let halves = |&value: &i128| [value as u64, (value >> 64) as u64];
        identity.add_numbers("amounts", self.problem.amounts.values().iter().flat_map(halves));
        identity.add("target", request.target);
        identity.add("tolerance", request.tolerance);
        identity.add("max-size", request.most.min(self.ledger.rows.len()));
        identity.add("closest", request.closest);
        identity.add("fewest", request.fewest);
        identity.add_rung("no-prune", self.problem.pruning == Pruning::LeavesOnly);
    }

    /// A typed list may be of amounts, labels or item numbers. The first reading that holds is taken.
    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Subset>, Failure> {
        let mut readings = self.ledger.read_matched(&claim.text(self.ledger.rows.len())?)?;
        let is_typed = readings.len() > 1;
        readings
            .iter_mut()
            .flat_map(|reading| &mut reading.items)
            .for_each(|items| items.sort_unstable());
        let is_wrong = |items: &Subset| self.problem.check(items, claim.search) != Ok(Ok(()));
        readings.sort_by_key(|reading| reading.items.as_ref().map(is_wrong).map_err(drop));
        let reading = readings.swap_remove(0);
        let subset = match reading.items {
            Ok(subset) => subset,
            Err(violation) => return Ok(Reading::Judged(Err(violation))),
        };
        if is_typed {
            claim.printer.note(format_args!("the solution is read as a list of {}", reading.kind));
        }
        if !is_wrong(&subset)
            && let Some(shortfall) = self.shortfall(&subset, claim.search)?
        {
            return Ok(Reading::Judged(Err(shortfall)));
        }
        Ok(Reading::Solution(subset))
    }

    fn write_line(&self, subset: &Subset, out: &mut dyn Write) -> io::Result<()> {
        self.ledger.write_terms(subset, out)?;
        write!(out, " = {}", self.problem.money(self.problem.amounts.sum(subset)))
    }

    fn write_file(&self, subset: &Subset, out: &mut dyn Write) -> io::Result<()> {
        self.ledger.write_csv(subset, out)
    }

    fn write_json(&self, subset: &Subset, out: &mut dyn Write) -> io::Result<()> {
        self.ledger.write_json(subset, out)
    }

    fn draw(&self, subset: &Subset, width: usize) -> Option<String> {
        Some(self.table(subset, width))
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        let subset = state.downcast_ref::<Subset>()?;
        let terms: Vec<String> = subset
            .iter()
            .take(width)
            .map(|&item| self.ledger.rows[item as usize].amount.to_string())
            .collect();
        let line = format!(
            "{} = {}",
            self.problem.money(self.problem.amounts.sum(subset)),
            terms.join(" + ")
        );
        Some(format!("{}\n", console::truncate_str(&line, width, "…")))
    }
}
