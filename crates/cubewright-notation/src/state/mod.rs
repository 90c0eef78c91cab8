//! States: which colour or number is on each sticker.

mod faces;
mod layout;
mod mask;
mod pieces;
mod symbols;
mod write;

use cubewright_cube::{Cube, Face, Mend, Move, Size, Stickers};

pub(crate) use faces::label_count;
pub use layout::Layout;
use layout::Order;
pub use mask::read_mask;
pub(crate) use symbols::{BAD_NUMBERS, Cut, Symbols, is_separator};
pub use write::Form;

use crate::ReadError;

/// Stickers as they were entered, put in the order U, R, F, D, L, B.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The colours. Those of numbered stickers are their faces' letters.
    pub stickers: Stickers,
    /// For numbered stickers, each one's place on the solved cube, from 0.
    pub numbers: Option<Stickers<u32>>,
    /// Each face's colour on the solved cube, where the symbols themselves say so.
    homes: Option<[u8; 6]>,
    /// The colours in the usual order, if another was taken because that made a cube of them.
    unguessed: Option<Box<Stickers>>,
}

/// For each sticker in Santa's order, its place in a facelet string.
pub fn santa_places(size: Size) -> Vec<usize> {
    Order::Santa.places(size)
}

impl From<Stickers> for State {
    fn from(stickers: Stickers) -> State {
        State::of_colours(stickers, Face::ALL)
    }
}

impl From<Stickers<u32>> for State {
    fn from(numbers: Stickers<u32>) -> State {
        let stickers =
            numbers.relabelled(|number| Face::ALL[number as usize / numbers.size().area()].letter());
        State { numbers: Some(numbers), ..State::from(stickers) }
    }
}

impl State {
    /// Digits stand for the faces in the order that these were `listed` in.
    fn of_colours(stickers: Stickers, listed: [Face; 6]) -> State {
        let alphabets = [(b"URFDLB", Face::ALL), (b"urfdlb", Face::ALL), (b"ABCDEF", Order::Santa.faces())];
        let mut alphabets = alphabets.into_iter().chain([(b"012345", listed), (b"123456", listed)]);
        let used =
            alphabets.find(|(symbols, _)| symbols.iter().all(|symbol| stickers.labels().contains(symbol)));
        let homes = used.map(|(symbols, faces)| {
            Face::ALL.map(|face| symbols[faces.iter().take_while(|&&earlier| earlier != face).count()])
        });
        State { stickers, numbers: None, homes, unguessed: None }
    }

    /// Makes the moves.
    pub fn apply(&mut self, moves: &[Move]) {
        self.stickers.apply(moves);
        self.unguessed = None;
        self.numbers.iter_mut().for_each(|numbers| numbers.apply(moves));
    }

    /// Each face's colour on the solved cube, where the symbols name faces: `URFDLB`, Santa's `A` to `F`, or
    /// digits.
    pub fn homes(&self) -> Option<[u8; 6]> {
        self.homes
    }

    /// The colours as they were written, with no guess at their order. A guess assumes a cube with plain faces.
    pub fn as_written(&self) -> &Stickers {
        self.unguessed.as_deref().unwrap_or(&self.stickers)
    }

    pub(crate) fn verdict(&self) -> Result<Cube, cubewright_cube::Unsolvable> {
        Cube::try_from(self.stickers.clone())
    }

    /// Whether it can be solved, or one slip explains why not.
    pub(crate) fn is_plausible(&self) -> bool {
        let Err(fault) = self.verdict() else { return true };
        fault.has_every_piece() || !Mend::all_for(&self.stickers).is_empty()
    }
}

/// Reads text whose parts say where they belong: named faces, Reid's pieces or a KPattern. None if it is not
/// of those kinds.
pub(crate) fn read_labelled(
    text: &str,
    layout: Layout,
    notes: &mut Vec<String>,
) -> Option<Result<State, ReadError>> {
    if let Some(faces) = faces::split(text) {
        return Some(faces.and_then(|faces| faces::read(&faces, notes)));
    }
    if let Some(faces) = faces::split_unmarked(text).filter(|_| layout == Layout::Auto) {
        return Some(faces::read(&faces, notes));
    }
    let stickers = match text.trim_start_matches(crate::tidy::is_blank).starts_with('{') && text.contains(':')
    {
        true => pieces::read_kpattern(text),
        false => pieces::read_reid(text).filter(|_| layout == Layout::Auto)?,
    };
    Some(stickers.map(State::from))
}

/// Puts the symbols of `text` on a cube: in the order asked for, or the usual one if that is solvable, or the
/// only other that is.
pub(crate) fn arrange(
    text: &str,
    symbols: &Symbols,
    layout: Layout,
    notes: &mut Vec<String>,
) -> Result<State, ReadError> {
    let size = symbols.size()?;
    notes.extend(symbols.note());
    let orders = Order::candidates(text, symbols, size, layout);
    let state_in = |order: Order| symbols.state(size, order);
    let (usual, others) = (state_in(orders[0]), &orders[1..]);
    if usual.verdict().is_ok() {
        return Ok(usual);
    }
    let others: Vec<_> = others.iter().map(|&order| (order, state_in(order))).collect();
    let solvable: Vec<_> = others.iter().filter(|(_, state)| state.verdict().is_ok()).collect();
    let chosen = match solvable[..] {
        [] if usual.is_plausible() => None,
        [] => others.iter().find(|(_, state)| state.is_plausible()),
        [first, ..] if solvable.iter().all(|(_, state)| alike(&state.stickers, &first.1.stickers)) => {
            Some(first)
        }
        _ => {
            let choices: Vec<_> =
                solvable.iter().map(|(order, _)| format!("--layout {}", order.layout())).collect();
            let message = format!(
                "these stickers are different cubes in different orders: pass {}",
                choices.join(" or ")
            );
            return Err(ReadError::new("ambiguous", message));
        }
    };
    let Some((order, state)) = chosen else { return Ok(usual) };
    notes.push(format!("read the stickers {}", order.description()));
    Ok(State { unguessed: Some(usual.stickers.into()), ..state.clone() })
}

/// Whether two cubes differ only in the names of their colours, so that the same moves solve both.
fn alike(a: &Stickers, b: &Stickers) -> bool {
    let mut renamed = [None; 256];
    a.labels().iter().zip(b.labels()).all(|(&a, &b)| *renamed[usize::from(a)].get_or_insert(b) == b)
}
