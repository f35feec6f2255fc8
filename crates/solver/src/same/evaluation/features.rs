//! What the network sees of a position: counts that a few shifts and masks give.
//!
//! Colours are ranked by their number of balls. The first, the *main* colour, is the one worth
//! saving for a single large removal.

use tilefall_model::same::{CLEAR_BONUS, MAX_COLORS, Size};
use tilefall_model::sort;

use crate::engine::same::{Cells, Links, Position, contest_points};

pub const FEATURES: usize = 56;
const FEW_PIECES: u32 = 8;
/// Where [`describe`] puts some counts. Pairs are for the main colour and for the others.
pub(super) const LONE: [usize; 2] = [19, 35];
pub(super) const REMOTE: [usize; 2] = [20, 36];

/// The first is the number of balls of the main colour, the second that of all others.
pub type Features = [i32; FEATURES];

/// A colour that is the main one, most numerous or not, for as long as it has so many balls.
/// Only training names one, to meet more kinds of position.
#[derive(Clone, Copy, Default)]
pub struct Favorite {
    /// 0 for none.
    pub(crate) color: usize,
    pub(crate) least_balls: u32,
}

impl Favorite {
    /// Each colour of a board with this census, the most numerous first.
    pub fn ranked(census: [u32; MAX_COLORS]) -> [Self; MAX_COLORS] {
        let mut all = std::array::from_fn(|index| Self {
            color: index + 1,
            least_balls: census[index] / 2 + 1,
        });
        sort::by_key(&mut all, |favorite| std::cmp::Reverse(census[favorite.color - 1]));
        all
    }
}

#[inline(always)]
pub fn inputs(features: &Features) -> [f32; FEATURES] {
    let mut inputs = [0.0; FEATURES];
    for (input, &feature) in inputs.iter_mut().zip(features) {
        *input = feature as f32;
    }
    inputs
}

/// The points that a network output of 1 stands for: the bonus, and the main colour in one move.
#[inline(always)]
pub fn unit(features: &Features) -> f32 {
    (CLEAR_BONUS + contest_points(features[0].max(2) as u32)) as f32
}

/// A rough guess at how many balls will stay, up to a term that only depends on the number of balls.
#[inline(always)]
pub(crate) fn stuck_balls(features: &Features) -> f32 {
    let count = |places: [usize; 2]| (features[places[0]] + features[places[1]]) as f32;
    0.4 * count(LONE) + 0.3 * count(REMOTE)
}

/// Returns the main colour.
#[inline(always)]
pub(crate) fn describe<B: Cells, const P: usize>(
    position: &Position<B, P>,
    favorite: Favorite,
    out: &mut Features,
) -> u8 {
    let (balls, links) = (position.balls(), position.links());
    let colors = Colors::of(position, favorite);
    let (main, second) = (colors.sets[0], colors.sets[1]);
    let (others, lone) = (balls.without(main), balls.without(links.clustered()));
    let (diagonal, skipping, near) = near_links(position, links);
    let (remote, loose) = (lone.without(near), others & lone);
    let floor = B::new(position.cpu(), &[0x0001_0001_0001_0001; Size::MAX_WIDTH / 4]);
    let low = floor | floor.up::<1>() | floor.up::<2>();
    let rim = balls.without(balls.left() & balls.right());
    let (under, over) = (main | below(main), main | above(main));
    let (between, footing) = (others & under & over, under.without(over));
    let squares = links.up & links.right & links.up.left();
    // The main colour grown by a row: what would join if one ball went.
    let halo = main | main.up::<1>();
    let bridges = halo & halo.left();
    // The board that is left once the main colour has gone, wherever its balls are now.
    let rest = position.remove(main);
    let rest_links = rest.links();
    let rest_lone = rest.balls().without(rest_links.clustered());
    let rest_second = rest.of_color(colors.second);
    let (main_balls, main_columns, second_columns) =
        (colors.counts[0], main.columns(), second.columns());
    let joints @ [up, right, loops, _] =
        count_each([main & links.up, main & links.right, main & squares, main & lone]);
    // By Euler's formula, which counts a ring as no piece. Flooding many pieces is slow and says little.
    let is_gathered = main_balls + loops <= up + right + FEW_PIECES;
    let (largest, ready) = if is_gathered { large_clusters(main, links) } else { (0, 0) };
    let potential = (CLEAR_BONUS + contest_points(main_balls)) as u32;
    let groups: [[u32; 4]; FEATURES / 4] = [
        [main_balls, colors.counts[1..].iter().sum(), colors.counts[1], colors.counts[2]],
        [colors.singles.min(1), colors.scarce, colors.stranded, colors.stretches],
        [
            if is_gathered { main_balls - largest } else { 0 },
            64 * ready / potential,
            main_columns.count_ones(),
            stretches(main_columns),
        ],
        [
            balls.columns().count_ones(),
            (main & links.right).columns().count_ones(),
            second_columns.count_ones(),
            stretches(second_columns),
        ],
        joints,
        count_each([main & remote, main & skipping, main & low, main & rim]),
        count_each([between, between & lone, footing, footing & lone]),
        count_each([
            under ^ under.left(),
            footing ^ footing.left(),
            bridges.without(bridges.up::<1>()),
            balls ^ balls.left(),
        ]),
        count_each([others & links.up, others & links.right, others & links.hubs(), loose]),
        count_each([others & remote, others & diagonal, others & skipping, others & squares]),
        count_each([loose & floor, loose & low, loose & rim, remote & others & under]),
        count_each([second & links.up, second & links.right, second & lone, second & low]),
        count_each([rest_links.up, rest_links.right, rest_lone, rest_lone & floor]),
        count_each([
            rest_second & rest_lone,
            rest_second & rest_links.up,
            rest_second & rest_links.right,
            rest_links.hubs(),
        ]),
    ];
    for (feature, &count) in out.iter_mut().zip(groups.as_flattened()) {
        *feature = count as i32;
    }
    colors.main as u8
}

/// What takes a look at each colour in turn.
struct Colors<B> {
    /// The balls of the main colour and of the second.
    sets: [B; 2],
    main: usize,
    second: usize,
    /// The number of balls of each colour, the main one first.
    counts: [u32; MAX_COLORS],
    /// Colours that are down to one ball, which rules out the bonus.
    singles: u32,
    /// Colours whose last two or three balls must go together.
    scarce: u32,
    /// Balls with none of their colour in their own column or the next.
    stranded: u32,
    /// The [`stretches`] of each colour beyond its first.
    stretches: u32,
}

impl<B: Cells> Colors<B> {
    #[inline(always)]
    fn of<const P: usize>(position: &Position<B, P>, favorite: Favorite) -> Self {
        let colors = ((1 << P) - 1).min(MAX_COLORS);
        let (mut sets, mut keys) = ([position.balls(); MAX_COLORS], [0; MAX_COLORS]);
        let (mut singles, mut scarce, mut stranded, mut extra) = (0, 0, 0, 0);
        for color in 0..colors {
            let set = position.of_color(color + 1);
            (sets[color], keys[color]) = (set, color as u32);
            if set.is_empty() {
                continue;
            }
            let (count, columns) = (set.count(), set.columns());
            let is_favored = color + 1 == favorite.color && count >= favorite.least_balls;
            keys[color] |= u32::from(is_favored) << 16 | count << 4;
            singles += u32::from(count == 1);
            scarce += u32::from(count <= 3);
            extra += stretches(columns) - 1;
            let apart = columns & !(columns << 1 | columns >> 1);
            if apart != 0 {
                stranded += (apart & !(set & below(set)).columns()).count_ones();
            }
        }
        for sorted in 1..colors {
            for at in (0..sorted).rev() {
                (keys[at], keys[at + 1]) = (keys[at].max(keys[at + 1]), keys[at].min(keys[at + 1]));
            }
        }
        let (main, second) = (keys[0] as usize & 15, keys[1] as usize & 15);
        let (sets, counts) = ([sets[main], sets[second]], keys.map(|key| key >> 4 & 0xfff));
        Self {
            sets,
            main: main + 1,
            second: second + 1,
            counts,
            singles,
            scarce,
            stranded,
            stretches: extra,
        }
    }
}

/// The number of runs of neighbouring columns.
#[inline(always)]
fn stretches(columns: u32) -> u32 {
    (columns & !(columns << 1)).count_ones()
}

/// Pairs that a fall of one row would link: the left ball of those that touch at a corner, the
/// lower ball of those with one other between them, and both balls of either kind.
#[inline(always)]
fn near_links<B: Cells, const P: usize>(position: &Position<B, P>, links: Links<B>) -> (B, B, B) {
    let balls = position.balls();
    let (mut rising, mut sinking, mut skipping) = (balls, balls, balls.without(links.up));
    for &plane in &position.planes {
        rising = rising.without(plane ^ plane.left().down::<1>());
        sinking = sinking.without(plane ^ plane.left().up::<1>());
        skipping = skipping.without(plane ^ plane.down::<2>());
    }
    let partners = (rising.up::<1>() | sinking.down::<1>()).right() | skipping.up::<2>();
    (rising | sinking, skipping, rising | sinking | skipping | partners)
}

/// Of the clusters of three or more among `balls`: the largest's size, and the points of all.
#[inline(always)]
fn large_clusters<B: Cells>(balls: B, links: Links<B>) -> (u32, u32) {
    let (mut hubs, mut largest, mut worth) = (balls & links.hubs(), 0, 0);
    while !hubs.is_empty() {
        let cluster = links.flood(hubs.first());
        let count = cluster.count();
        (hubs, largest, worth) =
            (hubs.without(cluster), largest.max(count), worth + contest_points(count));
    }
    (largest, worth as u32)
}

/// Four counts in one word share the costly sum across a vector.
#[inline(always)]
fn count_each<B: Cells>(sets: [B; 4]) -> [u32; 4] {
    let mut lanes = [0u64; Size::MAX_WIDTH / 4];
    for (field, set) in sets.into_iter().enumerate() {
        let words = set.words();
        for lane in 0..B::WORDS {
            lanes[lane] += u64::from(words[lane].count_ones()) << (16 * field);
        }
    }
    let mut sum = 0;
    for lane in lanes {
        sum += lane;
    }
    let field = |field: u32| u32::from((sum >> (16 * field)) as u16);
    [field(0), field(1), field(2), field(3)]
}

/// Every cell that has one of `cells` somewhere above it.
#[inline(always)]
fn below<B: Cells>(cells: B) -> B {
    let cells = cells.down::<1>();
    let cells = cells | cells.down::<1>();
    let cells = cells | cells.down::<2>();
    let cells = cells | cells.down::<4>();
    cells | cells.down::<8>()
}

/// Every cell that has one of `cells` somewhere below it.
#[inline(always)]
fn above<B: Cells>(cells: B) -> B {
    let cells = cells.up::<1>();
    let cells = cells | cells.up::<1>();
    let cells = cells | cells.up::<2>();
    let cells = cells | cells.up::<4>();
    cells | cells.up::<8>()
}
