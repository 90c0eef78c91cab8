//! Whether text is a scramble or a state.
//!
//! `URFDLB` are both moves and colours, so a state with a sticker missing is often good as moves. It must
//! never be taken for them.

use cubewright_cube::{Size, Stickers};

use crate::state::{self, Symbols, is_separator};
use crate::tidy::{is_blank, is_prime, tidy};
use crate::{Alg, LONGEST_TEXT, Layout, Notation, ReadError, State, moves};

/// Fewer symbols than this are never stickers.
pub(crate) const FEWEST_STICKERS: usize = 20;
/// A 3x3x3 with one face missing.
const MANY_STICKERS: usize = 45;
/// This many suffixes among many stickers are slips of the hand.
const SLIPS: usize = 2;

/// How to read a cube's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The cube that a scramble is for, 3 by default. A state's length gives its size, which must agree.
    pub size: Option<Size>,
    /// How moves are named.
    pub notation: Notation,
    /// How stickers are ordered.
    pub layout: Layout,
    /// With no size given, refuse a scramble that is written as those of bigger cubes are.
    pub doubt_size: bool,
}

/// A cube as it was entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// Moves to be made on a solved cube.
    Moves(Alg),
    /// Stickers, solvable or not.
    State(State),
}

/// What some text says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    /// The cube.
    pub input: Input,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
}

impl Input {
    /// The state, or that which the moves make.
    pub fn state(self) -> State {
        match self {
            Input::State(state) => state,
            Input::Moves(alg) => {
                let mut stickers = Stickers::solved(alg.size);
                stickers.apply(&alg.moves);
                State::from(stickers)
            }
        }
    }
}

/// Reads a scramble or a state.
pub fn read(text: &str, reading: &Reading) -> Result<Read, ReadError> {
    if text.len() > LONGEST_TEXT {
        return Err(ReadError::too_long());
    }
    let mut notes = Vec::new();
    // Any six symbols will do, even those that would start a comment.
    let input = match Symbols::of_bare_cube(text.trim()) {
        Some(symbols) => Input::State(state::arrange(text, &symbols, reading.layout, &mut notes)?),
        None => match tidy(text) {
            tidied if tidied.trim_matches(is_blank).is_empty() && text.contains(char::is_alphanumeric) => {
                return Err(ReadError::new(
                    "bad-move",
                    "there is only a comment or a label here, and no cube",
                ));
            }
            tidied => read_tidy(&tidied, reading, &mut notes)?,
        },
    };
    match (&input, reading.size) {
        (Input::State(state), Some(size)) if state.stickers.size() != size => {
            let message = format!("these are the stickers of a {}, not of a {size}", state.stickers.size());
            Err(ReadError::new("sticker-count", message))
        }
        _ => Ok(Read { input, notes }),
    }
}

fn read_tidy(text: &str, reading: &Reading, notes: &mut Vec<String>) -> Result<Input, ReadError> {
    if let Some(state) = state::read_labelled(text, reading.layout, notes) {
        return state.map(Input::State);
    }
    let mut move_notes = Vec::new();
    let moves = moves::read_tidy(text, reading, &mut move_notes);
    let Some(symbols) = as_stickers(text, reading, moves.is_ok()) else {
        notes.append(&mut move_notes);
        return moves.map(Input::Moves);
    };
    state::arrange(text, &symbols?, reading.layout, notes).map(Input::State).map_err(|mut fault| {
        if moves.is_ok() && text.trim().contains(' ') {
            fault.message += "; if these are moves, pass --notation sign";
        }
        fault
    })
}

/// The text's symbols, if they are meant as stickers.
pub(crate) fn as_stickers(
    text: &str,
    reading: &Reading,
    good_as_moves: bool,
) -> Option<Result<Symbols, ReadError>> {
    let Shape { symbols: count, suffixes, spaced, repeats } = Shape::of(text)?;
    let plain = suffixes <= if count >= MANY_STICKERS { SLIPS } else { 0 };
    if count < FEWEST_STICKERS || good_as_moves && !plain {
        return None;
    }
    let symbols = Symbols::of(text);
    let is_a_cube = |symbols: &Symbols| match state::arrange(text, symbols, reading.layout, &mut Vec::new()) {
        Ok(state) => state.is_plausible(),
        Err(fault) => fault.kind == "ambiguous",
    };
    let is_in_faces =
        || text.split_whitespace().all(|word| word.len() >= 8 && word.chars().all(char::is_alphabetic));
    let meant = match &symbols {
        _ if plain && (!spaced || is_in_faces() || reading.layout != Layout::Auto) => true,
        Err(fault) => !good_as_moves && (plain || fault.kind == state::BAD_NUMBERS),
        Ok(symbols) if !good_as_moves => {
            symbols.is_exact() || symbols.is_numbered() || plain && symbols.is_balanced()
        }
        Ok(symbols) => {
            let may_be_small = reading.size.is_none_or(|size| size == Size::MIN);
            let unlike_a_scramble = reading.notation == Notation::Auto
                && ((repeats || symbols.is_off_by_one()) && may_be_small || count >= MANY_STICKERS);
            symbols.is_balanced() && (unlike_a_scramble || is_a_cube(symbols))
        }
    };
    meant.then_some(symbols)
}

/// What tells stickers from moves at a glance.
#[derive(Default)]
pub(crate) struct Shape {
    pub symbols: usize,
    /// Apostrophes, and digits that follow a letter or a bracket.
    pub suffixes: usize,
    spaced: bool,
    /// Whether a symbol follows itself, as no move of a scramble does.
    pub repeats: bool,
}

impl Shape {
    /// None for text with so many apostrophes that it can only be moves.
    pub fn of(text: &str) -> Option<Shape> {
        let (mut shape, mut primes, mut previous, mut last_symbol) = (Shape::default(), 0, ' ', ' ');
        for c in text.trim().chars() {
            if is_prime(c) {
                primes += 1;
                if primes > SLIPS {
                    return None;
                }
            } else if is_separator(c) {
                shape.spaced = true;
            } else {
                shape.suffixes +=
                    usize::from(c.is_numeric() && (previous.is_alphabetic() || previous == ')'));
                shape.repeats |= c == std::mem::replace(&mut last_symbol, c);
                shape.symbols += 1;
            }
            previous = c;
        }
        shape.suffixes += primes;
        Some(shape)
    }
}
