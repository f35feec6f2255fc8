//! The engine behind one interface, so that the searches are compiled once, not once a layout.

use tilefall_model::same::{Board, Cell, MAX_COLORS, Scoring, Size};

use super::evaluation::columns::Columns;
use super::evaluation::features::{self, Favorite, Features};
use super::positions::{Positions, hash_plane};
use crate::Backend;
use crate::engine::Cpu;
use crate::engine::same::{Cells, Position, points, with_position};

/// The bit number of a cluster's first ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(pub(super) u16);

impl From<Spot> for Cell {
    fn from(Spot(bit): Spot) -> Self {
        let bit = usize::from(bit);
        Self { row: bit % Size::MAX_HEIGHT + 1, column: bit / Size::MAX_HEIGHT + 1 }
    }
}

/// A legal move that has not been played yet.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub(super) spot: Spot,
    /// A bit for each column of its cluster.
    pub(super) columns: u32,
    is_pair: bool,
}

/// A legal move and what it leads to.
#[derive(Clone, Copy)]
pub struct Move {
    /// Of the position after the move. It is the same on every back end.
    pub hash: u64,
    /// With the bonus or penalty, if the move ends the game.
    pub points: i32,
    pub(super) spot: Spot,
    pub balls: u16,
    pub is_last: bool,
}

pub trait MoveGenerator: Sync {
    /// The number of words in a position.
    fn stride(&self) -> usize;
    /// The number of bit planes in a position.
    fn planes(&self) -> usize;
    /// The position that the generator was made for.
    fn start(&self) -> Vec<u64>;
    /// Replaces `moves` by those of `position`: pairs first, in an order that all back ends share.
    fn list_moves(&self, position: &[u64], scoring: Scoring, moves: &mut Positions<Move>);
    /// The same moves, unplayed, for a search that will skip most of them.
    fn list_candidates(&self, position: &[u64], candidates: &mut Vec<Candidate>);
    /// Replaces `moves` by what some of the candidates of `position` lead to.
    fn play(
        &self,
        position: &[u64],
        candidates: &[Candidate],
        scoring: Scoring,
        moves: &mut Positions<Move>,
    );
    /// The number of balls of each colour.
    fn census(&self, position: &[u64]) -> [u32; MAX_COLORS];
    /// Fills in what the evaluation looks at.
    fn describe(
        &self,
        position: &[u64],
        favorite: Favorite,
        features: &mut Features,
        columns: Option<&mut Columns>,
    );
}

pub fn move_generator(backend: Backend, board: &Board) -> Box<dyn MoveGenerator> {
    with_position!(backend, board, start => Box::new(start) as Box<dyn MoveGenerator>)
}

impl<B: Cells, const P: usize> MoveGenerator for Position<B, P> {
    fn stride(&self) -> usize {
        P * B::WORDS
    }

    fn planes(&self) -> usize {
        P
    }

    fn start(&self) -> Vec<u64> {
        self.planes.iter().flat_map(|plane| plane.words().into_iter().take(B::WORDS)).collect()
    }

    fn list_moves(&self, position: &[u64], scoring: Scoring, moves: &mut Positions<Move>) {
        moves.clear();
        self.cpu().run(
            #[inline(always)]
            || {
                let position = load(*self, position);
                for_each_cluster(
                    position,
                    #[inline(always)]
                    |candidate, cluster| play(position, cluster, candidate.spot, scoring, moves),
                );
            },
        );
    }

    fn list_candidates(&self, position: &[u64], candidates: &mut Vec<Candidate>) {
        candidates.clear();
        self.cpu().run(
            #[inline(always)]
            || {
                for_each_cluster(
                    load(*self, position),
                    #[inline(always)]
                    |candidate, _| candidates.push(candidate),
                );
            },
        );
    }

    fn play(
        &self,
        position: &[u64],
        candidates: &[Candidate],
        scoring: Scoring,
        moves: &mut Positions<Move>,
    ) {
        moves.clear();
        self.cpu().run(
            #[inline(always)]
            || {
                let position = load(*self, position);
                let links = position.links();
                for &Candidate { spot, is_pair, .. } in candidates {
                    let ball = B::single(self.cpu(), spot.0.into());
                    let cluster = match is_pair {
                        true => ball | (ball & links.up).up::<1>() | (ball & links.right).right(),
                        false => links.flood(ball),
                    };
                    play(position, cluster, spot, scoring, moves);
                }
            },
        );
    }

    fn census(&self, position: &[u64]) -> [u32; MAX_COLORS] {
        self.cpu().run(
            #[inline(always)]
            || {
                let (position, mut census) = (load(*self, position), [0; MAX_COLORS]);
                for color in 1..(1 << P).min(MAX_COLORS + 1) {
                    census[color - 1] = position.of_color(color).count();
                }
                census
            },
        )
    }

    fn describe(
        &self,
        position: &[u64],
        favorite: Favorite,
        features: &mut Features,
        columns: Option<&mut Columns>,
    ) {
        self.cpu().run(
            #[inline(always)]
            || {
                let position = load(*self, position);
                let main_color = features::describe(&position, favorite, features);
                if let Some(columns) = columns {
                    columns.set(&position, main_color);
                }
            },
        );
    }
}

#[inline(always)]
fn for_each_cluster<B: Cells, const P: usize>(
    position: Position<B, P>,
    mut visit: impl FnMut(Candidate, B),
) {
    let links = position.links();
    // Most clusters are pairs, which need no flood fill.
    let hubs = links.hubs();
    let upright = links.up.without(hubs | hubs.down::<1>());
    let flat = links.right.without(hubs | hubs.left());
    for (pairs, is_flat) in [(upright, false), (flat, true)] {
        let words = pairs.words();
        for (word, &bits) in words[..B::WORDS].iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                let bit = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let columns = (1 + 2 * u32::from(is_flat)) << (bit / Size::MAX_HEIGHT);
                let ball = B::single(position.cpu(), bit);
                let pair = ball | if is_flat { ball.right() } else { ball.up::<1>() };
                visit(Candidate { spot: Spot(bit as u16), columns, is_pair: true }, pair);
            }
        }
    }
    let mut unvisited = hubs;
    while !unvisited.is_empty() {
        let cluster = links.flood(unvisited.first());
        unvisited = unvisited.without(cluster);
        let spot = Spot(cluster.first_index() as u16);
        visit(Candidate { spot, columns: cluster.columns(), is_pair: false }, cluster);
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn play<B: Cells, const P: usize>(
    position: Position<B, P>,
    cluster: B,
    spot: Spot,
    scoring: Scoring,
    moves: &mut Positions<Move>,
) {
    let (next, balls) = (position.remove(cluster), cluster.count());
    let links = next.links();
    let is_last = (links.up | links.right).is_empty();
    let closing = if is_last { next.closing_points(scoring) } else { 0 };
    let mut hash = 0;
    for (plane, cells) in next.planes.iter().enumerate() {
        let words = &cells.words()[..B::WORDS];
        moves.words.extend_from_slice(words);
        hash ^= hash_plane(plane, words);
    }
    let points = (points(scoring.formula, balls) + closing) as i32;
    moves.items.push(Move { hash, points, spot, balls: balls as u16, is_last });
}

#[inline(always)]
fn load<B: Cells, const P: usize>(mut like: Position<B, P>, position: &[u64]) -> Position<B, P> {
    let position = &position[..P * B::WORDS];
    for plane in 0..P {
        let mut words = [0; Size::MAX_WIDTH / 4];
        words[..B::WORDS].copy_from_slice(&position[plane * B::WORDS..][..B::WORDS]);
        like.planes[plane] = B::new(like.cpu(), &words);
    }
    like
}
