//! Specs with `[[series]]`: names, grids of their own, and shared seeds.

use std::collections::HashSet;

use crate::experiments::runs;
use crate::support::Sandbox;

const SPEC: &str = r#"
runs = 6
grid = { n = [10, 20], steps = [999] }
[[series]]
name = "Repair"
command = "solve queens {n} --method repair --max-steps {steps}"
grid = { n = [10, 20, 500] }
[[series]]
name = "Tree"
command = "solve queens random:n={n},given={given},seed={seed} --method backtrack --shuffle"
time_limit = "60s"
grid = { given = 1 }
"#;

fn with_spec(spec: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("spec.toml", spec);
    sandbox
}

#[test]
fn a_series_overrides_the_grid_and_meets_the_seeds_of_the_others() {
    let sandbox = with_spec(SPEC);
    sandbox.output("experiment spec.toml -o out");
    let cell = |cell: &std::collections::HashMap<_, String>| {
        ["series", "n", "given"].map(|column| cell[column].as_str()).join(" ")
    };
    let cells: Vec<_> = sandbox.table("out/summary.csv").iter().map(cell).collect();
    assert_eq!(cells, ["Repair 10 ", "Repair 20 ", "Repair 500 ", "Tree 10 1", "Tree 20 1"]);
    let runs = runs(&sandbox, "out");
    let seeds: HashSet<(_, i32)> =
        runs.iter().map(|run| (&run["run"], run["seed"].parse().unwrap())).collect();
    assert_eq!(seeds.len(), 6);
    assert_eq!(seeds.iter().map(|(_, seed)| seed).collect::<HashSet<_>>().len(), 6);
    for run in runs.iter().filter(|run| run["status"] == "solved").step_by(4) {
        let replayed = sandbox.json(run["replay"].strip_prefix("queenside ").unwrap(), 0);
        for counter in ["steps", "nodes"] {
            assert_eq!(replayed["stats"][counter].to_string(), run[counter]);
        }
    }
}

#[test]
fn series_can_be_renamed_and_added_and_may_overlap() {
    let sandbox = with_spec(SPEC);
    sandbox.output("experiment spec.toml -o out");
    let again =
        "[[series]]\nname = 'Again'\ncommand = 'solve queens {n} --method repair --max-steps 999'";
    sandbox.write("spec.toml", SPEC.replace("Repair", "Ours") + again);
    assert!(
        sandbox.run("experiment spec.toml -o out").exits(0).err.contains("has 30 runs already")
    );
    let runs = runs(&sandbox, "out");
    assert_eq!([&runs[0]["series"], &runs[41]["series"]], ["Ours", "Again"]);
    assert!((0..12).all(|run| runs[run]["steps"] == runs[30 + run]["steps"]));
    sandbox.write(
        "spec.toml",
        "runs = 6\ncommand = 'solve queens 10 --method repair --max-steps 999'",
    );
    sandbox.refuses("experiment spec.toml -o out", "their seeds differ");
}

#[test]
fn a_faulty_series_is_refused_by_name() {
    for (old, new, cause) in [
        ("runs = 6", "runs = 6\ncommand = 'count queens 4'", "both a `command` and [[series]]"),
        ("runs = 6", "runs = 6\nx = 'size'", "x is 'size', which is no key"),
        ("name = \"Tree\"", "", "line 8"),
        ("Tree", "Repair", "two series are named 'Repair'"),
        ("Tree", " ", "empty name"),
        ("given = 1", "given = 1, spare = 2", "series 'Tree': it does not use its grid's 'spare'"),
        ("{steps}", "{given}", "series 'Repair': the grid has no key for {given}"),
        ("[10, 20, 500]", "[10, 10]", "the same command"),
        ("60s", "soon", "time_limit: 'soon'"),
        ("time_limit", "verify", "`verify` is for a `program`"),
        ("time_limit", "program", "either a `command` or a `program`"),
    ] {
        let sandbox = with_spec(&SPEC.replace(old, new));
        sandbox.refuses("experiment spec.toml -o out", cause);
        assert!(!sandbox.path("out").exists());
    }
}
