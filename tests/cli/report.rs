//! An experiment's charts and comparisons.

use std::collections::HashMap;
use std::fs;

use crate::support::Sandbox;

fn ran(spec: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("spec.toml", spec);
    sandbox.write("blank.txt", ".".repeat(81));
    sandbox.output("experiment spec.toml -o out");
    sandbox
}

/// All that a reader sees written in a chart.
fn words(sandbox: &Sandbox, chart: &str) -> String {
    let svg = sandbox.svg(&format!("out/{chart}"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_chart_draws_each_command_or_says_why_not() {
    let sandbox = ran(r#"
        runs = 5
        command = [
            "solve queens {n} --method repair --max-steps 1000",
            "solve queens {size} --method textbook --max-nodes 10",
            "solve queens 30 --method min-conflicts --noise {p} --max-steps 1000",
            "solve color random:degree=3,n=9,seed={run} --method sat",
            "solve sudoku blank.txt",
        ]
        grid = { n = [10, 100], size = [10, 20], p = [0.1, 0.2] }"#);
    let files = fs::read_dir(sandbox.path("out")).unwrap().map(|entry| entry.unwrap().file_name());
    let charts: Vec<_> = files
        .filter_map(|name| name.into_string().ok())
        .filter(|name| name.ends_with(".svg"))
        .collect();
    assert!(charts.len() > 10);
    for chart in charts {
        let words = words(&sandbox, &chart);
        for name in
            ["repair --max-steps", "textbook", "--noise 0.1", "--noise 0.2", "color", "sudoku"]
        {
            assert!(words.contains(name) && !words.contains('{'), "{chart} lacks {name}: {words}");
        }
    }
    let success = words(&sandbox, "chart-success.svg");
    let (drawn, omitted) = success.split_once("Not drawn").unwrap();
    assert!(
        drawn.contains("n or size") && drawn.contains("textbook") && omitted.contains("sudoku")
    );
    assert!(words(&sandbox, "chart-scaling-nodes.svg").contains("Hollow"));
}

#[test]
fn x_chooses_the_axis_whether_numbers_or_names() {
    let spec = r#"
        runs = 3
        grid = { n = [8, 9, 10] }
        [[series]]
        name = "Noise {p} from {start}"
        command = "solve queens {n} --method min-conflicts --noise {p} --start {start} --max-steps 999"
        grid = { p = [0.1, 0.3], start = ["greedy", "random"] }
        [[series]]
        name = "Plain"
        command = "solve queens 8 --method min-conflicts --max-steps 999""#;
    for (x, label) in [
        ("n", "Noise 0.3 from greedy"),
        ("p", "Noise p from random, n=9"),
        ("start", "Plain (has no start)"),
    ] {
        let words = words(&ran(&format!("x = '{x}'\n{spec}")), "chart-scaling-steps.svg");
        assert!(words.contains(label), "{words}");
    }
}

#[test]
fn comparisons_pair_the_runs_on_each_instance_and_no_others() {
    let sandbox = ran(r#"
        runs = 9
        command = "solve color random:n=30,degree={degree},seed={run} -k 4 --method {method}"
        grid = { degree = [3, 5], method = ["textbook", "backtrack"] }"#);
    let nodes: Vec<f64> =
        sandbox.table("out/runs.csv").iter().map(|run| run["nodes"].parse().unwrap()).collect();
    let mut lines = sandbox.table("out/comparisons.csv");
    lines.retain(|line| line["measure"] == "nodes");
    assert_eq!(
        lines.iter().map(|line| &*line["instance"]).collect::<Vec<_>>(),
        ["", "degree=3", "degree=5"]
    );
    assert_eq!(
        ["method", "against", "pairs"].map(|column| &*lines[0][column]),
        ["backtrack", "textbook", "18"]
    );
    for (line, nodes) in lines[1..].iter().zip(nodes.chunks(18)) {
        let mut ratios: Vec<f64> = (0..9).map(|run| nodes[9 + run] / nodes[run]).collect();
        ratios.sort_by(f64::total_cmp);
        // Of nine values, the second and the eighth hold the median with 96% confidence.
        for (column, place) in [("ratio_low", 1), ("ratio", 4), ("ratio_high", 7)] {
            assert!(
                (line[column].parse::<f64>().unwrap() - ratios[place]).abs() < 1e-12,
                "{line:?}"
            );
        }
        assert_eq!(
            line["cheaper"],
            ratios.iter().filter(|&&ratio| ratio < 1.0).count().to_string()
        );
    }
    assert!(words(&sandbox, "chart-versus-nodes.svg").contains("promising nodes of textbook"));
    assert!(words(&sandbox, "chart-solved-nodes.svg").contains("Over all 2 instances"));
}

#[test]
fn only_like_work_on_the_same_question_is_compared() {
    let sandbox = ran(r#"
        runs = 3
        command = [
            "solve color random:n=30,degree=3 -k 4 --method {method} --max-steps 9999",
            "solve queens 8 --method {method} --max-steps 9999",
            "count queens 8 --method textbook {rung}",
        ]
        grid = { method = ["repair", "backtrack"], rung = ["", "--unused-columns"] }"#);
    let lines = sandbox.table("out/comparisons.csv");
    let overall = lines.iter().filter(|line| line["instance"].is_empty());
    let verb = |line: &HashMap<String, String>, side: &str| line[side][..5].to_owned();
    let pairs = overall.map(|line| {
        format!("{} {} {}", line["measure"], verb(line, "method"), verb(line, "against"))
    });
    let expected =
        ["nodes count count", "seconds solve solve", "seconds solve solve", "seconds count count"];
    assert_eq!(pairs.collect::<Vec<_>>(), expected);
    assert!(words(&sandbox, "chart-versus-seconds-3.svg").contains("seconds of count"));
}

#[test]
fn the_example_in_the_help_is_a_spec_that_runs() {
    let help = Sandbox::new().output("experiment --help");
    let example = help.split("in spec.toml:").nth(1).unwrap().split("\nor, ").next().unwrap();
    assert_eq!(ran(&example.replace("runs = 200", "runs = 2")).table("out/summary.csv").len(), 6);
}
