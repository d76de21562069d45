//! `latin N`: Latin squares.

use std::any::Any;
use std::io::{self, Write};

use clap::Args;
use num_bigint::BigUint;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::instance::{Claim, Counting, Found, Identity, Instance, Painter, Reading, Verdict};
use crate::cli::problem::Problem;
use crate::cli::verbs::VerbKind;
use crate::draw::grid::{self, LARGEST_PICTURE};
use crate::formats::board::write_columns;
use crate::formats::{numbers, quantity};
use crate::human::grouped;
use crate::problems::grid::{Grid, Puzzle};
use crate::search::count::{Formula, TreeCounter};
use crate::search::tree::AnyTree;
use crate::search::{Method, Outcome, Report, Search, Stop};

const LARGEST: usize = 2000;
/// A tree has an option for each number in each cell.
const LARGEST_SEARCHED: usize = 100;

#[derive(Args)]
pub(crate) struct Latin {
    /// The number of rows, columns and symbols
    #[arg(value_name = "N", value_parser = order, allow_negative_numbers = true)]
    n: usize,
    /// Only squares whose first row and first column are in order
    #[arg(long)]
    reduced: bool,
}

fn order(typed: &str) -> Result<usize, String> {
    match quantity::positive(typed)? {
        order if order <= LARGEST as u64 => Ok(order as usize),
        _ => Err(format!("the largest square has order {}", grouped(LARGEST))),
    }
}

pub(crate) struct LatinInstance {
    order: usize,
    is_reduced: bool,
    puzzle: Puzzle,
}

impl Problem for Latin {
    type Instance = LatinInstance;

    const NAME: &'static str = "latin";
    const ABOUT: &'static str = "A Latin square: 1 to N once in every row and column";
    const METHODS: &'static [Method] = &[Method::Backtrack, Method::Construct];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "8 --method backtrack --shuffle --seed 3 -o square.txt",
            VerbKind::Verify => "8 --solution square.txt",
            VerbKind::Count | VerbKind::Compare => "6",
            VerbKind::Estimate => "11 --reduced",
            VerbKind::List | VerbKind::Tree => "4 --reduced",
        }
    }

    fn load(self, _context: &mut Context) -> Result<Vec<LatinInstance>, Failure> {
        let Self { n: order, reduced: is_reduced } = self;
        let puzzle = if is_reduced { Puzzle::reduced_latin(order) } else { Puzzle::latin(order) };
        Ok(vec![LatinInstance { order, is_reduced, puzzle }])
    }
}

impl LatinInstance {
    fn tree_of(&self, puzzle: &Puzzle, search: &Search) -> Result<AnyTree<Grid>, Failure> {
        if self.order > LARGEST_SEARCHED {
            let limit = format!("exhaustive search takes squares up to order {LARGEST_SEARCHED}");
            return Err(Failure::refused(limit));
        }
        Ok(puzzle.tree(search)?)
    }
}

/// Writes the numbers of each row with `separator` between them, and `between` between the rows.
fn write_rows(grid: &Grid, separator: u8, between: &str, out: &mut dyn Write) -> io::Result<()> {
    for (place, row) in grid.rows().enumerate() {
        out.write_all(if place > 0 { between.as_bytes() } else { b"" })?;
        write_columns(row.iter().map(|&number| u32::from(number) - 1), separator, out)?;
    }
    Ok(())
}

impl Instance for LatinInstance {
    type Solution = Grid;

    fn describe(&self) -> String {
        let kind = if self.is_reduced { "reduced " } else { "" };
        format!("a {kind}Latin square of order {}", grouped(self.order))
    }

    fn identify(&self, identity: &mut Identity) {
        identity.add("order", self.order);
        identity.add("reduced", self.is_reduced);
    }

    fn methods(&self) -> Vec<Method> {
        let searched = (self.order <= LARGEST_SEARCHED).then_some(Method::Backtrack);
        searched.into_iter().chain([Method::Construct]).collect()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Grid>, Failure> {
        if method == Method::Backtrack {
            return Ok(Found::new(method, self.tree(method, search)?.solve(search)));
        }
        let square = Outcome::Solved(Grid::cyclic(self.order));
        Ok(Found::new(Method::Construct, Report::immediate(square)))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Grid>, Failure> {
        self.tree_of(&self.puzzle, search)
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        if method != Method::Auto || self.is_reduced {
            return Counting::of_tree(self, method, search);
        }
        // Ordering the columns and then the rows below the first reduces n!·(n − 1)! squares to each.
        let factorial = |n: usize| (1..=n).map(BigUint::from).product::<BigUint>();
        let tree = self.tree_of(&Puzzle::reduced_latin(self.order), search)?;
        let scale = factorial(self.order) * factorial(self.order - 1);
        let counter = TreeCounter::new(tree, "reduced squares", search)?;
        let formula = Formula { scale, ..Formula::first_sum() };
        Ok(Counting::new(Method::Backtrack, counter.with_formula(formula)))
    }

    fn check(&self, square: &Grid, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.puzzle.check(square).map_err(|violation| violation.to_string()))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Grid>, Failure> {
        let (order, size) = (self.order, self.order * self.order);
        let numbers = numbers::read(&claim.text(size)?, size + 1)?;
        if numbers.len() != size {
            let found =
                if numbers.len() > size { "more".to_owned() } else { grouped(numbers.len()) };
            let cause = format!("the square needs {} numbers, and has {found}", grouped(size));
            return Ok(Reading::Judged(Err(cause)));
        }
        if let Some(stray) = numbers.iter().find(|&&number| number == 0 || number as usize > order)
        {
            return Ok(Reading::Judged(Err(format!("{stray} is not a number from 1 to {order}"))));
        }
        Ok(Reading::Solution(Grid { order, cells: numbers.iter().map(|&n| n as u16).collect() }))
    }

    fn write_line(&self, square: &Grid, out: &mut dyn Write) -> io::Result<()> {
        write_rows(square, b' ', " | ", out)
    }

    fn write_file(&self, square: &Grid, out: &mut dyn Write) -> io::Result<()> {
        write_rows(square, b' ', "\n", out)?;
        writeln!(out)
    }

    fn write_json(&self, square: &Grid, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[[")?;
        write_rows(square, b',', "],[", out)?;
        out.write_all(b"]]")
    }

    fn draw(&self, square: &Grid, width: usize) -> Option<String> {
        if self.order > LARGEST_SEARCHED {
            return Some(format!("{} rows; save them with -o FILE\n", grouped(self.order)));
        }
        grid::text(&self.puzzle, square, width)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        grid::text(&self.puzzle, state.downcast_ref()?, width)
    }

    fn painter(&self) -> Result<Painter<'_, Grid>, Failure> {
        if self.order > LARGEST_PICTURE {
            let limit = format!("--picture draws squares up to order {LARGEST_PICTURE}");
            return Err(Failure::refused(limit));
        }
        Ok(Box::new(|square| grid::picture(&self.puzzle, square, &self.describe())))
    }
}
