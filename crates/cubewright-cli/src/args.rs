//! The command line's grammar, and the options that commands share. Doc comments are the help.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use cubewright::words::{self, memory, size};
use cubewright::{Device, Layout, Metric, Notation, Reading, Size, TablePolicy};

use crate::analysis::{Census, Estimate, Inspect};
use crate::benchmark::Benchmark;
use crate::commands::{Apply, Convert, Moves, Scramble, Show};
use crate::manual::{Completions, Man};
use crate::proofs::{Bound, Campaign, Coset};
use crate::santa::Santa;
use crate::solve::Solve;
use crate::tables::Tables;

/// The end of a command's help. The tests run each line.
macro_rules! examples {
    ($($line:literal),+) => { concat!("Examples:", $("\n  cubewright ", $line),+) };
}

const EXAMPLES: &str = concat!(
    examples![r#"solve "R U R' U' F2 D L""#, "scramble --count 1000 | cubewright solve --json", "help solve"],
    "\n\nExit status: 0 done, 1 no answer within the limits, 2 bad input, 130 interrupted."
);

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
    #[command(after_help = examples![
        r#"solve "R U R' U' F2 D L""#,
        "solve gboywgyrworbyrobywowbyggwbrroyryowoorbgworrbgywygbggwb --time 0.1",
        r#"solve "R U R' U' F2 D L" --method cfop --explain"#,
        r#"solve "R U R' U' F2 D L" --goal cross --face any --solutions all"#,
        r#"solve "R U R' U' F2 D L" --cost 40,60,45 --moves "<U,R,F,D,L>""#,
        "solve --file cubes.txt --json"
    ])]
    Solve(Solve),
    /// Print scrambles of uniformly random states, or of random moves
    #[command(after_help = examples![
        "scramble --count 5 --event 333bf",
        "scramble --subset pll --seed 7",
        "scramble --size 6"
    ])]
    Scramble(Scramble),
    /// Print the stickers after some moves
    #[command(after_help = examples![
        r#"apply "R U R' U'" --output net"#,
        r#"apply "2R U" --size 4 --to "F2 D""#
    ])]
    Apply(Apply),
    /// Say that a cube can be solved, or exactly why not
    #[command(after_help = examples!["check gboywgyrworbyrobywowbyggwbrroyryowoorbgworrbgywygbggwb"])]
    Check(Source),
    /// Draw a cube
    #[command(after_help = examples![r#"show "[R, U]""#, r#"show "[R, U]" --svg cube.svg --view 3d"#])]
    Show(Show),
    /// Write moves or a state in another notation
    #[command(after_help = examples![
        r#"convert "2R U 2F'" --size 4 --output santa"#,
        r#"convert "R U R' U'" --inverse --mirror"#
    ])]
    Convert(Convert),
    /// Print the length of some moves in each metric, and their order
    #[command(mut_arg("text", moves_only))]
    #[command(after_help = examples![r#"measure "M2 U M U2""#])]
    Measure(Source),
    /// Print each layer's quarter turns, by name and as permutations
    #[command(after_help = examples!["moves --size 4 --output cayleyr --json"])]
    Moves(Moves),
    /// Print a position's distance, the moves that start and end its shortest sequences, and more
    #[command(after_help = examples![r#"inspect "U2 D2 F2 B2 R2 L2" --metric qtm"#])]
    Inspect(Inspect),
    /// Count a group's positions, branching factors and local maxima, depth by depth
    #[command(after_help = examples![
        "census --metric qtm --depth 7",
        r#"census --group "<U2,R2,F2>" --plot census.svg"#
    ])]
    Census(Census),
    /// Count canonical sequences, and model the distances from them
    #[command(after_help = examples!["estimate --metric qtm", "estimate --size 2 --sample 1000 --csv"])]
    Estimate(Estimate),
    /// Compute a historical bound on God's number again
    #[command(after_help = examples!["bound", "bound thistlethwaite"])]
    Bound(Bound),
    /// Prove that all 19,508,428,800 positions of the coset H·CUBE are within 20 moves, or count them
    #[command(after_help = examples![r#"coset "R U F' L2 D B R'""#, r#"coset "R U F" --depth 10"#])]
    Coset(Coset),
    /// Prove a bound on God's number, coset by coset
    #[command(subcommand)]
    #[command(after_help = examples!["campaign run 28.campaign --target 28", "campaign verify 28.campaign"])]
    Campaign(Campaign),
    /// Solve and score the cubes of Kaggle's Santa 2023
    #[command(subcommand)]
    #[command(after_help = examples![
        "santa solve puzzles.csv -o submission.csv --time 1",
        "santa score puzzles.csv submission.csv"
    ])]
    Santa(Santa),
    /// Time a GPU on optimal solving and on cosets, and check its results against the CPU
    #[command(after_help = examples!["benchmark --sizes 7.3G --cosets 3"])]
    Benchmark(Benchmark),
    /// Manage the table folder, which CUBEWRIGHT_TABLES moves
    #[command(subcommand)]
    #[command(after_help = examples!["tables build two-phase --metric qtm", "tables list"])]
    Tables(Tables),
    /// Print a shell's script for completing commands and options
    #[command(after_help = examples!["completions bash > cubewright.bash"])]
    Completions(Completions),
    /// Print the man page, or write one for each command
    #[command(after_help = examples!["man > cubewright.1", "man man1"])]
    Man(Man),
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
pub struct Place {
    /// Where the optimal method's search, or a coset's, is done
    #[arg(long, default_value_t, value_parser = choice::<Device>(Device::NAMES))]
    pub device: Device,
}

pub fn moves_only(text: clap::Arg) -> clap::Arg {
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
