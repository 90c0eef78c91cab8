use std::fmt::Display;

use cubewright_cube::Metric;
use cubewright_notation::Alg;
use cubewright_solvers::human::Memo;
use serde::{Serialize, Serializer};

use crate::Method;

/// A solution that has been replayed. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Answer {
    /// The moves, for the cube as it is held.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub solution: Alg,
    /// Where parallel turns are made at once: the solution with brackets around those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grouped: Option<String>,
    /// What it costs, if costs were given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// If several were asked for: this one and the others, shortest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<String>>"))]
    pub solutions: Option<Vec<Alg>>,
    /// The length of `solution` in `metric`.
    pub length: usize,
    /// What is counted.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub metric: Metric,
    /// Whether it is proved that no solution is shorter.
    pub optimal: bool,
    /// It is proved that no solution is shorter than this.
    pub lower_bound: usize,
    /// What found it.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub method: Method,
    /// The parts of the solution, in order. Each is whole, where `solution` merges the moves at their joins.
    pub stages: Vec<Stage>,
    /// For a 4x4x4: the moves that make it a 3x3x3.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub reduction: Option<Alg>,
    /// And those that solve that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub finish: Option<Alg>,
    /// Which of a cascade's methods found the solution.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_if_any")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub winner: Option<Method>,
    /// All that a cascade tried, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// What a blindfold method remembers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Map<String, serde_json::Value>>"))]
    pub memo: Option<Memo>,
    /// The time taken, but for building and loading tables.
    pub seconds: f64,
    /// What the user should know about how the cube was read, or why the search is unfinished.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A part of a solution.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stage {
    /// What it is called.
    pub name: &'static str,
    /// What a person would call the position that it solves: a case's name, a letter, or a goal's place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// Its moves.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub moves: Alg,
    /// The time spent searching for it, summed over threads.
    pub seconds: f64,
    /// The positions that were looked at.
    pub nodes: u64,
}

/// Something that a cascade tried.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The method: `optimal`, `reduction`, or a pass of `search`.
    pub name: &'static str,
    /// The length of what it found, if that was the best so far.
    pub length: Option<usize>,
    /// The time that it took.
    pub seconds: f64,
}

fn as_text_if_any<S: Serializer>(method: &Option<Method>, serializer: S) -> Result<S::Ok, S::Error> {
    method.map(Method::name).serialize(serializer)
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
