//! Whole boards after each move, and move lists.

use tilefall_checker::reference::mayan::cascade;
use tilefall_faults::mayan::{crosses, is_block, runs};
use tilefall_fuzzing::cases::Choices;
use tilefall_fuzzing::cases::mayan::Ground;
use tilefall_fuzzing::mayan::check_game;
use tilefall_fuzzing::{MayanEngine, Mismatch};
use tilefall_model::mayan::{Board, Heading, Move, STONE};

use crate::Reach;
use crate::engines::{AlwaysWide, CompactIfItFits};

pub(crate) fn check(choices: &mut Choices, reach: &mut Reach) -> Result<(), Mismatch> {
    let (ground, mut backends) = (Ground::any(choices), crate::setup::engines(reach));
    let mut wide = AlwaysWide(backends[choices.below(256) % backends.len()].0);
    let mut compact = CompactIfItFits(wide.0);
    let mut engines: Vec<&mut dyn MayanEngine> =
        backends.iter_mut().map(|backend| backend as _).collect();
    engines.extend((ground == Ground::CLASSIC).then_some(&mut wide as _));
    engines.push(&mut compact);
    check_game(&mut engines, ground, choices, |board, step| note_features(board, step, reach))
}

fn note_features(board: &Board, step: Move, reach: &mut Reach) {
    let stages = cascade(board, step);
    reach.note_level("cascade depth", stages.len());
    let (variant, top) = (board.variant(), board.height() - 1);
    crate::setup::note_ground(board, reach);
    reach.note_if(board.color(step.target_x(), step.y()).is_none(), "drag into a gap");
    reach.note_if(step.heading() == Heading::Up, "upward swap");
    reach.note_if(board.color(step.x(), step.y()) == Some(STONE), "stone moved");
    reach.note_if(board.columns().any(|column| column.len() > top), "full column");
    reach.note_if(board.blocks() + board.stones() == variant.cells(), "full board");
    reach.note_if(step.y() == top, "move in the top row");
    for stage in &stages {
        reach.note_if(crosses(&runs(&stage.grid, is_block)).next().is_some(), "cross");
        reach.note_if(stage.removed.iter().any(|column| column[top]), "run in the top row");
    }
}
