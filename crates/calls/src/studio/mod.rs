//! The calls that only the studio makes. The packages leave them out.

use crate::Call;

pub const CALLS: &[Call] = &[];
