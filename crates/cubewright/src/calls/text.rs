//! The calls that need no search.

use serde::Serialize;

use super::{Call, named, read_as, size_of};
use crate::{Checked, Converted, Error, Form, Generator, Measures, Rewrite, Size, Solver, Style, words};

options! {
    /// Says that a cube can be solved, or fails with exactly why not.
    Check reading {}
}

impl Call for Check {
    const NAME: &str = "check";
    type Reply = Checked;

    fn answer(&self, _: &Solver) -> Result<Checked, Error> {
        crate::check(self.cube()?, &self.reading()?)
    }
}

options! {
    /// Makes the moves that are given as the cube.
    Apply reading {
        /// The scramble or state to start from, if not the solved cube.
        to: Option<String>,
        /// How the state is written.
        output: Option<String> [crate::Form::NAMES],
    }
}

/// The stickers after some moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Applied {
    /// The state.
    pub facelets: String,
}

impl Call for Apply {
    const NAME: &str = "apply";
    type Reply = Applied;

    fn answer(&self, _: &Solver) -> Result<Applied, Error> {
        let (reading, form) = (self.reading()?, named("output", &self.output)?.unwrap_or_default());
        let start = self.to.as_deref().map(|text| crate::read_colouring(text, &reading)).transpose()?;
        Ok(Applied {
            facelets: crate::apply(self.cube()?, start.as_ref().map(|(state, _)| state), &reading, form)?,
        })
    }
}

options! {
    /// Draws a cube, with any fault marked.
    Show reading {
        /// How SVG shows it. With none, the picture is a net of letters.
        view: Option<String> [crate::notation::View::NAMES],
    }
}

/// A picture of a cube.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shown {
    /// Text or SVG.
    pub picture: String,
    /// How it was read, and why it cannot be solved if it cannot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Call for Show {
    const NAME: &str = "show";
    type Reply = Shown;

    fn answer(&self, _: &Solver) -> Result<Shown, Error> {
        let crate::Drawing { picture, notes } = crate::draw(self.cube()?, &self.reading()?)?;
        let picture =
            named("view", &self.view)?.map_or_else(|| picture.text(false), |view| picture.svg(view));
        Ok(Shown { picture: picture.trim_end().into(), notes })
    }
}

options! {
    /// Writes moves or a state in another notation.
    Convert reading {
        /// `sign`, `cayleyr` or `santa`; or a form of the state that moves make.
        output: Option<String> [crate::Form::NAMES],
        /// Whether to invert the moves.
        inverse: bool,
        /// The two faces that a mirror swaps.
        mirror: Option<String> [["rl", "ud", "fb"]],
        /// Whether to merge and cancel moves.
        simplify: bool,
    }
}

impl Call for Convert {
    const NAME: &str = "convert";
    type Reply = Converted;

    fn answer(&self, _: &Solver) -> Result<Converted, Error> {
        let output = read_as("output", self.output.as_deref(), words::output)?;
        let (style, form) = output.unwrap_or((Some(Style::Sign), Form::default()));
        let mirror = read_as("mirror", self.mirror.as_deref(), words::axis)?;
        let rewrite = Rewrite { style, form, inverse: self.inverse, mirror, simplify: self.simplify };
        crate::convert(self.cube()?, &self.reading()?, &rewrite)
    }
}

options! {
    /// Gives the length of some moves in each metric, and their order.
    Measure reading {}
}

impl Call for Measure {
    const NAME: &str = "measure";
    type Reply = Measures;

    fn answer(&self, _: &Solver) -> Result<Measures, Error> {
        crate::measure(self.cube()?, &self.reading()?)
    }
}

options! {
    /// Lists each layer's quarter turns, by name and as permutations.
    Moves {
        /// The cube: by default, 3.
        size: Option<usize>,
        /// Whose names and sticker numbers to use.
        output: Option<String> [crate::Style::NAMES],
    }
}

impl Call for Moves {
    const NAME: &str = "moves";
    type Reply = Vec<Generator>;

    fn answer(&self, solver: &Solver) -> Result<Vec<Generator>, Error> {
        let (size, style) = (size_of(self.size)?.unwrap_or(Size::THREE), named("output", &self.output)?);
        // Each number is held as four bytes, as text, and by whoever reads that.
        solver.needs(6 * (size.layers() * size.stickers()) as u64 * 48)?;
        crate::generators(size, style.unwrap_or_default())
            .map(|turn| solver.check_cancel().map(|()| turn))
            .collect()
    }
}
