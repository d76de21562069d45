//! The evidence in `docs/typical.md`: `cargo bench --bench typical`, in about a minute.

mod support;

use std::iter::zip;

use support::{heading, queenside};

/// Simkin's limiting density over fifths of the board, at each (row, column) up to symmetry.
const LIMIT: [((usize, usize), f64); 6] = [
    ((0, 0), 0.807),
    ((0, 1), 1.092),
    ((0, 2), 1.202),
    ((1, 1), 0.953),
    ((1, 2), 0.909),
    ((2, 2), 0.778),
];

fn main() {
    against_exact_counts(17, 20_000);

    heading(&[
        "Boards",
        "Time",
        "Corner",
        "Edge",
        "Mid-edge",
        "Diagonal",
        "Inner",
        "Centre",
        "One colour",
        "Close",
    ]);
    for line in [
        "sample queens 100 --samples 1000",
        "sample queens 1000 --samples 100",
        "sample queens 2000 --samples 200",
        "sample queens 1e6",
        "sample queens 1e6 --samples 20",
        "solve queens 1e6 --method min-conflicts",
        "solve queens 1e6",
    ] {
        density(line);
    }
    let limit = LIMIT.map(|(_, density)| format!("{density:.3}")).join(" | ");
    println!("| The limit | | {limit} | 0.500 | |");

    heading(&["Queens", "Time limit", "Runs", "Estimate", "Standard error"]);
    for (n, limit) in [(27, 2), (50, 2), (100, 3), (300, 5), (1000, 15)] {
        let line = format!("estimate queens {n} --method anneal --time-limit {limit}s --json");
        let estimate = queenside(&line).json()["estimate"].take();
        let (runs, figure) = (&estimate["probes"], &estimate["solutions"]);
        let error = 100.0 * figure["relative_error"].as_f64().expect("an error");
        println!("| {n} | {limit} s | {runs} | {} | {error:.1}% |", figure["mean"]);
    }
    coverage();
}

/// How often 1.96 standard errors reach Q(20), which is in OEIS A000170.
fn coverage() {
    const SEEDS: usize = 200;
    heading(&["Runs of 20 queens", "Intervals that hold the count"]);
    for runs in [100, 1000] {
        let holds = |seed: &usize| {
            let line = format!("estimate queens 20 --method anneal --probes {runs} --seed {seed}");
            let figure = queenside(&(line + " --json")).json()["estimate"]["solutions"].take();
            let mean: f64 = figure["mean"].as_str().and_then(|it| it.parse().ok()).expect("a mean");
            let error = figure["relative_error"].as_f64().expect("an error");
            (39_029_188_884.0 / mean - 1.0).abs() < 1.96 * error
        };
        println!("| {runs} | {} of {SEEDS} |", (0..SEEDS).filter(holds).count());
    }
}

/// The seconds of a command, and its boards with columns from 0.
fn boards(line: &str) -> (f64, Vec<Vec<usize>>) {
    let run = queenside(line);
    let column = |word: &str| word.parse::<usize>().expect("a column") - 1;
    (run.seconds, run.stdout.lines().map(|board| board.split(' ').map(column).collect()).collect())
}

/// Where the chain puts the queen of some rows, against the exact number of boards for each square.
fn against_exact_counts(n: usize, samples: usize) {
    let (_, boards) = boards(&format!("sample queens {n} --samples {samples}"));
    heading(&["Row", "χ²", "Degrees of freedom", "χ² against equal shares"]);
    for row in [0, n / 4, n / 2] {
        let count = |column: usize| {
            let line = format!("count queens {n} --given {},{}", row + 1, column + 1);
            queenside(&line).stdout.trim().parse().expect("a count")
        };
        let half: Vec<f64> = (0..n.div_ceil(2)).map(count).collect();
        let chi = |weight: &dyn Fn(usize) -> f64| {
            let scale = samples as f64 / (0..n).map(weight).sum::<f64>();
            let misfit = |column| {
                let seen = boards.iter().filter(|board| board[row] == column).count() as f64;
                (seen - scale * weight(column)).powi(2) / (scale * weight(column))
            };
            (0..n).map(misfit).sum::<f64>()
        };
        let (exact, equal) = (chi(&|column| half[column.min(n - 1 - column)]), chi(&|_| 1.0));
        println!("| {} | {exact:.1} | {} | {equal:.0} |", row + 1, n - 1);
    }
}

/// The density, and the shares of neighbouring rows' queens on one colour and within n/100 columns.
fn density(line: &str) {
    let (seconds, boards) = boards(line);
    let n = boards[0].len();
    let fifth = |line: usize| line.min(n - 1 - line) * 5 / n;
    let queens = || boards.iter().flat_map(|board| board.iter().enumerate());
    let cells = LIMIT.map(|((a, b), _)| {
        let is_in = |row, column| [(a, b), (b, a)].contains(&(fifth(row), fifth(column)));
        let blocks = (0..25).filter(|block| is_in(block / 5 * n / 5 + 1, block % 5 * n / 5 + 1));
        let found = queens().filter(|&(row, &column)| is_in(row, column)).count();
        format!("{:.3}", (25 * found) as f64 / (blocks.count() * n * boards.len()) as f64)
    });
    let share = |holds: &dyn Fn(usize) -> bool| {
        let pairs = boards.iter().flat_map(|board| zip(board, &board[1..]));
        pairs.filter(|&(a, &b)| holds(a.abs_diff(b))).count() as f64
            / ((n - 1) * boards.len()) as f64
    };
    let (one_colour, close) = (share(&|gap| gap % 2 == 1), share(&|gap| gap < n / 100));
    println!(
        "| `{line}` | {seconds:.2} s | {} | {one_colour:.3} | {close:.4} |",
        cells.join(" | ")
    );
}
