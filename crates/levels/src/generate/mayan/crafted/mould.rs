//! The outlines that people give their levels: a mound or tower in the middle of the board, often
//! symmetric; a flight of steps; now and then a valley, or a gap.

use tilefall_model::Dice;
use tilefall_model::mayan::Variant;
use tilefall_model::sort;

use super::pile::Heights;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Mound,
    Steps,
    Valley,
    Split,
}

/// The kind of outline.
#[derive(Clone, Copy)]
pub(super) struct Mould {
    form: Form,
    pub(super) is_symmetric: bool,
}

impl Mould {
    pub(super) const MOUND: Self = Self { form: Form::Mound, is_symmetric: false };

    pub(super) fn draw(dice: &mut Dice) -> Self {
        let form = match dice.below(100) {
            0..23 => return Self::symmetric(dice),
            23..39 => Form::Split,
            39..47 => Form::Valley,
            47..62 => Form::Steps,
            _ => Form::Mound,
        };
        Self { form, is_symmetric: false }
    }

    pub(super) fn symmetric(dice: &mut Dice) -> Self {
        Self {
            form: if dice.chance(1, 10) { Form::Valley } else { Form::Mound },
            is_symmetric: true,
        }
    }

    /// An outline of so many cells; `None` if this try does not fit the board.
    pub(super) fn cast(self, variant: Variant, cells: usize, dice: &mut Dice) -> Option<Heights> {
        let gaps = usize::from(self.form == Form::Split);
        // Near a square, so that the pile is neither a pole nor a carpet.
        let wider = [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4][dice.below(16)];
        let width = (cells.isqrt() + wider - 1).max(cells.div_ceil(variant.height()));
        let width = width.clamp(2, (variant.width() - gaps).min(cells));
        let mut heights = match (self.is_symmetric, self.form) {
            (true, _) => symmetric(width, cells, dice)?,
            (false, Form::Steps) => share(width, cells, dice),
            (false, _) => mound(width, cells, dice),
        };
        match self.form {
            Form::Valley if heights.len() >= 3 => dig_valley(&mut heights, self.is_symmetric, dice),
            Form::Split => heights.insert(dice.between(1, width - 1), 0),
            _ => {}
        }
        if dice.chance(1, 2) {
            heights.reverse();
        }
        let spare = variant.width() - heights.len();
        // People centre a pile by its weight, give or take a column.
        let moment: usize = heights.iter().enumerate().map(|(x, height)| 2 * x * height).sum();
        let centred =
            (variant.width() * cells).saturating_sub(moment + dice.below(2)) / (2 * cells);
        let highest = heights.iter().copied().max()?;
        let steepness = highest.saturating_sub(heights.len() + 2);
        let is_centred = self.is_symmetric || steepness > 0 || dice.chance(3, 4);
        let left = if is_centred { centred.min(spare) } else { dice.between(0, spare) };
        // A steep pile is easy to plot, so it must be drawn less often than it is to be seen.
        let fits = highest <= variant.height() && dice.chance(2, 2 + steepness * steepness);
        fits.then(|| placed(&heights, left))
    }
}

/// `heights`, from column `left` on.
pub(super) fn placed(heights: &[usize], left: usize) -> Heights {
    let mut all = Heights::default();
    all[left..].iter_mut().zip(heights).for_each(|(column, &height)| *column = height as u8);
    all
}

/// Shares out `cells`, one at least to each column, highest first.
/// Some columns are favoured, by more in some outlines than in others.
fn share(columns: usize, cells: usize, dice: &mut Dice) -> Vec<usize> {
    let mut heights = vec![1; columns];
    let steepness = dice.below(3);
    // Many a pile has a foot or two, one block high.
    let body = columns - [0, 0, 0, 1, 1, 2][dice.below(6)].min((columns - 1) / 2);
    for _ in columns..cells {
        let draws = (0..if dice.below(3) < steepness { 2 } else { 1 }).map(|_| dice.below(body));
        heights[draws.min().unwrap_or(0)] += 1;
    }
    sort::by(&mut heights, |a, b| b.cmp(a));
    // People level off two columns where they can.
    for at in 1..columns {
        if heights[at - 1] == heights[at] + 2 && dice.chance(1, 2) {
            (heights[at - 1], heights[at]) = (heights[at] + 1, heights[at] + 1);
        }
    }
    heights
}

/// One peak: each lower column goes to the left or the right of those before it.
fn mound(width: usize, cells: usize, dice: &mut Dice) -> Vec<usize> {
    let (mut heights, mut goes_left) = (Vec::with_capacity(width + 1), true);
    for height in share(width, cells, dice) {
        heights.insert(if goes_left { 0 } else { heights.len() }, height);
        goes_left ^= dice.chance(3, 4);
    }
    heights
}

fn symmetric(width: usize, cells: usize, dice: &mut Dice) -> Option<Vec<usize>> {
    let mut centre = if width % 2 == 1 { cells.div_ceil(width) + dice.below(3) } else { 0 };
    centre += usize::from(centre > 0 && (cells + centre) % 2 == 1);
    let sides =
        cells.checked_sub(centre).filter(|&sides| sides % 2 == 0 && sides >= width - width % 2)?;
    let side = share(width / 2, sides / 2, dice);
    let middle = (centre > 0).then_some(centre);
    let is_mound = middle.is_none_or(|centre| centre >= side[0]);
    is_mound.then(|| side.iter().rev().copied().chain(middle).chain(side.iter().copied()).collect())
}

/// Lets a low column at the edge change places with one in the middle.
fn dig_valley(heights: &mut [usize], is_symmetric: bool, dice: &mut Dice) {
    let last = heights.len() - 1;
    match (is_symmetric, heights.len()) {
        (false, _) => heights
            .swap(dice.between(1, last - 1), if heights[0] < heights[last] { 0 } else { last }),
        (true, 3) => {
            let dug = (heights[1] - 1) / 2;
            (heights[0], heights[1], heights[2]) =
                (heights[0] + dug, heights[1] - 2 * dug, heights[2] + dug);
        }
        (true, width) => {
            let inner = width / 2 - 1;
            heights.swap(0, inner);
            heights.swap(last, last - inner);
        }
    }
}
