//! The catalogue of faulty Mayan solvers.

use tilefall_faults::mayan::{Axis, Fault, Length, Order};
use tilefall_model::mayan::HEIGHT;

pub(super) const TOP_ROW: Fault = Fault::MissesAlong(Axis::Row, HEIGHT - 1);

/// What is a fault under some rules is right under others. Those with no witness are left out.
pub(super) const FAULTS: &[(&str, Fault)] = &[
    // These two come first, so that a second fault is laid over them.
    ("follows the editorial (fewer moves, no equal swaps, left first)", Fault::FollowsEditorial),
    ("follows the contest (exactly n moves, equal swaps, right first)", Fault::FollowsContest),
    ("wants exactly n moves", Fault::Length(Length::Exact)),
    ("accepts fewer than n moves", Fault::Length(Length::AtMost)),
    ("prints the shortest solution", Fault::Length(Length::Shortest)),
    ("never swaps equal colours", Fault::MostEqualSwaps(0)),
    ("swaps equal colours at most once", Fault::MostEqualSwaps(1)),
    ("swaps equal colours", Fault::MostEqualSwaps(usize::MAX)),
    ("tries left before right", Fault::Order(Order::LeftFirst)),
    ("tries right before left", Fault::Order(Order::RightFirst)),
    ("orders moves by column pair", Fault::Order(Order::ByColumnPair)),
    ("orders moves by row first", Fault::Order(Order::ByRow)),
    ("never drags left", Fault::NeverLeft),
    ("never moves in the top row", Fault::NoTopRowMove),
    ("never repeats the move before", Fault::NeverSwapsBack),
    ("skips boards seen at another depth", Fault::VisitsOnce),
    ("prunes colours whose count is not a multiple of three", Fault::WantsMultiplesOfThree),
    ("cannot handle colour 10", Fault::NineColors),
    ("does not read the 0 after a column of seven", Fault::SkipsZeroAfterSeven),
    ("misses horizontal runs in the top row", TOP_ROW),
    ("misses vertical runs in the top row", Fault::MissesColumnsFromRow(HEIGHT - 3)),
    ("misses vertical runs in the top two rows", Fault::MissesColumnsFromRow(HEIGHT - 4)),
    ("misses crosses by clearing rows first", Fault::ClearsAsItScans(Some(Axis::Row))),
    ("misses crosses by clearing columns first", Fault::ClearsAsItScans(Some(Axis::Column))),
    ("misses crosses by clearing as it scans", Fault::ClearsAsItScans(None)),
    ("lets blocks fall after each single run", Fault::FallsAfterEachRun),
    ("clears only three of a longer row", Fault::OnlyThree(Axis::Row)),
    ("clears only three of a longer column", Fault::OnlyThree(Axis::Column)),
    ("has no cascade", Fault::StopsAfterStage(1)),
    ("stops a cascade after three stages", Fault::StopsAfterStage(3)),
    ("clears in mid-fall, before a dragged block drops", Fault::ClearsBeforeFalling),
    ("clears in mid-fall, after each row of a fall", Fault::ClearsAfterEachRowOfFall),
    ("clears in mid-fall, after each column", Fault::ClearsAfterEachColumn),
    ("lets blocks fall only one row", Fault::FallsOneRow),
];

/// The smallest input found for each fault under each rule set, smallest first.
pub(super) const WITNESSES: &str = include_str!("witnesses.txt");
