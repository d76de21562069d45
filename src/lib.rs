//! Local and exhaustive search for n-Queens and its relatives: fast, checked and repeatable.
//!
//! ```
//! use queenside::{Queens, Search};
//!
//! let answer = queenside::solve(&Queens::new(100_000), &Search::new().seed(7))?;
//! assert_eq!(answer.solution().map(|board| board.rows()), Some(100_000));
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! [`solve`], [`count`], [`solutions`], [`sample`], [`estimate`], [`compare`] and [`verify`] take any
//! [`Problem`], and [`alternatives`] and [`explain`] serve plans. A [`Search`] holds their settings. Bad input is an [`Error`], and a limit an [`Outcome`].
//!
//! A problem of your own gets the same verbs as a [model] or as a [`Tree`]. For local search,
//! describe it as a [`Landscape`] and [`repair`] it. Either way the result is an [`Answer`].
//!
//! With `default-features = false` the crate has every solver. The features `formats`, `draw` and
//! `experiment` add the modules of those names.

// The front ends use more of the crate than its public API does. The default build reports what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
#[cfg(feature = "experiment")]
pub mod experiment;
#[cfg(feature = "formats")]
pub mod formats;
mod human;
mod magnitude;
mod message;
pub mod model;
mod platform;
mod problems;
mod rng;
mod search;
mod verbs;

pub use error::Error;
pub use magnitude::Magnitude;
pub use message::{Message, Setting, Value};
pub use model::conflict::explanation::{Culprit, Explanation, explain};
pub use problems::{
    Coloring, ExactCover, Graph, Grid, Hamilton, Item, Keypad, LatinSquare, Piece, Pieces, Placed,
    Queens, SubsetSum, Sudoku, queens,
};
pub use rng::Rng;
pub use search::count::Count;
pub use search::estimate::{Estimate, Figure, Probes};
pub use search::repair::{Chooser, Landscape};
pub use search::tree::{Node, Tree};
pub use search::{Meter, Method, Outcome, Progress, Restarts, Search, Stats, Stop};
pub use verbs::alternatives::{Alternatives, alternatives};
pub use verbs::checked::{count, estimate, sample, solve, verify};
pub use verbs::compare::{Attempt, Comparison, Entrant, compare};
pub use verbs::{
    Answer, Bounds, Improvement, Problem, Reason, Samples, Solutions, Uniformity, repair, solutions,
};

/// Runs the code on the library's page as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/planning.md")]
struct PlanningPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/models.md")]
struct ModelsPage;
