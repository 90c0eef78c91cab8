//! The orders that stickers are listed in. Each face is read row by row as on the usual net in all of them.

use cubewright_cube::Face::{self, B, D, F, L, R, U};
use cubewright_cube::Size;

use super::Symbols;
use crate::named_enum;

named_enum! {
    /// How a state's stickers are ordered.
    Layout {
        /// `urfdlb` if that makes a solvable cube, or else the only other order that does.
        Auto = "auto",
        /// Face by face, as Kociemba and cayleyR list them.
        Urfdlb = "urfdlb" | "cayleyr",
        /// Face by face: up, the four sides from the left, down.
        Ulfrbd = "ulfrbd",
        /// Row by row across the net: up, then the rows of L F R B together, then down.
        Net = "net",
        /// Face by face: U, F, R, B, L, D.
        Santa = "santa",
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Urfdlb,
    Ulfrbd,
    Net,
    Santa,
    /// A net shaped like a T on its side, with U and D at the first of the four sides.
    NetFromFront,
}

impl Order {
    /// Those that a [`Layout`] names, the usual one first.
    const NAMED: [Order; 4] = [Order::Urfdlb, Order::Ulfrbd, Order::Net, Order::Santa];

    /// Whether lines with these numbers of stickers are shaped as a net.
    pub fn is_net(size: Size, widths: impl Iterator<Item = usize>) -> bool {
        let rows = |faces| std::iter::repeat_n(faces * size.layers(), size.layers());
        widths.filter(|&width| width > 0).eq([1, 4, 1].into_iter().flat_map(rows))
    }

    pub fn named(layout: Layout) -> Option<Order> {
        Order::NAMED.into_iter().find(|order| order.layout() == layout)
    }

    /// The orders that the text may be in, the usual one for its kind first.
    pub fn candidates(text: &str, symbols: &Symbols, size: Size, layout: Layout) -> Vec<Order> {
        let widths = text.lines().map(|line| symbols.count_in(line));
        match Order::named(layout) {
            Some(order) => vec![order],
            None if text.trim().contains('\n') && Order::is_net(size, widths) => {
                vec![Order::Net, Order::NetFromFront]
            }
            None if symbols.are_santas(text) => vec![Order::Santa, Order::Urfdlb, Order::Ulfrbd, Order::Net],
            None => Order::NAMED.into(),
        }
    }

    pub fn layout(self) -> Layout {
        match self {
            Order::Urfdlb => Layout::Urfdlb,
            Order::Ulfrbd => Layout::Ulfrbd,
            Order::Net | Order::NetFromFront => Layout::Net,
            Order::Santa => Layout::Santa,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Order::Urfdlb => "as urfdlb: face by face, U R F D L B",
            Order::Ulfrbd => "as ulfrbd: face by face, U L F R B D",
            Order::Net => "as net: row by row across the net",
            Order::Santa => "as santa: face by face, U F R B L D",
            Order::NetFromFront => "as a net with the sides in the order F R B L",
        }
    }

    /// The faces in the order that they are first met.
    pub fn faces(self) -> [Face; 6] {
        match self {
            Order::Urfdlb => Face::ALL,
            Order::Ulfrbd | Order::Net => [U, L, F, R, B, D],
            Order::Santa | Order::NetFromFront => [U, F, R, B, L, D],
        }
    }

    /// For each sticker in this order, its place in a facelet string.
    pub fn places(self, size: Size) -> Vec<usize> {
        let (n, faces) = (size.layers(), self.faces());
        let bands: Vec<_> = match self.layout() {
            Layout::Net => vec![&faces[..1], &faces[1..5], &faces[5..]],
            _ => faces.chunks(1).collect(),
        };
        let mut places = Vec::with_capacity(size.stickers());
        for (band, row) in bands.into_iter().flat_map(|band| (0..n).map(move |row| (band, row))) {
            band.iter()
                .map(|face| face.index() * size.area() + row * n)
                .for_each(|start| places.extend(start..start + n));
        }
        places
    }
}
