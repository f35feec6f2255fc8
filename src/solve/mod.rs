//! Search on top of the engine.

pub mod mayan;
pub mod same;
