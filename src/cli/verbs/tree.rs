//! `tree`: the search tree itself, as text, JSON, Graphviz or SVG.

use std::time::Duration;

use clap::Args;
use serde_json::json;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::printer::{self, Style};
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::draw;
use crate::draw::outline::{Outline, Traversal};
use crate::formats::io::output::Output;
use crate::formats::io::quantity;
use crate::human::{counted, grouped, roughly};
use crate::search::tree::{ErasedTree, Labels, Node, Onward, Order};
use crate::search::{Meter, Method, Search, Stats, Status, Stop};
use crate::verbs::Space;

const MOST_NODES: u64 = 200_000;
/// A tree whose nodes are so dear that it takes longer than this is refused if it looks too large.
const QUICK_LOOK: Duration = Duration::from_millis(200);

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
        let (method, tree) =
            Space::of(run.problem(), meter)?.shown_tree(run.plan.method, run.search)?;
        let mut explored = self.explore(&tree, &meter.remaining(), run)?;
        explored.stats += meter.stats;
        self.show(explored, method, run)
    }
}

struct Explored {
    outline: Outline,
    stats: Stats,
    stop: Option<Stop>,
}

impl Tree {
    fn explore(
        &self,
        tree: &ErasedTree,
        search: &Search,
        run: &Run<'_>,
    ) -> Result<Explored, Failure> {
        let is_whole = self.depth.is_none() && !self.first && !run.search.budget.caps_nodes();
        let mut hope = is_whole.then(|| run.began + QUICK_LOOK);
        let mut meter = Meter::new(search);
        let (mut outline, mut stop, mut too_large) = (Outline::default(), None, false);
        tree.explore(Order::of(run.search, 0), Labels::With, &mut |visit| {
            let (node, depth) = (visit.node, visit.path.len() as u64);
            let is_slow = hope.take_if(|until| std::time::Instant::now() > *until).is_some();
            too_large = meter.stats.checked == MOST_NODES
                || (is_slow
                    && tree
                        .rough_size(run.search)
                        .is_none_or(|size| size.to_f64() > 10.0 * MOST_NODES as f64));
            stop = meter.poll().and(meter.nodes_left()).err().filter(|_| depth > 0);
            if too_large || stop.is_some() {
                return Onward::Quit;
            }
            meter.stats.checked += 1;
            meter.stats.nodes += u64::from(node != Node::Pruned);
            outline.add(visit);
            match node {
                Node::Solution if self.first => Onward::Quit,
                _ if Some(depth) == self.depth => Onward::Skip,
                _ => Onward::Descend,
            }
        });
        if too_large {
            let size = tree
                .rough_size(run.search)
                .filter(|size| size.to_f64() > MOST_NODES as f64)
                .map_or("too many".to_owned(), |size| format!("about {}", roughly(size)));
            let advice = "cut it with --depth, --first or --max-nodes, or use estimate";
            return Err(Failure::refused(format!(
                "the whole tree has {size} nodes, and the limit here is {}; {advice}",
                grouped(MOST_NODES)
            )));
        }
        Ok(Explored { outline, stats: meter.stats, stop })
    }

    fn show(
        &self,
        Explored { outline, stats, stop }: Explored,
        method: Method,
        run: &Run<'_>,
    ) -> Result<Record, Failure> {
        let is_whole = self.depth.is_none() && !self.first;
        let mut record =
            run.record(method, if is_whole { Status::Complete } else { Status::Partial }, stats);
        let solutions = outline.nodes.iter().filter(|shown| shown.node == Node::Solution).count();
        stop.into_iter().for_each(|stop| record.stop(stop));
        record.set(
            if record.status == Status::Complete { "count" } else { "at_least" },
            solutions.to_string(),
        );
        let title = format!("the {method} tree of {}", run.problem().description());
        if let Some(path) = &run.plan.outputs.picture {
            Output::write_whole(path, draw::tree::picture(&outline, &title).as_bytes())?;
        }
        let lenient = run.search.with_grace(QUICK_LOOK);
        run.printer.print(&|out| {
            printer::within(&lenient, out, &|out| self.write(&outline, run.printer.style, out))
        })?;
        run.conclude(record, || format!("{title}; {} shown", counted(solutions, "solution")))
    }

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
