//! The distribution of random boards, as `docs/generating.md` states it.

use super::Size;
use crate::dice::Dice;
use crate::model::mayan::{Board, Grid, HEIGHT, WIDTH};

const ATTEMPTS: usize = 200;

/// `None` if every attempt ran into a run, which happens only with very few colours.
pub(crate) fn board(size: Size, dice: &mut Dice) -> Option<Board> {
    (0..ATTEMPTS).find_map(|_| attempt(size, dice))
}

fn attempt(size: Size, dice: &mut Dice) -> Option<Board> {
    let color = |block: usize| {
        1 + if block < 3 * size.colors { block / 3 } else { dice.below(size.colors) } as u8
    };
    let mut bag: Vec<u8> = (0..size.blocks).map(color).collect();
    dice.shuffle(&mut bag);
    let mut heights = [0; WIDTH];
    while heights.iter().sum::<usize>() < size.blocks {
        let height = &mut heights[dice.below(WIDTH)];
        *height = HEIGHT.min(*height + 1);
    }
    let mut grid = Grid::default();
    for (x, &height) in heights.iter().enumerate() {
        for y in 0..height {
            let makes_run = |color: u8| {
                y >= 2 && grid[x][y - 2..y] == [color; 2]
                    || x >= 2 && [grid[x - 2][y], grid[x - 1][y]] == [color; 2]
            };
            grid[x][y] = bag.remove(bag.iter().position(|&color| !makes_run(color))?);
        }
    }
    Some(Board::from_resting(grid))
}
