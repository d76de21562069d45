//! The readers as a caller of the library sees them.

use std::path::Path;

use super::instances::flatzinc::FlatZinc;
use super::instances::graph::Direction;
use super::instances::ledger::{Ledger, Mark};
use super::instances::{cover, csplib, flatzinc, graph, keypad, ledger, sudoku};
use super::io::contents::Parsed;
use super::io::{Contents, ReadError, Source, Text, source};
use crate::error::Error;
use crate::human::counted;
use crate::message::Message;
use crate::model::Assignment;
use crate::problems::grid::Puzzle;
use crate::problems::keypad::Grouping;
use crate::problems::queens::completion::Constraints;
use crate::problems::{ExactCover, Graph, Queens, Sudoku};
use crate::search::{Halt, Search};

/// The bytes of a file, to be read as the command reads them.
///
/// A file that has two readings is refused. The message names the method that chooses one.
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
    graph: graph::Hints,
    ledger: ledger::Hints,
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

impl Input {
    /// Reads a file of at most 256 MiB, and unpacks it if it is gzip. `-` is standard input.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::of(Source::read(path.as_ref())?))
    }

    /// The same for what is in memory. Messages call it `name`.
    pub fn bytes(name: &str, content: impl AsRef<[u8]>) -> Result<Self, Error> {
        Ok(Self::of(Source::from_reader(name, content.as_ref())?))
    }

    fn of(source: Source) -> Self {
        Self { source, graph: graph::Hints::default(), ledger: ledger::Hints::default() }
    }

    /// Decodes it by a WHATWG label such as `windows-1250`. Otherwise what is not Unicode is guessed,
    /// or for a word list refused.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self {
            source: self.source.in_encoding(source::encoding(label).map_err(Error::refused)?),
            ..self
        })
    }

    /// Reads each edge of a graph as leading from its first end to its second, or drops all directions.
    /// Otherwise a graph is directed if its file's syntax says so.
    pub fn directed(mut self, is_directed: bool) -> Self {
        self.graph.direction =
            if is_directed { Direction::Directed } else { Direction::Undirected };
        self
    }

    /// Reads a graph in the format of this name, such as `edges`, `contest` or `metis`.
    pub fn input_format(mut self, name: &str) -> Result<Self, Error> {
        self.graph.format = serde_json::from_value(name.into())
            .map_err(|cause| Error::refused(format!("no such format: {cause}")))?;
        Ok(self)
    }

    /// Takes an edge's ends from these columns of a table, by heading or by number from 1.
    pub fn columns(mut self, from: &str, to: &str) -> Self {
        self.graph.columns = Some([from, to].map(str::to_owned));
        self
    }

    /// Says whether the first row of a list of edges or a ledger holds headings.
    pub fn header(mut self, has_header: bool) -> Self {
        self.graph.header = Some(has_header);
        self.ledger.header = Some(has_header);
        self
    }

    /// Names a ledger's decimal mark: `point` or `comma`.
    pub fn decimal(mut self, mark: &str) -> Result<Self, Error> {
        let named = [Mark::Point, Mark::Comma].into_iter().find(|it| it.name() == mark);
        self.ledger.mark =
            Some(named.ok_or_else(|| Error::refused("a decimal mark is point or comma"))?);
        Ok(self)
    }

    /// Says which of a ledger's amounts are negative: `debits`, `credits`, `none`, or those with a mark such as `Out`.
    pub fn negative(mut self, which: &str) -> Self {
        self.ledger.negative = Some(which.into());
        self
    }

    /// Keeps only a ledger's rows in this currency. Spellings of the same go between commas: `$,USD`.
    /// `COLUMN=EUR` also names the column that says so, and `any` keeps all rows.
    pub fn currency(mut self, currency: &str) -> Self {
        self.ledger.currency = Some(currency.to_owned());
        self
    }

    /// Says what to do with a ledger's rows that may be totals or items: `skip` or `keep`.
    pub fn totals(mut self, choice: &str) -> Result<Self, Error> {
        if !["skip", "keep"].contains(&choice) {
            return Err(Error::refused("the choice for totals is skip or keep"));
        }
        self.ledger.skips_totals = Some(choice == "skip");
        Ok(self)
    }

    /// Rounds a ledger's amounts to so many decimals, with halves away from zero.
    pub fn round(mut self, decimals: u32) -> Self {
        self.ledger.round = Some(decimals);
        self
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
        let mut warnings = Vec::from_iter(self.source.doubt());
        Ok(Parsed::new(graph::read(self.source, &self.graph, &mut warnings)?.0, warnings))
    }

    /// An exact-cover problem, in Knuth's format or as a matrix of 0s and 1s.
    pub fn cover(self) -> Result<Parsed<ExactCover>, Error> {
        self.read(cover::read)
    }

    /// A constraint model in FlatZinc, as MiniZinc compiles it for this solver.
    pub fn model(self) -> Result<Parsed<FlatZinc>, Error> {
        self.read(flatzinc::read)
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
        let notes = stated.warnings.into_iter().map(Message::from);
        Ok(Parsed::new(solution, doubt.map(Message::from).into_iter().chain(notes)))
    }

    /// `flat` with these values of its outputs as its [start](crate::model::Model::start). They are written as for
    /// [`assignment`](Self::assignment), but may be only some, with `_` or `null` for an entry that is left open.
    pub fn start(self, mut flat: FlatZinc) -> Result<Parsed<FlatZinc>, Error> {
        let (text, doubt) = self.text()?;
        let notes = flat.start_from(text)?.into_iter().map(Message::from);
        Ok(Parsed::new(flat, doubt.map(Message::from).into_iter().chain(notes)))
    }

    /// One Sudoku, or a list of them.
    pub fn sudokus(self) -> Result<Parsed<Vec<Sudoku>>, Error> {
        let (text, doubt) = self.text()?;
        let puzzles = sudoku::read(&text)?;
        let notes = doubt
            .map(Message::from)
            .into_iter()
            .chain(puzzles.notes().into_iter().map(Message::from));
        Ok(Parsed::new(puzzles.grids.into_iter().map(Puzzle::sudoku).map(Sudoku).collect(), notes))
    }

    /// A board with given queens, blocked squares or excluded diagonals, as CSPLib states them.
    pub fn queens(self) -> Result<Parsed<Queens>, Error> {
        let Parsed { value, warnings } = self.read(csplib::read)?;
        let csplib::Parameters { n, given, blocked, diagonals } = value;
        Ok(Parsed {
            value: Queens::within(Constraints::new(n, given, blocked, diagonals)),
            warnings,
        })
    }

    /// A word list, for [`Keypad::words`](crate::Keypad::words).
    pub fn words(self) -> Result<Parsed<Vec<String>>, Error> {
        let text = self.source.into_exact_text()?;
        let Contents { value, warnings, .. } = keypad::words(&text, Grouping::OneWord)?;
        let words = value.into_iter().map(|word| word.written.into()).collect();
        Ok(Parsed::new(words, warnings))
    }

    fn read<T>(
        self,
        reader: fn(&Text) -> Result<Contents<T>, ReadError>,
    ) -> Result<Parsed<T>, Error> {
        let (text, doubt) = self.text()?;
        let Contents { value, warnings, .. } = reader(&text)?;
        Ok(Parsed::new(value, doubt.into_iter().chain(warnings)))
    }

    /// The text, and a warning if its encoding is a guess.
    fn text(self) -> Result<(Text, Option<ReadError>), ReadError> {
        let doubt = self.source.doubt();
        Ok((self.source.into_text()?, doubt))
    }

    /// The amounts of a ledger: those in `column`, a name or a number from 1, or else in the one column that fits.
    pub fn amounts(self, column: Option<&str>) -> Result<Parsed<Amounts>, Error> {
        let hints = ledger::Hints { column: column.map(str::to_owned), ..self.ledger.clone() };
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
