//! Which numbers of blocks and colours can exist together.

use serde_json::{Value, json};
use tilefall_model::mayan::{Board, MAX_COLORS, Variant};
use tilefall_model::{Dice, Error, Result, Span};

use super::{Stock, random};

/// Unless they are asked for, no board gets more blocks: proofs on fuller ones take long.
const MOST_USUAL_BLOCKS: usize = 40;
/// So small a board has few puzzles, and may be filled to the top.
const SMALL_ROOM: usize = 16;
const MOST_CRAFTED_COLORS: usize = 6;

/// What the blocks are built on: a variant, and some stones.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub(super) variant: Variant,
    pub(super) stones: Span<usize>,
}

impl Ground {
    pub(crate) fn new(variant: Variant, stones: Option<Span<usize>>) -> Result<Self> {
        let (stones, most) = (stones.unwrap_or(0.into()), variant.cells() - 3);
        if stones.max() > most {
            return Err(Error::Invalid(format!(
                "a {} board has room for at most {most} stones beside three blocks, not {}",
                variant.size(),
                stones.max()
            )));
        }
        Ok(Self { variant, stones })
    }

    /// A cleared board. Without stones it takes no dice.
    pub(super) fn draw(self, dice: &mut Dice) -> Board {
        if self.stones.max() == 0 {
            return Board::empty(self.variant);
        }
        random::cleared(self.variant, self.draw_stones(dice), dice)
    }

    pub(super) fn draw_stones(self, dice: &mut Dice) -> usize {
        dice.between(self.stones.min(), self.stones.max())
    }

    /// For an origin. The classic board is the default, and adds nothing.
    pub(super) fn parameters(self) -> impl Iterator<Item = (&'static str, Value)> {
        let variant = (self.variant != Variant::CLASSIC)
            .then(|| ("variant", json!(self.variant.to_string())));
        let stones = (self.stones.max() > 0).then(|| ("stones", json!(self.stones.to_string())));
        variant.into_iter().chain(stones)
    }

    /// The cells that blocks can count on.
    pub(super) fn room(self) -> usize {
        self.variant.cells() - self.stones.max()
    }

    /// Without a run or a stone, one colour fills at most two rows of two columns in every three.
    fn most_of_one_color(self) -> usize {
        let (width, stones) = (self.variant.width(), self.stones.max());
        if stones > 0 { self.room() } else { 2 * (width - width / 3) }
    }

    /// A ceiling on the distinct moves of a board with so many blocks.
    pub(super) fn most_moves(self, blocks: usize) -> usize {
        let (variant, pieces) = (self.variant, blocks + self.stones.max());
        let upward =
            if variant.is_vertical() { pieces.min(variant.cells() - variant.width()) } else { 0 };
        (2 * pieces).min(variant.cells() - variant.height()) + upward
    }

    /// `fewest` to `most` blocks, but not above `fifths` of the room and a fifth more.
    fn within(self, fewest: usize, most: usize, fifths: usize) -> Result<Span<usize>> {
        let part = |fifths: usize| (self.room() * fifths / 5).clamp(3, MOST_USUAL_BLOCKS);
        Span::new(
            fewest.min(part(fifths)),
            most.min(part(fifths + 1).max(self.room().min(SMALL_ROOM))),
        )
    }

    /// Enough blocks to need `moves` moves without many of them being idle.
    pub(super) fn usual_blocks(self, moves: usize) -> Result<Span<usize>> {
        let fewest = self.within(3 + 3 * moves, usize::MAX, 3)?.min().min(MOST_USUAL_BLOCKS - 6);
        self.within(fewest, fewest + 6, 3)
    }

    /// As in published levels. A campaign also needs smaller ones, to begin with.
    pub(super) fn crafted_blocks(self, moves: usize, is_campaign: bool) -> Result<Span<usize>> {
        let fewest = (3 * moves).max(if is_campaign { 3 } else { 6 }).min(12);
        self.within(
            fewest,
            if moves == 1 {
                21
            } else if moves <= 3 {
                27
            } else {
                24
            },
            3,
        )
    }

    pub(super) fn any_blocks(self) -> Result<Span<usize>> {
        self.within(6, usize::MAX, 4)
    }

    pub(super) fn blocks_for_depth(self) -> Result<Span<usize>> {
        self.within(12, 21, 3)
    }

    pub(super) fn crowded_blocks(self) -> Result<Span<usize>> {
        let most = self.any_blocks()?.max();
        Span::new(most.saturating_sub(8).max(3), most)
    }

    /// Fails if no board of this size can be cleared.
    fn check(self, Stock { blocks, colors }: Stock) -> Result<()> {
        let (room, most_of_one) = (self.room(), self.most_of_one_color());
        Err(Error::Invalid(if !(3..=room).contains(&blocks) {
            let stones = if self.stones.max() > 0 { " beside its stones" } else { "" };
            format!("a board that can be cleared has 3 to {room} blocks{stones}, not {blocks}")
        } else if !(1..=MAX_COLORS).contains(&colors) {
            format!("a board has 1 to {MAX_COLORS} colours, not {colors}")
        } else if blocks < 3 * colors {
            format!(
                "{colors} colours need at least {} blocks, three of each, not {blocks}",
                3 * colors
            )
        } else if colors == 1 && blocks > most_of_one {
            format!("more than {most_of_one} blocks of one colour always hold a run")
        } else {
            return Ok(());
        }))
    }

    /// The sizes in both ranges that can be cleared. Fails if none can, or a range is off limits.
    pub(crate) fn stocks_within(
        self,
        blocks: Span<usize>,
        colors: Span<usize>,
    ) -> Result<Vec<Stock>> {
        let with_colors = |blocks| {
            (colors.min()..=colors.max().min(MAX_COLORS))
                .map(move |colors| Stock { blocks, colors })
        };
        let pairs = (blocks.min()..=blocks.max().min(self.room())).flat_map(with_colors);
        let all: Vec<Stock> = pairs.filter(|&stock| self.check(stock).is_ok()).collect();
        if blocks.max() > self.room()
            || colors.max() > MAX_COLORS
            || colors.min() == 0
            || all.is_empty()
        {
            // The size that comes nearest to existing has the most telling reason.
            let colors = if colors.max() > MAX_COLORS { colors.max() } else { colors.min() };
            self.check(Stock { blocks: blocks.max(), colors })?;
        }
        Ok(all)
    }
}

/// The sizes that a request allows. There is at least one.
pub(super) struct Stocks {
    pub(super) ground: Ground,
    pub(super) blocks: Span<usize>,
    pub(super) colors: Span<usize>,
    all: Vec<Stock>,
}

impl Stocks {
    /// A range that is not given is the usual one for `moves`, bent to suit the other.
    pub(super) fn new(
        ground: Ground,
        blocks: Option<Span<usize>>,
        colors: Option<Span<usize>>,
        usual_blocks: Span<usize>,
    ) -> Result<Self> {
        let blocks = match (blocks, colors) {
            (Some(blocks), _) => blocks,
            (None, Some(colors)) if colors.max() == 1 => {
                let without_stones = Ground { stones: 0.into(), ..ground };
                Span::new(3, without_stones.most_of_one_color().min(ground.room()))?
            }
            (None, Some(colors)) => {
                let fewest = usual_blocks.min().max(3 * colors.min().min(MAX_COLORS));
                let most = usual_blocks.max().max(3 * colors.max().min(MAX_COLORS) + 3);
                Span::new(fewest.min(ground.room()), most.min(ground.room()))?
            }
            (None, None) => usual_blocks,
        };
        let colors = colors.map_or_else(|| usual_colors(blocks, ground.room()), Ok)?;
        Ok(Self { ground, blocks, colors, all: ground.stocks_within(blocks, colors)? })
    }

    /// Like [`Stocks::new`], with anything from two colours to one for every three blocks.
    pub(super) fn crafted(
        ground: Ground,
        blocks: Option<Span<usize>>,
        colors: Option<Span<usize>>,
        usual_blocks: Span<usize>,
    ) -> Result<Self> {
        let mut stocks = Self::new(ground, blocks, colors, usual_blocks)?;
        if colors.is_none() {
            let most = (stocks.blocks.max() / 3).min(stocks.colors.max().max(MOST_CRAFTED_COLORS));
            stocks =
                Self::new(ground, Some(stocks.blocks), Some(Span::new(1, most)?), usual_blocks)?;
            stocks
                .all
                .retain(|stock| 6 + 8 * (stock.colors - 1) >= stock.blocks || stock.colors == most);
        }
        Ok(stocks)
    }

    /// People mostly give a level threes of each colour, so that a player can count, and the more
    /// colours it has, the sooner they use one again.
    pub(super) fn draw_crafted(&self, moves: usize, dice: &mut Dice) -> Stock {
        let (fewest, most) = (self.all[0].blocks, self.all[self.all.len() - 1].blocks);
        let mut blocks = dice.between(fewest, most);
        // A long solution seldom stays the shortest among few blocks, or few colours.
        let is_long = moves > 3;
        if !is_long && dice.chance(2, moves.max(2) + 1) {
            blocks = blocks.min(dice.between(fewest, most));
        }
        let in_threes = (blocks + 1) / 3 * 3;
        // There are few small levels of threes alone.
        if dice.chance(blocks, 25) && (fewest..=most).contains(&in_threes) {
            blocks = in_threes;
        } else if blocks % 3 == 1 && blocks < most && dice.chance(1, 3) {
            // Two to spare make a cross or a five.
            blocks += 1;
        }
        let palette = if is_long { 12 } else { [1, 2, 5, 7, 9, 9, 30, 30][dice.below(8)] };
        let colors = (1..blocks / 3)
            .fold(1, |colors, _| colors + usize::from(!dice.chance(colors - 1, palette)));
        let nearest = self
            .all
            .iter()
            .min_by_key(|it| (it.blocks.abs_diff(blocks), it.colors.abs_diff(colors)));
        nearest.copied().unwrap_or(self.all[0])
    }

    /// Uniform among the allowed stocks.
    pub(super) fn draw(&self, dice: &mut Dice) -> Stock {
        self.all[dice.below(self.all.len())]
    }

    /// Uniform among the allowed sizes that adding runs to a board of size `base` can reach.
    pub(super) fn draw_from(&self, base: Stock, dice: &mut Dice) -> Option<Stock> {
        let is_reachable = |stock: &&Stock| {
            **stock == base
                || stock.colors >= base.colors
                    && stock.blocks >= base.blocks + 3 * (stock.colors - base.colors).max(1)
        };
        dice.pick(&self.all.iter().filter(is_reachable).collect::<Vec<_>>()).map(|stock| **stock)
    }
}

/// Four to five blocks a colour, and three on small boards.
fn usual_colors(blocks: Span<usize>, room: usize) -> Result<Span<usize>> {
    let (fewest, most) = (blocks.min().min(room), blocks.max().min(room));
    let highest = (most / 4).max(most.min(9) / 3).clamp(1, MAX_COLORS);
    Span::new(fewest.div_ceil(5).clamp(1, highest), highest)
}
