//! One adapter a problem: its arguments, and its instances as the verbs see them.

mod graph_input;
mod queens;

pub(crate) use queens::Queens;
