//! States whose faces are named, in any order: `F=… U=…`, `front: …`, or a JSON object.

use cubewright_cube::Face;

use super::layout::Order;
use super::{Cut, State, Symbols};
use crate::ReadError;
use crate::tidy::{is_blank, offset};

const WORDS: [&[&str]; 6] = [
    &["u", "up", "top"],
    &["r", "right"],
    &["f", "front"],
    &["d", "down", "bottom"],
    &["l", "left"],
    &["b", "back"],
];

/// Each face's name, with where the name starts and where its `=` or `:` ends. None unless the text starts
/// with one.
fn labels(text: &str) -> Option<impl Iterator<Item = (Face, usize, usize)>> {
    let is_padding = |c| is_blank(c) || matches!(c, '"' | '\'' | '{');
    let label = move |(sign, _): (usize, &str)| {
        let before = text[..sign].trim_end_matches(is_padding);
        let start = before.trim_end_matches(char::is_alphabetic).len();
        let is_named =
            |face: &Face| WORDS[face.index()].iter().any(|word| word.eq_ignore_ascii_case(&before[start..]));
        Some((Face::ALL.into_iter().find(is_named)?, start, sign + 1))
    };
    let after_name = text
        .trim_start_matches(is_padding)
        .trim_start_matches(char::is_alphabetic)
        .trim_start_matches(is_padding);
    let starts_so =
        after_name.starts_with(['=', ':']) && label((text.len() - after_name.len(), "")).is_some();
    starts_so.then(|| text.match_indices(['=', ':']).filter_map(label))
}

/// How many faces a line names, if it starts with one.
pub fn label_count(line: &str) -> usize {
    labels(line).map_or(0, Iterator::count)
}

/// Each face's text, in the order of [`Face::ALL`], if faces are named.
pub fn split(text: &str) -> Option<Result<[&str; 6], ReadError>> {
    let mut labels = labels(text)?.peekable();
    let mut faces = [None; 6];
    while let Some((face, start, end)) = labels.next() {
        let stickers = &text[end..labels.peek().map_or(text.len(), |next| next.1)];
        if faces[face.index()].replace(stickers).is_some() {
            return Some(Err(
                ReadError::new("bad-face", format!("face {face} is given twice")).at(start..end)
            ));
        }
    }
    Some(match Face::ALL.into_iter().find(|face| faces[face.index()].is_none()) {
        Some(face) => Err(ReadError::new("bad-face", format!("face {face} is missing"))),
        None => Ok(faces.map(Option::unwrap_or_default)),
    })
}

/// The same for names with no `=` or `:`: each face's letter, and then its stickers in a word or a word a row.
pub fn split_unmarked(text: &str) -> Option<[&str; 6]> {
    let mut words = Cut::Words.apply(text);
    words
        .next()
        .filter(|name| name.len() == 1)
        .and(words.next())
        .filter(|row| row.len() > 2 && row.bytes().all(|byte| byte.is_ascii_alphabetic()))?;
    let names: Vec<_> = Cut::Words.apply(text).filter(|word| word.len() == 1).take(7).collect();
    let place = |word: &str| offset(text, word);
    let face = |face: Face| {
        let index = names.iter().position(|name| name.as_bytes() == [face.letter()])?;
        Some(&text[place(names[index]) + 1..names.get(index + 1).map_or(text.len(), |next| place(next))])
    };
    let faces = Face::ALL.map(face);
    let is_filled = |face: &Option<&str>| {
        face.is_some_and(|face| Cut::Characters.apply(face).count() >= 4 && !face.contains(['\'', '2']))
    };
    (names.len() == 6 && faces.iter().all(is_filled)).then(|| faces.map(Option::unwrap_or_default))
}

pub fn read(faces: &[&str; 6], notes: &mut Vec<String>) -> Result<State, ReadError> {
    let symbols = Symbols::of(&faces.join(" "))?;
    let counts = faces.map(|face| symbols.count_in(face));
    let size = cubewright_cube::Size::nearest(counts.iter().sum());
    if let Some(face) = Face::ALL.into_iter().find(|face| counts[face.index()] != size.area()) {
        let message =
            format!("face {face} has {} stickers, not the {} of a {size}", counts[face.index()], size.area());
        return Err(ReadError::new("sticker-count", message));
    }
    notes.extend(symbols.note());
    Ok(symbols.state(size, Order::Urfdlb))
}
