//! Finding what stands between the cells of a table.

use crate::formats::io::literal::end_of_group;

/// So many bytes of a line are looked at.
const SEEN: usize = 1 << 16;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Mark(u8),
    Spaces,
    /// A line is one cell.
    Nothing,
}

/// The mark that parts the most rows of a sample.
pub(crate) struct Tally {
    pub(crate) separator: Separator,
    pub(crate) parted: usize,
    pub(crate) rows: usize,
}

impl Separator {
    /// The usual mark that parts at least half the rows of `sample`, or else spaces.
    pub(crate) fn of<'a>(sample: impl Iterator<Item = &'a str>) -> Self {
        // Names and decimals hold commas more often than tabs.
        let Tally { separator, parted, rows } = Tally::of(sample, b"|,;\t", &|_, _| true);
        if 2 * parted >= rows.max(1) { separator } else { Self::Spaces }
    }
}

impl Tally {
    /// A mark parts a row if it stands outside quotes and brackets, and the row `fits` with it.
    /// A tie goes to the last of `marks`. Excel's first line `sep=;` overrules the count.
    pub(crate) fn of<'a>(
        sample: impl Iterator<Item = &'a str>,
        marks: &[u8],
        fits: &dyn Fn(&str, char) -> bool,
    ) -> Self {
        let lines = sample.flat_map(|line| [&line[..line.floor_char_boundary(SEEN)], "\n"]);
        Self::of_text(&lines.collect::<String>(), marks, fits)
    }

    fn of_text(mut sample: &str, marks: &[u8], fits: &dyn Fn(&str, char) -> bool) -> Self {
        let stated = stated(sample);
        let (mut rows, mut parted) = (0, vec![0; marks.len()]);
        while !sample.is_empty() {
            let (row, bare) = first_row(sample);
            for (mark, parted) in marks.iter().zip(&mut parted) {
                *parted += usize::from(bare.contains(mark) && fits(row, char::from(*mark)));
            }
            (rows, sample) = (rows + 1, &sample[row.len() + 1..]);
        }
        let commonest = marks.iter().copied().zip(parted).max_by_key(|&(_, parted)| parted);
        let (mark, parted) = stated.map(|mark| (mark, rows)).or(commonest).unwrap_or_default();
        Self { separator: Separator::Mark(mark), parted, rows }
    }
}

fn stated(sample: &str) -> Option<u8> {
    let line = sample.lines().next()?.trim_matches([' ', '"']);
    let &[mark] = line.strip_prefix("sep=")?.as_bytes() else { return None };
    Some(mark)
}

/// The first row of some whole lines, and its bytes outside quoted cells and brackets that begin a word.
fn first_row(lines: &str) -> (&str, Vec<u8>) {
    let (mut bare, mut at) = (Vec::<u8>::new(), 0);
    // After a bracket that never closes, none is followed, which keeps the time linear.
    let (mut follows_brackets, mut line_end) = (true, 0);
    while lines.as_bytes()[at] != b'\n' {
        let (byte, before) = (lines.as_bytes()[at], bare.last().unwrap_or(&b' '));
        if line_end <= at {
            line_end = at + lines[at..].find('\n').unwrap_or_default();
        }
        let skipped = match byte {
            b'"' if !before.is_ascii_alphanumeric() => lines[at + 1..].find('"').map(|it| it + 2),
            b'(' | b'{' if follows_brackets && *before == b' ' => {
                let group = end_of_group(&lines[at..line_end]);
                follows_brackets = group.is_some();
                group
            }
            _ => None,
        };
        bare.push(byte);
        at += skipped.unwrap_or(1);
    }
    (&lines[..at], bare)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_count_only_between_cells() {
        for (sample, separator) in [
            ("a;1,5\nb;2,5", Separator::Mark(b';')),
            ("\"a\";\"b\nc\";\"1,5\"\n\"d\";\"e\nf\";\"2,5\"", Separator::Mark(b';')),
            ("5\" pipe,3\n6\" pipe,4", Separator::Mark(b',')),
            ("sep=:\na,b:c", Separator::Mark(b':')),
            ("(0, 1) \"é, b\" {'w': 1, 'x': 2}", Separator::Spaces),
            ("", Separator::Spaces),
        ] {
            assert_eq!(Separator::of(sample.lines()), separator, "{sample}");
        }
    }
}
