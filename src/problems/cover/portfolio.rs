//! One solution of a cover, by the tree in turns with repair and clause learning on a model of it.

use std::collections::BTreeMap;

use super::{Bounds, Cover};
use crate::model::{Flat, Literal, Relation, Translation, Var};
use crate::search::backtrack::Backtrack;
use crate::search::portfolio::{Contender, Effort, Verdict, race};
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Stop};

/// A larger cover is left to the tree, which needs far less memory.
const MOST_ENTRIES: usize = 2_000_000;
/// The effort of building the model, for each entry.
const BUILDING: u64 = 500;

impl Cover {
    pub(super) fn race(
        &self,
        tree: AnyTree<Vec<u32>>,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict<Vec<u32>>, Stop> {
        let (mut backtrack, cost) = (Backtrack::natural(tree), 100 + self.entries().isqrt() as u64);
        let walk = Contender::new(Method::Backtrack, move |effort, meter| {
            backtrack.spend(effort, cost, meter)
        });
        let build = || self.model();
        let translation =
            Translation::new(&build, 20 * Effort::MILLISECOND + BUILDING * self.entries() as u64);
        let read = |values: &[i64]| {
            (0..self.options().len() as u32)
                .filter(|&option| Var::nth(option).of(values) == 1)
                .collect()
        };
        let mut contenders = vec![walk.with_share(|()| 4 * Effort::MILLISECOND)];
        contenders.extend(
            translation.contenders(&read).into_iter().filter(|_| self.entries() <= MOST_ENTRIES),
        );
        race(contenders, meter)
    }

    /// The options' variables are its first.
    pub(super) fn model(&self) -> Flat {
        let mut model = Flat::new();
        let mut users = vec![Vec::new(); self.items];
        for option in self.options() {
            let var =
                model.int_var(0..=option.iter().any(|entry| self.is_primary(entry.item)).into());
            option.iter().for_each(|entry| users[entry.item as usize].push((entry.colour, var)));
        }
        for (item, users) in users.into_iter().enumerate() {
            let (mut takers, mut by_colour) = (Vec::new(), BTreeMap::<_, Vec<Literal>>::new());
            for (colour, var) in users {
                match colour {
                    Some(colour) => by_colour.entry(colour).or_default().push(var.into()),
                    None => takers.push(var),
                }
            }
            // All the options of one colour take the item once.
            for options in by_colour.into_values() {
                let is_used = model.bool_var();
                model.clause_iff(options, is_used.into());
                takers.push(is_used);
            }
            let Bounds { least, most } =
                self.bounds.get(item).copied().unwrap_or(Bounds { least: 0, most: 1 });
            let terms = || takers.iter().map(|&var| (1, var));
            if least == most {
                model.linear(terms(), Relation::Equal, least.into());
            } else {
                model.linear(terms(), Relation::AtLeast, least.into());
                model.linear(terms(), Relation::AtMost, most.into());
            }
        }
        model
    }
}
