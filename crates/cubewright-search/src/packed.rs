//! Coordinates read straight from a cube's bytes.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::coordinate::permutation;

/// A 1 in each byte.
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The value of [`coordinate::TWIST`](crate::coordinate::TWIST), from the corners' word.
#[inline(always)]
pub fn twist(corners: u64) -> usize {
    // One product reads each half of the corners as a number in base 3, into its last byte.
    let halves =
        (corners >> 4 & (3 * EACH_BYTE) << 8).wrapping_mul(u64::from_le_bytes([1, 3, 9, 27, 0, 0, 0, 0]));
    usize::from((halves >> 24) as u8) * 81 + (halves >> 56) as usize
}

/// [`permutation`] of eight pieces, in two reads: by the first four and by the last four, as octal digits.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Ranks {
    first_four: [u16; 4096],
    last_four: [u8; 4096],
}

impl Ranks {
    /// Makes the tables, from zeros.
    pub fn fill(&mut self) {
        for digits in 0..4096 {
            let four = [0, 3, 6, 9].map(|shift| (digits >> shift & 7) as u8);
            let eight: Vec<_> =
                four.into_iter().chain((0..8).filter(|piece| !four.contains(piece))).collect();
            if eight.len() == 8 {
                (self.first_four[digits], self.last_four[digits]) =
                    (permutation(&eight) as u16, permutation(&four) as u8);
            }
        }
    }

    /// Both tables in one: the first's entry, and above it the second's.
    pub fn entries(&self) -> Vec<u32> {
        self.first_four
            .iter()
            .zip(self.last_four)
            .map(|(&first, last)| u32::from(first) | u32::from(last) << 16)
            .collect()
    }

    /// The rank of the pieces in these bytes, which are all below 8.
    #[inline(always)]
    pub fn of(&self, bytes: u64) -> usize {
        let pairs = (bytes | bytes >> 5) & 0x003f_003f_003f_003f;
        let fours = pairs | pairs >> 10;
        usize::from(self.first_four[fours as usize % 4096])
            + usize::from(self.last_four[(fours >> 32) as usize % 4096])
    }
}
