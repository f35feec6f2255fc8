//! Which numbers of blocks and colours can exist together.

use crate::dice::Dice;
use crate::model::Span;
use crate::model::mayan::{CELLS, MAX_COLORS};
use crate::{Error, Result};

/// Without a run, one colour fills at most two rows of four columns.
const MOST_BLOCKS_OF_ONE_COLOR: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) blocks: usize,
    pub(crate) colors: usize,
}

impl Size {
    /// Fails if no board of this size can be cleared.
    pub(crate) fn check(self) -> Result<Self> {
        let Self { blocks, colors } = self;
        Err(Error::Invalid(if !(3..=CELLS).contains(&blocks) {
            format!("a board that can be cleared has 3 to {CELLS} blocks, not {blocks}")
        } else if !(1..=MAX_COLORS).contains(&colors) {
            format!("a board has 1 to {MAX_COLORS} colours, not {colors}")
        } else if blocks < 3 * colors {
            format!(
                "{colors} colours need at least {} blocks, three of each, not {blocks}",
                3 * colors
            )
        } else if colors == 1 && blocks > MOST_BLOCKS_OF_ONE_COLOR {
            format!("more than {MOST_BLOCKS_OF_ONE_COLOR} blocks of one colour always hold a run")
        } else {
            return Ok(self);
        }))
    }

    /// The sizes in both ranges that pass [`Size::check`]. Fails if none does, or a range is off limits.
    pub(crate) fn all_within(blocks: Span<usize>, colors: Span<usize>) -> Result<Vec<Self>> {
        let with_colors = |blocks| {
            (colors.min()..=colors.max().min(MAX_COLORS)).map(move |colors| Self { blocks, colors })
        };
        let pairs = (blocks.min()..=blocks.max().min(CELLS)).flat_map(with_colors);
        let all: Vec<Self> = pairs.filter(|size| size.check().is_ok()).collect();
        if blocks.max() > CELLS || colors.max() > MAX_COLORS || colors.min() == 0 || all.is_empty()
        {
            // The size that comes nearest to existing has the most telling reason.
            let colors = if colors.max() > MAX_COLORS { colors.max() } else { colors.min() };
            Self { blocks: blocks.max(), colors }.check()?;
        }
        Ok(all)
    }
}

/// The sizes that a request allows. There is at least one.
pub(super) struct Sizes {
    pub(super) blocks: Span<usize>,
    pub(super) colors: Span<usize>,
    all: Vec<Size>,
}

impl Sizes {
    /// A range that is not given is the usual one for `moves`, bent to suit the other.
    pub(super) fn new(
        blocks: Option<Span<usize>>,
        colors: Option<Span<usize>>,
        usual_blocks: Span<usize>,
    ) -> Result<Self> {
        let blocks = match (blocks, colors) {
            (Some(blocks), _) => blocks,
            (None, Some(colors)) if colors.max() == 1 => Span::new(3, MOST_BLOCKS_OF_ONE_COLOR)?,
            (None, Some(colors)) => {
                let fewest = usual_blocks.min().max(3 * colors.min().min(MAX_COLORS));
                Span::new(fewest, usual_blocks.max().max(3 * colors.max().min(MAX_COLORS) + 3))?
            }
            (None, None) => usual_blocks,
        };
        let colors = colors.map_or_else(|| usual_colors(blocks), Ok)?;
        Ok(Self { blocks, colors, all: Size::all_within(blocks, colors)? })
    }

    /// Uniform among the allowed sizes.
    pub(super) fn draw(&self, dice: &mut Dice) -> Size {
        self.all[dice.below(self.all.len())]
    }

    /// Uniform among the allowed sizes that adding runs to a board of size `base` can reach.
    pub(super) fn draw_from(&self, base: Size, dice: &mut Dice) -> Option<Size> {
        let is_reachable = |size: &&Size| {
            **size == base
                || size.colors >= base.colors
                    && size.blocks >= base.blocks + 3 * (size.colors - base.colors).max(1)
        };
        dice.pick(&self.all.iter().filter(is_reachable).collect::<Vec<_>>()).map(|size| **size)
    }
}

/// Four to five blocks a colour, and three on small boards.
fn usual_colors(blocks: Span<usize>) -> Result<Span<usize>> {
    let (fewest, most) = (blocks.min().min(CELLS), blocks.max().min(CELLS));
    let highest = (most / 4).max(most.min(9) / 3).max(1);
    Span::new(fewest.div_ceil(5).clamp(1, highest), highest)
}

/// Enough blocks to need `moves` moves without many of them being idle.
pub(super) fn usual_blocks(moves: usize) -> Result<Span<usize>> {
    let fewest = (3 + 3 * moves).min(21);
    Span::new(fewest, fewest + 6)
}
