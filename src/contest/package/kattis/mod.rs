//! What a legacy ICPC package holds besides its secret tests.

use super::{Files, MEMORY_MIB};
use crate::Result;
use crate::contest::problem::Problem;
use crate::contest::same::Games;
use crate::model::Game;
use crate::model::mayan::Puzzle;
use crate::model::same::Board;

pub(super) fn add_problem(game: Game, seconds: usize, files: &mut Files) -> Result<()> {
    let (name, statement, validator, solution) = match game {
        Game::Mayan => (
            "Mayan Blocks",
            include_str!("mayan.tex"),
            include_str!("mayan_validator.cpp"),
            include_str!("mayan_solution.cpp"),
        ),
        Game::Same => (
            "Same Game",
            include_str!("same.tex"),
            include_str!("same_validator.cpp"),
            include_str!("same_solution.cpp"),
        ),
    };
    let (input, answer) = match game {
        Game::Mayan => sample("2  1 2 0  1 0  2 0  1 2 0  0".parse::<Puzzle>()?)?,
        Game::Same => {
            let rows = [["RRRRRGGGGGBBBBB"; 5], ["GGGGGGGRRRRRRRB"; 5]].concat();
            sample(Games(vec![Board::from_rows(&rows)?]))?
        }
    };
    files.add(
        "problem.yaml",
        format!(
            "name: {name}\nlimits:\n  memory: {}\nvalidator_flags: case_sensitive\n",
            2 * MEMORY_MIB
        ),
    );
    files.add("domjudge-problem.ini", format!("timelimit={seconds}\n"));
    files.add("problem_statement/problem.en.tex", statement);
    files.add("input_validators/validator.cpp", validator);
    files.add("submissions/accepted/solution.cpp", solution);
    files.add("data/sample/1.in", input);
    files.add("data/sample/1.ans", answer);
    Ok(())
}

fn sample(input: impl Problem) -> Result<(String, String)> {
    Ok((input.input(), input.reference_answer()?))
}
