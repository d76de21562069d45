//! `subset FILE`: its arguments.

mod presenter;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use self::presenter::Matching;
use crate::cli::adapter::Adapter;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::flags::with_flags;
use crate::cli::scope::Scope;
use crate::formats::instances::ledger::{Hints, Ledger, Mark, Negative};
use crate::formats::io::quantity;
use crate::problems::SubsetSum;
use crate::problems::subset::Decimal;
use crate::search::Method::Textbook;
use crate::search::tree::Pruning;
use crate::verbs::VerbKind;

#[derive(Args)]
pub(crate) struct SubsetArgs {
    /// The amounts: CSV, one a line, `-` for standard input, or random:n=40,bits=40,seed=3
    #[arg(value_name = "FILE", required_unless_present = "numbers")]
    file: Option<PathBuf>,
    /// The amounts themselves, such as "3 4 5.50 -2"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = ["file", "column", "header", "no_header", "negative", "currency", "totals", "round"])]
    numbers: Option<String>,
    /// What they should add up to
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    target: Option<String>,
    /// Accept sums up to this far from the target
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    tolerance: Option<String>,
    /// Use at most this many amounts
    #[arg(long, value_name = "K", value_parser = quantity::count)]
    max_size: Option<u64>,
    /// Use as few amounts as possible
    #[arg(long)]
    fewest: bool,
    /// Come as close to the target as possible
    #[arg(long)]
    closest: bool,
    /// List the subsets in order of size
    #[arg(long)]
    smallest_first: bool,
    /// The column of the amounts [default: the only one that fits]
    #[arg(long, value_name = "NAME|NUMBER")]
    column: Option<String>,
    /// The first row of the table holds headings
    #[arg(long)]
    header: bool,
    /// The first row of the table is an item
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// The decimal mark of the amounts [default: found from them]
    #[arg(long, value_enum)]
    decimal: Option<MarkName>,
    /// Which amounts are negative: debits, credits, none, or those with a mark such as "Out"
    #[arg(long, value_name = "WHICH", allow_hyphen_values = true)]
    negative: Option<String>,
    /// Use only the rows in this currency, as in EUR, "$,USD" or COLUMN=EUR; `any` adds them all
    #[arg(long, value_name = "CODE")]
    currency: Option<String>,
    /// What to do with rows that may be totals or items
    #[arg(long, value_enum)]
    totals: Option<Totals>,
    /// Round the amounts to this many decimals
    #[arg(long, value_name = "DECIMALS")]
    round: Option<u32>,
    /// Expand every node of the textbook tree, and judge only the leaves
    #[arg(long)]
    no_prune: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum MarkName {
    Point,
    Comma,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Totals {
    Skip,
    Keep,
}

impl Adapter for SubsetArgs {
    type Instance = Matching;

    const ABOUT: &'static str = "The amounts that add up to a target";
    const SCOPES: &'static [Scope] = &[
        Scope::of("smallest_first").verbs(&[VerbKind::List]),
        Scope::of("no_prune").methods(&[Textbook]),
    ];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Sample => "random:n=24,bits=12 --samples 3",
            VerbKind::Solve => "examples/data/invoices.csv --target 4213.15 --fewest",
            VerbKind::Count | VerbKind::Explain => {
                "examples/data/invoices.csv --target 4213.15 --tolerance 0.05"
            }
            VerbKind::List => "examples/data/invoices.csv --target 4213.15 --smallest-first",
            VerbKind::Estimate => "random:n=40,bits=20",
            VerbKind::Tree => "--numbers '3 4 5 6' --target 13",
            VerbKind::Compare => "random:n=24,bits=12 --runs 20",
            VerbKind::Verify => "examples/data/invoices.csv --target 4213.15 --solution match.csv",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<Matching>, Failure> {
        let (ledger, planted) = self.ledger(context)?;
        let amount = |option: &str, typed: &Option<String>| {
            let amount = typed.as_ref().map(|typed| ledger.amount(typed)).transpose();
            amount.map_err(|cause| Failure::refused(with_flags(&cause.at(option))))
        };
        let target = amount("--target", &self.target)?.or(planted);
        let target =
            target.ok_or_else(|| Failure::refused("name the sum to reach with --target"))?;
        let tolerance = amount("--tolerance", &self.tolerance)?;
        let amounts: Vec<Decimal> = ledger.rows.iter().map(|row| row.amount).collect();
        let most = self.max_size.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX);
        let mut problem = SubsetSum::of_decimals(&amounts, target, tolerance)?.max_size(most);
        problem.pruning = Pruning::unless(self.no_prune);
        if self.closest {
            problem = problem.closest();
        }
        if self.fewest {
            problem = problem.fewest();
        }
        if self.smallest_first {
            problem = problem.smallest_first();
        }
        Ok(vec![Matching { ledger, problem }])
    }
}

impl SubsetArgs {
    /// The amounts, with their own target if they are random.
    fn ledger(&self, context: &mut Context) -> Result<(Ledger, Option<Decimal>), Failure> {
        let mark = self.decimal.map(|name| match name {
            MarkName::Point => Mark::Point,
            MarkName::Comma => Mark::Comma,
        });
        let hints = Hints {
            column: self.column.clone(),
            header: (self.header || self.no_header).then_some(self.header),
            mark,
            negative: self.negative.as_deref().map(Negative::from),
            currency: self.currency.clone(),
            skips_totals: self.totals.map(|totals| totals == Totals::Skip),
            round: self.round,
        };
        let Some(path) = &self.file else {
            let ledger = Ledger::typed(self.numbers.as_deref().unwrap_or_default(), mark);
            return Ok((
                ledger.map_err(|cause| Failure::refused(with_flags(&cause.at("--numbers"))))?,
                None,
            ));
        };
        if let Some((ledger, target)) = Ledger::random(&path.to_string_lossy())? {
            if hints.needs_table() || mark.is_some() {
                return Err(Failure::refused(
                    "--column, --header, --decimal, --negative, --currency, --totals and --round do not apply to random amounts",
                ));
            }
            return Ok((ledger, Some(target)));
        }
        let ledger = Ledger::read(&context.read(path)?, &hints)?;
        ledger.remarks.warnings.iter().for_each(|warning| context.warn(warning.clone()));
        describe(&ledger, context);
        Ok((ledger, None))
    }
}

fn describe(ledger: &Ledger, context: &mut Context) {
    let Some(layout) = &ledger.remarks.layout else { return };
    context.describe("format", layout.format);
    match &layout.columns[..] {
        [debits, credits] => {
            context.describe("column", json!(debits));
            context.describe("credits", json!(credits));
        }
        columns => context.describe("column", json!(columns.first())),
    }
    context.describe("rows", ledger.rows.len());
    context.describe("decimal", ledger.mark.map(Mark::name));
}
