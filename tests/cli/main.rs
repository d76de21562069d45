//! The command from outside, one module a topic. They share one binary, which keeps the build short.

mod support;

mod budgets;
mod color;
mod compare;
mod completion;
mod counting;
mod cover;
mod docs;
mod every_pair;
mod experiments;
mod hamilton;
mod keypad;
mod library;
mod long_runs;
mod minizinc;
mod model;
mod npy;
mod outputs;
mod pieces;
mod planning;
mod policies;
#[cfg(unix)]
mod programs;
mod quality;
mod queens;
mod report;
#[cfg(unix)]
mod series;
mod slurm;
mod stored;
mod subset;
mod textbook;
mod typical;
#[cfg(unix)]
mod watch;
