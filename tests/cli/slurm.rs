//! `slurm/array.sh` against a mock Slurm. `tests/slurm/run.sh` has it meet a real one.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::support::{Finished, Sandbox};

/// Notes its options. Unless the job is held, it then runs it, or the tasks of a single range.
const SBATCH: &str = r#"#!/bin/bash
options=" " range=1
while [[ $1 == -* ]]; do
    [[ $1 != --array=* ]] || range=${1#*=}
    options+="$1 "
    shift
done
echo "$options" >>submitted
range=${range%\%*}
grep -q -e --hold submitted || for task in $(seq "${range%-*}" "${range#*-}"); do
    SLURM_ARRAY_TASK_ID=$task "$@" >&2
done
echo '41;cluster'
"#;

/// Submits `line` to a cluster with this configuration.
fn submit(sandbox: &Sandbox, config: &str, line: &str) -> Finished {
    for (name, script) in [("sbatch", SBATCH), ("scontrol", "#!/bin/sh\ncat config\n")] {
        sandbox.write(name, script);
    }
    sandbox.write("config", config);
    sandbox.write("submitted", "");
    for name in ["sbatch", "scontrol"] {
        fs::set_permissions(sandbox.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", sandbox.path("").display(), std::env::var("PATH").unwrap());
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/slurm/array.sh"));
    command.args(shlex::split(line).unwrap()).current_dir(sandbox.path(""));
    command.env("PATH", path).env("QUEENSIDE", env!("CARGO_BIN_EXE_queenside"));
    Finished::of(line, command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn arrays_are_ranges_within_the_limits_of_the_cluster() {
    let sandbox = Sandbox::new();
    let roomy = "MaxArraySize            = 10001\n";
    let capped = format!("{roomy}SchedulerParameters     = bf_continue,max_array_tasks=500,x=1\n");
    for (config, options, array) in [
        (roomy, "5000", "1-5000"),
        (roomy, "20000", "1-10000"),
        (roomy, "--array=%8 --max-tasks=30 5000", "1-30%8"),
        (roomy, "--array=9,3,7-8,20-24:4%2 50", "3,7-9,20,24%2"),
        (roomy, "--array=2-5000:2 5000", "2-5000"),
        (&capped, "--max-tasks=900 5000", "1-500"),
        (&capped, "--array=499-502 5000", "1-2,499-500"),
    ] {
        submit(&sandbox, config, &format!("--hold {options} out count queens 8")).exits(0);
        let submitted = sandbox.read("submitted");
        assert!(submitted.contains(&format!(" --array={array} ")), "{options}: {submitted}");
    }
    for (config, line, cause) in [
        (roomy, "--array=3-9 5 out count queens 8", "not within the shards 1-5"),
        (roomy, "5 out count queens 8 --shard 1/2", "leave out --shard"),
        ("MaxArraySize = 0\n", "5 out count queens 8", "turned off"),
    ] {
        assert!(submit(&sandbox, config, line).exits(2).err.contains(cause), "{line}");
        assert_eq!(sandbox.read("submitted"), "");
    }
}

#[test]
fn a_count_is_merged_by_a_job_with_options_of_its_own() {
    let sandbox = Sandbox::new();
    let options = "--mem=9G --time=99 --exclusive --dependency=afterok:7 --account=lab -pshort";
    let line = format!("{options} --merge-time=5 5 'a b' count queens 9 --threads 2");
    submit(&sandbox, "MaxArraySize = 3\n", &line).exits(0);
    assert!(sandbox.read("a b/result.json").contains(r#""count":"352""#));
    let submitted = sandbox.read("submitted");
    let (tasks, merge) = submitted.split_once('\n').unwrap();
    assert!(tasks.contains(options) && !tasks.contains("--time=5"), "{tasks}");
    let inherited: Vec<_> = options.split(' ').filter(|option| merge.contains(option)).collect();
    assert_eq!(inherited, ["--account=lab", "-pshort"]);
    assert!(merge.contains(" --dependency=afterany:41 ") && merge.contains(" --time=5 "));
}

#[test]
fn an_experiment_with_an_outside_program_is_merged() {
    let sandbox = Sandbox::new();
    let series =
        "name = 'Echo'\nprogram = ['echo', '2 4 1 3']\ntime_limit = 60\nverify = 'queens 4'";
    sandbox.write("spec.toml", format!("runs = 5\n[[series]]\n{series}"));
    submit(&sandbox, "MaxArraySize = 9\n", "3 out experiment spec.toml --allow-programs").exits(0);
    assert_eq!(sandbox.table("out/result/summary.csv")[0]["solved"], "5");
}
