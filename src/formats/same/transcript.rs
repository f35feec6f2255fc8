use crate::model::same::{Playthrough, letter};

/// Whose output format a transcript follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Judge {
    /// POJ 1027: a blank line after every game
    #[default]
    Poj,
    /// UVa 758: blank lines only between games
    Uva,
}

/// The text of game `number`, counted from 1, as the judge wants it.
pub fn transcript(number: u64, game: &Playthrough, judge: Judge) -> Vec<u8> {
    // `write!` here would take as long as playing the game.
    let mut text = Text(Vec::with_capacity(80 * (game.moves.len() + 1)));
    if judge == Judge::Uva && number > 1 {
        text.add("\n");
    }
    text.add("Game ").number(number).add(":\n\n");
    for (step, cluster) in (1..).zip(&game.moves) {
        text.add("Move ").small(step).add(" at (").small(cluster.cell.row).add(",");
        text.small(cluster.cell.column)
            .add("): removed ")
            .small(cluster.balls)
            .add(" balls of color ");
        text.0.push(letter(cluster.color) as u8);
        text.add(", got ").small(cluster.balls.abs_diff(2).pow(2)).add(" points.\n");
    }
    text.add("Final score: ").number(game.score).add(", with ").small(game.remaining);
    text.add(if judge == Judge::Poj { " balls remaining.\n\n" } else { " balls remaining.\n" });
    text.0
}

struct Text(Vec<u8>);

impl Text {
    #[inline(always)]
    fn add(&mut self, words: &str) -> &mut Self {
        self.0.extend_from_slice(words.as_bytes());
        self
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.add(itoa::Buffer::new().format(number))
    }

    /// One or two digits without a branch on which, since that cannot be predicted.
    #[inline(always)]
    fn small(&mut self, number: usize) -> &mut Self {
        if number >= 100 {
            return self.number(number);
        }
        let (tens, ones) = (b'0' + number as u8 / 10, b'0' + number as u8 % 10);
        let is_short = number < 10;
        self.0.extend_from_slice(&[if is_short { ones } else { tens }, ones]);
        self.0.truncate(self.0.len() - usize::from(is_short));
        self
    }
}
