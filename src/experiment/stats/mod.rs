//! Statistics that respect cut runs: a run that a limit ended is known only to cost more.

mod growth;
mod intervals;
mod paired;
mod ranks;
mod sample;

pub(crate) use growth::Growth;
pub(crate) use intervals::Rate;
pub(crate) use paired::Paired;
pub(crate) use ranks::{Ranks, Standing};
pub(crate) use sample::{Cost, Cutoff, Quantile, Sample};
