//! The pieces that lie where two depths meet: one orbit of 24, or two that mirror each other.
//!
//! An orbit's places are what the 24 rotations make of one sticker on U, in some row and column. On each axis they lie
//! in six layers: both faces, and the row and the column from either side. So every orbit of every size is moved by
//! the same few permutations. Wings are the orbits of row 0.

use std::sync::LazyLock;

use cubewright_cube::{Face, Pieces, Size, Stickers, is_odd};
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::Failure;
use super::step::Step;

/// A label, or a place that one comes from, for each of 24 places in each of two orbits.
pub type Places = [[u8; 32]; 2];

pub const STILL: [u8; 32] = {
    let (mut places, mut place) = ([0; 32], 0);
    while place < 32 {
        places[place] = place as u8;
        place += 1;
    }
    places
};

/// For each axis, set of the six layers, and number of quarters: what it does to a cell.
static TURNS: LazyLock<Vec<[[Places; 4]; 64]>> = LazyLock::new(|| {
    let size = Size::new(6).expect("that is a size");
    let (layers, numbered) = (layers(size, 1, 2), Stickers::numbered(size));
    let turn = |axis, set: usize, quarters: usize| {
        let turning = (0..6).filter(|slot| set >> slot & 1 == 1 && quarters > 0);
        let moves: Vec<_> = turning
            .map(|slot| Step { axis, layer: layers[slot], quarters: quarters as u8 }.to_move(size))
            .collect();
        sources(&numbered.after(&moves), &orbits(size, 1, 2))
    };
    (0..3)
        .map(|axis| std::array::from_fn(|set| std::array::from_fn(|quarters| turn(axis, set, quarters))))
        .collect()
});

pub fn layers(size: Size, row: usize, column: usize) -> [u8; 6] {
    let far = size.layers() - 1;
    [0, far, row, far - row, column, far - column].map(|layer| layer as u8)
}

/// The stickers of a cell's orbits: for wings, the first of each.
pub fn orbits(size: Size, row: usize, column: usize) -> Vec<[usize; 24]> {
    let n = size.layers();
    let is_oblique = row > 0 && row != column && 2 * column + 1 != n;
    [row * n + column, column * n + row][..1 + usize::from(is_oblique)]
        .iter()
        .map(|&sticker| Pieces::orbit(size, sticker))
        .collect()
}

/// Where each of a cell's pieces has come from, on numbered stickers.
pub fn sources(moved: &Stickers<u32>, orbits: &[[usize; 24]]) -> Places {
    let mut sources = [STILL; 2];
    for (sources, places) in sources.iter_mut().zip(orbits) {
        for (source, &place) in sources.iter_mut().zip(places) {
            *source =
                places.iter().take_while(|&&other| other != moved.labels()[place] as usize).count() as u8;
        }
    }
    sources
}

/// Cells of one kind have the same algorithms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Wings,
    Diagonal,
    Middle,
    Oblique,
}

#[derive(Clone)]
#[repr(align(64))]
pub struct Cell {
    /// The labels after the moves before the cursor, and those from which the moves after it reach the goal.
    pub found: Places,
    pub wanted: Places,
    pub layers: [u8; 6],
    pub kind: Kind,
    /// How many pieces differ between the two, wherever the cursor is.
    pub wrong: i32,
    /// Whether no two pieces are alike, and if so, whether they are oddly permuted.
    pub odd: Option<bool>,
}

impl Cell {
    pub fn exists(size: Size, row: usize, column: usize) -> bool {
        let is_middle = |depth| 2 * depth + 1 == size.layers();
        column > 0 && !is_middle(row) && !(row == 0 && is_middle(column))
    }

    /// The cell at the end of a word, which has led to `now`.
    pub fn new(
        now: &Stickers<u32>,
        goal: &Stickers<u32>,
        row: usize,
        column: usize,
    ) -> Result<Cell, Failure> {
        let (size, mut found, mut wanted) = (now.size(), [[0; 32]; 2], [[0; 32]; 2]);
        let orbits = orbits(size, row, column);
        for (orbit, places) in orbits.iter().enumerate() {
            let behind = Face::B.index() * size.area() + size.layers() - 1 - column;
            let others = if row == 0 { Pieces::orbit(size, behind) } else { *places };
            let [mut now, goal] = [now, goal].map(|cube| -> [_; 24] {
                std::array::from_fn(|i| (cube.labels()[places[i]], cube.labels()[others[i]]))
            });
            for (labels, pieces) in [(&mut found[orbit], now), (&mut wanted[orbit], goal)] {
                let name = |piece| goal.iter().take_while(|&&other| other != piece).count() as u8;
                labels[..24].copy_from_slice(&pieces.map(name));
            }
            let mut goal = goal;
            [&mut now, &mut goal].into_iter().for_each(|pieces| pieces.sort_unstable());
            if now != goal {
                return Err(Failure::Unreachable);
            }
        }
        let kind = match orbits.len() {
            2 => Kind::Oblique,
            _ if row == 0 => Kind::Wings,
            _ if row == column => Kind::Diagonal,
            _ => Kind::Middle,
        };
        let wrong =
            found.as_flattened().iter().zip(wanted.as_flattened()).filter(|(a, b)| a != b).count() as i32;
        let odd = (kind == Kind::Wings && wanted[0][..24] == STILL[..24]).then(|| is_odd(&found[0][..24]));
        Ok(Cell { found, wanted, layers: layers(size, row, column), kind, wrong, odd })
    }

    /// A step that makes wings even, if they are odd. Centres that are all unlike are then even too.
    pub fn parity_fix(&self) -> Option<Step> {
        (self.odd == Some(true)).then_some(Step { axis: 0, layer: self.layers[4], quarters: 1 })
    }

    /// How many stickers a piece has.
    pub fn stickers(&self) -> i32 {
        1 + i32::from(self.kind == Kind::Wings)
    }

    /// Which of its six layers are this one.
    #[inline(always)]
    pub fn slots(&self, layer: u8) -> usize {
        self.layers.iter().rev().fold(0, |set, &own| set << 1 | usize::from(own == layer))
    }

    #[inline(always)]
    pub fn turn(&self, step: Step) -> &'static Places {
        &TURNS[usize::from(step.axis)][self.slots(step.layer) % 64][usize::from(step.quarters) % 4]
    }

    /// How many pieces would be wrong if those found were moved so.
    #[inline(always)]
    pub fn wrong_after<S: Simd>(&self, simd: S, sources: &Places) -> i32 {
        let mut same = 0;
        for (orbit, &sources) in sources.iter().enumerate() {
            let found =
                u8x32::simd_from(simd, self.found[orbit]).swizzle_dyn(u8x32::simd_from(simd, sources));
            same += found.simd_eq(u8x32::simd_from(simd, self.wanted[orbit])).to_bitmask().count_ones();
        }
        64 - same as i32
    }
}

#[inline(always)]
pub fn permute<S: Simd>(simd: S, labels: &mut Places, sources: &Places) {
    for (labels, &sources) in labels.iter_mut().zip(sources) {
        *labels = u8x32::simd_from(simd, *labels).swizzle_dyn(u8x32::simd_from(simd, sources)).into();
    }
}
