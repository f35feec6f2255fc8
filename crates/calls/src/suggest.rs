//! The call `suggest`.

use serde_json::Value;
use tilefall_levels::generate::{self, Draft};
use tilefall_levels::options::{Flags, invalid};
use tilefall_levels::report::{Conditions, Options};
use tilefall_model::{Game, Result};

use crate::arguments::{Positive, cell};
use crate::level::LevelLine;
use crate::{Failure, Request, Results};

const USUAL_COUNT: u64 = 5;

pub(crate) fn suggest(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let line = LevelLine::take(&mut request, Some(Game::Mayan))?;
    if line.game == Game::Same {
        return Err(Failure::Input("this is a Same Game board; `suggest` is for Mayan".into()));
    }
    let moves = request.flags.take("moves")?;
    let level = line.mayan(&mut request, moves)?.value;
    let draft = Draft::of(&level)?.locking(&locks(&mut request.flags)?)?;
    let conditions = Conditions::new(request.flags.take_each("where")?, Options::default());
    let Positive::<{ u32::MAX as u64 }>(count) =
        request.flags.take_or("count", Positive(USUAL_COUNT))?;
    let (filter, resources) = (conditions.filter(Game::Mayan)?, request.finish()?);
    let found = generate::suggest(draft, level.puzzle().moves(), &filter, &resources)?;
    for suggestion in found.take(count as usize) {
        results.give(suggestion?.puzzle)?;
    }
    Ok(())
}

/// One cell or a list of them, each as `[x, y]` or `"x,y"`.
fn locks(flags: &mut Flags) -> Result<Vec<(usize, usize)>> {
    let given = flags.raw_each("lock");
    let given =
        if given.first().is_some_and(Value::is_number) { vec![given.into()] } else { given };
    let read = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let text = text.trim_matches(['[', ']']);
        cell(text).map_err(|cause| invalid("lock", text, cause))
    };
    given.iter().map(read).collect()
}
