//! What the user says about a ledger where the file leaves it open, and the messages that ask for it.

use super::amount::Mark;
use super::vocabulary::Side;
use crate::formats::io::table::header::is_called;
use crate::human::quoted;
use crate::message::{Message, Setting, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// A name, or a number from 1.
    pub(crate) column: Option<String>,
    /// Whether the first row of the table holds headings.
    pub(crate) header: Option<bool>,
    pub(crate) mark: Option<Mark>,
    pub(crate) negative: Option<Negative>,
    /// The one to keep, with commas between its spellings.
    pub(crate) currency: Option<String>,
    /// Whether the rows that may be totals or items are totals.
    pub(crate) skips_totals: Option<bool>,
    /// The decimals to round to.
    pub(crate) round: Option<u32>,
}

/// Which amounts are negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Negative {
    Side(Side),
    /// Those whose row has one of these in a column of marks.
    Flagged(Vec<String>),
    /// Only those that have a minus.
    Nothing,
}

impl From<&str> for Negative {
    fn from(typed: &str) -> Self {
        match typed {
            "debits" => Self::Side(Side::Debit),
            "credits" => Self::Side(Side::Credit),
            "none" => Self::Nothing,
            _ => Self::Flagged(typed.split(',').map(|value| value.trim().to_owned()).collect()),
        }
    }
}

impl Hints {
    /// Whether any says more than the decimal mark, and so applies only to a table.
    pub(crate) fn needs_table(&self) -> bool {
        self.column.is_some()
            || self.header.is_some()
            || self.negative.is_some()
            || self.currency.is_some()
            || self.skips_totals.is_some()
            || self.round.is_some()
    }

    pub(super) fn column_number(&self) -> Option<usize> {
        self.column.as_ref()?.trim().parse().ok()
    }

    pub(super) fn names(&self, name: &str) -> bool {
        self.column.as_ref().is_some_and(|wanted| is_called(name, wanted))
    }
}

fn either_mark(message: Message) -> Message {
    message.see(Setting::DECIMAL.word("point")).see(Setting::DECIMAL.word("comma"))
}

/// What a message says of an amount such as `1,250`.
pub(super) fn unclear(cell: &str) -> Message {
    let cause = "may have three decimals or a thousands separator; name the decimal mark";
    either_mark(format!("{} {cause}", quoted(cell)).into())
}

/// What a message says of a line such as `1 250` or `1001,250`.
pub(super) fn two_columns_or_one(line: &str) -> Message {
    let cause = "may be two columns or one number; name the column or the decimal mark";
    let message = Message::new(format!("{} {cause}", quoted(line)));
    either_mark(message.see(Setting::COLUMN.to(Value::Number(2))))
}

/// What a message says of amounts that may be in several currencies, with an `example` of a choice.
pub(super) fn one_currency(cause: String, example: &str) -> Message {
    let message = Message::new(format!("{cause}; choose one, or add them all"));
    message.see(Setting::CURRENCY.word(example)).see(Setting::CURRENCY.word("any"))
}
