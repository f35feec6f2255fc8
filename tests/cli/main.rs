//! The commands, run as a user runs them.
#![cfg(feature = "cli")]

mod answers;
mod contest;
mod generate;
mod inputs;
#[cfg(unix)]
mod manual;
mod outputs;
mod par;
mod report;
mod slices;
#[cfg(unix)]
mod stress;
mod support;
mod verify;
mod view;
