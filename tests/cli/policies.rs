//! Noise, tabu and annealing on every landscape, and what a cut search leaves behind.

use queenside::{Chooser, Landscape, Meter, Method, Outcome, Restarts, Rng, Search, Stop};

use crate::queens::valid_board;
use crate::support::Sandbox;

/// One instance for each landscape, on which a start leaves work to do.
const INSTANCES: &[&str] = &[
    "queens 30",
    "queens 13 --torus",
    "queens 18 --no-three-in-line",
    "queens 20 --given 1,2",
    "color random:n=60,degree=7,seed=1 -k 4",
    "hamilton random:n=40,degree=6,seed=2",
    "subset random:n=30,bits=14,seed=1",
    "pieces 8 --place queen=8",
    "pieces 8 --dominate --place knight=13",
    "model sums.fzn",
];

const SUMS: &str =
    "var 0..9: a :: output_var; var 0..9: b :: output_var; var 0..9: c :: output_var;
    var 0..9: d :: output_var; var 0..9: e :: output_var;
    constraint int_lin_eq([7, 11, 13, 17, 19], [a, b, c, d, e], 321);
    constraint int_lin_eq([5, -3, 2, -7, 4], [a, b, c, d, e], 9);
    solve satisfy;";

#[test]
fn every_policy_solves_every_landscape_by_a_path_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("sums.fzn", SUMS);
    for instance in INSTANCES {
        let steps = |method: &str| {
            [1, 2, 3].map(|seed| {
                let options = format!("--method {method} --seed {seed} --max-steps 1e6");
                let record = sandbox.json(&format!("solve {instance} {options}"), 0);
                assert_eq!(record["method"], method.split(' ').next().unwrap());
                assert!(record["stats"]["conflicts_at_start"].is_u64(), "{record}");
                let check = format!("verify {instance} --solution -");
                sandbox.pipe(&record.to_string(), &check).exits(0);
                record["stats"]["steps"].clone()
            })
        };
        let plain = steps("repair");
        for method in ["repair --noise 0.1", "repair --tabu 12", "anneal"] {
            assert_ne!(steps(method), plain, "{instance} by {method}");
        }
    }
}

#[test]
fn the_policies_leave_a_trap_that_holds_min_conflicts() {
    let sandbox = Sandbox::new();
    sandbox.write("trap.txt", "6 3 6 2 5 8 1 7");
    let line = |method: &str| {
        format!("solve queens 8 --from trap.txt --restarts none --max-steps 1e5 --method {method}")
    };
    for method in ["min-conflicts", "min-conflicts --noise 0 --tabu 0"] {
        assert_eq!(sandbox.json(&line(method), 3)["conflicts"], 1, "{method}");
    }
    for method in [
        "min-conflicts --noise 0.05",
        "min-conflicts --tabu 3",
        "anneal",
        "anneal --temperature 0.3",
    ] {
        valid_board(&sandbox.output(&line(method)), 8);
    }
}

#[test]
fn a_cut_run_reports_its_conflicts_and_another_goes_on_from_its_board() {
    let sandbox = Sandbox::new();
    let solve = "solve queens 200 --method min-conflicts";
    let cut =
        sandbox.json(&format!("{solve} --start same-column --max-steps 90 --save-state s"), 3);
    assert_eq!(cut["stats"]["conflicts_at_start"], 200 * 199 / 2);
    let columns: Vec<usize> =
        sandbox.read("s").split_whitespace().map(|word| word.parse().unwrap()).collect();
    let pairs = (0..200).flat_map(|row| (0..row).map(move |above| (above, row)));
    let attacks = pairs.filter(|&(a, b)| [0, b - a].contains(&columns[a].abs_diff(columns[b])));
    assert_eq!(cut["conflicts"], attacks.count());

    let resumed = sandbox.json(&format!("{solve} --from s --save-state unused"), 0);
    assert_eq!(resumed["stats"]["conflicts_at_start"], cut["conflicts"]);
    assert!(resumed["conflicts"].is_null() && !sandbox.path("unused").exists());

    sandbox.json("solve queens 50000 --max-steps 0 --save-state s", 3);
    valid_board(&sandbox.output("solve queens 50000 --method min-conflicts --from s"), 50_000);
}

#[test]
fn a_policy_that_does_not_apply_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("solve queens 8 --method repair --noise 1.5", "from 0 to 1"),
        ("solve queens 8 --method repair --noise nan", "from 0 to 1"),
        (
            "solve queens 8 --method repair --tabu 1e9",
            "a move is tabu for at most 10,000 steps (--tabu)",
        ),
        ("solve queens 8 --method anneal --temperature inf", "0 or more"),
        ("solve queens 8 --method repair --temperature 1", "--method anneal"),
        ("solve queens 8 --method backtrack --noise 0.1", "--method repair"),
        ("solve queens 8 --method textbook --save-state s", "--save-state"),
        ("solve queens 8 --save-state s -o s", "--save-state"),
        ("solve pieces 4 --place king=2 --save-state s", "this problem"),
        ("count queens 8 --tabu 3", "only to solve"),
        ("count queens 8 --method anneal", "cannot count"),
        ("solve keypad 23 --method anneal", "no method anneal"),
        ("solve latin 4 --noise 0.1", "this problem"),
    ] {
        sandbox.refuses(line, cause);
    }
}

/// A walker in a valley, with a ridge between it and the sea.
struct Valley(usize);

const HEIGHTS: [i64; 8] = [3, 2, 1, 2, 3, 2, 1, 0];

impl Landscape for Valley {
    type Move = usize;
    type Solution = usize;

    fn start(&mut self, _: &mut Rng, _: &mut Meter<'_>) -> Result<(), Stop> {
        self.0 = 2;
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        HEIGHTS[self.0] as u64
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, usize>) {
        for to in (0..HEIGHTS.len()).filter(|to| to.abs_diff(self.0) == 1) {
            chooser.offer_with(to, HEIGHTS[to] - HEIGHTS[self.0], to as u64);
        }
    }

    fn apply(&mut self, to: usize) {
        self.0 = to;
    }

    fn undoing(&self, _: usize) -> Option<u64> {
        Some(self.0 as u64)
    }

    fn solution(&self) -> usize {
        self.0
    }
}

#[test]
fn the_policies_take_a_users_own_landscape_over_a_ridge() {
    let repair = |search: &Search| queenside::repair(Valley(0), search).unwrap();
    for seed in 0..10 {
        let plain = || Search::new().seed(seed).max_steps(50_000).restarts(Restarts::Never);
        let anneal = || plain().method(Method::Anneal);
        for trapped in [plain(), anneal().temperature(0.0)] {
            assert_eq!(repair(&trapped).outcome, Outcome::Stopped(Stop::Budget));
        }
        for free in [plain().noise(0.5), plain().tabu(3), anneal(), anneal().temperature(2.0)] {
            assert_eq!(repair(&free).solution(), Some(7), "seed {seed}");
        }
    }
    assert!(queenside::repair(Valley(0), &Search::new().noise(2.0)).is_err());
    assert!(queenside::repair(Valley(0), &Search::new().method(Method::Sat)).is_err());
}
