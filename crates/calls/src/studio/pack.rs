//! The calls on a whole pack.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tilefall_levels::report::{
    COLUMNS, Findings, NoRow, Options, PLAYTEST_COLUMNS, Playtest, Row, Table, each_row,
};
use tilefall_model::formats::Input;
use tilefall_model::same::{Formula, Penalty};
use tilefall_model::{Choice, Error, Result};
use tilefall_pages::Pack;
use tilefall_solver::Resources;
use tilefall_solver::mayan::THEMES;

use super::data;
use crate::{Failure, Request, Results};

/// The words that the page offers and explains.
pub(super) fn about(request: Request, results: &mut Results) -> Result<(), Failure> {
    fn words<C: Choice>() -> Vec<&'static str> {
        C::CHOICES.iter().map(|&(_, word, _)| word).collect()
    }
    request.finish()?;
    let meanings: Map<_, _> =
        COLUMNS.iter().map(|it| (it.name.into(), it.meaning.into())).collect();
    Ok(results.give(json!({
        "meanings": meanings,
        "themes": THEMES[..],
        "scorings": words::<Formula>(),
        "penalties": words::<Penalty>(),
    }))?)
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Html,
    Booklet,
    Svg,
    Csv,
}

fn take_set(request: &mut Request) -> Result<Input> {
    Ok(Input::decoded("level", data::<Vec<String>>(request, "lines")?.join("\n")))
}

/// `results` are players' files, each as its name and its text.
fn take_playtest(request: &mut Request) -> Result<Option<Playtest>> {
    let files = data::<Option<Vec<(String, String)>>>(request, "results")?.unwrap_or_default();
    let mut playtest = (!files.is_empty()).then(Playtest::default);
    for (name, text) in files {
        playtest.get_or_insert_default().read(Input::decoded(&name, text))?;
    }
    Ok(playtest)
}

fn each_true_row(
    set: Input,
    resources: &Resources,
    mut sink: impl FnMut(&Row) -> Result<()> + Send,
) -> Result<()> {
    each_row(set, &Options::default(), resources, |line| match &line.value {
        Ok(row) => sink(row),
        Err(NoRow::OutOfBudget(limit)) => Err((*limit).into()),
        Err(why) => Err(line.error(why)),
    })
}

/// The text of each file that `export` or `report` would write of `lines`.
pub(super) fn export(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (set, playtest) = (take_set(&mut request)?, take_playtest(&mut request)?);
    let format: Format = data(&mut request, "format")?;
    let title = data::<Option<String>>(&mut request, "title")?.unwrap_or_default();
    let hides_answers = request.flags.take_or("no-hints", false)?;
    let (resources, mut file) = (request.finish()?, Vec::new());
    let pack = |set| {
        let pack = Pack::read(&title, set, &resources)?;
        Ok::<_, Error>(if hides_answers { pack.without_answers() } else { pack })
    };
    match format {
        Format::Html => pack(set)?.write_game(&mut file, &resources)?,
        Format::Booklet => pack(set)?.write_booklet(&mut file)?,
        Format::Svg => {
            return Ok(pack(set)?.pictures().try_for_each(|it| results.give(json!(it)))?);
        }
        Format::Csv => {
            let table = Table::new(&mut file);
            let mut table = playtest.iter().fold(table, Table::with_playtest);
            each_true_row(set, &resources, |row| table.add(row))?;
        }
    }
    Ok(results.give(json!(String::from_utf8_lossy(&file)))?)
}

/// The playtest's columns for each id that was played, and what `report --results` prints.
pub(super) fn playtest(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (set, playtest) =
        (take_set(&mut request)?, take_playtest(&mut request)?.unwrap_or_default());
    let (mut findings, mut levels) = (Findings::new(&playtest), Map::new());
    each_true_row(set, &request.finish()?, |row| {
        findings.add(row);
        if let Some(id) = row.text("id").filter(|id| playtest.players(id) > 0) {
            let cells = PLAYTEST_COLUMNS.iter().zip(playtest.values(row));
            let cells = cells.map(|(column, value)| (column.name, value.number()));
            levels.insert(id, Value::from_iter(cells));
        }
        Ok(())
    })?;
    Ok(results.give(json!({"levels": levels, "findings": findings.to_string()}))?)
}
