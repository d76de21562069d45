//! Exact cover as the verbs see it.

use super::named::ExactCover;
use super::{Bounds, Numbers, Violation};
use crate::human::{counted, quoted};
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{Answer, Problem, Solvable, Verdict, memory};

impl ExactCover {
    pub(crate) fn name(&self, item: u32) -> String {
        quoted(self.items.name(item))
    }

    fn explain(&self, violation: Violation) -> String {
        match violation {
            Violation::Unknown { option } => format!(
                "there is no option {}: they run from 1 to {}",
                option.wrapping_add(1),
                self.cover.options().len()
            ),
            Violation::Repeated { option } => {
                format!("option {} is chosen twice", option.wrapping_add(1))
            }
            Violation::Idle { option } => format!("option {} has no primary item", option + 1),
            Violation::Clash { options: [first, second], item } => format!(
                "options {} and {} share the item {} without agreeing on a colour",
                first + 1,
                second + 1,
                self.name(item)
            ),
            Violation::Miscovered { item, times } => format!(
                "the item {} is covered {}, and needs {}",
                self.name(item),
                counted(times, "time"),
                self.demand(item)
            ),
        }
    }

    fn demand(&self, item: u32) -> String {
        match self.cover.bounds()[item as usize] {
            Bounds { least, most } if least == most => format!("exactly {least}"),
            Bounds { least, most } => format!("from {least} to {most}"),
        }
    }

    /// Names an item that has fewer options than it needs.
    fn shortage(&self) -> Option<String> {
        let mut options = vec![0; self.cover.items()];
        self.cover.options().flatten().for_each(|entry| options[entry.item as usize] += 1);
        let mut items = (0..).zip(self.cover.bounds()).zip(options);
        let ((item, _), options) = items.find(|((_, bounds), options)| *options < bounds.least)?;
        Some(format!(
            "the item {} is in {}, and needs {}",
            self.name(item),
            counted(options, "option"),
            self.demand(item)
        ))
    }
}

impl Problem for ExactCover {
    type Solution = Vec<u32>;
}

impl Solvable<Vec<u32>> for ExactCover {
    const NAME: &'static str = "cover";
    const METHODS: &'static [Method] = &[Method::Backtrack];

    fn describe(&self) -> String {
        let (items, options) = (self.cover.items(), self.cover.options().len());
        format!("an exact cover of {} from {}", counted(items, "item"), counted(options, "option"))
    }

    fn solve(&self, asked: Method, meter: &mut Meter<'_>) -> Result<Answer<Vec<u32>>, Halt> {
        let (method, search) = (Method::Backtrack, meter.search);
        if let Some(shortage) = self.shortage() {
            return Ok(Answer::none(method, shortage));
        }
        let tree = self.tree(method, search)?;
        // A shuffle, a budget of nodes and a watcher all speak of the tree.
        let is_about_tree =
            search.shuffle || search.budget.nodes < u64::MAX || search.is_followed();
        if asked == Method::Auto && !is_about_tree {
            let verdict = self.cover.race(tree, meter)?;
            return Ok(Answer::of(verdict.method, Ok(verdict.solution)));
        }
        Ok(Answer::of(method, meter.charge(|search| tree.solve(search))))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Vec<u32>>, Halt> {
        let purpose = format_args!("searching on {}", counted(search.threads, "thread"));
        memory::require(self.cover.bytes_needed(search.threads), purpose)?;
        Ok(self.cover.tree(Numbers, search)?)
    }

    fn check(&self, options: &Vec<u32>, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.cover.check(options).map_err(|violation| self.explain(violation)))
    }
}
