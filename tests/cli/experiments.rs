//! Experiments: seeds, replays, resuming, shards, statistics and the report.

use std::collections::HashMap;
use std::fs;

use crate::support::Sandbox;

const STEPS: &str = "solve queens {n} --method min-conflicts --max-steps 100000";

fn spec(sandbox: &Sandbox, command: &str, runs: usize, grid: &str) {
    sandbox.write(
        "spec.toml",
        format!("seed = 5\nruns = {runs}\ncommand = {command:?}\n[grid]\n{grid}"),
    );
}

/// The lines of a folder's `runs.csv`, timings aside.
pub fn runs(sandbox: &Sandbox, folder: &str) -> Vec<HashMap<String, String>> {
    let mut runs = sandbox.table(&format!("{folder}/runs.csv"));
    runs.iter_mut().for_each(|run| run.retain(|column, _| column != "seconds"));
    runs
}

#[test]
fn records_are_the_same_on_any_threads_and_each_replays_from_anywhere() {
    let sandbox = Sandbox::new();
    sandbox.write("my board.txt", "1 1 1 1 1 1 1 1");
    let command = "solve queens 8 --method min-conflicts --from {board} {pick} --max-steps 9999";
    spec(&sandbox, command, 6, "board = ['my board.txt']\npick = ['', '--pick most-conflicted']");
    sandbox.output("experiment spec.toml -o one --threads 1");
    sandbox.output("experiment spec.toml -o three --threads 3");
    assert_eq!(runs(&sandbox, "one"), runs(&sandbox, "three"));
    for run in runs(&sandbox, "one") {
        let replayed = Sandbox::new().json(run["replay"].strip_prefix("queenside ").unwrap(), 0);
        assert_eq!(replayed["stats"]["steps"].to_string(), run["steps"]);
    }
    sandbox.write("my board.txt", "2 2 2 2 2 2 2 2");
    sandbox.refuses("experiment spec.toml -o one", "my board.txt has changed");
}

#[test]
fn a_larger_spec_extends_the_folder_and_any_other_is_refused() {
    let sandbox = Sandbox::new();
    spec(&sandbox, STEPS, 5, "n = [20]");
    sandbox.output("experiment spec.toml -o out");
    let before = sandbox.table("out/runs.csv");
    spec(&sandbox, STEPS, 8, "n = [10, 20]");
    sandbox.output("experiment spec.toml -o out");
    sandbox.output("experiment spec.toml -o fresh");
    assert_eq!(sandbox.table("out/runs.csv")[8..13], before);
    assert_eq!(runs(&sandbox, "out"), runs(&sandbox, "fresh"));
    let files =
        || ["experiment.json", "records.jsonl"].map(|file| sandbox.read(&format!("out/{file}")));
    let kept = files();
    for (runs, grid, cause) in
        [(7, "n = [10, 20]", "8 runs a cell"), (8, "n = [10, 30]", "queens 20")]
    {
        spec(&sandbox, STEPS, runs, grid);
        sandbox.refuses("experiment spec.toml -o out", cause);
    }
    assert_eq!(files(), kept);
    sandbox.write("runs.csv", "mine");
    sandbox.refuses("experiment spec.toml -o .", "has a runs.csv");
}

#[test]
fn a_journal_torn_at_any_byte_is_completed() {
    let sandbox = Sandbox::new();
    spec(&sandbox, STEPS, 4, "n = [10, 20]");
    sandbox.output("experiment spec.toml -o out");
    let (whole, journal) = (runs(&sandbox, "out"), sandbox.read("out/records.jsonl"));
    for kept in (0..journal.len()).step_by(131).chain([journal.len() - 1]) {
        sandbox.write("out/records.jsonl", &journal[..kept]);
        sandbox.output("experiment spec.toml -o out");
        assert_eq!(runs(&sandbox, "out"), whole);
        assert_eq!(sandbox.read("out/records.jsonl").lines().count(), 8);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_not_recorded_and_a_second_process_is_kept_out() {
    let sandbox = Sandbox::new();
    spec(&sandbox, "count queens {n} --time-limit 60s", 1, "n = [8, 30]");
    let has_a_record =
        || fs::metadata(sandbox.path("out/records.jsonl")).is_ok_and(|file| file.len() > 0);
    let running = sandbox.start("experiment spec.toml -o out", has_a_record);
    sandbox.refuses("experiment spec.toml -o out", "another process");
    assert!(crate::support::signal(running, libc::SIGINT).exits(130).err.contains("1 run of 2"));
    assert_eq!(sandbox.read("out/records.jsonl").lines().count(), 1);
}

#[test]
fn the_whole_spec_is_checked_before_the_first_run() {
    let sandbox = Sandbox::new();
    for (command, grid, cause) in [
        ("solve queens {size}", "n = [8]", "{size}"),
        ("solve queens 8", "n = [8]", "no command uses"),
        ("solve queens {n}", "n = [8, 'eight']", "eight"),
        ("solve queens {n}", "n = [8, 8]", "the same command"),
        ("solve queens {n}", "n = []", "empty list"),
        ("solve queens {n} --method backtrack", "n = [8, 1000000]", "at most"),
        ("solve queens 8 --method repair", "", "budget"),
        ("solve queens 8 --seed 3", "", "its own --seed"),
        ("solve queens 8 -o board.txt", "", "single run"),
        ("count queens 8 --checkpoint state", "", "by itself"),
        ("experiment spec.toml -o again", "", "take a problem"),
        ("solve queens 8 --help", "", "no search"),
        ("solve queens '8", "", "quote"),
        ("solve queens 8", "n = [8", "line 5"),
    ] {
        spec(&sandbox, command, 2, grid);
        sandbox.refuses("experiment spec.toml -o out", cause);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn cut_runs_are_neither_dropped_nor_taken_as_finished() {
    let sandbox = Sandbox::new();
    let command = "solve queens 200 --method min-conflicts --restarts none --max-steps {steps}";
    spec(&sandbox, command, 41, "steps = [20, 70, 100000]");
    assert!(sandbox.output("experiment spec.toml -o out").contains("over the cap"));
    let runs = runs(&sandbox, "out");
    for (cell, runs) in sandbox.table("out/summary.csv").iter().zip(runs.chunks(41)) {
        let solved = runs.iter().filter(|run| run["status"] == "solved");
        let mut steps: Vec<f64> = solved.map(|run| run["steps"].parse().unwrap()).collect();
        steps.sort_by(f64::total_cmp);
        let (number, total) =
            (|column: &str| cell[column].parse::<f64>().ok(), steps.iter().sum::<f64>());
        let at_the_cap = (41 - steps.len()) as f64 * number("grid.steps").unwrap();
        assert_eq!(number("solved"), Some(steps.len() as f64));
        assert_eq!(number("median_steps"), steps.get(20).copied());
        assert_eq!(number("mean_steps"), (steps.len() == 41).then_some(total / 41.0));
        assert_eq!(number("par2_steps"), Some((total + 2.0 * at_the_cap) / 41.0));
        assert_eq!(number("median_nodes"), None);
    }
}

#[test]
fn merged_shards_equal_the_unsharded_run() {
    let sandbox = Sandbox::new();
    spec(&sandbox, STEPS, 10, "n = [10, 20]");
    sandbox.output("experiment spec.toml -o whole");
    for shard in 1..=3 {
        let record = sandbox.json(&format!("experiment spec.toml -o {shard} --shard {shard}/3"), 0);
        assert!(record["status"] == "partial" && !sandbox.path("1/report.html").exists());
    }
    sandbox.refuses("merge 1 3 -o joined", "--array=2");
    sandbox.refuses("merge 1 2 3 -o 2", "it is shard 2/3");
    sandbox.refuses("merge 1 2 3", "-o DIR");
    sandbox.output("merge 3 1 2 -o joined");
    assert_eq!(runs(&sandbox, "joined"), runs(&sandbox, "whole"));
    sandbox.write("2/records.jsonl", "");
    sandbox.refuses("merge 1 2 3 -o again", "2 is unfinished");
}

#[test]
fn a_users_text_stays_text() {
    let sandbox = Sandbox::new();
    let name = "=1+<i>\u{1b}.txt";
    sandbox.write(name, "1 1 1 1 1");
    sandbox.write("plain.txt", "2 2 2 2 2");
    let command = "solve queens 5 --method min-conflicts --from {board} --max-steps 999";
    let grid = r#"grid.board = ["=1+<i>\u001b.txt", "plain.txt"]"#;
    sandbox.write("spec.toml", format!("title = '<b>'\nruns = 9\ncommand = '{command}'\n{grid}"));
    assert!(!sandbox.output("experiment spec.toml -o out").contains('\u{1b}'));
    let page = sandbox.read("out/report.html");
    assert!(!page.contains("<b>") && !page.contains("<i>") && page.contains("&lt;i&gt;"));
    assert!(sandbox.svg("out/chart-distribution-steps.svg").contains("&lt;i&gt;"));
    assert_eq!(sandbox.table("out/summary.csv")[0]["board"], format!("'{name}"));
}

#[test]
fn every_shipped_spec_runs_at_a_reduced_size() {
    let sandbox = Sandbox::new();
    sandbox.copy("experiments");
    let files =
        fs::read_dir(sandbox.path("experiments")).unwrap().map(|entry| entry.unwrap().path());
    let needs_no_compiler =
        |file: &std::path::Path| !fs::read_to_string(file).unwrap().contains(".mzn");
    let specs = files.filter(|file| file.extension().is_some_and(|end| end == "toml"));
    let specs: Vec<_> = specs.filter(|file| needs_no_compiler(file)).collect();
    assert!(specs.len() >= 5);
    for (place, file) in specs.iter().enumerate() {
        let mut spec: toml::Table = fs::read_to_string(file).unwrap().parse().unwrap();
        spec["runs"] = 2.into();
        let shorten = |grid: &mut toml::Value| {
            let lists = grid
                .as_table_mut()
                .unwrap()
                .iter_mut()
                .filter_map(|(_, values)| values.as_array_mut());
            lists
                .filter(|values| values[0].as_str().is_none())
                .for_each(|values| values.truncate(2));
        };
        shorten(&mut spec["grid"]);
        let series = spec.get_mut("series").and_then(toml::Value::as_array_mut);
        series.into_iter().flatten().filter_map(|series| series.get_mut("grid")).for_each(shorten);
        fs::write(file, spec.to_string()).unwrap();
        let finished = sandbox.run(&format!("experiment '{}' -o {place}", file.display())).exits(0);
        assert!(sandbox.read(&format!("{place}/report.html")).contains("<svg"), "{finished:?}");
    }
}
