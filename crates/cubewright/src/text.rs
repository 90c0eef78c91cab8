//! What can be done with moves and states without a search.

use std::collections::BTreeMap;

use cubewright_cube::{Amount, Axis, Face, Metric, Move, Size, Stickers, invert, mirror, order, simplify};
use cubewright_notation::{Alg, Form, Input, Read, Reading, State, Style, read};
use serde::Serialize;

use crate::Error;
use crate::check::checked;

/// Makes the moves of `alg` on a state, or on a solved cube, and writes the result.
///
/// ```
/// use cubewright::{Form, Reading, apply};
///
/// let facelets = apply("U", None, &Reading::default(), Form::Urfdlb)?;
/// assert_eq!(facelets, "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB");
/// # Ok::<(), cubewright::Error>(())
/// ```
pub fn apply(alg: &str, to: Option<&State>, reading: &Reading, form: Form) -> Result<String, Error> {
    let alg = Alg::read(
        alg,
        &Reading { size: to.map(|state| state.stickers.size()).or(reading.size), ..*reading },
    )?;
    let mut state = match to {
        Some(state) => state.clone(),
        None if form == Form::CayleyR => Stickers::numbered(alg.size).into(),
        None => Stickers::solved(alg.size).into(),
    };
    state.apply(&alg.moves);
    Ok(state.write(form)?)
}

/// What [`convert`] does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rewrite {
    /// How moves are written. With none, the state that they make is written.
    pub style: Option<Style>,
    /// How a state is written.
    pub form: Form,
    /// Whether moves are inverted.
    pub inverse: bool,
    /// The axis whose two faces a mirror swaps.
    pub mirror: Option<Axis>,
    /// Whether moves are merged and cancelled.
    pub simplify: bool,
}

/// Text in another notation.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Converted {
    /// The moves or the state.
    pub text: String,
    /// What the user should know about how it was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// Writes moves or a solvable state another way.
///
/// ```
/// use cubewright::{Reading, Rewrite, Size, Style, convert};
///
/// let reading = Reading { size: Size::new(4).ok(), ..Reading::default() };
/// let rewrite = Rewrite { style: Some(Style::Santa), ..Rewrite::default() };
/// assert_eq!(convert("2x U 2z'", &reading, &rewrite)?.text, "r1.-d3.-f1");
/// # Ok::<(), cubewright::Error>(())
/// ```
pub fn convert(text: &str, reading: &Reading, rewrite: &Rewrite) -> Result<Converted, Error> {
    let Read { mut input, notes } = read(text, reading)?;
    if let Input::Moves(Alg { size, moves, .. }) = &mut input {
        if rewrite.inverse {
            *moves = invert(moves);
        }
        if let Some(axis) = rewrite.mirror {
            *moves = mirror(moves, axis);
        }
        if rewrite.simplify {
            *moves = simplify(*size, std::mem::take(moves));
        }
    } else if rewrite.inverse || rewrite.simplify || rewrite.mirror.is_some() {
        return Err(Error::Usage(
            "only moves can be inverted, mirrored or simplified, and this is a state".into(),
        ));
    }
    match (input, rewrite.style) {
        (Input::Moves(alg), Some(style)) => Ok(Converted { text: alg.written(style).to_string(), notes }),
        (input, _) => {
            let checked = checked(Read { input, notes })?;
            Ok(Converted { text: checked.state.write(rewrite.form)?, notes: checked.notes })
        }
    }
}

/// How long some moves are, and their order.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Measures {
    /// The length as written, by the name of each metric.
    #[serde(flatten)]
    pub lengths: BTreeMap<&'static str, usize>,
    /// How many times the moves must be made before every colour is back where it was.
    pub order: u64,
}

/// Measures moves.
///
/// ```
/// let measures = cubewright::measure("R U2 M", &Default::default())?;
/// assert_eq!([measures.lengths["htm"], measures.lengths["stm"], measures.lengths["qtm"]], [4, 3, 5]);
/// assert_eq!(cubewright::measure("R U", &Default::default())?.order, 105);
/// # Ok::<(), cubewright::Error>(())
/// ```
pub fn measure(alg: &str, reading: &Reading) -> Result<Measures, Error> {
    let Alg { size, moves, .. } = Alg::read(alg, reading)?;
    let lengths = Metric::ALL.map(|metric| (metric.name(), metric.length(size, &moves)));
    Ok(Measures { lengths: lengths.into(), order: order(size, &moves) })
}

/// A quarter turn of one layer.
#[derive(Clone, Debug, Serialize)]
pub struct Generator {
    /// The move.
    pub name: Alg,
    /// For each place, the place that its sticker comes from.
    pub permutation: Vec<u32>,
}

/// Each layer's quarter turn, both ways. Places are counted as the style's own users count them: from 0 in a
/// facelet string, from 1 for cayleyR, and from 0 in Santa's order for Santa.
pub fn generators(size: Size, style: Style) -> impl Iterator<Item = Generator> {
    let layers = (0..size.layers().div_ceil(2)).flat_map(|layer| Face::ALL.map(|face| (layer, face)));
    let layers = layers.filter(move |&(layer, face)| face.is_positive() || 2 * layer + 1 < size.layers());
    layers.flat_map(move |(layer, face)| {
        [Amount::Clockwise, Amount::Anticlockwise].map(|amount| {
            let moves = vec![Move { face, first: layer as u8, last: layer as u8, amount }];
            let permutation = style.permutation(&Stickers::numbered(size).after(&moves));
            Generator { name: Alg { size, moves, style }, permutation }
        })
    })
}
