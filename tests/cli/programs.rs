//! Outside programs in an experiment.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::experiments::runs;
use crate::support::{Sandbox, signal};

const RUN: &str = "experiment spec.toml -o out --allow-programs";

/// `script` gets the mode and the seed, and should solve four queens.
fn with_script(script: &str, modes: &[&str], runs: u32, limit: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("solver.sh", script);
    let series =
        "name = 'Mine'\nprogram = ['sh', 'solver.sh', '{mode}', '{seed}']\nverify = 'queens 4'";
    sandbox.write(
        "spec.toml",
        format!(
            "runs = {runs}\n[[series]]\n{series}\ntime_limit = '{limit}'\ngrid.mode = {modes:?}"
        ),
    );
    sandbox
}

/// Waits until each process whose number is in the file `pids` is gone, or only waits to be reaped.
fn assert_all_end(sandbox: &Sandbox) {
    for pid in sandbox.read("pids").split_whitespace() {
        let has_ended = |_| {
            std::thread::sleep(Duration::from_millis(10));
            let state = std::fs::read_to_string(format!("/proc/{pid}/stat"));
            state.ok().is_none_or(|state| state.contains(") Z"))
        };
        assert!((0..1000).any(has_ended), "process {pid} lives on");
    }
}

#[test]
fn each_way_to_end_is_a_status_with_its_reason() {
    let script = r#"case "$1" in
        right) echo 2 4 1 3 ;;
        chatty) head -c 5000000 /dev/zero >&2; echo 3 1 4 2 ;;
        wrong) echo 1 2 3 4 ;;
        prose) echo I give up ;;
        flood) exec cat /dev/zero ;;
        crash) echo 2 4 1 3; kill -KILL $$ ;;
        *) echo "no mode $1" >&2; exit 9 ;;
    esac"#;
    let expected = [
        ("right", "solved", ""),
        ("chatty", "solved", ""),
        ("wrong", "invalid", "share a diagonal"),
        ("prose", "invalid", "its output"),
        ("flood", "invalid", "over 256 MiB"),
        ("crash", "failed", "SIGKILL"),
        ("$(touch x); y", "failed", "9; no mode $(touch x); y"),
    ];
    let sandbox = with_script(script, &expected.map(|(mode, ..)| mode), 1, "60s");
    assert!(sandbox.run(RUN).exits(0).err.contains("'Mine' went wrong in 5 runs"));
    let cells = sandbox.table("out/summary.csv");
    for ((run, cell), (mode, status, reason)) in
        runs(&sandbox, "out").iter().zip(cells).zip(expected)
    {
        assert!(
            run["mode"] == mode && run["status"] == status && run["reason"].contains(reason),
            "{run:?}"
        );
        assert_eq!((&*cell[status], &*run["steps"]), ("1", ""));
        // A quick crash must not pass for a quick answer.
        assert_eq!(cell["median_seconds"].is_empty(), status != "solved");
        assert_eq!(cell["par2_seconds"] == "120", status != "solved");
    }
    assert!(!sandbox.path("x").exists());
}

#[test]
fn no_child_outlives_the_limit_or_its_parent() {
    let script = r#"sleep 600 & echo $! >> pids
        [ "$1" = quick ] && echo 2 4 1 3 && exit
        trap '' TERM; setsid sleep 600 & echo $! $$ >> pids; wait"#;
    let sandbox = with_script(script, &["quick", "slow"], 1, "2s");
    sandbox.output(RUN);
    let runs = runs(&sandbox, "out");
    assert_eq!([&runs[0]["status"], &runs[1]["status"]], ["solved", "unknown"]);
    assert_all_end(&sandbox);
}

#[test]
fn an_interrupt_ends_the_program_and_records_nothing() {
    let sandbox = with_script("echo $$ > new; mv new pids; sleep 600", &["slow"], 1, "1h");
    let running = sandbox.start(RUN, || sandbox.path("pids").exists());
    signal(running, libc::SIGTERM).exits(143);
    assert_all_end(&sandbox);
    assert_eq!(sandbox.read("out/records.jsonl"), "");
}

#[test]
fn programs_resume_shard_and_replay_like_commands() {
    let script = "echo $2 >> calls; [ $(($2 % 2)) = 0 ] && echo 2 4 1 3";
    let sandbox = with_script(script, &["any"], 8, "60s");
    sandbox.output(RUN);
    sandbox.output(RUN);
    let whole = runs(&sandbox, "out");
    assert_eq!(sandbox.read("calls").lines().count(), 8);
    for run in &whole {
        let replayed = Command::new("sh").args(["-c", &run["replay"]]).output().unwrap();
        let is_even = run["seed"].ends_with(['0', '2', '4', '6', '8']);
        assert_eq!([replayed.status.success(), run["status"] == "solved"], [is_even; 2]);
    }
    for shard in 1..=2 {
        sandbox
            .output(&format!("experiment spec.toml -o {shard} --shard {shard}/2 --allow-programs"));
    }
    sandbox.output("merge 1 2 -o joined");
    assert_eq!(runs(&sandbox, "joined"), whole);
    let spec = sandbox.read("spec.toml");
    sandbox.write("spec.toml", spec.replace("60s", "61s"));
    sandbox.refuses(RUN, "`time_limit`");
    sandbox.write("spec.toml", spec);
    sandbox.write("solver.sh", "exit 1");
    sandbox.refuses(RUN, "solver.sh has changed");
}

#[test]
fn a_script_without_its_interpreter_fails_and_the_experiment_ends_well() {
    let sandbox = with_script("#!/nowhere/python", &["any"], 1, "60s");
    std::fs::set_permissions(sandbox.path("solver.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.write("spec.toml", sandbox.read("spec.toml").replace("'sh', '", "'./"));
    assert!(sandbox.run(RUN).exits(0).err.contains("cannot be started"));
    assert_eq!(runs(&sandbox, "out")[0]["status"], "failed");
}

#[test]
fn nothing_runs_without_leave_or_from_a_faulty_spec() {
    let sandbox = with_script("touch ran", &["any"], 1, "60s");
    sandbox.refuses("experiment spec.toml -o out", "--allow-programs");
    let spec = sandbox.read("spec.toml");
    for (old, new, cause) in [
        ("'sh', ", "", "write ./ before"),
        ("'sh', '", "'./", "is not executable"),
        ("'sh'", "'bin/none'", "is not found"),
        ("['sh', 'solver.sh', '{mode}', '{seed}']", "'sh solver.sh {mode}'", "a list of words"),
        ("verify = 'queens 4'", "", "needs `verify`"),
        ("time_limit = '60s'", "", "needs a `time_limit`"),
        ("queens 4", "color none.col", "none.col"),
        ("queens 4", "kings 4", "in `verify kings 4`"),
    ] {
        sandbox.write("spec.toml", spec.replace(old, new));
        sandbox.refuses(RUN, cause);
    }
    assert!(!sandbox.path("ran").exists() && !sandbox.path("out").exists());
}

/// A spec whose program is `words`, which should solve four queens.
fn with_program(words: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let series = format!("name = 'Mine'\nprogram = {words:?}\nverify = 'queens 4'");
    sandbox.write("spec.toml", format!("runs = 3\n[[series]]\n{series}\ntime_limit = '60s'"));
    sandbox
}

#[test]
fn a_change_to_any_file_behind_a_program_is_refused() {
    let cases: [(&[&str], &str); 7] = [
        (&["sh", "-e", "-u", "data/board.sh"], "data/board.sh"),
        (&["sh", "-c", "cd . && sh 'data/board.sh'"], "data/board.sh"),
        (&["sh", "-c", "sh ${0#*=}", "--script=data/board.sh"], "data/board.sh"),
        (&["sh", "-c", "sh $0/board.?h", "data"], "data"),
        (&["sh", "-c", "sh */*.?s", "data.module"], "data/module.js"),
        (&["env", "sh", "wrapper.sh"], "data/board.sh"),
        (&["sh", "-c", "sh $0", "data/3.sh", "data/{run}.sh"], "data/3.sh"),
    ];
    for (words, name) in cases {
        let sandbox = with_program(words);
        std::fs::create_dir(sandbox.path("data")).unwrap();
        sandbox.write("wrapper.sh", ". ./data/board.sh");
        let scripts = ["data/board.sh", "data/3.sh", "data/module.js"];
        scripts.iter().for_each(|script| sandbox.write(script, "echo 2 4 1 3"));
        sandbox.output(RUN);
        sandbox.write("notes.txt", "no program names this");
        assert!(sandbox.run(RUN).exits(0).err.contains("has 3 runs already"), "{words:?}");
        assert!(runs(&sandbox, "out").iter().all(|run| run["status"] == "solved"), "{words:?}");
        scripts.iter().for_each(|script| sandbox.write(script, "echo 1 2 3 4"));
        sandbox.refuses(RUN, &format!("{name} has changed"));
    }
}

#[test]
fn a_script_is_followed_into_the_folders_that_it_names() {
    for (line, name) in [
        ("from lib import h", "lib/h.py"),
        ("sys.path.insert(0, 'lib'); import h", "lib"),
        ("PYTHONPATH=$HERE/lib python3 -m h", "lib/h.py"),
        ("from lib.h import B", "lib/deep/board"),
        ("open('board')", "board"),
        ("open(f'lib/deep/{name}')", "lib/deep"),
    ] {
        let sandbox = with_program(&["sh", "solver.sh"]);
        std::fs::create_dir_all(sandbox.path("lib/deep")).unwrap();
        sandbox.write("solver.sh", format!("echo 2 4 1 3 # {line}"));
        sandbox.write("lib/h.py", "B = open(join(HERE, deep, board))");
        let files = ["board", "lib/deep/board", "lib/h.py"];
        files[..2].iter().for_each(|file| sandbox.write(file, "2 4 1 3"));
        sandbox.output(RUN);
        sandbox.write("notes.txt", "no program names this");
        assert!(sandbox.run(RUN).exits(0).err.contains("has 3 runs already"), "{line}");
        sandbox.write(files.into_iter().find(|file| file.starts_with(name)).unwrap(), "changed");
        sandbox.refuses(RUN, " has changed");
    }
}

#[test]
fn a_folder_that_a_script_names_may_hold_experiments_and_one_that_it_does_not_may_grow() {
    let sandbox = with_program(&["sh", "solver.sh"]);
    sandbox.write("solver.sh", "data=1; echo 2 4 1 3 # 'results'");
    ["data", "results"].iter().for_each(|name| std::fs::create_dir(sandbox.path(name)).unwrap());
    let run = RUN.replace("out", "results/first");
    sandbox.output(&run);
    sandbox.write("data/new.col", "");
    assert!(sandbox.run(&run).exits(0).err.contains("has 3 runs already"));
}

#[test]
fn a_file_that_the_runs_lacked_is_a_change() {
    let sandbox = with_program(&["cat", "-u", "board.txt"]);
    sandbox.output(RUN);
    sandbox.write("board.txt", "2 4 1 3");
    sandbox.refuses(RUN, "board.txt has changed");
}

#[test]
fn the_files_that_a_program_writes_may_change() {
    let script = "echo $1 >> $0; echo $$ > $1; echo 2 4 1 3";
    let sandbox = with_program(&["sh", "-c", script, "all.log", "run-{run}.log"]);
    let one = |line: &str| sandbox.output(&format!("{line} --threads 1"));
    // The second folder meets the logs of the first.
    for folder in ["out", "again", "out", "again"] {
        one(&RUN.replace("out", folder));
    }
    assert_eq!(sandbox.read("all.log").lines().count(), 6);
}

#[test]
fn a_script_that_changes_during_the_experiment_ends_it() {
    let sandbox = with_program(&["sh", "-e", "solver.sh"]);
    sandbox.write("solver.sh", "echo 2 4 1 3; echo >> $0; exit\n");
    sandbox.refuses(RUN, "solver.sh changed during the experiment");
    assert_eq!(sandbox.read("out/records.jsonl"), "");
}

#[test]
fn a_folder_that_did_not_watch_a_script_goes_on_only_if_the_script_is_older() {
    let sandbox = with_program(&["sh", "-e", "solver.sh"]);
    sandbox.write("solver.sh", "echo 2 4 1 3");
    sandbox.output(RUN);
    let mut stored: serde_json::Value =
        serde_json::from_str(&sandbox.read("out/experiment.json")).unwrap();
    (stored["format"], stored["inputs"]) = (2.into(), serde_json::json!({}));
    let touch = |time| {
        let script = std::fs::File::options().write(true).open(sandbox.path("solver.sh"));
        script.unwrap().set_modified(time).unwrap();
    };
    sandbox.write("out/experiment.json", stored.to_string());
    touch(SystemTime::now() + Duration::from_secs(60));
    sandbox.refuses(RUN, "solver.sh has changed");
    touch(SystemTime::UNIX_EPOCH);
    assert!(sandbox.run(RUN).exits(0).err.contains("has 3 runs already"));
    assert!(sandbox.read("out/experiment.json").contains("\"solver.sh\": \""));
}

#[test]
fn any_solution_is_not_paired_with_an_optimum() {
    let sandbox = Sandbox::new();
    for (count, is_paired) in [("2", true), ("max", false)] {
        let problem = format!("pieces 2 --place rook={count}");
        let ours = format!("[[series]]\nname = 'Ours'\ncommand = 'solve {problem}'");
        let theirs = "[[series]]\nname = 'Mine'\nprogram = ['echo', 'Ra1 Rb2']\ntime_limit = '60s'";
        sandbox.write("spec.toml", format!("runs = 2\n{ours}\n{theirs}\nverify = '{problem}'"));
        sandbox.output(&RUN.replace("out", count));
        assert_eq!(sandbox.path(&format!("{count}/comparisons.csv")).exists(), is_paired);
    }
}
