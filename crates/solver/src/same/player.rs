//! The weights and settings of the beam search.
//!
//! Seeds of `generate same --par` depend on them to the last bit, so a change is a new `GENERATOR`.

use tilefall_model::same::Board;

use super::evaluation::network::Network;
use super::evaluation::weights;

/// How to search a board.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub network: &'a Network,
    /// The network learnt from narrow beams. A wide one gathers more of the main colour, so it also
    /// gives this much weight to the score that gathering all of it would bring.
    pub(super) ambition: f32,
    /// History pruning is tightened or loosened until about this many moves of each node get through.
    pub(super) moves_a_node: f32,
    /// The bonus for each bit of surprise in a node's columns, in points.
    pub(super) diversity: f32,
    /// For each pass: its share of the budget that is left, and the percentage of the best game's
    /// moves that it starts from. A quick pass measures the costs, the main one follows, and the rest
    /// search ever shorter tails again. What they cannot spend goes to another round.
    pub(super) round: &'a [(f64, usize)],
}

impl Settings<'static> {
    pub fn for_board(board: &Board) -> Self {
        let (network, ambition, diversity) = match board.colors() {
            ..=3 => (&*weights::FEW_COLORS, 0.4, 4.0),
            _ => (&*weights::MANY_COLORS, 0.15, 6.0),
        };
        let round = &[(0.01, 0), (0.65, 0), (0.4, 20), (0.5, 35), (0.65, 50), (1.0, 65)];
        Self { network, ambition, moves_a_node: 6.0, diversity, round }
    }
}
