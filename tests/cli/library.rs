//! The library gives the command's answers, and refuses bad input with an error.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use queenside::formats::Input;
use queenside::model::{Model, Operation, Relation};
use queenside::{
    Coloring, Error, ExactCover, Graph, Hamilton, Item, Keypad, LatinSquare, Method, Outcome,
    Piece, Pieces, Probes, Problem, Queens, Search, SubsetSum, Sudoku, Uniformity,
};

use crate::support::Sandbox;

fn data(name: &str) -> Input {
    Input::file(format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Holds every verb of the library against the command's, and against the known `count`.
fn agrees<P: Problem<Solution: Hash>>(problem: P, arguments: &str, count: u64) {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    let search = Search::new().seed(5);
    let command = |verb: &str| sandbox.json(&format!("{verb} {arguments} --seed 5"), 0);

    let counted = queenside::count(&problem, &search).unwrap();
    assert_eq!(command("count")["stats"]["nodes"], counted.stats.nodes, "{arguments}");
    assert_eq!(counted.solution(), Some(count.into()), "{arguments}");
    let listed: Vec<_> =
        queenside::solutions(&problem, &search).unwrap().map(Result::unwrap).collect();
    assert_eq!(listed.len() as u64, count, "{arguments}");

    let drawn = queenside::sample(&problem, &search, 3).unwrap().solution().unwrap();
    assert_eq!((drawn.solutions.len(), drawn.uniform), (3, Uniformity::Exact), "{arguments}");

    let estimated = queenside::estimate(&problem, &search, Probes::new(30)).unwrap();
    let record = sandbox.json(&format!("estimate {arguments} --seed 5 --probes 30"), 0);
    let checked = format!("{:.5}", estimated.solution().unwrap().checked.mean);
    assert_eq!(record["estimate"]["checked"]["mean"], checked, "{arguments}");

    if !arguments.contains("--fundamental") {
        let (solved, record) = (queenside::solve(&problem, &search).unwrap(), command("solve"));
        assert_eq!(record["method"], solved.method.to_string(), "{arguments}");
        assert_eq!(record["stats"]["steps"], solved.stats.steps, "{arguments}");
        assert_eq!(record["stats"]["nodes"], solved.stats.nodes, "{arguments}");
        for solution in solved.solution().iter().chain(&drawn.solutions).chain(listed.last()) {
            assert_eq!(queenside::verify(&problem, solution), Ok(()), "{arguments}");
        }
        let compared = queenside::compare(&problem, &search.clone().max_steps(2000), 1).unwrap();
        assert_eq!(compared.count(), Some(&count.into()), "{arguments}");
        let mut attempts = compared.entrants.iter().flat_map(|entrant| &entrant.attempts);
        assert!(
            attempts.any(|attempt| attempt.answer.outcome == Outcome::Solved(())),
            "{arguments}"
        );
    }
}

#[test]
fn every_verb_on_every_problem_has_the_commands_answer() {
    agrees(Queens::new(8), "queens 8", 92);
    agrees(Queens::new(8).fundamental(), "queens 8 --fundamental", 12);
    agrees(Queens::new(7).torus(), "queens 7 --torus", 28);
    agrees(Queens::new(8).blocked([(0, 0)]), "queens 8 --blocked 1,1", 88);
    agrees(Queens::new(8).given([(0, 0)]), "queens 8 --given 1,1", 4);
    agrees(data("nauck.param").queens().unwrap().value, "queens examples/data/nauck.param", 2);
    agrees(Pieces::new(4).most(Piece::KING), "pieces 4 --place king=max", 79);

    let petersen = data("petersen.col").graph().unwrap().value;
    agrees(Coloring::new(petersen.clone()), "color examples/data/petersen.col", 120);
    agrees(Coloring::new(petersen).colors(4), "color examples/data/petersen.col -k 4", 12_960);
    let dodecahedron = data("dodecahedron.hcp").graph().unwrap().value;
    agrees(Hamilton::new(dodecahedron), "hamilton examples/data/dodecahedron.hcp", 30);
    let amounts = || SubsetSum::new([3, 4, 5, 6, 9], 9).unwrap();
    let subset = "subset --numbers '3 4 5 6 9' --target 9";
    agrees(amounts().tolerance(1), &format!("{subset} --tolerance 1"), 5);
    agrees(amounts().fewest(), &format!("{subset} --fewest"), 1);
    agrees(Keypad::new("79").unwrap(), "keypad 79", 16);
    agrees(data("langford7.dlx").cover().unwrap().value, "cover examples/data/langford7.dlx", 52);
    agrees(
        data("sudoku.txt").sudokus().unwrap().value.remove(0),
        "sudoku examples/data/sudoku.txt",
        1,
    );
    agrees(LatinSquare::new(4), "latin 4", 576);
    agrees(data("tour.fzn").model().unwrap().value.model, "model examples/data/tour.fzn", 2);
}

#[test]
fn the_same_seed_gives_the_commands_board() {
    let board = queenside::solve(&Queens::new(500), &Search::new().seed(9)).unwrap().solution();
    let columns: Vec<u32> = board.unwrap().columns().map(|column| column + 1).collect();
    assert_eq!(
        Sandbox::new().json("solve queens 500 --seed 9", 0)["solution"],
        serde_json::json!(columns)
    );
}

#[test]
fn a_solution_of_a_model_is_completed_or_its_fault_is_named() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(1..=4));
    let product = model.int_var(1..=16);
    model.operation(Operation::Times, x, y, product);
    model.label("the cap");
    model.linear([(1, product), (1, x)], Relation::AtMost, 9);
    model.label("the twins");
    model.all_different([x, y]);
    let complete = |a, b| model.complete(&[(x, a), (y, b)], &Search::new());
    assert_eq!(complete(2, 3).unwrap().value(product), 6);
    for (a, b, fault) in [(3, 3, "the cap"), (2, 2, "the twins"), (2, 5, "cannot be 5")] {
        assert!(
            matches!(complete(a, b), Err(Error::Invalid(words)) if words.contains(fault)),
            "{fault}"
        );
    }

    let flat = data("tour.fzn").model().unwrap().value;
    let read = |json: &str| Input::bytes("tour", json)?.assignment(&flat, &Search::new());
    let best = queenside::solve(&flat.model, &Search::new()).unwrap().solution().unwrap();
    assert_eq!(read(&flat.json(&best)).unwrap().value, best);
    assert!(matches!(read(r#"{"next": [2, 1, 4, 3]}"#), Err(Error::Invalid(_))));
}

#[test]
fn a_listing_can_be_waited_for_and_does_not_hide_a_panic() {
    let mut slow =
        queenside::solutions(&Queens::new(200), &Search::new().method(Method::Textbook)).unwrap();
    assert!(!slow.wait(Duration::from_millis(10)));

    let mut model = Model::new();
    let x = model.int_var(1..=3);
    model.satisfies([x], |_| panic!("the caller's own"));
    let mut listing = queenside::solutions(&model, &Search::new()).unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| listing.next())).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the caller's own"));
    assert!(matches!((listing.next(), listing.next()), (Some(Err(_)), None)));
}

#[test]
fn colours_multiplicities_and_words_come_from_plain_values() {
    let mut cover = ExactCover::new([Item::repeated("a", 2..=2), Item::secondary("x")]).unwrap();
    for colour in ["red", "blue", "red"] {
        cover.colored_option(["a"], [("x", colour)]).unwrap();
    }
    let all: Result<Vec<_>, _> = queenside::solutions(&cover, &Search::new()).unwrap().collect();
    assert_eq!(all, Ok(vec![vec![0, 2]]));

    let number = Keypad::new("4663").unwrap().words(["home", "cat", "gone"]).unwrap();
    assert_eq!(queenside::count(&number, &Search::new()).unwrap().solution(), Some(2.into()));

    let ledger = Input::bytes("bills", "what,amount\nrent,7.5\ntea,1.25\n").unwrap().amounts(None);
    assert_eq!(ledger.unwrap().value.units, [750, 125]);
}

#[test]
fn bad_input_is_an_error_that_names_its_cause() {
    fn refuses<T: Debug>(result: Result<T, Error>, cause: &str) {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let search = Search::new();
    refuses(Graph::from_edges(2, [(0, 2)]), "leaves a graph of 2");
    refuses(Graph::from_names([("a", "a")]), "self-loop");
    refuses(Keypad::new("12x"), "not a digit");
    refuses(Sudoku::new([[10; 9]; 9]), "10");
    refuses(SubsetSum::new([i128::MAX, 1], 1), "128 bits");
    refuses(ExactCover::new(["a", "a"]), "twice");
    refuses(ExactCover::new(["a"]).unwrap().option(["b"]), "not one of the items");
    refuses(
        queenside::solve(&Pieces::new(4).place(Piece::ROOK, 1).most(Piece::ROOK), &search),
        "twice",
    );
    refuses(queenside::solve(&Queens::new(0), &search), "at least one");
    let with = |method| Search::new().method(method);
    for (search, cause) in [
        (with(Method::Repair).noise(f64::NAN), "probability"),
        (with(Method::Repair).tabu(10_001), "10,000"),
        (with(Method::Anneal).temperature(-1.0), "0 or more"),
        (with(Method::Repair).temperature(1.0), "needs anneal (`temperature` or `method`)"),
        (with(Method::Backtrack).restarts("luby:1k".parse().unwrap()), "(`shuffle`)"),
    ] {
        refuses(queenside::solve(&Queens::new(8), &search), cause);
    }
    refuses(queenside::count(&Queens::new(4).given([(4, 0)]), &search), "off a board");
    refuses(queenside::solve(&LatinSquare::new(usize::MAX), &search), "order");
    refuses(queenside::solve(&Pieces::new(u32::MAX).dimensions(99), &search), "limit");
    refuses(queenside::solve(&Pieces::new(2).dimensions(99), &search), "dimensions");
    refuses(queenside::estimate(&Queens::new(8), &search, Probes::new(0)), "at least 1");
    refuses(queenside::estimate(&Queens::new(8), &search, Probes::new(1).width(0)), "(`width`)");
    refuses(
        queenside::count(&Queens::new(4), &Search::new().method(Method::Repair)),
        "cannot count",
    );
    refuses(queenside::verify(&Queens::new(4), &vec![0, 1].into()), "2 rows");
    refuses(queenside::verify(&SubsetSum::new([1], 1).unwrap(), &vec![7]), "no item");
}

#[test]
fn a_time_limit_starts_with_each_search() {
    let limit = Duration::from_millis(300);
    let search = Search::new().time_limit(limit);
    std::thread::sleep(limit);
    assert_eq!(queenside::count(&Queens::new(6), &search).unwrap().solution(), Some(4.into()));
}
