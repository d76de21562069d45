//! A solution that is a run of whole numbers, typed or printed by a program.

use crate::formats::io::printed::Printed;
use crate::formats::io::{ReadError, Text, printed};
use crate::human::quoted;

/// The numbers of a solution that has at most `size`, and one more if it has more.
pub(crate) fn solution(text: Text, size: usize) -> Result<Vec<u32>, ReadError> {
    match printed::read(text, size)? {
        Printed::Numbers(numbers) => Ok(numbers),
        Printed::Other(text) => read(&text, size + 1),
    }
}

/// The first numbers of `text`, at most `most` of them, with any usual separators and brackets.
/// Lines that begin with `#` are comments.
pub(crate) fn read(text: &Text, most: usize) -> Result<Vec<u32>, ReadError> {
    let is_separator = |c: char| c.is_whitespace() || ",;|[](){}\"".contains(c);
    let lines = text.filled_lines().filter(|line| !line.text.starts_with('#'));
    let numbers = lines.flat_map(|line| {
        line.text.split(is_separator).filter(|word| !word.is_empty()).map(move |word| {
            let cause = || format!("{} is not a whole number below 4 billion", quoted(word));
            word.parse().map_err(|_| line.error(cause()))
        })
    });
    numbers.take(most).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_are_free_and_words_are_refused() {
        let parse = |content| read(&Text::new("f", content), 4).map_err(|error| error.line);
        assert_eq!(parse("# rows\n[[1, 2],\n[2;1]] 7"), Ok(vec![1, 2, 2, 1]));
        assert_eq!(parse("1\n2 -3"), Err(Some(2)));
    }
}
