//! The rules of Same Game over any set of [`Cells`].
//!
//! A back end's instructions reach only what is inlined into it. WebAssembly has one back end and
//! is downloaded, so there the larger steps are compiled once, here and wherever they are so marked.

use tilefall_model::same::{Board, Cell, Cluster, Size};

use super::cells::{COLUMN_BITS, CellWords, Cells};

/// A board as `P` bit planes: plane i holds bit i of each cell's colour, and 0 is an empty cell.
#[derive(Clone, Copy)]
pub struct Position<B, const P: usize> {
    pub(crate) planes: [B; P],
}

/// Which balls have the colour of their neighbour above, and of their neighbour to the right.
#[derive(Clone, Copy)]
pub struct Links<B> {
    pub(crate) up: B,
    pub(crate) right: B,
}

impl<B: Cells, const P: usize> Position<B, P> {
    /// `board` must fit: [`with_position`](super::with_position) sees to that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn new(cpu: B::Cpu, board: &Board) -> Self {
        let mut words = [CellWords::default(); P];
        Self::read_columns(cpu, board, |x, bit, column| {
            words[bit][x / 4] |= column << (x % 4 * COLUMN_BITS);
        });
        let mut planes = [B::new(cpu, &words[0]); P];
        for bit in 1..P {
            planes[bit] = B::new(cpu, &words[bit]);
        }
        Self { planes }
    }

    /// Calls `take` with each x, plane, and that plane's cells in column x.
    #[inline(always)]
    pub(super) fn read_columns(
        cpu: B::Cpu,
        board: &Board,
        mut take: impl FnMut(usize, usize, u64),
    ) {
        let (cells, height) = (board.cells(), board.size().height());
        // Columns are read 16 cells at a time; the padding serves the last one.
        let mut padded = [0; Size::MAX_WIDTH * Size::MAX_HEIGHT + COLUMN_BITS];
        padded[..cells.len()].copy_from_slice(cells);
        for x in 0..board.size().width() {
            let mut bytes = [0; COLUMN_BITS];
            bytes.copy_from_slice(&padded[x * height..][..COLUMN_BITS]);
            for bit in 0..P {
                take(x, bit, B::column_of_bit(cpu, bytes, bit) & ((1 << height) - 1));
            }
        }
    }

    pub(crate) fn to_board(self, size: Size) -> Board {
        let planes = self.planes.map(B::words);
        let color = |cell: usize| {
            let index = cell / size.height() * COLUMN_BITS + cell % size.height();
            let bit = |words: &CellWords| (words[index / 64] >> (index % 64)) as u8 & 1;
            planes.iter().rev().fold(0, |color, words| color << 1 | bit(words))
        };
        Board::from_resting(size, (0..size.cells()).map(color).collect())
    }

    #[inline(always)]
    pub(crate) fn cpu(&self) -> B::Cpu {
        self.planes[0].cpu()
    }

    #[inline(always)]
    pub fn balls(&self) -> B {
        let mut balls = self.planes[0];
        for &plane in &self.planes[1..] {
            balls = balls | plane;
        }
        balls
    }

    /// The balls of a colour from 1 up to, but not including, `1 << P`.
    #[inline(always)]
    pub(crate) fn of_color(&self, color: usize) -> B {
        let mut balls = self.balls();
        for (bit, &plane) in self.planes.iter().enumerate() {
            balls = if color >> bit & 1 == 1 { balls & plane } else { balls.without(plane) };
        }
        balls
    }

    #[inline(always)]
    pub(crate) fn color_of(&self, cluster: B) -> u8 {
        let mut color = 0;
        for (bit, &plane) in self.planes.iter().enumerate() {
            color |= u8::from(!(plane & cluster).is_empty()) << bit;
        }
        color
    }

    #[inline(always)]
    pub fn links(&self) -> Links<B> {
        let mut beside = self.planes;
        for plane in &mut beside {
            *plane = plane.left();
        }
        self.links_to(beside)
    }

    /// The links, given the planes of each cell's neighbour to the right.
    #[inline(always)]
    pub(super) fn links_to(&self, beside: [B; P]) -> Links<B> {
        let mut links = Links { up: self.balls(), right: self.balls() };
        for (bit, &plane) in self.planes.iter().enumerate() {
            links.up = links.up.without(plane ^ plane.down::<1>());
            links.right = links.right.without(plane ^ beside[bit]);
        }
        links
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn describe(&self, cluster: B) -> Cluster {
        let index = cluster.first_index();
        let cell = Cell { row: index % COLUMN_BITS + 1, column: index / COLUMN_BITS + 1 };
        Cluster { cell, color: self.color_of(cluster), balls: cluster.count() as usize }
    }

    /// The cluster that holds `cell`, if there is one.
    #[inline(always)]
    pub(crate) fn cluster_at(&self, cell: Cell) -> Option<B> {
        let (x, y) = (cell.column.checked_sub(1)?, cell.row.checked_sub(1)?);
        if x >= B::WORDS * 4 || y >= COLUMN_BITS {
            return None;
        }
        let cluster = self.links().flood(B::single(self.cpu(), x * COLUMN_BITS + y));
        (cluster.count() >= 2).then_some(cluster)
    }

    /// Removes a cluster, lets the balls fall and closes empty columns.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn remove(mut self, cluster: B) -> Self {
        self.lift_out(cluster);
        let mut columns = self.balls().columns();
        while columns & columns.wrapping_add(1) != 0 {
            let gap = columns.trailing_ones();
            for plane in &mut self.planes {
                let kept = plane.left_of(gap);
                *plane = kept | (*plane ^ kept).left();
            }
            columns = columns >> 1 | ((1 << gap) - 1);
        }
        self
    }

    /// Removes `cluster` and lets the balls fall. Each column goes its own way.
    #[inline(always)]
    pub(super) fn lift_out(&mut self, cluster: B) {
        for plane in &mut self.planes {
            *plane = plane.without(cluster);
        }
        // A ball falls by the number of holes below it, one binary digit of that number at a time.
        let holes = self.fall::<1>(cluster.up::<1>());
        let holes = self.fall::<2>(holes);
        if !holes.is_empty() {
            let holes = self.fall::<4>(holes);
            self.fall::<8>(holes);
        }
    }

    /// Drops the balls above an odd number of `holes`, and returns every second hole.
    #[inline(always)]
    fn fall<const ROWS: i32>(&mut self, holes: B) -> B {
        let odd = holes ^ holes.up::<1>();
        let odd = odd ^ odd.up::<2>();
        let odd = odd ^ odd.up::<4>();
        let odd = odd ^ odd.up::<8>();
        for plane in &mut self.planes {
            *plane = plane.without(odd) | (*plane & odd).down::<ROWS>();
        }
        holes.without(odd)
    }
}

impl<B: Cells> Links<B> {
    /// The balls that are in some cluster.
    #[inline(always)]
    pub(crate) fn clustered(self) -> B {
        self.up | self.up.up::<1>() | self.right | self.right.right()
    }

    /// The balls with two or more links. Every cluster of three or more has one.
    #[inline(always)]
    pub(crate) fn hubs(self) -> B {
        two_of([self.up, self.up.up::<1>(), self.right, self.right.right()])
    }

    /// Everything connected to `seeds`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn flood(self, mut seeds: B) -> B {
        loop {
            seeds = self.spread(self.spread(seeds));
            // Looking for a link that leaves the cells is quicker than a step that finds nothing.
            let (across, upward) = (seeds ^ seeds.left(), seeds ^ seeds.down::<1>());
            if ((across & self.right) | (upward & self.up)).is_empty() {
                return seeds;
            }
        }
    }

    #[inline(always)]
    fn spread(self, cells: B) -> B {
        let cells = cells | (cells.right() & self.right.right()) | (cells.left() & self.right);
        along_runs(cells, self.up)
    }

    /// Every cluster, ordered by its first ball.
    #[inline(always)]
    pub fn clusters(self) -> Clusters<B> {
        Clusters { links: self, unvisited: self.up | self.right }
    }
}

/// The cells that are in two or more of the sets.
#[inline(always)]
pub(super) fn two_of<B: Cells>([a, b, c, d]: [B; 4]) -> B {
    (a & b) | (c & d) | ((a | b) & (c | d))
}

/// All that `up` links lead to from `cells`, though some of `cells` themselves may be missing.
#[inline(always)]
pub(super) fn above<B: Cells>(cells: B, up: B) -> B {
    // A carry climbs a whole run of links. The top row has no link, so it never leaves its column.
    (cells & up).add(up) ^ up
}

/// `cells`, and what links lead to all the way up and two steps down.
#[inline(always)]
pub(super) fn along_runs<B: Cells>(cells: B, up: B) -> B {
    let two_links = up & up.down::<1>();
    cells | ((cells.down::<1>() & up) | (cells.down::<2>() & two_links)) | above(cells, up)
}

pub struct Clusters<B> {
    links: Links<B>,
    unvisited: B,
}

impl<B: Cells> Iterator for Clusters<B> {
    type Item = B;

    #[inline(always)]
    fn next(&mut self) -> Option<B> {
        if self.unvisited.is_empty() {
            return None;
        }
        let cluster = self.links.flood(self.unvisited.first());
        self.unvisited = self.unvisited.without(cluster);
        Some(cluster)
    }
}
