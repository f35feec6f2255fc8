use std::collections::BTreeSet;

use tilefall_checker::verify::{Verdict, claims};
use tilefall_model::mayan::{Puzzle, STONE, Variant};
use tilefall_model::{Game, OutOfBudget};
use tilefall_solver::mayan::Solver;

use super::*;
use crate::report::{Conditions, Options};

fn resources() -> Resources {
    Resources::default().with_threads(1)
}

fn draft(pile: &[&[u8]]) -> Draft {
    let columns: Vec<&[u8]> = (0..7).map(|x| pile.get(x).copied().unwrap_or_default()).collect();
    Draft::new(Variant::MOVE_THE_BOX, &columns).unwrap()
}

fn board_of(found: &Suggestion) -> Board {
    let Certificate::Mayan(line) = &found.puzzle else { panic!("{found:?}") };
    assert_eq!(claims::mayan_play(line), Ok::<_, Verdict>(()));
    *line.puzzle.board()
}

#[test]
fn the_nearest_are_all_the_boards_one_and_two_cells_away() {
    let start = [[1, 2, 0], [2, STONE, 1], [1, 2, 0], [0, 0, 0]];
    let variant = Variant::new(4, 3).unwrap().with_vertical(true);
    let edits = variant.places().filter(|&place| place != (0, 0));
    let edits: Vec<_> = edits.flat_map(|place| [0, 1, 2, STONE].map(|new| (place, new))).collect();
    let (mut expected, mut solver) = (BTreeSet::new(), Solver::new(&resources()));
    for change in edits.iter().flat_map(|first| edits.iter().map(move |second| [first, second])) {
        let mut grid = start;
        change.into_iter().for_each(|&((x, y), new)| grid[x][y] = new);
        let columns =
            grid.iter().map(|it| &it[..it.iter().rposition(|&it| it != 0).map_or(0, |y| y + 1)]);
        if let Ok(board) = Board::with_variant(variant, &columns.collect::<Vec<_>>())
            && (grid != start && board.stones() == 1)
            && solver.shortest(&Puzzle::new(board, 2).unwrap()) == Ok(Some(2))
        {
            expected.insert(board);
        }
    }
    let draft = Draft::new(variant, &start).unwrap().locking(&[(0, 0)]).unwrap();
    let found = suggest(draft, 2, &Filter::default(), &resources()).unwrap().map(Result::unwrap);
    let found: Vec<_> = found.take_while(|it| it.changed.len() <= 2).collect();
    assert!(found.is_sorted_by_key(|it| it.changed.len()) && expected.len() > 3, "{expected:?}");
    assert_eq!(found.len(), expected.len());
    assert_eq!(found.iter().map(board_of).collect::<BTreeSet<_>>(), expected);
}

#[test]
fn drafts_that_are_no_boards_get_suggestions_that_keep_their_locks() {
    let one_idea = Conditions::new(vec!["ideas = 1".parse().unwrap()], Options::default());
    let one_idea = one_idea.filter(Game::Mayan).unwrap();
    let three_runs: &[&[u8]] = &[&[], &[1, 2, 3], &[1, 2, 3], &[1, 2, 3]];
    let floating: &[&[u8]] = &[&[0, 0, 1, 2], &[2, 0, 3], &[1, 3], &[0, 0, 0, 2, 1, 3]];
    let rare_colors: &[&[u8]] = &[&[4, 1], &[1, 2, 5], &[2, 1], &[2, 6]];
    for pile in [three_runs, floating, rare_colors, &[]] {
        let draft = draft(pile).locking(&[(1, 0), (1, 2), (5, 0)]).unwrap();
        let first = |count| -> Vec<_> {
            let found = suggest(draft.clone(), 2, &one_idea, &resources()).unwrap();
            found.take(count).map(Result::unwrap).collect()
        };
        let found = first(4);
        assert_eq!((found.len(), &found[..2]), (4, &first(2)[..]), "{pile:?}");
        for board in found.iter().map(board_of) {
            assert!(draft.locked.iter().all(|&(x, y)| board.grid()[x][y] == draft.grid[x][y]));
            let study = Solver::new(&resources()).study(&Puzzle::new(board, 3).unwrap());
            assert!(matches!(&study.unwrap().unwrap().ideas[..], [idea] if idea.len() == 2));
        }
    }
}

#[test]
fn an_interrupt_is_the_last_item_and_no_empty_list() {
    let resources = resources();
    let mut found = suggest(draft(&[&[1], &[1]]), 9, &Filter::default(), &resources).unwrap();
    resources.interrupt();
    assert_eq!([found.next(), found.next()], [Some(Err(OutOfBudget::Interrupted)), None]);
}
