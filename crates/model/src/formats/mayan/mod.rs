//! Mayan's text forms: contest inputs, level lines and drawn grids.

mod contest;
mod drawing;
mod levels;

pub use contest::MayanReader;
pub(crate) use drawing::drawn_board;
pub use levels::LevelReader;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
}
