//! Solves and studies Rubik's cubes. A request goes in, and an answer comes out only after it has been
//! replayed on the stickers as they were entered.
//!
//! ```
//! use cubewright::{Config, Request, Solver};
//!
//! let solver = Solver::new(Config::default());
//! let answer = solver.solve("R U R' U'", &Request::default())?;
//! assert_eq!(answer.solution.to_string(), "U R U' R'");
//! assert!(answer.optimal);
//!
//! // A state is any six symbols, face by face in the order U, R, F, D, L, B.
//! let state = "gboywgyrw orbyrobyw owbyggwbr royryowoo rbgworrbg ywygbggwb";
//! assert!(solver.solve(state, &Request::default())?.length <= 20);
//! # Ok::<(), cubewright::Error>(())
//! ```
//!
//! Keep one [`Solver`] for as long as there are cubes to solve. It starts on small tables, and moves to larger
//! ones once the work repays them.
//!
//! | To | Use |
//! |---|---|
//! | Solve | [`Solver::solve`], [`Solver::solve_all`], [`Solver::solve_cube`] |
//! | Choose a method, a partial goal or the moves | [`Request`], [`Method`], [`Goal`] |
//! | Ask which cubes are within k moves | [`Solver::within`] |
//! | Reach any colouring; Kaggle Santa 2023 | [`Solver::solve_pattern`], [`Solver::santa_solve`], [`santa_score`] |
//! | Scramble | [`Solver::scramble`] |
//! | Read, check or draw a cube | [`check`], [`draw`] |
//! | Work with moves and states | [`apply`], [`convert`], [`measure`], [`generators`] |
//! | Study branching factors | [`Solver::inspect`], [`Solver::census`], [`Solver::estimate`] |
//! | Bound God's number | [`Solver::bound`], [`Solver::coset`], [`Campaign`] |
//! | Use a GPU | [`Solver::on`] |
//! | Stop one job, or follow its progress | [`Solver::for_job`] |
//! | Take a command as JSON | [`calls`] |
//! | Manage tables | [`Solver::build_tables`], [`Solver::stored_tables`], [`Solver::clear_tables`] |

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/methods.md")]
struct Methods;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/analysis.md")]
struct Analysis;

mod analysis;
mod answer;
mod batch;
mod big;
pub mod calls;
mod campaign;
mod check;
mod config;
mod error;
mod four;
mod goal;
mod gpu;
mod ladder;
mod memory;
mod method;
mod pattern;
mod plots;
mod proofs;
mod quests;
mod reduction;
mod replay;
mod report;
mod request;
mod robot;
mod santa;
#[cfg(feature = "schema")]
mod schemas;
mod scramble;
mod shelf;
mod shelves;
mod solver;
mod staged;
mod tables;
mod target;
mod text;
mod timeline;
mod via;
mod whole;
pub mod words;

/// What the studies of the cube return.
pub mod theory {
    pub use cubewright_theory::bounds::{Derivation, Table};
    pub use cubewright_theory::census::{Depth, LocalMaximum};
    pub use cubewright_theory::coset::Solved;
    pub use cubewright_theory::estimate::Row;
    pub use cubewright_theory::inspect::{Cycle, Inspection};
}

pub use analysis::{Census, Estimate, Group};
pub use answer::{Answer, Stage, Step};
pub use campaign::{Campaign, Standing};
pub use check::{Checked, Diagnosis, Drawing, check, draw, read_colouring};
pub use config::{Config, TablePolicy};
pub use cubewright_cube as cube;
pub use cubewright_cube::{Cube, Metric, Size};
pub use cubewright_notation as notation;
pub use cubewright_notation::{Alg, Form, Layout, Notation, Reading, Style};
pub use cubewright_search::{Cancel, Event, Fault, Progress, TableId};
pub use cubewright_solvers::goals::NamedGoal;
pub use cubewright_solvers::human::{Buffers, Memo, Sticker};
pub use cubewright_solvers::scramble::{Subset, WcaEvent};
pub use error::Error;
pub use goal::{Faces, Goal};
pub use gpu::Device;
pub use method::Method;
pub use plots::{plot_census, plot_estimate};
pub use proofs::{Bound, BoundName};
pub use report::Report;
pub use request::{Request, Solutions};
pub use robot::Cost;
pub use santa::{SANTA_TIME, Score, TypeScore, WrongRow, santa_score};
pub use scramble::Scrambles;
pub use solver::Solver;
pub use tables::StoredTable;
pub use target::Target;
pub use text::{Converted, Generator, Measures, Rewrite, apply, convert, generators, measure};
pub use timeline::{Milestone, timeline};
