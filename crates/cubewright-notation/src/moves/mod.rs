//! Sequences of moves: SiGN and its dialects, cayleyR's and Santa's.

mod santa;
mod syntax;
mod token;
mod write;

use std::fmt;

use cubewright_cube::{Move, Size};

use crate::{LONGEST_TEXT, Layout, MOST_MOVES, ReadError, Reading, named_enum, tidy::tidy};

named_enum! {
    /// How moves are read.
    Notation {
        /// Santa's where the text shows it, and otherwise SiGN with cayleyR's slices.
        Auto = "auto",
        /// SiGN and today's WCA notation, in which `r` is a wide turn.
        Sign = "sign" | "wca",
        /// As SiGN, but `r` is the inner slice alone.
        Wca2010 = "wca-2010",
        /// `1x`, `2y'`: layers counted from 0 at L, D and B, turning as R, U and F.
        CayleyR = "cayleyr",
        /// `f0.-d3.r1`: layers counted from 0 at F, D and R, turning as those faces.
        Santa = "santa",
    }
}

named_enum! {
    /// How moves are written.
    Style {
        /// Flat SiGN: `R`, `Rw`, `3Rw`, `2R`, `M`, `x`.
        Sign = "sign",
        /// Quarter turns of single layers, by cayleyR's names.
        CayleyR = "cayleyr",
        /// Quarter turns of single layers, by Santa's names.
        Santa = "santa",
    }
}

/// Moves for a cube of one size. It is displayed and serialised as text in its style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alg {
    /// The cube that the moves are for.
    pub size: Size,
    /// The moves.
    pub moves: Vec<Move>,
    /// How they are written.
    pub style: Style,
}

impl Alg {
    /// These moves, to be written in SiGN.
    pub fn new(size: Size, moves: Vec<Move>) -> Alg {
        Alg { size, moves, style: Style::Sign }
    }

    /// Reads text that must be moves. Groups, repeats and commutators are expanded.
    pub fn read(text: &str, reading: &Reading) -> Result<Alg, ReadError> {
        if text.len() > LONGEST_TEXT {
            return Err(ReadError::too_long());
        }
        let text = tidy(text);
        let alg = read_tidy(&text, reading, &mut Vec::new());
        match crate::input::as_stickers(
            &text,
            &Reading { notation: Notation::Sign, layout: Layout::Auto, ..*reading },
            alg.is_ok(),
        ) {
            Some(_) => Err(ReadError::new("bad-move", "these are stickers, and moves are wanted here")),
            None => alg,
        }
    }

    /// Reads the generators of a group, such as `<R, U>`, `R U M` or `RUF2`.
    pub fn read_generators(text: &str, reading: &Reading) -> Result<Alg, ReadError> {
        // Blanks of the same length keep errors pointing at their moves.
        let blank = |c: char| {
            if "<>⟨⟩〈〉‹›{}[](),;\"".contains(c) { " ".repeat(c.len_utf8()) } else { c.into() }
        };
        Alg::read(&text.chars().map(blank).collect::<String>(), reading)
    }

    /// The same moves, to be written in another style.
    pub fn written(self, style: Style) -> Alg {
        Alg { style, ..self }
    }
}

/// The layers that one text may turn, times their width, which is about a second's work.
const MOST_LAYER_TURNS: usize = 256_000_000;
const WIDEST_AT_FULL_LENGTH: usize = 8;

pub(crate) fn read_tidy(text: &str, reading: &Reading, notes: &mut Vec<String>) -> Result<Alg, ReadError> {
    let size = reading.size.unwrap_or(Size::THREE);
    let is_santa = match reading.notation {
        Notation::Auto => santa::detect(text, size, notes)?,
        notation => notation == Notation::Santa,
    };
    let moves = if is_santa { santa::read(text, size)? } else { syntax::read(text, size, reading)? };
    let most = (MOST_LAYER_TURNS / size.layers().max(WIDEST_AT_FULL_LENGTH)) as u64;
    if moves.iter().map(|turn| turn.width() as u64).sum::<u64>() > most {
        return Err(ReadError::new(
            "limit",
            format!("too many moves: on a {size}, they may turn {most} layers in all"),
        ));
    }
    Ok(Alg::new(size, moves))
}

fn too_many_moves() -> ReadError {
    ReadError::new("limit", format!("too many moves: the most is {} million", MOST_MOVES / 1_000_000))
}

fn no_such_layer(token: &str, size: Size) -> ReadError {
    let message =
        format!("{} turns a layer that a {size} does not have; is --size right?", crate::error::shown(token));
    ReadError::new("no-such-layer", message)
}

/// A whole number. One too large for anything stays too large.
fn number(rest: &mut &str) -> Result<usize, winnow::error::EmptyError> {
    use winnow::Parser;
    winnow::ascii::digit1.map(|digits: &str| digits.parse().unwrap_or(usize::MAX)).parse_next(rest)
}

impl fmt::Display for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&write::write(self))
    }
}

impl serde::Serialize for Alg {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&write::write(self))
    }
}
