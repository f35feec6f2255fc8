//! What the network sees of a position: counts that a few shifts and masks give.
//!
//! Colours are ranked by their number of balls. The first, the *main* colour, is the one worth
//! saving for a single large removal.

use crate::engine::same::{Cells, Position, points};
use crate::model::same::{CLEAR_BONUS, MAX_COLORS, Size};

/// Colours that are described one by one. The last rank adds up all the rest.
const RANKS: usize = 5;
const PER_COLOR: usize = 8;
const OVERALL: usize = 24;
pub(super) const FEATURES: usize = RANKS * PER_COLOR + OVERALL;

/// [`PER_COLOR`] counts for each rank, then those of the whole board.
pub(super) type Features = [i32; FEATURES];

/// The points that a network output of 1 stands for: the bonus, and the main colour in one move.
#[inline(always)]
pub(super) fn unit(features: &Features) -> f32 {
    (CLEAR_BONUS + points(features[0].max(2) as u32)) as f32
}

#[inline(always)]
pub(super) fn describe<B: Cells, const P: usize>(position: &Position<B, P>, out: &mut Features) {
    let colors = ((1 << P) - 1).min(MAX_COLORS);
    let (balls, links) = (position.balls(), position.links());
    let lone = balls.without(links.clustered());
    // Balls that a fall of one row would link: diagonal neighbours, and those two rows apart.
    let (mut rising, mut sinking, mut skipping) = (balls, balls, balls);
    for &plane in &position.planes {
        rising = rising.without(plane ^ plane.left().down::<1>());
        sinking = sinking.without(plane ^ plane.left().up::<1>());
        skipping = skipping.without(plane ^ plane.down::<2>());
    }
    let skipping = skipping.without(links.up);
    let near = rising | sinking | (rising.up::<1>() | sinking.down::<1>()).right();
    let remote = lone.without(near | skipping | skipping.up::<2>());
    let squares = links.up & links.right & links.up.left();

    let (mut sets, mut keys) = ([balls; MAX_COLORS], [0; MAX_COLORS]);
    for color in 0..colors {
        sets[color] = position.of_color(color + 1);
        keys[color] = sets[color].count() << 4 | color as u32;
    }
    for sorted in 1..colors {
        for at in (0..sorted).rev() {
            (keys[at], keys[at + 1]) = (keys[at].max(keys[at + 1]), keys[at].min(keys[at + 1]));
        }
    }

    *out = [0; FEATURES];
    let (mut singles, mut stranded_anywhere) = (0, 0);
    for (rank, &key) in keys[..colors].iter().enumerate() {
        let (set, count) = (sets[key as usize & 15], key >> 4);
        if count == 0 {
            break;
        }
        let columns = set.columns();
        let with_several = (set & below(set)).columns();
        let stranded = columns & !(with_several | columns << 1 | columns >> 1);
        let [up, right, alone, far] =
            count_each([set & links.up, set & links.right, set & lone, set & remote]);
        let runs = (columns & !(columns << 1)).count_ones();
        let counts: [u32; PER_COLOR] =
            [count, up, right, alone, far, columns.count_ones(), runs, stranded.count_ones()];
        for (sum, count) in out[rank.min(RANKS - 1) * PER_COLOR..].iter_mut().zip(counts) {
            *sum += count as i32;
        }
        singles += u32::from(count == 1);
        stranded_anywhere |= stranded;
    }

    let (main, second) = (sets[keys[0] as usize & 15], sets[keys[1] as usize & 15]);
    let (others, under_main) = (balls.without(main), below(main));
    let floor = B::new(position.cpu(), &[0x0001_0001_0001_0001; Size::MAX_WIDTH / 4]);
    let low = floor | floor.up::<1>() | floor.up::<2>();
    let columns = balls.columns();
    let edges = balls.without(balls.left() & balls.right());
    // The board that is left once the main colour has gone, wherever its balls are now.
    let rest = position.remove(main);
    let (rest_balls, rest_links) = (rest.balls(), rest.links());
    let rest_lone = rest_balls.without(rest_links.clustered());
    let rest_second = rest.of_color((keys[1] as usize & 15) + 1);
    let (mut hubs, mut largest, mut ready) = (main & links.hubs(), 0, 0);
    while !hubs.is_empty() {
        let cluster = links.flood(hubs.first());
        let count = cluster.count();
        (hubs, largest, ready) = (hubs.without(cluster), largest.max(count), ready + points(count));
    }
    let main_balls = keys[0] >> 4;
    let overall: [[u32; 4]; OVERALL / 4] = [
        [
            singles.min(1),
            main_balls - largest,
            64 * ready as u32 / (CLEAR_BONUS + points(main_balls)) as u32,
            columns.count_ones(),
        ],
        [
            (stranded_anywhere & (1 | columns & !(columns >> 1))).count_ones(),
            (main & links.right).columns().count_ones(),
            (second & links.right).columns().count_ones(),
            (main & squares).count(),
        ],
        count_each([
            others & squares,
            others & (rising | sinking),
            others & skipping,
            others & links.hubs(),
        ]),
        count_each([
            others & under_main,
            others & lone & under_main,
            others & lone & floor,
            others & lone & low,
        ]),
        count_each([others & lone & edges, main & low, main & edges, rest_links.up]),
        count_each([
            rest_links.right,
            rest_lone,
            rest_second & rest_lone,
            rest_second & (rest_links.up | rest_links.right),
        ]),
    ];
    for (feature, &count) in out[RANKS * PER_COLOR..].iter_mut().zip(overall.as_flattened()) {
        *feature = count as i32;
    }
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
