use cubewright_cube::Metric;
use cubewright_notation::ReadError;
use cubewright_search::Stop;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Diagnosis;
use crate::memory::{too_little_for_study, usable};

/// Why there is no answer. It is serialised as the command line's JSON.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a cube.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// No moves can solve the cube.
    #[error("{0}")]
    Unsolvable(Box<Diagnosis>),
    /// The request cannot be met, whatever the limits.
    #[error("{0}")]
    Usage(String),
    /// The memory that may be used is less than the smallest tables take.
    #[error("this needs --memory {}M or more{}", bytes.div_ceil(1 << 20), shortfall(*bytes))]
    MemoryLimit {
        /// How much would do.
        bytes: u64,
    },
    /// It is proved that no solution is as short as was asked.
    #[error("there is no solution of at most {max_length} moves in {metric}")]
    NoSolution {
        /// The length that was asked for.
        max_length: usize,
        /// What is counted.
        metric: Metric,
    },
    /// No sequence of the moves that are allowed reaches the goal.
    #[error("there is no solution: the cube is outside the group that these moves can bring to the goal")]
    OutOfReach,
    /// The method's one solution is longer than was asked.
    #[error("this solution has {length} moves in {metric}, which is more than {max_length}")]
    TooLong {
        /// Its length.
        length: usize,
        /// The length that was asked for.
        max_length: usize,
        /// What is counted.
        metric: Metric,
    },
    /// The time ran out before any solution was found that is short enough.
    #[error("the time ran out with no solution short enough{}", at_least(*lower_bound))]
    TimeUp {
        /// It is proved that no solution is shorter than this.
        lower_bound: usize,
    },
    /// A 4x4x4's search ended with no solution that is short enough.
    #[error("the search stopped in {phase} with no solution short enough; give it more --time")]
    PhaseStopped {
        /// The last phase that it had begun.
        phase: &'static str,
    },
    /// The work was cancelled.
    #[error("interrupted")]
    Interrupted,
    /// The system refused memory that is within the limit.
    #[error("there is not enough memory for the tables")]
    OutOfMemory,
    /// A census or a proof would take more memory than it may.
    #[error("this needs {}{}", roughly(*bytes), shortfall(*bytes))]
    NeedsMemory {
        /// About how much would do.
        bytes: u64,
    },
    /// A check that a proof rests on has failed.
    #[error("{0}")]
    Unproved(String),
    /// There is no GPU to use, or it failed.
    #[error("{0}")]
    Gpu(String),
    /// A file or folder could not be used.
    #[error("{what}: {cause}")]
    Io {
        /// What was being done.
        what: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A solution failed its replay, and was withheld. This is a bug in cubewright.
    #[error("a solution failed its replay; please report this cube as a bug")]
    FailedReplay,
}

fn at_least(lower_bound: usize) -> String {
    if lower_bound > 0 { format!("; it takes at least {lower_bound} moves") } else { String::new() }
}

/// Says so where no `--memory` would help.
fn shortfall(bytes: u64) -> String {
    let is_beyond = (usable() + 1..u64::MAX).contains(&bytes);
    if is_beyond { format!(", and the system allows only {}M", usable() >> 20) } else { String::new() }
}

/// Rounded up to three digits at most, in the units that `--memory` takes.
fn roughly(bytes: u64) -> String {
    if bytes == u64::MAX {
        return "more memory than any machine has".into();
    }
    let unit = ((bytes.max(1).ilog2() / 10) as usize).clamp(2, 6);
    let count = bytes as f64 / (1_u64 << (10 * unit)) as f64;
    let tenths = if count < 100.0 && unit > 2 { 10.0 } else { 1.0 };
    format!("about --memory {}{}", (count * tenths).ceil() / tenths, ["M", "G", "T", "P", "E"][unit - 2])
}

impl Error {
    /// A stable name for the kind of error, such as `twisted-corner`.
    pub fn kind(&self) -> &'static str {
        match self {
            Error::Read(error) => error.kind,
            Error::Unsolvable(diagnosis) => diagnosis.fault.kind(),
            Error::Usage(_) => "usage",
            Error::MemoryLimit { .. } => "memory-limit",
            Error::NoSolution { .. } => "no-solution",
            Error::OutOfReach => "out-of-reach",
            Error::TooLong { .. } => "too-long",
            Error::TimeUp { .. } | Error::PhaseStopped { .. } => "time-up",
            Error::Interrupted => "interrupted",
            Error::OutOfMemory | Error::NeedsMemory { .. } => "out-of-memory",
            Error::Unproved(_) => "unproved",
            Error::Gpu(_) => "gpu",
            Error::Io { .. } => "io",
            Error::FailedReplay => "failed-replay",
        }
    }

    /// Whether the request was valid, and has no answer only within its limits.
    pub fn is_beyond_limits(&self) -> bool {
        matches!(
            self,
            Error::NoSolution { .. }
                | Error::OutOfReach
                | Error::TooLong { .. }
                | Error::TimeUp { .. }
                | Error::PhaseStopped { .. }
                | Error::OutOfMemory
                | Error::Unproved(_)
                | Error::NeedsMemory { .. }
        )
    }

    pub(crate) fn stopped(stop: Stop, lower_bound: usize) -> Error {
        match stop {
            Stop::TimeUp => Error::TimeUp { lower_bound },
            Stop::Cancelled => Error::Interrupted,
            Stop::OutOfMemory => Error::OutOfMemory,
            Stop::GpuFailed => crate::gpu::failure(),
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        Error::stopped(stop, 0)
    }
}

impl From<cubewright_theory::Error> for Error {
    fn from(error: cubewright_theory::Error) -> Error {
        match error {
            cubewright_theory::Error::Stopped(stop) => stop.into(),
            cubewright_theory::Error::NeedsMemory(bytes) => too_little_for_study(bytes),
            cubewright_theory::Error::Unproved(message) => Error::Unproved(message),
            cubewright_theory::Error::File(message) | cubewright_theory::Error::Usage(message) => {
                Error::Usage(message)
            }
        }
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", self.kind())?;
        map.serialize_entry("message", &self.to_string())?;
        match self {
            Error::Read(ReadError { span: Some(span), .. }) => {
                map.serialize_entry("span", &[span.start, span.end])?
            }
            Error::Unsolvable(diagnosis) => {
                map.serialize_entry("facelets", &String::from_utf8_lossy(diagnosis.state.stickers.labels()))?;
                map.serialize_entry(
                    "stickers",
                    &diagnosis.suspects().iter().map(|place| place.index).collect::<Vec<_>>(),
                )?;
            }
            Error::TimeUp { lower_bound } => map.serialize_entry("lower_bound", lower_bound)?,
            Error::NeedsMemory { bytes } | Error::MemoryLimit { bytes } => {
                map.serialize_entry("bytes", &bytes.to_string())?
            }
            Error::PhaseStopped { phase } => map.serialize_entry("phase", phase)?,
            _ => {}
        }
        map.end()
    }
}
