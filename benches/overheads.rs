//! What the experiment runner and checkpoints add to the searches that they wrap.

mod support;

use std::fs;
use std::path::Path;

use support::{heading, queenside, race};

const RUNS: u32 = 1_000_000;

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    heading(&["Overhead", "Value"]);
    experiment(folder.path());
    checkpoint(folder.path());
}

/// The runs are so short that all of their time may be charged to the runner.
fn experiment(folder: &Path) {
    let (spec, output) = (folder.join("spec.toml"), folder.join("out"));
    let text = format!("runs = {RUNS}\ncommand = 'solve queens 4 --method construct'");
    fs::write(&spec, text).expect("a spec");
    let run = queenside(&format!(
        "experiment '{}' -o '{}' --threads 1",
        spec.display(),
        output.display()
    ));
    let files = fs::read_dir(output).expect("the experiment's folder");
    let bytes: u64 =
        files.map(|file| file.and_then(|file| file.metadata()).expect("a file").len()).sum();
    println!(
        "| A run of an experiment, report included | {:.1} µs |",
        run.seconds / f64::from(RUNS) * 1e6
    );
    let (memory, disk) = (run.peak_bytes as f64 / 1e6, bytes as f64 / 1e6);
    println!("| A million runs | {memory:.0} MB of memory, {disk:.0} MB on disk |");
}

/// A save is far below the noise of a long count, so it is timed by itself too: a short count
/// saves twice, at its start and at its end.
fn checkpoint(folder: &Path) {
    const SAVE_EVERY: f64 = 2.0;
    const SHORT_COUNTS: u32 = 200;
    let path = folder.join("state.json");
    let saving = |count: &str| {
        let seconds = queenside(&format!("{count} --checkpoint '{}'", path.display())).seconds;
        fs::remove_file(&path).expect("a checkpoint");
        seconds
    };
    let extra =
        (0..SHORT_COUNTS).map(|_| saving("count queens 4") - queenside("count queens 4").seconds);
    let save = extra.sum::<f64>() / f64::from(2 * SHORT_COUNTS);
    println!(
        "| A save | {:.2} ms, {:.3}% of the time between saves |",
        save * 1e3,
        100.0 * save / SAVE_EVERY
    );
    let long = "count queens 19 --threads 2";
    heading(&["Checkpoint", "Without", "With", "Speed-up"]);
    race("19 queens", 3, || queenside(long).seconds, || saving(long));
}
