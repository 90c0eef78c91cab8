use cubewright_cube::{Size, Stickers};

use super::layout::Order;
use super::{State, pieces};
use crate::{ReadError, Style, named_enum};

named_enum! {
    /// How a state is written.
    Form {
        /// A facelet string, in the state's own symbols.
        Urfdlb = "urfdlb" | "sign",
        /// The same, with the faces in the order U, L, F, R, B, D.
        Ulfrbd = "ulfrbd",
        /// The same, row by row across the net.
        Net = "net",
        /// Stickers numbered from 1, or colours from 0 where they were entered as digits.
        CayleyR = "cayleyr",
        /// `A` to `F`, or `N0` and up for numbered stickers, in Santa's order.
        Santa = "santa",
        /// A 3x3x3's twelve edges and eight corners, relative to its centres.
        Reid = "reid",
        /// cubing.js's JSON for a 3x3x3.
        KPattern = "kpattern",
    }
}

impl Style {
    /// Numbered stickers as this style's users list and number them: from 0 in a facelet string, from 1 for
    /// cayleyR, and from 0 in Santa's order for Santa.
    pub fn permutation(self, numbers: &Stickers<u32>) -> Vec<u32> {
        let places = if self == Style::Santa { Order::Santa } else { Order::Urfdlb }.places(numbers.size());
        let mut ranks = vec![0; places.len()];
        (u32::from(self == Style::CayleyR)..).zip(&places).for_each(|(rank, &place)| ranks[place] = rank);
        places.iter().map(|&place| ranks[numbers.labels()[place] as usize]).collect()
    }
}

impl State {
    /// The state as text. All but the facelet strings, and Santa's form in its own letters, need it to be solvable.
    pub fn write(&self, form: Form) -> Result<String, ReadError> {
        let size = self.stickers.size();
        let listed = |order: Order, stickers: &Stickers, separator: &str| -> String {
            let symbols = order.places(size).into_iter().map(|place| char::from(stickers.labels()[place]));
            symbols.flat_map(|symbol| separator.chars().chain([symbol])).skip(separator.len()).collect()
        };
        let numbered = |style: Style, prefix: &str, separator: &str| {
            let numbers = style.permutation(&self.numbering()?);
            Ok(numbers.iter().map(|number| format!("{prefix}{number}")).collect::<Vec<_>>().join(separator))
        };
        let coloured = |symbols: &[u8; 6]| {
            Ok(self.numbering()?.relabelled(|number| symbols[number as usize / size.area()]))
        };
        let has_santas_letters =
            || self.stickers.labels().iter().all(|label| b"ABCDEFabcdef".contains(label));
        match form {
            Form::Urfdlb => Ok(self.stickers.labels().iter().copied().map(char::from).collect()),
            Form::Ulfrbd => Ok(listed(Order::Ulfrbd, &self.stickers, "")),
            Form::Net => Ok(listed(Order::Net, &self.stickers, "")),
            Form::CayleyR if self.stickers.labels().iter().all(u8::is_ascii_digit) => {
                Ok(listed(Order::Urfdlb, &coloured(b"012345")?, " "))
            }
            Form::CayleyR => numbered(Style::CayleyR, "", " "),
            Form::Santa if self.numbers.is_some() => numbered(Style::Santa, "N", ";"),
            // Santa's stripes and checks have no plain faces to name their colours by.
            Form::Santa if has_santas_letters() && self.verdict().is_err() => {
                Ok(listed(Order::Santa, self.as_written(), ";").to_uppercase())
            }
            Form::Santa => Ok(listed(Order::Santa, &coloured(b"ACBFED")?, ";")),
            Form::Reid | Form::KPattern if size != Size::THREE => Err(ReadError::new(
                "usage",
                format!("{form} notation is for the 3x3x3 only, and this is a {size}"),
            )),
            Form::Reid => {
                let by_centres = State { homes: None, numbers: None, ..self.clone() };
                Ok(pieces::write_reid(&State::from(by_centres.numbering()?).stickers))
            }
            Form::KPattern => Ok(pieces::write_kpattern(&State::from(self.numbering()?).stickers)),
        }
    }

    /// Each sticker's place on the solved cube, which is held as the symbols say, or else as the cube is.
    fn numbering(&self) -> Result<Stickers<u32>, ReadError> {
        let cube = self.verdict().map_err(|fault| ReadError::new(fault.kind(), fault.to_string()))?;
        let size = cube.size();
        let held = |colours: [u8; 6]| {
            cube.numbered(&Stickers::numbered(size).relabelled(|place| colours[place as usize / size.area()]))
        };
        let numbers = self.numbers.clone().or_else(|| held(self.homes?)).or_else(|| held(cube.scheme()));
        Ok(numbers.expect("a solvable cube has the pieces of its own colour scheme"))
    }
}
