use std::io::{IsTerminal, stdin, stdout};

use tilefall::Result;
use tilefall::formats::Output;
use tilefall::view::frames;

use super::common::Status;
use super::pick::{Pick, ask, draw};

/// Draw a set's boards, or step through their solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilefall show puzzles.jsonl --puzzle 3 --solution")]
pub struct Args {
    #[command(flatten)]
    pick: Pick,
    /// Show each move too; on a terminal, Enter goes on
    #[arg(long, short)]
    solution: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut output = Output::file(None)?;
        let pauses = self.solution && stdin().is_terminal() && stdout().is_terminal();
        self.pick.each(|heading, puzzle| {
            output.line(heading)?;
            let frames = frames(&puzzle);
            for (step, frame) in
                frames.iter().enumerate().take(if self.solution { frames.len() } else { 1 })
            {
                if pauses
                    && step > 0
                    && ask("Enter: next, q: quit > ", &mut output)?
                        .is_none_or(|typed| typed.starts_with('q'))
                {
                    return Ok(false);
                }
                draw(frame, &mut output)?;
            }
            Ok(true)
        })?;
        output.finish().map(|()| Status::Done)
    }
}
