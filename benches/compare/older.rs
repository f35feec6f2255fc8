//! This build against an older one, on the work that people wait for. The two take turns, so that
//! whatever else the machine does slows both.

use std::path::Path;
use std::process::Output;
use std::time::{Duration, Instant};

use tilefall::model::mayan::{Board, Puzzle};
use tilefall_model::Dice;

use super::sheet::{Process, Sheet};
use super::workloads::puzzles;

const FEWEST_ROUNDS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(8);
/// A few levels take most of a repair's time, so one set of 30 would say little.
const SETS_TO_REPAIR: u64 = 4;

struct Contest<'a> {
    sheet: &'a mut Sheet,
    older: &'a Path,
}

impl Contest<'_> {
    /// Adds a row for each build's fastest run, and returns what the older and this one printed.
    fn race(
        &mut self,
        name: &str,
        command: &str,
        input: Option<&str>,
        items: usize,
    ) -> [String; 2] {
        let input = input.map(|text| self.sheet.file(text));
        let mut builds = [
            Process::new(self.older, command, input.as_deref()),
            Process::tilefall(command, input.as_deref()),
        ];
        let (began, mut rounds) = (Instant::now(), 0);
        let (mut fastest, mut printed) = ([f64::INFINITY; 2], [String::new(), String::new()]);
        while rounds < FEWEST_ROUNDS || began.elapsed() < PATIENCE {
            for (build, process) in builds.iter_mut().enumerate() {
                let started = Instant::now();
                let Output { status, stdout, stderr } = process.ended();
                fastest[build] = fastest[build].min(started.elapsed().as_secs_f64());
                // `certify` ends with 1 if it leaves a level out.
                let has_answered = status.success() || input.is_some() && status.code() == Some(1);
                assert!(has_answered, "{command} failed: {}", String::from_utf8_lossy(&stderr));
                printed[build] = String::from_utf8(stdout).unwrap();
            }
            rounds += 1;
        }
        let baseline = self.sheet.add(name, "older build", items, fastest[0], None);
        self.sheet.add(name, "this build", items, fastest[1], Some(&baseline));
        printed
    }

    fn generate(&mut self, order: &str, count: usize, threads: usize) -> [String; 2] {
        let name = format!("generate {order} --threads {threads}");
        let sets = self.race(&name, &format!("{name} --count {count} --seed 1"), None, count);
        assert!(sets.iter().all(|set| set.lines().count() == count), "{name} fell short");
        sets
    }

    /// Thirty crafted levels of three and four moves, each with one or two edits.
    fn edited_levels(&self, seed: u64) -> String {
        let (dice, mut lines) = (&mut Dice::new(seed, 0), String::new());
        for (variant, count) in [("move-the-box", 8), ("classic", 7)] {
            for moves in [3, 4] {
                let order = format!(
                    "generate mayan --style crafted --variant {variant} --moves {moves} \
                     --count {count} --seed {seed}"
                );
                for puzzle in puzzles(&Process::new(self.older, &order, None).output()) {
                    let board = std::iter::repeat_with(|| edited(&puzzle, dice)).flatten().next();
                    let (board, variant) = (board.unwrap(), puzzle.board().variant());
                    let line = serde_json::json!({
                        "size": variant.size(),
                        "vertical": variant.is_vertical(),
                        "board": board.numbers(),
                        "moves": moves,
                    });
                    lines += &format!("{line}\n");
                }
            }
        }
        lines
    }
}

/// An edit exchanges two blocks, or gives one the other's colour.
fn edited(puzzle: &Puzzle, dice: &mut Dice) -> Option<Board> {
    let board = puzzle.board();
    let mut columns: Vec<Vec<u8>> = board.columns().map(Vec::from).collect();
    let cells: Vec<_> = board.variant().places().filter(|&(x, y)| y < columns[x].len()).collect();
    for _ in 0..dice.between(1, 2) {
        let ((x, y), (to_x, to_y)) = (*dice.pick(&cells)?, *dice.pick(&cells)?);
        let (color, other) = (columns[x][y], columns[to_x][to_y]);
        (columns[to_x][to_y], columns[x][y]) =
            (color, if dice.chance(1, 2) { other } else { color });
    }
    Board::with_variant(board.variant(), &columns).ok().filter(|edited| edited != board)
}

/// `levels` are the level lines to certify.
pub fn compare(sheet: &mut Sheet, older: &Path, levels: &str) {
    let tests = tempfile::tempdir().unwrap();
    let mut contest = Contest { sheet, older };
    contest.generate("mayan --style crafted --moves 3", 1000, 1);
    contest.generate("mayan --style crafted --moves 3 --variant move-the-box", 1000, 1);
    contest.generate("mayan --style crafted --moves 5 --variant move-the-box", 60, 1);
    contest.generate("mayan --style crafted --rising --moves 1..5 --variant move-the-box", 150, 2);
    contest.generate("same --style crafted --rising --size 5x5..15x10", 100, 2);

    let [old, new] = contest.generate("mayan --moves 4 --variant move-the-box", 2000, 1);
    assert!(old == new, "a seed gives other plain puzzles");

    let command = "certify mayan --threads 1";
    let [old, new] = contest.race(command, command, Some(levels), levels.lines().count());
    assert!(old == new, "the certificates differ");

    let edited: String = (1..=SETS_TO_REPAIR).map(|seed| contest.edited_levels(seed)).collect();
    let command = "certify mayan --repair --threads 1";
    let sets = contest.race(command, command, Some(&edited), edited.lines().count());
    let [old, new] = sets.map(|set| set.lines().count());
    println!("levels mended or sound: {old} by the older build, {new} by this one");
    assert!(new >= old);

    let name = "testdata mayan --threads 2";
    let command = format!("{name} --seed 1 --force -o {}", tests.path().display());
    let [old, new] = contest.race(name, &command, None, 20);
    print!("older build: {old}this build: {new}");
    let caught = |summary: &str| summary.split(' ').filter_map(|it| it.parse::<u32>().ok()).nth(1);
    assert!(caught(&new) >= caught(&old) && caught(&old).is_some());
}
