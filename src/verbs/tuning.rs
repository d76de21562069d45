//! The settings that tune one kind of search, which `solve` refuses where it would ignore them.

use super::VerbKind;
use crate::error::Error;
use crate::human::{grouped, listed};
use crate::message::{Message, Setting};
use crate::search::{Method, Restarts, Search};

const LONGEST_TABU: u64 = 10_000;

/// Refuses a setting that is out of range, or that the method would ignore, for a problem with the `offered` ones.
pub(crate) fn admit(search: &Search, offered: &[Method]) -> Result<(), Error> {
    let method = VerbKind::Solve.in_effect(search.method, offered);
    let flaw = out_of_range(search)
        .or_else(|| idle_policy(search, method))
        .or_else(|| idle_restarts(search, method, offered));
    flaw.map_or(Ok(()), |flaw| Err(Error::Refused(flaw)))
}

fn out_of_range(search: &Search) -> Option<Message> {
    let (words, setting) = if !(0.0..=1.0).contains(&search.noise) {
        ("noise is a probability from 0 to 1, such as 0.05".to_owned(), Setting::NOISE)
    } else if search.tabu > Some(LONGEST_TABU) {
        (format!("a move is tabu for at most {} steps", grouped(LONGEST_TABU)), Setting::TABU)
    } else if search.temperature.is_some_and(|own| !(0.0..f64::INFINITY).contains(&own)) {
        ("a temperature is 0 or more, such as 0.2".to_owned(), Setting::TEMPERATURE)
    } else {
        return None;
    };
    Some(Message::new(words).see(setting))
}

fn idle_policy(search: &Search, method: Method) -> Option<Message> {
    let policies = [
        (Setting::NOISE, search.noise > 0.0, Method::LOCAL),
        (Setting::TABU, search.tabu.is_some(), Method::LOCAL),
        (Setting::TEMPERATURE, search.temperature.is_some(), &[Method::Anneal]),
    ];
    let (policy, _, takers) =
        policies.into_iter().find(|(_, is_set, takers)| *is_set && !takers.contains(&method))?;
    let (name, takers) = (policy.name, listed(takers, "or"));
    let words = format!("{name} does not apply to the method {method}; it needs {takers}");
    Some(Message::new(words).see(policy).see(Setting::METHOD))
}

/// Every method obeys [`Restarts::Never`].
fn idle_restarts(search: &Search, method: Method, offered: &[Method]) -> Option<Message> {
    let is_local =
        method.is_local() || (method == Method::Auto && offered.contains(&Method::Repair));
    let (words, setting) = match search.restarts? {
        Restarts::Never => return None,
        _ if is_local || search.shuffle => return None,
        _ if method.is_tree() => (
            "restarts need a shuffled order, or every attempt would be the same".to_owned(),
            Setting::SHUFFLE.switched(true),
        ),
        _ => (format!("restarts do not apply to the method {method} here"), Setting::RESTARTS),
    };
    Some(Message::new(words).see(setting))
}
