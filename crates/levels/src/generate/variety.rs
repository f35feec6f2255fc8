//! What a set refuses for the sake of its variety. It looks at puzzles in index order, and only at
//! those that it admitted, so that a resumed or a merged run refuses the same ones.

use rustc_hash::{FxHashMap, FxHashSet};
use tilefall_model::mayan::Outline;
use tilefall_model::{Certificate, Id};

/// No outline gets more than one puzzle in so many, once it has had two.
const PUZZLES_PER_OUTLINE: u64 = 20;
/// After so many candidates without a puzzle, the cap on outlines doubles rather than let the order fail.
pub(super) const STALL: u64 = 2000;

/// The most puzzles of one outline in a set of so many.
pub(super) fn outline_cap(puzzles: u64) -> u64 {
    (puzzles / PUZZLES_PER_OUTLINE).max(2)
}

/// What counts as a repeat.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Repeats {
    /// Nothing: a later slice cannot know what the earlier ones will have admitted.
    LeftToMerge,
    #[default]
    Board,
    Pile,
    PileOrCommonOutline,
}

/// What a puzzle is compared by.
pub struct Looks {
    id: Id,
    outline: Option<Outline>,
}

impl Repeats {
    /// `None` if outlines may repeat freely.
    pub(super) fn outline(self, puzzle: &Certificate) -> Option<Outline> {
        match puzzle {
            Certificate::Mayan(mayan) if self == Self::PileOrCommonOutline => {
                Some(Outline::of(mayan.puzzle.board()).either_way())
            }
            _ => None,
        }
    }

    pub fn looks(self, puzzle: &Certificate) -> Looks {
        Looks {
            id: if self == Self::Board { puzzle.board_id() } else { puzzle.pile_id() },
            outline: self.outline(puzzle),
        }
    }
}

#[derive(Default)]
pub struct Variety {
    pub repeats: Repeats,
    seen: FxHashSet<Id>,
    outlines: FxHashMap<Outline, u64>,
    pub puzzles: u64,
    /// How often the cap on outlines has doubled.
    doublings: u32,
    /// The candidate after the latest puzzle.
    stalled_since: Option<u64>,
}

impl Variety {
    pub fn new(repeats: Repeats) -> Self {
        Self { repeats, ..Self::default() }
    }

    fn is_common(&self, looks: &Looks) -> bool {
        let cap = outline_cap(self.puzzles + 1) << self.doublings;
        looks
            .outline
            .as_ref()
            .and_then(|it| self.outlines.get(it))
            .is_some_and(|&count| count >= cap)
    }

    fn is_stalled(&self, index: u64) -> bool {
        self.stalled_since.is_some_and(|since| index >= since + STALL)
    }

    /// Adds the puzzle of candidate `index` unless it is a repeat, and returns whether it did.
    pub fn admit(&mut self, looks: Looks, index: u64) -> bool {
        let is_repeat =
            self.seen.contains(&looks.id) || self.is_common(&looks) && !self.is_stalled(index);
        let is_admitted = !is_repeat || self.repeats == Repeats::LeftToMerge;
        if is_admitted {
            self.add(looks, index);
        }
        is_admitted
    }

    /// Adds a puzzle that is in the set already.
    pub fn add(&mut self, looks: Looks, index: u64) {
        self.doublings += u32::from(self.is_common(&looks) && self.is_stalled(index));
        self.stalled_since = Some(index + 1);
        self.seen.insert(looks.id);
        looks
            .outline
            .into_iter()
            .for_each(|outline| *self.outlines.entry(outline).or_default() += 1);
        self.puzzles += 1;
    }
}
