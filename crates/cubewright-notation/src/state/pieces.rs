//! A 3x3x3 listed piece by piece: Reid's notation, and cubing.js's KPattern, which numbers the same places.

use cubewright_cube::{Cube3, Face, Size, Stickers};
use serde::{Deserialize, Serialize};

use super::Cut;
use crate::ReadError;
use crate::error::shown;

const EDGES: [&str; 12] = ["UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL"];
const CORNERS: [&str; 8] = ["UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR"];
const CENTRES: [&str; 6] = ["U", "L", "F", "R", "B", "D"];

/// The stickers of the place with this name, in the order of its letters.
fn places(name: &str) -> impl Iterator<Item = usize> {
    let letter = |sticker: usize| Face::ALL[sticker / Size::THREE.area()].letter();
    let piece = Cube3::stickers_by_piece().find(|piece| {
        piece.len() == name.len() && piece.iter().all(|&sticker| name.as_bytes().contains(&letter(sticker)))
    });
    name.bytes().filter_map(move |face| piece?.iter().copied().find(|&sticker| letter(sticker) == face))
}

fn paint(stickers: &mut Stickers, place: &str, colours: impl Iterator<Item = u8>) {
    places(place).zip(colours).for_each(|(sticker, colour)| stickers.labels_mut()[sticker] = colour);
}

fn colours_at(stickers: &Stickers, place: &str) -> String {
    places(place).map(|sticker| char::from(stickers.labels()[sticker])).collect()
}

/// None unless the words are pairs of faces and then triples, about as many as there are pieces.
pub fn read_reid(text: &str) -> Option<Result<Stickers, ReadError>> {
    let is_piece = |word: &&str| {
        word.len() <= 4 && word.bytes().all(|letter| b"URFDLB".contains(&letter.to_ascii_uppercase()))
    };
    Cut::Words.apply(text).next().filter(|word| word.len() == 2 && is_piece(word))?;
    let words: Vec<_> = Cut::Words.apply(text).take(32).collect();
    let of_length = |length| words.iter().filter(|word| is_piece(word) && word.len() == length).count();
    if !(10..=13).contains(&of_length(2)) || of_length(3) > 9 {
        return None;
    }
    let names = || EDGES.into_iter().chain(CORNERS).chain(CENTRES);
    let misfit = words.iter().zip(names()).find(|(word, name)| !is_piece(word) || word.len() != name.len());
    let fault = match misfit {
        _ if ![20, 26].contains(&words.len()) => {
            format!("Reid notation has 12 edges and 8 corners, not {} pieces", words.len())
        }
        Some((word, name)) => format!("{} cannot be the piece at {name} in Reid notation", shown(word)),
        None => {
            let mut stickers = Stickers::solved(Size::THREE);
            names()
                .zip(words)
                .for_each(|(name, word)| paint(&mut stickers, name, word.to_ascii_uppercase().bytes()));
            return Some(Ok(stickers));
        }
    };
    Some(Err(ReadError::new("bad-pieces", fault)))
}

/// The stickers must be lettered by their centres.
pub fn write_reid(stickers: &Stickers) -> String {
    EDGES.into_iter().chain(CORNERS).map(|place| colours_at(stickers, place)).collect::<Vec<_>>().join(" ")
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct KPattern {
    edges: Orbit,
    corners: Orbit,
    centers: Option<Orbit>,
}

#[derive(Deserialize, Serialize)]
struct Orbit {
    #[serde(alias = "permutation")]
    pieces: Vec<usize>,
    orientation: Vec<usize>,
    /// Ones say that a centre's turning does not count.
    #[serde(rename = "orientationMod", skip_deserializing, skip_serializing_if = "Option::is_none")]
    orientation_mod: Option<[u8; 6]>,
}

pub fn read_kpattern(text: &str) -> Result<Stickers, ReadError> {
    let bad = |why: String| ReadError::new("bad-pieces", format!("this is not a 3x3x3 KPattern: {why}"));
    let not_json = |error: serde_json::Error| bad(error.to_string().chars().take(200).collect());
    let json: serde_json::Value =
        serde_json::from_str(text.trim_matches(crate::tidy::is_blank)).map_err(not_json)?;
    let pattern = KPattern::deserialize(json.get("patternData").unwrap_or(&json)).map_err(not_json)?;
    let mut stickers = Stickers::solved(Size::THREE);
    let orbits =
        [("EDGES", &EDGES[..], Some(pattern.edges), 2), ("CORNERS", &CORNERS, Some(pattern.corners), 3)];
    for (key, names, orbit, ways) in orbits.into_iter().chain([("CENTERS", &CENTRES[..], pattern.centers, 4)])
    {
        let Some(Orbit { pieces, orientation, .. }) = orbit else { continue };
        let fits = |numbers: &[usize], bound| {
            numbers.len() == names.len() && numbers.iter().all(|&number| number < bound)
        };
        if !fits(&pieces, names.len()) || !fits(&orientation, ways) {
            return Err(bad(format!(
                "{key} needs {0} pieces below {0}, with orientations below {ways}",
                names.len()
            )));
        }
        for ((name, piece), turns) in names.iter().zip(pieces).zip(orientation) {
            paint(&mut stickers, name, names[piece].bytes().cycle().skip(turns));
        }
    }
    Ok(stickers)
}

/// The stickers must be solvable, and lettered as faces.
pub fn write_kpattern(stickers: &Stickers) -> String {
    let orbit = |names: &[&str], orientation_mod| {
        let identify = |place: &&str| {
            let colours = colours_at(stickers, place);
            let found = names
                .iter()
                .enumerate()
                .find_map(|(piece, name)| Some((piece, name.repeat(2).find(&colours)?)));
            found.expect("a solvable cube has only real pieces")
        };
        let (pieces, orientation) = names.iter().map(identify).unzip();
        Orbit { pieces, orientation, orientation_mod }
    };
    let pattern = KPattern {
        edges: orbit(&EDGES, None),
        corners: orbit(&CORNERS, None),
        centers: Some(orbit(&CENTRES, Some([1; 6]))),
    };
    serde_json::to_string(&pattern).expect("numbers can be written")
}
