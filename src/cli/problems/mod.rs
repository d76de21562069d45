//! One adapter a problem: its arguments, and its instances as the verbs see them.

mod queens;

pub(crate) use queens::Queens;
