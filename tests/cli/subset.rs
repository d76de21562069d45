//! Matching a payment against a ledger.

use serde_json::{Value, json};

use crate::support::Sandbox;

const LEDGER: &str = "subset invoices.csv --target 4,213.15";

fn with_ledger() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("invoices.csv", include_str!("../../examples/data/invoices.csv"));
    sandbox
}

fn items(answer: &Value) -> Vec<u64> {
    answer["solution"].as_array().unwrap().iter().map(|row| row["item"].as_u64().unwrap()).collect()
}

#[test]
fn the_textbook_tree_has_the_nodes_of_the_books() {
    let sandbox = Sandbox::new();
    for (numbers, target, solutions, checked, nodes, unpruned) in [
        ("3,4,5,6", 13, "1", 15, 8, 31),
        ("16,5,11,6,10", 21, "3", 25, 15, 63),
        ("2,10,13,17,22,42", 52, "2", 59, 31, 127),
    ] {
        let line = format!("count subset --numbers {numbers} --target {target} --method textbook");
        let (pruned, whole) =
            (sandbox.json(&line, 0), sandbox.json(&format!("{line} --no-prune"), 0));
        assert_eq!([&pruned["count"], &whole["count"]], [solutions; 2]);
        let counters =
            [&pruned["stats"]["checked"], &pruned["stats"]["nodes"], &whole["stats"]["checked"]];
        assert_eq!(counters, [checked, nodes, unpruned]);
    }
    sandbox.refuses("solve subset --numbers '-2 5' --target 3 --method textbook", "positive");
    sandbox.refuses("solve subset --numbers '2 5' --target 0 --method textbook", "positive");
    sandbox.output("tree subset --numbers '-2 5' --target 3");
}

#[test]
fn a_match_shows_its_rows_and_whether_it_is_the_only_one() {
    let sandbox = with_ledger();
    let finished = sandbox.run(&format!("solve {LEDGER} --fewest --json")).exits(0);
    assert!(finished.err.contains("column Amount") && finished.err.contains("total on line 17"));
    let answer = finished.objects().pop().unwrap();
    assert_eq!(items(&answer), [1, 3, 5, 6]);
    assert_eq!(
        answer["input"],
        json!({"format": "csv", "encoding": "UTF-8", "column": "Amount", "rows": 12, "decimal": "point"})
    );
    assert_eq!(
        answer["solution"][2],
        json!({"item": 5, "line": 8, "label": "CN-0113", "amount": "-49.50"})
    );
    assert_eq!(
        [&answer["best"], &answer["optimal"], &answer["unique"]],
        [&json!(4), &json!(true), &json!(true)]
    );
    assert_eq!(
        sandbox.json("solve subset --numbers '0.1 0.2 0.3' --target 0.3", 0)["unique"],
        false
    );
}

#[test]
fn unknown_marks_beside_unsigned_amounts_must_be_named() {
    let sandbox = Sandbox::new();
    sandbox.write("bank.csv", "1.3.26;Rent;T;50\n2.3.26;Pay;J;80\n3.3.26;Tea;T;7\n");
    sandbox.refuses("count subset bank.csv --target 30", "--negative T");
    sandbox.refuses("count subset bank.csv --target 30 --negative debit", "debits, credits, none");
    let answer = sandbox.json("solve subset bank.csv --target 30 --negative T", 0);
    assert_eq!((items(&answer), &answer["input"]["column"]), (vec![1, 2], &json!(4)));
}

#[test]
fn a_miss_names_the_closest_sums() {
    let sandbox = Sandbox::new();
    let near = "solve subset --numbers '310 45 1200 88.5' --target 1334";
    assert_eq!(sandbox.json(near, 1)["closest"], json!({"below": "1333.5", "above": "1510.0"}));
    let closest = sandbox.json(&format!("{near} --closest"), 0);
    assert_eq!((items(&closest), &closest["best"]), (vec![2, 3, 4], &json!("0.5")));
    sandbox.run(&format!("{near} --closest --tolerance 0.499")).exits(1);
    sandbox.run(&format!("{near} --tolerance 0.5 --max-size 2")).exits(1);
}

#[test]
fn verify_reads_every_form_and_names_what_is_wrong() {
    let sandbox = with_ledger();
    let verdict = |typed: &str, options: &str| {
        sandbox.pipe(typed, &format!("verify {LEDGER} --solution - {options}")).out
    };
    for form in ["solve", "solve --json", "list --limit 1"] {
        let (verb, options) = form.split_once(' ').unwrap_or((form, ""));
        assert_eq!(verdict(&sandbox.output(&format!("{verb} {LEDGER} {options}")), ""), "valid\n");
    }
    for typed in
        ["1 3 5 6", "INV-2041, INV-2047, CN-0113, INV-2058", "1250.5 + 742.15 + -49.50 + 2270"]
    {
        assert_eq!(verdict(typed, "--fewest"), "valid\n");
    }
    for (typed, options, violation) in [
        ("1 3", "", "it adds up to 1992.65"),
        ("1 1", "", "item 1 is used twice"),
        ("", "", "it has no items"),
        ("item,amount\n1,4213.15\n", "", "item 1 is 1250.50"),
        ("1 3 5 6", "--max-size 3", "size allowed is 3"),
        ("1 3", "--closest", "a better subset"),
    ] {
        assert!(
            verdict(typed, options).contains(violation),
            "{typed}: {}",
            verdict(typed, options)
        );
    }
}

#[test]
fn labels_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.csv", "name,amount\n=1+1,5\n\"a + #3 = \"\"b\"\"\nc\",6\nd,20\n");
    for verb in ["list", "solve"] {
        sandbox.output(&format!("{verb} subset odd.csv --target 11 -o match"));
        sandbox.output("verify subset odd.csv --target 11 --solution match");
    }
    assert!(sandbox.read("match").starts_with("item,line,label,amount\n1,2,'=1+1,5\n"));
}

#[test]
fn random_instances_are_solved_by_the_method_that_suits_them() {
    let sandbox = Sandbox::new();
    let method = |line: &str| sandbox.json(line, 0)["method"].clone();
    assert_eq!(method("solve subset random:n=40,bits=100,seed=3"), "meet-in-the-middle");
    assert_eq!(method("count subset random:n=100,bits=8"), "dynamic");
    assert_eq!(method("solve subset random:n=100,bits=16 --method repair"), "repair");
    sandbox.refuses("solve subset random:n=40,bits=40 --method dynamic", "512 MiB");
    for limit in ["--max-nodes 1e4", "--time-limit 100ms"] {
        sandbox.run(&format!("solve subset random:n=100,bits=100 {limit}")).exits(3);
    }
}

#[test]
fn bad_arguments_are_refused() {
    let sandbox = Sandbox::new();
    let huge = i128::MAX;
    assert_eq!(
        sandbox.output(&format!("count subset --numbers {huge} --target -{huge} --closest")),
        "1\n"
    );
    sandbox.refuses(&format!("count subset --numbers {huge},1 --target 1"), "128 bits");
    sandbox.refuses("solve subset --numbers '1 2'", "--target");
    sandbox.refuses("solve subset --numbers '1 x' --target 1", "'x'");
    sandbox.refuses("solve subset --numbers 1 --target 1 --tolerance -1", "negative");
    sandbox.refuses("solve subset --numbers 1 --target 1 --smallest-first", "only to list");
}
