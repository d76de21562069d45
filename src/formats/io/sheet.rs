//! CSV that a spreadsheet opens as text and numbers, and never as a formula.

use std::borrow::Cow;
use std::io::{self, Write};

/// Writes each of `lines` with its cells made [`inert`].
pub(crate) fn write(
    out: &mut dyn Write,
    lines: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> io::Result<()> {
    // The writer hides the kind of an error, which tells a closed pipe from a full disk.
    let unwrapped = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut writer = csv::Writer::from_writer(out);
    for line in lines {
        for cell in line {
            writer.write_field(inert(cell.as_ref()).as_bytes()).map_err(unwrapped)?;
        }
        writer.write_record(None::<&[u8]>).map_err(unwrapped)?;
    }
    writer.flush()
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, and before text
/// that would then look like such a one.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    if is_active(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that [`inert`] was given.
pub(crate) fn original(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_active(text)).unwrap_or(cell)
}

fn is_active(text: &str) -> bool {
    let text = text.trim_start_matches(['\'', ' ']);
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !text.parse().is_ok_and(f64::is_finite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let cells = ["=1+1", "-2.5", "--shuffle", "'=a", "'tis", "a,b"];
        let mut csv = Vec::new();
        write(&mut csv, [cells]).unwrap();
        assert_eq!(csv, b"'=1+1,-2.5,'--shuffle,''=a,'tis,\"a,b\"\n");
        assert!(cells.iter().all(|&cell| original(&inert(cell)) == cell));
    }
}
