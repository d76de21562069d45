//! Each problem from plain values, or from a file.

use std::ffi::CString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queenside::formats::{FlatZinc, Input, MiniZinc, Parsed};
use queenside::queens::Start;
use queenside::{
    Coloring, Error, ExactCover, Graph, Hamilton, Item, Keypad, LatinSquare, Pieces, Queens,
    SubsetSum, Sudoku,
};

use crate::errors::{OrRaise, Raised, refusal, with_keywords};
use crate::exit;
use crate::operand::integers;
use crate::problem::Problem;
use crate::solution::{Raw, piece};
use crate::waiting::Watch;

/// Reads a file, and passes its warnings on.
fn read<T: Send>(
    py: Python<'_>,
    path: PathBuf,
    reading: Option<&Reading<'_>>,
    reader: impl FnOnce(Input) -> Result<Parsed<T>, Error> + Send,
) -> PyResult<T> {
    announce(py, &path)?;
    let mut input = exit::detach(py, || Input::file(path)).or_raise()?;
    for (keyword, value) in reading.into_iter().flatten() {
        input = choose(input, keyword.extract()?, &value)?;
    }
    warned(py, exit::detach(py, || reader(input)).or_raise()?)
}

/// As Python's own `open` does, so that an experiment hears of the file.
fn announce(py: Python<'_>, path: &Path) -> PyResult<()> {
    py.import("sys")?.call_method1("audit", ("open", path.as_os_str(), "r", 0)).map(drop)
}

fn warned<T>(py: Python<'_>, parsed: Parsed<T>) -> PyResult<T> {
    for warning in parsed.warnings {
        PyErr::warn(
            py,
            &py.get_type::<PyUserWarning>(),
            &CString::new(with_keywords(&warning))?,
            3,
        )?;
    }
    Ok(parsed.value)
}

/// Applies a builder's method if it is asked for.
fn when<P>(is_asked: bool, problem: P, variant: impl FnOnce(P) -> P) -> P {
    if is_asked { variant(problem) } else { problem }
}

/// The values of a problem, or else the file that has them.
fn values_or_file<'py, T: FromPyObjectOwned<'py>>(
    source: &Bound<'py, PyAny>,
) -> PyResult<Result<T, PathBuf>> {
    source.extract().map(Err).or_else(|_| source.extract().map(Ok).map_err(Into::into))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Variants {
    given: Vec<(u32, u32)>,
    blocked: Vec<(u32, u32)>,
    torus: bool,
    no_three_in_line: bool,
    fundamental: bool,
    start: Option<String>,
    pick: Option<String>,
}

#[pyfunction]
pub(crate) fn queens(source: &Bound<'_, PyAny>, it: Variants) -> PyResult<Problem> {
    let mut queens = values_or_file(source)?
        .map(Queens::new)
        .or_else(|path| read(source.py(), path, None, Input::queens))?;
    queens = when(!it.given.is_empty(), queens, |queens| queens.given(it.given));
    queens = when(!it.blocked.is_empty(), queens, |queens| queens.blocked(it.blocked));
    queens = when(it.torus, queens, Queens::torus);
    queens = when(it.no_three_in_line, queens, Queens::no_three_in_line);
    queens = when(it.fundamental, queens, Queens::fundamental);
    if let Some(name) = it.start {
        queens = queens.start(name.parse().or_raise()?);
    }
    if let Some(name) = it.pick {
        queens = queens.pick(name.parse().or_raise()?);
    }
    Ok(Problem::drawn(queens.clone()).starting_by(move |start| {
        // A negative column leaves its row empty.
        let column = |column: i64| {
            if column < 0 { u32::MAX } else { column.min(i64::from(u32::MAX) - 1) as u32 }
        };
        Ok(Problem::drawn(
            queens.clone().start(Start::Board(integers(start)?.into_iter().map(column).collect())),
        ))
    }))
}

/// What the caller says of a file that has several readings. Each key is a method of [`Input`].
type Reading<'py> = Bound<'py, PyDict>;

fn choose(input: Input, keyword: &str, value: &Bound<'_, PyAny>) -> PyResult<Input> {
    Ok(match keyword {
        "encoding" => input.encoding(value.extract()?).or_raise()?,
        "input_format" => input.input_format(value.extract()?).or_raise()?,
        "columns" => {
            let [from, to]: [Bound<'_, PyAny>; 2] = value.extract()?;
            input.columns(&from.to_string(), &to.to_string())
        }
        "header" => input.header(value.extract()?),
        "decimal" => input.decimal(value.extract()?).or_raise()?,
        "negative" => input.negative(value.extract()?),
        "currency" => input.currency(value.extract()?),
        "totals" => input.totals(value.extract()?).or_raise()?,
        "round" => input.round(value.extract()?),
        _ => return Err(refusal(format!("there is no keyword {keyword}"))),
    })
}

/// A graph from its names and edges, or from a file together with the names of its vertices.
fn graph(
    source: &Bound<'_, PyAny>,
    is_directed: Option<bool>,
    reading: &Reading<'_>,
) -> PyResult<(Graph, Vec<String>)> {
    let graph = match values_or_file::<(Vec<String>, Vec<(u32, u32)>)>(source)? {
        Ok((names, edges)) => {
            return Ok((
                Graph::with_names(names, &edges, is_directed == Some(true)).or_raise()?,
                Vec::new(),
            ));
        }
        Err(path) => read(source.py(), path, Some(reading), |input| {
            is_directed.into_iter().fold(input, Input::directed).graph()
        })?,
    };
    let names = graph.vertices().filter_map(|vertex| graph.name(vertex)).collect();
    Ok((graph, names))
}

#[pyfunction]
pub(crate) fn coloring(
    source: &Bound<'_, PyAny>,
    colors: Option<u32>,
    reading: Reading<'_>,
) -> PyResult<(Problem, Vec<String>)> {
    let (graph, names) = graph(source, Some(false), &reading)?;
    let own = colors.into_iter().fold(Coloring::new(graph), Coloring::colors);
    let problem = Problem::drawn(own.clone()).starting_by(move |start| {
        Ok(Problem::drawn(own.clone().start(start.extract::<Vec<Option<u32>>>()?)))
    });
    Ok((problem, names))
}

#[pyfunction]
pub(crate) fn hamilton(
    source: &Bound<'_, PyAny>,
    directed: Option<bool>,
    path: bool,
    reading: Reading<'_>,
) -> PyResult<(Problem, Vec<String>)> {
    let (graph, names) = graph(source, directed, &reading)?;
    let own = when(path, Hamilton::new(graph), Hamilton::path);
    let problem = Problem::drawn(own.clone()).starting_by(move |start| {
        Ok(Problem::drawn(own.clone().start(start.extract::<Vec<u32>>()?)))
    });
    Ok((problem, names))
}

/// The amounts in whole units, and the decimals of a unit.
#[pyfunction]
pub(crate) fn read_amounts(
    py: Python<'_>,
    path: PathBuf,
    column: Option<&str>,
    reading: Reading<'_>,
) -> PyResult<(Vec<i128>, u32)> {
    read(py, path, Some(&reading), |input| input.amounts(column))
        .map(|amounts| (amounts.units, amounts.decimals))
}

#[pyfunction]
pub(crate) fn subset(
    amounts: Vec<i128>,
    target: i128,
    decimals: u32,
    tolerance: u128,
    max_size: Option<usize>,
    fewest: bool,
    closest: bool,
) -> PyResult<Problem> {
    let subset = when(
        tolerance > 0,
        SubsetSum::with_decimals(amounts, target, decimals).or_raise()?,
        |subset| subset.tolerance(tolerance),
    );
    let subset = max_size.into_iter().fold(subset, SubsetSum::max_size);
    Ok(Problem::plain::<SubsetSum>(when(
        closest,
        when(fewest, subset, SubsetSum::fewest),
        SubsetSum::closest,
    )))
}

/// Each item's name with its bounds if it is primary; and each option's plain and coloured items.
type Matrix = (Vec<(String, Option<(u32, u32)>)>, Vec<(Vec<String>, Vec<(String, String)>)>);

#[pyfunction]
pub(crate) fn cover(source: &Bound<'_, PyAny>) -> PyResult<Problem> {
    let (items, options): Matrix = match values_or_file(source)? {
        Ok(matrix) => matrix,
        Err(path) => {
            return read(source.py(), path, None, Input::cover).map(Problem::plain::<ExactCover>);
        }
    };
    let item = |(name, bounds)| match bounds {
        Some((least, most)) => Item::repeated(name, least..=most),
        None => Item::secondary(name),
    };
    let mut cover = ExactCover::new(items.into_iter().map(item)).or_raise()?;
    for (plain, coloured) in options {
        cover.colored_option(plain, coloured).or_raise()?;
    }
    Ok(Problem::plain::<ExactCover>(cover))
}

#[pyfunction]
pub(crate) fn sudoku(source: &Bound<'_, PyAny>) -> PyResult<Problem> {
    let path = match values_or_file(source)? {
        Ok(rows) => return Sudoku::new(rows).map(Problem::drawn).or_raise(),
        Err(path) => path,
    };
    let only = <[Sudoku; 1]>::try_from(read(source.py(), path, None, Input::sudokus)?);
    only.map(|[sudoku]| Problem::drawn(sudoku))
        .map_err(|all| refusal(format!("the file has {} puzzles, and not one", all.len())))
}

#[pyfunction]
pub(crate) fn latin(order: usize, reduced: bool) -> Problem {
    Problem::drawn(when(reduced, LatinSquare::new(order), LatinSquare::reduced))
}

#[pyfunction]
pub(crate) fn read_words(
    py: Python<'_>,
    path: PathBuf,
    reading: Reading<'_>,
) -> PyResult<Vec<String>> {
    read(py, path, Some(&reading), Input::words)
}

#[pyfunction]
pub(crate) fn keypad(digits: &str, words: Option<Vec<String>>, phrases: bool) -> PyResult<Problem> {
    let keypad = Keypad::new(digits).and_then(|keypad| match words {
        Some(words) if phrases => keypad.phrases(words),
        Some(words) => keypad.words(words),
        None => Ok(keypad),
    });
    keypad.map(Problem::plain::<Keypad>).or_raise()
}

#[derive(FromPyObject)]
pub(crate) enum Amount {
    Word(String),
    Number(i64),
}

#[pyfunction]
pub(crate) fn pieces(
    n: u32,
    place: Vec<(String, Amount)>,
    dominate: bool,
    torus: bool,
    dimensions: Option<usize>,
) -> PyResult<Problem> {
    let mut pieces = dimensions.into_iter().fold(Pieces::new(n), Pieces::dimensions);
    pieces = when(torus, when(dominate, pieces, Pieces::dominate), Pieces::torus);
    for (name, amount) in place {
        pieces = match amount {
            Amount::Number(count) => pieces.place(piece(&name)?, count.try_into()?),
            Amount::Word(word) if word == "max" => pieces.most(piece(&name)?),
            Amount::Word(word) if word == "min" => pieces.fewest(piece(&name)?),
            Amount::Word(word) => {
                return Err(refusal(format!("{word:?} is no number, max or min")));
            }
        };
    }
    Ok(Problem::drawn(pieces))
}

/// Its solutions go out and come back as the command's JSON.
#[pyfunction]
pub(crate) fn flatzinc(
    py: Python<'_>,
    path: PathBuf,
    data: Vec<PathBuf>,
    define: Option<&str>,
) -> PyResult<Problem> {
    let compile = |search: &_| {
        let files = data.iter().try_fold(MiniZinc::file(&path)?, MiniZinc::data)?;
        let source = define.into_iter().fold(files, MiniZinc::define);
        Ok((source.model(search)?, source))
    };
    let (flat, source) = Watch::plain(&Raised::default()).run(py, compile)?;
    let flat = Arc::new(warned(py, flat)?);
    let files = [vec![path], data, flat.included.clone()].concat();
    files.iter().try_for_each(|file| announce(py, file))?;
    let own = flat.clone();
    let start = move |start: &Bound<'_, PyAny>| {
        let input = Input::bytes("start", start.extract::<&str>()?).or_raise()?;
        Ok(compiled(warned(start.py(), input.start(FlatZinc::clone(&own)).or_raise()?)?.into()))
    };
    Ok(compiled(flat)
        .read_from(&files)
        .starting_by(start)
        .explained_by(move |search| source.explain(search)))
}

fn compiled(flat: Arc<FlatZinc>) -> Problem {
    let (model, outputs) = (Arc::new(flat.model.clone()), flat.clone());
    let check = move |stated: &Bound<'_, PyAny>| {
        let input = Input::bytes("the solution", stated.extract::<&str>()?).or_raise()?;
        let parsed = Watch::plain(&Raised::default())
            .run(stated.py(), |search| input.assignment(&flat, search))?;
        warned(stated.py(), parsed).map(drop)
    };
    let export = move |solution| Raw::Text(outputs.json(&solution));
    Problem::exporting(model, export, Box::new(check), Raised::default())
}
