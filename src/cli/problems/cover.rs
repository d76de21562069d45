//! `cover FILE`: exact cover in Knuth's format.

use std::any::Any;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::instance::{Claim, Found, Identity, Instance, Reading, Verdict};
use crate::cli::memory;
use crate::cli::problem::Problem;
use crate::cli::verbs::VerbKind;
use crate::formats::board::write_columns;
use crate::formats::cover::{self, Idle, NamedCover};
use crate::formats::numbers;
use crate::human::{counted, grouped, printable, quoted};
use crate::problems::cover::{Bounds, Entry, Numbers, Violation};
use crate::search::tree::AnyTree;
use crate::search::{Method, Search, Stop};

/// The most options that a terminal shows with their items.
const MOST_SPELLED: usize = 200;

#[derive(Args)]
pub(crate) struct Cover {
    /// A line of items, `primary | secondary`, then an option a line; `-` is standard input
    file: PathBuf,
}

impl Problem for Cover {
    type Instance = NamedCover;

    const NAME: &'static str = "cover";
    const ABOUT: &'static str = "Exact cover, with colours and multiplicities";
    const METHODS: &'static [Method] = &[Method::Backtrack];

    fn example(verb: VerbKind) -> &'static str {
        match verb {
            VerbKind::Solve => "examples/data/rota.dlx -o rota.txt",
            VerbKind::Verify => "examples/data/rota.dlx --solution rota.txt",
            VerbKind::Tree => "examples/data/rota.dlx",
            _ => "examples/data/langford7.dlx",
        }
    }

    fn load(self, context: &mut Context) -> Result<Vec<NamedCover>, Failure> {
        let text = context.read(&self.file)?;
        let named = cover::read(&text)?;
        if let Some(Idle { first_line, options }) = named.idle {
            let cause = match options - 1 {
                0 => "this option has no primary item, and is dropped".to_owned(),
                more => {
                    format!(
                        "this option and {} more have no primary item, and are dropped",
                        grouped(more)
                    )
                }
            };
            context.warn(text.error(cause).at(first_line));
        }
        Ok(vec![named])
    }
}

impl NamedCover {
    fn name(&self, item: u32) -> String {
        quoted(&self.items[item as usize])
    }

    fn explain(&self, violation: Violation) -> String {
        match violation {
            Violation::Unknown { option } => format!(
                "there is no option {}: they run from 1 to {}",
                option.wrapping_add(1),
                self.cover.options().len()
            ),
            Violation::Repeated { option } => {
                format!("option {} is chosen twice", option.wrapping_add(1))
            }
            Violation::Idle { option } => format!("option {} has no primary item", option + 1),
            Violation::Clash { options: [first, second], item } => format!(
                "options {} and {} share the item {} without agreeing on a colour",
                first + 1,
                second + 1,
                self.name(item)
            ),
            Violation::Miscovered { item, times } => format!(
                "the item {} is covered {}, and needs {}",
                self.name(item),
                counted(times, "time"),
                self.demand(item)
            ),
        }
    }

    fn demand(&self, item: u32) -> String {
        match self.cover.bounds()[item as usize] {
            Bounds { least, most } if least == most => format!("exactly {least}"),
            Bounds { least, most } => format!("from {least} to {most}"),
        }
    }

    /// Names an item that has fewer options than it needs.
    fn shortage(&self) -> Option<String> {
        let mut options = vec![0; self.cover.items()];
        self.cover.options().flatten().for_each(|entry| options[entry.item as usize] += 1);
        let mut items = (0..).zip(self.cover.bounds()).zip(options);
        let ((item, _), options) = items.find(|((_, bounds), options)| *options < bounds.least)?;
        Some(format!(
            "the item {} is in {}, and needs {}",
            self.name(item),
            counted(options, "option"),
            self.demand(item)
        ))
    }
}

impl Instance for NamedCover {
    type Solution = Vec<u32>;

    fn describe(&self) -> String {
        let (items, options) = (self.cover.items(), self.cover.options().len());
        format!("an exact cover of {} from {}", counted(items, "item"), counted(options, "option"))
    }

    fn identify(&self, identity: &mut Identity) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let entry = |entry: &Entry| pair(entry.item, entry.colour.map_or(0, u32::from));
        identity.add("items", self.cover.items());
        identity.add_numbers("bounds", self.cover.bounds().iter().map(|b| pair(b.least, b.most)));
        identity.add_numbers("lengths", self.cover.options().map(|option| option.len() as u64));
        identity.add_numbers("entries", self.cover.options().flatten().map(entry));
    }

    fn methods(&self) -> Vec<Method> {
        Cover::METHODS.to_vec()
    }

    fn solve(&self, _method: Method, search: &Search) -> Result<Found<Vec<u32>>, Failure> {
        let method = Method::Backtrack;
        Ok(match self.shortage() {
            Some(reason) => Found::none(method, reason),
            None => Found::new(method, self.tree(method, search)?.solve(search)),
        })
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Vec<u32>>, Failure> {
        let purpose = format_args!("searching on {}", counted(search.threads, "thread"));
        memory::require(self.cover.bytes_needed(search.threads), purpose)?;
        Ok(self.cover.tree(Numbers, search)?)
    }

    fn check(&self, options: &Vec<u32>, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.cover.check(options).map_err(|violation| self.explain(violation)))
    }

    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Vec<u32>>, Failure> {
        // One number more than there are options is sure to hold a mistake.
        let numbers = numbers::read(
            &claim.text(self.cover.options().len())?,
            self.cover.options().len() + 1,
        )?;
        Ok(Reading::Solution(numbers.into_iter().map(|number| number.wrapping_sub(1)).collect()))
    }

    fn write_line(&self, options: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        write_columns(options.iter().copied(), b' ', out)
    }

    fn write_json(&self, options: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        write_columns(options.iter().copied(), b',', out)?;
        out.write_all(b"]")
    }

    fn draw(&self, options: &Vec<u32>, width: usize) -> Option<String> {
        let digits = (options.last()? + 1).to_string().len();
        let line = |&option: &u32| {
            let line = format!("{:>digits$}  {}", option + 1, printable(&self.spell(option)));
            console::truncate_str(&line, width, "…").into_owned() + "\n"
        };
        (options.len() <= MOST_SPELLED).then(|| options.iter().map(line).collect())
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        self.draw(state.downcast_ref()?, width)
    }
}
