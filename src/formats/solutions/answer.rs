//! The record that `solve --json` prints, read back for `verify`.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::formats::io::{ReadError, Text, printed};

pub(super) const NO_SOLUTION: &str = "it is a JSON record without a solution";

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    problem: Option<&'a RawValue>,
    #[serde(borrow)]
    solution: Option<&'a RawValue>,
}

/// The `solution` of a record, without its quotes if it is a string. Any other text stays as it is.
pub(crate) fn solution(text: Text) -> Result<Text, ReadError> {
    if !(text.content().trim_start().starts_with('{') && text.content().contains("\":")) {
        return Ok(text);
    }
    let text = printed::unframed(text)?;
    let Record { problem, solution } = serde_json::from_str(text.content())
        .map_err(|cause| text.error(format!("it is not valid JSON: {cause}")))?;
    // A colouring is an object too, and its vertices may have these names, but its values are numbers.
    let is_field = |value: &RawValue| value.get().starts_with(['"', '[', '{']);
    if !problem.into_iter().chain(solution).any(is_field) {
        return Ok(text);
    }
    let json = solution.ok_or_else(|| text.error(NO_SOLUTION))?.get();
    let content = serde_json::from_str(json).unwrap_or_else(|_| json.to_owned());
    Ok(Text::new(text.name(), content))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_record_is_unwrapped() {
        let read = |json| solution(Text::new("s", json)).map(|text| text.content().to_owned());
        assert_eq!(read(r#"{"problem":"cover","solution":[1, 2],"seed":3}"#).unwrap(), "[1, 2]");
        assert_eq!(read(r#"{"problem":"keypad","solution":"z\u00e9"}"#).unwrap(), "zé");
        assert!(read(r#"{"problem":"cover","status":"none"}"#).is_err());
        assert!(read(r#"{"a":1,}"#).unwrap_err().to_string().contains("not valid JSON"));
        for other in [r#"{"problem":1,"solution":2}"#, r#"["a","b"]"#, "{1, 2}"] {
            assert_eq!(read(other).unwrap(), other);
        }
    }
}
