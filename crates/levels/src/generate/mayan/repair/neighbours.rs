//! The boards that differ from a draft in so many cells, the likeliest puzzles first.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use tilefall_model::mayan::{Board, Grid, MAX_COLORS, STONE, Variant};
use tilefall_model::{Dice, sort};

use super::draft::Draft;
use super::sketch::{Edit, Sketch};

/// Changes of more cells are too many to list, and are drawn.
const MOST_LISTED_CELLS: usize = 2;
/// Only the likeliest of the drawn boards are worth a proof.
const DRAWS_PER_BOARD: usize = 6;
const MOST_DOUBT: usize = 5;

/// It yields `None` for a try that made no new board, so that its caller can look at the clock.
pub(super) struct Neighbours {
    variant: Variant,
    /// The draft with the last try's edits, which are `applied`.
    sketch: Sketch,
    applied: Vec<usize>,
    pub(super) cells: usize,
    edits: Vec<Edit>,
    /// Places in `edits`: all of them, and by the content that they give.
    all: Vec<usize>,
    giving: [Vec<usize>; 16],
    /// The changes yet to try. The last list holds the rearrangements.
    listed: Vec<Vec<[u16; 2]>>,
    seen: FxHashSet<u128>,
    /// By their doubt, the boards that wait until all have been made.
    doubtful: [VecDeque<Grid>; MOST_DOUBT],
    dice: Dice,
    boards_left: usize,
    draws_left: usize,
}

impl Neighbours {
    /// Boards that differ from the settled draft in exactly so many cells: up to `most` listed ones,
    /// or a third as many drawn ones.
    pub(super) fn new(draft: &Draft, cells: usize, most: usize) -> Self {
        let start = Sketch::new(draft.settled());
        let edits = edits(draft, &start, cells);
        let mut giving: [Vec<usize>; 16] = Default::default();
        edits.iter().enumerate().for_each(|(at, edit)| giving[usize::from(edit.new)].push(at));
        let most = if cells > MOST_LISTED_CELLS { most / 3 } else { most };
        Self {
            variant: draft.variant,
            listed: list(&edits, cells),
            seen: FxHashSet::default(),
            doubtful: Default::default(),
            dice: Dice::new(0, cells as u64),
            boards_left: most,
            draws_left: if cells > MOST_LISTED_CELLS { DRAWS_PER_BOARD * most } else { 0 },
            sketch: start,
            applied: Vec::new(),
            all: (0..edits.len()).collect(),
            giving,
            cells,
            edits,
        }
    }

    fn hand_over(&mut self, grid: Grid) -> Board {
        self.boards_left -= 1;
        Board::from_resting(self.variant, grid)
    }

    /// Ends the list after so many more boards, unless it ends sooner.
    pub(super) fn cut_to(&mut self, boards: usize) {
        self.boards_left = self.boards_left.min(boards);
        self.draws_left = self.draws_left.min(DRAWS_PER_BOARD * boards);
    }

    fn apply(&mut self, at: usize) {
        self.sketch.apply(self.edits[at]);
        self.applied.push(at);
    }

    fn apply_listed(&mut self) -> Option<()> {
        while self.listed.pop_if(|changes| changes.is_empty()).is_some() {}
        let changes = self.listed.last_mut()?;
        let change = changes.swap_remove(self.dice.below(changes.len()));
        change[..self.cells].iter().for_each(|&at| self.apply(at.into()));
        Some(())
    }

    /// Each edit goes to a fault if there is one. Otherwise it most often puts back what the edit
    /// before took away, so that the blocks are only rearranged.
    fn apply_drawn(&mut self) -> Option<()> {
        for _ in 0..self.cells {
            let (fault, last) = (self.sketch.fault(), self.applied.last());
            let among = match last.filter(|_| fault.is_none() && self.dice.chance(3, 4)) {
                Some(&last) => &self.giving[usize::from(self.edits[last].old)],
                None => &self.all,
            };
            let mut draws = among.iter().map(|_| among[self.dice.below(among.len())]);
            let at = draws.find(|&at| {
                let edit = self.edits[at];
                fault.is_none_or(|fault| fault.may_end_with(edit)) && self.sketch.admits(edit)
            })?;
            self.apply(at);
        }
        Some(())
    }

    /// Whether these edits were not drawn before.
    fn are_new(&mut self) -> bool {
        sort::by(&mut self.applied, Ord::cmp);
        self.seen.insert(self.applied.iter().fold(0, |all, &at| all << 16 | at as u128))
    }
}

impl Iterator for Neighbours {
    type Item = Option<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.boards_left == 0 {
            return None;
        }
        for at in self.applied.drain(..) {
            self.sketch.apply(self.edits[at].reversed());
        }
        let is_sound = if self.draws_left > 0 {
            self.draws_left -= 1;
            self.apply_drawn().is_some() && self.sketch.fault().is_none() && self.are_new()
        } else if self.apply_listed().is_some() {
            self.sketch.fault().is_none()
        } else {
            let grid = self.doubtful.iter_mut().find_map(VecDeque::pop_front)?;
            return Some(Some(self.hand_over(grid)));
        };
        if !is_sound {
            return Some(None);
        }
        match self.sketch.doubt().min(MOST_DOUBT) {
            0 => return Some(Some(self.hand_over(self.sketch.grid))),
            doubt if self.doubtful[doubt - 1].len() < self.boards_left => {
                self.doubtful[doubt - 1].push_back(self.sketch.grid);
            }
            _ => {}
        }
        Some(None)
    }
}

/// Each change of an unlocked cell to a content that the draft has, as far as so many changes can
/// reach. A draft with fewer than two colours may get new ones.
fn edits(draft: &Draft, start: &Sketch, cells: usize) -> Vec<Edit> {
    let (mut contents, unused): (Vec<u8>, Vec<u8>) =
        (1..=MAX_COLORS as u8).partition(|&color| start.has(color));
    contents.extend(unused.into_iter().take(2usize.saturating_sub(contents.len())));
    contents.extend([0].into_iter().chain(start.has(STONE).then_some(STONE)));
    let mut edits = Vec::new();
    for (x, y) in draft.variant.places().filter(|place| !draft.locked.contains(place)) {
        let column = &start.grid[x];
        let height = column.iter().rposition(|&content| content != 0).map_or(0, |top| top + 1);
        let is_in_reach = |&&new: &&u8| {
            new != column[y] && y < height + cells.min(3) && (new != 0 || y + cells >= height)
        };
        let edit = |&new| Edit { x: x as u8, y: y as u8, old: column[y], new };
        edits.extend(contents.iter().filter(is_in_reach).map(edit));
    }
    edits
}

fn list(edits: &[Edit], cells: usize) -> Vec<Vec<[u16; 2]>> {
    let mut lists = vec![Vec::new(); 2];
    match cells {
        0 => lists[0].push([0; 2]),
        1 => lists[0].extend((0..edits.len() as u16).map(|at| [at; 2])),
        2 => {
            for (second_at, second) in (0..).zip(edits) {
                let earlier = (0..).zip(edits).take_while(|(_, first)| !first.shares_cell(*second));
                for (first_at, first) in earlier {
                    let rearranges = (first.old, first.new) == (second.new, second.old);
                    lists[usize::from(rearranges)].push([first_at, second_at]);
                }
            }
        }
        _ => {}
    }
    lists
}
