//! What a move asks of the player, in the players' own words.

use tilefall_model::mayan::{Board, Move, STONE};

use crate::engine::mayan::{Cells, Layout, Pair, Position, with_layout};

/// The themes, in the order of [`Turn::themes`].
pub const THEMES: [&str; 15] = [
    "push",
    "swap",
    "fall",
    "cascade",
    "setup",
    "restraint",
    "upward",
    "pull",
    "drop",
    "bridge",
    "stone",
    "cross",
    "five",
    "double",
    "chain",
];
const LONG_DROP: u32 = 3;
const LONG_CHAIN: usize = 4;

/// Some of [`THEMES`], a bit each.
pub type Themes = u16;

pub fn theme_names(themes: Themes) -> impl Iterator<Item = &'static str> {
    THEMES
        .into_iter()
        .enumerate()
        .filter(move |(bit, _)| themes >> bit & 1 == 1)
        .map(|(_, name)| name)
}

/// The themes of one sequence of legal moves.
pub fn themes_of(board: &Board, moves: &[Move]) -> Themes {
    fn along<L: Layout>(mut before: Position<L>, moves: &[Move]) -> Themes {
        let mut themes = 0;
        for pair in moves.iter().map(|&step| Pair::of::<L>(step)) {
            themes |= Turn { before, pair }.themes();
            before = before.play(pair);
        }
        themes
    }
    with_layout!(board, layout => along(Position::new(layout, board), moves))
}

/// A move on a board.
#[derive(Clone, Copy)]
pub(super) struct Turn<L: Layout> {
    pub(super) before: Position<L>,
    pub(super) pair: Pair,
}

impl<L: Layout> Turn<L> {
    pub(super) fn themes(self) -> Themes {
        let contents = &self.before.describe(self.pair)[1..];
        let (stages, fall) = (self.stages().count(), self.before.fall(self.pair));
        let has: [bool; THEMES.len()] = [
            contents.contains(&0),
            !contents.contains(&0),
            fall > 0,
            stages >= 2,
            stages == 0,
            stages == 0 && self.before.matching_moves() > 0,
            self.pair.is_upward,
            self.before.pulls_out(self.pair),
            fall >= LONG_DROP,
            self.before.bridges(self.pair),
            contents.contains(&STONE),
            self.stages().any(Position::has_cross),
            self.stages().any(Position::has_five),
            self.stages().any(removes_two_colors),
            stages >= LONG_CHAIN,
        ];
        has.iter().rev().fold(0, |themes, &has| themes << 1 | Themes::from(has))
    }

    /// The board at each stage of the cascade, before its runs go.
    fn stages(self) -> impl Iterator<Item = Position<L>> {
        let boards = std::iter::successors(Some(self.before.shift(self.pair)), |board| {
            Some(board.remove(board.runs()))
        });
        boards.take_while(|board| !board.runs().is_empty())
    }
}

fn removes_two_colors<L: Layout>(stage: Position<L>) -> bool {
    stage.color_counts(stage.runs()).iter().filter(|&&count| count > 0).count() >= 2
}
