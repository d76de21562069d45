//! The files behind an outside program: those that its words name, and those that its scripts do.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use super::program::{is_executable, locate};
use crate::experiment::{files, names};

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
        let mut scripts = Scripts::default();
        let mut read = HashSet::new();
        // One script may name the folder in which another finds its module.
        loop {
            let known = read.len();
            for (name, path) in &found {
                if (path.is_dir() || is_code(path)) && read.insert(path.canonicalize().ok()) {
                    scripts.add(Path::new(name), path);
                }
            }
            if read.len() == known {
                return found;
            }
            found.extend(self.mentioned(&scripts));
        }
    }

    /// What the scripts' words name: beside the spec or a script, or in a folder that they name.
    fn mentioned(&self, scripts: &Scripts) -> Named {
        let (mut found, mut seen) = (Named::new(), HashSet::new());
        let mut places: VecDeque<_> =
            scripts.homes.iter().map(|home| (home.clone(), true)).collect();
        places.push_front((PathBuf::new(), true));
        while let Some((place, is_home)) = places.pop_front() {
            let real = self.base.join(&place).canonicalize().ok().filter(|real| real.is_dir());
            let Some(real) = real.filter(|real| seen.insert(real.clone())) else { continue };
            let within = |own: &String| place.join(own).to_string_lossy().into_owned();
            found.extend(scripts.modules.iter().filter_map(|own| self.entry(&within(own))));
            // Elsewhere, as in `/tmp`, a word is too likely to be the name of another's file.
            if !is_home && !real.starts_with(&self.base) {
                continue;
            }
            for own in &scripts.words {
                let (name, path) = (within(own), real.join(own));
                if path.is_dir() {
                    if scripts.folders.contains(own) || path.join("__init__.py").exists() {
                        found.extend(self.entry(name.trim_end_matches('/')));
                    }
                    if !names::is_output(&path) {
                        places.push_back((name.into(), false));
                    }
                } else if !own.starts_with('/') {
                    found.extend(self.entry(&name));
                }
            }
        }
        found
    }

    /// The file of this name, or the folder if it lies within the spec's.
    fn entry(&self, name: &str) -> Option<(String, PathBuf)> {
        let path = self.base.join(name);
        let real = path.canonicalize().ok().filter(|real| *real != self.spec)?;
        let is_inner = real.is_dir() && real != self.base && real.starts_with(&self.base);
        let is_input = (is_inner || files::is_stored(&path)) && !names::is_output(&path);
        is_input.then(|| (name.to_owned(), path))
    }
}

/// All that may be a name in a program's scripts.
#[derive(Default)]
struct Scripts {
    /// The folders that they are in, and those that are watched whole.
    homes: BTreeSet<PathBuf>,
    words: BTreeSet<String>,
    /// The words in quotes or before a `/`, to which a script may add a name that it computes.
    folders: HashSet<String>,
    modules: BTreeSet<String>,
}

impl Scripts {
    fn add(&mut self, name: &Path, script: &Path) {
        if script.is_dir() {
            self.homes.insert(name.to_owned());
            return;
        }
        self.homes.extend(name.parent().map(Path::to_owned));
        let is_short = script.metadata().is_ok_and(|file| file.len() <= LONGEST_SCRIPT);
        let bytes = is_short.then(|| fs::read(script).ok()).flatten();
        let bytes = bytes.filter(|bytes| !bytes.contains(&0)).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let quoted: HashSet<_> = text.split(['"', '\'']).collect();
        for token in tokens(&text).collect::<HashSet<_>>() {
            // What comes before a `/` may be a variable, as in `$HERE/lib/helper.sh`.
            let tails = token.match_indices('/').map(|(at, _)| &token[at + 1..]);
            for word in tails.chain([token.trim_start_matches("./")]).filter(|it| !it.is_empty()) {
                if quoted.contains(token) || word.ends_with('/') {
                    self.folders.insert(word.to_owned());
                }
                self.words.insert(word.to_owned());
            }
        }
        let loads = ["import", "require", " -m"];
        let lines = text.lines().filter(|line| loads.iter().any(|word| line.contains(word)));
        let names =
            lines.flat_map(tokens).chain(quoted.into_iter().filter(|it| tokens(it).eq([*it])));
        self.modules.extend(names.flat_map(|name| IMPLIED.map(|ending| module(name, ending))));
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
