//! Amounts that are typed on the command line, or made from a seed.

use super::amount::{Mark, Written, is_amount};
use super::hints::{Hints, unclear};
use super::mark::value_of;
use super::mixture;
use super::rows::{Ledger, Row};
use crate::formats::instances::recipe::Recipe;
use crate::formats::io::{ReadError, Text};
use crate::human::quoted;
use crate::message::Message;
use crate::problems::subset::Decimal;
use crate::problems::subset::problem::MOST_AMOUNTS;
use crate::rng::Rng;

/// The entries of `3 4 5`, `3, 4, 5`, `3,4,5`, `{3; 4; 5}` or `1,5 2,5`.
pub(super) fn entries(list: &str, mark: Option<Mark>) -> impl Iterator<Item = &str> {
    let list = list.trim().trim_start_matches(['[', '{']).trim_end_matches([']', '}']).trim();
    let is_gap = |character: char| character.is_ascii_whitespace() || character == ';';
    let commas_part = !list.contains(is_gap) && mark != Some(Mark::Comma);
    let entries =
        list.split(move |character| is_gap(character) || (commas_part && character == ','));
    entries.map(|entry| entry.trim_end_matches(',')).filter(|entry| !entry.is_empty())
}

fn parse(entry: &str) -> Result<Written<'_>, String> {
    let written = Written::parse(entry).filter(|written| written.side.is_none());
    written.ok_or_else(|| format!("{} is not a number", quoted(entry)))
}

impl Ledger {
    /// A typed list. Its decimal mark is the point, unless an entry or `mark` says otherwise.
    pub(crate) fn typed(list: &str, mark: Option<Mark>) -> Result<Self, Message> {
        let entries: Vec<&str> = entries(list, mark).take(MOST_AMOUNTS + 1).collect();
        if entries.is_empty() || entries.len() > MOST_AMOUNTS {
            return Err("it must have from one to a million amounts".into());
        }
        let written = entries.iter().copied().map(parse).collect::<Result<Vec<_>, _>>()?;
        if let Some(cause) = mixture::refusal(written.iter().filter_map(|it| it.currency)) {
            return Err(cause.into());
        }
        let mark = mark.or_else(|| written.iter().find_map(Written::evidence));
        if let Some(entry) = entries.iter().find(|entry| mark.is_none() && entry.contains(',')) {
            return Err(unclear(entry));
        }
        let rows = entries
            .iter()
            .zip(written)
            .map(|(entry, written)| value_of(entry, written, mark).map(Row::from));
        Ok(Self { rows: rows.collect::<Result<_, _>>()?, mark, ..Self::default() })
    }

    /// A file whose only line is a list of numbers.
    pub(super) fn of_one_line(text: &Text, hints: &Hints) -> Option<Result<Self, ReadError>> {
        let mut lines = text.filled_lines();
        let line = lines.next().filter(|_| lines.next().is_none() && !hints.needs_table())?;
        let list = || entries(line.text, hints.mark);
        let is_list = list().nth(2).is_some() || !is_amount(line.text);
        (is_list && list().all(|entry| parse(entry).is_ok())).then(|| {
            let mut ledger = Self::typed(line.text, hints.mark).map_err(|it| line.error(it))?;
            ledger.rows.iter_mut().for_each(|row| row.line = Some(line.number));
            Ok(ledger)
        })
    }

    /// `random:n=40,bits=40`: whole amounts from 1 to 2^bits, and the sum of a random half of them.
    pub(crate) fn random(typed: &str) -> Result<Option<(Self, Decimal)>, ReadError> {
        let Some(recipe) = Recipe::parse(typed, &["n", "bits"])? else { return Ok(None) };
        let n = recipe.count("n", 1..=MOST_AMOUNTS as u64)?;
        let bits = recipe.count("bits", 1..=u64::from(126 - n.ilog2() - 1))?;
        let mut rng = Rng::stream(recipe.seed()?, "amounts", 0);
        let mut draw = || {
            ((u128::from(rng.bits()) << 64 | u128::from(rng.bits())) >> (128 - bits)) as i128 + 1
        };
        let mut values: Vec<i128> = (0..n).map(|_| draw()).collect();
        let target = values[..values.len().div_ceil(2)].iter().sum();
        rng.shuffle(&mut values);
        let whole = |units| Decimal { units, scale: 0 };
        let rows = values.into_iter().map(|units| whole(units).into()).collect();
        Ok(Some((Self { rows, ..Self::default() }, whole(target))))
    }

    /// An amount that goes with this ledger, such as the target, with either decimal mark.
    pub(crate) fn amount(&self, typed: &str) -> Result<Decimal, Message> {
        let written = parse(typed)?;
        let has_comma = written.digits.contains(',');
        // Who works with decimal commas may still type a point, so `1,201` and `1.201` are read
        // alike: with three decimals if the amounts have as many, and otherwise as thousands.
        let likely = match self.mark {
            Some(Mark::Comma) if has_comma == (self.scale() >= 3) => Mark::Comma,
            None if !has_comma && written.is_unclear() => return Err(unclear(typed)),
            _ => Mark::Point,
        };
        value_of(typed, written, written.evidence().or(Some(likely)))
    }
}
