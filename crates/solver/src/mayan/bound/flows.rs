//! The *flows* that let one colour go: the net numbers of its blocks that cross each boundary.
//!
//! Count a colour's blocks by the column in which each is removed. In a column with one or two,
//! all go in horizontal runs, since a vertical run takes three. So there are intervals of three or
//! more columns of which exactly one passes through each column with one block, two through each
//! with two, and none through an empty one. Intervals can always be split into two groups so that
//! both are present wherever two intervals overlap. Call the columns that a group covers a *track*:
//!
//! ```text
//!     counts   1 2 4 2 1 0 3
//!     track    # # # # . . .      A count of 0, 1 or 2 is the number of tracks in its column,
//!     track    . # # # # . .      and any number may cross a column of three or more.
//! ```
//!
//! A flow is *enough* if the counts that it leaves have two such tracks. One that takes no more
//! blocks than another, each way across each boundary, needs no more moves, so only the least
//! flows are listed.

use tilefall_model::mayan::MAX_WIDTH;

/// Past so many partial flows the question is left open, which prunes nothing.
const MOST_PARTIAL_FLOWS: usize = 1 << 10;

/// The blocks that cross each boundary.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    right: [u8; 16],
    left: [u8; 16],
}

const _: () = assert!(MAX_WIDTH <= 16);

impl Flow {
    pub(super) fn moves_at(&self, boundary: usize) -> u8 {
        self.right[boundary] + self.left[boundary]
    }

    fn is_within(&self, other: &Self) -> bool {
        let is_less =
            |at: usize| (self.right[at] <= other.right[at]) & (self.left[at] <= other.left[at]);
        (0..16).fold(true, |is_within, at| is_within & is_less(at))
    }
}

/// The ways in which two tracks may stand after some columns. Bit 4a + b says that their last
/// pieces can be a and b columns long, with 3 for any more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tracks(u16);

impl Tracks {
    pub(super) const START: Self = Self(1);

    /// By a column's count, up to 3, and the way in which the tracks stood before it.
    const NEXT: [[u16; 16]; 4] = {
        const fn grown(length: usize, is_present: bool) -> Option<usize> {
            match (is_present, length) {
                (true, 3) => Some(3),
                (true, _) => Some(length + 1),
                (false, 0 | 3) => Some(0),
                (false, _) => None,
            }
        }
        let (mut next, mut case) = ([[0; 16]; 4], 0);
        while case < 16 * 4 {
            let (before, first, second) = (case / 4, case & 1, case >> 1 & 1);
            if let (Some(a), Some(b)) =
                (grown(before / 4, first == 1), grown(before % 4, second == 1))
            {
                next[first + second][before] |= 1 << (4 * a + b);
                next[3][before] |= 1 << (4 * a + b);
            }
            case += 1;
        }
        next
    };

    /// [`Self::NEXT`] for all the ways in the low byte at once, and for those in the high one.
    const NEXT_BY_BYTE: &[[[u16; 256]; 2]; 4] = &{
        let (mut next, mut case) = ([[[0; 256]; 2]; 4], 0);
        while case < 4 * 2 * 255 {
            let (count, half, ways): (usize, usize, usize) = (case % 4, case / 4 % 2, case / 8 + 1);
            next[count][half][ways] = next[count][half][ways & (ways - 1)]
                | Self::NEXT[count][8 * half + ways.trailing_zeros() as usize];
            case += 1;
        }
        next
    };

    pub(super) fn after(self, count: usize) -> Self {
        let ([low, high], next) = (self.0.to_le_bytes(), &Self::NEXT_BY_BYTE[count.min(3)]);
        Self(next[0][usize::from(low)] | next[1][usize::from(high)])
    }

    pub(super) fn can_go_on(self) -> bool {
        self.0 != 0
    }

    pub(super) fn can_end(self) -> bool {
        self.after(0).0 != 0
    }
}

/// Whether the empty flow is enough for these counts.
pub(super) fn can_go(counts: impl Iterator<Item = usize>) -> bool {
    counts.fold(Tracks::START, Tracks::after).can_end()
}

/// A flow across the boundaries so far.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    pub(super) flow: Flow,
    pub(super) moves: i32,
    /// What it takes rightward across the last of them; negative if leftward.
    carried: i32,
    tracks: Tracks,
}

/// The least flows of at most `moves` moves that are enough for `counts`, cheapest first. If there
/// are too many to list, the empty flow stands in for them: it is within every flow.
pub(super) fn least_flows(counts: &[u8], moves: u32) -> Vec<Partial> {
    let none = Partial { flow: Flow::default(), moves: 0, carried: 0, tracks: Tracks::START };
    let (mut open, mut grown) = (Vec::with_capacity(16), Vec::with_capacity(16));
    open.push(none);
    let mut further: i32 = counts.iter().map(|&count| i32::from(count)).sum();
    for (x, &count) in counts.iter().enumerate() {
        further -= i32::from(count);
        let is_last = x + 1 == counts.len();
        for before in open.drain(..) {
            let (here, spare) = (before.carried + i32::from(count), moves as i32 - before.moves);
            for carried in
                (-spare).max(-further)..=spare.min(if is_last { here.min(0) } else { here })
            {
                let (mut flow, tracks) =
                    (before.flow, before.tracks.after((here - carried) as usize));
                (flow.right[x], flow.left[x]) = (carried.max(0) as u8, (-carried).max(0) as u8);
                // Once all blocks have their column, nothing remains to tell flows apart by.
                let tracks = match carried + further {
                    0 if tracks.can_end() => Tracks::START,
                    0 => continue,
                    _ => tracks,
                };
                if tracks.0 != 0 {
                    grown.push(Partial {
                        flow,
                        moves: before.moves + carried.abs(),
                        carried,
                        tracks,
                    });
                }
            }
        }
        // Whatever can follow a flow can follow a lesser one that carries as much, on the same tracks.
        grown.sort_unstable_by_key(|partial| (partial.carried, partial.moves));
        for mut partial in grown.drain(..) {
            for lesser in open.iter().rev().take_while(|other| other.carried == partial.carried) {
                if lesser.flow.is_within(&partial.flow) {
                    partial.tracks.0 &= !lesser.tracks.0;
                }
            }
            open.extend(Some(partial).filter(|partial| partial.tracks.0 != 0));
        }
        if open.len() > MOST_PARTIAL_FLOWS {
            return vec![none];
        }
    }
    open
}
