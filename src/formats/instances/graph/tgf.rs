//! The Trivial Graph Format: a node a line with its label, a line `#`, then an edge a line.

use super::builder::Builder;
use super::declared::Declared;
use crate::formats::io::fields::{is_remark, is_whole};
use crate::formats::io::{Line, ReadError, Text};
use crate::message::Setting;

/// The first word of a line, and the rest.
fn cut(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

fn nodes(text: &Text) -> impl Iterator<Item = Line<'_>> + Clone {
    text.filled_lines().take_while(|line| line.text != "#")
}

/// The graph, if the lines above a lone `#` declare the vertices of those below.
pub(super) fn recognise(text: &Text) -> Result<Option<Builder>, ReadError> {
    let has_lone_sign = text
        .content()
        .split('#')
        .skip(1)
        .any(|rest| rest.trim_start_matches([' ', '\t']).starts_with('\n'));
    if !has_lone_sign
        || nodes(text).next().is_none()
        || nodes(text).any(|line| is_remark(line.text))
    {
        return Ok(None);
    }
    let Some(edge) = text.filled_lines().skip_while(|line| line.text != "#").nth(1) else {
        return Ok(None);
    };
    let pairs = nodes(text).map(|line| cut(line.text));
    match read(text) {
        Ok(_)
            if pairs.clone().all(|(_, label)| is_whole(label))
                && pairs.clone().any(|(id, label)| id != label) =>
        {
            let refusal = text.error("it could be TGF or a list of edges");
            Err(refusal
                .see(Setting::INPUT_FORMAT.word("tgf"))
                .see(Setting::INPUT_FORMAT.word("edges")))
        }
        Ok(builder) => Ok(Some(builder)),
        // Numbers with words, above pairs of numbers, are no list of edges.
        Err(refusal)
            if is_whole(cut(cut(edge.text).1).0)
                && pairs.clone().all(|(id, label)| is_whole(id) && !is_whole(cut(label).0)) =>
        {
            Err(refusal)
        }
        Err(_) => Ok(None),
    }
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut declared = Declared::new(text.name());
    for line in nodes(text) {
        let (id, label) = cut(line.text);
        let vertex = declared.node(id, line.number)?;
        declared.labels.add(vertex, label);
    }
    for line in text
        .filled_lines()
        .skip_while(|line| line.text != "#")
        .filter(|line| !line.text.starts_with('#'))
    {
        let (from, rest) = cut(line.text);
        if rest.is_empty() {
            return Err(line.error("an edge of TGF needs two vertices"));
        }
        declared.edge([from, cut(rest).0], false, line.number)?;
    }
    declared.finish()
}
