//! What is said about a match, or about the lack of one.

use serde_json::{Value, json};

use super::instance::SubsetInstance;
use crate::cli::instance::{Findings, Objective};
use crate::draw::table::table;
use crate::human::{counted, listed, printable};
use crate::problems::subset::{Decimal, Neighbours, Obstacle, Optimum, Subset, Violation};
use crate::search::optimiser::Bounds;

impl SubsetInstance {
    pub(super) fn money(&self, units: i128) -> Decimal {
        Decimal { units, scale: self.amounts.scale() }.trimmed(self.decimals)
    }

    fn distance(&self, units: u128) -> String {
        let spelled = |_| Decimal::spell(units, self.amounts.scale());
        units.try_into().map_or_else(spelled, |units| self.money(units).to_string())
    }

    /// With both objectives it is the size, once the distance is settled.
    pub(super) fn objective(&self, optimum: &Optimum) -> Option<Objective> {
        let of = |bounds: Bounds<u128>, unit, value: &dyn Fn(u128) -> Value| Objective {
            best: value(bounds.best()),
            bound: value(bounds.bound()),
            unit,
            stop: bounds.stop(),
        };
        Some(match optimum.size {
            Some(size) => of(size, "amounts used", &|size| json!(size as u64)),
            None => of(optimum.distance?, "distance from the target", &|units| {
                self.distance(units).into()
            }),
        })
    }

    pub(super) fn about_match(&self, subset: &Subset, is_only: Option<bool>) -> Findings {
        let (sum, target) = (self.amounts.sum(subset), self.request.target);
        let mut remark =
            format!("{} with a total of {}", counted(subset.len(), "amount"), self.money(sum));
        if sum != target {
            let side = if sum < target { "below" } else { "above" };
            remark += &format!(", {} {side} the target", self.distance(sum.abs_diff(target)));
        }
        let as_good = if self.request.closest || self.request.fewest { " that good" } else { "" };
        let uniqueness = match is_only {
            Some(true) => format!("it is the only match{as_good}"),
            Some(false) => format!(
                "it is not the only match{as_good}; count says how many there are, and list shows them"
            ),
            None => "did not look for other matches; count does".to_owned(),
        };
        Findings {
            fields: vec![("total", self.money(sum).to_string().into()), ("unique", is_only.into())],
            remarks: vec![remark, uniqueness],
        }
    }

    pub(super) fn why_none(&self, obstacle: Option<Obstacle>) -> String {
        let most = || counted(self.request.most, "amount");
        match obstacle {
            Some(Obstacle::Divisor(divisor)) => {
                format!(
                    "every amount that could take part is a multiple of {}",
                    self.money(divisor)
                )
            }
            Some(Obstacle::Size) => format!("a match would take more than {}", most()),
            _ if self.request.most < self.ledger.rows.len() => {
                format!("no subset of at most {} matches", most())
            }
            _ => "no subset matches".to_owned(),
        }
    }

    pub(super) fn about_neighbours(&self, neighbours: Option<Neighbours>) -> Findings {
        let Some(Neighbours { below, above }) = neighbours else {
            let remark = "did not look for the closest sums; --closest does".to_owned();
            return Findings { fields: Vec::new(), remarks: vec![remark] };
        };
        let [below, above] = [below, above].map(|sum| Some(self.money(sum?).to_string()));
        let sides = [(&below, "below"), (&above, "above")];
        let named = listed(
            sides.iter().filter_map(|(sum, side)| Some(format!("{} {side}", sum.as_ref()?))),
            "and",
        );
        Findings {
            fields: vec![("closest", json!({ "below": below, "above": above }))],
            remarks: (!named.is_empty())
                .then(|| format!("closest sums: {named}; --closest shows the rows"))
                .into_iter()
                .collect(),
        }
    }

    pub(super) fn explain(&self, violation: Violation, subset: &Subset) -> String {
        match violation {
            Violation::Empty => "it has no items, and the empty set is never a solution".to_owned(),
            Violation::Unknown(item) => format!("there is no item {}", u64::from(item) + 1),
            Violation::Repeated(item) => format!("item {} is used twice", item + 1),
            Violation::TooMany => format!(
                "it has {}, and --max-size is {}",
                counted(subset.len(), "item"),
                self.request.most
            ),
            Violation::Sum(sum) => format!(
                "it adds up to {}, and the target is {}",
                self.money(sum),
                self.money(self.request.target)
            ),
        }
    }

    /// The matched rows and their total, for a terminal.
    pub(super) fn table(&self, subset: &Subset, width: usize) -> String {
        let has_lines = self.ledger.rows[0].line.is_some();
        let total = self.money(self.amounts.sum(subset)).to_string();
        let room = width.saturating_sub(total.len() + 14).max(10);
        let row = |&item: &u32| {
            let row = &self.ledger.rows[item as usize];
            let label = row.label.split_whitespace().collect::<Vec<_>>().join(" ");
            let label = console::truncate_str(&printable(&label), room, "…").into_owned();
            let amount = self.money(self.amounts.values()[item as usize]).to_string();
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
}
