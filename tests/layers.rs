//! Imports point one way, as the architecture page says.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules of a folder, from the bottom up. None names a later one.
const ORDERS: [(&str, &str); 3] = [
    (
        "",
        "platform magnitude human message error rng search verbs model problems draw formats experiment cli",
    ),
    ("model", "propagate local clauses learning bounds constraints expr presolve solve conflict"),
    ("formats", "io stored instances solutions"),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap().to_str().unwrap().ends_with("tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.is_file() => vec![path.to_owned()],
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_module_names_one_above_it() {
    for (folder, order) in ORDERS {
        let (order, root) = (Vec::from_iter(order.split(' ')), Path::new("src").join(folder));
        for (place, module) in order.iter().enumerate() {
            for file in sources(&root.join(module)) {
                let text = fs::read_to_string(&file).unwrap();
                let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                for line in lines.filter(|line| !line.trim_start().starts_with("//")) {
                    for above in &order[place + 1..] {
                        let path = format!("crate::{folder}::{above}::").replace("::::", "::");
                        assert!(!line.contains(&path), "{}: {line}", file.display());
                    }
                }
            }
        }
    }
}

#[test]
fn only_one_module_names_the_clock_that_a_browser_lacks() {
    for file in sources(Path::new("src")).iter().filter(|file| !file.starts_with("src/platform")) {
        let text = fs::read_to_string(file).unwrap();
        let mut lines = text.lines().filter(|line| line.contains("std::time"));
        assert!(!lines.any(|line| line.contains("Instant")), "{}", file.display());
    }
}
