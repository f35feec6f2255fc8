//! The boards that differ from a draft in so many cells, in a fixed order.

use rustc_hash::FxHashSet;
use tilefall_model::Dice;
use tilefall_model::mayan::{Board, Grid, MAX_COLORS, STONE, Variant};

use super::draft::Draft;
use super::sketch::{Edit, Sketch};

/// Changes of more cells are too many to list, and are drawn.
const MOST_LISTED_CELLS: usize = 2;
const DRAWS_PER_BOARD: usize = 4;

/// It yields `None` for a try that made no new board, so that its caller can look at the clock.
pub(super) struct Neighbours {
    variant: Variant,
    start: Sketch,
    pub(super) cells: usize,
    edits: Vec<Edit>,
    /// The changes yet to try, as places in `edits`. The last list holds the rearrangements.
    listed: Vec<Vec<[u16; 2]>>,
    seen: FxHashSet<Grid>,
    dice: Dice,
    boards_left: usize,
    draws_left: usize,
}

impl Neighbours {
    /// Up to `most` boards that differ from the settled draft in exactly so many cells.
    pub(super) fn new(draft: &Draft, cells: usize, most: usize) -> Self {
        let start = Sketch::new(draft.settled());
        let edits = edits(draft, &start, cells);
        Self {
            variant: draft.variant,
            listed: list(&edits, cells),
            seen: FxHashSet::default(),
            dice: Dice::new(0, cells as u64),
            boards_left: most,
            draws_left: if cells > MOST_LISTED_CELLS { DRAWS_PER_BOARD * most } else { 0 },
            start,
            cells,
            edits,
        }
    }

    fn next_listed(&mut self) -> Option<Sketch> {
        while self.listed.pop_if(|changes| changes.is_empty()).is_some() {}
        let changes = self.listed.last_mut()?;
        let change = changes.swap_remove(self.dice.below(changes.len()));
        let mut sketch = self.start.clone();
        change[..self.cells].iter().for_each(|&at| sketch.apply(self.edits[usize::from(at)]));
        Some(sketch)
    }

    /// Each edit goes to a fault if there is one. Otherwise it most often puts back what the edit
    /// before took away, so that the blocks are only rearranged.
    fn draw(&mut self) -> Option<Sketch> {
        let (mut sketch, mut taken) = (self.start.clone(), None);
        for _ in 0..self.cells {
            let (fault, wanted) = (sketch.fault(), taken.filter(|_| self.dice.chance(3, 4)));
            let suits = |&edit: &Edit| match fault {
                Some(fault) => fault.may_end_with(edit),
                None => wanted.is_none_or(|wanted| edit.new == wanted),
            };
            let draws = self.edits.iter().map(|_| self.edits[self.dice.below(self.edits.len())]);
            let edit = draws.filter(suits).find(|&edit| sketch.admits(edit))?;
            sketch.apply(edit);
            taken = Some(edit.old);
        }
        self.seen.insert(sketch.grid).then_some(sketch)
    }
}

impl Iterator for Neighbours {
    type Item = Option<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.boards_left == 0 {
            return None;
        }
        let sketch = if self.cells <= MOST_LISTED_CELLS {
            Some(self.next_listed()?)
        } else {
            self.draws_left = self.draws_left.checked_sub(1)?;
            self.draw()
        };
        let sound = sketch.filter(|sketch| sketch.fault().is_none());
        self.boards_left -= usize::from(sound.is_some());
        Some(sound.map(|sketch| Board::from_resting(self.variant, sketch.grid)))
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
