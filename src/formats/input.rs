//! The readers as a caller of the library sees them.

use std::path::Path;

use super::flatzinc::{self, FlatZinc};
use super::graph::Direction;
use super::ledger::{Hints, Ledger};
use super::{Contents, ReadError, Source, Text, cover, csplib, graph, keypad, source, sudoku};
use crate::error::{Error, Halt};
use crate::human::counted;
use crate::problems::grid::Puzzle;
use crate::problems::keypad::Grouping;
use crate::problems::model::Assignment;
use crate::problems::queens::completion::Constraints;
use crate::problems::{ExactCover, Graph, Queens, Sudoku};
use crate::search::Search;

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
    direction: Direction,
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
        Ok(Self { source: Source::read(path.as_ref())?, direction: Direction::AsStated })
    }

    /// The same for what is in memory. Messages call it `name`.
    pub fn bytes(name: &str, content: impl AsRef<[u8]>) -> Result<Self, Error> {
        Ok(Self {
            source: Source::from_reader(name, content.as_ref())?,
            direction: Direction::AsStated,
        })
    }

    /// Decodes it by a WHATWG label such as `windows-1250`. Otherwise what is not Unicode is guessed.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self {
            source: self.source.in_encoding(source::encoding(label).map_err(Error::Refused)?),
            ..self
        })
    }

    /// Reads each edge of a graph as leading from its first end to its second, or drops all directions.
    /// Otherwise a graph is directed if its file's syntax says so.
    pub fn directed(self, is_directed: bool) -> Self {
        Self {
            direction: if is_directed { Direction::Directed } else { Direction::Undirected },
            ..self
        }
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
        let hints = graph::Hints { direction: self.direction, ..graph::Hints::default() };
        let mut warnings = Vec::from_iter(self.source.doubt());
        Ok(Parsed::new(graph::read(self.source, &hints, &mut warnings)?.0, warnings))
    }

    /// An exact-cover problem, in Knuth's format or as a matrix of 0s and 1s.
    pub fn cover(self) -> Result<Parsed<ExactCover>, Error> {
        let (text, doubt) = self.text()?;
        let Contents { value, warnings, .. } = cover::read(&text)?;
        Ok(Parsed::new(value, doubt.into_iter().chain(warnings)))
    }

    /// A constraint model in FlatZinc, as MiniZinc compiles it for this solver.
    pub fn model(self) -> Result<Parsed<FlatZinc>, Error> {
        let (text, doubt) = self.text()?;
        let Contents { value, warnings, .. } = flatzinc::read(&text)?;
        Ok(Parsed::new(value, doubt.into_iter().chain(warnings)))
    }

    /// The whole solution of `flat` whose outputs are stated here, as JSON or as MiniZinc data. If there
    /// is none, an [`Error::Invalid`] says why. It is refused if a limit of `search` comes first.
    pub fn assignment(self, flat: &FlatZinc, search: &Search) -> Result<Parsed<Assignment>, Error> {
        let (text, doubt) = self.text()?;
        let stated = flat.stated(text)?.map_err(Error::Invalid)?;
        let solution = match flat.complete(&stated, &search.started()) {
            Ok(completed) => completed.map_err(Error::Invalid)?,
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Stopped(stop)) => return Err(Error::refused(stop)),
        };
        Ok(Parsed::new(solution, doubt.iter().map(ToString::to_string).chain(stated.warnings)))
    }

    /// One Sudoku, or a list of them.
    pub fn sudokus(self) -> Result<Parsed<Vec<Sudoku>>, Error> {
        let (text, doubt) = self.text()?;
        let puzzles = sudoku::read(&text)?;
        let notes = doubt.iter().map(ToString::to_string).chain(puzzles.notes());
        Ok(Parsed::new(puzzles.grids.into_iter().map(Puzzle::sudoku).map(Sudoku).collect(), notes))
    }

    /// A board with given queens, blocked squares or excluded diagonals, as CSPLib states them.
    pub fn queens(self) -> Result<Parsed<Queens>, Error> {
        let (text, doubt) = self.text()?;
        let Contents { value, warnings, .. } = csplib::read(&text)?;
        let csplib::Parameters { n, given, blocked, diagonals } = value;
        let queens = Queens::within(Constraints::new(n, given, blocked, diagonals));
        Ok(Parsed::new(queens, doubt.into_iter().chain(warnings)))
    }

    /// A word list, for [`Keypad::words`](crate::Keypad::words).
    pub fn words(self) -> Result<Parsed<Vec<String>>, Error> {
        let (text, doubt) = self.text()?;
        let Contents { value, warnings, .. } = keypad::words(&text, Grouping::OneWord)?;
        let words = value.into_iter().map(|word| word.written.into()).collect();
        Ok(Parsed::new(words, doubt.into_iter().chain(warnings)))
    }

    /// The text, and a warning if its encoding is a guess.
    fn text(self) -> Result<(Text, Option<ReadError>), ReadError> {
        let doubt = self.source.doubt();
        Ok((self.source.into_text()?, doubt))
    }

    /// The amounts of a ledger: those in `column`, a name or a number from 1, or else in the one column that fits.
    pub fn amounts(self, column: Option<&str>) -> Result<Parsed<Amounts>, Error> {
        let hints = Hints { column: column.map(str::to_owned), ..Hints::default() };
        let (text, doubt) = self.text()?;
        let ledger = Ledger::read(&text, &hints)?;
        let decimals = ledger.scale();
        let units: Option<_> =
            ledger.rows.iter().map(|row| row.amount.at_scale(decimals)).collect();
        let units = units.ok_or_else(|| text.error("an amount passes the limit of 128 bits"))?;
        let labels = ledger.rows.iter().map(|row| row.label.to_string()).collect();
        let warnings = doubt.into_iter().chain(ledger.remarks.warnings);
        Ok(Parsed::new(Amounts { units, decimals, labels }, warnings))
    }
}
