//! A partial goal as users give it: a name and a face, or a mask.

use std::str::FromStr;

use cubewright_cube::{Cube, Face, Size, Stickers};
use cubewright_notation::{Layout, read_mask};
use cubewright_solvers::goals::NamedGoal;

use crate::Error;

/// Less than the solved cube.
///
/// ```
/// use cubewright::{Config, Goal, Layout, Request, Solver};
///
/// let solver = Solver::new(Config::default());
/// for text in ["cross", "......... ....R..R. ....F..F. .D.DDD.D. ....L..L. ....B..B."] {
///     let request = Request { goal: Some(Goal::read(text, Layout::Auto)?), ..Request::default() };
///     assert_eq!(solver.solve("U R F", &request)?.solution.to_string(), "F' R'");
/// }
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// One that cubers have a name for.
    Named(NamedGoal),
    /// The colour that each sticker must have, if any: one of the cube's own symbols or, if those are not
    /// the faces' letters, the letter of the face whose centre has it.
    Mask(Stickers<Option<u8>>),
}

impl Goal {
    /// Reads a goal's name, or a mask in that layout.
    pub fn read(text: &str, layout: Layout) -> Result<Goal, Error> {
        const SHORTEST_MASK: usize = 24;
        let words: Vec<_> = text.split([' ', '_', '-']).filter(|word| !word.is_empty()).collect();
        match words.join("-").trim().parse() {
            Ok(named) => Ok(Goal::Named(named)),
            Err(unknown) if text.len() < SHORTEST_MASK => {
                Err(Error::Usage(format!("the goal {unknown}, and is too short for a mask")))
            }
            Err(_) => Ok(Goal::Mask(read_mask(text, layout)?)),
        }
    }
}

/// The faces whose colours a mask asks for, on this cube.
pub(crate) fn faces_of(
    mask: &Stickers<Option<u8>>,
    cube: &Cube,
    turns_centres: bool,
) -> Result<Stickers<Option<Face>>, Error> {
    if mask.size() != cube.size() {
        return Err(Error::Usage(format!(
            "the cube is a {}, but the mask is for a {}",
            cube.size(),
            mask.size()
        )));
    }
    let read = |symbols: [u8; 6], same: fn(&u8, &u8) -> bool| {
        let face = |symbol: u8| Face::ALL.into_iter().find(|face| same(&symbols[face.index()], &symbol));
        mask.labels()
            .iter()
            .flatten()
            .all(|&symbol| face(symbol).is_some())
            .then(|| mask.relabelled(|symbol| face(symbol?)))
    };
    let (letters, scheme) = (Face::ALL.map(Face::letter), cube.scheme());
    let has_colours = !scheme.iter().all(|symbol| letters.contains(&symbol.to_ascii_uppercase()));
    // After a scramble with rotations, letters that no moves can bring to their centres must mean the faces.
    let is_possible = |faces: &Stickers<Option<Face>>| {
        let stays = |&face: &Face| faces.face(face)[4].is_none_or(|wanted| wanted == face);
        has_colours || turns_centres || faces.size() != Size::THREE || Face::ALL.iter().all(stays)
    };
    let readings = |same| {
        let own = read(scheme, same).filter(is_possible);
        (read(letters, same).filter(|_| has_colours || own.is_none()), own)
    };
    let readings = Some(readings(u8::eq))
        .filter(|exact| *exact != (None, None))
        .unwrap_or_else(|| readings(u8::eq_ignore_ascii_case));
    match readings {
        (Some(faces), Some(colours)) if faces != colours => Err(Error::Usage(
            "the mask's letters could be faces or the cube's colours: write the cube's colours in lower case"
                .into(),
        )),
        (Some(faces), _) | (_, Some(faces)) => Ok(faces),
        (None, None) => Err(Error::Usage(format!(
            "a mask has the face letters URFDLB or the cube's own symbols, here {}, and . where any colour will do",
            String::from_utf8_lossy(&scheme)
        ))),
    }
}

/// Where on the cube a goal or a cross is wanted: the faces that its place's name starts with. With none, it may
/// be anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faces(Vec<Face>);

impl Faces {
    /// How many faces of a place it names.
    pub(crate) fn depth(&self) -> usize {
        self.0.chunk_by(|a, b| a.axis() == b.axis()).count()
    }

    /// The faces, which meet at an edge or a corner; or two opposite ones, of which either will do.
    pub(crate) fn faces(&self) -> &[Face] {
        &self.0
    }
}

impl From<Face> for Faces {
    fn from(face: Face) -> Faces {
        Faces(vec![face])
    }
}

/// `D`, `down`, `DFR` or `any`.
impl FromStr for Faces {
    type Err = Error;

    fn from_str(text: &str) -> Result<Faces, Error> {
        const WORDS: [&str; 6] = ["up", "right", "front", "down", "left", "back"];
        let text = text.trim().to_lowercase();
        let text = WORDS.into_iter().find(|&word| word == text).map_or(&text[..], |word| &word[..1]);
        let face =
            |letter: u8| Face::ALL.into_iter().find(|face| face.letter().eq_ignore_ascii_case(&letter));
        let faces =
            if text == "any" { Some(Vec::new()) } else { text.bytes().map(face).collect::<Option<Vec<_>>>() };
        let meet = |faces: &Vec<Face>| {
            (1..faces.len()).all(|i| faces[..i].iter().all(|other| other.axis() != faces[i].axis()))
        };
        let faces = faces.filter(|faces| {
            !text.is_empty() && (meet(faces) || matches!(faces[..], [a, b] if a == b.opposite()))
        });
        faces.map(Faces).ok_or_else(|| {
            Error::Usage(
                "give a face such as D, faces that meet such as DF or DFR, an axis such as UD, or any".into(),
            )
        })
    }
}
