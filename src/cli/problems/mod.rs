//! One adapter a problem: its arguments, and its instances as the verbs see them.

mod graph_input;
mod keypad;
mod queens;

pub(crate) use keypad::Keypad;
pub(crate) use queens::Queens;
