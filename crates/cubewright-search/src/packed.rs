//! Coordinates read straight from a cube's bytes.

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
