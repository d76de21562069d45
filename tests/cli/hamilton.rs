use crate::support::Sandbox;

const METHODS: [&str; 5] = ["auto", "repair", "backtrack", "textbook", "sat"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("petersen.col", include_str!("../../examples/data/petersen.col"));
    sandbox.write("game.hcp", include_str!("../../examples/data/dodecahedron.hcp"));
    sandbox
}

#[test]
fn what_each_method_writes_verify_reads_whatever_the_names() {
    let sandbox = sandbox();
    let names = ["New York", "\"a, \"\"b\"\"\"", "-", "x->y", "[1]", "<é>"];
    let ring: String =
        (0..6).map(|at| format!("{},{}\n", names[at], names[(at + 1) % 6])).collect();
    sandbox.write("odd.csv", format!("from,to\n{ring}New York,x->y\n"));
    for problem in ["game.hcp", "petersen.col --path", "odd.csv", "odd.csv --path"] {
        for method in METHODS {
            sandbox.output(&format!(
                "solve hamilton {problem} --method {method} -o r.txt --picture r.svg"
            ));
            sandbox.output(&format!("verify hamilton {problem} --solution r.txt"));
            sandbox.svg("r.svg");
        }
    }
}

#[test]
fn counts_and_lists_hold_each_solution_once() {
    let sandbox = sandbox();
    for (problem, count) in [("game.hcp", 30), ("petersen.col", 0), ("petersen.col --path", 120)] {
        for method in ["auto", "backtrack", "textbook"] {
            let line = format!("hamilton {problem} --method {method}");
            assert_eq!(sandbox.output(&format!("count {line}")), format!("{count}\n"));
            let listed = sandbox.run(&format!("list {line}")).out;
            assert_eq!(listed.lines().collect::<std::collections::HashSet<_>>().len(), count);
        }
    }
}

#[test]
fn typed_routes_are_read_and_judged() {
    let sandbox = sandbox();
    sandbox.write("square.txt", "a b\nb c\nc d\nd a\n");
    let verify = |route: &str| sandbox.pipe(route, "verify hamilton square.txt --solution -");
    for route in [
        "b c d a",
        "a, b, c, d, a\n",
        "# mine\na\r\nd\r\nc\r\nb\r\n",
        "a->b->c->d",
        "a → b →\nc → d → a",
        r#"["a","b","c","d"]"#,
        "TYPE: TOUR\nTOUR_SECTION\na\nb\nc\nd\n-1\nEOF\n",
    ] {
        verify(route).exits(0);
    }
    for (route, violation) in [
        ("a b c", "vertex 'd' is not visited"),
        ("a b c b", "vertex 'b' is visited twice"),
        ("a c b d", "no edge joins 'a' and 'c'"),
        ("a b c z", "no vertex 'z'"),
    ] {
        assert!(verify(route).exits(1).out.contains(violation), "{route}");
    }
}

#[test]
fn a_quick_none_says_why_and_local_search_proves_nothing() {
    let sandbox = sandbox();
    for (graph, reason) in [
        ("p edge 0 0", "three vertices"),
        ("p edge 2 1\ne 1 2", "three vertices"),
        ("a b\nb c\nc a\nc d", "'d' has degree 1"),
        ("a b\nb c\nc a\nc d\nd e\ne c", "'c' is a cut vertex"),
        ("a x\na y\nb x\nb y\nc x\nc y", "unequal sides"),
    ] {
        assert!(sandbox.pipe(graph, "solve hamilton -").exits(1).err.contains(reason), "{graph}");
    }
    assert_eq!(sandbox.pipe("p edge 1 0", "solve hamilton - --path").exits(0).out, "1\n");
    sandbox.run("solve hamilton petersen.col --method repair --max-steps 1000").exits(3);
}

#[test]
fn a_file_of_several_graphs_gives_a_result_for_each() {
    let answers = Sandbox::new().pipe("Bw\nBg\n", "solve hamilton - --json").exits(1).objects();
    assert_eq!(answers[0]["solution"], serde_json::json!(["0", "1", "2"]));
    assert_eq!(answers[1]["status"], "none");
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let solve = |threads| {
        let line =
            format!("solve hamilton random:n=3000,degree=12,seed=4 --path --threads {threads}");
        let answer = Sandbox::new().json(&line, 0);
        (answer["solution"].clone(), answer["stats"].clone())
    };
    assert_eq!(solve(1), solve(3));
}

#[test]
fn what_does_not_apply_is_refused() {
    let sandbox = sandbox();
    sandbox.refuses("solve hamilton game.hcp --no-prune", "--method textbook");
    sandbox.refuses("solve hamilton game.hcp --input-format graph6", "game.hcp, line 1");
    sandbox.refuses("solve hamilton random:n=600,degree=9 --picture a.svg", "at most 500 vertices");
}

#[test]
fn a_files_directions_hold_unless_overruled_and_the_result_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.dot", "digraph { a -> b -> c -> d; a -> d }");
    sandbox.write("ring.txt", "a b\nb c\nc d\na d\n");
    for (problem, count) in [
        ("ring.dot", "0\n"),
        ("ring.dot --undirected", "1\n"),
        ("ring.txt", "1\n"),
        ("ring.txt --directed", "0\n"),
    ] {
        assert_eq!(sandbox.output(&format!("count hamilton {problem}")), count, "{problem}");
    }
    let input = &sandbox.json("solve hamilton ring.dot", 1)["input"];
    assert!(input["format"] == "dot" && input["directed"] == true, "{input}");
    assert!(sandbox.json("solve color ring.dot", 0)["input"]["directed"].is_null());
    sandbox.refuses("solve hamilton ring.txt --directed --undirected", "--directed");
    sandbox.refuses("solve hamilton random:n=5,degree=3 --directed", "random graph");
}

#[test]
fn other_programs_routes_are_read_and_judged() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", "1 2\n2 3\n3 4\n4 5\n5 1\n");
    for (route, code) in [
        ("TYPE: TOUR\nTOUR_SECTION :\n1 2 3\n4 5 -1\n5 4 3 2 1 -1 -1\nEOF\n", 0),
        ("TOUR_SECTION\n1 2 3 4 5 -1\n1 3 2 4 5 -1\n", 1),
        ("TOUR_SECTION\n1 2\n-1\n3 4 5\n-1\n-1\n", 1),
        ("n = 5;\norder = [3, 2, 1, 5, 4];\n----------\n", 0),
        ("succ = array1d(1..5, [2, 3, 4, 5, 1]);\n----------\n==========\n", 0),
        ("succ = [3, 4, 5, 1, 2];\n----------\n", 1),
        ("{1: 2, 2: 3, 3: 4, 4: 5, 5: 1}", 0),
        ("{1: 2, 2: 1, 3: 4, 4: 5, 5: 3}", 1),
        ("{1: 2, 2: 3, 3: 4, 4: 5, 5: 4}", 1),
        ("['1', '2', '3', '4', '5']", 0),
    ] {
        assert_eq!(
            sandbox.pipe(route, "verify hamilton ring.txt --solution -").code,
            Some(code),
            "{route}"
        );
    }
}
