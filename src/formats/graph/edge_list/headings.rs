//! What the words of a header say about its columns.

/// What headers call the two ends, in lower case, without punctuation and without [`FILLERS`].
const ENDS: [[&str; 2]; 13] = [
    ["source", "target"],
    ["source", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "destination"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["first", "second"],
    ["left", "right"],
    ["u", "v"],
];
const FILLERS: [&str; 4] = ["node", "vertex", "id", "name"];
/// How the headings of two like columns end, as in `city1` and `city2`.
const SUFFIXES: [[char; 2]; 3] = [['1', '2'], ['a', 'b'], ['0', '1']];
const MOST_COMPARED: usize = 20;

fn plain(heading: &str) -> String {
    heading.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

/// The columns of the two ends, if `cells` are headings such as `Source` and `Target`, or
/// `node_1` and `node_2`.
pub(super) fn known_ends(cells: &[String]) -> Option<[usize; 2]> {
    let plain: Vec<String> = cells.iter().map(|cell| plain(cell)).collect();
    let bare = |word: &String| FILLERS.iter().fold(word.clone(), |word, it| word.replace(it, ""));
    let bare: Vec<String> = plain.iter().map(bare).collect();
    let both = |pair: &[&str; 2], needs_filler: bool| {
        let column = |word| {
            (0..bare.len()).find(|&at| bare[at] == word && (!needs_filler || plain[at] != word))
        };
        Some([column(pair[0])?, column(pair[1])?])
    };
    let named = ENDS.iter().find_map(|pair| both(pair, false));
    named.or_else(|| [["1", "2"], ["a", "b"]].iter().find_map(|pair| both(pair, true)))
}

/// Two of the first columns whose cells are one word with two suffixes, and that word.
pub(super) fn twins(cells: &[String]) -> Option<([usize; 2], String)> {
    let plain: Vec<String> = cells.iter().take(MOST_COMPARED).map(|cell| plain(cell)).collect();
    plain.iter().enumerate().find_map(|(one, word)| {
        SUFFIXES.iter().find_map(|&[first, second]| {
            let stem = word.strip_suffix(first).filter(|it| it.ends_with(char::is_alphabetic))?;
            let other = plain.iter().position(|it| it.strip_suffix(second) == Some(stem))?;
            Some(([one, other], stem.to_owned()))
        })
    })
}

pub(super) fn has_stem(cell: &str, stem: &str) -> bool {
    plain(cell).starts_with(stem)
}

/// Whether this is what pandas, R or a spreadsheet puts above the rows' numbers.
pub(super) fn is_index(heading: &str) -> bool {
    let heading = plain(heading);
    matches!(&*heading, "" | "1" | "x" | "id" | "index" | "no" | "nr" | "row" | "edge" | "edgeid")
        || heading.starts_with("unnamed")
}

/// Whether a column says how far apart the colours of an edge's ends must be.
pub(super) fn is_separation(heading: &str) -> bool {
    let heading = plain(heading);
    let rest = heading.trim_start_matches("minimum").trim_start_matches("min");
    heading.contains("separation")
        || matches!(rest, "sep" | "gap" | "spacing")
        || (rest != heading && (rest.starts_with("dist") || rest.starts_with("diff")))
}

/// Whether a column may say which edges are arcs, as Gephi's `Type` does.
pub(super) fn is_type(heading: &str) -> bool {
    matches!(&*plain(heading), "type" | "edgetype" | "directed" | "isdirected" | "direction")
}

/// Whether a cell of such a column says so, if it says either.
pub(super) fn is_arc(heading: &str, cell: &str) -> Option<bool> {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    let is_question = heading.ends_with("irected") || heading.ends_with("IRECTED");
    if is(&["directed"]) || (is_question && is(&["true", "yes", "1"])) {
        Some(true)
    } else {
        (is_question || is(&["undirected", "mutual"])).then_some(false)
    }
}
