//! The moves of Kaggle's Santa 2023.

use cubewright_cube::{Amount, Face, Move, Size};
use winnow::Parser;
use winnow::combinator::opt;
use winnow::token::any;

use super::{no_such_layer, number, too_many_moves};
use crate::error::shown;
use crate::tidy::{is_blank, offset};
use crate::{MOST_MOVES, ReadError};

/// The faces that layers are counted from, by axis.
pub const FACES: [Face; 3] = [Face::D, Face::R, Face::F];

struct Token {
    backwards: bool,
    face: Face,
    index: usize,
}

fn token(word: &str) -> Option<Token> {
    let face = any.verify_map(|c: char| {
        FACES.into_iter().find(|face| char::from(face.letter()) == c.to_ascii_uppercase())
    });
    let (minus, face, index) = (opt(winnow::token::one_of(['-', '−'])), face, number).parse(word).ok()?;
    Some(Token { backwards: minus.is_some(), face, index })
}

/// Each word with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|c| is_blank(c) || matches!(c, '.' | ',' | ';')).filter(|word| !word.is_empty());
    words.map(|word| (offset(text, word), word))
}

/// Whether the text is Santa's. `r2` is a move in SiGN too, so it takes a minus, an index of 0, or a dot
/// between two moves.
pub fn detect(text: &str, size: Size, notes: &mut Vec<String>) -> Result<bool, ReadError> {
    let (mut doubtful, mut end_of_last) = (None, None);
    for (start, word) in words(text) {
        let Some(Token { backwards, index, .. }) = token(word) else { return Ok(false) };
        let dotted = end_of_last.is_some_and(|end| &text[end..start] == ".");
        if backwards || index == 0 || dotted && word.starts_with(char::is_lowercase) {
            return Ok(true);
        }
        if dotted || index != 2 && word.starts_with(char::is_lowercase) {
            doubtful.get_or_insert((start, word, dotted));
        }
        end_of_last = Some(start + word.len());
    }
    let Some((start, word, dotted)) = doubtful else { return Ok(false) };
    if size <= Size::THREE && !dotted {
        notes.push(format!(
            "read {} as a wide turn in SiGN; for Santa's slice, pass --notation santa",
            shown(word)
        ));
        return Ok(false);
    }
    let message = format!(
        "{} is one move in Santa and another in SiGN: pass --notation santa or --notation sign",
        shown(word)
    );
    Err(ReadError::new("ambiguous", message).at(start..start + word.len()))
}

pub fn read(text: &str, size: Size) -> Result<Vec<Move>, ReadError> {
    let turn = |(count, (start, word)): (usize, (usize, &str))| {
        let fault = match token(word) {
            _ if count >= MOST_MOVES => too_many_moves(),
            Some(Token { backwards, face, index }) if index < size.layers() => {
                let amount = if backwards { Amount::Anticlockwise } else { Amount::Clockwise };
                return Ok(Move { face, first: index as u8, last: index as u8, amount });
            }
            Some(_) => no_such_layer(word, size),
            None => {
                ReadError::new("bad-move", format!("{} is not a Santa move, such as f0 or -r1", shown(word)))
            }
        };
        Err(fault.at(start..start + word.len()))
    };
    words(text).enumerate().map(turn).collect()
}
