//! `tree`: the search tree itself, as text, JSON, Graphviz or SVG.

use clap::Args;
use serde_json::json;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::printer::{self, Style};
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::draw::outline::{Outline, Traversal};
use crate::draw::{Extent, SearchTree};
use crate::formats::io::output::Output;
use crate::formats::io::quantity;
use crate::human::{counted, grouped};
use crate::search::tree::Node;
use crate::search::{Meter, Status};
use crate::verbs::checked::GRACE;

#[derive(Args)]
pub(crate) struct Tree {
    /// The order of the nodes; `in` is the first child, the node, then the other children
    #[arg(long, value_enum, default_value = "pre", conflicts_with = "dot")]
    order: Traversal,
    /// Print Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Show only this many levels below the root
    #[arg(long, value_name = "D", value_parser = quantity::count)]
    depth: Option<u64>,
    /// End at the first solution, as `solve` does
    #[arg(long)]
    first: bool,
}

impl Verb for Tree {
    fn prepare(&mut self, instances: usize, _context: &mut Context) -> Result<(), Failure> {
        match instances {
            1 => Ok(()),
            _ => Err(Failure::refused(format!(
                "tree shows one instance, and the input has {}",
                grouped(instances)
            ))),
        }
    }

    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        let extent = Extent { depth: self.depth, first: self.first };
        let (method, tree) = SearchTree::of(run.problem(), run.plan.method, extent, meter)?;
        let status = if extent == Extent::default() { Status::Complete } else { Status::Partial };
        let mut record = run.record(method, status, meter.stats);
        let SearchTree { outline, title, stop } = &tree;
        let solutions = outline.nodes.iter().filter(|shown| shown.node == Node::Solution).count();
        stop.iter().for_each(|&stop| record.stop(stop));
        record.set(
            if record.status == Status::Complete { "count" } else { "at_least" },
            solutions.to_string(),
        );
        if let Some(path) = &run.plan.outputs.picture {
            Output::write_whole(path, tree.svg().as_bytes())?;
        }
        let lenient = run.search.with_grace(GRACE);
        run.printer.print(&|out| {
            printer::within(&lenient, out, &|out| self.write(outline, run.printer.style, out))
        })?;
        run.conclude(record, || format!("{title}; {} shown", counted(solutions, "solution")))
    }
}

impl Tree {
    fn write(
        &self,
        outline: &Outline,
        style: Style,
        out: &mut dyn std::io::Write,
    ) -> std::io::Result<()> {
        if self.dot {
            return out.write_all(outline.dot().as_bytes());
        }
        outline.traverse(self.order).into_iter().try_for_each(|index| {
            if style != Style::Json {
                return writeln!(out, "{}", outline.line(index));
            }
            let node = outline.nodes[index].node;
            let (promising, is_solution) = (node != Node::Pruned, node == Node::Solution);
            writeln!(out, "{}", json!({ "path": outline.path(index), "promising": promising, "is_solution": is_solution }))
        })
    }
}
