//! Levels and sets of them: making, certifying, measuring and selecting.

#![forbid(unsafe_code)]

pub mod certify;
pub mod generate;
pub mod glance;
pub mod options;
pub mod report;
pub mod stars;
