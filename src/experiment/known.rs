//! The best values that are known from elsewhere, and the cells that they belong to.

use std::collections::HashMap;
use std::path::Path;

use super::Design;
use super::analysis::Analysis;
use crate::formats::io::table::{Row, Rows, Separator, header};
use crate::formats::io::{ReadError, Text};
use crate::human::{listed, quoted};
use crate::platform::UnicodeNormalization;

/// What the column of the values may be called.
const HEADINGS: [&str; 5] = ["best", "known", "best known", "best_known", "optimum"];

#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    /// The keys whose values name an instance. Without any, one name stands for one value of any key but a setting.
    keys: Vec<usize>,
    values: Vec<(Vec<String>, f64)>,
}

impl Known {
    pub(super) fn add(&mut self, name: String, value: f64) {
        self.values.push((vec![name.nfc().collect()], value));
    }

    /// A table with a heading. Its columns are those of the grid's `keys` that are no settings, or else the first has names.
    pub(super) fn read(
        text: &Text,
        keys: &[String],
        analysis: &Analysis,
    ) -> Result<Self, ReadError> {
        let separator = Separator::of(text.filled_lines().take(100).map(|line| line.text));
        let mut rows = Rows::of(text, separator).map(Clone::clone);
        // A title may stand above the heading.
        let (heading, best) = loop {
            let Some(Row { cells, .. }) = rows.next().transpose()? else {
                let names = listed(HEADINGS.map(quoted), "or");
                return Err(text.error(format!("it should name a column {names}")));
            };
            if let Some(best) = HEADINGS.iter().find_map(|it| header::column(cells.iter(), it)) {
                break (cells, best);
            }
        };
        let column = |name: &str| header::column(heading.iter(), name);
        let keyed = keys
            .iter()
            .enumerate()
            .filter(|it| !analysis.is_setting(it.1))
            .filter_map(|(key, name)| Some((key, column(name)?)));
        let (keys, mut columns): (Vec<_>, Vec<_>) = keyed.filter(|it| it.1 != best).unzip();
        columns.extend(keys.is_empty().then_some(usize::from(best == 0)));
        let mut values = Vec::new();
        for row in rows {
            let (row, names) = (row?, columns.iter());
            let names = names.map(|&column| row.cells.get(column).nfc().collect()).collect();
            match (row.cells.get(best), row.cells.get(best).parse::<f64>()) {
                ("", _) => {}
                (_, Ok(value)) if value.is_finite() => values.push((names, value)),
                (other, _) => {
                    let cause =
                        format!("{} is not a plain number, such as 17 or 2.5", quoted(other));
                    return Err(ReadError { line: Some(row.line), ..text.error(cause) });
                }
            }
        }
        Ok(Self { keys, values })
    }

    /// Gives each cell its value. It fails if none has one, one has two, or a name fits two things.
    pub(super) fn assign(&self, design: &mut Design, analysis: &Analysis) -> Result<(), String> {
        let mut by_first_name = HashMap::<_, Vec<_>>::new();
        for entry @ (names, value) in &self.values {
            if !value.is_finite() {
                return Err(format!("the known value of {} is not finite", quoted(&names[0])));
            }
            by_first_name.entry(&names[0][..]).or_default().push(entry);
        }
        let (Design { keys, cells, .. }, mut meanings) = (design, HashMap::new());
        let free = (0..keys.len()).filter(|&key| !analysis.is_setting(&keys[key]));
        let firsts = self.keys.first().map_or_else(|| free.collect(), |&key| vec![key]);
        for cell in cells.iter_mut().filter(|cell| !cell.depends_on_run()) {
            let of = |key: usize| cell.values[key].as_deref().map(spellings).unwrap_or_default();
            let fits = |names: &[String]| {
                self.keys.iter().zip(names).all(|(&key, it)| of(key).contains(it))
            };
            let mut known = None;
            for (key, name) in
                firsts.iter().flat_map(|&key| of(key).into_iter().map(move |it| (key, it)))
            {
                let entries = by_first_name.get(&name[..]).into_iter().flatten();
                for &&(_, value) in entries.filter(|(names, _)| fits(names)) {
                    let meaning = format!(
                        "{} = {}",
                        keys[key],
                        cell.values[key].as_deref().unwrap_or_default()
                    );
                    let first = meanings.entry(name.clone()).or_insert_with(|| meaning.clone());
                    if *first != meaning {
                        return Err(format!(
                            "the known value of {} may be for {first} or for {meaning}",
                            quoted(&name)
                        ));
                    }
                    if let Some(other) = known.replace(value).filter(|&other| other != value) {
                        return Err(format!(
                            "both {other} and {value} are known for `{}`",
                            cell.line()
                        ));
                    }
                }
            }
            cell.known = known;
        }
        match cells.iter().any(|cell| cell.known.is_some()) {
            true => Ok(()),
            false => Err("none of the known values names an instance of the grid".to_owned()),
        }
    }
}

/// A value itself, and for a file or a model's data its path and its name, with and without the extension.
fn spellings(value: &str) -> Vec<String> {
    let last = shlex::split(value).and_then(|mut words| words.pop()).unwrap_or_default();
    let mut spellings = vec![value.to_owned()];
    for path in [value, &last].map(Path::new).into_iter().filter(|_| value.parse::<f64>().is_err())
    {
        let parts = [Some(path.as_os_str()), path.file_name(), path.file_stem()];
        spellings.extend(parts.into_iter().flatten().map(|it| it.to_string_lossy().into_owned()));
    }
    spellings.iter().map(|spelling| spelling.nfc().collect()).collect()
}
