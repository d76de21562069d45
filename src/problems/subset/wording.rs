//! What is said about a match, or about the lack of one.

use super::objective::{Neighbours, Optimum, Request};
use super::reduced::Obstacle;
use super::{Amounts, Decimal, Subset, Violation};
use crate::human::{counted, listed};
use crate::message::{Message, Setting};
use crate::search::optimiser::Value;
use crate::verbs::{Bounds, Detail};

const SIZE: &str = "amounts used";
const DISTANCE: &str = "distance from the target";

pub(super) struct Wording<'a> {
    pub(super) amounts: &'a Amounts,
    pub(super) request: Request,
    /// How many decimals a sum is shown with, at least.
    pub(super) decimals: u32,
}

impl Wording<'_> {
    pub(super) fn money(&self, units: i128) -> Decimal {
        Decimal { units, scale: self.amounts.scale }.trimmed(self.decimals)
    }

    fn distance(&self, units: u128) -> String {
        let spelled = |_| Decimal::spell(units, self.amounts.scale);
        units.try_into().map_or_else(spelled, |units| self.money(units).to_string())
    }

    /// With both objectives they are of the size, once the distance is settled.
    pub(super) fn bounds(&self, optimum: &Optimum) -> Option<Bounds> {
        if let Some(size) = optimum.size {
            return Some(Bounds::new(size, SIZE));
        }
        let distance = optimum.distance?;
        let written = Some([distance.best(), distance.bound()].map(|units| self.distance(units)));
        Some(Bounds { written, ..Bounds::new(distance, DISTANCE) })
    }

    /// That of the last objective.
    pub(super) fn value(&self, subset: &Subset) -> Bounds {
        if self.request.fewest {
            return Bounds::between(subset.len() as i128, None, SIZE);
        }
        let distance = self.amounts.sum(subset).abs_diff(self.request.target);
        let written = Some([distance, 0].map(|units| self.distance(units)));
        Bounds { written, ..Bounds::between(distance.widened(), None, DISTANCE) }
    }

    pub(super) fn about_match(&self, subset: &Subset, is_only: Option<bool>) -> Vec<Detail> {
        let (sum, Request { target, closest, fewest, .. }) =
            (self.amounts.sum(subset), self.request);
        let (total, distance) = (self.money(sum).to_string(), self.distance(sum.abs_diff(target)));
        let mut remark = format!("{} with a total of {total}", counted(subset.len(), "amount"));
        if sum != target {
            remark += &format!(
                ", {distance} {} the target",
                if sum < target { "below" } else { "above" }
            );
        }
        let as_good = if closest || fewest { " that good" } else { "" };
        let uniqueness = match is_only {
            Some(true) => format!("it is the only match{as_good}"),
            Some(false) => format!(
                "it is not the only match{as_good}; count says how many there are, and list shows them"
            ),
            None => "did not look for other matches; count does".to_owned(),
        };
        let mut details = vec![Detail::Total(total), Detail::Unique(is_only)];
        details.extend(closest.then_some(Detail::Distance(distance)));
        details.extend([remark, uniqueness].map(Detail::Remark));
        details
    }

    pub(super) fn about_neighbours(&self, neighbours: Option<Neighbours>) -> Vec<Detail> {
        let advice =
            |words| Detail::Advice(Message::from(words).see(Setting::CLOSEST.switched(true)));
        let Some(Neighbours { below, above }) = neighbours else {
            return vec![advice("did not look for the closest sums".to_owned())];
        };
        let [below, above] = [below, above].map(|sum| Some(self.money(sum?).to_string()));
        let sides = [(&below, "below"), (&above, "above")];
        let named = listed(
            sides.iter().filter_map(|(sum, side)| Some(format!("{} {side}", sum.as_ref()?))),
            "and",
        );
        let remark =
            (!named.is_empty()).then(|| format!("closest sums: {named}; their rows can be shown"));
        [Detail::Closest { below, above }].into_iter().chain(remark.map(advice)).collect()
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
            _ if self.request.most < self.amounts.values().len() => {
                format!("no subset of at most {} matches", most())
            }
            _ => "no subset matches".to_owned(),
        }
    }

    pub(super) fn explain(&self, violation: Violation, subset: &Subset) -> String {
        match violation {
            Violation::Empty => "it has no items, and the empty set is never a solution".to_owned(),
            Violation::Unknown(item) => format!("there is no item {}", u64::from(item) + 1),
            Violation::Repeated(item) => format!("item {} is used twice", item + 1),
            Violation::TooMany => format!(
                "it has {}, and the largest size allowed is {}",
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
}
