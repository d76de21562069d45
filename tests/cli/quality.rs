//! Experiments and comparisons on the values that runs reach.

use std::collections::HashMap;
use std::fs;

use crate::support::Sandbox;

const RUN: &str = "experiment spec.toml -o out";
const GRAPHS: &str = r#"
    command = "solve color {graph} --method {method} --max-steps 2000 --max-nodes 200"
    [grid]
    graph = { files = "graphs/*.col" }
    method = ["textbook", "repair"]"#;

/// Each pair of vertices is an edge by a fixed rule, which leaves the greedy colouring far from the best.
fn write_graph(sandbox: &Sandbox, name: &str, order: u32) {
    let pairs = (1..=order).flat_map(|a| (1..a).map(move |b| (a, b)));
    let edges =
        Vec::from_iter(pairs.filter(|(a, b)| (a * a * 31 + b * b * b * 17 + a * b) % 101 < 45));
    let lines: String = edges.iter().map(|(a, b)| format!("e {a} {b}\n")).collect();
    fs::create_dir_all(sandbox.path("graphs")).unwrap();
    sandbox.write(&format!("graphs/{name}"), format!("p edge {order} {}\n{lines}", edges.len()));
}

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_figures_follow_from_the_improvements_and_a_new_file_extends_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("spec.toml", format!("runs = 4\nknown = 'known.csv'\ntarget = 0.1{GRAPHS}"));
    sandbox.refuses(RUN, "no file matches");
    assert!(!sandbox.path("out").exists());
    write_graph(&sandbox, "b one.col", 80);
    sandbox.write("known.csv", "sep=;\r\nFrom a paper\r\nFile;Best\r\nb one;10\r\nother.col;\r\n");
    sandbox.output(RUN);
    write_graph(&sandbox, "a.col", 70);
    let finished = sandbox.run(RUN).exits(0);
    assert!(finished.err.contains("has 8 runs already"), "{finished:?}");
    assert!(finished.out.contains("No value is known for 2 cells"), "{finished:?}");
    assert!(finished.out.contains("“repair” is best") && !finished.out.contains("over the cap"));

    let (runs, finds) = (sandbox.table("out/runs.csv"), sandbox.table("out/improvements.csv"));
    assert_eq!((runs.len(), &runs[0]["graph"][..]), (16, "graphs/a.col"));
    for run in &runs {
        let rivals = || runs.iter().filter(|other| other["graph"] == run["graph"]);
        let table = if run["graph"].contains("one") { 10.0 } else { f64::MAX };
        let known = rivals().map(|it| number(it, "best")).fold(table, f64::min);
        let gap = |row| (number(row, "best") - known) / known;
        let is_own = |find: &&HashMap<_, _>| {
            ["graph", "method", "run"].iter().all(|&key| find[key] == run[key])
        };
        let own = Vec::from_iter(finds.iter().filter(is_own));
        assert!(
            own.is_sorted_by(|a, b| gap(a) > gap(b) && number(a, "steps") <= number(b, "steps"))
        );
        assert_eq!(
            (number(run, "gap_to_best"), &run["best"]),
            (gap(run), &own[own.len() - 1]["best"])
        );
        let end = rivals().map(|it| number(it, "seconds")).fold(0.0, f64::max);
        let ends = own.iter().skip(1).map(|it| number(it, "seconds")).chain([end]);
        let areas =
            own.iter().zip(ends).map(|(it, end)| gap(it).min(1.0) * (end - number(it, "seconds")));
        let integral = number(own[0], "seconds") + areas.sum::<f64>();
        assert!((number(run, "primal_integral") - integral).abs() < 1e-9);
        let reached = own.iter().find(|it| gap(it) <= 0.1).map_or("", |it| &it["seconds"]);
        assert_eq!(run["seconds_to_target"], reached);
    }
    let ranking = sandbox.table("out/ranking.csv");
    assert_eq!(
        [&ranking[0]["method"], &ranking[0]["wins"], &ranking[1]["behind_first"]],
        ["repair", "8", "true"]
    );
    assert!(
        !ranking[0].contains_key("graph")
            && !sandbox.table("out/summary.csv")[0]["median_best"].is_empty()
    );
    for chart in ["anytime", "anytime-steps", "profile"] {
        assert!(sandbox.svg(&format!("out/chart-{chart}.svg")).contains("repair"));
    }
}

#[test]
fn a_sweep_has_a_heat_map_and_few_runs_have_no_winner() {
    let sandbox = Sandbox::new();
    let spec = r#"
        command = "solve queens {n} --method min-conflicts --noise {noise} --tabu {tabu} --restarts none --max-steps 3000"
        labels = { noise = "<Noise>", n = "Board" }
        units = { n = "queens" }
        grid = { n = [20, 30], noise = [0.9, 0.02], tabu = [1, 3] }"#;
    sandbox.write("spec.toml", format!("runs = 1{spec}"));
    assert!(sandbox.output(RUN).contains("the runs cannot tell"));
    sandbox.write("spec.toml", format!("runs = 20{spec}"));
    assert!(sandbox.output(RUN).contains("best cutoff"));
    let noises =
        Vec::from_iter(sandbox.table("out/ranking.csv").into_iter().map(|it| number(&it, "noise")));
    assert_eq!(noises, [0.02, 0.02, 0.9, 0.9]);
    assert!(sandbox.svg("out/chart-heat-noise-tabu.svg").contains("&lt;Noise&gt;"));
    assert!(sandbox.svg("out/chart-scaling-steps.svg").contains("Board (queens)"));

    sandbox.write("spec.toml", format!("runs = 20\nsettings = ['noise']{spec}"));
    assert!(sandbox.output(RUN).contains("in 80 contests on 4 instances, “noise=0.02” is best"));
    assert!(!sandbox.path("out/chart-heat-noise-tabu.svg").exists());
    for (line, cause) in [
        ("settings = ['nois']", "settings has 'nois'"),
        ("target = 5", "from 0 to 1"),
        ("known = { 3 = 1 }", "none of the known values"),
        ("known = 'out/ranking.csv'", "should name a column"),
    ] {
        sandbox.write("spec.toml", format!("runs = 20\n{line}{spec}"));
        sandbox.refuses(RUN, cause);
    }
}

#[cfg(unix)]
#[test]
fn a_program_may_print_each_better_solution_until_its_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("m.fzn", "var 1..9: x :: output_var; constraint int_le(x, 8); solve maximize x;");
    let script = "for x in $1; do echo \"x = $x;\"; echo ----------; sleep 0.05; done; printf 'x = '; exec sleep 9";
    sandbox.write("solver.sh", script);
    let spec = r#"runs = 1
        [[series]]
        name = "Mine"
        program = ["sh", "solver.sh", "{values}"]
        verify = "model m.fzn"
        time_limit = "1s"
        grid.values = ["2 6 4", "2 9"]
        [[series]]
        name = "Ours"
        command = "solve model m.fzn""#;
    sandbox.write("spec.toml", spec);
    sandbox.output(&format!("{RUN} --allow-programs --threads 3"));
    let runs = sandbox.table("out/runs.csv").into_iter();
    let runs = runs.map(|it| format!("{} {} {}", it["status"], it["best"], it["gap_to_best"]));
    assert_eq!(Vec::from_iter(runs), ["solved 6 0.25", "invalid  ", "solved 8 0"]);
    let finds = sandbox.table("out/improvements.csv");
    assert_eq!([&finds[0]["best"], &finds[1]["best"], &finds[2]["series"]], ["2", "6", "Ours"]);
    let order =
        Vec::from_iter(sandbox.table("out/ranking.csv").into_iter().map(|it| it["values"].clone()));
    assert_eq!(order, ["", "2 6 4", "2 9"]);
}

#[test]
fn verify_and_the_trace_have_the_value_that_solve_reports() {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    for problem in [
        "color examples/data/petersen.col",
        "pieces 5 --place knight=max",
        "subset examples/data/invoices.csv --target 4213.16 --closest",
        "subset examples/data/invoices.csv --target 4213.15 --fewest",
        "model examples/data/tour.fzn",
    ] {
        let best = &sandbox.json(&format!("solve {problem} -o found --trace trace.csv"), 0)["best"];
        assert_eq!(&sandbox.json(&format!("verify {problem} --solution found"), 0)["best"], best);
        let value = best.as_f64().unwrap_or_else(|| best.as_str().unwrap().parse().unwrap());
        assert_eq!(number(sandbox.table("trace.csv").last().unwrap(), "best"), value, "{problem}");
    }
}

#[test]
fn compare_puts_the_best_answer_first() {
    let sandbox = Sandbox::new();
    write_graph(&sandbox, "a.col", 80);
    let line = "compare color graphs/a.col --runs 3 --max-steps 2000 --max-nodes 200 --max-clauses 50 --time-limit 5s";
    let methods = sandbox.json(line, 0)["methods"].as_array().unwrap().clone();
    let medians = Vec::from_iter(methods.iter().map(|it| it["median_best"].as_f64().unwrap()));
    assert!(medians.is_sorted() && medians[0] < medians[medians.len() - 1], "{medians:?}");
}

mod minizinc {
    use super::*;

    #[test]
    #[ignore = "needs MiniZinc"]
    fn a_pattern_pairs_each_model_with_its_data() {
        let sandbox = Sandbox::new();
        fs::create_dir_all(sandbox.path("set/a/more data")).unwrap();
        sandbox.write("set/a/m.mzn", "int: n; var 0..n: x; solve maximize x;");
        sandbox.write("set/a/more data/it's five.dzn", "n = 5;");
        sandbox.write("set/a/three.dzn", "n = 3;");
        sandbox.write("set/alone.mzn", "var 2..4: x; solve minimize x;");
        let spec = "runs = 1\ncommand = 'solve model {it}'\nknown.three = 4\ngrid.it.files = 'set/**/*.?zn'";
        sandbox.write("spec.toml", spec);
        sandbox.output(RUN);
        let runs = sandbox.table("out/runs.csv").into_iter();
        let runs = runs.map(|it| format!("{} {}", it["best"], it["gap_to_best"]));
        assert_eq!(Vec::from_iter(runs), ["5 0", "3 0.25", "2 0"]);
        sandbox.write("set/a/more data/three.dzn", "n = 1;");
        sandbox.refuses(RUN, "the known value of 'three' may be for");
        sandbox.write("set/a/other.mzn", "solve satisfy;");
        sandbox.refuses(RUN, "may be data for");
    }

    #[test]
    #[ignore = "needs MiniZinc"]
    fn the_shipped_rota_runs_at_a_reduced_size() {
        let sandbox = Sandbox::new();
        sandbox.copy("experiments");
        let spec = sandbox.read("experiments/rota.toml").replace("runs = 5", "runs = 1");
        sandbox.write("experiments/rota.toml", spec.replace(", 12, 24, 48", ""));
        assert!(sandbox.output("experiment experiments/rota.toml -o out").contains("mean rank"));
    }
}
