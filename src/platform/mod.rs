//! What differs in a browser. It has its own clock and tables of Unicode, and no threads, files or processes.
//!
//! The other seams are `search/parallel`, `verbs/memory`, and `shelf` and `codec` in `formats/io`.

#[cfg(target_family = "wasm")]
mod normal;

#[cfg(target_family = "wasm")]
pub(crate) use {
    self::normal::{UnicodeNormalization, is_nfd},
    web_time::Instant,
};
#[cfg(not(target_family = "wasm"))]
pub(crate) use {
    std::time::Instant,
    unicode_normalization::{UnicodeNormalization, is_nfd},
};

/// A branch on it leaves the other side's code out of the build.
pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The engines of models are a fifth of all the code, and a browser has no MiniZinc to state one in.
pub(crate) const NO_MODELS: &str =
    "this takes a model, and the browser's build has none; use the command or Python";
