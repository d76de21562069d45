use std::fs;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use tempfile::tempdir;

use super::{Experiment, Record, Results, Trial};
use crate::{Error, Method, Outcome, Pieces, Queens, Search, Stop};

fn boards(runs: u32, sizes: &[u32]) -> Experiment {
    Experiment::new("Boards", runs).grid("n", sizes)
}

fn solve(trial: &Trial<'_>, search: &Search) -> Result<Record, Error> {
    Ok(crate::solve(&Queens::new(trial.get("n")?), search)?.into())
}

fn work(results: &Results) -> [Vec<Option<u64>>; 4] {
    ["n", "run", "seed", "steps"].map(|name| results.runs().column(name).unwrap())
}

#[test]
fn each_run_is_the_search_that_its_seed_gives_alone() {
    let folder = tempdir().unwrap();
    let results = boards(6, &[3, 200]).run(&folder, &Search::new().threads(3), solve).unwrap();
    let [sizes, _, seeds, steps] = work(&results);
    assert_eq!(steps.len(), 12);
    for ((n, seed), steps) in sizes.into_iter().zip(seeds).zip(steps) {
        let alone = crate::solve(&Queens::new(n.unwrap() as _), &Search::new().seed(seed.unwrap()))
            .unwrap();
        assert_eq!(steps, Some(alone.stats.steps));
    }
    assert_eq!(results.summary().column("none"), Ok(vec![Some(6), Some(0)]));
    let csv = fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    assert_eq!(csv.lines().next(), Some(results.runs().names().join(",").as_str()));
    assert!(folder.path().join("report.html").exists());
}

#[test]
fn own_numbers_are_summed_up_and_stopped_runs_are_cut() {
    let results = boards(5, &[1, 10]).run(tempdir().unwrap(), &Search::new(), |trial, _| {
        let product = f64::from(trial.get::<u32>("n")? * trial.number());
        let record = match product > 30.0 {
            true => Outcome::<()>::Stopped(Stop::Budget).into(),
            false => Record::default(),
        };
        Ok(record.with("half", product / 2.0).with("steps", product).with("void", f64::NAN))
    });
    let summary = results.unwrap().summary();
    assert_eq!(summary.column("mean_half"), Ok(vec![Some(1.5), Some(15.0)]));
    assert_eq!(summary.column("median_result.steps"), Ok(vec![Some(3), Some(30)]));
    assert_eq!(summary.column("cut"), Ok(vec![Some(0), Some(2)]));
    assert_eq!(summary.column::<f64>("mean_seconds").unwrap()[1], None);
    assert!(summary.column::<f64>("mean_void").is_err());
}

#[test]
fn it_goes_on_after_an_error_and_an_interrupt_and_grows() {
    let (folder, search) = (tempdir().unwrap(), Search::new().seed(5).threads(1));
    let (calls, flag) = (AtomicU32::new(0), Arc::new(AtomicBool::new(false)));
    let function = |trial: &Trial<'_>, search: &Search| {
        match calls.fetch_add(1, Relaxed) {
            1 => return Err(Error::Refused("no luck".into())),
            3 => flag.store(true, Relaxed),
            _ => {}
        }
        solve(trial, search)
    };
    let failed = boards(4, &[50]).run(&folder, &search, function).unwrap_err().to_string();
    assert!(failed.starts_with("in run 2 of `Boards n=50`") && failed.ends_with("no luck"));
    let interrupted =
        boards(4, &[50]).run(&folder, &search.clone().interrupt(flag.clone()), function);
    assert_eq!(interrupted.unwrap_err(), Error::Interrupted);
    let grown = boards(5, &[30, 50]).run(&folder, &search, function).unwrap();
    assert_eq!(calls.into_inner(), 10 + 2);
    let whole = boards(5, &[30, 50]).run(tempdir().unwrap(), &search.threads(2), solve).unwrap();
    assert_eq!(work(&grown), work(&whole));
}

#[test]
fn bad_grids_and_the_folders_of_others_are_refused() {
    let (folder, search) = (tempdir().unwrap(), Search::new());
    boards(2, &[8]).run(&folder, &search, solve).unwrap();
    for (experiment, search, cause) in [
        (boards(0, &[8]), search.clone(), "at least one run"),
        (boards(2, &[]), search.clone(), "empty list"),
        (boards(2, &[8, 8]), search.clone(), "the same values"),
        (boards(2, &[8]).grid("n", [9]), search.clone(), "twice"),
        (boards(2, &[8]).grid("k", 0..10_001), search.clone(), "10,000 cells"),
        (boards(u32::MAX, &[8]), search.clone(), "runs in all"),
        (boards(2, &[8]), search.clone().seed(1), "its seed is 0"),
        (boards(2, &[8]), search.clone().max_steps(9), "another experiment"),
        (boards(2, &[8]), search.clone().method(Method::Anneal), "not `--method=anneal`"),
        (boards(2, &[8]), search.clone().noise(0.1), "--noise=0.1"),
        (boards(2, &[8]), search.clone().tabu(3), "--tabu=3"),
        (boards(2, &[8]), search.clone().temperature(0.5), "--temperature=0.5"),
        (Experiment::new("Other", 2).grid("n", [8]), search.clone(), "another experiment"),
        (Experiment::new("Boards", 2).grid("n", ["8", "x"]), search.clone(), "n is 'x'"),
    ] {
        let error = experiment.run(&folder, &search, solve).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let keyless = Experiment::new("Boards", 1).run(tempdir().unwrap(), &search, solve);
    assert!(keyless.unwrap_err().to_string().contains("no key 'n'"));
}

#[test]
fn a_folder_that_does_not_record_its_policy_goes_on() {
    let (folder, search) =
        (tempdir().unwrap(), Search::new().method(crate::Method::Repair).noise(0.1));
    let first = boards(2, &[8]).run(&folder, &search, solve).unwrap();
    let path = folder.path().join("experiment.json");
    let mut stored: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    stored.as_object_mut().unwrap().remove("policy").unwrap();
    fs::write(&path, stored.to_string()).unwrap();
    let again = boards(2, &[8]).run(&folder, &search, |_, _| Err(Error::Interrupted)).unwrap();
    assert_eq!(work(&first), work(&again));
}

fn values(results: Result<Results, Error>) -> Vec<u32> {
    results.unwrap().runs().column("value").unwrap().into_iter().flatten().collect()
}

fn giving(value: u32) -> impl Fn(&Trial<'_>, &Search) -> Result<Record, Error> {
    move |_, _| Ok(Record::default().with("value", value.into()))
}

#[test]
fn runs_count_only_under_the_fingerprints_that_made_them() {
    let (folder, search) = (tempdir().unwrap(), Search::new());
    let run = |function: &str, second: &str, value| {
        let graphs = vec![("a".into(), "ring".into()), ("b".into(), second.into())];
        let experiment = Experiment::new("Graphs", 1).fingerprinted_grid("g", graphs);
        values(experiment.fingerprint(function).run(&folder, &search, giving(value)))
    };
    assert_eq!(run("old", "star", 1), [1, 1]);
    assert_eq!(run("old", "star", 2), [1, 1]);
    assert_eq!(run("old", "path", 3), [1, 3]);
    assert_eq!(run("new", "path", 4), [4, 4]);
    assert_eq!(run("old", "star", 5), [1, 1]);
    let first = fs::read_to_string(folder.path().join("earlier-1/runs.csv")).unwrap();
    assert!(first.lines().skip(1).all(|line| line.ends_with(",1")), "{first}");
}

#[test]
fn a_function_of_an_earlier_format_is_unknown_and_runs_again() {
    let (folder, search) = (tempdir().unwrap(), Search::new());
    let run = |value| values(boards(2, &[8]).run(&folder, &search, giving(value)));
    run(1);
    for file in ["experiment.json", "records.jsonl"].map(|file| folder.path().join(file)) {
        let text = fs::read_to_string(&file).unwrap().replace("\"origin\"", "\"unread\"");
        fs::write(file, text.replace("\"format\": 3", "\"format\": 1")).unwrap();
    }
    assert_eq!([run(2), run(3)], [[2, 2], [2, 2]]);
    assert_eq!(fs::read_to_string(folder.path().join("records.jsonl")).unwrap().lines().count(), 4);
}

#[test]
fn a_file_that_the_grid_names_may_change_only_if_the_runs_write_it() {
    let (folder, search) = (tempdir().unwrap(), Search::new().threads(1));
    let [input, log] = ["input", "log"].map(|name| folder.path().join(name));
    let run = |runs| {
        let experiment = Experiment::new("Files", runs).grid("input", [input.display()]);
        experiment.grid("log", [log.display()]).run(&folder, &search, |trial, _| {
            fs::write(&log, trial.seed().to_string()).unwrap();
            Ok(Record::default())
        })
    };
    fs::write(&input, "1").unwrap();
    assert!(run(2).is_ok() && run(3).is_ok());
    fs::write(&input, "2").unwrap();
    assert!(run(3).unwrap_err().to_string().contains("input has changed"));
}

#[test]
fn runs_count_only_while_things_stand_as_they_saw_them() {
    let (folder, data) = (tempdir().unwrap(), tempdir().unwrap());
    let run = |mode: &str, is_known: bool, value: u32| {
        let settings = [("mode".into(), mode.into()), ("unused".into(), value.to_string())];
        let experiment = Experiment::new("Sights", 1).grid("d", [data.path().display()]);
        values(experiment.settings(settings).run(&folder, &Search::new(), |_, _| {
            let record = Record::default().with("value", value.into()).consulting("mode");
            Ok(if is_known { record } else { record.with_unknown_inputs() })
        }))[0]
    };
    assert_eq!([run("a", true, 1), run("a", true, 2), run("b", true, 3)], [1, 1, 3]);
    fs::write(data.path().join("new"), "").unwrap();
    assert_eq!([run("a", false, 4), run("a", true, 5), run("a", true, 6)], [4, 5, 5]);
    fs::remove_file(data.path().join("new")).unwrap();
    assert_eq!([run("a", true, 7), run("b", true, 8)], [1, 3]);
}

#[test]
fn an_optimum_that_is_not_proved_is_cut() {
    let search = Search::new().max_steps(200).max_nodes(200);
    let results = boards(2, &[2, 14]).run(tempdir().unwrap(), &search, |trial, search| {
        let queen = crate::Piece::named("queen").unwrap();
        Ok(crate::solve(&Pieces::new(trial.get("n")?).dimensions(3).most(queen), search)?.into())
    });
    let summary = results.unwrap().summary();
    assert_eq!(summary.column("solved"), Ok(vec![Some(2), Some(2)]));
    assert_eq!(summary.column("cut"), Ok(vec![Some(0), Some(2)]));
    assert_eq!(summary.column::<u32>("median_best").unwrap()[0], Some(1));
}

#[test]
fn an_objective_without_end_has_no_bound() {
    let file = "var int: x :: output_var; constraint int_le(0, x); solve maximize x;";
    let flat = crate::formats::Input::bytes("m.fzn", file).unwrap().model().unwrap().value;
    let results =
        Experiment::new("Rising", 1).run(tempdir().unwrap(), &Search::new(), |_, search| {
            Ok(crate::solve(&flat.model, search)?.into())
        });
    let runs = results.unwrap().runs();
    assert!(runs.column::<f64>("best").unwrap()[0].is_some());
    assert!(runs.names().iter().all(|name| name != "bound"));
}

#[test]
fn a_key_gives_way_to_any_column_of_its_name() {
    let keys = ["nodes", "cut", "version", "value", "median_seconds", "mean_value", "mean_degree"];
    let experiment = keys.iter().fold(Experiment::new("Keys", 1), |it, key| it.grid(key, [7]));
    let results = experiment.run(tempdir().unwrap(), &Search::new(), giving(3)).unwrap();
    for table in [results.runs(), results.summary()] {
        let names = table.names();
        assert!((0..names.len()).all(|at| !names[..at].contains(&names[at])), "{names:?}");
    }
    let columns = ["mean_value", "grid.mean_value", "mean_degree"];
    assert_eq!(columns.map(|name| results.summary().column(name).unwrap()[0]), [3, 7, 7].map(Some));
}

#[test]
fn a_solver_of_ones_own_is_ranked_by_its_values_on_each_instance() {
    let (folder, time) = (tempdir().unwrap(), std::time::Duration::from_secs);
    let experiment =
        Experiment::new("Own", 3).grid("map", ["small", "large"]).grid("effort", [1, 2, 3]);
    let experiment = experiment.rank_by(["effort"]).known("large", 1000.0).x("effort");
    let results = experiment.run(&folder, &Search::new(), |trial, _| {
        let scale = if trial.get::<String>("map")? == "small" { 1.0 } else { 100.0 };
        let effort = trial.get::<f64>("effort")?;
        let best = (effort > 1.0 || trial.number() == 1)
            .then_some(scale * (effort + f64::from(trial.number())));
        let record = Record::default().with_time(time(4)).maximising(best);
        Ok(record.improving(scale, time(1), Default::default()).improving(
            1e9,
            time(2),
            Default::default(),
        ))
    });
    let (results, all) =
        (results.unwrap(), |figures: &[f64]| Ok(figures.iter().copied().map(Some).collect()));
    assert_eq!(results.ranking().column("effort"), all(&[3.0, 2.0, 1.0]));
    let medians = [None, Some(4.0), Some(5.0), None, Some(400.0), Some(500.0)];
    assert_eq!(results.summary().column("median_best"), Ok(medians.into()));
    let gaps = results.summary().column::<f64>("median_gap_to_best").unwrap();
    assert_eq!([gaps[0], gaps[2], gaps[5]], [None, Some(1.0 / 6.0), Some(0.5)]);
    assert_eq!(results.runs().column("primal_integral").unwrap()[17], Some(1.0 + 3.0 * 0.9));
    assert!(results.chart().unwrap().contains("Median gap so far"));
}

#[test]
fn the_improvements_of_an_answer_are_the_same_at_any_thread_count() {
    let problem = Pieces::new(7).fewest(crate::Piece::KNIGHT).dominate();
    let [one, two] =
        [1, 2].map(|threads| crate::solve(&problem, &Search::new().threads(threads)).unwrap());
    let values = Vec::from_iter(one.improvements.iter().map(|it| it.best));
    assert!(
        values.len() > 1 && values.is_sorted_by(|a, b| a > b) && values.ends_with(&[10]),
        "{values:?}"
    );
    assert_eq!((one.is_maximised(), &one.improvements), (Some(false), &two.improvements));
}
