use tilefall_levels::glance::refuse_if_false;
use tilefall_levels::stars::better_game;
use tilefall_model::formats::{Input, Located, SetReader, Sink};
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{Certificate, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

use crate::level::{Contents, Level};
use crate::{booklet, picture, play};

/// The levels of a set, in order, under a title.
#[derive(Clone, Debug)]
pub struct Pack(Contents);

impl Pack {
    /// How each of [`Self::pictures`] begins.
    #[doc(hidden)]
    pub const PICTURE_START: &str =
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="board" width="#;

    /// Reads a set. Fails at a line that is plainly false. Same Game boards get a searched par.
    pub fn read(title: &str, set: Input, resources: &Resources) -> Result<Self> {
        let mut levels = Vec::new();
        try_map_in_order(
            resources,
            SetReader::new(set),
            |resources| Solver::new(&resources.per_thread()),
            |solver, line| playable(line?, solver),
            |line| line.map(|line| levels.push(Level { number: levels.len() + 1, line })),
        )?;
        Ok(Self(Contents { title: title.into(), levels, has_answers: true }))
    }

    /// Leaves the hints out of the game, and the solutions out of the booklet.
    #[must_use]
    pub fn without_answers(self) -> Self {
        Self(Contents { has_answers: false, ..self.0 })
    }

    /// Writes the game: one HTML file that needs no network. Mayan hints take a search.
    pub fn write_game(&self, output: &mut dyn Sink, resources: &Resources) -> Result<()> {
        play::write(&self.0, output, resources)
    }

    /// Writes one HTML file to print, with several levels a page and the solutions at the back.
    pub fn write_booklet(&self, output: &mut dyn Sink) -> Result<()> {
        booklet::write(&self.0, output)
    }

    /// An SVG file for each level.
    pub fn pictures(&self) -> impl ExactSizeIterator<Item = String> {
        self.0.levels.iter().map(picture::file)
    }
}

fn playable(mut line: Located<Certificate>, solver: &mut Solver) -> Result<Located<Certificate>> {
    refuse_if_false(&line, solver)?;
    if let Certificate::Same(claims) = &mut line.value
        && let Some(game) = better_game(claims, None, solver.resources())?
    {
        (claims.solution, claims.score) = (game.cells(), game.score);
        claims.cleared = game.remaining == 0;
    }
    Ok(line)
}
