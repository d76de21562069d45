//! The queens files of CSPLib's problems 79 and 80: parameters in Essence's notation or MiniZinc's.

mod statements;

use self::statements::{Located, MOST_PAIRS, Pairs, Statements, TOO_MANY};
use crate::formats::io::{Contents, ReadError, Text};
use crate::message::Setting;
use crate::problems::queens::Square;
use crate::problems::queens::completion::{Diagonal, LARGEST};

/// What a file states, counted from 0 and in its own order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Parameters {
    pub(crate) n: u32,
    pub(crate) given: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
    pub(crate) diagonals: Vec<Diagonal>,
}

/// Whether a list plainly has too many pairs, which is far quicker to see than to read them.
fn is_too_long(content: &str) -> bool {
    let is_long = |list: &str| {
        let count = |mark: u8| list.bytes().filter(|&byte| byte == mark).count();
        (count(b'[') + count(b'|')).max(count(b',') / 2) > MOST_PAIRS + 10
    };
    content
        .split('=')
        .filter(|part| part.len() > MOST_PAIRS)
        .flat_map(|part| part.split("letting"))
        .any(is_long)
}

pub(crate) fn read(text: &Text) -> Result<Contents<Parameters>, ReadError> {
    if is_too_long(text.content()) {
        return Err(text.error(TOO_MANY));
    }
    let text = &*text.uncommented("$%#");
    let Statements { n, numdiags, init, blocks, diags, is_minizinc } = statements::read(text)?;
    let error = |place: u32, cause: String| text.error_at(place as usize, cause);
    let n = match n {
        None => return Err(text.error("it does not set n, the size of the board")),
        Some(Located { value: n @ 1..=LARGEST, .. }) => n,
        Some(Located { place, .. }) => {
            return Err(error(place, format!("n must be from 1 to {LARGEST}")));
        }
    };
    let squares = |name: &str, pairs: Option<Pairs>, first: u32| {
        let square = |Located { value: [a, b], place }: Located<[u32; 2]>| {
            let square = Square { row: a.wrapping_sub(first), column: b.wrapping_sub(first) };
            let last = first + n - 1;
            let cause =
                || format!("[{a},{b}] is off the board: {name} counts from {first} to {last}");
            (square.row < n && square.column < n)
                .then_some(square)
                .ok_or_else(|| error(place, cause()))
        };
        pairs.into_iter().flatten().map(square).collect::<Result<Vec<_>, _>>()
    };
    let diagonal = |Located { value, place }: Located<[u32; 2]>| match value {
        [number, 0] if number < 2 * n - 1 => Ok(Diagonal::Falling(number)),
        [number, 1] if number < 2 * n - 1 => Ok(Diagonal::Rising(number)),
        [a, b] => {
            let last = 2 * n - 2;
            Err(error(place, format!("[{a},{b}] is no diagonal: that is 0 to {last}, then 0 or 1")))
        }
    };
    let diagonals: Vec<_> = diags.into_iter().flatten().map(diagonal).collect::<Result<_, _>>()?;
    if let Some(Located { value, place }) = numdiags.filter(|n| n.value as usize != diagonals.len())
    {
        return Err(error(
            place,
            format!("numdiags is {value}, but diags has {}", diagonals.len()),
        ));
    }
    // MiniZinc's users count from 1, and a 0 is the only sign that this one did not.
    let doubtful = init
        .as_deref()
        .filter(|init| is_minizinc && init.iter().all(|pair| !pair.value.contains(&0)));
    if let Some([first, ..]) = doubtful {
        let cause = "init has no 0, so it may count from 0 as in CSPLib, or from 1 as in MiniZinc; \
            write the file in CSPLib's notation, where it counts from 0, or give these queens from 1";
        return Err(error(first.place, cause.to_owned()).see(Setting::GIVEN));
    }
    let (given, blocked) = (squares("init", init, 0)?, squares("blocks", blocks, 1)?);
    Ok(Contents {
        value: Parameters { n, given, blocked, diagonals },
        format: if is_minizinc { "dzn" } else { "csplib" },
        rows: None,
        warnings: Vec::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(content: &str) -> Result<Parameters, String> {
        read(&Text::new("f", content)).map(|read| read.value).map_err(|error| error.to_string())
    }

    #[test]
    fn each_list_has_its_own_numbering_in_every_notation() {
        let square = Square { row: 0, column: 3 };
        let diagonals = vec![Diagonal::Rising(6), Diagonal::Falling(0)];
        let expected = Parameters { n: 4, given: vec![square], blocked: vec![square], diagonals };
        for file in [
            "letting n = 4\nletting init = [[0,3]]\nletting blocks = [[1,4],\n]\ndiags = [[6, 1], [0, 0]]",
            "% data\nINIT=[[0 3]]; Blocks=[[1,4]]; numdiags=2; diags=[[6,1][0,0]]; N=4;",
            "/* by\nhand */ n = 4; % /*\ninit = [| 0,3 |]; blocks = [(1, 4)]; diags = [| 6, 1, | 0, 0 |];",
            "n = 4; init = array2d(1..1, 1..2, [| 0, 3 |]); blocks = array2d(0..0, 0..1, [1, 4]);
             numdiags = 2; diags = array2d(1..numdiags, 1..2, [6, 1, 0, 0]);",
            "language ESSENCE' 1.0\nletting n be 4 $ size\nletting blocks be [[1,4; int(1..2)]; int(1..1)]
             letting init be [[0,3]] letting diags be [[6,1],[0,0]]",
        ] {
            assert_eq!(parse(file).as_ref(), Ok(&expected), "{file}");
        }
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (file, message) in [
            ("init = []", "f: it does not set n"),
            ("n = 4; init = [| 1,2 |];", "f, line 1: init has no 0"),
            ("n = 0", "f, line 1: n must be from 1"),
            ("n = 4\nn = 5", "f, line 2: n is set twice"),
            ("n = 4\nholes = []", "f, line 2: 'holes' stands where one of n"),
            (
                "n = 4\ninit = [[0,1],\n[2,4]]",
                "f, line 3: [2,4] is off the board: init counts from 0",
            ),
            ("n = 4\nblocks = [[0,1]]", "f, line 2: [0,1] is off the board: blocks counts from 1"),
            ("n = 4\ninit = [[0,1,2]]", "f, line 2: '2' stands where a pair"),
            ("n = 4\ninit = [[0,-1]]", "f, line 2: '-' stands where a whole number"),
            ("n = 4\ninit = [[0,1],", "f, line 2: this '[' is not closed"),
            ("n = 4\nblocks = [| 1,2,3 | 4 |]", "f, line 2: '3' stands where a pair"),
            ("n = 4\nblocks = array2d(1..2,1..3,[1,2,3,4,1,2])", "f, line 2: array2d should have"),
            ("n = 4\ndiags = [[7,1]]", "f, line 2: [7,1] is no diagonal"),
            ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", "f, line 2: numdiags is 2, but diags has 1"),
        ] {
            let error = parse(file).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
