//! The study of the cube's graph.
//!
//! | Module | Question |
//! |---|---|
//! | [`inspect`] | Where does this position lie? |
//! | [`census`] | How many positions lie at each depth, and how are they joined? |
//! | [`sequences`], [`estimate`] | What does counting alone say? |

pub mod census;
pub mod estimate;
pub mod inspect;
pub mod sequences;

use cubewright_search::Stop;

/// Why a study has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It was stopped.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// It would take about that many bytes, which is more than it may.
    #[error("this needs about {0} bytes")]
    NeedsMemory(u64),
    /// The question has no answer.
    #[error("{0}")]
    Usage(String),
}
