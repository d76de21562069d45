//! The commands in the README and the docs run, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Sandbox;

fn pages() -> Vec<PathBuf> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(project.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| project.join(name))).collect()
}

/// The arguments of our own command in the `sh` blocks of a page, in order.
fn commands(page: &str) -> impl Iterator<Item = &str> {
    let blocks =
        page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("sh\n"));
    let arguments = |line| {
        str::strip_prefix(line, "queenside ").or(line.strip_prefix("cargo run --release -- "))
    };
    blocks.flat_map(str::lines).filter_map(arguments)
}

#[test]
fn every_command_that_is_shown_runs() {
    let mut ran = 0;
    for page in pages() {
        let sandbox = Sandbox::new();
        sandbox.copy("examples");
        for line in commands(&fs::read_to_string(page).unwrap()) {
            sandbox.output(line);
            ran += 1;
        }
    }
    assert!(ran > 40, "only {ran} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_names_every_page() {
    let readme =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("README.md")).unwrap();
    for page in pages() {
        let (text, name) =
            (fs::read_to_string(&page).unwrap(), page.file_name().unwrap().to_str().unwrap());
        assert!(name == "README.md" || readme.contains(name), "the README lacks {name}");
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("http")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = page.with_file_name(if file.is_empty() { name } else { file });
            assert!(file.exists(), "{name} links to {target}");
            let slug = |heading: &str| {
                let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
            };
            let has_anchor = || {
                fs::read_to_string(&file)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(anchor.is_empty() || has_anchor(), "{name} links to {target}");
        }
    }
}

#[test]
fn the_manual_page_has_every_verb_and_problem_with_its_options() {
    let sandbox = Sandbox::new();
    let page = sandbox.output("man").replace("\\-", "-");
    for part in
        [".TH", ".SS merge", "--checkpoint", ".SS hamilton", "--no-three-in-line", "--time-limit"]
    {
        assert!(page.contains(part), "the page lacks {part}");
    }
    let script = sandbox.output("completions bash");
    for option in ["--no-three-in-line", "--samples", "--noise", "--save-state", "--output-format"]
    {
        assert!(page.contains(option) && script.contains(option), "{option}");
    }
}
