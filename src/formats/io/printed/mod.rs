//! A solution as MiniZinc or Python prints it: assignments, arrays, sets and dicts.

mod value;

use self::value::{Reader, Value, opens_assignment, opens_dict};
use super::{ReadError, Text};
use crate::human::{counted, listed, quoted};

pub(crate) const END_OF_SOLUTION: &str = "----------";
const END_OF_SEARCH: &str = "==========";

pub(crate) enum Printed {
    /// The values in the order of their indices, with 0 and 1 for false and true.
    Numbers(Vec<u32>),
    /// Something else, such as a model's own output, without MiniZinc's closing lines.
    Other(Text),
}

/// Reads a solution of at most `most` numbers, and picks one of just that size among several arrays.
pub(crate) fn read(text: Text, most: usize) -> Result<Printed, ReadError> {
    let text = unframed(text)?;
    let plain = text.uncommented("%#");
    let content = plain.content();
    let is_dict = opens_dict(content);
    let is_printed = is_dict
        || opens_assignment(content)
        || ["array", "np.", "true", "True"].iter().any(|mark| content.contains(mark));
    let mut reader = Reader { values_left: most.saturating_mul(4) + 100_000 };
    let numbers = match is_printed.then(|| reader.whole(content)) {
        Some(Ok(value)) => variable(value, most).map_err(|cause| text.error(cause))?,
        Some(Err(term)) if is_dict => {
            let place = plain.place_of(term);
            let cause = match reader.values_left {
                0 => "it has far more numbers than a solution here".to_owned(),
                _ => format!("the dict cannot be read from {} on", quoted(content[place..].trim())),
            };
            return Err(plain.error_at(place, cause));
        }
        _ => None,
    };
    match numbers {
        None if is_dict => {
            Err(text
                .error("the dict's keys are not indices, or its values are not all whole numbers"))
        }
        None => Ok(Printed::Other(text)),
        Some(numbers) => Ok(Printed::Numbers(numbers)),
    }
}

/// The one solution in MiniZinc's output, with comments and closing lines left empty. Any other text stays as it is.
pub(crate) fn unframed(text: Text) -> Result<Text, ReadError> {
    let is_aside = |line: &str| line.is_empty() || line.starts_with('%') || line == END_OF_SEARCH;
    let lines = || text.content().lines().map(str::trim);
    match lines().rfind(|line| !is_aside(line)) {
        Some(END_OF_SOLUTION) => {}
        Some(status @ ("=====UNSATISFIABLE=====" | "=====UNKNOWN=====" | "=====ERROR=====")) => {
            return Err(text
                .error(format!("it has no solution: MiniZinc says {}", status.trim_matches('='))));
        }
        _ => return Ok(text),
    }
    match lines().filter(|&line| line == END_OF_SOLUTION).count() {
        1 => {}
        all => return Err(text.error(format!("it has {}; keep one", counted(all, "solution")))),
    }
    let kept =
        lines().map(|line| if is_aside(line) || line == END_OF_SOLUTION { "" } else { line });
    Ok(Text::new(text.name(), kept.flat_map(|line| [line, "\n"]).collect::<String>()))
}

/// The numbers of the solution, which may be one variable among several.
fn variable(value: Value<'_>, size: usize) -> Result<Option<Vec<u32>>, String> {
    let is_array = |(_, value): &(_, Value<'_>)| matches!(value, Value::List(_) | Value::Map(_));
    let mut variables = match value {
        // `q1 = 3; q2 = 1;` is one array, and `n = 4; q = […];` has one.
        Value::Map(members)
            if members.iter().any(is_array)
                && (members.len() == 1
                    || members.iter().any(|(name, _)| index(name).is_none())) =>
        {
            members
        }
        Value::Map(members) if members.iter().all(|(name, _)| index(name).is_none()) => members,
        whole => vec![("", whole)],
    };
    variables.retain(is_array);
    let mut arrays = Vec::new();
    for (name, value) in variables {
        let mut numbers = Vec::new();
        if flatten(value, &mut numbers)? {
            arrays.push((name, numbers));
        }
    }
    if arrays.iter().any(|(_, numbers)| numbers.len() == size) {
        arrays.retain(|(_, numbers)| numbers.len() == size);
    }
    if arrays.len() > 1 {
        let names = listed(arrays.iter().take(5).map(|(name, _)| quoted(name)), "and");
        return Err(format!("it has several arrays, such as {names}; keep the solution alone"));
    }
    Ok(arrays.pop().map(|(_, numbers)| numbers))
}

/// The indices in a key such as `3`, `(0, 2)`, `'q4'` or `'B7'`, where the letter is a row.
fn index(key: &str) -> Option<Vec<u32>> {
    let digits = key.split(|mark: char| !mark.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut index: Vec<u32> = digits.map(|run| run.parse().ok()).collect::<Option<_>>()?;
    (!index.is_empty() && !key.contains('-')).then_some(())?;
    if let &[letter @ b'A'..=b'I', b'1'..=b'9'] = key.trim_matches(['"', '\'']).as_bytes() {
        index.insert(0, u32::from(letter - b'A'));
    }
    Some(index)
}

/// Adds the numbers of `value`, and says whether it has nothing else.
fn flatten(value: Value<'_>, numbers: &mut Vec<u32>) -> Result<bool, String> {
    let values = match value {
        Value::Number(number) => {
            numbers.push(number);
            return Ok(true);
        }
        Value::Word => return Ok(false),
        Value::List(values) => values,
        Value::Map(members) => in_order(members)?,
    };
    values.into_iter().try_fold(true, |is_plain, value| Ok(is_plain && flatten(value, numbers)?))
}

/// The values of a dict whose keys are all the indices of an array, in any order.
fn in_order<'a>(members: Vec<(&'a str, Value<'a>)>) -> Result<Vec<Value<'a>>, String> {
    let is_solution = |(key, _): &(&str, _)| !key.trim_matches('"').starts_with("_objective");
    let indexed = members.into_iter().filter(is_solution).map(|(key, value)| {
        Ok((index(key).ok_or_else(|| format!("the key {} has no index", quoted(key)))?, key, value))
    });
    let mut members = indexed.collect::<Result<Vec<_>, String>>()?;
    members.sort_by(|a, b| a.0.cmp(&b.0));
    if let Some(pair) = members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(format!("the index of {} comes twice", quoted(pair[1].1)));
    }
    let axes = members.first().map_or(0, |first| first.0.len());
    let extent = |axis: usize| {
        let all = || members.iter().filter_map(|member| member.0.get(axis));
        let (first, last) = all().min().zip(all().max())?;
        (*first <= 1).then(|| (last - first) as usize + 1)
    };
    let places = (0..axes).try_fold(1usize, |places, axis| places.checked_mul(extent(axis)?));
    if axes > 0 && (places != Some(members.len()) || members.iter().any(|one| one.0.len() != axes))
    {
        return Err(
            "its keys leave gaps: they should run from 0 or 1, with one for each place".to_owned()
        );
    }
    Ok(members.into_iter().map(|(.., value)| value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(content: &str) -> Result<Option<Vec<u32>>, String> {
        match read(Text::new("f", content), 4).map_err(|error| error.to_string())? {
            Printed::Numbers(numbers) => Ok(Some(numbers)),
            Printed::Other(_) => Ok(None),
        }
    }

    #[test]
    fn every_notation_gives_the_same_numbers() {
        for printed in [
            "q = [3, 1, 4, 2];\n----------\n==========\n",
            "%%%mzn-stat: nodes=3\nn = 4;\nup = [1];\nq = array1d(1..4, [3, 1, 4, 2]);\n% time\n----------",
            "q = [0: 3, 1: 1, 2: 4, 3: 2];",
            "x = \n[| 3, 1\n | 4, 2\n |];\n----------",
            "x = \n[|    0: 1: \n | 0: 3, 1\n | 1: 4, 2\n |];",
            "q1 = 3;\nq2 = 1;\nq4 = 2;\nq3 = 4;\n_objective = 9;",
            "{\n  \"x\" : [[3, 1], [4, 2]],\n  \"_objective\" : 7\n}\n----------",
            "{3: 2, 0: 3, 1: 1, 2: 4}",
            "board = {1: 3, 2: 1, 3: np.int64(4), 4: 2.0}",
            "[{'q2': 1, 'q1': 3, 'q3': 4, 'q4': 2}]",
            "{(0, 0): 3, (1, 0): 4, (0, 1): 1, (1, 1): 2}",
            "{0: {0: 3, 1: 1}, 1: [4, 2]}",
            "{'A1': '3', 'B1': '4', 'A2': '1', 'B2': '2'}",
        ] {
            assert_eq!(parse(printed), Ok(Some(vec![3, 1, 4, 2])), "{printed}");
        }
        for set in ["s = {1,2,3};", "s = 1..3;", r#"{"s": {"set": [[1,2],3]}}"#] {
            assert_eq!(parse(set), Ok(Some(vec![1, 2, 3])), "{set}");
        }
        for other in ["3 1 4 2\n----------", "q = 3 1 4 2", "q = [a3, b1]", "{3, 1}", ""] {
            assert_eq!(parse(other), Ok(None), "{other}");
        }
    }

    #[test]
    fn what_is_not_one_solution_is_refused() {
        for (printed, cause) in [
            ("=====UNSATISFIABLE=====", "MiniZinc says UNSATISFIABLE"),
            ("q = [1];\n----------\nq = [2];\n----------", "2 solutions"),
            ("p = [1, 2, 3, 4]; q = [3, 1, 4, 2];", "several arrays"),
            ("{0: 3, 1: 1, 3: 4, 4: 2}", "gaps"),
            ("{2: 3, 3: 1, 4: 4, 5: 2}", "gaps"),
            ("{0: 3, 1: 1, 1: 4, 2: 2}", "twice"),
            ("{0: 3,\n1: -1}", "line 2: the dict cannot be read from '-1}'"),
            ("{0: 'red'}", "not all whole numbers"),
        ] {
            let error = parse(printed).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
