//! A move, asking at every step whether some fault `strikes` here. Blocks may float, and runs stay.

use tilefall_model::mayan::Move;

use super::fault::Fault;
use super::runs::{Axis, Run, is_block, runs};
use crate::pack;

type Grid<const W: usize, const H: usize> = [[u8; H]; W];

/// The grid after a move by a program that has these faults.
pub fn play_with<const W: usize, const H: usize>(
    mut grid: Grid<W, H>,
    step: Move,
    faults: &[Fault],
) -> Grid<W, H> {
    play(&mut grid, step, 1, &mut any_of(faults));
    grid
}

/// The grid after one removal by such a program, before anything falls.
pub fn clear_with<const W: usize, const H: usize>(
    mut grid: Grid<W, H>,
    faults: &[Fault],
) -> Grid<W, H> {
    clear(&mut grid, 1, 1, &mut any_of(faults));
    for &fault in faults {
        if let Fault::ClearsCell(x, y) = fault {
            grid[x][y] = 0;
        }
    }
    grid
}

fn any_of(faults: &[Fault]) -> impl FnMut(Fault) -> bool {
    |asked| faults.iter().any(|fault| fault.includes(asked))
}

pub fn play<const W: usize, const H: usize>(
    grid: &mut Grid<W, H>,
    step: Move,
    turn: usize,
    strikes: &mut impl FnMut(Fault) -> bool,
) {
    let (x, y, (to_x, to_y)) = (step.x(), step.y(), step.target());
    (grid[x][y], grid[to_x][to_y]) = (grid[to_x][to_y], grid[x][y]);
    if strikes(Fault::ClearsBeforeFalling) {
        clear(grid, turn, 1, strikes);
    }
    fall(grid, turn, |rows| Fault::ShortDrop { rows }, strikes);
    for stage in 1.. {
        let before = *grid;
        clear(grid, turn, stage, strikes);
        if *grid == before {
            return;
        }
        if stage == 1 && is_overlooked(&before, grid, step, strikes) {
            *grid = before;
            return;
        }
        fall(grid, turn, |rows| Fault::ShortFall { rows }, strikes);
        let (mut left, mut right, mut bottom, mut top) = (W, 0, H, 0);
        for x in (0..W).filter(|&x| grid[x] != before[x]) {
            for y in (0..H).filter(|&y| grid[x][y] != before[x][y]) {
                (left, right, bottom, top) = (left.min(x), x, bottom.min(y), top.max(y));
            }
        }
        if strikes(Fault::StopsAfterStage(stage))
            || strikes(Fault::StopsInTurn(turn))
            || (0..=bottom).any(|y| strikes(Fault::StopsIfAllFromRow(y)))
            || (top..H).any(|y| strikes(Fault::StopsIfAllUpToRow(y)))
            || left == right && strikes(Fault::StopsIfAllInColumn(left))
        {
            return;
        }
    }
}

/// Whether the first runs of a move, which are gone `after` it, lie where the program does not look.
fn is_overlooked<const W: usize, const H: usize>(
    before: &Grid<W, H>,
    after: &Grid<W, H>,
    step: Move,
    strikes: &mut impl FnMut(Fault) -> bool,
) -> bool {
    let (is_gone, (to_x, to_y)) = (|x: usize, y: usize| before[x][y] != after[x][y], step.target());
    let landing = (0..=to_y).rfind(|&y| before[to_x][y] != 0).unwrap_or(0);
    let lowest = (0..H).find(|&y| (0..W).any(|x| is_gone(x, y))).unwrap_or(0);
    !is_gone(step.x(), step.y()) && !is_gone(to_x, landing) && strikes(Fault::LooksOnlyAtMove)
        || (1..=lowest).any(|row| strikes(Fault::LooksOnlyBelow(row)))
}

/// Clears threes that run off the top of a column or the right of a row, as an array's layout joins them.
fn clear_wrapped<const W: usize, const H: usize>(
    before: &Grid<W, H>,
    grid: &mut Grid<W, H>,
    strikes: &mut impl FnMut(Fault) -> bool,
) {
    for (axis, lines, length) in [(Axis::Column, W, H), (Axis::Row, H, W)] {
        let cell = |line, along| if axis == Axis::Row { (along, line) } else { (line, along) };
        let content = |(x, y): (usize, usize)| before[x][y];
        for line in 1..lines {
            let (end, start) = (cell(line - 1, length - 1), cell(line, 0));
            if !is_block(content(end)) || content(end) != content(start) {
                continue;
            }
            for third in [cell(line - 1, length - 2), cell(line, 1)] {
                if content(third) == content(end) && strikes(Fault::Wraps(axis)) {
                    [end, start, third].into_iter().for_each(|(x, y)| grid[x][y] = 0);
                }
            }
        }
    }
}

fn clear<const W: usize, const H: usize>(
    grid: &mut Grid<W, H>,
    turn: usize,
    stage: usize,
    strikes: &mut impl FnMut(Fault) -> bool,
) {
    let (before, mut runs) = (*grid, runs(grid, is_block));
    for first in [Axis::Row, Axis::Column] {
        if runs.len() > 1 && strikes(Fault::ClearsAsItScans(Some(first))) {
            runs.sort_by_key(|run| run.axis != first);
        }
    }
    for run @ Run { x, y, axis, length } in runs {
        let (number, start) = if axis == Axis::Row { (y, x) } else { (x, y) };
        if *grid != before && strikes(Fault::FallsAfterEachRun)
            || strikes(Fault::MissesRun(run))
            || strikes(Fault::MissesAlong(axis, number))
            || strikes(Fault::MissesLength(axis, length))
            || strikes(Fault::MissesFrom(axis, start))
            || strikes(Fault::MissesColor(before[x][y]))
            || strikes(Fault::MissesInTurn(turn))
            || stage > 1 && strikes(Fault::MissesAlongInCascade(axis, number))
            || run.cells().any(|(x, y)| grid[x][y] == 0 && strikes(Fault::MissesCrossAt(x, y)))
        {
            continue;
        }
        let threes = if length > 3 && strikes(Fault::OnlyThree(axis)) { 1 } else { length };
        for three in run.threes().take(threes) {
            if !strikes(Fault::MissesThree(three)) {
                let gone = three.cells().filter(|&(x, y)| !strikes(Fault::SparesCell(x, y)));
                gone.for_each(|(x, y)| grid[x][y] = 0);
            }
        }
    }
    clear_wrapped(&before, grid, strikes);
}

fn fall<const W: usize, const H: usize>(
    grid: &mut Grid<W, H>,
    turn: usize,
    falls_short: fn(usize) -> Fault,
    strikes: &mut impl FnMut(Fault) -> bool,
) {
    if strikes(Fault::FallsOneRow) {
        fall_one_row(grid);
    } else if strikes(Fault::ClearsAfterEachRowOfFall) {
        while fall_one_row(grid) {
            clear(grid, turn, 1, strikes);
        }
    } else if strikes(Fault::ClearsAfterEachColumn) {
        while let Some(x) = (0..W).find(|&x| lowest_gap(&grid[x]).is_some()) {
            while fall_one_row(&mut grid[x..=x]) {}
            clear(grid, turn, 1, strikes);
        }
    } else {
        for (x, column) in grid.iter_mut().enumerate() {
            pack(column, 0, |y, rows| {
                let stays = strikes(Fault::NoFallInColumn(x))
                    || strikes(Fault::NoFallFromRow(y))
                    || strikes(Fault::NoFallAt(x, y));
                if stays {
                    return 0;
                }
                let is_short =
                    strikes(falls_short(rows)) || strikes(Fault::ShortFallInColumn { x, rows });
                rows - usize::from(is_short)
            });
        }
    }
}

fn lowest_gap(column: &[u8]) -> Option<usize> {
    let gap = column.iter().position(|&color| color == 0)?;
    column[gap..].iter().any(|&color| color != 0).then_some(gap)
}

/// Returns whether anything fell.
fn fall_one_row<const H: usize>(columns: &mut [[u8; H]]) -> bool {
    let close_gap =
        |column: &mut [u8; H]| lowest_gap(column).map(|gap| column[gap..].rotate_left(1));
    columns.iter_mut().filter_map(close_gap).count() > 0
}
