use tilefall_model::mayan::{MAX_COLORS, Puzzle, Variant, check_moves};
use tilefall_model::{Error, Result, Span, choices};

use super::crafted::Basis;
use super::ground::{Ground, Stocks};

choices! {
    /// Where candidate boards come from.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Strategy {
        /// Built from the empty board by undoing moves
        Backward (default) = "backward",
        /// Drawn at random; few large ones can be solved
        Random = "random",
    }
}

choices! {
    /// What the puzzles are like to play.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Style {
        /// Any board that meets the order
        Plain (default) = "plain",
        /// Mayan: a tidy pile, a tempting wrong move, few ideas and a large finale. Same Game: can be
        /// cleared, but not by greedy play
        Crafted = "crafted",
    }
}

/// Which Mayan puzzles to make. Each is certified for the length of its shortest solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MayanRecipe {
    /// The length of the shortest solution.
    pub moves: usize,
    /// The number of blocks; by default it suits `moves` and `colors`.
    pub blocks: Option<Span<usize>>,
    /// The number of colours; by default it suits `blocks`.
    pub colors: Option<Span<usize>>,
    /// Where boards come from.
    pub strategy: Strategy,
    /// The number of solutions.
    pub solutions: Option<Span<u64>>,
    /// The range of `difficulty_bits`. The backward strategy reaches it by local search.
    pub difficulty: Option<Span<f64>>,
    /// Makes the plan's count of puzzles rise evenly: through `difficulty` if that is given for
    /// plain puzzles of one length, and otherwise in `rating`.
    pub rising: bool,
    /// The size of the board, and whether it has upward swaps.
    pub variant: Variant,
    /// The number of stones; by default there is none.
    pub stones: Option<Span<usize>>,
    /// If given, the lengths run from `moves` to this.
    pub most_moves: Option<usize>,
    /// What the puzzles are like to play.
    pub style: Style,
    /// The heights of the columns of every puzzle. Fewer than the board has stand in its middle.
    pub outline: Option<Vec<usize>>,
    /// If there are any, the puzzles are near these piles; see [`MayanRecipe::like`].
    pub like: Vec<Puzzle>,
}

impl MayanRecipe {
    /// Classic puzzles of `moves` moves, with the defaults for everything else.
    pub fn new(moves: usize) -> Self {
        let strategy = Strategy::default();
        Self {
            moves,
            blocks: None,
            colors: None,
            strategy,
            solutions: None,
            difficulty: None,
            rising: false,
            variant: Variant::CLASSIC,
            stones: None,
            most_moves: None,
            style: Style::default(),
            outline: None,
            like: Vec::new(),
        }
    }

    /// New puzzles near these levels, of their variant and lengths. Fails if there is none.
    pub fn like(levels: Vec<Puzzle>) -> Result<Self> {
        let first = *levels.first().ok_or_else(|| Error::invalid("--like has no level"))?;
        let lengths = || levels.iter().map(Puzzle::moves);
        let (moves, most_moves) = (lengths().fold(first.moves(), usize::min), lengths().max());
        Ok(Self { most_moves, variant: first.board().variant(), like: levels, ..Self::new(moves) })
    }

    /// `None` for plain puzzles of any shape, which are built another way.
    pub(super) fn basis(&self) -> Result<Option<Basis>> {
        let (flag, basis) = match (&self.outline, &self.like[..]) {
            (None, []) if self.style == Style::Plain => return Ok(None),
            (None, []) => ("--style crafted", Basis::Free),
            (Some(heights), []) => ("--outline", Basis::outline(heights, self.variant)?),
            (_, levels) => ("--like", Basis::like(levels, self.variant)?),
        };
        let is_like = !self.like.is_empty();
        let conflicts = [
            (self.strategy == Strategy::Random, "--strategy random"),
            (!basis.is_free() && self.blocks.is_some(), "--blocks"),
            (is_like && self.stones.is_some(), "--stones"),
            (is_like && self.outline.is_some(), "--outline"),
        ];
        match conflicts.iter().find(|conflict| conflict.0) {
            Some((_, other)) => {
                Err(Error::Invalid(format!("{flag} shapes its own boards, and takes no {other}")))
            }
            None => Ok(Some(basis)),
        }
    }

    pub(super) fn stocks(&self, is_campaign: bool) -> Result<Stocks> {
        let (moves, ground) = (check_moves(self.moves)?, Ground::new(self.variant, self.stones)?);
        if !self.like.is_empty() {
            let colors = self.colors.map_or_else(|| Span::new(1, MAX_COLORS), Ok)?;
            let blocks = Span::new(3, self.variant.cells())?;
            return Stocks::new(ground, Some(blocks), Some(colors), blocks);
        }
        if let Some(heights) = &self.outline {
            let cells: usize = heights.iter().sum();
            let [fewest, most] = [ground.stones.max(), ground.stones.min()]
                .map(|stones| cells.saturating_sub(stones));
            if fewest < 3 {
                return Err(Error::invalid("--outline leaves room for fewer than three blocks"));
            }
            let blocks = Span::new(fewest, most.min(ground.room()))?;
            return Stocks::crafted(ground, Some(blocks), self.colors, blocks);
        }
        if self.style == Style::Crafted {
            return Stocks::crafted(
                ground,
                self.blocks,
                self.colors,
                ground.crafted_blocks(moves, is_campaign)?,
            );
        }
        // Difficulty has much to do with size, so a search for it may choose any number of blocks.
        let usual = if self.difficulty.is_some() {
            ground.any_blocks()?
        } else {
            ground.usual_blocks(moves)?
        };
        Stocks::new(ground, self.blocks, self.colors, usual)
    }

    /// Refuses a count of solutions or a difficulty that no board of these sizes has.
    pub(super) fn check_reach(&self, stocks: &Stocks) -> Result<()> {
        let (moves, ground) = (self.moves, stocks.ground);
        if self.solutions.is_some_and(|solutions| solutions.max() == 0) {
            return Err(Error::invalid("a certified puzzle has at least one solution"));
        }
        let choices = ground.most_moves(stocks.blocks.max());
        let games = (choices as u64).saturating_pow(moves as u32);
        if let Some(solutions) = self.solutions.filter(|solutions| solutions.min() > games) {
            let cause = format!("these puzzles have at most {games} solutions, not {solutions}");
            return Err(Error::Invalid(cause));
        }
        if let Some(difficulty) = self.difficulty {
            let most = moves as f64 * libm::log2(choices as f64);
            if difficulty.min() > most
                || difficulty.max() < 0.0
                || !(difficulty.max() - difficulty.min()).is_finite()
            {
                return Err(Error::Invalid(format!(
                    "these puzzles have 0 to {most:.1} difficulty bits, not {difficulty}"
                )));
            }
        }
        Ok(())
    }
}
