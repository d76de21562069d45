//! The values of a key that a pattern of files stands for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::experiment::{names, template};
use crate::human::quoted;

/// The files that match any of the `patterns`, as paths from `base`, in order. Models are paired with their data.
pub(super) fn values(patterns: &[String], base: &Path) -> Result<Vec<String>, String> {
    let mut files = BTreeSet::new();
    for pattern in patterns {
        files.extend(matches(pattern, base)?);
    }
    let is_model = |file: &&String| Path::new(file).extension().is_some_and(|it| it == "mzn");
    let is_data = |file: &&String| [".dzn", ".json"].iter().any(|end| file.ends_with(end));
    let models = Vec::from_iter(files.iter().filter(is_model));
    let (mut values, mut used) = (Vec::new(), BTreeSet::new());
    for data in files.iter().filter(is_data).filter(|_| !models.is_empty()) {
        let model = model_of(data, &models)?;
        // A value with a backslash would be taken for one path.
        values.push(template::joined(&[model.clone(), data.clone()]).replace(r"'\''", r#"'"'"'"#));
        used.extend([model, data]);
    }
    values.extend(files.iter().filter(|file| !used.contains(file)).cloned());
    values.sort();
    Ok(values)
}

/// The two files of a value that is a model with its data.
pub(super) fn pair(value: &str, base: &Path) -> Option<Vec<String>> {
    let is_pair = |words: &Vec<String>| matches!(&words[..], [model, data] if model.ends_with(".mzn") && base.join(data).is_file());
    shlex::split(value).filter(is_pair)
}

fn matches(pattern: &str, base: &Path) -> Result<Vec<String>, String> {
    let fault = |cause: &dyn std::fmt::Display| format!("the pattern {}: {cause}", quoted(pattern));
    let whole = PathBuf::from(Pattern::escape(&base.to_string_lossy())).join(pattern);
    let visible = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let mut files = Vec::new();
    for path in glob::glob_with(&whole.to_string_lossy(), visible).map_err(|it| fault(&it.msg))? {
        let path = path.map_err(|error| fault(&error))?;
        if path.is_file() && !path.parent().is_some_and(names::is_output) {
            let name = path.strip_prefix(base).unwrap_or(&path).to_str();
            let name = name.ok_or_else(|| fault(&format!("{} is not UTF-8", path.display())))?;
            let name = name.replace(std::path::MAIN_SEPARATOR, "/");
            if name.contains(template::RUN) || name.contains(template::SEED) {
                return Err(fault(&format!("{} has a placeholder in its name", quoted(&name))));
            }
            files.push(if name.starts_with('-') { format!("./{name}") } else { name });
        }
    }
    if files.is_empty() {
        Err(fault(&"no file matches it, from the spec's folder"))
    } else {
        Ok(files)
    }
}

/// The model in the nearest folder at or above the data that has any: the only one there, or that of the same name.
fn model_of<'a>(data: &str, models: &[&'a String]) -> Result<&'a String, String> {
    let within = |folder: &Path| {
        Vec::from_iter(models.iter().copied().filter(|it| Path::new(it).parent() == Some(folder)))
    };
    let nearest = Path::new(data).ancestors().map(within).find(|own| !own.is_empty());
    let nearest = nearest.unwrap_or_else(|| models.to_vec());
    let is_namesake =
        |model: &&&String| Path::new(model).file_stem() == Path::new(data).file_stem();
    match (&nearest[..], nearest.iter().find(is_namesake)) {
        ([model], _) | (_, Some(model)) => Ok(model),
        _ => Err(format!(
            "{} may be data for {} or {}; let the pattern match one model there",
            quoted(data),
            quoted(nearest[0]),
            quoted(nearest[1])
        )),
    }
}
