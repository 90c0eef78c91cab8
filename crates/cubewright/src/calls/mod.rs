//! Each command as data: its options by the command line's names, and its reply as the command line's JSON. Python and
//! HTTP are fronts over these.
//!
//! ```
//! use cubewright::calls::{Call, Solve};
//! use cubewright::{Config, Solver};
//!
//! let call = Solve::read(br#"{"cube": "R U2", "metric": "qtm"}"#)?;
//! assert_eq!(call.answer(&Solver::new(Config::default()))?.length, 3);
//! # Ok::<(), cubewright::Error>(())
//! ```

/// Declares a call's options. Each may be left out, and no other is taken. With `reading`, they include how a cube's
/// text is read.
macro_rules! options {
    ($(#[$doc:meta])* $name:ident reading { $($fields:tt)* }) => {
        options! {
            $(#[$doc])* $name {
                /// Moves or a state.
                cube: Option<String>,
                /// The cube that moves are for, from 2 to 256: by default, 3.
                size: Option<usize>,
                /// How moves are read.
                notation: Option<String> [cubewright_notation::Notation::NAMES],
                /// How stickers are ordered.
                layout: Option<String> [cubewright_notation::Layout::NAMES],
                $($fields)*
            }
        }

        impl $name {
            fn cube(&self) -> Result<&str, Error> {
                self.cube.as_deref().ok_or_else(|| Error::Usage("no cube is given".into()))
            }

            fn reading(&self) -> Result<crate::Reading, Error> {
                Ok(crate::Reading {
                    size: super::size_of(self.size)?,
                    notation: named("notation", &self.notation)?.unwrap_or_default(),
                    layout: named("layout", &self.layout)?.unwrap_or_default(),
                    doubt_size: false,
                })
            }
        }
    };
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty $([$choices:expr])?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $(
                $(#[$field_doc])*
                $(#[cfg_attr(feature = "schema", schemars(extend("examples" = $choices)))])?
                pub $field: $type,
            )*
        }
    };
}

mod files;
mod solve;
mod studies;
mod text;

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use files::{BuildTables, ClearTables, ListTables, SantaScore, SantaSolve, Settings};
pub use solve::{Scramble, Scrambled, Solve};
pub use studies::{Bound, Census, Coset, Estimate, Inspect, Noted, Rows, Timeline};
pub use text::{Applied, Apply, Check, Convert, Measure, Moves, Show, Shown};

use crate::{Error, Metric, Size, Solver, words};

/// A command with its options.
pub trait Call: DeserializeOwned {
    /// What it is called.
    const NAME: &'static str;
    /// What it gives.
    type Reply: Serialize;

    /// Does it.
    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error>;

    /// Reads its options from a JSON object.
    fn read(json: &[u8]) -> Result<Self, Error> {
        from_json(json)
    }
}

fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    // By way of a value, whose errors name no place in a text that Python's users never wrote.
    let value: serde_json::Value = serde_json::from_slice(json)
        .map_err(|fault| Error::Usage(format!("the options are not JSON: {fault}")))?;
    serde_path_to_error::deserialize(value).map_err(|fault| Error::Usage(fault.to_string()))
}

/// An option that is given by name.
fn named<T: FromStr<Err: Display>>(option: &str, text: &Option<String>) -> Result<Option<T>, Error> {
    read_as(option, text.as_deref(), str::parse)
}

fn read_as<V, T, E: Display>(
    option: &str,
    value: Option<V>,
    read: impl Fn(V) -> Result<T, E>,
) -> Result<Option<T>, Error> {
    value.map(read).transpose().map_err(|fault| Error::Usage(format!("{option}: {fault}")))
}

fn size_of(layers: Option<usize>) -> Result<Option<Size>, Error> {
    read_as("size", layers, Size::new)
}

fn metric_of(name: &Option<String>) -> Result<Metric, Error> {
    Ok(read_as("metric", name.as_deref(), words::metric)?.unwrap_or_default())
}

/// A value that may be written as a number or as text.
#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a whole number, or text")]
pub enum NumberOrText {
    /// Such as `5`.
    Number(u64),
    /// Such as `"all"` or `"2.5G"`.
    Text(String),
}

impl NumberOrText {
    fn text(&self) -> String {
        match self {
            NumberOrText::Number(number) => number.to_string(),
            NumberOrText::Text(text) => text.clone(),
        }
    }
}
