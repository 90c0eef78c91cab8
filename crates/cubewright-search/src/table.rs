//! A table's bytes, in memory and in a file.
//!
//! A file is a page of text, padded with zeros, and then the bytes. The text gives the name, format version,
//! parameters, length and checksum. A file is used only when its page is the very one that this program
//! would write for those bytes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::Mmap;
use twox_hash::XxHash3_64;

use crate::pages::zeros;
use crate::{Cancel, Context, Stop};

const HEADER_BYTES: usize = 4096;
/// What is hashed or written between two looks at the cancel switch.
const BLOCK_BYTES: usize = 8 << 20;

/// Everything that determines a table's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableId {
    /// What users see, and the middle of the file's name.
    pub name: String,
    /// Raised whenever the same parameters come to mean other bytes.
    pub version: u32,
    /// One line about how it is built.
    pub parameters: String,
    /// Its length.
    pub bytes: usize,
}

/// Why a stored table cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// There is no such file, or it cannot be read.
    #[error("missing")]
    Missing,
    /// It is another table than the one asked for.
    #[error("of another version")]
    OtherVersion,
    /// It is cut short, or its bytes have changed.
    #[error("damaged")]
    Damaged,
}

/// A finished table. Its bytes start on a page boundary.
#[derive(Debug)]
pub struct Table {
    memory: Mmap,
    start: usize,
}

impl TableId {
    fn description(&self) -> String {
        let TableId { name, version, parameters, bytes } = self;
        let order = if cfg!(target_endian = "little") { "little" } else { "big" };
        format!(
            "cubewright table\nname: {name}\nversion: {version}\nparameters: {parameters}\n\
             endian: {order}\nbytes: {bytes}\n"
        )
    }

    fn header(&self, checksum: u64) -> Vec<u8> {
        let mut header = format!("{}xxh3: {checksum:016x}\n", self.description()).into_bytes();
        header.resize(HEADER_BYTES, 0);
        header
    }

    /// Opens the file at `path` if it looks like this table, without reading past its header.
    pub(crate) fn open(&self, path: &Path) -> Result<File, Fault> {
        let mut file = File::open(path).map_err(|_| Fault::Missing)?;
        let mut header = [0; HEADER_BYTES];
        file.read_exact(&mut header).map_err(|_| Fault::Damaged)?;
        if !header.starts_with(self.description().as_bytes()) {
            return Err(Fault::OtherVersion);
        }
        let whole = file.metadata().is_ok_and(|found| found.len() == (HEADER_BYTES + self.bytes) as u64);
        if whole { Ok(file) } else { Err(Fault::Damaged) }
    }
}

impl Table {
    /// The table's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.memory[self.start..]
    }

    /// A new table of zeros, as `fill` leaves them.
    pub fn build(bytes: usize, fill: impl FnOnce(&mut [u8]) -> Result<(), Stop>) -> Result<Table, Stop> {
        let mut memory = zeros(bytes)?;
        fill(&mut memory)?;
        Ok(Table { memory: memory.make_read_only().map_err(|_| Stop::OutOfMemory)?, start: 0 })
    }

    /// Maps the file at `path` and checks every byte of it.
    #[allow(unsafe_code)]
    pub(crate) fn read(id: &TableId, path: &Path, context: &Context) -> Result<Result<Table, Fault>, Stop> {
        let file = match id.open(path) {
            Ok(file) => file,
            Err(fault) => return Ok(Err(fault)),
        };
        // SAFETY: a table file is never changed once it has its name; a rebuild renames another file over it.
        // Mapping loads several times faster than reading, and lets processes share one copy.
        let memory = unsafe { Mmap::map(&file) }.map_err(|_| Stop::OutOfMemory)?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let table = Table { memory, start: HEADER_BYTES };
        let sound = table.memory[..HEADER_BYTES] == id.header(table.checksum(context)?);
        Ok(if sound { Ok(table) } else { Err(Fault::Damaged) })
    }

    pub(crate) fn write(
        &self,
        id: &TableId,
        checksum: u64,
        file: &mut File,
        cancel: &Cancel,
    ) -> io::Result<()> {
        file.write_all(&id.header(checksum))?;
        self.bytes().chunks(BLOCK_BYTES).try_for_each(|block| {
            cancel.check().map_err(io::Error::other)?;
            file.write_all(block)
        })
    }

    /// The sum of the blocks' hashes, each seeded with its place.
    pub(crate) fn checksum(&self, context: &Context) -> Result<u64, Stop> {
        let blocks: Vec<_> = self.bytes().chunks(BLOCK_BYTES).collect();
        let sum = AtomicU64::new(0);
        context.threads.run(blocks.len(), |place| {
            sum.fetch_add(XxHash3_64::oneshot_with_seed(place as u64, blocks[place]), Ordering::Relaxed);
            context.cancel.check()
        })?;
        Ok(sum.into_inner())
    }
}
