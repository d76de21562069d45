//! What the words of a header say about its columns.

/// What headers call the two ends, in lower case, without punctuation and without [`FILLERS`].
const ENDS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["source", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["parent", "child"],
];
const FILLERS: [&str; 4] = ["node", "vertex", "id", "name"];

fn plain(heading: &str) -> String {
    heading.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

/// The columns of the two ends, if `cells` are headings such as `Source` and `Target`.
pub(super) fn known_ends(cells: &[String]) -> Option<[usize; 2]> {
    let bare = |cell: &String| FILLERS.iter().fold(plain(cell), |word, it| word.replace(it, ""));
    let bare: Vec<String> = cells.iter().map(bare).collect();
    let column = |word| bare.iter().position(|it| it == word);
    // Alone, these two are as likely an edge.
    let letters = (cells.len() > 2).then_some(&["u", "v"]);
    ENDS.iter().chain(letters).find_map(|&[from, to]| Some([column(from)?, column(to)?]))
}

/// The columns of `city1` and `city2`, or of R's `V1` and `V2`, unless a name `below` is like them.
pub(super) fn twins(cells: &[String], below: &[Vec<String>]) -> Option<[usize; 2]> {
    cells.iter().enumerate().take(20).find_map(|(one, cell)| {
        let stem = cell.strip_suffix(['1', 'a', 'A'])?;
        let other =
            cells.iter().position(|it| matches!(it.strip_prefix(stem), Some("2" | "b" | "B")))?;
        let is_like = |name: &String| name.starts_with(stem);
        let is_word = stem == "V" || (stem.len() > 2 && stem.starts_with(char::is_alphabetic));
        (is_word
            && !below.is_empty()
            && !below.iter().filter(|row| *row != cells).flatten().any(is_like))
        .then_some([one, other])
    })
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
