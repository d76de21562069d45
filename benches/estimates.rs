//! How close the estimator comes in 20 s, how good its times are, and what long counts would take.

mod support;

use serde_json::Value;
use support::{heading, queenside};

/// Q(27) is exact (OEIS A000170). Q(50) is the figure that long runs of stochastic enumeration agree on.
const KNOWN: [(u32, f64); 2] = [(27, 234_907_967_154_122_528.0), (50, 2.44e44)];

fn main() {
    heading(&["Solutions, in 20 s", "Estimate", "Standard error", "Off by"]);
    for (n, known) in KNOWN {
        let options = "--method backtrack --width 10000 --probes 1e9 --time-limit 20s";
        let solutions = &estimate(&format!("queens {n} {options}"))["solutions"];
        let (mean, error) = (number(&solutions["mean"]), solutions["relative_error"].as_f64());
        let (error, off) = (100.0 * error.expect("an error"), 100.0 * (mean / known - 1.0));
        println!("| {n} queens | {mean:.4e} | {error:.2}% | {off:+.2}% |");
    }

    heading(&["Time on one thread", "Predicted", "Measured", "Ratio"]);
    let tree = "queens 14 --method textbook --threads 1";
    prediction("The textbook tree of 14 queens", number(&estimate(tree)["seconds"]["mean"]), tree);
    prediction("`count queens 19`", 3600.0 * core_hours(19), "queens 19 --threads 1");

    heading(&["Queens", "Core-hours"]);
    (20..=27).for_each(|n| println!("| {n} | {:.2e} |", core_hours(n)));
}

fn estimate(problem: &str) -> Value {
    queenside(&format!("estimate {problem} --json")).json()["estimate"].take()
}

fn number(text: &Value) -> f64 {
    text.as_str().and_then(|text| text.parse().ok()).expect("a number")
}

fn prediction(name: &str, predicted: f64, problem: &str) {
    let measured = queenside(&format!("count {problem}")).seconds;
    println!("| {name} | {predicted:.2} s | {measured:.2} s | {:.2} |", predicted / measured);
}

/// The mean of several forecasts, since each samples for only a moment.
fn core_hours(n: u32) -> f64 {
    const SEEDS: u32 = 8;
    let forecast = |seed| {
        number(&estimate(&format!("queens {n} --probes 20 --seed {seed}"))["count_core_hours"])
    };
    (0..SEEDS).map(forecast).sum::<f64>() / f64::from(SEEDS)
}
