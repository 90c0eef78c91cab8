//! The memory that all of a solver's tables share.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cubewright_search::Allowance;
#[cfg(unix)]
use rustix::process::{Resource, getrlimit};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Error;

/// What the program needs beside its tables.
const WORKING_BYTES: u64 = 2 << 20;

/// And beside a study's large arrays, whose ends round up to huge pages.
const STUDY_BYTES: u64 = 6 << 20;

/// The default limit is within these, as far as the process may use them. The first holds any method's smallest tables.
const DEFAULT_BYTES: [u64; 2] = [48 << 20, 4 << 30];

/// What the process may use: the machine's memory, or less in a container or under `ulimit -v`.
static INSTALLED: LazyLock<u64> = LazyLock::new(installed);

pub struct Memory {
    chosen: Option<u64>,
    taken: AtomicU64,
}

impl Memory {
    pub fn new(chosen: Option<u64>) -> Memory {
        share_one_heap_if_addresses_are_few();
        Memory { chosen, taken: WORKING_BYTES.into() }
    }

    /// The limit, if the user set it.
    pub fn chosen(&self) -> Option<u64> {
        self.chosen
    }

    /// The most bytes for tables.
    pub fn for_tables(&self) -> u64 {
        self.limit().saturating_sub(WORKING_BYTES)
    }

    /// The most bytes for a census or a proof, beside the tables that are in use. By default these may take three
    /// quarters of what the process may use.
    pub fn for_study(&self) -> u64 {
        let limit = self.chosen.unwrap_or(*INSTALLED / 4 * 3).min(usable());
        limit.saturating_sub(self.taken.load(Relaxed) + STUDY_BYTES)
    }

    /// The bytes of the tables that are in use.
    pub fn in_tables(&self) -> u64 {
        self.taken.load(Relaxed) - WORKING_BYTES
    }

    /// Fails if the limit is too low for that many bytes of tables alone.
    pub fn has_room_for(&self, bytes: u64) -> Result<(), Error> {
        if bytes <= self.for_tables() {
            Ok(())
        } else {
            Err(Error::MemoryLimit { bytes: bytes + WORKING_BYTES })
        }
    }

    /// Sets aside that many bytes if they fit.
    pub fn take(&self, bytes: u64) -> Result<(), Error> {
        let limit = self.limit();
        let taken =
            self.taken.try_update(Relaxed, Relaxed, |taken| Some(taken + bytes).filter(|&all| all <= limit));
        taken.map(drop).map_err(|taken| Error::MemoryLimit { bytes: taken + bytes })
    }

    fn limit(&self) -> u64 {
        self.chosen.unwrap_or((*INSTALLED / 4).clamp(DEFAULT_BYTES[0], DEFAULT_BYTES[1])).min(usable())
    }
}

impl Allowance for Memory {
    fn grant(&self, bytes: u64) -> bool {
        self.take(bytes).is_ok()
    }

    fn give_back(&self, bytes: u64) {
        self.taken.fetch_sub(bytes, Relaxed);
    }
}

/// The error of a study that would take about that many bytes.
pub fn too_little_for_study(bytes: u64) -> Error {
    Error::NeedsMemory { bytes: bytes.saturating_add(WORKING_BYTES + STUDY_BYTES) }
}

/// The most that any limit can allow. The rest is for the program's code, its stacks and the system's own tables.
pub fn usable() -> u64 {
    (*INSTALLED / 16 * 15).saturating_sub(8 << 20)
}

fn installed() -> u64 {
    // Where the system will not say, assume a small machine.
    let Ok(mut system) = System::new() else { return 1 << 30 };
    system.refresh_memory();
    let total = system.total_memory();
    let process = sysinfo::get_current_pid().ok().and_then(|pid| {
        let wanted = ProcessRefreshKind::nothing().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        system.process(pid)
    });
    let container = process.and_then(|process| process.cgroup_limits()).map(|limits| limits.total_memory);
    let addresses = address_room(process.map_or(0, |process| process.virtual_memory()));
    [container, addresses].into_iter().flatten().fold(total, u64::min)
}

/// What `ulimit -v` leaves, beside the threads' stacks.
#[cfg(unix)]
fn address_room(mapped: u64) -> Option<u64> {
    let stacks = (2 * cubewright_search::Threads::default().count() as u64 + 2) * (2 << 20);
    Some(getrlimit(Resource::As).current?.saturating_sub(mapped + stacks))
}

/// glibc sets aside 64 MiB of addresses for each thread that allocates, which under `ulimit -v` leaves none for tables.
#[allow(unsafe_code)]
fn share_one_heap_if_addresses_are_few() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if getrlimit(Resource::As).current.is_some() {
        // SAFETY: It takes two numbers, and holds the allocator's lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(not(unix))]
fn address_room(_mapped: u64) -> Option<u64> {
    None
}
