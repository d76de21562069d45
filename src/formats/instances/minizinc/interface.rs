//! What a model shows and includes, and the constraints that carry its outputs into FlatZinc.
//!
//! FlatZinc's own annotations lose what was fixed or aliased, sets, enums, and since MiniZinc 2.7.8 the names
//! and index sets of most arrays. So the compiler gets one more file, which passes each output to a predicate.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::human::quoted;

/// `flatzinc::shown` reads the calls.
const PREDICATE: &str = "predicate queenside_output(string: name, string: kind, array[int] of string: axes, \
    string: labels, array[int] of var bool: flags, array[int] of var $$E: values);\n";

/// What `minizinc --model-interface-only` prints.
#[derive(Deserialize)]
pub(super) struct Interface {
    output: Map<String, Value>,
    #[serde(default)]
    pub(super) included_files: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Type {
    #[serde(rename = "type")]
    base: String,
    #[serde(default)]
    dim: usize,
    #[serde(default)]
    set: bool,
    #[serde(default)]
    optional: bool,
}

impl Interface {
    /// The model's extra file, or else why an output cannot be shown.
    pub(super) fn request(&self) -> Result<String, String> {
        self.output.iter().try_fold(PREDICATE.to_owned(), |request, (name, kind)| {
            let kind = Type::deserialize(kind).map_err(|cause| cause.to_string())?;
            Ok(request + &call(name, &kind)?)
        })
    }
}

/// Its own names begin with `queenside_`, since MiniZinc warns of one that hides the model's.
fn call(name: &str, Type { base, dim, set, optional }: &Type) -> Result<String, String> {
    let cells = if *dim == 0 { format!("['{name}']") } else { format!("array1d('{name}')") };
    let each = |part: &str| format!("[{part} | queenside_x in {cells}]");
    let none = || "[]".to_owned();
    let (kind, flags, values) = match (base.as_str(), set, optional) {
        ("int", false, false) => ("int", none(), cells.clone()),
        ("bool", false, false) => ("bool", cells.clone(), none()),
        // An absent one has a fixed value, so that it counts as one solution.
        ("int", false, true) => (
            "opt int",
            each("occurs(queenside_x)"),
            each("queenside_x default to_enum(enum_of(queenside_x), 1)"),
        ),
        ("bool", false, true) => {
            ("opt bool", each("occurs(queenside_x)"), each("bool2int(queenside_x default false)"))
        }
        ("int", true, false) => {
            let members = format!("queenside_m in array_union({})", each("ub(queenside_x)"));
            let flags = format!(
                "let {{ any: queenside_all = [queenside_m | {members}] }} in \
                [queenside_n in queenside_y | queenside_y in {cells}, queenside_n in queenside_all]"
            );
            ("set", flags, format!("[queenside_m | {members}]"))
        }
        _ => {
            let holder = if *set { "set of " } else { "" };
            return Err(format!(
                "the output {} has the type {holder}{base}; only integers, Booleans, enums and sets of integers or enums are supported",
                quoted(name)
            ));
        }
    };
    let axis = |place: usize| {
        let indices = match dim {
            1 => format!("index_set('{name}')"),
            _ => format!("index_set_{place}of{dim}('{name}')"),
        };
        let range = format!(r#"show(min({indices})) ++ ".." ++ show(max({indices}))"#);
        let axis = labels(&indices, &format!(" where queenside_e in {indices}"), &range);
        format!(r#"if card({indices}) = 0 then "1..0" else {axis} endif"#)
    };
    let axes = (1..=*dim).map(axis).collect::<Vec<_>>().join(", ");
    let whole = if *dim == 0 { cells.clone() } else { format!("'{name}'") };
    let labels = if base == "int" { labels(&whole, "", r#""""#) } else { r#""""#.to_owned() };
    Ok(format!(
        "constraint queenside_output(showDznId({}), \"{kind}\", [{axes}], {labels}, {flags}, {values});\n",
        Value::from(name)
    ))
}

/// The names of the enum that `values` belong to, each after a line end, or else `plain`.
fn labels(values: &str, filter: &str, plain: &str) -> String {
    format!(
        r#"if show(enum_of({values})) = show(enum_of(0)) then {plain} else concat(["\n" ++ show(queenside_e) | queenside_e in enum_of({values}){filter}]) endif"#
    )
}
