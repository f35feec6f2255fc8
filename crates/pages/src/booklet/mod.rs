//! The booklet: the rules, the levels, then the solutions.

mod steps;

use tilefall_levels::stars;
use tilefall_model::formats::{Sink, plural};
use tilefall_model::same::Penalty;
use tilefall_model::{Certificate, Game, Result};
use tilefall_solver::Backend;

use super::markup::{BOARD_STYLE, TILES, escape, fill};
use super::picture::{Picture, rows_in_use};
use crate::level::{Contents, Level};
use crate::view::frames;

/// A board with more columns than this takes the width of the page.
const HALF_PAGE_COLUMNS: usize = 16;

pub(super) fn write(pack: &Contents, output: &mut dyn Sink) -> Result<()> {
    let mut rules: Vec<_> = pack.levels.iter().flat_map(rules_of).collect();
    rules.sort_unstable();
    rules.dedup();
    let rules: String = rules.iter().map(|(_, rule)| format!("<p>{rule}</p>\n")).collect();
    let head = [
        ("title", &*escape(&pack.title)),
        ("style", &[BOARD_STYLE, include_str!("booklet.css")].concat()),
        ("tiles", &[TILES, &steps::markers()].concat()),
        ("count", &plural(pack.levels.len(), "level")),
        ("rules", &rules),
    ];
    output.text(fill(include_str!("head.html"), &head))?;
    let has_chapters = pack.levels.iter().any(|level| level.field("chapter").is_some());
    for levels in pack.levels.chunk_by(|a, b| a.field("chapter") == b.field("chapter")) {
        if has_chapters {
            let name = levels[0].field("chapter").map_or("More levels".into(), |it| escape(&it));
            output.line(format_args!(r#"<h2 class="chapter">{name}</h2>"#))?;
        }
        output.line(r#"<section class="levels">"#)?;
        levels.iter().try_for_each(|level| output.line(card(level)))?;
        output.line("</section>")?;
    }
    if pack.has_answers {
        output.line("<section class=\"solutions\">\n<h2>Solutions</h2>")?;
        if pack.levels.iter().any(|level| level.line.value.game() == Game::Same) {
            output.line("<p>In Same Game, take the outlined groups in numbered order.</p>")?;
        }
        pack.levels.iter().try_for_each(|level| output.line(solution(level)))?;
        output.line("</section>")?;
    }
    output.line("</body>\n</html>")
}

/// The paragraphs that a level's player needs, each with its place among all of them.
fn rules_of(level: &Level) -> impl Iterator<Item = (usize, &'static str)> {
    let (mayan, scoring) = match &level.line.value {
        Certificate::Mayan(claims) => (Some(claims.puzzle.board()), None),
        Certificate::Same(claims) => (None, Some(claims.scoring)),
    };
    let penalty = scoring.map(|scoring| scoring.penalty);
    let rules = [
        (
            mayan.is_some(),
            "<strong>Clear the board</strong> in the given number of moves. A move drags a tile one \
             column left or right: it swaps with the tile there, or falls if there is none. Once all \
             is at rest, every line of three or more alike vanishes, across or down. What was above \
             falls, and may make new lines.",
        ),
        (
            mayan.is_some_and(|board| board.variant().is_vertical()),
            "With <strong>upward swaps</strong>, a tile may also swap with the one above it.",
        ),
        (
            mayan.is_some_and(|board| board.stones() > 0),
            "Cracked grey <strong>stones</strong> move and fall like tiles, but make no lines, and \
             may stay.",
        ),
        (
            penalty.is_some(),
            "<strong>Score a star</strong>, or par for all three, by taking groups of two or more \
             touching tiles that are alike. Tiles fall, and empty columns close to the left. Play ends when no group is left.",
        ),
        (
            scoring.is_some_and(|scoring| scoring.has_contest_points()),
            "A group of n scores (n − 2)², and an empty board earns 1000 more.",
        ),
        (
            scoring.is_some_and(|scoring| !scoring.has_contest_points()),
            "Where a level has a <strong>formula</strong> beside its par, a group of n scores that, \
             and an empty board earns the bonus given there.",
        ),
        (
            penalty == Some(Penalty::PerColor),
            "With a <strong>penalty by colour</strong>, n &gt; 2 tiles left of a colour cost (n − 2)².",
        ),
        (
            penalty == Some(Penalty::Total),
            "With a <strong>penalty on all left</strong>, n tiles left at the end cost (n − 2)².",
        ),
    ];
    (0..).zip(rules).filter_map(|(place, (applies, rule))| applies.then_some((place, rule)))
}

fn width_class(level: &Level) -> &'static str {
    if level.start().width() > HALF_PAGE_COLUMNS { " wide" } else { "" }
}

fn card(level: &Level) -> String {
    let class = width_class(level);
    let board = Picture::of_level(level).inline(&level.heading());
    let (heading, mut goal) = (escape(&level.heading()), level.goal());
    if let Certificate::Same(claims) = &level.line.value {
        let [one, two, _] = stars::scores(Backend::best(), claims, claims.score);
        goal = format!("★ {one} · ★★ {two} · ★★★ {goal}");
    }
    let lesson =
        level.field("introduces").map(|it| format!("<strong>New: {}.</strong>", escape(&it)));
    let note = [lesson, level.field("note").as_deref().map(escape)].into_iter().flatten();
    let note = note.reduce(|lesson, note| format!("{lesson} {note}"));
    let note = note.map_or(String::new(), |note| format!(r#"<p class="note">{note}</p>"#));
    format!(
        r#"<article class="level{class}"><h3>{heading}</h3><p>{goal}</p>{note}{board}</article>"#
    )
}

fn solution(level: &Level) -> String {
    let frames = frames(&level.line.value);
    let steps = match &level.line.value {
        Certificate::Mayan(_) => {
            let rows = rows_in_use(&level.start());
            let moves = frames.iter().filter(|frame| frame.step().is_some());
            let pictures = moves.map(|frame| Picture::new(frame, rows).inline(frame.caption()));
            format!(
                "<ol>{}</ol>",
                pictures.map(|svg| format!("<li>{svg}</li>")).collect::<String>()
            )
        }
        Certificate::Same(_) => {
            let pictures: String = steps::pictures(&frames).collect();
            let ending = frames.last().map_or("", |frame| frame.caption());
            format!(r#"<div class="steps{}">{pictures}</div><p>{ending}</p>"#, width_class(level))
        }
    };
    format!("<article><h3>{}</h3>{steps}</article>", escape(&level.heading()))
}
