//! The study of the cube's graph.
//!
//! | Module | Question |
//! |---|---|
//! | [`inspect`] | Where does this position lie? |
//! | [`census`] | How many positions lie at each depth, and how are they joined? |
//! | [`sequences`], [`estimate`] | What does counting alone say? |
//! | [`bounds`] | Why is God's number at most 52, 42, 39, 37, 29, 28, 27 and 26? |
//! | [`coset`] | How far are all the positions of one coset of H? |
//! | [`campaign`] | Which cosets prove a bound down to 20? |

pub mod bounds;
pub mod campaign;
pub mod census;
pub mod coset;
pub mod estimate;
pub mod inspect;
mod orbit;
pub mod sequences;

use cubewright_search::{Cancel, Stop};

/// Why a study has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It was stopped.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// It would take about that many bytes, which is more than it may.
    #[error("this needs about {0} bytes")]
    NeedsMemory(u64),
    /// A check that a proof rests on has failed.
    #[error("{0}")]
    Unproved(String),
    /// A campaign file cannot be used.
    #[error("{0}")]
    File(String),
    /// The question has no answer.
    #[error("{0}")]
    Usage(String),
}

/// Does `work` on each of many small items in turn, until it is cancelled.
#[inline]
fn each<T>(items: impl IntoIterator<Item = T>, cancel: &Cancel, mut work: impl FnMut(T)) -> Result<(), Stop> {
    items.into_iter().enumerate().try_for_each(|(done, item)| {
        if done.is_multiple_of(1024) {
            cancel.check()?;
        }
        work(item);
        Ok(())
    })
}
