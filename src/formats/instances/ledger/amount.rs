//! One amount as people and programs write it: `$1,250.50`, `1.250,50 €`, `(49.50)`, `49.50-`.

use super::currency::is_currency;
use super::vocabulary::Side;
use crate::problems::subset::Decimal;

const MINUS: [char; 5] = ['-', '−', '–', '—', '‐'];
/// Further powers of ten fit no amount.
const LARGEST_EXPONENT: u32 = 80;

/// What stands before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Point,
    Comma,
}

/// A cell that is an amount under one decimal mark or both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written<'a> {
    /// With their separators.
    pub(super) digits: &'a str,
    pub(super) exponent: i32,
    pub(super) is_negative: bool,
    pub(super) currency: Option<&'a str>,
    /// A suffix such as `CR`.
    pub(super) side: Option<Side>,
}

/// Spaces, and the invisible marks that right-to-left locales put around numbers.
pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{61c}')
}

fn is_group_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' | '_')
}

impl<'a> Written<'a> {
    pub(crate) fn parse(cell: &'a str) -> Option<Self> {
        // Exports guard a cell from a spreadsheet's guesses as `'12` or `="12"`.
        let cell = cell.trim_matches(is_padding).trim_start_matches('\'');
        let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
        let is_digit = |character: char| character.is_ascii_digit();
        let (mut start, end) = (cell.find(is_digit)?, cell.rfind(is_digit)? + 1);
        // The point of `.5` belongs to the number, and that of `Rs.5` does not.
        if let Some(before) = cell[..start].strip_suffix(['.', ','])
            && !before.ends_with(char::is_alphabetic)
        {
            start -= 1;
        }
        let (digits, exponent) = match cell[start..end].split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, exponent.parse::<i32>().ok()?),
            None => (&cell[start..end], 0),
        };
        let written = Self { digits, exponent, is_negative: false, currency: None, side: None };
        let is_number = written.allows(Mark::Point) || written.allows(Mark::Comma);
        (is_number && exponent.unsigned_abs() <= LARGEST_EXPONENT).then_some(())?;
        // `12,-` is twelve and no cents.
        let after = cell[end..]
            .strip_prefix(['.', ','])
            .map_or(&cell[end..], |rest| rest.trim_start_matches(MINUS));
        written.with_affixes(&cell[..start], after)
    }

    fn with_affixes(mut self, before: &'a str, after: &'a str) -> Option<Self> {
        if before.is_empty() && after.is_empty() {
            return Some(self);
        }
        let count = |signs: &[char]| before.matches(signs).count() + after.matches(signs).count();
        let is_bracketed = before.contains('(') && after.contains(')');
        let minuses = count(&MINUS) + usize::from(is_bracketed);
        if count(&['(', ')']) != 2 * usize::from(is_bracketed) || minuses + count(&['+']) > 1 {
            return None;
        }
        self.is_negative = minuses == 1;
        // Without decimals, a letter beside the digits makes a reference, such as R1001.
        let has_separator = self.digits.contains(['.', ',']);
        let words = |affix: &'a str| {
            let parts =
                |c: char| is_padding(c) || MINUS.contains(&c) || matches!(c, '(' | ')' | '+');
            affix.split(parts).filter(|word| !word.is_empty())
        };
        for (word, is_suffix) in
            words(before).map(|word| (word, false)).chain(words(after).map(|word| (word, true)))
        {
            match is_suffix.then(|| Side::of(word)).flatten() {
                _ if word.len() == 1 && word != "$" && !has_separator => return None,
                Some(side) if !self.is_negative => self.side = Some(side),
                // In `CAD $5` the code says more than the sign.
                _ if word == "$" && self.currency.is_some() => {}
                _ if is_currency(word) => self.currency = Some(word),
                _ => return None,
            }
        }
        Some(self)
    }

    /// The whole part and the decimals, if the separators stand where `mark` needs them.
    fn parts(&self, mark: Mark) -> Option<(&'a str, &'a str)> {
        let (mark, other) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = self.digits.split_once(mark).unwrap_or((self.digits, ""));
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = || {
            let separator = whole.chars().find(|character| !character.is_ascii_digit())?;
            let mut groups = whole.split(separator);
            let (first, last) = (groups.next()?, groups.next_back()?);
            // In India the groups before the last have two digits.
            let middle = groups.clone().next().map_or(3, str::len);
            let is_even = matches!(middle, 2 | 3)
                && groups.all(|group| group.len() == middle && is_digits(group));
            let is_led = (1..=middle).contains(&first.len()) && !first.starts_with('0');
            Some(
                (separator == other || is_group_space(separator))
                    && is_led
                    && is_even
                    && last.len() == 3
                    && is_digits(last),
            )
        };
        (is_digits(fraction) && (is_digits(whole) || is_grouped() == Some(true)))
            .then_some((whole, fraction))
    }

    pub(crate) fn allows(&self, mark: Mark) -> bool {
        self.parts(mark).is_some()
    }

    /// The mark that it must have, if only one fits.
    pub(crate) fn evidence(&self) -> Option<Mark> {
        match (self.allows(Mark::Point), self.allows(Mark::Comma)) {
            (true, true) => None,
            (true, false) => Some(Mark::Point),
            (false, _) => Some(Mark::Comma),
        }
    }

    /// Whether it is one number with a point and another with a comma, as `1,250` is.
    pub(crate) fn is_unclear(&self) -> bool {
        self.digits.contains(['.', ',']) && self.evidence().is_none()
    }

    pub(super) fn is_zero(&self) -> bool {
        !self.digits.bytes().any(|byte| matches!(byte, b'1'..=b'9'))
    }

    /// Whether it has a currency or decimals, as dates and references do not.
    pub(super) fn is_like_money(&self) -> bool {
        self.currency.is_some() || self.digits.contains(['.', ','])
    }

    /// Its value, if `mark` fits and it has at most 38 digits or so.
    pub(crate) fn value(&self, mark: Mark) -> Option<Decimal> {
        let (whole, fraction) = self.parts(mark)?;
        let mut digits = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit);
        let units = digits.try_fold(0i128, |units, digit| {
            units.checked_mul(10)?.checked_add((digit - b'0').into())
        })?;
        let scale = i32::try_from(fraction.len()).ok()? - self.exponent;
        let power = 10i128.checked_pow(scale.unsigned_abs())?;
        let units = if scale < 0 { units.checked_mul(power)? } else { units };
        Some(Decimal {
            units: if self.is_negative { -units } else { units },
            scale: scale.max(0) as u32,
        })
    }

    /// The zero of accounting formats: a dash, perhaps with a currency.
    pub(super) fn dash(cell: &str) -> Option<Self> {
        let (before, after) = cell.split_once(MINUS)?;
        let is_bare = |side: &str| side.trim().is_empty() || is_currency(side.trim());
        let zero =
            Self { digits: "0", exponent: 0, is_negative: false, currency: None, side: None };
        (is_bare(before) && is_bare(after)).then_some(zero)
    }
}

pub(super) fn is_amount(cell: &str) -> bool {
    Written::parse(cell).is_some()
}

/// Whether a cell has cents, though it may be mistyped or have an unknown currency. Dates have not.
pub(super) fn has_cents(cell: &str) -> bool {
    let core = cell.trim_matches(|character: char| !character.is_ascii_digit());
    let cents = core.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() == 2);
    cents && cell.len() <= core.len() + 6 && is_amount(core)
}

/// Whether a cell looks like `3/1/26`, `07 Mar 2026` or `20260307`.
pub(super) fn is_date(cell: &str) -> bool {
    let runs = cell.split(|character: char| !character.is_ascii_digit());
    let is_compact = cell.parse().is_ok_and(|day: u32| {
        matches!((day / 10_000, day / 100 % 100, day % 100), (1970..2100, 1..=12, 1..=31))
    });
    let is_led = cell.starts_with(char::is_numeric) || cell.contains(' ');
    is_compact || (is_led && runs.filter(|run| !run.is_empty()).count() > 1 && !is_amount(cell))
}

/// Whether a cell that is no amount is probably a mistyped or missing one, and no title.
pub(super) fn is_mistyped(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    let letters = cell.chars().filter(|character| character.is_alphabetic()).count();
    let is_date = ['-', '/', '.'].iter().any(|&separator| cell.matches(separator).count() == 2);
    let is_missing =
        ["n/a", "na", "nan", "null"].iter().any(|word| cell.eq_ignore_ascii_case(word));
    let is_error = cell.starts_with('#') && (cell.ends_with(['!', '?']) || cell == "#N/A");
    is_missing
        || is_error
        || has_cents(cell)
        || (digits > letters && !is_date && !cell.contains(' '))
}

/// Whether whole numbers count the rows or are dates.
pub(super) fn is_serial(cells: &[&str]) -> bool {
    let Ok(numbers) = cells.iter().map(|cell| cell.parse()).collect::<Result<Vec<u64>, _>>() else {
        return false;
    };
    let counts = numbers.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]));
    (counts && (numbers.len() > 2 || (numbers.len() == 2 && numbers[0] >= 1000)))
        || cells.iter().all(|cell| is_date(cell))
}
