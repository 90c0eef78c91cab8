//! The memory that all of a solver's tables share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cubewright_search::Allowance;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Error;

/// What the program needs beside its tables.
const WORKING_BYTES: u64 = 2 << 20;

/// And beside a study's large arrays, whose ends round up to huge pages.
const STUDY_BYTES: u64 = 6 << 20;

pub struct Memory {
    /// The default is found only when it matters, for that takes longer than most solves.
    limit: OnceLock<u64>,
    is_chosen: bool,
    taken: AtomicU64,
}

impl Memory {
    pub fn new(limit: Option<u64>) -> Memory {
        Memory {
            limit: limit.map_or_else(OnceLock::new, OnceLock::from),
            is_chosen: limit.is_some(),
            taken: WORKING_BYTES.into(),
        }
    }

    /// The limit, if the user set it.
    pub fn chosen(&self) -> Option<u64> {
        self.is_chosen.then(|| self.limit())
    }

    /// The most bytes for tables.
    pub fn for_tables(&self) -> u64 {
        self.limit().saturating_sub(WORKING_BYTES)
    }

    /// The most bytes for a census or a proof, beside the tables that are in use. By default these may take three
    /// quarters of what the process may use.
    pub fn for_study(&self) -> u64 {
        let limit = if self.is_chosen { self.limit() } else { installed() / 4 * 3 };
        limit.saturating_sub(self.taken.load(Relaxed) + STUDY_BYTES)
    }

    /// The bytes of the tables that are in use.
    pub fn in_tables(&self) -> u64 {
        self.taken.load(Relaxed) - WORKING_BYTES
    }

    /// Fails if the limit is too low for that many bytes of tables alone.
    pub fn has_room_for(&self, bytes: u64) -> Result<(), Error> {
        let is_small = bytes <= WORKING_BYTES && self.limit.get().is_none();
        if is_small || bytes <= self.for_tables() {
            Ok(())
        } else {
            Err(Error::MemoryLimit { bytes: bytes + WORKING_BYTES })
        }
    }

    /// Sets aside that many bytes if they fit. Tables that
    /// nothing can be done without are `essential`, and only a limit that the user set refuses them.
    pub fn take(&self, bytes: u64, essential: bool) -> Result<(), Error> {
        let limit = if essential { self.limit.get().copied().unwrap_or(u64::MAX) } else { self.limit() };
        let taken = self
            .taken
            .fetch_update(Relaxed, Relaxed, |taken| Some(taken + bytes).filter(|&all| all <= limit));
        taken.map(drop).map_err(|taken| Error::MemoryLimit { bytes: taken + bytes })
    }

    fn limit(&self) -> u64 {
        *self.limit.get_or_init(|| (installed() / 4).min(4 << 30))
    }
}

impl Allowance for Memory {
    fn grant(&self, bytes: u64) -> bool {
        self.take(bytes, bytes <= WORKING_BYTES).is_ok()
    }

    fn give_back(&self, bytes: u64) {
        self.taken.fetch_sub(bytes, Relaxed);
    }
}

/// The error of a study that would take about that many bytes.
pub fn too_little_for_study(bytes: u64) -> Error {
    Error::NeedsMemory { bytes: bytes.saturating_add(WORKING_BYTES + STUDY_BYTES) }
}

/// What the process may use.
fn installed() -> u64 {
    // Where the system will not say, assume a small machine.
    let Ok(mut system) = System::new() else { return 1 << 30 };
    system.refresh_memory();
    let total = system.total_memory();
    let limit = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            ProcessRefreshKind::nothing(),
        );
        system.process(pid)?.cgroup_limits()
    });
    limit.map_or(total, |limit| limit.total_memory.min(total))
}
