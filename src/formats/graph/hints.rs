//! What the caller says about a file.

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) format: Option<Format>,
    /// The columns of a table that hold an edge's ends, by heading or by number from 1.
    pub(crate) columns: Option<[String; 2]>,
    pub(crate) direction: Direction,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
