//! The command from outside, one module a topic. They share one binary, which keeps the build short.

mod support;

mod color;
mod counting;
mod cover;
mod keypad;
mod queens;
