//! From text to a cube that can be solved, or to exactly why not.

use std::fmt;

use cubewright_cube::{Cube, Mend, Place, Size, Unsolvable};
use cubewright_notation::{Picture, Read, Reading, State, read};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Error;

/// A cube that can be solved. It is serialised as the command line's JSON.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The cube.
    pub cube: Cube,
    /// Its stickers, with their numbers if they had any.
    pub state: State,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
}

/// What is wrong with a cube.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// Why no moves can solve it.
    pub fault: Unsolvable,
    /// The slips in entering it that would each explain that. None is ever acted on.
    pub mends: Vec<Mend>,
    /// The cube.
    pub state: State,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
}

/// Reads a scramble or a state, and checks that it can be solved.
///
/// ```
/// use cubewright::{Reading, check};
///
/// let misread = "gboywgyow orbyrobyw owbyggwbr royryowoo rbgworrbg ywygbggwb";
/// let error = check(misread, &Reading::default()).unwrap_err();
/// assert_eq!(error.kind(), "colour-count");
/// assert!(error.to_string().ends_with("sticker U8 should be r"));
/// ```
pub fn check(text: &str, reading: &Reading) -> Result<Checked, Error> {
    checked(read(text, reading)?)
}

pub(crate) fn checked(Read { input, notes }: Read) -> Result<Checked, Error> {
    let state = input.state();
    match Cube::try_from(state.stickers.clone()) {
        Ok(cube) => Ok(Checked { cube, state, notes }),
        Err(fault) => Err(Error::Unsolvable(Box::new(Diagnosis {
            fault,
            mends: Mend::all_for(&state.stickers),
            state,
            notes,
        }))),
    }
}

/// Reads a cube, or stickers that are so far from one that they must be another colouring. Returns them with any notes.
pub fn read_colouring(text: &str, reading: &Reading) -> Result<(State, Vec<String>), Error> {
    match check(text, reading) {
        Err(Error::Unsolvable(diagnosis)) if diagnosis.is_another_colouring() => {
            let note = "no cube with plain faces has these stickers, so they are taken as another colouring";
            Ok((diagnosis.state, [diagnosis.notes, vec![note.into()]].concat()))
        }
        checked => checked.map(|checked| (checked.state, checked.notes)),
    }
}

/// A picture of a cube, and what should be said beside it.
#[derive(Clone)]
pub struct Drawing {
    /// The cube, with any fault marked.
    pub picture: Picture,
    /// How it was read, and why it cannot be solved if it cannot.
    pub notes: Vec<String>,
}

/// Reads a scramble or a state, solvable or not, to be drawn.
pub fn draw(text: &str, reading: &Reading) -> Result<Drawing, Error> {
    match check(text, reading) {
        Ok(Checked { state, notes, .. }) => Ok(Drawing { picture: Picture::new(&state), notes }),
        Err(Error::Unsolvable(diagnosis)) => {
            Ok(Drawing { picture: diagnosis.picture(), notes: vec![diagnosis.to_string()] })
        }
        Err(error) => Err(error),
    }
}

impl Diagnosis {
    fn is_another_colouring(&self) -> bool {
        self.mends.is_empty() && !self.fault.has_every_piece() && self.fault.kind() != "colour-count"
    }

    /// The stickers to look at again. There are none where the fault cannot be located.
    pub fn suspects(&self) -> Vec<Place> {
        let mut places: Vec<_> = match self.mends.is_empty() {
            true => self
                .fault
                .pieces()
                .iter()
                .flat_map(|piece| &piece.stickers)
                .map(|sticker| sticker.0)
                .collect(),
            false => self.mends.iter().flat_map(|mend| mend.places(&self.state.stickers)).collect(),
        };
        places.sort_by_key(|place| place.index);
        places.dedup();
        places
    }

    /// The cube with its suspect stickers marked.
    pub fn picture(&self) -> Picture {
        Picture::new(&self.state).marking(self.suspects())
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| write!(f, "{note}; "))?;
        write!(f, "this cube cannot be solved: {}", self.fault)?;
        let mends: Vec<_> = self.mends.iter().map(Mend::to_string).collect();
        if mends.is_empty() { Ok(()) } else { write!(f, ". Probably {}", mends.join(", or ")) }
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("size", &self.cube.size().layers())?;
        map.serialize_entry("solved", &self.cube.stickers().is_solved())?;
        if self.cube.size() > Size::THREE {
            map.serialize_entry("reduced", &self.cube.is_reduced())?;
        }
        map.serialize_entry("facelets", &String::from_utf8_lossy(self.cube.stickers().labels()))?;
        if !self.notes.is_empty() {
            map.serialize_entry("notes", &self.notes)?;
        }
        map.end()
    }
}
