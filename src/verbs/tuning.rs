//! The settings that tune one kind of search, which `solve` refuses where it would ignore them.

use crate::error::Error;
use crate::human::{grouped, listed};
use crate::search::{Method, Restarts, Search};

const LONGEST_TABU: u64 = 10_000;

/// Refuses a setting that is out of range, or that `method` does not take among the `offered` ones.
pub(crate) fn admit(search: &Search, method: Method, offered: &[Method]) -> Result<(), Error> {
    let flaw = out_of_range(search)
        .or_else(|| idle_policy(search, method))
        .or_else(|| idle_restarts(search, method, offered));
    flaw.map_or(Ok(()), |flaw| Err(Error::Refused(flaw)))
}

fn out_of_range(search: &Search) -> Option<String> {
    if !(0.0..=1.0).contains(&search.noise) {
        Some("--noise is a probability from 0 to 1, such as 0.05".to_owned())
    } else if search.tabu > Some(LONGEST_TABU) {
        Some(format!("--tabu is too long: the limit is {} steps", grouped(LONGEST_TABU)))
    } else {
        let is_odd = search.temperature.is_some_and(|own| !(0.0..f64::INFINITY).contains(&own));
        is_odd.then(|| "--temperature is 0 or more, such as 0.2".to_owned())
    }
}

fn idle_policy(search: &Search, method: Method) -> Option<String> {
    let policies = [
        ("noise", search.noise > 0.0, Method::LOCAL),
        ("tabu", search.tabu.is_some(), Method::LOCAL),
        ("temperature", search.temperature.is_some(), &[Method::Anneal]),
    ];
    let (name, _, takers) =
        policies.into_iter().find(|(_, is_set, takers)| *is_set && !takers.contains(&method))?;
    Some(format!(
        "--{name} does not apply to the method {method}; it needs --method {}",
        listed(takers, "or")
    ))
}

/// Every method obeys [`Restarts::Never`].
fn idle_restarts(search: &Search, method: Method, offered: &[Method]) -> Option<String> {
    let is_local =
        method.is_local() || (method == Method::Auto && offered.contains(&Method::Repair));
    match search.restarts? {
        Restarts::Never => None,
        _ if is_local || search.shuffle => None,
        _ if method.is_tree() => {
            Some("--restarts needs --shuffle, or every attempt would be the same".to_owned())
        }
        _ => Some(format!("--restarts does not apply to the method {method} here")),
    }
}
