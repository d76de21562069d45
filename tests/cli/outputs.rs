//! What a command says of its input, and that its output destroys nothing.

use std::fs::{self, File};

use crate::support::Sandbox;

const LEDGER: &str = "Ref,Amount\nA,1\nB,2\n";

#[test]
fn the_json_says_how_a_file_was_read_and_holds_the_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.col", "p edge 3 3\ne 1 2\ne 2 3\ne 3 3\n");
    let record = sandbox.json("solve color loop.col", 0);
    assert_eq!(
        (&record["input"]["encoding"], &record["input"]["edges"]),
        (&"UTF-8".into(), &2.into())
    );
    assert!(record["warnings"][0].as_str().unwrap().contains("self-loop"));
    assert_eq!(sandbox.json("solve queens 8", 0)["warnings"], serde_json::json!([]));
}

#[test]
fn an_encoding_is_named_or_else_guessed_aloud() {
    let sandbox = Sandbox::new();
    sandbox.write("czech.csv", b"Ref;Amount\nPeka\xf8stv\xed;1,50\nB;2,25\n");
    let named = sandbox.json("solve subset czech.csv --target 1,50 --encoding cp1250", 0);
    assert_eq!(named["solution"][0]["label"], "Pekařství");
    assert_eq!(named["warnings"], serde_json::json!([]));
    let guessed = sandbox.json("solve subset czech.csv --target 1,50", 0);
    assert!(guessed["warnings"][0].as_str().unwrap().contains("--encoding"));
    sandbox.refuses("solve subset czech.csv --target 1 --encoding utf-8", "not all UTF-8");
    sandbox.refuses("solve subset czech.csv --target 1 --encoding klingon", "no encoding");
    sandbox.refuses("solve queens 8 --encoding utf-8", "does not apply");
}

#[cfg(unix)]
#[test]
fn no_output_replaces_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("l.csv", LEDGER);
    std::os::unix::fs::symlink("l.csv", sandbox.path("link.csv")).unwrap();
    std::os::unix::fs::symlink("new.csv", sandbox.path("dangling.csv")).unwrap();
    fs::hard_link(sandbox.path("l.csv"), sandbox.path("hard.csv")).unwrap();
    for option in ["-o ./l.csv", "-o link.csv", "-o hard.csv", "--trace l.csv"] {
        sandbox.refuses(&format!("solve subset l.csv --target 3 {option}"), "would replace");
    }
    for options in ["-o new.csv --trace ./new.csv", "-o dangling.csv --trace new.csv"] {
        sandbox.refuses(&format!("solve subset l.csv --target 3 {options}"), "both name");
    }
    let mut piped = sandbox.command("solve subset - --target 3 -o l.csv");
    let piped = piped.stdin(File::open(sandbox.path("l.csv")).unwrap()).output().unwrap();
    assert_eq!((piped.status.code(), sandbox.read("l.csv")), (Some(2), LEDGER.to_owned()));

    sandbox.write("board.svg", "2 4 1 3");
    sandbox.refuses("verify queens 4 --solution board.svg --picture board.svg", "would replace");
    sandbox.write("runs.csv", LEDGER);
    sandbox.write("spec.toml", "runs = 1\ncommand = 'count subset runs.csv --target 3'\n");
    sandbox.refuses("experiment spec.toml -o .", "would replace");
}

#[cfg(unix)]
#[test]
fn standard_output_keeps_both_the_solution_and_the_record() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve queens 8 -q --json -o /dev/stdout");
    assert!(
        command.stdout(File::create(sandbox.path("both")).unwrap()).status().unwrap().success()
    );
    let both = sandbox.read("both");
    assert!(
        matches!(both.lines().collect::<Vec<_>>()[..], [board, record] if board.len() == 15 && record.starts_with('{'))
    );
}

#[cfg(unix)]
#[test]
fn a_hang_up_leaves_no_draft() {
    let sandbox = Sandbox::new();
    let sizes = || {
        fs::read_dir(sandbox.path(""))
            .unwrap()
            .filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len()))
    };
    let child = sandbox.start("list queens 30 -o boards.txt", || sizes().any(|size| size > 0));
    crate::support::signal(child, 1).exits(129);
    assert_eq!(sizes().count(), 1);
    assert!(sandbox.read("boards.txt").ends_with('\n'));
}

#[cfg(unix)]
#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let binary = env!("CARGO_BIN_EXE_queenside");
    let script =
        r#"trap '' INT; "$0" count queens 24 --time-limit 1s & sleep 0.3; kill -INT $!; wait $!"#;
    let shell = std::process::Command::new("sh").args(["-c", script, binary]).output().unwrap();
    assert_eq!(shell.status.code(), Some(3));
}
