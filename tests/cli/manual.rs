//! The manual and the help say what is so.

use std::path::Path;
use std::process::Command;

use tilefall::model::Game;
use tilefall::report::{COLUMNS, Column, PLAYTEST_COLUMNS};

use crate::support::{Sandbox, TILEFALL, project};

fn page(name: &str) -> String {
    std::fs::read_to_string(project(name)).unwrap()
}

/// Each line of an `sh` block runs, and ends with 0 or with the code that its comment names.
#[test]
fn the_walk_throughs_run() {
    let folder = Path::new(TILEFALL).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    for name in [
        "docs/level-packs.md",
        "docs/campaigns.md",
        "docs/rules.md",
        "docs/selecting.md",
        "docs/variants.md",
        "docs/playtesting.md",
        "docs/checking-programs.md",
        "docs/test-data.md",
        "docs/fuzzing-in-ci.md",
    ] {
        let (sandbox, text) = (Sandbox::new(), page(name));
        let lines: Vec<&str> = text
            .split("```sh\n")
            .skip(1)
            .flat_map(|block| block.split("```").next().unwrap().lines())
            .collect();
        assert!(lines.len() >= 2, "{name}");
        for line in lines {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(sandbox.path("")).env("PATH", &path);
            let code = line.split_once("# exit ").map_or(0, |(_, code)| code.parse().unwrap());
            sandbox.finish(shell, "").expect(code, "");
        }
    }
}

/// `UPDATE_PINS=1` rewrites the table.
#[test]
fn the_manual_defines_the_columns_as_the_code_does() {
    const HEAD: &str = "| Column | Game | Meaning |\n|---|---|---|\n";
    let row = |column: &Column| {
        let game = match (column.applies_to(Game::Mayan), column.applies_to(Game::Same)) {
            (true, true) => "Both",
            (true, false) => "Mayan",
            (false, _) => "Same",
        };
        format!("| `{}` | {game} | {} |\n", column.name, column.meaning)
    };
    let table: String = COLUMNS.iter().chain(PLAYTEST_COLUMNS).map(row).collect();
    let text = page("docs/reports.md");
    let (above, rest) = text.split_once(HEAD).unwrap();
    let expected = format!("{above}{HEAD}{table}\n{}", rest.split_once("\n\n").unwrap().1);
    if std::env::var_os("UPDATE_PINS").is_some() {
        std::fs::write(project("docs/reports.md"), &expected).unwrap();
    }
    assert_eq!(page("docs/reports.md"), expected);
}

#[test]
fn every_command_has_an_example_a_completion_and_a_place_in_the_readme() {
    let sandbox = Sandbox::new();
    let (help, script) = (sandbox.ok("--help", ""), sandbox.ok("completions bash", ""));
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").collect();
    assert!(commands.len() > 10);
    for command in commands {
        assert!(
            sandbox
                .ok(&format!("{command} --help"), "")
                .split_once("Example")
                .unwrap()
                .1
                .contains(&format!("tilefall {command}"))
        );
        assert!(
            script.contains(command) && page("README.md").contains(&format!("`{command}`")),
            "{command}"
        );
    }
}
