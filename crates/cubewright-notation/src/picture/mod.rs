//! Pictures of cubes: a net for the terminal, SVG, and a link to a 3D player.

mod svg;

use std::fmt::Write;

use cubewright_cube::Face::{self, B, D, F, L, R, U};
use cubewright_cube::{Pieces, Place, Stickers};

use crate::{Alg, State, Style, named_enum};

named_enum! {
    /// How SVG shows a cube.
    View {
        /// Unfolded.
        Net = "net",
        /// From two opposite corners, side by side.
        Solid = "3d",
    }
}

/// The faces of the net, row by row.
const NET: [&[Option<Face>]; 3] = [&[None, Some(U)], &[Some(L), Some(F), Some(R), Some(B)], &[None, Some(D)]];

/// A colour as SVG and as a terminal's 256 know it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Paint(&'static str, u8);

/// White on top and green in front, in the order of the faces, and then the paint of any seventh colour.
const PAINTS: [Paint; 7] = [
    Paint("#ffffff", 231),
    Paint("#e02828", 196),
    Paint("#1faa46", 34),
    Paint("#ffdd00", 226),
    Paint("#ff8c1a", 208),
    Paint("#2268e8", 33),
    Paint("#999999", 246),
];
const INITIALS: &[u8; 6] = b"wrgyob";

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    symbol: u8,
    paint: Paint,
    marked: bool,
}

/// A cube to be drawn, solvable or not.
#[derive(Clone)]
pub struct Picture(Stickers<Cell>);

impl Picture {
    /// Symbols that are the initials of colours get those colours. Others get the usual one of their face.
    pub fn new(state: &State) -> Picture {
        let (stickers, counts) = (&state.stickers, state.stickers.counts());
        let used = |symbol: u8| counts[usize::from(symbol)] > 0;
        let initials = INITIALS.map(|lower| if used(lower) { lower } else { lower.to_ascii_uppercase() });
        let centres =
            Pieces::of(stickers.size()).fixed_centres.map(|centres| centres.map(|i| stickers.labels()[i]));
        let named =
            Some(initials).filter(|initials| initials.iter().filter(|&&symbol| used(symbol)).count() >= 5);
        // Whatever has no paint by then takes a spare one, commonest first.
        let mut commonest: Vec<u8> = (0..=u8::MAX).filter(|&symbol| used(symbol)).collect();
        commonest.sort_by_key(|&symbol| std::cmp::Reverse(counts[usize::from(symbol)]));
        let mut scheme = named.or(state.homes()).or(centres).unwrap_or_default();
        for face in 0..6 {
            if !used(scheme[face]) || scheme[..face].contains(&scheme[face]) {
                scheme[face] = commonest.iter().copied().find(|symbol| !scheme.contains(symbol)).unwrap_or(0);
            }
        }
        let paint = |symbol| PAINTS[scheme.iter().position(|&known| known == symbol).unwrap_or(6)];
        Picture(stickers.relabelled(|symbol| Cell { symbol, paint: paint(symbol), marked: false }))
    }

    /// The picture with these stickers marked.
    pub fn marking(mut self, places: impl IntoIterator<Item = Place>) -> Picture {
        places.into_iter().for_each(|place| self.0.labels_mut()[place.index].marked = true);
        self
    }

    /// Makes the moves. Each sticker keeps its paint and its mark.
    pub fn apply(&mut self, alg: &Alg) {
        self.0.apply(&alg.moves);
    }

    /// The net as lines of symbols, on their colours if asked. A marked one has a `*` before it.
    pub fn text(&self, coloured: bool) -> String {
        let n = self.0.size().layers();
        let mut text = String::new();
        for (band, row) in NET.into_iter().flat_map(|band| (0..n).map(move |row| (band, row))) {
            for (column, face) in band.iter().enumerate() {
                text.extend((column > 0).then_some(' '));
                let Some(face) = face else {
                    text += &"  ".repeat(n);
                    continue;
                };
                for cell in &self.0.face(*face)[row * n..][..n] {
                    let (mark, symbol) = (if cell.marked { '*' } else { ' ' }, char::from(cell.symbol));
                    let _ = match coloured {
                        true => write!(text, "\x1b[38;5;16;48;5;{}m{mark}{symbol}\x1b[0m", cell.paint.1),
                        false => write!(text, "{mark}{symbol}"),
                    };
                }
            }
            text.push('\n');
        }
        text
    }
}

/// The address of a page at Twizzle that plays `solution` and ends on a solved cube.
pub fn twizzle_link(solution: &Alg) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("puzzle", &solution.size.to_string()).append_pair("setup-anchor", "end");
    let query = query.append_pair("alg", &solution.clone().written(Style::Sign).to_string()).finish();
    format!("https://alpha.twizzle.net/edit/?{query}")
}
