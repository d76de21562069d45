//! Graph colouring.

use serde_json::json;

use crate::support::Sandbox;

const COMPLETE: [&str; 4] = ["auto", "backtrack", "textbook", "sat"];
const HARD: &str = "color random:n=200,degree=100,seed=1";

/// A sandbox with a square and one of its diagonals, and a ring of five.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("diamond.col", "p edge 4 5\ne 1 2\ne 1 3\ne 1 4\ne 2 3\ne 3 4\n");
    sandbox
        .write("ring.csv", "from,to\nAda,Bo\nBo,\"Cy, Jr\"\n\"Cy, Jr\",=Di\n=Di,<Ed>\n<Ed>,Ada\n");
    sandbox
}

#[test]
fn the_textbook_tree_has_the_nodes_of_the_books() {
    let sandbox = sandbox();
    for (options, count, checked, nodes) in [
        ("-k 3", "6", 49, 22),
        ("-k 2", "0", 11, 5),
        ("-k 3 --no-prune", "6", 121, 46),
        ("-k 2 --no-prune", "0", 31, 15),
    ] {
        let answer =
            sandbox.json(&format!("count color diamond.col --method textbook {options}"), 0);
        let stats = &answer["stats"];
        assert_eq!(
            json!([answer["count"], stats["checked"], stats["nodes"]]),
            json!([count, checked, nodes])
        );
    }
    assert_eq!(sandbox.run("tree colour diamond.col -k 2 --json").exits(0).objects().len(), 11 + 1);
    sandbox.refuses("solve color diamond.col --no-prune", "--method textbook");
}

#[test]
fn tiny_graphs_and_no_colours_have_their_right_answers() {
    let sandbox = Sandbox::new();
    for (graph, fewest, counts) in [
        ("p edge 0 0\n", 0, [1, 1, 1]),
        ("p edge 1 0\n", 1, [0, 1, 2]),
        ("p edge 2 0\n", 1, [0, 1, 4]),
        ("p edge 2 1\ne 1 2\n", 2, [0, 0, 2]),
    ] {
        sandbox.write("g.col", graph);
        for method in COMPLETE.into_iter().chain(["repair"]) {
            let line = format!("solve color g.col --method {method}");
            let answer = sandbox.json(&format!("{line} -o found.csv"), 0);
            assert_eq!((&answer["best"], &answer["optimal"]), (&json!(fewest), &json!(true)));
            sandbox.run("verify color g.col --solution found.csv").exits(0);
            for (k, count) in counts.into_iter().enumerate() {
                sandbox.run(&format!("{line} -k {k}")).exits(i32::from(count == 0));
            }
        }
        for (k, count) in counts.into_iter().enumerate() {
            assert_eq!(sandbox.output(&format!("count color g.col -k {k}")), format!("{count}\n"));
            assert_eq!(sandbox.output(&format!("list color g.col -k {k}")).lines().count(), count);
            sandbox.run(&format!("estimate color g.col -k {k} --method backtrack")).exits(0);
        }
    }
}

#[test]
fn without_k_counts_and_lists_are_of_the_fewest_colours() {
    let sandbox = sandbox();
    for method in ["auto", "backtrack", "textbook"] {
        let answer = sandbox.json(&format!("count color ring.csv --method {method}"), 0);
        assert_eq!((&answer["count"], &answer["best"]), (&json!("30"), &json!(3)));
        let list = sandbox.output(&format!("list color ring.csv --method {method}"));
        assert_eq!(list.lines().count(), 30);
        sandbox.pipe(list.lines().last().unwrap(), "verify color ring.csv --solution -").exits(0);
    }
}

#[test]
fn a_solution_keeps_the_names_and_is_read_back() {
    let sandbox = sandbox();
    assert!(sandbox.json("solve color ring.csv", 0)["solution"]["Cy, Jr"].is_number());
    sandbox.run("solve color ring.csv -o found.csv --picture found.svg").exits(0);
    assert!(sandbox.read("found.csv").starts_with("vertex,colour\nAda,1\nBo,2\n\"Cy, Jr\","));
    assert!(sandbox.svg("found.svg").contains("&lt;Ed&gt;"));
    assert_eq!(sandbox.output("verify color ring.csv -k 3 --solution found.csv"), "valid\n");
}

#[test]
fn verify_names_the_first_violation() {
    let sandbox = sandbox();
    for (typed, violation) in [
        ("1 2 3 3", "the neighbours '3' and '4' have the same colour"),
        ("1 2 3 4", "vertex '4' has a colour beyond the 3 allowed"),
        ("1,red\n2,blue\n4,blue\n", "vertex '3' has no colour"),
    ] {
        let finished = sandbox.pipe(typed, "verify color diamond.col -k 3 --solution -").exits(1);
        assert_eq!(finished.out, format!("invalid: {violation}\n"));
    }
}

#[test]
fn a_quick_none_says_why_and_local_search_proves_nothing() {
    let sandbox = sandbox();
    let reason = &sandbox.json("solve color diamond.col -k 2", 1)["reason"];
    assert!(reason.as_str().unwrap().contains("are neighbours of one another"), "{reason}");
    for method in COMPLETE {
        sandbox.run(&format!("solve color ring.csv -k 2 --method {method}")).exits(1);
    }
    let cut = sandbox.json("solve color ring.csv -k 2 --method repair --max-steps 5000", 3);
    assert_eq!(cut["stats"]["steps"], 5000);
}

#[test]
fn a_limit_hands_over_the_best_so_far() {
    let sandbox = Sandbox::new();
    for limit in [
        "--max-steps 20000",
        "--method sat --max-clauses 200",
        "--method backtrack --max-nodes 5000",
    ] {
        let answer = sandbox.json(&format!("solve {HARD} {limit} -o best.csv"), 0);
        assert_eq!((&answer["status"], &answer["optimal"]), (&json!("solved"), &json!(false)));
        let [best, bound] = ["best", "bound"].map(|field| answer[field].as_f64().unwrap());
        assert_eq!(answer["gap"], (best - bound) / best);
        sandbox.run(&format!("verify {HARD} -k {} --solution best.csv", answer["best"])).exits(0);
    }
    assert_eq!(sandbox.json(&format!("count {HARD} --max-steps 1000"), 3)["status"], "unknown");
}

#[test]
fn a_path_of_200_000_vertices_fits_every_method() {
    let sandbox = Sandbox::new();
    let edges: String = (1..200_000).map(|v| format!("e {v} {}\n", v + 1)).collect();
    sandbox.write("path.col", format!("p edge 200000 199999\n{edges}"));
    for method in COMPLETE {
        sandbox.run(&format!("solve color path.col -k 2 --method {method} --no-solution")).exits(0);
    }
    assert_eq!(sandbox.output("count color path.col"), "2\n");
    sandbox.refuses("count color path.col -k 1e9", "1,000,000 digits");
    sandbox.refuses("solve color path.col --picture path.svg", "at most");
}
