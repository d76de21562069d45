//! The matched rows of a ledger: writing them, and reading them back.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::amount::{Mark, Written};
use super::cells::{Record, records};
use super::rows::{Ledger, Row};
use super::typed;
use crate::formats::io::table::{Tally, header};
use crate::formats::io::{ReadError, Text, sheet};
use crate::human::quoted;
use crate::problems::subset::Decimal;

#[derive(Serialize)]
struct Matched<'a> {
    item: u32,
    line: Option<usize>,
    label: &'a str,
    amount: String,
}

/// One way to understand a claimed solution.
pub(crate) struct Claimed {
    /// What its entries were taken for.
    pub(crate) kind: &'static str,
    /// The items from 0, or why the entries name none.
    pub(crate) items: Result<Vec<u32>, String>,
}

impl Ledger {
    fn matched(&self, item: u32) -> Matched<'_> {
        let Row { line, label, amount } = &self.rows[item as usize];
        Matched { item: item + 1, line: *line, label, amount: amount.to_string() }
    }

    pub(crate) fn write_json(&self, items: &[u32], out: &mut dyn Write) -> io::Result<()> {
        let rows: Vec<Matched<'_>> = items.iter().map(|&item| self.matched(item)).collect();
        Ok(serde_json::to_writer(out, &rows)?)
    }

    pub(crate) fn write_csv(&self, items: &[u32], out: &mut dyn Write) -> io::Result<()> {
        let cells = |Matched { item, line, label, amount }: Matched<'_>| {
            let line = line.map(|line| line.to_string()).unwrap_or_default();
            [item.to_string(), line, label.to_owned(), amount]
        };
        let header = ["item", "line", "label", "amount"].map(str::to_owned);
        sheet::write(
            out,
            [header].into_iter().chain(items.iter().map(|&item| cells(self.matched(item)))),
        )
    }

    /// `#1 INV-7 12.30 + #4 INV-9 4.00`.
    pub(crate) fn write_terms(&self, items: &[u32], out: &mut dyn Write) -> io::Result<()> {
        let mut line = String::new();
        for Matched { item, label, amount, .. } in items.iter().map(|&item| self.matched(item)) {
            line += if line.is_empty() { "#" } else { " + #" };
            line += itoa::Buffer::new().format(item);
            for word in label.split_whitespace().chain([amount.as_str()]) {
                // A label must not look like the start of another term.
                if !(word.starts_with('#') && line.ends_with(" +")) {
                    line.push(' ');
                }
                line += word;
            }
        }
        out.write_all(line.as_bytes())
    }

    /// Reads any of the three forms above, or a typed list of amounts, labels or item numbers.
    pub(crate) fn read_matched(&self, text: &Text) -> Result<Vec<Claimed>, ReadError> {
        let content = text.content().trim();
        let numbered = |items| Ok(vec![Claimed { kind: "item numbers", items }]);
        let json: Value = serde_json::from_str(content).unwrap_or_default();
        if let Some(rows) = json.as_array().filter(|rows| rows.iter().all(Value::is_object)) {
            return numbered(
                rows.iter()
                    .map(|row| self.item(&row["item"].to_string(), row["amount"].as_str()))
                    .collect(),
            );
        }
        let separator = Tally::of(content.lines().take(100), b",;\t", &|_, _| true).separator;
        let mut rows = records(text.name(), text.content(), separator);
        let headings = rows.next().and_then(Result::ok);
        let column = |name| header::column(&headings.as_ref()?.cells, name);
        if let (Some(item), amount) = (column("item"), column("amount")) {
            let item = |row: &Record| self.item(row.cell(item), amount.map(|it| row.cell(it)));
            return numbered(rows.collect::<Result<Vec<_>, _>>()?.iter().map(item).collect());
        }
        if let Some((terms, _total)) =
            content.strip_prefix('#').and_then(|line| line.rsplit_once(" = "))
        {
            if content.contains('\n') {
                return Err(text.error("it has several lines of a list, and a solution is one"));
            }
            let item = |term: &str| {
                self.item(term.split(' ').next().unwrap_or(term), term.rsplit(' ').next())
            };
            return numbered(terms.split(" + #").map(item).collect());
        }
        Ok(self.read_typed(text))
    }

    fn read_typed(&self, text: &Text) -> Vec<Claimed> {
        let entries: Vec<&str> = typed::entries(text.content(), self.mark)
            .filter(|&entry| entry != "+")
            .take(self.rows.len() + 1)
            .collect();
        let lines: Vec<&str> =
            text.filled_lines().map(|line| line.text).take(self.rows.len() + 1).collect();
        let amount = |entry: &&str| self.amount(entry).ok().map(plain);
        let amounts: Option<Vec<String>> = entries.iter().map(amount).collect();
        let by_label = |entries: &[&str]| self.look_up(entries, |row| row.label.to_string());
        let mut readings = vec![
            Claimed { kind: "labels", items: by_label(&lines).or_else(|_| by_label(&entries)) },
            Claimed {
                kind: "item numbers",
                items: entries.iter().map(|entry| self.item(entry, None)).collect(),
            },
        ];
        if let Some(amounts) = amounts {
            readings.insert(
                0,
                Claimed { kind: "amounts", items: self.look_up(&amounts, |row| plain(row.amount)) },
            );
        }
        readings
    }

    /// A different row for each of `wanted`.
    fn look_up(
        &self,
        wanted: &[impl AsRef<str>],
        key: impl Fn(&Row) -> String,
    ) -> Result<Vec<u32>, String> {
        let mut unused: HashMap<String, Vec<u32>> = HashMap::new();
        for (item, row) in self.rows.iter().enumerate().rev() {
            unused.entry(key(row)).or_default().push(item as u32);
        }
        let take = |wanted: &str| match unused.get_mut(wanted) {
            Some(items) => items
                .pop()
                .ok_or_else(|| format!("{} is used more often than it is listed", quoted(wanted))),
            None => Err(format!("no row has {}", quoted(wanted))),
        };
        wanted.iter().map(AsRef::as_ref).map(take).collect()
    }

    /// The item of this number, which must have the amount that is claimed for it.
    fn item(&self, number: &str, claimed: Option<&str>) -> Result<u32, String> {
        let item = number
            .trim_start_matches('#')
            .parse::<u32>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        let (item, row) = item
            .and_then(|item| Some((item, self.rows.get(item as usize)?)))
            .ok_or_else(|| format!("there is no item {}", quoted(number)))?;
        let is_true = |claimed: &str| {
            let written = Written::parse(claimed);
            let mut values =
                [Mark::Point, Mark::Comma].into_iter().filter_map(|mark| written?.value(mark));
            values.any(|value| value.trimmed(0) == row.amount.trimmed(0))
        };
        match claimed {
            Some(claimed) if !is_true(claimed) => {
                Err(format!("item {} is {}, not {}", item + 1, row.amount, quoted(claimed)))
            }
            _ => Ok(item),
        }
    }
}

fn plain(amount: Decimal) -> String {
    amount.trimmed(0).to_string()
}
