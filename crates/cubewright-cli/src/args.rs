//! The command line's grammar. Its doc comments are the help.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use cubewright::cube::Axis;
use cubewright::notation::View;
use cubewright::words::{self, axis, corner, edge, memory, output, seconds, size};
use cubewright::{
    Cost, Device, Faces, Form, Layout, Method, Metric, Notation, Reading, Size, Solutions, Sticker, Style,
    Subset, TablePolicy, WcaEvent,
};

use crate::analysis::{Census, Estimate, Inspect};
use crate::benchmark::Benchmark;
use crate::proofs::{Bound, Campaign, Coset};
use crate::santa::Santa;

const EXAMPLES: &str = "\
Examples:
  cubewright solve \"R U R' U' F2 D L\"
  cubewright solve \"R U R' U' F2 D L\" --method cfop --explain
  cubewright solve \"R U R' U' F2 D L\" --goal cross --face any --solutions all
  cubewright scramble --count 1000 | cubewright solve --json
  cubewright check gboywgyrworbyrobywowbyggwbrroyryowoorbgworrbgywygbggwb
  cubewright census --group \"<U,R>\" --metric qtm
  cubewright convert \"2R U 2F'\" --size 4 --output santa

Exit status: 0 done, 1 no answer within the limits, 2 bad input, 130 interrupted.";

/// Solves and studies Rubik's cubes
#[derive(Parser)]
#[command(name = "cubewright", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten, next_help_heading = "Options of every command")]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Shared {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// How many threads to use [default: all]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The most memory for tables and work, such as 64M or 2.5G [default: a quarter of all, up to 4G; three quarters for a census or a proof]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    /// Build the tables that pay (auto), or none beyond the smallest (cached)
    #[arg(long, global = true, default_value_t, value_name = "POLICY", value_parser = choice::<TablePolicy>(TablePolicy::NAMES))]
    pub tables: TablePolicy,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve a scramble or a state
    Solve(Solve),
    /// Print scrambles of uniformly random states, or of random moves
    Scramble(Scramble),
    /// Print the stickers after some moves
    Apply(Apply),
    /// Say that a cube can be solved, or exactly why not
    Check(Source),
    /// Draw a cube
    Show(Show),
    /// Write moves or a state in another notation
    Convert(Convert),
    /// Print the length of some moves in each metric, and their order
    #[command(mut_arg("text", moves_only))]
    Measure(Source),
    /// Print each layer's quarter turns, by name and as permutations
    Moves(Moves),
    /// Print a position's distance, the moves that start and end its shortest sequences, and more
    Inspect(Inspect),
    /// Count a group's positions, branching factors and local maxima, depth by depth
    Census(Census),
    /// Count canonical sequences, and model the distances from them
    Estimate(Estimate),
    /// Compute a historical bound on God's number again
    Bound(Bound),
    /// Prove that all 19,508,428,800 positions of the coset H·CUBE are within 20 moves, or count them
    Coset(Coset),
    /// Prove a bound on God's number, coset by coset
    #[command(subcommand)]
    Campaign(Campaign),
    /// Solve and score the cubes of Kaggle's Santa 2023
    #[command(subcommand)]
    Santa(Santa),
    /// Time a GPU on optimal solving and on cosets, and check its results against the CPU
    Benchmark(Benchmark),
    /// Manage the table folder, which CUBEWRIGHT_TABLES moves
    #[command(subcommand)]
    Tables(Tables),
}

/// Where text comes from, and how it is read.
#[derive(Args, Clone)]
pub struct Source {
    /// Moves or a state. Without it, each line of --file or of stdin
    #[arg(value_name = "CUBE", allow_hyphen_values = true)]
    text: Option<String>,
    /// Read a cube from each line of this file
    #[arg(long, value_name = "PATH", conflicts_with = "text")]
    pub file: Option<PathBuf>,
    /// The cube that moves are for, from 2 to 256 [default: 3]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
    /// How moves are read
    #[arg(long, default_value_t, value_parser = choice::<Notation>(Notation::NAMES))]
    notation: Notation,
    /// How stickers are ordered
    #[arg(long, default_value_t, value_parser = choice::<Layout>(Layout::NAMES))]
    layout: Layout,
    #[arg(skip)]
    moves_only: bool,
    #[arg(skip)]
    pub one_at_a_time: bool,
}

impl Source {
    /// The same, for a command that takes no states.
    pub fn of_moves(&self) -> Source {
        Source { moves_only: true, ..self.clone() }
    }

    /// The same, for a command that keeps every thread busy with one cube.
    pub fn singly(&self) -> Source {
        Source { one_at_a_time: true, ..self.clone() }
    }

    /// The text, if it is on the command line.
    pub fn argument(&self) -> Option<&str> {
        self.text.as_deref().filter(|&text| text != "-")
    }

    /// Whether a stream is known to have moves on each line.
    pub fn is_moves(&self) -> bool {
        self.moves_only || self.notation != Notation::Auto && self.layout == Layout::Auto
    }

    pub fn reading(&self) -> Reading {
        Reading { size: self.size, notation: self.notation, layout: self.layout, doubt_size: false }
    }
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub source: Source,
    /// How to solve [default: two-phase; cascade for a 4x4x4; commutators from size 5; optimal for a 2x2x2, and with --solutions, --goal or --moves]
    #[arg(long, value_parser = choice::<Method>(Method::NAMES))]
    pub method: Option<Method>,
    /// Print this many solutions, shortest first; or all of the shortest length, or all up to --max-length
    #[arg(long, value_name = "K|all")]
    pub solutions: Option<Solutions>,
    /// What is counted and minimised
    #[arg(long, default_value_t, value_parser = metric(), ignore_case = true)]
    pub metric: Metric,
    /// Never print a longer solution. Two-phase stops at the first this short [default: 20 htm or 26 qtm, without --time]
    #[arg(long, value_name = "L")]
    pub max_length: Option<usize>,
    /// The most time for each cube. Without --max-length, it is used to shorten the answer [default from size 4: 1, or one for each 10,000 stickers]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Reach this scramble or state, and not the solved cube. A state may have any colouring that the cube has
    #[arg(long, value_name = "CUBE", allow_hyphen_values = true)]
    pub target: Option<String>,
    /// Reach only this: cross, x-cross, eo, eo-line, 2x2x2, 2x2x3, first-block, f2l, dr, htr or corners; or
    /// stickers, with a dot for each that does not matter
    #[arg(long, value_name = "NAME|MASK", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Where the goal is, or the cross of cfop or lbl: a face such as U, a place such as DFR, or any
    #[arg(long, value_name = "FACES")]
    pub face: Option<Faces>,
    /// Make only these moves and their powers, such as "<R,U>" or "<R,U,M>". Two-phase takes any five faces
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Minimise what a robot's turns cost: a quarter turn, a half turn and, if it makes those, a parallel pair
    #[arg(long, value_name = "Q,H[,P]")]
    pub cost: Option<Cost>,
    /// The sticker that edges are solved from, blindfolded [default: DF for m2, UR for pochmann]
    #[arg(long, value_name = "STICKER", value_parser = edge)]
    pub edge_buffer: Option<Sticker>,
    /// The sticker that corners are solved from, blindfolded [default: ULB]
    #[arg(long, value_name = "STICKER", value_parser = corner)]
    pub corner_buffer: Option<Sticker>,
    /// How the reduction of a 4x4x4 solves the 3x3x3 at its end [default: two-phase]
    #[arg(long, value_name = "METHOD", value_parser = choice::<Method>(Method::NAMES), hide_possible_values = true)]
    pub finish: Option<Method>,
    /// Reduce a 4x4x4 from this many of its 24 orientations, and take the best [default: 8]
    #[arg(long, value_name = "K")]
    pub orientations: Option<usize>,
    /// Bring every sticker back to its own place, and not only to its face
    #[arg(long)]
    pub supercube: bool,
    /// Rewrite the answer with no wide turns, slices or rotations
    #[arg(long)]
    pub face_turns: bool,
    /// How moves are written
    #[arg(long, default_value_t, value_parser = choice::<Style>(Style::NAMES))]
    pub output: Style,
    /// Print each stage with its moves and its picture, and a link to a 3D player
    #[arg(long, conflicts_with_all = ["json", "solutions"])]
    pub explain: bool,
    #[command(flatten)]
    pub place: Place,
}

#[derive(Args)]
pub struct Place {
    /// Where the optimal method's search, or a coset's, is done
    #[arg(long, default_value_t, value_parser = choice::<Device>(Device::NAMES))]
    pub device: Device,
}

#[derive(Args)]
pub struct Scramble {
    /// The cube that they are for [default: 3]
    #[arg(long, value_name = "N", value_parser = size)]
    pub size: Option<Size>,
    /// Follow the WCA's rules for this event: 333bf is blindfolded, 333fm fewest moves
    #[arg(long, value_parser = choice::<WcaEvent>(WcaEvent::NAMES))]
    pub event: Option<WcaEvent>,
    /// Draw only states for training this: the last layer (ll), a step, or only corners or edges
    #[arg(long, default_value_t, value_parser = choice::<Subset>(Subset::NAMES))]
    pub subset: Subset,
    /// How many to print
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub count: usize,
    /// The same number gives the same scrambles
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Make this many random moves, rather than a random state
    #[arg(long, value_name = "L")]
    pub length: Option<usize>,
    /// How moves are written
    #[arg(long, default_value_t, value_parser = choice::<Style>(Style::NAMES))]
    pub output: Style,
}

#[derive(Args)]
#[command(mut_arg("text", moves_only))]
pub struct Apply {
    #[command(flatten)]
    pub source: Source,
    /// Start from this scramble or state, and not from a solved cube
    #[arg(long, value_name = "CUBE", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// How the state is written
    #[arg(long, default_value_t, value_parser = choice::<Form>(Form::NAMES))]
    pub output: Form,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub source: Source,
    /// Write SVG to this file, or with - to stdout
    #[arg(long, value_name = "PATH")]
    pub svg: Option<PathBuf>,
    /// How the SVG shows the cube
    #[arg(long, default_value_t, requires = "svg", value_parser = choice::<View>(View::NAMES))]
    pub view: View,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub source: Source,
    /// sign, cayleyr or santa; or, for the state that moves make too, urfdlb, ulfrbd, net, reid or kpattern
    #[arg(long, default_value = "sign", value_name = "FORM", value_parser = output)]
    pub output: (Option<Style>, Form),
    /// Invert the moves
    #[arg(long)]
    pub inverse: bool,
    /// Mirror the moves, swapping these faces: rl, ud or fb
    #[arg(long, value_name = "FACES", value_parser = axis, num_args = 0..=1, require_equals = true, default_missing_value = "rl")]
    pub mirror: Option<Axis>,
    /// Merge and cancel moves
    #[arg(long)]
    pub simplify: bool,
}

#[derive(Args)]
pub struct Moves {
    /// The cube
    #[arg(long, value_name = "N", default_value = "3", value_parser = size)]
    pub size: Size,
    /// Whose names and sticker numbers to use
    #[arg(long, default_value_t, value_parser = choice::<Style>(Style::NAMES))]
    pub output: Style,
}

#[derive(Subcommand)]
pub enum Tables {
    /// Build ahead the best tables that fit --memory
    Build {
        /// The method that they are for
        #[arg(value_parser = choice::<Method>(Method::NAMES))]
        method: Method,
        /// The metric that they are for
        #[arg(long, default_value_t, value_parser = metric(), ignore_case = true)]
        metric: Metric,
        /// Or the costs, for two-phase
        #[arg(long, value_name = "Q,H[,P]", conflicts_with = "metric")]
        cost: Option<Cost>,
        /// The cube that they are for [default: the method's]
        #[arg(long, value_name = "N", value_parser = size)]
        size: Option<Size>,
    },
    /// List the stored tables
    List,
    /// Check every byte of the stored tables
    Verify,
    /// Delete the stored tables
    Clear,
}

fn moves_only(text: clap::Arg) -> clap::Arg {
    text.value_name("ALG").help("Moves. Without them, each line of --file or of stdin")
}

/// Takes whatever the type's own parser does, aliases too, and lists `names` in the help.
pub fn choice<T>(names: &'static [&'static str]) -> Choice<T> {
    Choice(names, std::marker::PhantomData)
}

#[derive(Clone)]
pub struct Choice<T>(&'static [&'static str], std::marker::PhantomData<T>);

impl<T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + Debug + 'static>
    TypedValueParser for Choice<T>
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = clap::builder::PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(Into::into)))
    }
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::ALL.map(Metric::name)).try_map(|name| words::metric(&name))
}
