//! `latin N`: Latin squares.

use std::any::Any;
use std::io::{self, Write};

use clap::Args;

use crate::cli::adapter::Adapter;
use crate::cli::claim::{Claim, Reading};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::cli::presenter::Presenter;
use crate::cli::terminal::Window;
use crate::draw::grid::{self};
use crate::formats::io::printed::Printed;
use crate::formats::io::{printed, quantity};
use crate::formats::solutions::board::write_columns;
use crate::formats::solutions::numbers;
use crate::human::grouped;
use crate::problems::LatinSquare;
use crate::problems::grid::Grid;
use crate::problems::latin::LARGEST_SEARCHED;
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct LatinArgs {
    /// The number of rows, columns and symbols
    #[arg(value_name = "N", value_parser = quantity::size, allow_negative_numbers = true)]
    n: usize,
    /// Only squares whose first row and first column are in order
    #[arg(long)]
    reduced: bool,
}

impl Adapter for LatinArgs {
    type Instance = LatinSquare;

    const ABOUT: &'static str = "A Latin square: 1 to N once in every row and column";

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "5 --samples 3",
            VerbKind::Solve => "8 --method backtrack --shuffle --seed 3 -o square.txt",
            VerbKind::Verify => "8 --solution square.txt",
            VerbKind::Count | VerbKind::Explain | VerbKind::Compare => "6",
            VerbKind::Estimate => "11 --reduced",
            VerbKind::List | VerbKind::Tree => "4 --reduced",
        }
    }

    fn load(self, _context: &mut Context) -> Result<Vec<LatinSquare>, Failure> {
        let square = LatinSquare::new(self.n);
        Ok(vec![if self.reduced { square.reduced() } else { square }])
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

impl Presenter for LatinSquare {
    type Problem = Self;

    fn identify(&self, identity: &mut Identity) {
        identity.add("order", self.order);
        identity.add("reduced", self.is_reduced);
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Grid>, Failure> {
        let (order, size) = (self.order, self.order * self.order);
        let numbers = match printed::read(claim.text(size)?, size)? {
            Printed::Numbers(numbers)
                if numbers.contains(&0)
                    && numbers.iter().all(|&number| (number as usize) < order) =>
            {
                claim.printer.note("the square has a 0, so its numbers are read as counted from 0");
                numbers.iter().map(|number| number + 1).collect()
            }
            Printed::Numbers(numbers) => numbers,
            Printed::Other(text) => numbers::read(&text, size + 1)?,
        };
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
        grid::text(self.puzzle(), square, width)
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        grid::text(self.puzzle(), state.downcast_ref()?, width)
    }

    fn summarise(&self, state: &dyn Any, _room: Window) -> Option<String> {
        Some(grid::summary(state.downcast_ref()?))
    }
}
