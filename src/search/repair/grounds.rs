//! Why local search took a move or left it, in words.

use crate::human::grouped;
use crate::search::story::{Kind, Story};

/// How a step chose among the moves on offer.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// One of so many with the least price.
    Cheapest {
        ties: usize,
    },
    Noise,
    Annealing {
        temperature: f64,
        is_accepted: bool,
    },
}

fn on_offer(has_tabu: bool) -> &'static str {
    if has_tabu { "on offer that tabu allows" } else { "on offer" }
}

/// The story of a step that found nothing to choose, with the landscape's own reason if it has one.
pub(super) fn of_impasse(reason: Option<String>, has_tabu: bool) -> Story {
    let reason = reason.unwrap_or_else(|| format!("there is none {}", on_offer(has_tabu)));
    Story::new(Kind::Stayed, "no move".into(), reason)
}

/// The story of a step that chose `action` at a price.
pub(super) fn of_move(action: String, price: i64, rule: Rule, has_tabu: bool) -> Story {
    let allowed = on_offer(has_tabu);
    let slope = match price {
        ..0 => format!("downhill by {}", grouped(-price)),
        0 => "sideways".to_owned(),
        _ => format!("uphill by {}", grouped(price)),
    };
    let reason = match rule {
        Rule::Cheapest { ties: ..=1 } => format!("{slope}, a best move {allowed}"),
        Rule::Cheapest { ties } => {
            format!("{slope}, drawn from the {} best moves {allowed}", grouped(ties))
        }
        Rule::Noise => format!("{slope}, but noise takes a random move at any price"),
        Rule::Annealing { .. } if price <= 0 => format!("{slope}, which annealing always takes"),
        Rule::Annealing { temperature, is_accepted } => {
            let chance = match 100.0 * libm::exp(-price as f64 / temperature) {
                _ if temperature == 0.0 => "no chance".to_owned(),
                ..1.0 => "a chance under 1%".to_owned(),
                percent => format!("a chance of {percent:.0}%"),
            };
            let fate = if is_accepted { "taken" } else { "refused" };
            format!("{slope} and {fate}: it had {chance} at temperature {temperature:.2}")
        }
    };
    let is_refused = matches!(rule, Rule::Annealing { is_accepted: false, .. });
    Story::new(if is_refused { Kind::Stayed } else { Kind::Moved }, action, reason)
}

/// The story of a start, after an attempt that had so many steps if there was one.
pub(super) fn of_start(last_attempt: Option<u64>) -> Story {
    let (action, reason) = match last_attempt {
        None => ("start", String::new()),
        Some(1) => ("restart", "the last attempt has had its one step".to_owned()),
        Some(steps) => {
            ("restart", format!("the last attempt has had its {} steps", grouped(steps)))
        }
    };
    Story::new(Kind::Started, action.into(), reason)
}
