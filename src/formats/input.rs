//! The readers as a caller of the library sees them.

use std::path::Path;

use super::ledger::{Hints, Ledger};
use super::{ReadError, Source, cover, csplib, graph, keypad, source, sudoku};
use crate::error::Error;
use crate::human::counted;
use crate::problems::grid::Puzzle;
use crate::problems::keypad::Grouping;
use crate::problems::queens::completion::Constraints;
use crate::problems::{ExactCover, Graph, Queens, Sudoku};

/// The bytes of a file, to be read as the command reads them.
///
/// ```
/// use queenside::formats::Input;
///
/// let graph = Input::bytes("exams", "algebra,botany\nbotany,chemistry\n")?.graph()?.value;
/// assert_eq!(graph.name(2).as_deref(), Some("chemistry"));
/// # Ok::<(), queenside::Error>(())
/// ```
#[must_use]
pub struct Input {
    source: Source,
}

/// What a file holds, and what is doubtful about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// What it holds.
    pub value: T,
    /// What was dropped or assumed, in the command's words.
    pub warnings: Vec<String>,
}

/// The amounts of a ledger, ready for [`SubsetSum`](crate::SubsetSum).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Amounts {
    /// Each amount as a whole number, such as of cents.
    pub units: Vec<i128>,
    /// How many decimals the units stand for.
    pub decimals: u32,
    /// What else each row says.
    pub labels: Vec<String>,
}

impl<T> Parsed<T> {
    fn new(value: T, warnings: impl IntoIterator<Item: ToString>) -> Self {
        Self { value, warnings: warnings.into_iter().map(|warning| warning.to_string()).collect() }
    }
}

impl Input {
    /// Reads a file of at most 256 MiB, and unpacks it if it is gzip. `-` is standard input.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { source: Source::read(path.as_ref())? })
    }

    /// The same for what is in memory. Messages call it `name`.
    pub fn bytes(name: &str, content: impl AsRef<[u8]>) -> Result<Self, Error> {
        Ok(Self { source: Source::from_reader(name, content.as_ref())? })
    }

    /// Decodes it by a WHATWG label such as `windows-1250`. Otherwise what is not Unicode is guessed.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self {
            source: self.source.in_encoding(source::encoding(label).map_err(Error::Refused)?),
        })
    }

    /// The one graph of a file in any of the command's formats.
    pub fn graph(self) -> Result<Parsed<Graph>, Error> {
        let name = self.source.name.clone();
        let Parsed { value: graphs, warnings } = self.graphs()?;
        match <[Graph; 1]>::try_from(graphs) {
            Ok([value]) => Ok(Parsed { value, warnings }),
            Err(all) => {
                Err(ReadError::new(&name, format!("it has {}", counted(all.len(), "graph"))).into())
            }
        }
    }

    /// The graphs of a file that may have several, as graph6 does.
    pub fn graphs(self) -> Result<Parsed<Vec<Graph>>, Error> {
        let mut warnings = Vec::new();
        Ok(Parsed::new(graph::read(self.source, None, &mut warnings)?, warnings))
    }

    /// An exact-cover problem.
    pub fn cover(self) -> Result<Parsed<ExactCover>, Error> {
        let (problem, warning) = cover::read(&self.source.into_text()?)?;
        Ok(Parsed::new(problem, warning))
    }

    /// One Sudoku, or a list of them.
    pub fn sudokus(self) -> Result<Parsed<Vec<Sudoku>>, Error> {
        let puzzles = sudoku::read(&self.source.into_text()?)?;
        let notes = puzzles.notes();
        Ok(Parsed::new(puzzles.grids.into_iter().map(Puzzle::sudoku).map(Sudoku).collect(), notes))
    }

    /// A board with given queens, blocked squares or excluded diagonals, as CSPLib states them.
    pub fn queens(self) -> Result<Parsed<Queens>, Error> {
        let csplib::Parameters { n, given, blocked, diagonals } =
            csplib::read(&self.source.into_text()?)?;
        let value = Queens::within(Constraints::new(n, given, blocked, diagonals));
        Ok(Parsed { value, warnings: Vec::new() })
    }

    /// A word list, for [`Keypad::words`](crate::Keypad::words).
    pub fn words(self) -> Result<Parsed<Vec<String>>, Error> {
        let list = keypad::words(&self.source.into_text()?, Grouping::OneWord)?;
        Ok(Parsed::new(
            list.words.iter().map(|word| word.written.to_string()).collect(),
            list.warning,
        ))
    }

    /// The amounts of a ledger: those in `column`, a name or a number from 1, or else in the one column that fits.
    pub fn amounts(self, column: Option<&str>) -> Result<Parsed<Amounts>, Error> {
        let hints = Hints { column: column.map(str::to_owned), ..Hints::default() };
        let text = self.source.into_text()?;
        let ledger = Ledger::read(&text, &hints)?;
        let decimals = ledger.scale();
        let units: Option<_> =
            ledger.rows.iter().map(|row| row.amount.at_scale(decimals)).collect();
        let units = units.ok_or_else(|| text.error("an amount passes the limit of 128 bits"))?;
        let labels = ledger.rows.iter().map(|row| row.label.to_string()).collect();
        Ok(Parsed::new(Amounts { units, decimals, labels }, ledger.remarks.warnings))
    }
}
