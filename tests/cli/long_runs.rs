//! Checkpoints, shards and merging, for counts.

use serde_json::Value;

use crate::support::Sandbox;

/// Runs all shards of a count into `1.json`, `2.json` and so on, and gives their names.
pub fn shards(sandbox: &Sandbox, problem: &str, of: usize) -> String {
    let shard = |index: usize| {
        let options = format!("--shard {index}/{of} --threads {} --seed {index}", 1 + index % 2);
        let finished = sandbox.run(&format!("count {problem} {options}")).exits(0);
        let record = &finished.objects()[0];
        assert!(record["status"] == "partial" && record.get("count").is_none(), "{record}");
        sandbox.write(&format!("{index}.json"), finished.out);
        format!("{index}.json")
    };
    (1..=of).rev().map(shard).collect::<Vec<_>>().join(" ")
}

fn without(mut record: Value, fields: &[&str]) -> Value {
    record.as_object_mut().unwrap().retain(|field, _| !fields.contains(&field.as_str()));
    record
}

#[test]
fn merged_shards_say_what_the_whole_count_says() {
    let sandbox = Sandbox::new();
    for (problem, of) in [
        ("queens 12", 7),
        ("queens 5", 12),
        ("queens 12 --fundamental", 3),
        ("queens 9 --method textbook", 4),
        ("queens 12 --blocked 1,1", 3),
        ("queens 11 --torus", 2),
    ] {
        let merged = sandbox.json(&format!("merge {}", shards(&sandbox, problem, of)), 0);
        let whole = sandbox.json(&format!("count {problem}"), 0);
        assert_eq!(without(merged, &["seconds", "seed"]), without(whole, &["seconds", "seed"]));
    }
    let joined = sandbox.read("1.json") + &sandbox.read("2.json");
    assert_eq!(sandbox.pipe(&joined, "merge -").exits(0).out, "88\n");
}

#[test]
fn merge_names_every_fault_and_lists_the_missing_shards() {
    let sandbox = Sandbox::new();
    shards(&sandbox, "queens 12", 8);
    sandbox.write("2.json", sandbox.output("count queens 11 --shard 2/8"));
    sandbox.write("3.json", sandbox.run("count queens 12 --shard 3/8 --max-nodes 1").exits(3).out);
    sandbox.write("4.json", "");
    sandbox.write("8.json", sandbox.read("8.json").replace(r#""sums":[""#, r#""sums":["1"#));
    sandbox.write("again.json", sandbox.read("1.json"));
    for cause in [
        "2.json is from another run: shard 2/8 of 11 queens",
        "3.json is unfinished",
        "4.json: it is empty",
        "8.json: it is damaged",
        "shard 1/8 is repeated: 1.json and again.json",
        "--array=2-4,6,8\n",
    ] {
        sandbox.refuses("merge 1.json 2.json 3.json 4.json 5.json 7.json 8.json again.json", cause);
    }
}

#[test]
fn a_shard_may_pass_through_a_json_formatter() {
    let sandbox = Sandbox::new();
    let mut record = sandbox.json("count queens 8 --shard 1/1", 0);
    record.sort_all_objects();
    sandbox.write("pretty.json", format!("\u{feff}{record:#}").replace('\n', "\r\n"));
    assert_eq!(sandbox.output("merge pretty.json"), "92\n");
}

#[test]
fn bad_shards_are_refused() {
    let sandbox = Sandbox::new();
    for shard in ["0/4", "5/4", "1/0", "3", "1/1e10"] {
        sandbox.refuses(&format!("count queens 8 --shard {shard}"), "--shard");
    }
}

#[test]
fn a_count_in_many_sittings_equals_one_in_a_single_sitting() {
    let sandbox = Sandbox::new();
    let count = "count queens 11 --method textbook";
    let sitting = || sandbox.run(&format!("{count} --checkpoint state --max-nodes 20000 --json"));
    let cut =
        std::iter::repeat_with(sitting).take(50).take_while(|run| run.code == Some(3)).count();
    assert!((5..20).contains(&cut), "{cut} sittings");
    let (resumed, whole) = (sitting().exits(0).objects().remove(0), sandbox.json(count, 0));
    assert_eq!(without(resumed, &["seconds"]), without(whole, &["seconds"]));
    assert_eq!(sandbox.output("merge state"), "2680\n");
}

#[test]
fn a_wrong_checkpoint_is_refused_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox.output("count queens 10 --checkpoint state");
    let saved = sandbox.read("state");
    sandbox.refuses("count queens 11 --checkpoint state", "another instance");
    sandbox.refuses("count queens 10 --checkpoint state --shard 1/2", "not 1/2");
    sandbox.refuses("count queens 10 --checkpoint state --method textbook", "--method auto");
    assert_eq!(sandbox.read("state"), saved);
    let later = saved.replace(r#""format":2"#, r#""format":3"#);
    for (content, cause) in [
        (&saved[..saved.len() / 2], "torn"),
        ("", "empty"),
        ("my notes", "not a shard"),
        (&later, "later queenside"),
    ] {
        sandbox.write("other", content);
        sandbox.refuses("count queens 10 --checkpoint other", cause);
        assert_eq!(sandbox.read("other"), content);
    }
    sandbox.refuses("count queens 30 --checkpoint missing/state", "missing/state");
    sandbox.refuses("count queens 30 --checkpoint .", "ordinary file");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_and_a_second_process_is_kept_out() {
    let sandbox = Sandbox::new();
    for (signal, code) in
        [(libc::SIGTERM, Some(143)), (libc::SIGINT, Some(130)), (libc::SIGKILL, None)]
    {
        let line = format!("count queens 24 --checkpoint {signal} --threads 1 --time-limit 60s");
        let running = sandbox.start(&line, || sandbox.path(&signal.to_string()).exists());
        sandbox.refuses(&line, "another process");
        assert_eq!(crate::support::signal(running, signal).code, code);
        let again = sandbox.run(&line.replace("--time-limit 60s", "--max-nodes 1")).exits(3);
        assert!(again.err.contains("going on from"), "{again:?}");
    }
}
