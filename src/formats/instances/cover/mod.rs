//! Exact-cover problems, in Knuth's format or as a matrix of 0s and 1s.

mod dlx;
mod matrix;

use crate::formats::io::{Contents, ReadError, Text};
use crate::human::grouped;
use crate::problems::ExactCover;

pub(crate) fn read(text: &Text) -> Result<Contents<ExactCover>, ReadError> {
    let mut warnings = Vec::new();
    let (format, (problem, idle)) = match (dlx::read(text), matrix::Shape::of(text)) {
        (Ok(read), None) => ("dlx", read),
        (Err(error), None) => return Err(with_hint(error, text)),
        (Err(_), Some(shape)) => {
            warnings.extend(shape.doubt().map(|doubt| text.error(doubt)));
            ("matrix", shape.read(text)?)
        }
        // Both fit where items are named 0 and 1, and where a whole row passes for one name.
        (Ok(read), Some(shape)) => match shape.is_bare().then(|| shape.read(text)) {
            Some(matrix) if !shape.is_spaced() => ("matrix", matrix?),
            Some(Ok(_)) => {
                return Err(text.error(
                    "its first line may name the items, or be a row of a matrix; end it with ' |' \
                     for items, or put commas between the cells of a matrix",
                ));
            }
            _ => ("dlx", read),
        },
    };
    let cause = match idle.len() {
        0 | 1 => "this option has no primary item, and is dropped".to_owned(),
        all => format!(
            "this option and {} more have no primary item, and are dropped",
            grouped(all - 1)
        ),
    };
    warnings.extend(idle.first().map(|&line| text.error(cause).at(line)));
    let options = problem.cover.options().len();
    warnings.extend((options == 0).then(|| text.error("it has items but no options")));
    Ok(Contents { value: problem, format, rows: Some(options), warnings })
}

/// A table that is no matrix has failed as Knuth's format, which its writer did not mean.
fn with_hint(error: ReadError, text: &Text) -> ReadError {
    let is_table = text.filled_lines().take(2).all(|line| line.text.contains([',', ';']));
    let hint = "as a matrix it should have only 0s and 1s, below a header and after a first column of names";
    match error.line {
        Some(line) if is_table => text.error(format!("{}; {hint}", error.cause)).at(line),
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The format, and the items of each option by number.
    fn parse(content: &str) -> Result<(&'static str, Vec<Vec<u32>>), String> {
        let read = read(&Text::new("f", content)).map_err(|error| error.to_string())?;
        let options = read.value.cover.options();
        Ok((read.format, options.map(|all| all.iter().map(|one| one.item).collect()).collect()))
    }

    #[test]
    fn every_way_to_write_a_matrix_gives_the_same_options() {
        for file in [
            "1,1,0\n0,0,1\n0,1,1\n",
            "# by hand\n1 1 0\n\n0 0 1\n0 1 1",
            "110\n001\n011",
            "3 3\n1 1 0\n0 0 1\n0 1 1",
            "1;1;0;\n;;;\n0;0;1;\n0;1;1;",
            "1.000e+00\t1.0\t0.0\nFALSE\tFalse\ttrue\n0\t1\t1",
            "[[1, 1, 0], [0, 0, 1], [0, 1, 1]]",
            "[[1 1 0]\n [0 0 1]\n [0 1 1]]",
            "who, \"day, early\", late, night\nAda, x, x,\nBen, , , x\nCleo, , X, X",
            "sep=|\n1|1|0\n0|0|1\n0|1|1",
            "#1,1E+00,1,0\n#2,0,0,1\n#3,0,1,1",
            "a b c\n1 1 0\n0 0 1\n0 1 1",
            "a b c\np 1 1 0\nq 0 0 1\nr 0 1 1",
            "0,1,2\n1,1,0\n0,0,1\n0,1,1",
            ",0,1,2\n0,1,1,0\n1,0,0,1\n2,0,1,1",
            "Rota,,,\nwho,\"day, early\",late,night\nAda,x,x,\nBen,,,x\nCleo,,X,X",
        ] {
            let expected = vec![vec![0, 1], vec![2], vec![1, 2]];
            assert_eq!(parse(file), Ok(("matrix", expected)), "{file}");
        }
    }

    #[test]
    fn items_may_still_be_named_by_numbers() {
        assert_eq!(parse("0 1 2\n0 1\n1 0\n2").unwrap().0, "dlx");
        assert!(parse("0 1\n0 1\n1 0").unwrap_err().contains("may name the items"));
        assert_eq!(parse("0 1 |\n0 1\n1 0"), Ok(("dlx", vec![vec![0, 1], vec![1, 0]])));
    }

    #[test]
    fn a_damaged_matrix_is_refused() {
        for (file, message) in [
            ("1,0,1\n0,1\n1,1,0", "f, line 2: this row has 2 cells"),
            ("1,0,1\n0,2,0\n1,1,0", "f, line 2: '2' is not 0 or 1"),
            ("1,0,1\n0,,1\n1,1,0", "f, line 2: '' is not 0 or 1"),
            ("1,0,2\n0,1,0\n1,1,0", "f, line 1: this line is neither"),
            ("O,0,1\n0,1,0\n1,1,0", "f, line 1: 'O' is not 0 or 1"),
            ("a,b\n1,0,1\n0,1,0\n1,1,0", "f, line 1: this line is neither"),
        ] {
            let error = parse(file).unwrap_err();
            assert!(error.starts_with(message), "{file}: {error}");
        }
    }
}
