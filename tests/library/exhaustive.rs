//! Every small board with every move. The full checks run on demand:
//! `cargo test --release --test library exhaustive -- --ignored`.

use rayon::prelude::*;
use tilefall::Backend;
use tilefall::fuzzing::{check_mayan_board, check_same_board};
use tilefall::model::{mayan, same};

/// Every way to colour `blocks` blocks in which colours first appear in rising order.
fn colorings(blocks: usize) -> Vec<Vec<u8>> {
    let longer = |start: &Vec<u8>| -> Vec<Vec<u8>> {
        (1..=start.iter().max().unwrap_or(&0) + 1)
            .map(|color| [&start[..], &[color]].concat())
            .collect()
    };
    (0..blocks).fold(vec![Vec::new()], |all, _| all.iter().flat_map(longer).collect())
}

/// Returns the number of legal boards of exactly so many blocks.
fn check_mayan(blocks: usize) -> usize {
    let heights =
        (0..8usize.pow(5)).map(|number| [0, 3, 6, 9, 12].map(|shift| number >> shift & 7));
    let (shapes, colorings): (Vec<_>, _) = (
        heights.filter(|heights| heights.iter().sum::<usize>() == blocks).collect(),
        colorings(blocks),
    );
    let check_shape = |heights: &[usize; 5]| {
        let boards = colorings.iter().filter_map(|colors| {
            let mut rest = &colors[..];
            mayan::Board::new(&heights.map(|height| rest.split_off(..height).unwrap())).ok()
        });
        let mut backends = Backend::available();
        boards
            .inspect(|board| {
                backends.iter_mut().for_each(|backend| check_mayan_board(backend, board).unwrap())
            })
            .count()
    };
    shapes.par_iter().map(check_shape).sum()
}

/// Every full board in three colours. Returns their number.
fn check_same(width: usize, height: usize) -> usize {
    let size = same::Size::new(width, height).unwrap();
    let check = |backends: &mut Vec<Backend>, number: usize| {
        let cells = (0..size.cells() as u32).map(|cell| (number / 3usize.pow(cell) % 3) as u8 + 1);
        let board = same::Board::new(size, cells.collect()).unwrap();
        backends.iter_mut().for_each(|backend| check_same_board(backend, &board).unwrap());
        1
    };
    (0..3usize.pow(size.cells() as u32)).into_par_iter().map_init(Backend::available, check).sum()
}

#[test]
fn mayan_up_to_5_blocks() {
    // Two blocks: 15 shapes, each in one colour or two. Three: 35 shapes in 5 ways, less 8 runs.
    assert_eq!([1, 2, 3].map(check_mayan), [5, 30, 167]);
    assert!(check_mayan(4) + check_mayan(5) > 6000);
}

#[test]
fn same_game_up_to_3_by_3() {
    assert_eq!(check_same(3, 3), 19_683);
}

#[test]
#[ignore = "takes minutes"]
fn mayan_up_to_8_blocks() {
    let boards: usize = (1..=8).map(check_mayan).sum();
    println!("{boards} boards");
    assert!(boards > 1_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn same_game_up_to_4_by_4() {
    let boards: usize =
        (1..=4).flat_map(|width| (1..=4).map(move |height| check_same(width, height))).sum();
    println!("{boards} boards");
    assert!(boards > 3usize.pow(16));
}
