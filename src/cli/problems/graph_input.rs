//! The graph that `color` and `hamilton` are asked about.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::formats::instances::graph;
use crate::formats::instances::graph::{Direction, Format, Graph, Hints, random};
use crate::problems::adjacency::Vertex;

#[derive(Args)]
pub(crate) struct GraphInput {
    /// A graph file, - for standard input, or a recipe such as random:n=100,degree=4.7,seed=3
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The file's format [default: told from its content]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    input_format: Option<Format>,
    /// The columns of a table that hold an edge's ends, by heading or by number from 1
    #[arg(long, value_name = "FROM,TO", value_parser = columns)]
    columns: Option<[String; 2]>,
    /// The first row of a list of edges holds headings
    #[arg(long)]
    header: bool,
    /// The first row of a list of edges is an edge
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
}

fn columns(typed: &str) -> Result<[String; 2], String> {
    let columns = typed.split_once(',').map(|(from, to)| [from, to].map(|it| it.trim().to_owned()));
    let columns = columns.filter(|[from, to]| from != to && !from.is_empty() && !to.is_empty());
    columns.ok_or_else(|| "name two columns, such as from,to or 2,3".to_owned())
}

impl GraphInput {
    /// One graph, or for graph6 and sparse6 one a line.
    pub(crate) fn load(
        &self,
        direction: Direction,
        context: &mut Context,
    ) -> Result<Vec<Graph>, Failure> {
        if let Some(graph) = random::generate(&self.file.to_string_lossy())? {
            let given = [
                ("--input-format", self.input_format.is_some()),
                ("--columns", self.columns.is_some()),
                ("--header", self.header),
                ("--no-header", self.no_header),
                ("--directed", direction == Direction::Directed),
            ];
            return match given.into_iter().find(|&(_, is_given)| is_given) {
                Some((option, _)) => {
                    Err(Failure::refused(format!("{option} does not apply to a random graph")))
                }
                None => Ok(vec![graph]),
            };
        }
        let header = (self.header || self.no_header).then_some(self.header);
        let hints =
            Hints { format: self.input_format, columns: self.columns.clone(), header, direction };
        let mut warnings = Vec::new();
        let (graphs, format) = graph::read(context.read_bytes(&self.file)?, &hints, &mut warnings)?;
        context.describe("format", format.to_possible_value().map(|it| it.get_name().to_owned()));
        if graphs.iter().any(|graph| graph.arcs.is_some()) {
            context.describe("directed", true);
        }
        warnings.into_iter().for_each(|warning| context.warn(warning));
        Ok(graphs)
    }
}

impl Graph {
    /// Adds the vertices and edges, but neither the names nor the fixed edges.
    pub(crate) fn identify(&self, identity: &mut Identity) {
        identity.add("vertices", self.graph.order());
        identity.add_numbers("edges", self.graph.edges().map(edge_code));
    }

    pub(crate) fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![("vertices", self.graph.order()), ("edges", self.size())]
    }

    /// A vertex's name as a JSON string.
    pub(crate) fn write_json_name(&self, vertex: Vertex, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &format_args!("{}", self.names.of(vertex)))?)
    }
}

/// An edge as one number of an [`Identity`].
pub(super) fn edge_code((u, v): (Vertex, Vertex)) -> u64 {
    u64::from(u) << 32 | u64::from(v)
}
