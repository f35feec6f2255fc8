//! The commands, run as a user runs them.
#![cfg(feature = "cli")]

mod answers;
mod claims;
#[cfg(unix)]
mod class;
mod conditions;
#[cfg(target_os = "linux")]
mod confinement;
mod contest;
mod crafted;
#[cfg(unix)]
mod fuzz;
mod generate;
#[cfg(unix)]
mod grade;
mod inputs;
mod levels;
mod locks;
mod looks;
#[cfg(unix)]
mod manual;
mod outputs;
mod own_fields;
mod packages;
mod pages;
mod par;
mod plans;
mod playtest;
mod report;
mod rising;
mod same_levels;
mod scoring;
mod slices;
mod stored;
#[cfg(unix)]
mod stress;
mod studio;
mod support;
mod titles;
mod variants;
mod verify;
mod view;
