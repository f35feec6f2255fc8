use super::Choices;
use crate::model::mayan::{Board, HEIGHT, MAX_COLORS, Puzzle, WIDTH};

type Columns = [Vec<u8>; WIDTH];
type Cell = (usize, usize);

/// Any board with blocks: half are piled up at random, half are made to set off cascades.
pub(in crate::fuzzing) fn board(choices: &mut Choices) -> Board {
    let palette = palette(choices);
    let mut columns = if choices.one_in(2) { piles(choices, &palette) } else { Columns::default() };
    if choices.one_in(2) || columns.iter().all(Vec::is_empty) {
        let runs = choices.between(1, 6);
        undo_move(&mut columns, runs, None, choices, &palette);
    }
    finish(columns)
}

/// A puzzle that is most often solvable, or nearly so, in about its n moves.
pub(in crate::fuzzing) fn puzzle(choices: &mut Choices) -> Puzzle {
    let palette = palette(choices);
    let mut columns =
        if choices.one_in(16) { piles(choices, &palette) } else { Columns::default() };
    let (mut moves, mut moved) = (0, None);
    for _ in 0..choices.between(2, 7) {
        let runs = choices.pick(&[0, 0, 0, 1, 1, 1, 2, 5]).max((moves == 0).into());
        // Taking the same block further away is the surest way to make the solution longer.
        let focus = moved.filter(|_| runs == 0 && !choices.one_in(3));
        moved = undo_move(&mut columns, runs, focus, choices, &palette);
        moves += usize::from(moved.is_some());
    }
    let moves = (moves + choices.pick(&[1, 1, 1, 1, 0, 0, 2, 3])).clamp(2, 8) - 1;
    Puzzle::new(finish(columns), moves)
        .unwrap_or_else(|cause| unreachable!("a decoded case is legal: {cause}"))
}

/// Few colours make runs likely; they start anywhere so that every bit plane is used.
fn palette(choices: &mut Choices) -> Vec<u8> {
    let (first, stride) = (choices.below(MAX_COLORS), choices.pick(&[1, 3, 7, 9]));
    (0..choices.pick(&[2, 2, 3, 3, 4, 5, 7, 10]))
        .map(|index| ((first + index * stride) % MAX_COLORS) as u8 + 1)
        .collect()
}

fn piles(choices: &mut Choices, palette: &[u8]) -> Columns {
    let mut columns = Columns::default();
    for x in 0..WIDTH {
        for y in 0..choices.below(HEIGHT + 4).min(HEIGHT) {
            let makes_run = |color: &u8| {
                columns[x].ends_with(&[*color; 2])
                    || x >= 2 && (x - 2..x).all(|left| columns[left].get(y) == Some(color))
            };
            let from = choices.below(palette.len());
            let Some(color) =
                palette[from..].iter().chain(palette).copied().find(|color| !makes_run(color))
            else {
                break;
            };
            columns[x].push(color);
        }
    }
    columns
}

/// Pushes in up to `runs` runs and takes back a move that leaves none, at `focus` if it can.
/// Returns where the moved block now is; `None` if there is no such move.
fn undo_move(
    columns: &mut Columns,
    runs: usize,
    focus: Option<Cell>,
    choices: &mut Choices,
    palette: &[u8],
) -> Option<Cell> {
    let mut stages = vec![columns.clone()];
    let mut last_run = focus;
    for _ in 0..runs {
        let mut next = stages[stages.len() - 1].clone();
        last_run = push_run(&mut next, last_run, choices, palette).or(last_run);
        stages.push(next);
    }
    for stage in stages.iter().rev().take(3) {
        for attempt in 0..6 {
            let near = last_run.filter(|_| attempt < 4);
            let legal =
                take_back(stage, near, choices).filter(|(before, _)| Board::new(before).is_ok());
            if let Some((before, moved)) = legal {
                *columns = before;
                return Some(moved);
            }
        }
    }
    None
}

/// Adds a row, a column or a cross, through `previous` if given so as to break that run up.
/// Returns one of its cells.
fn push_run(
    columns: &mut Columns,
    previous: Option<Cell>,
    choices: &mut Choices,
    palette: &[u8],
) -> Option<Cell> {
    let (across, up) = choices.pick(&[
        (3, 1),
        (3, 1),
        (3, 1),
        (1, 3),
        (1, 3),
        (1, 3),
        (4, 1),
        (5, 1),
        (1, 4),
        (1, 5),
        (3, 3),
        (4, 4),
    ]);
    let (stem, near_row) =
        previous.unwrap_or_else(|| (choices.below(WIDTH), choices.below(HEIGHT)));
    let left = stem.saturating_sub(choices.below(across)).min(WIDTH - across);
    let added = |x| if x == stem { up } else { 1 };
    if (left..left + across).any(|x| columns[x].len() + added(x) > HEIGHT) {
        return None;
    }
    let row = columns[left..left + across].iter().map(Vec::len).fold(near_row, usize::min);
    let (color, foot) = (choices.pick(palette), row.saturating_sub(choices.below(up)));
    for (x, column) in columns.iter_mut().enumerate().skip(left).take(across) {
        let y = if x == stem { foot } else { row };
        column.splice(y..y, vec![color; added(x)]);
    }
    Some(if across == 1 { (stem, foot + 1) } else { (left + choices.below(across), row) })
}

/// Reverses a swap or a drag, at `near` if given.
fn take_back(
    columns: &Columns,
    near: Option<Cell>,
    choices: &mut Choices,
) -> Option<(Columns, Cell)> {
    let (x, y) = near.unwrap_or_else(|| (choices.below(WIDTH), choices.below(HEIGHT)));
    let y = y % columns[x].len().max(1);
    let beside = if x == 0 || x + 1 < WIDTH && choices.one_in(2) { x + 1 } else { x - 1 };
    let mut before = columns.clone();
    if y < columns[x].len().min(columns[beside].len()) && !choices.one_in(4) {
        (before[x][y], before[beside][y]) = (columns[beside][y], columns[x][y]);
        return Some((before, (beside, y)));
    }
    let (landed, source) =
        if columns[x].len() > columns[beside].len() + 1 { (beside, x) } else { (x, beside) };
    let block = before[landed].pop()?;
    let (lowest, highest) = (before[landed].len(), before[source].len());
    let row = (lowest <= highest).then(|| choices.between(lowest, highest))?;
    before[source].insert(row, block);
    Some((before, (source, row)))
}

fn finish(mut columns: Columns) -> Board {
    if columns.iter().all(Vec::is_empty) {
        columns[..2].clone_from_slice(&[vec![1, 1], vec![1]]);
    }
    Board::new(&columns).unwrap_or_else(|cause| unreachable!("a decoded case is legal: {cause}"))
}
