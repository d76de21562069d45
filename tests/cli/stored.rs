//! What earlier releases wrote must keep opening. The samples in `tests/stored/` never change.

use crate::experiments::runs;
use crate::support::Sandbox;

const V1: &str = "tests/stored/v1";
const V2: &str = "tests/stored/v2";
const V3: &str = "tests/stored/v3";
const V4: &str = "tests/stored/v4";

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    sandbox.copy(V1);
    sandbox
}

#[test]
fn a_board_verifies() {
    with_samples().output(&format!("verify queens 100 --solution {V1}/board.txt"));
}

/// Each sample is one shard of two. The other is made now, so the units must still be the same.
#[test]
fn shards_merge_with_those_of_this_release() {
    let sandbox = with_samples();
    let samples = sandbox.table(&format!("{V1}/shards.csv"));
    assert!(samples.len() >= 9);
    for sample in samples {
        let (file, problem) = (&sample["file"], &sample["problem"]);
        let method = if file == "given.json" { "--method backtrack" } else { "" };
        let other = sandbox.output(&format!("count {problem} {method} --shard 2/2"));
        let merged = sandbox.pipe(&other, &format!("merge {V1}/{file} -")).exits(0);
        assert_eq!(merged.out.trim(), sample["count"], "{problem}");
    }
}

#[test]
fn a_shard_of_the_faster_counter_names_the_method_that_suits_a_released_one() {
    let sandbox = with_samples();
    sandbox.write("new.json", sandbox.output("count queens 10 --given 1,2 --shard 2/2"));
    sandbox.refuses(&format!("merge {V1}/given.json new.json"), "with --method backtrack");
    sandbox.copy(V2);
    assert_eq!(sandbox.output(&format!("merge {V2}/given-shard.json new.json")), "48\n");
}

#[test]
fn an_unfinished_checkpoint_is_finished() {
    let finished =
        with_samples().run(&format!("count queens 14 --checkpoint {V1}/checkpoint.json")).exits(0);
    assert!(finished.out == "365596\n" && finished.err.contains("going on from"), "{finished:?}");
}

#[test]
fn an_unfinished_experiment_keeps_its_records_and_its_seeds() {
    let sandbox = with_samples();
    let resumed = sandbox.run(&format!("experiment {V1}/spec.toml -o {V1}/experiment")).exits(0);
    assert!(resumed.err.contains("has 4 runs already"), "{resumed:?}");
    sandbox.output(&format!("experiment {V1}/spec.toml -o fresh"));
    let seeds =
        |folder| runs(&sandbox, folder).iter().map(|run| run["seed"].clone()).collect::<Vec<_>>();
    assert_eq!(seeds(&format!("{V1}/experiment")), seeds("fresh"));
}

#[test]
fn parts_with_a_fingerprint_merge_and_go_on() {
    let sandbox = Sandbox::new();
    sandbox.copy(V2);
    let other = sandbox.output("count queens 10 --method backtrack --shard 2/2");
    assert_eq!(sandbox.pipe(&other, &format!("merge {V2}/shard.json -")).exits(0).out, "724\n");
    let resumed = sandbox
        .run(&format!("count queens 13 --blocked 1,1 --checkpoint {V2}/checkpoint.json"))
        .exits(0);
    assert!(resumed.out == "70952\n" && resumed.err.contains("going on from"), "{resumed:?}");
}

#[cfg(unix)]
#[test]
fn an_unfinished_experiment_with_series_keeps_its_records_and_its_seeds() {
    let sandbox = Sandbox::new();
    sandbox.copy(V2);
    let run = |folder| {
        sandbox.run(&format!("experiment {V2}/spec.toml -o {folder} --allow-programs")).exits(0)
    };
    let stored = format!("{V2}/experiment");
    assert!(run(stored.as_str()).err.contains("has 8 runs already"));
    run("fresh");
    let outcomes = |folder| {
        runs(&sandbox, folder)
            .iter()
            .map(|run| format!("{} {}", run["seed"], run["status"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(outcomes(stored.as_str()), outcomes("fresh"));
}

#[test]
fn a_released_checkpoint_of_a_blocked_board_keeps_its_tree() {
    let line = format!("count queens 13 --blocked 1,1 --checkpoint {V1}/blocked-checkpoint.json");
    for method in ["auto", "backtrack"] {
        let resumed = with_samples().run(&format!("{line} --method {method}")).exits(0);
        assert!(resumed.out == "70952\n" && resumed.err.contains("going on from"), "{resumed:?}");
    }
}

/// The sample holds the hash of its machine's `sh`, so no other machine can go on with it.
#[test]
fn an_experiment_that_watches_its_files_merges_and_knows_its_script() {
    let sandbox = Sandbox::new();
    sandbox.copy(V3);
    sandbox.output(&format!("merge {V3}/experiment -o merged"));
    assert_eq!(runs(&sandbox, "merged").len(), 2);
    #[cfg(unix)]
    {
        sandbox.write(&format!("{V3}/board.sh"), "exit 1");
        let line = format!("experiment {V3}/spec.toml -o {V3}/experiment --allow-programs");
        sandbox.refuses(&line, "board.sh has changed");
    }
}

#[test]
fn an_optimisation_keeps_its_improvements_and_one_from_before_has_none() {
    let sandbox = Sandbox::new();
    sandbox.copy(V4);
    sandbox.output(&format!("merge {V4}/experiment -o merged"));
    assert!(sandbox.table("merged/improvements.csv").len() > runs(&sandbox, "merged").len());
    assert_eq!(sandbox.table("merged/ranking.csv")[0]["method"], "repair");

    sandbox.write(&format!("{V4}/from-format-3/ranking.csv"), "my own");
    sandbox.output(&format!("experiment {V4}/spec.toml -o {V4}/from-format-3"));
    assert_eq!(sandbox.read(&format!("{V4}/from-format-3/earlier-1/ranking.csv")), "my own");
    let runs = runs(&sandbox, &format!("{V4}/from-format-3"));
    let judged = runs.iter().map(|run| (run["best"].is_empty(), run["gap_to_best"].is_empty()));
    assert!(judged.eq([(false, true), (false, false)].repeat(2)));
}

#[test]
fn the_runs_of_a_function_go_on_under_its_fingerprint() {
    use queenside::experiment::{Experiment, Record};

    let sandbox = Sandbox::new();
    sandbox.copy(V3);
    let values = vec![("ring".to_owned(), "4 edges".to_owned())];
    let experiment = Experiment::new("Stored", 3).fingerprinted_grid("g", values).fingerprint("f");
    let folder = sandbox.path(&format!("{V3}/function"));
    let results = experiment
        .run(folder, &queenside::Search::new(), |_, _| Ok(Record::default().with("value", 2.0)));
    assert_eq!(results.unwrap().runs().column("value"), Ok(vec![Some(1), Some(1), Some(2)]));
}
