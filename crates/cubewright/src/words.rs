//! The values of options, as users write them in every interface.

use std::str::FromStr;
use std::time::Duration;

use cubewright_cube::{Axis, Metric, Size};
use cubewright_notation::{Form, Style};

use crate::{Solutions, Sticker};

fn among<T: Copy, const N: usize>(text: &str, names: [&str; N], values: [T; N]) -> Result<T, String> {
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    place.map(|place| values[place]).ok_or_else(|| format!("{text:?} is not one of {}", names.join(", ")))
}

/// Such as `qtm`.
pub fn metric(text: &str) -> Result<Metric, String> {
    among(text, Metric::ALL.map(Metric::name), Metric::ALL)
}

/// `rl`, `ud` or `fb`.
pub fn axis(text: &str) -> Result<Axis, String> {
    among(text, ["rl", "ud", "fb"], [Axis::RL, Axis::UD, Axis::FB])
}

/// How a state is written, and how moves are if they stay moves.
pub fn output(text: &str) -> Result<(Option<Style>, Form), String> {
    Ok((text.parse().ok(), text.parse().map_err(|error| format!("{error}, or sign"))?))
}

/// `4`, or `4x4x4`.
pub fn size(text: &str) -> Result<Size, String> {
    let mut sides = text.split(['x', 'X']).map(str::parse::<usize>);
    match sides.next() {
        Some(Ok(layers)) if sides.all(|side| side == Ok(layers)) => {
            Size::new(layers).map_err(|error| error.to_string())
        }
        _ => Err("a size is a number of layers, such as 4".into()),
    }
}

/// Bytes, from such as `64M` or `2.5G`.
pub fn memory(text: &str) -> Result<u64, String> {
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|_| "a size is such as 64M or 2.5G".into())
}

/// A time above 0.
pub fn duration(seconds: f64) -> Result<Duration, String> {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
    time.ok_or("a time is a number of seconds above 0, such as 0.01".into())
}

/// Such as `0.5` or `2s`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    duration(text.trim_end_matches('s').parse().unwrap_or(f64::NAN))
}

/// An edge's sticker.
pub fn edge(name: &str) -> Result<Sticker, String> {
    Sticker::of_edge(name).ok_or("name an edge, such as UF, or its Speffz letter".into())
}

/// A corner's sticker.
pub fn corner(name: &str) -> Result<Sticker, String> {
    Sticker::of_corner(name).ok_or("name a corner, such as UFR, or its Speffz letter".into())
}

/// A count, or `all`.
impl FromStr for Solutions {
    type Err = String;

    fn from_str(text: &str) -> Result<Solutions, String> {
        let all = text.eq_ignore_ascii_case("all").then_some(Solutions::All);
        all.or(text.parse().ok().map(Solutions::Count)).ok_or("give a number from 1, or all".into())
    }
}
