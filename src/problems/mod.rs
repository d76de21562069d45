//! The problems: for each a model, a checker, trees, landscapes and tuned kernels. No I/O.

pub mod queens;
