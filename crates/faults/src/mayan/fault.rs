use super::runs::{Axis, Run};

/// One way in which a Mayan program is wrong. Turns and stages count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fault {
    // Reading.
    FailsForMoves(usize),
    ReadsColorAs(u8, u8),
    LosesTopBlock { x: usize, height: usize },
    NineColors,
    SkipsZeroAfterSeven,
    // Searching.
    FollowsEditorial,
    FollowsContest,
    Length(Length),
    MostEqualSwaps(usize),
    Order(Order),
    NeverSwapsBack,
    VisitsOnce,
    WantsMultiplesOfThree,
    // Takes a board for cleared without looking at a column.
    OverlooksColumn(usize),
    // Never tries a move.
    NeverLeft,
    NoTopRowMove,
    Skips(Act),
    SkipsAt(Act, usize, usize),
    SkipsInColumn(Act, usize),
    SkipsInRow(Act, usize),
    SkipsLanding(Act, usize),
    SkipsSequel(Sequel),
    // Does not see a run, or three cells of one, or spares a block of one.
    MissesRun(Run),
    MissesThree(Run),
    MissesAlong(Axis, usize),
    MissesAlongInCascade(Axis, usize),
    MissesLength(Axis, usize),
    MissesFrom(Axis, usize),
    MissesColumnsFromRow(usize),
    MissesColor(u8),
    MissesInTurn(usize),
    MissesCrossAt(usize, usize),
    // Takes a move for a quiet one unless it makes a run at the cells that it touched, or below a row.
    LooksOnlyAtMove,
    LooksOnlyBelow(usize),
    SparesCell(usize, usize),
    OnlyThree(Axis),
    // Takes a cell that is in no run.
    ClearsCell(usize, usize),
    // Follows a line past its end, into the start of the next.
    Wraps(Axis),
    // Empties each run as soon as it is seen: those along one axis first, or else cell by cell.
    ClearsAsItScans(Option<Axis>),
    // Clears and falls in the wrong order.
    FallsAfterEachRun,
    ClearsBeforeFalling,
    ClearsAfterEachRowOfFall,
    ClearsAfterEachColumn,
    // Blocks stay where they are, or fall too few rows.
    NoFallInColumn(usize),
    NoFallFromRow(usize),
    NoFallAt(usize, usize),
    ShortDrop { rows: usize },
    ShortFall { rows: usize },
    ShortFallInColumn { x: usize, rows: usize },
    FallsOneRow,
    // Ends a cascade after a stage: by its number, or by where its changes were.
    StopsAfterStage(usize),
    StopsInTurn(usize),
    StopsIfAllFromRow(usize),
    StopsIfAllUpToRow(usize),
    StopsIfAllInColumn(usize),
}

impl Fault {
    /// Whether a program with this fault has `other` too.
    #[inline]
    pub(super) fn includes(self, other: Self) -> bool {
        match (self, other) {
            (Self::MissesColumnsFromRow(row), Self::MissesThree(three)) => {
                three.axis == Axis::Column && three.y >= row
            }
            (Self::ClearsAsItScans(_), Self::MissesCrossAt(..)) => true,
            _ => self == other,
        }
    }
}

/// What a move does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Act {
    Swap,
    /// A swap of one colour, which only spends a move.
    Idle,
    DragRight,
    DragLeft,
}

/// Where a move lies, seen from the one before. Programs prune by this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sequel {
    SameCell,
    /// Another cell of the same two columns.
    SameColumns,
    /// In neither of its columns.
    FurtherLeft,
    FurtherRight,
}

/// How many moves an answer has, for a given n.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Length {
    Exact,
    AtMost,
    Shortest,
}

/// The order in which moves are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Order {
    RightFirst,
    LeftFirst,
    ByColumnPair,
    ByRow,
}
