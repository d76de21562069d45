//! Exact cover on one thread, against plain dancing links.
//!
//! `cargo bench --bench cover` counts instances that it makes itself. Each file named after `--` is
//! a list of Sudoku puzzles, which is then solved and proved unique.

mod support;

use std::collections::BTreeSet;
use std::fs;

use support::{arguments, heading, queenside, race, timed};

/// Items are numbers, the primary ones first.
struct Problem {
    primaries: usize,
    items: usize,
    options: Vec<Vec<usize>>,
}

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("problem.dlx");
    let speed_up = |(name, problem): (&str, Problem)| {
        fs::write(&path, problem.text()).expect("the problem is written");
        let (mut expected, mut counted) = (0, String::new());
        let baseline = || {
            let (seconds, count) = timed(|| Links::new(&problem).count());
            expected = count;
            seconds
        };
        let ours = || {
            let run = queenside(&format!("count cover '{}' --threads 1", path.display()));
            counted = run.stdout;
            run.seconds
        };
        let ratio = race(name, 3, baseline, ours);
        assert_eq!(counted.trim(), expected.to_string(), "{name}");
        ratio
    };
    heading(&["Count", "Dancing links", "queenside", "Speed-up"]);
    let problems = [
        ("13 queens", queens(13)),
        ("6×10 pentominoes", pentominoes()),
        ("Langford 12", langford(12)),
    ];
    let product: f64 = problems.map(speed_up).iter().product();
    println!("\nGeometric mean: {:.2}×", product.cbrt());
    sudoku(&arguments());
}

fn sudoku(files: &[String]) {
    if !files.is_empty() {
        heading(&["Sudoku list", "Puzzles", "With one solution", "Time"]);
    }
    for file in files {
        let run = queenside(&format!("solve sudoku '{file}' --threads 1 --json"));
        let unique = run.stdout.matches(r#""unique":true"#).count();
        println!("| {file} | {} | {unique} | {:.3} s |", run.stdout.lines().count(), run.seconds);
    }
}

/// Rows and columns go from the middle outwards, which suits both solvers.
fn queens(n: usize) -> Problem {
    let rank =
        |line: usize| if line >= n / 2 { 2 * (line - n / 2) } else { 2 * (n / 2 - line) - 1 };
    let option = |(r, c)| vec![2 * rank(r), 2 * rank(c) + 1, 2 * n + r + c, 5 * n + r - c];
    let options = (0..n * n).map(|square| option((square / n, square % n))).collect();
    Problem { primaries: 2 * n, items: 6 * n, options }
}

fn langford(n: usize) -> Problem {
    let pairs = |k: usize| (n..3 * n - k - 2).map(move |slot| vec![k, slot, slot + k + 2]);
    Problem { primaries: 3 * n, items: 3 * n, options: (0..n).flat_map(pairs).collect() }
}

/// The X stays in the top left quarter, so that no tiling is a reflection of another.
fn pentominoes() -> Problem {
    const X: &str = ".#./###/.#.";
    const SHAPES: [&str; 12] = [
        ".##/##./.#.",
        "#####",
        "####/#...",
        "###./..##",
        "###/##.",
        "###/.#./.#.",
        "#.#/###",
        "#../#../###",
        "#../##./.##",
        X,
        "####/.#..",
        "##./.#./.##",
    ];
    let mut options = BTreeSet::new();
    for (piece, shape) in SHAPES.into_iter().enumerate() {
        let rows = (0..).zip(shape.split('/'));
        let mut cells: Vec<(i32, i32)> = rows
            .flat_map(|(r, row)| row.match_indices('#').map(move |(c, _)| (r, c as i32)))
            .collect();
        for turn in 0..8 {
            cells.iter_mut().for_each(|(r, c)| (*r, *c) = (*c, if turn == 4 { *r } else { -*r }));
            for (down, across) in
                (-4..10).flat_map(|down| (-4..14).map(move |across| (down, across)))
            {
                let moved = cells.iter().map(|&(r, c)| (r + down, c + across));
                let (height, width) = if shape == X { (4, 6) } else { (6, 10) };
                if moved.clone().all(|(r, c)| (0..height).contains(&r) && (0..width).contains(&c)) {
                    let items = moved.map(|(r, c)| (12 + 10 * r + c) as usize).chain([piece]);
                    options.insert(items.collect::<BTreeSet<usize>>());
                }
            }
        }
    }
    Problem { primaries: 72, items: 72, options: options.into_iter().map(Vec::from_iter).collect() }
}

impl Problem {
    fn text(&self) -> String {
        let words =
            |items: &[usize]| items.iter().map(|item| format!("{item} ")).collect::<String>();
        let items: Vec<usize> = (0..self.items).collect();
        let (primary, secondary) = items.split_at(self.primaries);
        let options: String = self.options.iter().map(|option| words(option) + "\n").collect();
        format!("{}| {}\n{options}", words(primary), words(secondary))
    }
}

/// An item's header, or one item of an option, whose nodes are `first..end`.
#[derive(Clone, Copy, Default)]
struct Link {
    up: u32,
    down: u32,
    item: u32,
    first: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct Header {
    left: u32,
    right: u32,
    options: u32,
}

/// The baseline: Knuth's dancing links, branching on the item with the fewest options.
struct Links {
    links: Vec<Link>,
    /// The last one heads the ring of open primary items.
    headers: Vec<Header>,
}

impl Links {
    fn new(problem: &Problem) -> Self {
        let root = problem.items as u32;
        let mut links: Vec<Link> =
            (0..root).map(|item| Link { up: item, down: item, ..Link::default() }).collect();
        let mut headers: Vec<Header> =
            (0..=root).map(|item| Header { left: item, right: item, options: 0 }).collect();
        let ring: Vec<u32> =
            [root].into_iter().chain(0..problem.primaries as u32).chain([root]).collect();
        for pair in ring.windows(2) {
            (headers[pair[0] as usize].right, headers[pair[1] as usize].left) = (pair[1], pair[0]);
        }
        for option in &problem.options {
            let (first, end) = (links.len() as u32, (links.len() + option.len()) as u32);
            for (node, &item) in (first..).zip(option) {
                let up = std::mem::replace(&mut links[item].up, node);
                links[up as usize].down = node;
                links.push(Link { up, down: item as u32, item: item as u32, first, end });
                headers[item].options += 1;
            }
        }
        Self { links, headers }
    }

    fn cover(&mut self, item: u32) {
        let (links, headers) = (&mut self.links[..], &mut self.headers[..]);
        let Header { left, right, .. } = headers[item as usize];
        (headers[left as usize].right, headers[right as usize].left) = (right, left);
        let mut row = links[item as usize].down;
        while row != item {
            let Link { first, end, down: next, .. } = links[row as usize];
            for node in (first..end).filter(|&node| node != row) {
                let Link { up, down, item, .. } = links[node as usize];
                (links[up as usize].down, links[down as usize].up) = (down, up);
                headers[item as usize].options -= 1;
            }
            row = next;
        }
    }

    fn uncover(&mut self, item: u32) {
        let (links, headers) = (&mut self.links[..], &mut self.headers[..]);
        let mut row = links[item as usize].up;
        while row != item {
            let Link { first, end, up: next, .. } = links[row as usize];
            for node in (first..end).filter(|&node| node != row) {
                let Link { up, down, item, .. } = links[node as usize];
                (links[up as usize].down, links[down as usize].up) = (node, node);
                headers[item as usize].options += 1;
            }
            row = next;
        }
        let Header { left, right, .. } = headers[item as usize];
        (headers[left as usize].right, headers[right as usize].left) = (item, item);
    }

    fn count(&mut self) -> u64 {
        let root = self.headers.len() as u32 - 1;
        let (mut item, mut best, mut fewest) = (self.headers[root as usize].right, root, u32::MAX);
        while item != root && fewest > 0 {
            let Header { right, options, .. } = self.headers[item as usize];
            if options < fewest {
                (best, fewest) = (item, options);
            }
            item = right;
        }
        if best == root || fewest == 0 {
            return u64::from(best == root);
        }
        self.cover(best);
        let (mut row, mut solutions) = (self.links[best as usize].down, 0);
        while row != best {
            let Link { first, end, down, .. } = self.links[row as usize];
            let others = (first..end).filter(|&node| node != row);
            others.clone().for_each(|node| self.cover(self.links[node as usize].item));
            solutions += self.count();
            others.rev().for_each(|node| self.uncover(self.links[node as usize].item));
            row = down;
        }
        self.uncover(best);
        solutions
    }
}
