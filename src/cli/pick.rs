//! What `show` and `play` share: choosing puzzles of a set, and drawing them.

use std::io::IsTerminal;
use std::path::PathBuf;

use tilefall::formats::{Input, Output, SetReader};
use tilefall::model::Certificate;
use tilefall::view::Frame;
use tilefall::{Error, Result};

#[derive(clap::Args)]
pub struct Pick {
    /// A puzzle set
    #[arg(default_value = "-")]
    pub set: PathBuf,
    /// Only one puzzle: the one with this number, from 1, or the first whose id starts so
    #[arg(long, short, value_name = "NUMBER|ID")]
    puzzle: Option<String>,
}

impl Pick {
    /// Hands each chosen puzzle and its heading to `visit`, for as long as that returns true.
    pub fn each(&self, mut visit: impl FnMut(String, Certificate) -> Result<bool>) -> Result<()> {
        for (number, line) in (1u64..).zip(SetReader::new(Input::open(&self.set)?)) {
            let puzzle = line?.value;
            let id = puzzle.board_id().to_string();
            let is_chosen = self
                .puzzle
                .as_ref()
                .is_none_or(|wanted| wanted.parse() == Ok(number) || id.starts_with(wanted));
            if is_chosen
                && (!visit(format!("Puzzle {number}, {id}"), puzzle)? || self.puzzle.is_some())
            {
                return Ok(());
            }
        }
        let missing =
            |wanted| Err(Error::Invalid(format!("{} has no puzzle {wanted}", self.set.display())));
        self.puzzle.as_ref().map_or(Ok(()), missing)
    }
}

pub fn draw(frame: &Frame, output: &mut Output) -> Result<()> {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    let in_color = std::io::stdout().is_terminal() && !is_refused && console::colors_enabled();
    output.line(format_args!("{}{}\n", frame.draw(in_color), frame.caption()))
}

/// The next line that the user types; `None` at the end of input.
pub fn ask(prompt: &str, output: &mut Output) -> Result<Option<String>> {
    use std::io::{BufRead, Read, Write};
    if std::io::stdin().is_terminal() {
        output.text(prompt)?;
    }
    output.flush().map_err(Error::io(output.name()))?;
    let mut line = Vec::new();
    let read = std::io::stdin()
        .lock()
        .take(1 << 10)
        .read_until(b'\n', &mut line)
        .map_err(Error::io("<stdin>"))?;
    if read == 1 << 10 {
        return Err(Error::Invalid("<stdin>: that line is too long for a command".into()));
    }
    Ok((read > 0).then(|| String::from_utf8_lossy(&line).trim().to_lowercase()))
}
