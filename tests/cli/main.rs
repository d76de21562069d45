//! The command from outside, one module a topic. They share one binary, which keeps the build short.

mod support;

mod counting;
mod keypad;
mod cover;
mod queens;
