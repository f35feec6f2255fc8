//! A grid that is being edited, and what keeps it from being a puzzle.

use tilefall_model::mayan::{Grid, MAX_COLORS, MAX_HEIGHT, MAX_WIDTH, STONE};

/// A cell, what the draft has there, and what it is to hold; 0 is nothing.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) old: u8,
    pub(super) new: u8,
}

const STRIDE: usize = MAX_HEIGHT;
const FLOOR: u128 = ((1 << (STRIDE * MAX_WIDTH)) - 1) / ((1 << STRIDE) - 1);

fn bit(x: usize, y: usize) -> u128 {
    1 << (STRIDE * x + y)
}

impl Edit {
    fn bit(self) -> u128 {
        bit(self.x.into(), self.y.into())
    }

    pub(super) fn reversed(self) -> Self {
        Self { old: self.new, new: self.old, ..self }
    }

    pub(super) fn shares_cell(self, other: Self) -> bool {
        (self.x, self.y) == (other.x, other.y)
    }
}

/// Why a grid is no puzzle.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// Empty cells under something, and what lies right on them.
    Gaps(u128),
    Runs(u128),
    /// A colour has one or two blocks, or the stones are not as many as in the draft.
    Count(u8),
}

impl Fault {
    pub(super) fn may_end_with(self, edit: Edit) -> bool {
        match self {
            Self::Gaps(cells) => cells & edit.bit() != 0 && (edit.old == 0 || edit.new == 0),
            Self::Runs(cells) => cells & edit.bit() != 0,
            Self::Count(content) => edit.old == content || edit.new == content,
        }
    }
}

pub(super) struct Sketch {
    pub(super) grid: Grid,
    /// By content, a bit for each cell that has it.
    cells: [u128; 16],
    counts: [u8; 16],
    /// Those of the draft.
    first_counts: [u8; 16],
}

impl Sketch {
    pub(super) fn new(grid: Grid) -> Self {
        let (mut cells, mut counts) = ([0; 16], [0; 16]);
        for (x, column) in grid.iter().enumerate() {
            for (y, &content) in column.iter().enumerate() {
                cells[usize::from(content)] |= bit(x, y);
                counts[usize::from(content)] += 1;
            }
        }
        Self { grid, cells, counts, first_counts: counts }
    }

    pub(super) fn has(&self, content: u8) -> bool {
        self.counts[usize::from(content)] > 0
    }

    /// The lower, the likelier it is to be a puzzle. Most runs have three blocks, so a colour whose
    /// count is no multiple of three seldom goes, and an added block seldom finds its run.
    pub(super) fn doubt(&self) -> usize {
        let uneven = self.counts[1..=MAX_COLORS].iter().filter(|&&count| count % 3 != 0).count();
        let added = usize::from(self.first_counts[0].saturating_sub(self.counts[0]));
        if uneven == 0 { 0 } else { uneven + added }
    }

    /// Whether the edit's cell is still as in the draft, and has something to stand on.
    pub(super) fn admits(&self, edit: Edit) -> bool {
        let (column, y) = (&self.grid[usize::from(edit.x)], usize::from(edit.y));
        column[y] == edit.old && (y == 0 || column[y - 1] != 0 || edit.new == 0)
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        let (old, new) = (usize::from(edit.old), usize::from(edit.new));
        self.grid[usize::from(edit.x)][usize::from(edit.y)] = edit.new;
        self.cells[old] ^= edit.bit();
        self.cells[new] ^= edit.bit();
        self.counts[old] -= 1;
        self.counts[new] += 1;
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        let gaps = self.cells[0] & !self.cells[0] >> 1 & (FLOOR * ((1 << (STRIDE - 1)) - 1));
        if gaps != 0 {
            return Some(Fault::Gaps(gaps | gaps << 1));
        }
        let mut runs = 0;
        for color in (1..=MAX_COLORS).filter(|&color| self.counts[color] > 0) {
            if self.counts[color] < 3 {
                return Some(Fault::Count(color as u8));
            }
            let cells = self.cells[color];
            let up = cells & cells >> 1 & cells >> 2 & (FLOOR * ((1 << (STRIDE - 2)) - 1));
            let across = cells & cells >> STRIDE & cells >> (2 * STRIDE);
            runs |= up | up << 1 | up << 2 | across | across << STRIDE | across << (2 * STRIDE);
        }
        let has_its_stones =
            self.counts[usize::from(STONE)] == self.first_counts[usize::from(STONE)];
        (runs != 0)
            .then_some(Fault::Runs(runs))
            .or((!has_its_stones).then_some(Fault::Count(STONE)))
    }
}
