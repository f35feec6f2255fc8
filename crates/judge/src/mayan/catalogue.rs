//! The Mayan mutants: each fault at one place or value, in every move or in just one.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use tilefall_faults::mayan::{Act, Axis, Fault, Run, Sequel};
use tilefall_model::mayan::{HEIGHT, MAX_COLORS, Move, WIDTH};

use crate::mutants::{BROAD, MIDDLING, NARROW};

pub(crate) const CONTEST_MOVES: usize = 5;

/// A move's place in an answer, from 1.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) number: usize,
    pub(super) of: usize,
    pub(super) next: Option<Move>,
}

impl Turn {
    /// The first of `moves`, with which an answer of `of` moves ends.
    pub(super) fn starting(moves: &[Move], of: usize) -> Self {
        Self { number: of + 1 - moves.len(), of, next: moves.get(1).copied() }
    }
}

/// The moves in which a mutant is wrong. Programs often treat the last one or two apart, for speed.
#[derive(Clone, Copy)]
pub(super) enum When {
    Always,
    InTurn(usize),
    WithMovesLeft(usize),
}

const LAST: When = When::WithMovesLeft(1);

impl When {
    pub(super) fn covers(self, turn: Turn) -> bool {
        match self {
            Self::Always => true,
            Self::InTurn(number) => turn.number == number,
            Self::WithMovesLeft(left) => turn.number + left == turn.of + 1,
        }
    }
}

pub(super) static MUTANTS: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);

/// The mutants by their numbers. Those of one fault stand together.
#[derive(Default)]
pub(super) struct Catalogue {
    pub(super) all: Vec<(Fault, When)>,
    weights: Vec<u64>,
    numbers: FxHashMap<Fault, Range<usize>>,
}

impl Catalogue {
    fn new() -> Self {
        let mut catalogue = Self::default();
        for (fault, weight) in faults().0 {
            let first = catalogue.all.len();
            // To be wrong at one cell in every move is likelier than to be so in just one.
            let always = (When::Always, weight.max(2 * NARROW));
            for (when, weight) in [always].into_iter().chain(by_depth(fault)) {
                catalogue.all.push((fault, when));
                catalogue.weights.push(weight);
            }
            catalogue.numbers.insert(fault, first..catalogue.all.len());
        }
        catalogue
    }

    pub(super) fn weights(&self) -> &[u64] {
        &self.weights
    }

    /// The numbers of the mutants that have this fault in this turn.
    pub(super) fn striking(&self, fault: Fault, turn: Turn) -> impl Iterator<Item = usize> {
        let numbers = self.numbers.get(&fault).cloned().unwrap_or_default();
        numbers.filter(move |&number| self.all[number].1.covers(turn))
    }
}

/// The single moves in which a fault is a mutant too, with its weight there. Every fault of a move
/// is one in the last move, and those at the walls and the floor are at every depth.
fn by_depth(fault: Fault) -> Vec<(When, u64)> {
    use Fault::*;
    let in_turns = |last| (1..=last).map(When::InTurn).chain([When::WithMovesLeft(2)]);
    match fault {
        // A wasted move is never the last.
        Skips(Act::Idle) => return in_turns(CONTEST_MOVES - 1).map(|it| (it, BROAD)).collect(),
        Skips(_) => return in_turns(CONTEST_MOVES).chain([LAST]).map(|it| (it, BROAD)).collect(),
        SkipsInColumn(Act::Idle, _) | SkipsInRow(Act::Idle, _) => return Vec::new(),
        // It is told of the earlier move, so the second of these is about the last.
        SkipsSequel(_) => return vec![(When::InTurn(1), BROAD), (When::WithMovesLeft(2), BROAD)],
        _ => {}
    }
    let is_wall = |x| x == 0 || x + 1 == WIDTH;
    let is_at_edge = match fault {
        SkipsInColumn(Act::DragLeft, x) => is_wall(x) || is_wall(x - 1),
        SkipsInColumn(_, x) => is_wall(x) || is_wall(x + 1),
        MissesAlong(Axis::Column, x) | NoFallInColumn(x) => is_wall(x),
        MissesFrom(Axis::Row, x) => is_wall(x) || is_wall(x + 2),
        SkipsInRow(_, y) | MissesAlong(Axis::Row, y) => y == 0,
        _ => false,
    };
    let in_last = match fault {
        SkipsInColumn(..) | LooksOnlyAtMove => Some(BROAD),
        _ if is_at_edge => Some(BROAD),
        SkipsInRow(..)
        | LooksOnlyBelow(_)
        | MissesAlong(..)
        | MissesAlongInCascade(..)
        | MissesFrom(..)
        | MissesLength(..)
        | NoFallInColumn(_)
        | NoFallFromRow(_)
        | ShortDrop { .. }
        | ShortFall { .. }
        | StopsAfterStage(_)
        | StopsIfAllInColumn(_) => Some(MIDDLING),
        SkipsAt(..) | SkipsLanding(..) | MissesThree(_) | SparesCell(..) | NoFallAt(..) => {
            Some(NARROW)
        }
        _ => None,
    };
    let others = in_turns(CONTEST_MOVES).filter(|_| is_at_edge).map(|when| (when, MIDDLING / 2));
    others.chain(in_last.map(|weight| (LAST, weight))).collect()
}

/// Faults with their weights.
struct Faults(Vec<(Fault, u64)>);

impl Faults {
    fn add(&mut self, weight: u64, faults: impl IntoIterator<Item = Fault>) {
        self.0.extend(faults.into_iter().map(|fault| (fault, weight)));
    }
}

/// A run forms from pieces of at most two, and a column has no room for three of those and their gaps.
const LONGEST_RUN: usize = 5;
/// Longer cascades are too rare for a program to depend on.
const MOST_STAGES: usize = 6;

fn faults() -> Faults {
    use Fault::*;
    let mut all = Faults(Vec::new());
    let cells = || (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
    let (turns, colors) = (1..=CONTEST_MOVES, 1..=MAX_COLORS as u8);
    all.add(
        BROAD,
        turns.flat_map(|turn| [FailsForMoves(turn), MissesInTurn(turn), StopsInTurn(turn)]),
    );
    for color in colors {
        all.add(BROAD, [MissesColor(color)]);
        // Off by one, or only the first digit of 10.
        let is_likely = |other| other + 1 == color || (color, other) == (10, 1);
        (1..color).for_each(|other| {
            all.add(if is_likely(other) { BROAD } else { NARROW }, [ReadsColorAs(color, other)])
        });
    }
    for (act, columns) in
        [(Act::Swap, 0..WIDTH - 1), (Act::DragRight, 0..WIDTH - 1), (Act::DragLeft, 1..WIDTH)]
    {
        for (x, y) in cells().filter(|(x, _)| columns.contains(x)) {
            let is_at_edge = x == columns.start || x + 1 == columns.end;
            all.add(if is_at_edge { MIDDLING } else { NARROW }, [SkipsAt(act, x, y)]);
        }
        all.add(BROAD, columns.map(|x| SkipsInColumn(act, x)));
        all.add(BROAD, (0..HEIGHT).map(|y| SkipsInRow(act, y)));
        all.add(BROAD, [Skips(act)]);
        all.add(BROAD, (0..HEIGHT).filter(|_| act != Act::Swap).map(|y| SkipsLanding(act, y)));
    }
    all.add(BROAD, [Skips(Act::Idle), SkipsInRow(Act::Idle, 0), SkipsInColumn(Act::Idle, 0)]);
    all.add(2 * MIDDLING, (1..HEIGHT).map(|y| SkipsInRow(Act::Idle, y)));
    all.add(2 * MIDDLING, (1..WIDTH - 1).map(|x| SkipsInColumn(Act::Idle, x)));
    let sequels =
        [Sequel::SameCell, Sequel::SameColumns, Sequel::FurtherLeft, Sequel::FurtherRight];
    all.add(BROAD, sequels.map(SkipsSequel));
    all.add(BROAD, [LooksOnlyAtMove, Wraps(Axis::Row), Wraps(Axis::Column)]);
    all.add(MIDDLING, (1..HEIGHT).map(LooksOnlyBelow));
    for (axis, lines, room) in [(Axis::Row, HEIGHT, WIDTH), (Axis::Column, WIDTH, HEIGHT)] {
        all.add(BROAD, (0..lines).map(|number| MissesAlong(axis, number)));
        // Nothing falls into the top row.
        all.add(BROAD, (0..lines.min(HEIGHT - 1)).map(|number| MissesAlongInCascade(axis, number)));
        all.add(BROAD, (0..=room - 3).map(|start| MissesFrom(axis, start)));
        for length in 3..=LONGEST_RUN {
            let fits =
                |&(x, y): &(usize, usize)| length + if axis == Axis::Row { x } else { y } <= room;
            let runs = || cells().filter(fits).map(|(x, y)| Run { x, y, axis, length });
            all.add(BROAD, [MissesLength(axis, length)]);
            all.add(NARROW, runs().map(MissesRun));
            all.add(MIDDLING, runs().filter(|_| length == 3).map(MissesThree));
        }
    }
    all.add(
        NARROW,
        cells().flat_map(|(x, y)| {
            [MissesCrossAt(x, y), SparesCell(x, y), LosesTopBlock { x, height: y + 1 }]
        }),
    );
    all.add(
        NARROW,
        cells()
            .filter(|&(_, y)| y > 0)
            .flat_map(|(x, y)| [NoFallAt(x, y), ShortFallInColumn { x, rows: y }]),
    );
    all.add(
        BROAD,
        (1..HEIGHT).flat_map(|rows| [NoFallFromRow(rows), ShortDrop { rows }, ShortFall { rows }]),
    );
    all.add(
        BROAD,
        (0..WIDTH).flat_map(|x| [NoFallInColumn(x), StopsIfAllInColumn(x), OverlooksColumn(x)]),
    );
    all.add(BROAD, (1..HEIGHT - 1).flat_map(|y| [StopsIfAllFromRow(y), StopsIfAllUpToRow(y)]));
    all.add(BROAD, (1..=MOST_STAGES).map(StopsAfterStage));
    all
}
