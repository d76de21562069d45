//! The files behind an outside program: those that its words name, and those that its scripts do.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::program::{is_executable, locate};
use crate::experiment::{Folder, files};

/// The endings of scripts, which need not be executable.
const SCRIPTS: [&str; 8] = ["py", "sh", "js", "mjs", "rb", "pl", "jl", "R"];
/// The endings that an interpreter adds to a name, as in `python3 -m solver`.
const IMPLIED: [&str; 3] = ["py", "js", "class"];
/// A longer program is taken for a binary, and not searched for names.
const LONGEST_SCRIPT: u64 = 1 << 20;

/// Each file or folder by its name in the records.
pub(super) type Named = BTreeMap<String, PathBuf>;

/// Finds what the words of programs name. A file too many costs little, and one too few a stale result.
pub(super) struct Finder {
    base: PathBuf,
    /// It is no input, so that it can grow.
    spec: PathBuf,
}

impl Finder {
    pub(super) fn new(base: &Path, spec: &Path) -> Self {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Self { base: real(base), spec: real(spec) }
    }

    pub(super) fn named<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> Named {
        let mut found = Named::new();
        for part in words.into_iter().flat_map(|word| parts(word)) {
            let modules = IMPLIED.map(|ending| module(&part, ending));
            found.extend([&part].into_iter().chain(&modules).filter_map(|name| self.entry(name)));
            if !part.contains(std::path::is_separator)
                && let Ok(program) = locate(&part, &self.base)
            {
                found.insert(format!("{part} on the PATH"), program);
            }
        }
        let (mut unread, mut seen) = (Vec::from_iter(found.clone()), HashSet::new());
        while let Some((name, path)) = unread.pop() {
            if is_code(&path) && seen.insert(path.canonicalize().ok()) {
                let mentioned = self.mentioned(Path::new(&name), &path);
                found.extend(mentioned.clone());
                unread.extend(mentioned);
            }
        }
        found
    }

    /// The files that a script's text names, beside it or beside the spec.
    fn mentioned(&self, name: &Path, script: &Path) -> Named {
        let is_short = script.metadata().is_ok_and(|file| file.len() <= LONGEST_SCRIPT);
        let bytes = is_short.then(|| fs::read(script).ok()).flatten();
        let bytes = bytes.filter(|bytes| !bytes.contains(&0)).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let imports =
            text.lines().filter(|line| line.contains("import") || line.contains("require"));
        let modules =
            imports.flat_map(tokens).flat_map(|token| IMPLIED.map(|it| module(token, it)));
        let plain = tokens(&text).flat_map(|token| {
            // What comes before the last name may be a variable, as in `$HERE/helper.sh`.
            let whole = Some(token.trim_start_matches("./")).filter(|_| !token.starts_with('/'));
            whole.into_iter().chain(token.rsplit('/').next()).map(String::from)
        });
        let mut found = Named::new();
        for own in plain.chain(modules).collect::<HashSet<_>>() {
            let places = [name.with_file_name(&own).to_string_lossy().into_owned(), own];
            let entries = places.into_iter().filter_map(|place| self.entry(&place));
            // A bare word is too likely to be no name at all.
            found.extend(entries.filter(|(_, path)| match path.is_dir() {
                true => path.join("__init__.py").exists(),
                false => path.extension().is_some() || is_code(path),
            }));
        }
        found
    }

    /// The file of this name, or the folder if it lies within the spec's.
    fn entry(&self, name: &str) -> Option<(String, PathBuf)> {
        let path = self.base.join(name);
        let real = path.canonicalize().ok().filter(|real| *real != self.spec)?;
        let is_inner = real.is_dir() && real != self.base && real.starts_with(&self.base);
        let is_input = (is_inner || files::is_stored(&path)) && !Folder::owns(&path);
        is_input.then(|| (name.to_owned(), path))
    }
}

/// Whether it is a program or a script, which no run of its own is expected to write.
pub(super) fn is_code(path: &Path) -> bool {
    is_executable(path) && cfg!(unix)
        || path.extension().is_some_and(|ending| SCRIPTS.iter().any(|script| ending == *script))
}

/// All that may be a name in one argument: itself, an option's value, and the words of a shell's line.
fn parts(word: &str) -> HashSet<String> {
    let value = word.split_once('=').map(|(_, value)| value);
    let attached = word.strip_prefix('-').and_then(|option| option.get(1..));
    let own = [word].into_iter().chain(value).chain(attached).chain(tokens(word));
    own.map(String::from).chain(shlex::split(word).unwrap_or_default()).collect()
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |character: char| !character.is_alphanumeric() && !"._-+/".contains(character);
    text.split(is_between).filter(|token| !token.is_empty())
}

/// The file of a module such as `solvers.tabu`.
fn module(name: &str, ending: &str) -> String {
    let name = name.trim_start_matches(['.', '/']);
    format!("{}.{ending}", name.replace('.', "/"))
}
