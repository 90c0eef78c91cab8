//! The 3x3x3 in one register: a move is a byte shuffle, an addition and a carry.

use std::ops::Mul;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32, u64x4};

use crate::cube3::{CORNER_LANE, FULL_TURN, PIECE, STEP};
use crate::{Cube3, Labels, Symmetry};

/// The best instruction set that this processor has, or with `CUBEWRIGHT_PORTABLE` set, the one that all have.
#[inline]
pub fn simd_level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("CUBEWRIGHT_PORTABLE") {
        Some(value) if !value.is_empty() && value != "0" => Level::fallback(),
        _ => Level::new(),
    });
    *LEVEL
}

/// A symmetry, laid out for [`CubeVector::mapped`].
#[derive(Clone, Copy, Debug)]
pub struct Shuffles {
    names: Cube3,
    places: Cube3,
    flips: Cube3,
    whole: Cube3,
    /// For each orientation, the bits of it that a reflection changes.
    mirroring: Cube3,
}

impl From<Symmetry> for Shuffles {
    fn from(symmetry: Symmetry) -> Shuffles {
        let part = |bits: u8| Cube3(Cube3::of_symmetry(symmetry).0.map(|byte| byte & bits));
        let mut mirroring = Cube3([0; 32]);
        if symmetry.is_reflection() {
            mirroring.0[CORNER_LANE + 1..][..2].fill(3 * STEP);
        }
        Shuffles {
            names: Cube3::of_symmetry(symmetry.inverse()),
            places: part(PIECE),
            flips: part(STEP),
            whole: Cube3::of_symmetry(symmetry),
            mirroring,
        }
    }
}

/// A [`Cube3`] in the vector registers of instruction set `S`, which is chosen at run time.
#[derive(Clone, Copy)]
pub struct CubeVector<S: Simd>(u8x32<S>);

impl<S: Simd> CubeVector<S> {
    /// Loads a cube.
    #[inline(always)]
    pub fn load(simd: S, cube: &Cube3) -> Self {
        CubeVector(cube.0.simd_into(simd))
    }

    /// Stores the cube.
    #[inline(always)]
    pub fn store(self) -> Cube3 {
        Cube3(self.0.into())
    }

    /// The product with `next`, in fewer steps, for when `next` has no twists or flips.
    #[inline(always)]
    pub fn permuted(self, next: Self) -> Self {
        CubeVector(self.0.swizzle_dyn_within_blocks(next.0))
    }

    /// The same pieces in the same places, with no twists or flips.
    #[inline(always)]
    pub fn unoriented(self) -> Self {
        CubeVector(self.0 & PIECE)
    }

    /// As [`Cube3::mapped`].
    #[inline(always)]
    pub fn mapped(self, shuffles: &Shuffles) -> Self {
        let simd = self.0.simd;
        let renamed = (Self::load(simd, &shuffles.names) * self).0;
        let mirrored =
            renamed ^ Self::load(simd, &shuffles.mirroring).0.swizzle_dyn_within_blocks(renamed >> 4);
        CubeVector(mirrored) * Self::load(simd, &shuffles.whole)
    }

    /// [`CubeVector::mapped`] in half the steps, with meaningless twists. But under an upright symmetry, a cube
    /// that has none keeps none.
    #[inline(always)]
    pub fn mapped_without_twists(self, shuffles: &Shuffles) -> Self {
        let simd = self.0.simd;
        let renamed = Self::load(simd, &shuffles.names).permuted(self.unoriented()).0 ^ (self.0 & STEP);
        let moved = CubeVector(renamed).permuted(Self::load(simd, &shuffles.places));
        CubeVector(moved.0 ^ Self::load(simd, &shuffles.flips).0)
    }

    /// The cube as it looks with these labels on it. Just the cubes that look alike give equal results.
    #[inline(always)]
    pub fn labelled(self, labels: &Labels) -> Self {
        let simd = self.0.simd;
        let visible = Self::load(simd, &labels.visible).permuted(self.unoriented());
        CubeVector((Self::load(simd, &labels.names) * self).0 & visible.0)
    }

    /// A hash of every piece.
    #[inline(always)]
    pub fn fingerprint(self) -> u64 {
        let words: [u64; 4] = self.0.bitcast::<u64x4<S>>().into();
        let folded = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        folded(words[0] ^ 0xa076_1d64_78bd_642f, words[1] ^ 0xe703_7ed1_a0b4_28db)
            ^ folded(words[2] ^ 0x8ebc_6af0_9c88_c6e3, words[3] ^ 0x5899_65cc_7537_4cc3)
    }

    /// Whether every piece is at home.
    #[inline(always)]
    pub fn is_solved(self) -> bool {
        self.is(&Cube3::SOLVED)
    }

    /// Whether it is that cube.
    #[inline(always)]
    pub fn is(self, cube: &Cube3) -> bool {
        self.0.simd_eq(Self::load(self.0.simd, cube).0).all_true()
    }

    /// The bytes of the first eight edges, of the four in the UD slice (in the low half), and of the
    /// corners, as little-endian words. Each byte is `piece + 16 * orientation`.
    #[inline(always)]
    pub fn words(self) -> [u64; 3] {
        let words: [u64; 4] = self.0.bitcast::<u64x4<S>>().into();
        [u64::from_le(words[0]), u64::from_le(words[1]) & 0xffff_ffff, u64::from_le(words[2])]
    }
}

impl<S: Simd> Mul for CubeVector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, next: Self) -> Self {
        let sum = self.0.swizzle_dyn_within_blocks(next.0 & PIECE) + (next.0 & !PIECE);
        // Taking off a whole turn wraps around to a large byte, unless there is one to take off.
        CubeVector(sum.min(sum - u8x32::simd_from(sum.simd, FULL_TURN)))
    }
}
