//! `santa solve` and `santa score`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Subcommand;
use cubewright::words::seconds;
use cubewright::{Error, SANTA_TIME, Score, TypeScore};

use crate::App;
use crate::output::{Status, tell};
use crate::rows::{Column, aligned, count};

#[derive(Subcommand)]
pub enum Santa {
    /// Solve the cubes of a puzzle file, and write or improve a submission
    Solve {
        /// Kaggle's puzzles.csv
        puzzles: PathBuf,
        /// The submission. Each row that it has already is kept, unless a shorter one is found
        #[arg(short, long, value_name = "SUBMISSION")]
        output: PathBuf,
        /// Another submission, for the puzzles that are not cubes
        #[arg(long, value_name = "SUBMISSION")]
        base: Option<PathBuf>,
        /// The time for the whole file [default: 60]
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        time: Option<Duration>,
    },
    /// Replay a submission, and total it by type
    Score {
        /// Kaggle's puzzles.csv
        puzzles: PathBuf,
        /// The submission
        submission: PathBuf,
    },
}

pub fn run(app: &App, command: &Santa) -> Result<Status, Error> {
    let score = match command {
        Santa::Solve { puzzles, output, base, time } => {
            app.solver.santa_solve(puzzles, output, base.as_deref(), time.unwrap_or(SANTA_TIME))?
        }
        Santa::Score { puzzles, submission } => cubewright::santa_score(puzzles, submission)?,
    };
    app.output.print(&app.output.render(&score, || table(&score)))?;
    app.output.flush()?;
    if score.unchecked > 0 {
        tell(format_args!(
            "note: {} rows are not of cubes; they are counted as they stand, and not replayed",
            score.unchecked
        ));
    }
    if score.missing > 0 {
        tell(format_args!(
            "note: {} puzzles that are not cubes have no row; santa solve takes them from --base",
            score.missing
        ));
    }
    score.wrong.iter().for_each(|row| tell(format_args!("error: puzzle {}: {}", row.id, row.message)));
    Ok(if score.wrong.is_empty() { Status::Done } else { Status::BadInput })
}

fn table(score: &Score) -> String {
    let puzzles = score.types.iter().map(|kind| kind.puzzles).sum();
    let total = TypeScore { puzzle_type: "total".into(), puzzles, moves: score.total };
    let columns: [Column<'_, TypeScore>; 3] = [
        ("type", &|row| Some(row.puzzle_type.clone())),
        ("puzzles", &|row| count(row.puzzles)),
        ("moves", &|row| count(row.moves)),
    ];
    aligned(&[&score.types[..], &[total]].concat(), &columns)
}
