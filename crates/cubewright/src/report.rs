//! What a user is told of slow work.

use cubewright_search::{Event, Fault};
use serde::Serialize;

/// A missing table smaller than this is built before anyone could read about it.
const QUIET_BYTES: usize = 16 << 20;

/// An [`Event`] in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// What is being done.
    pub step: String,
    /// How much of it is done, from 0 to 1. A report with none is a note, which is worth keeping.
    pub fraction: Option<f64>,
}

impl Report {
    /// None for the end of a step, and for what is too quick to tell.
    pub fn of(event: Event<'_>) -> Option<Report> {
        let (step, fraction) = match event {
            Event::BuildStarted { table, path, reason }
                if table.bytes >= QUIET_BYTES || reason != Fault::Missing =>
            {
                let place = path.map_or("memory".into(), |path| path.display().to_string());
                let why = if reason == Fault::Missing {
                    String::new()
                } else {
                    format!("; the stored one is {reason}")
                };
                (
                    format!(
                        "building {} ({} MiB) in {place}{why}",
                        table.name,
                        table.bytes.div_ceil(1 << 20)
                    ),
                    None,
                )
            }
            Event::NotSaved { path, error } => (
                format!("note: cannot write {} ({error}), so the table lives in memory", path.display()),
                None,
            ),
            Event::Building { fraction } => ("building a table".into(), Some(fraction)),
            Event::Searching { depth, fraction, best } => {
                let best = best.map_or(String::new(), |length| format!(", best so far {length}"));
                (format!("searching depth {depth}{best}"), Some(fraction))
            }
            Event::Working { step, fraction } => (step.into(), Some(fraction)),
            _ => return None,
        };
        Some(Report { step, fraction })
    }
}
