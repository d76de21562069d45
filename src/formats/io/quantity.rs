//! Counts, durations, restart schedules and shards as people type them.

use std::str::FromStr;
use std::time::Duration;

use crate::error::Error;
use crate::human::quoted;
use crate::search::Restarts;
use crate::search::count::Shard;

/// A whole number, such as `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5k` or `1M`.
pub(crate) fn count(typed: &str) -> Result<u64, String> {
    let no_number = || format!("{} is not a whole number such as 1000, 1e6 or 1M", quoted(typed));
    let (digits, exponent) = split_exponent(typed.trim()).ok_or_else(no_number)?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let whole = ungrouped(whole).ok_or_else(no_number)?;
    // A lone `1.000` is one thousand in half the world.
    let is_unclear = exponent == 0 && fraction.len() == 3;
    let fraction = fraction.trim_end_matches('0');
    let digits = whole + fraction;
    if is_unclear || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(no_number());
    }
    let zeros = exponent.checked_sub(fraction.len() as u32).ok_or_else(no_number)?;
    let value =
        digits.parse::<u64>().ok().and_then(|value| value.checked_mul(10u64.checked_pow(zeros)?));
    value.ok_or_else(|| format!("{} is too large", quoted(typed)))
}

/// A count of things in memory. One that no `usize` holds is past every limit, as the largest is.
pub(crate) fn size(typed: &str) -> Result<usize, String> {
    Ok(count(typed)?.try_into().unwrap_or(usize::MAX))
}

/// A [`count`] of at least 1.
pub(crate) fn positive(typed: &str) -> Result<u64, String> {
    count(typed).and_then(|count| {
        if count > 0 { Ok(count) } else { Err("it must be at least 1".to_owned()) }
    })
}

fn split_exponent(typed: &str) -> Option<(&str, u32)> {
    for (suffixes, exponent) in
        [(&['k', 'K'][..], 3), (&['m', 'M'], 6), (&['g', 'G', 'b', 'B'], 9), (&['T'], 12)]
    {
        if let Some(digits) = typed.strip_suffix(suffixes) {
            return Some((digits, exponent));
        }
    }
    match typed.split_once(['e', 'E']) {
        Some((digits, exponent)) => Some((digits, exponent.parse().ok()?)),
        None => Some((typed, 0)),
    }
}

/// The digits without their separators. Commas must make groups of three, so that `1,5` is no 15.
fn ungrouped(digits: &str) -> Option<String> {
    let mut groups = digits.split(',');
    let leading = groups.next()?;
    let is_grouped = !digits.contains(',')
        || ((1..=3).contains(&leading.len()) && groups.all(|group| group.len() == 3));
    is_grouped.then(|| digits.replace([',', '_'], ""))
}

/// A duration, such as `500ms`, `10s`, `2m`, `1.5h` or `1d`. A bare number is seconds.
pub(crate) fn duration(typed: &str) -> Result<Duration, String> {
    let number = typed.trim().trim_end_matches(|character: char| character.is_ascii_alphabetic());
    let unit = match typed.trim()[number.len()..].to_ascii_lowercase().as_str() {
        "ms" => Some(0.001),
        "" | "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        _ => None,
    };
    let seconds = unit.zip(number.trim().parse::<f64>().ok()).map(|(unit, number)| unit * number);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .ok_or_else(|| format!("{} is not a duration such as 500ms, 10s, 2m or 1h", quoted(typed)))
}

impl FromStr for Restarts {
    type Err = Error;

    /// Reads `none`, `fixed:N`, `luby:N` or `geometric:N:FACTOR`, as it prints. This needs the feature `formats`.
    fn from_str(typed: &str) -> Result<Self, Error> {
        restarts(typed).map_err(Error::refused)
    }
}

fn restarts(typed: &str) -> Result<Restarts, String> {
    let length =
        |length| positive(length).map_err(|cause| format!("bad length of an attempt: {cause}"));
    match typed.split(':').collect::<Vec<_>>()[..] {
        ["none"] => Ok(Restarts::Never),
        ["fixed", n] => Ok(Restarts::Fixed(length(n)?)),
        ["luby", n] => Ok(Restarts::Luby(length(n)?)),
        ["geometric", n, factor] => match factor.parse::<f64>() {
            Ok(factor) if factor > 1.0 && factor.is_finite() => {
                Ok(Restarts::Geometric { first: length(n)?, factor })
            }
            _ => Err(format!("the factor must be a number above 1, not {}", quoted(factor))),
        },
        _ => Err("a schedule is none, fixed:N, luby:N or geometric:N:FACTOR".to_owned()),
    }
}

/// `I/K`: part I of K.
pub(crate) fn shard(typed: &str) -> Result<Shard, String> {
    let (index, of) = typed.split_once('/').ok_or("a shard is I/K, such as 3/16")?;
    Shard::try_from([count(index)?, count(of)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_read() {
        for typed in [
            "1000000",
            "1_000_000",
            "1,000,000",
            "1e6",
            "1E+6",
            "1M",
            "1000k",
            "0.1e7",
            "1000000.0",
        ] {
            assert_eq!(count(typed), Ok(1_000_000), "{typed}");
        }
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn unclear_and_huge_counts_are_refused() {
        for typed in [
            "",
            "eight",
            "1.5",
            "1,5",
            "1.000",
            "-1",
            "+",
            "1e",
            "1e-3",
            "e5",
            "M",
            "1e30",
            "99999999999999999999",
        ] {
            assert!(count(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn durations_have_units() {
        let seconds = |typed| duration(typed).map(|duration| duration.as_secs_f64()).ok();
        assert_eq!(
            ["500ms", "10", "2m", "1.5h"].map(seconds),
            [0.5, 10.0, 120.0, 5400.0].map(Some)
        );
        assert_eq!(["soon", "-1s", "1e400", "nan", "5x"].map(seconds), [None; 5]);
    }

    #[test]
    fn schedules_print_as_they_are_typed() {
        for typed in ["none", "fixed:30", "luby:10", "geometric:10:1.5"] {
            assert_eq!(restarts(typed).unwrap().to_string(), typed);
        }
        assert!(
            ["luby:0", "luby", "geometric:10:1", "often"]
                .iter()
                .all(|typed| restarts(typed).is_err())
        );
    }
}
