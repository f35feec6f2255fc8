//! The layout of the bound tables, shared with the build script that fills them.

/// A tally is one colour's count in each column, in so many bits each.
pub(crate) const COUNT_BITS: usize = 3;
pub(crate) const TALLIES: usize = 1 << 15;
/// There is a table for 0 to this many moves, and a last one, without plans, for any more.
pub(crate) const PLANNED_MOVES: usize = 5;
/// An entry has a bit for each plan below this bit, and the distance from it up.
pub(crate) const DISTANCE_SHIFT: u32 = 56;
/// The distance of a colour that can never go.
pub(crate) const UNREACHABLE: u64 = 255;
