//! The graph that `color` and `hamilton` are asked about.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::identity::Identity;
use crate::formats::graph::{self, Format, Graph, random};

use crate::problems::adjacency::Vertex;

#[derive(Args)]
pub(crate) struct GraphInput {
    /// A graph file, - for standard input, or a recipe such as random:n=100,degree=4.7,seed=3
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The file's format [default: told from its content]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    input_format: Option<Format>,
}

impl GraphInput {
    /// One graph, or for graph6 and sparse6 one a line.
    pub(crate) fn load(&self, context: &mut Context) -> Result<Vec<Graph>, Failure> {
        if let Some(graph) = random::generate(&self.file.to_string_lossy())? {
            return match self.input_format {
                Some(_) => Err(Failure::refused("--input-format does not apply to a random graph")),
                None => Ok(vec![graph]),
            };
        }
        let mut warnings = Vec::new();
        let graphs =
            graph::read(context.read_bytes(&self.file)?, self.input_format, &mut warnings)?;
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
