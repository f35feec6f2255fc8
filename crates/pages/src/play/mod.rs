//! The game. Its scripts play by `rules.mjs`, and get each level as a line of JSON.

mod hints;

use serde_json::{Value, json};
use tilefall_levels::stars;
use tilefall_model::formats::Sink;
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{Certificate, Result};
use tilefall_solver::mayan::Solver;
use tilefall_solver::{Backend, Resources};

use super::markup::{TILES, embed, escape, fill, script, style};
use crate::level::{Contents, Level};

const MODULES: &[&str] = &[
    include_str!("rules.mjs"),
    include_str!("stars.mjs"),
    include_str!("games.mjs"),
    include_str!("hints.mjs"),
    include_str!("narration.mjs"),
    include_str!("finish.mjs"),
    include_str!("advice.mjs"),
    include_str!("storage.mjs"),
    include_str!("progress.mjs"),
    include_str!("timeline.mjs"),
    include_str!("attempt.mjs"),
    include_str!("scoreboard.mjs"),
    include_str!("motion.mjs"),
    include_str!("controls.mjs"),
    include_str!("lesson.mjs"),
    include_str!("level.mjs"),
    include_str!("map.mjs"),
    include_str!("roster.mjs"),
    include_str!("main.mjs"),
];

pub(super) fn write(pack: &Contents, output: &mut dyn Sink, resources: &Resources) -> Result<()> {
    let mut levels = String::new();
    try_map_in_order(
        resources,
        pack.levels.iter(),
        |resources| Solver::new(&resources.per_thread()),
        |solver, level| describe(level, pack.has_answers.then_some(solver)),
        |level| level.map(|level| levels += &(embed(&level) + "\n")),
    )?;
    let parts = [
        ("title", &*escape(&pack.title)),
        ("style", &style(include_str!("page.css"))),
        ("tiles", TILES),
        ("levels", &levels),
        ("script", &script(MODULES)),
    ];
    output.text(fill(include_str!("page.html"), &parts))
}

/// The `Level` of `games.mjs`. It has hints if there is a solver to find them.
fn describe(level: &Level, solver: Option<&mut Solver>) -> Result<Value> {
    let puzzle = &level.line.value;
    let mut fields = match puzzle {
        Certificate::Mayan(claims) => {
            let board = claims.puzzle.board();
            json!({
                "board": board.numbers(),
                "height": board.height(),
                "goal": claims.puzzle.moves(),
                "vertical": board.variant().is_vertical(),
            })
        }
        Certificate::Same(claims) => json!({
            "board": claims.board.columns().collect::<Vec<_>>(),
            "height": claims.board.size().height(),
            "goal": claims.score,
            "stars": stars::scores(Backend::best(), claims, claims.score),
            "penalty": claims.scoring.penalty,
            "scoring": claims.scoring.formula.name(),
            "bonus": claims.scoring.bonus,
        }),
    };
    fields["game"] = puzzle.game().name().into();
    fields["id"] = puzzle.board_id().to_string().into();
    fields["name"] = level.name().into();
    for name in ["chapter", "note", "introduces"] {
        level.field(name).into_iter().for_each(|text| fields[name] = text.into());
    }
    if let Some(solver) = solver {
        fields["tour"] = hints::tour(level, solver)?.into();
    }
    Ok(fields)
}
