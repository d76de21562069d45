//! The search annotations of the solve item, as phases and a start.

use std::collections::HashSet;

use super::expression::{Annotations, Expression};
use crate::model::{Choice, Phase, Pick, Var};

pub(super) struct Advice<'a> {
    pub(super) phases: Vec<Phase>,
    pub(super) start: Vec<(Var, i64)>,
    /// The names of the annotations that have no meaning here, each once.
    pub(super) ignored: Vec<&'a str>,
}

pub(super) fn advice<'a>(annotations: &Annotations<'a>) -> Advice<'a> {
    let (mut phases, mut start, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
    let calls = annotations.0.iter().rev();
    let mut pending: Vec<_> = calls.map(|(name, arguments)| (*name, &arguments[..])).collect();
    while let Some(call) = pending.pop() {
        match call {
            ("seq_search" | "warm_start_array", [Expression::List(steps)]) => {
                pending.extend(steps.iter().rev().filter_map(|step| match step {
                    Expression::Call(name, arguments) => Some((*name, &arguments[..])),
                    _ => None,
                }));
            }
            ("seq_search" | "warm_start_array", [Expression::Terms(_)]) => {}
            ("warm_start", [Expression::Terms(vars), Expression::Terms(values)]) => {
                start.extend(
                    vars.iter()
                        .zip(values.iter())
                        .filter_map(|(&var, value)| Some((var, value.constant()?))),
                );
            }
            (
                "int_search" | "bool_search",
                [
                    Expression::Terms(vars),
                    Expression::Call(selection, _),
                    Expression::Call(value, _),
                    exploration @ ..,
                ],
            ) => {
                let (pick, choice) = (pick(selection), choice(value));
                ignored.extend(pick.is_none().then_some(selection));
                ignored.extend(choice.is_none().then_some(value));
                ignored.extend(exploration.iter().filter_map(|way| match way {
                    Expression::Call(name, _) if *name != "complete" => Some(name),
                    _ => None,
                }));
                let (pick, choice) =
                    (pick.unwrap_or(Pick::Weighted), choice.unwrap_or(Choice::Min));
                phases.push(Phase { vars: vars.to_vec(), pick, choice });
            }
            (name, _) => ignored.push(name),
        }
    }
    let mut seen = HashSet::new();
    ignored.retain(|&name| seen.insert(name));
    Advice { phases, start, ignored }
}

/// Whether the annotation of a variable or a constraint is advice that is not taken. The others are
/// followed, or say what is done anyway, or are the compiler's own notes.
pub(super) fn is_unheeded(name: &str) -> bool {
    const PREFIXES: [&str; 8] =
        ["bounds", "ctx_", "domain", "is_", "mzn_", "no_", "output", "promise_"];
    const NAMES: [&str; 10] = [
        "add_to_output",
        "cache_result",
        "computed_domain",
        "constraint_name",
        "defines_var",
        "doc_comment",
        "empty_annotation",
        "expression_name",
        "maybe_partial",
        "var_is_introduced",
    ];
    !(NAMES.contains(&name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix)))
}

/// Annotations are advice, so the nearest strategy stands in for one that we lack.
fn pick(name: &str) -> Option<Pick> {
    Some(match name {
        "input_order" => Pick::InputOrder,
        "first_fail" | "most_constrained" => Pick::FirstFail,
        "anti_first_fail" => Pick::AntiFirstFail,
        "smallest" => Pick::Smallest,
        "largest" => Pick::Largest,
        "max_regret" => Pick::MaxRegret,
        "dom_w_deg" | "occurrence" | "impact" => Pick::Weighted,
        _ => return None,
    })
}

fn choice(name: &str) -> Option<Choice> {
    Some(match name {
        "indomain" | "indomain_min" | "outdomain_max" => Choice::Min,
        "indomain_max" | "outdomain_min" => Choice::Max,
        "indomain_median" | "indomain_middle" => Choice::Median,
        "indomain_random" | "outdomain_random" | "outdomain_median" => Choice::Random,
        "indomain_split" | "indomain_split_random" | "indomain_interval" => Choice::Split,
        "indomain_reverse_split" => Choice::ReverseSplit,
        _ => return None,
    })
}
