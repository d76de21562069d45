//! The generic engine from outside: the books' node counts, traversals and estimates.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Each instance with its solutions, nodes checked and promising nodes.
const BOOKS: [(&str, u64, u64, u64); 12] = [
    ("queens 4", 2, 61, 17),
    ("queens 8", 92, 15_721, 2057),
    ("queens 8 --unused-columns", 92, 5509, 2057),
    ("subset --numbers '3 4 5 6' --target 13", 1, 15, 8),
    ("subset --numbers '5 6 10 11 16' --target 21", 3, 25, 15),
    ("subset --numbers '2 10 13 17 22 42' --target 52", 2, 59, 31),
    ("color diamond.txt -k 3", 6, 49, 22),
    ("color diamond.txt -k 2", 0, 11, 5),
    ("hamilton k4.txt", 3, 31, 16),
    ("hamilton k5.g6", 12, 165, 65),
    ("hamilton examples/data/petersen.col", 0, 2251, 250),
    ("keypad 94", 12, 17, 17),
];

fn library() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    sandbox.write("diamond.txt", "1 2\n1 3\n1 4\n2 3\n3 4\n");
    sandbox.write("k4.txt", sandbox.read("diamond.txt") + "2 4\n");
    sandbox.write("k5.g6", "D~{\n");
    sandbox
}

fn number(text: &Value) -> f64 {
    text.as_str().map_or(0.0, |text| text.parse().unwrap())
}

#[test]
fn node_counts_match_the_books_on_any_number_of_threads() {
    let sandbox = library();
    for (problem, solutions, checked, nodes) in BOOKS {
        for threads in [1, 3] {
            let record =
                sandbox.json(&format!("count {problem} --method textbook --threads {threads}"), 0);
            let found =
                json!([record["count"], record["stats"]["checked"], record["stats"]["nodes"]]);
            assert_eq!(found, json!([solutions.to_string(), checked, nodes]), "{problem}");
        }
    }
    let first = sandbox.json("solve queens 8 --method textbook", 0);
    assert!(
        first["solution"] == json!([1, 5, 8, 6, 3, 7, 2, 4]) && first["stats"]["checked"] == 877
    );
}

#[test]
fn estimates_come_within_four_of_their_own_errors() {
    let sandbox = library();
    for (problem, solutions, checked, nodes) in BOOKS {
        for options in ["--probes 5000", "--probes 500 --width 4"] {
            let estimate = &sandbox.json(&format!("estimate {problem} {options}"), 0)["estimate"];
            for (field, truth) in [("solutions", solutions), ("checked", checked), ("nodes", nodes)]
            {
                let mean = number(&estimate[field]["mean"]);
                let error =
                    mean * (estimate[field]["relative_error"].as_f64().unwrap_or(0.0) + 1e-5);
                assert!((mean - truth as f64).abs() <= 4.0 * error, "{problem}: {field} is {mean}");
            }
        }
    }
}

#[test]
fn a_tree_of_the_users_is_exact_or_has_a_lower_bound() {
    let sandbox = Sandbox::new();
    let small = &sandbox.json("estimate keypad 234", 0)["estimate"]["solutions"];
    assert!(number(&small["mean"]) == 27.0 && small["relative_error"] == 0.0, "{small}");
    let line = format!("estimate keypad {}", "7".repeat(20));
    let large = &sandbox.json(&line, 0)["estimate"]["solutions"];
    assert!(large["trusted"] == false && large["relative_error"] == 1.0, "{large}");
    assert!((0.99..1.0).contains(&(number(&large["at_least"]) / 4f64.powi(20))), "{large}");
    assert!(sandbox.output(&line).contains("at least 1.099e12"));
}

#[test]
fn an_estimate_that_met_no_solution_says_so() {
    let finished = Sandbox::new().run("estimate queens 60 --probes 30 --json").exits(0);
    let estimate = &finished.objects()[0]["estimate"];
    assert!(
        estimate["solutions"].is_null() && finished.err.contains("no probe reached a solution")
    );
}

#[test]
fn a_tree_comes_in_every_order() {
    let sandbox = Sandbox::new();
    let paths = |order: &str| {
        let mut nodes =
            sandbox.run(&format!("tree queens 4 --order {order} --json")).exits(0).objects();
        nodes.pop();
        let path = |node: &Value| serde_json::from_value::<Vec<u32>>(node["path"].clone()).unwrap();
        nodes.iter().map(path).collect::<Vec<_>>()
    };
    assert!(paths("pre").len() == 61 && paths("pre").is_sorted());
    assert!(paths("level").is_sorted_by_key(|path| (path.len(), path.clone())));
    assert!(paths("post").is_sorted_by_key(|path| [path.clone(), vec![9]].concat()));
    // A node comes between its first child and its second.
    let doubled =
        |path: &Vec<u32>| path.iter().map(|child| 2 * child).chain([3]).collect::<Vec<_>>();
    assert!(paths("in").is_sorted_by_key(doubled));
    assert!(sandbox.output("tree queens 4 --dot").starts_with("digraph"));
    sandbox.refuses("tree queens 20", "about");
}

#[test]
fn restarts_rescue_shuffled_backtracking_and_keep_it_complete() {
    let (sandbox, shuffled) = (Sandbox::new(), "--method backtrack --shuffle --max-nodes 1e5");
    for seed in 0..5 {
        sandbox.output(&format!("solve queens 200 {shuffled} --restarts luby:400 --seed {seed}"));
    }
    assert_eq!(
        sandbox.json(&format!("solve queens 3 {shuffled} --restarts luby:1"), 1)["status"],
        "none"
    );
}
