//! The historical upper bounds on God's number, each derived from tables that are made on the spot.
//!
//! | Module | Bounds |
//! |---|---|
//! | `chains` | Thistlethwaite's and Reid's of 1992: every stage searched whole |
//! | `phases` | Kloosterman's, Winter's and Reid's of 1995, which rest on a search of all H |
//! | `radu` | Radu's two |
//! | `squares` | Kunkle and Cooperman's |

mod chains;
mod phases;
mod radu;
mod squares;

use serde::Serialize;

pub use chains::{reid_1992, thistlethwaite};
pub use phases::{kloosterman, reid_1995, winter};
pub use radu::{radu_27, radu_28};
pub use squares::kunkle_cooperman;

/// A bound, and how it follows. It is serialised as part of the command line's JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Derivation {
    /// A number of moves.
    pub bound: usize,
    /// The tables that it rests on.
    pub stages: Vec<Table>,
    /// The steps from them to the bound, with what was checked for each.
    pub argument: Vec<String>,
    /// What was cited, and not computed.
    pub assumed: Vec<String>,
}

/// How many cosets or positions lie at each distance from a goal.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// What is counted.
    pub name: String,
    /// By distance, from 0.
    pub distribution: Vec<u64>,
}

impl Table {
    fn new(name: &str, distribution: Vec<u64>) -> Table {
        Table { name: name.into(), distribution }
    }

    fn deepest(&self) -> usize {
        self.distribution.len() - 1
    }
}

impl Derivation {
    /// The sum of the stages' greatest distances.
    fn of_stages(stages: Vec<Table>) -> Derivation {
        let (terms, bound) =
            (stages.iter().map(|stage| stage.deepest().to_string()), stages.iter().map(Table::deepest).sum());
        let argument = vec![format!(
            "The stages take at most {} = {bound} moves.",
            terms.collect::<Vec<_>>().join(" + ")
        )];
        Derivation { bound, stages, argument, assumed: Vec::new() }
    }

    /// Goes on to a bound that is lower by `saved`.
    fn saving(mut self, saved: usize, reason: &str) -> Derivation {
        self.bound -= saved;
        self.argument.push(format!("{reason} That saves {saved}, and leaves {}.", self.bound));
        self
    }

    /// The saving where a stage ends with a quarter turn X, and X2 is a move of the last. X' would end it too, so the
    /// last may start at p or at p·X2. For every p and X, one of them is within `needed`.
    fn joined(self, needed: usize) -> Derivation {
        let reason = format!(
            "The stage before the last ends with a quarter turn, which may go either way. Checked: of the two positions \
             that this offers, one is always within {needed}."
        );
        let deepest = self.stages.last().map_or(0, Table::deepest);
        self.saving(deepest - needed, &reason)
    }
}
