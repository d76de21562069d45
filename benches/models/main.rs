//! MiniZinc models on one thread, beside Gecode and CP-SAT. It needs Debian's `minizinc`.
//!
//! `cargo bench --bench models -- SUITE [LIST.csv | COUNT] [SECONDS] [METHOD]`
//!
//! SUITE is a checkout of github.com/MiniZinc/minizinc-benchmarks or mzn-challenge. A list has the columns `model`
//! and `data`, with paths in the suite. Otherwise COUNT families, or all, give their middle instance by size.
//! The variable `CP_SAT` has the words that name that solver to MiniZinc, with any flags of its own.

mod instances;
mod solver;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;

use instances::{listed, sampled};
use solver::{Attempt, Solver, gecode};
use support::{Spread, arguments, heading, queenside};

const NAMES: [&str; 3] = ["queenside", "Gecode", "CP-SAT"];
/// The shares of the time at which gaps are taken. The last has room for a solver's own start and end.
const MOMENTS: [(&str, f64); 3] =
    [("a tenth", 0.1), ("a third", 1.0 / 3.0), ("all", f64::INFINITY)];

/// The sign of an instance's objective, and what each solver made of it.
type Race = (i64, [Attempt; 3]);

fn main() {
    let arguments = arguments();
    let Some(suite) = arguments.first().map(Path::new) else {
        return eprintln!(
            "usage: cargo bench --bench models -- SUITE [LIST.csv | COUNT] [SECONDS] [METHOD]"
        );
    };
    let instances = match arguments.get(1).map(|word| word.parse().map_err(|_| word)) {
        Some(Err(list)) => listed(suite, list),
        count => sampled(suite, count.and_then(Result::ok).unwrap_or(usize::MAX)),
    };
    let seconds = arguments.get(2).map_or(10, |word| word.parse().expect("whole seconds"));
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let (folder, method) = (scratch.path(), arguments.get(3).map_or("auto", String::as_str));
    queenside(&format!("minizinc '{}'", folder.display()));
    let cp_sat = std::env::var("CP_SAT").unwrap_or("cp-sat".into());
    let solvers = [
        vec![folder.join("queenside.msc").display().to_string(), "--method".into(), method.into()],
        vec![gecode(folder).display().to_string()],
        shlex::split(&cp_sat).expect("well-quoted words in CP_SAT"),
    ]
    .map(Solver);

    let mut races = Vec::new();
    heading(&[&["Instance"], &NAMES[..], &["Steps of repair a second"]].concat());
    for instance in instances {
        let name = instance[instance.len() - 1]
            .strip_prefix(suite)
            .expect("a path in the suite")
            .display();
        let Some(sign) = solvers[0].goal(&instance) else {
            println!("| {name} | does not compile | | | |");
            continue;
        };
        let attempts = solvers.each_ref().map(|solver| solver.attempt(&instance, seconds));
        let (results, ours) = (attempts.each_ref().map(|it| it.describe(sign)), &attempts[0]);
        println!(
            "| {name} | {} | {:.0} |",
            results.join(" | "),
            ours.steps_a_second.unwrap_or(0.0)
        );
        let is_beaten = attempts.iter().any(|it| last(it, sign) < last(ours, sign));
        assert!(!(ours.is_complete && is_beaten), "{name}: a false proof");
        if let Some(solution) = &ours.solution {
            let data = folder.join("solution.dzn");
            fs::write(&data, solution).expect("a scratch file");
            let check = solvers[1].attempt(&[instance.clone(), vec![data]].concat(), seconds);
            assert!(
                check.solution.is_some() || !check.is_complete,
                "{name}: Gecode rejects our solution"
            );
        }
        races.push((sign, attempts));
    }
    summarise(&races, seconds as f64);
}

/// The cost at the end. A proof that there is no solution is as good as can be.
fn last(attempt: &Attempt, sign: i64) -> i64 {
    if attempt.is_complete && attempt.solution.is_none() {
        i64::MIN
    } else {
        attempt.cost(sign, f64::INFINITY)
    }
}

/// Berthold's primal gap to the best that any solver found, which is 1 without a solution.
fn gap((sign, attempts): &Race, side: usize, seconds: f64) -> Option<f64> {
    let best = attempts.iter().map(|it| it.cost(*sign, f64::INFINITY)).min()?;
    let own = attempts[side].cost(*sign, seconds);
    let size = own.unsigned_abs().max(best.unsigned_abs()).max(1);
    let gap =
        if own == i64::MAX { 1.0 } else { (own.abs_diff(best) as f64 / size as f64).min(1.0) };
    (*sign != 0 && best < i64::MAX).then_some(gap)
}

fn summarise(races: &[Race], seconds: f64) {
    heading(&[&[format!("Of {}", races.len()).as_str()], &NAMES[..]].concat());
    let row = |name: &str, figure: &dyn Fn(usize) -> String| {
        println!("| {name} | {} |", [0, 1, 2].map(figure).join(" | "))
    };
    let count = |name: &str, is_counted: &dyn Fn(&Attempt, &Attempt, i64) -> bool| {
        row(name, &|side| {
            races
                .iter()
                .filter(|(sign, all)| is_counted(&all[side], &all[0], *sign))
                .count()
                .to_string()
        });
    };
    count("Answered", &|own, _, sign| last(own, sign) < i64::MAX);
    count("Proved", &|own, _, _| own.is_complete);
    count("Worse than queenside", &|own, ours, sign| last(own, sign) > last(ours, sign));
    count("Better than queenside", &|own, ours, sign| last(own, sign) < last(ours, sign));
    for (name, share) in MOMENTS {
        row(&format!("Mean gap after {name} of the time"), &|side| {
            let gaps: Vec<_> =
                races.iter().filter_map(|race| gap(race, side, share * seconds)).collect();
            format!("{:.0}%", 100.0 * gaps.iter().sum::<f64>() / gaps.len().max(1) as f64)
        });
    }
    let paces: Vec<_> =
        races.iter().filter_map(|(_, all)| all[0].steps_a_second).filter(|&it| it > 0.0).collect();
    if !paces.is_empty() {
        println!("\nSteps of repair a second: {}", Spread::from_iter(paces));
    }
}
