//! Numbers and names as people like to read them.

use std::borrow::Cow;
use std::fmt::Display;

use crate::magnitude::Magnitude;

/// The most characters of a user's text that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.char_indices() {
        if (digits.len() - place).is_multiple_of(3)
            && text.ends_with(|last: char| last.is_ascii_digit())
        {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 step" or "2,000 steps".
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    match (grouped(number), noun) {
        (one, _) if one == "1" => format!("1 {noun}"),
        (many, "vertex") => format!("{many} vertices"),
        (many, "try") => format!("{many} tries"),
        (many, _) => format!("{many} {noun}s"),
    }
}

/// An estimated number, to about four digits.
pub(crate) fn roughly(number: Magnitude) -> String {
    match number.to_f64() {
        value if value >= 1e7 || (value < 0.01 && value > 0.0) => number.to_string(),
        value if value >= 1000.0 || value.fract() == 0.0 => grouped(value.round()),
        value if value >= 10.0 => format!("{value:.1}"),
        value => format!("{value:.2}"),
    }
}

/// A time in the unit that suits it, to about three digits.
pub(crate) fn duration(seconds: f64) -> String {
    long_duration(Magnitude::new(seconds))
}

/// A time that may be far longer than the age of the universe.
pub(crate) fn long_duration(seconds: Magnitude) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    // Each unit with its length, and the number of seconds up to which it is used.
    const UNITS: [(&str, f64, f64); 7] = [
        ("µs", 1e-6, 1e-3),
        ("ms", 1e-3, 1.0),
        ("s", 1.0, 120.0),
        ("min", 60.0, 7200.0),
        ("h", 3600.0, 172_800.0),
        ("days", 86_400.0, 2.0 * YEAR),
        ("years", YEAR, 1e4 * YEAR),
    ];
    let Some(&(unit, length, _)) = UNITS.iter().find(|&&(_, _, limit)| seconds.to_f64() < limit)
    else {
        return format!("{:.1} years", seconds * YEAR.recip());
    };
    let value = seconds.to_f64() / length;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// A fraction as a percentage, to two figures below 100. It is rounded up, so that only 0 is "0%".
pub(crate) fn percent(fraction: f64) -> String {
    let decimals = (0..20).find(|&decimals| fraction * 10_f64.powi(decimals) >= 0.1).unwrap_or(0);
    let scale = 10_f64.powi(decimals);
    format!("{}%", (100.0 * fraction * scale - 1e-9).ceil().abs() / scale)
}

pub(crate) fn bytes(bytes: u64) -> String {
    match bytes as f64 {
        bytes if bytes >= 1e9 => format!("{:.1} GB", bytes / 1e9),
        bytes => format!("{:.0} MB", bytes / 1e6),
    }
}

/// "a", "a or b", "a, b or c".
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// A user's text in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("'{}…'", &text[..cut]),
        None => format!("'{text}'"),
    }
}

/// A user's text with its control characters spelled out, so that none reaches a terminal.
/// Line ends and tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character: char| {
        let turns_text_around =
            matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        turns_text_around || (character.is_control() && !matches!(character, '\n' | '\t'))
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |character: char| {
        if is_unsafe(character) { character.escape_unicode().to_string() } else { character.into() }
    };
    text.chars().map(shown).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_times_read_well() {
        assert_eq!([999, 1000, -123_456].map(grouped), ["999", "1,000", "-123,456"]);
        assert_eq!([counted(1, "step"), counted(2, "vertex")], ["1 step", "2 vertices"]);
        assert_eq!(
            [0.0123, 90.0, 7200.0, 3.2e20].map(duration),
            ["12.3 ms", "90.0 s", "2.00 h", "1.0e13 years"]
        );
        assert_eq!(
            [92.0, 15_721.4, 2.5e17].map(Magnitude::new).map(roughly),
            ["92", "15,721", "2.500e17"]
        );
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}é\n"), "a\\u{1b}[2J\\u{9b}é\n");
    }
}
