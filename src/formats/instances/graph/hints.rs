//! What the caller says about a file.

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) format: Option<Format>,
    /// The columns of a table that hold an edge's ends, by heading or by number from 1.
    pub(crate) columns: Option<[String; 2]>,
    /// Whether the first row of a table holds headings.
    pub(crate) header: Option<bool>,
    pub(crate) direction: Direction,
}

impl Hints {
    /// Whether any applies only to a list of edges.
    pub(crate) fn needs_table(&self) -> bool {
        self.columns.is_some() || self.header.is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    /// Directed if the file's syntax says so.
    #[default]
    AsStated,
    /// An edge leads from its first end to its second, unless the file says more.
    Directed,
    Undirected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Format {
    #[cfg_attr(feature = "cli", value(alias = "col"))]
    Dimacs,
    DimacsBinary,
    #[cfg_attr(feature = "cli", value(alias = "hcp"))]
    Tsplib,
    #[cfg_attr(feature = "cli", value(aliases = ["g6", "sparse6", "s6", "digraph6", "d6"]))]
    Graph6,
    #[cfg_attr(feature = "cli", value(alias = "mtx"))]
    MatrixMarket,
    #[cfg_attr(feature = "cli", value(alias = "adjacency"))]
    Matrix,
    #[cfg_attr(feature = "cli", value(aliases = ["csv", "edge-list", "edgelist", "ncol"]))]
    Edges,
    Contest,
    Graphml,
    Gml,
    #[cfg_attr(feature = "cli", value(aliases = ["gv", "graphviz"]))]
    Dot,
    #[cfg_attr(feature = "cli", value(alias = "net"))]
    Pajek,
    #[cfg_attr(feature = "cli", value(alias = "json"))]
    NodeLink,
    Metis,
    #[cfg_attr(feature = "cli", value(alias = "adjacency-list"))]
    Adjlist,
    MultilineAdjlist,
    Lgl,
    Tgf,
    Literal,
}
