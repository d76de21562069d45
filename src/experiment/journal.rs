//! `records.jsonl`: one line for each run, added as it finishes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::{Cell, Course, Design, Slot};
use crate::formats::io::output::WriteError;
use crate::formats::io::{ReadError, lock};
use crate::formats::stored::version::{StoredStats, VERSION};
use crate::search::{Method, Stats, Status};

/// A longer line is damage. It has room for ten million improvements.
const LONGEST_LINE: u64 = 1 << 30;

/// What one run gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    /// Unknown for an outside program, and for the caller's function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) method: Option<Method>,
    pub(crate) status: Status,
    /// Whether a limit ended it, even if with a solution in hand.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) cut: bool,
    #[serde(with = "StoredStats")]
    pub(crate) stats: Stats,
    pub(crate) seconds: f64,
    /// The record's other scalars. They stay text, since there may be millions of rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fields: Option<Box<RawValue>>,
    pub(crate) version: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    files: Option<Box<Touched>>,
    /// For an optimisation, from format 4 on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) course: Option<Box<Course>>,
}

/// What only running showed of a function's or a program's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Touched {
    /// With the SHA-256 of each.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) read: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) wrote: BTreeSet<String>,
    /// Paths, listings and settings, each with its state.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) saw: BTreeMap<String, String>,
    /// Whether it had inputs that cannot be known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unknown: bool,
}

impl Row {
    /// `fields` is what the verb and the problem add to the JSON.
    pub(crate) fn new(
        method: impl Into<Option<Method>>,
        status: Status,
        stats: Stats,
        seconds: f64,
        fields: Map<String, Value>,
    ) -> Self {
        let cut = status.is_cut() || fields.get("optimal") == Some(&Value::Bool(false));
        let mut scalars = Map::new();
        flatten("", fields, &mut scalars);
        scalars.extend(
            stats
                .conflicts_at_start
                .map(|conflicts| ("conflicts_at_start".to_owned(), conflicts.into())),
        );
        let fields = (!scalars.is_empty()).then(|| to_raw_value(&scalars).ok()).flatten();
        let (method, version) = (method.into(), VERSION.into());
        Self { method, status, cut, stats, seconds, fields, version, files: None, course: None }
    }

    pub(crate) fn with_course(self, course: Option<Course>) -> Self {
        Self { course: course.map(Box::new), ..self }
    }

    /// The value that its optimisation reached, and the bound that it proved.
    pub(super) fn best(&self) -> Option<f64> {
        self.course.as_ref().map_or_else(|| self.number("best"), |course| course.best())
    }

    pub(super) fn bound(&self) -> Option<f64> {
        self.number("bound")
    }

    /// One of the other scalars, if it is a number or stands for one.
    pub(super) fn number(&self, name: &str) -> Option<f64> {
        match self.fields().get(name)? {
            Value::String(number) => number.parse().ok().filter(|n: &f64| n.is_finite()),
            Value::Bool(truth) => Some(f64::from(*truth)),
            other => other.as_f64(),
        }
    }

    pub(crate) fn touching(self, files: Touched) -> Self {
        Self { files: (files != Touched::default()).then(|| files.into()), ..self }
    }

    /// Whether it is an outside program's crash or wrong answer.
    pub(super) fn is_fault(&self, cell: &Cell) -> bool {
        cell.is_outside() && matches!(self.status, Status::Invalid | Status::Failed)
    }

    /// The other scalars, under names such as `estimate.nodes.mean`.
    pub(crate) fn fields(&self) -> Map<String, Value> {
        self.fields
            .as_ref()
            .and_then(|raw| serde_json::from_str(raw.get()).ok())
            .unwrap_or_default()
    }
}

/// A whole number is written without a decimal point.
pub(crate) fn tidy(number: f64) -> Value {
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    if is_whole { (number as i64).into() } else { number.into() }
}

/// The names of the rows' other scalars, in the order in which they first appear.
pub(super) fn field_names(rows: &[(Slot, Row)]) -> Vec<String> {
    let mut names = Vec::new();
    for (name, _) in rows.iter().flat_map(|(_, row)| row.fields()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The files that some run wrote. They are no inputs, whatever else names them.
pub(crate) fn outputs(rows: &[(Slot, Row)]) -> BTreeSet<String> {
    touched(rows).flat_map(|files| files.wrote.iter().cloned()).collect()
}

/// The files that runs read, each with the SHA-256 that it had.
pub(super) fn reads(rows: &[(Slot, Row)]) -> BTreeSet<(&String, &String)> {
    touched(rows).flat_map(|files| &files.read).collect()
}

fn touched(rows: &[(Slot, Row)]) -> impl Iterator<Item = &Touched> {
    rows.iter().filter_map(|(_, row)| row.files.as_deref())
}

fn flatten(prefix: &str, fields: Map<String, Value>, scalars: &mut Map<String, Value>) {
    for (name, value) in fields {
        match value {
            Value::Object(inner) => flatten(&format!("{prefix}{name}."), inner, scalars),
            Value::Array(_) | Value::Null => {}
            scalar => drop(scalars.insert(format!("{prefix}{name}"), scalar)),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Line<'a, R> {
    /// The cell's identity in hexadecimal.
    cell: &'a str,
    #[serde(default, borrow, skip_serializing_if = "Option::is_none")]
    origin: Option<&'a str>,
    run: u32,
    seed: u64,
    result: R,
}

/// What a journal holds. The lines of another origin stay in the file, and count if it comes back.
#[derive(Default)]
pub(crate) struct Records {
    /// In grid order, and no slot twice.
    pub(crate) rows: Vec<(Slot, Row)>,
    /// Whole lines that are no record of the design. Their runs count as not done.
    pub(crate) damaged: usize,
    /// The bytes of the whole lines. A kill may leave part of another.
    whole: u64,
}

impl Records {
    pub(super) fn read(path: &Path, design: &Design) -> Result<Self, ReadError> {
        let records = File::open(path).and_then(|file| Self::read_from(&file, design));
        records.map_err(|error| ReadError::io(&path.display().to_string(), &error))
    }

    fn read_from(file: &File, design: &Design) -> io::Result<Self> {
        let places: HashMap<String, usize> = design.cells.iter().map(name).zip(0..).collect();
        let parse = |text: &[u8]| {
            let Line { cell, origin, run, seed, result } =
                serde_json::from_slice::<Line<Row>>(text).ok()?;
            let slot = Slot { cell: *places.get(cell)?, run, seed };
            let is_current = origin == design.cells[slot.cell].origin.as_deref();
            (1..=design.runs).contains(&run).then(|| is_current.then_some((slot, result)))
        };
        let mut records = Self::default();
        records.whole = each_line(file, |text| match parse(text) {
            Some(record) => records.rows.extend(record),
            None => records.damaged += usize::from(!text.trim_ascii().is_empty()),
        })?;
        records.sort();
        Ok(records)
    }

    pub(super) fn sort(&mut self) {
        self.rows.sort_unstable_by_key(|&(slot, _)| slot);
        self.rows.dedup_by_key(|(slot, _)| (slot.cell, slot.run));
    }

    pub(crate) fn has(&self, wanted: Slot) -> bool {
        let place = |slot: Slot| (slot.cell, slot.run);
        self.rows.binary_search_by_key(&place(wanted), |&(slot, _)| place(slot)).is_ok()
    }
}

/// What the runs of each attempt touched.
pub(super) type Attempts = HashMap<u32, Vec<Touched>>;

/// The origins of `design` are those of the first attempt.
pub(super) fn attempts(path: &Path, design: &Design) -> io::Result<Attempts> {
    let origins: HashMap<_, _> =
        design.cells.iter().map(|cell| (name(cell), cell.origin.as_deref())).collect();
    let parse = |text: &[u8]| {
        let Line { cell, origin, result, .. } = serde_json::from_slice::<Line<Row>>(text).ok()?;
        let (first, attempt) = origin?.split_once('-').unwrap_or((origin?, "0"));
        (*origins.get(cell)? == Some(first)).then_some((attempt.parse().ok()?, *result.files?))
    };
    let mut attempts = Attempts::new();
    // Opening the folder says what is wrong with it.
    let Ok(file) = File::open(path) else { return Ok(attempts) };
    each_line(&file, |text| {
        if let Some((attempt, touched)) = parse(text) {
            attempts.entry(attempt).or_default().push(touched);
        }
    })?;
    Ok(attempts)
}

/// Visits the whole lines, and gives their length in bytes.
fn each_line(file: &File, mut visit: impl FnMut(&[u8])) -> io::Result<u64> {
    let (mut reader, mut text, mut whole) = (BufReader::new(file), Vec::new(), 0);
    loop {
        text.clear();
        let length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut text)? as u64;
        if !text.ends_with(b"\n") && length < LONGEST_LINE {
            return Ok(whole);
        }
        whole += length;
        visit(&text);
    }
}

fn name(cell: &Cell) -> String {
    format!("{:016x}", cell.id())
}

/// The open file, which no other process may write.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// The name and the origin of each cell.
    cells: Vec<(String, Option<String>)>,
    line: Vec<u8>,
}

impl Journal {
    /// Opens or makes the file and locks it, but does not change it.
    pub(super) fn open(path: &Path, design: &Design) -> Result<Self, WriteError> {
        // Windows cannot shorten a file that is open for appending, and the lock keeps other writers away.
        let opened =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let file = opened.and_then(|file| lock::claim(&file).map(|()| file));
        let (path, file) = (path.to_owned(), file.map_err(WriteError::at(path))?);
        Ok(Self {
            path,
            file,
            cells: design.cells.iter().map(|cell| (name(cell), cell.origin.clone())).collect(),
            line: Vec::new(),
        })
    }

    pub(super) fn read(&self, design: &Design) -> Result<Records, WriteError> {
        Records::read_from(&self.file, design).map_err(WriteError::at(&self.path))
    }

    /// Drops a last line that a kill cut short, and goes to the end.
    pub(super) fn resume(&mut self, records: &Records) -> Result<(), WriteError> {
        let end = self.file.set_len(records.whole).and_then(|()| self.file.seek(SeekFrom::End(0)));
        end.map(drop).map_err(WriteError::at(&self.path))
    }

    /// Hands the record to the system in one write, after which a kill cannot lose it.
    pub(super) fn add(
        &mut self,
        Slot { cell, run, seed }: Slot,
        row: &Row,
    ) -> Result<(), WriteError> {
        self.line.clear();
        let (cell, origin) = &self.cells[cell];
        let line = Line { cell, origin: origin.as_deref(), run, seed, result: row };
        let encoded = serde_json::to_writer(&mut self.line, &line).map_err(io::Error::from);
        self.line.push(b'\n');
        encoded.and_then(|()| self.file.write_all(&self.line)).map_err(WriteError::at(&self.path))
    }
}
