//! One move in SiGN or a dialect of it.

use cubewright_cube::{Amount, Face, Move, Size};
use winnow::Parser;
use winnow::combinator::{opt, preceded};
use winnow::error::EmptyError;
use winnow::token::{any, one_of};

use super::{Notation, no_such_layer, number};
use crate::ReadError;
use crate::error::shown;
use crate::tidy::is_prime;

/// The faces that `y x z` and `E M S` turn as, by axis.
pub const ROTATIONS: [(char, Face); 3] = [('y', Face::U), ('x', Face::R), ('z', Face::F)];
pub const SLICES: [(char, Face); 3] = [('E', Face::D), ('M', Face::L), ('S', Face::F)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Face,
    Slice,
    Rotation,
}

/// A move as written, before it is fitted to a cube.
#[derive(Clone, Copy)]
pub struct Token {
    /// The `2` of `2R`, and the `3` too of `2-3Rw`.
    layers: Option<(usize, Option<usize>)>,
    family: Family,
    face: Face,
    lower_case: bool,
    w: bool,
    pub suffix: Suffix,
}

/// How often a move or group is made, and whether backwards.
#[derive(Clone, Copy)]
pub struct Suffix {
    pub times: usize,
    pub backwards: bool,
}

#[inline]
fn letter(c: char) -> Option<(Family, Face, bool)> {
    let named = |names: [(char, Face); 3]| names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&c));
    let face = Face::ALL.into_iter().find(|face| char::from(face.letter()) == c.to_ascii_uppercase());
    let found = face.map(|face| (Family::Face, face)).or_else(|| Some((Family::Slice, named(SLICES)?.1)));
    let (family, face) = found.or_else(|| Some((Family::Rotation, named(ROTATIONS)?.1)))?;
    Some((family, face, c.is_ascii_lowercase()))
}

/// Whether a layer's number may stand before this letter in SiGN.
pub fn is_face(c: char) -> bool {
    matches!(letter(c), Some((Family::Face, ..)))
}

/// Nothing, `2`, `'`, `2'`, `'2`, `i` or `²`.
#[inline]
pub fn suffix(rest: &mut &str) -> Result<Suffix, EmptyError> {
    let mut prime = opt(one_of(|c| is_prime(c) || c == 'i')).map(|found| found.is_some());
    let before = prime.parse_next(rest)?;
    let times = match opt('²').parse_next(rest)? {
        Some(_) => Some(2),
        None => opt(number).parse_next(rest)?,
    };
    let after = !before && times.is_some() && prime.parse_next(rest)?;
    Ok(Suffix { times: times.unwrap_or(1), backwards: before || after })
}

#[inline]
pub fn token(rest: &mut &str) -> Result<Token, EmptyError> {
    let layers = opt((number, opt(preceded('-', number)))).parse_next(rest)?;
    let (family, face, lower_case) = any.verify_map(letter).parse_next(rest)?;
    let w = family == Family::Face && opt(one_of(['w', 'W'])).parse_next(rest)?.is_some();
    Ok(Token { layers, family, face, lower_case, w, suffix: suffix(rest)? })
}

impl Token {
    /// Whether it is written with a `w`, as a 3x3x3 scramble has only in its last two moves.
    pub fn has_w(self) -> bool {
        self.w
    }

    /// Whether it is written as only bigger cubes need, though it may fit a 3x3x3.
    pub fn has_layer_number(self) -> bool {
        self.layers.is_some_and(|layers| self.family != Family::Rotation || layers != (1, None))
    }

    /// In brackets, this is the WCA's older way to write a rotation.
    pub fn as_bracketed_rotation(self) -> Option<Token> {
        let plain = self.family == Family::Face && self.lower_case && !self.w && self.layers.is_none();
        plain.then_some(Token { family: Family::Rotation, ..self })
    }

    /// The move, or none for whole turns. `text` is how it was written.
    #[inline]
    pub fn fit(self, text: &str, size: Size, notation: Notation) -> Result<Option<Move>, ReadError> {
        let bad = |why: &str| Err(ReadError::new("bad-move", format!("{} {why}", shown(text))));
        let n = size.layers();
        let inner_slice = self.lower_case && !self.w && notation == Notation::Wca2010;
        let wide = self.w || self.lower_case && !inner_slice;
        // Layers are counted from 1 here, as they are written.
        let (first, last) = match (self.family, self.layers) {
            (Family::Face, None) => {
                (if inner_slice { 2 } else { 1 }, if wide || inner_slice { 2 } else { 1 })
            }
            (Family::Face, Some((layer, None))) => (if wide { 1 } else { layer }, layer),
            (Family::Face, Some((first, Some(last)))) => (first, last),
            (Family::Slice, None) if self.lower_case && n > 2 => (2, n - 1),
            (Family::Slice, None) if size.is_odd() => (n / 2 + 1, n / 2 + 1),
            (Family::Slice, None) => {
                let all = if n > 2 {
                    format!("; {} turns all its inner layers", shown(text).to_lowercase())
                } else {
                    String::new()
                };
                return bad(&format!("turns the middle slice, but a {size} has no middle slice{all}"));
            }
            (Family::Rotation, None) => (1, n),
            (Family::Rotation, Some((layer, None)))
                if matches!(notation, Notation::Auto | Notation::CayleyR) =>
            {
                let layer = if layer < n { n - layer } else { n + 1 };
                (layer, layer)
            }
            (Family::Slice | Family::Rotation, Some(_)) => {
                return bad("is not a move: that letter takes no layer number");
            }
        };
        match self.suffix.times {
            _ if first == 0 || first > last => {
                bad("is not a move: layers are counted from 1, outermost first")
            }
            _ if last > n => Err(no_such_layer(text, size)),
            0 | usize::MAX => bad("is not a move: it turns by no usable amount"),
            times => Ok(Amount::from_quarters(times).map(|amount| {
                let amount = if self.suffix.backwards { amount.inverse() } else { amount };
                Move { face: self.face, first: (first - 1) as u8, last: (last - 1) as u8, amount }
            })),
        }
    }
}
