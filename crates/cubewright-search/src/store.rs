//! The folder that tables are cached in.
//!
//! `cubewright-NAME.table` is written as `.partial` and renamed, under a lock on `.lock`. So readers need no
//! lock, processes that start together build a table once, and whatever a killed one left is overwritten.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Context, Event, Fault, Stop, Table, TableId};

const PREFIX: &str = "cubewright-";
const TABLE: &str = "table";
const PARTIAL: &str = "partial";
const LOCK: &str = "lock";

/// A cache of tables. Without a folder, or where it cannot be written, tables live in memory.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
}

/// A table's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredFile {
    /// The table's name.
    pub name: String,
    /// Where the file is.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
}

impl Store {
    /// The store in that folder, which is made when the first table is written.
    pub fn new(folder: Option<PathBuf>) -> Store {
        Store { folder }
    }

    /// The folder.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Where a table is kept.
    pub fn path(&self, id: &TableId) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{PREFIX}{}.{TABLE}", id.name)))
    }

    /// A quick look at a table's header and length. Only [`Store::load`] checks its contents.
    pub fn look_for(&self, id: &TableId) -> Result<(), Fault> {
        id.open(&self.path(id).ok_or(Fault::Missing)?).map(drop)
    }

    /// A stored table with every byte checked, or what is wrong with it.
    pub fn load(&self, id: &TableId, context: &Context) -> Result<Result<Table, Fault>, Stop> {
        self.path(id).map_or(Ok(Err(Fault::Missing)), |path| Table::read(id, &path, context))
    }

    /// The stored table if it is sound, and otherwise a new one, which `fill` makes from zeros.
    pub fn load_or_build(
        &self,
        id: &TableId,
        context: &Context,
        fill: impl FnOnce(&mut [u8]) -> Result<(), Stop>,
    ) -> Result<Table, Stop> {
        if let Ok(table) = self.load(id, context)? {
            return Ok(table);
        }
        let path = self.path(id);
        let lock = path.as_deref().map(|path| lock(path, context));
        context.cancel.check()?;
        // Whoever held the lock may have built it.
        let reason = match self.load(id, context)? {
            Ok(table) => return Ok(table),
            Err(fault) => fault,
        };
        let writable = path.as_deref().filter(|_| matches!(lock, Some(Ok(_))));
        context.progress.report(Event::BuildStarted { table: id, path: writable, reason });
        let built = Table::build(id.bytes, fill);
        context.progress.report(Event::BuildEnded);
        let table = built?;
        if let (Some(path), Some(lock)) = (&path, lock) {
            let checksum = table.checksum(context)?;
            if let Err(error) = lock.and_then(|_held| save(&table, id, checksum, path, context)) {
                context.cancel.check()?;
                context.progress.report(Event::NotSaved { path, error: &error });
            }
        }
        Ok(table)
    }

    /// The tables in the folder, by name, whether or not they are sound.
    pub fn list(&self) -> io::Result<Vec<StoredFile>> {
        self.files(&[TABLE])
    }

    /// Deletes the tables, and returns them.
    pub fn clear(&self) -> io::Result<Vec<StoredFile>> {
        let tables = self.list()?;
        self.files(&[TABLE, PARTIAL, LOCK])?.iter().try_for_each(|file| fs::remove_file(&file.path))?;
        Ok(tables)
    }

    /// The files of these kinds. The folder may hold anyone's files, so ours are known by their names' start.
    fn files(&self, extensions: &[&str]) -> io::Result<Vec<StoredFile>> {
        let entries = match self.folder().map(fs::read_dir) {
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Some(Ok(entries)) => entries,
            _ => return Ok(Vec::new()),
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let file_name = entry.file_name();
            let ours = file_name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.rsplit_once('.'));
            if let Some((name, _)) = ours.filter(|(_, extension)| extensions.contains(extension)) {
                files.push(StoredFile {
                    name: name.into(),
                    path: entry.path(),
                    bytes: entry.metadata()?.len(),
                });
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }
}

/// Waits for the sole right to write the table at `path`, which lasts until the file is dropped.
fn lock(path: &Path, context: &Context) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::options().create(true).append(true).open(path.with_extension(LOCK))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => context.cancel.check().map_err(io::Error::other)?,
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn save(table: &Table, id: &TableId, checksum: u64, path: &Path, context: &Context) -> io::Result<()> {
    let partial = path.with_extension(PARTIAL);
    let _ = fs::remove_file(&partial);
    let written =
        File::create_new(&partial).and_then(|mut file| table.write(id, checksum, &mut file, &context.cancel));
    written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
}
