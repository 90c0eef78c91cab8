//! The table folder, as users manage it.

use std::path::{Path, PathBuf};

use cubewright_search::{Fault, StoredFile, TableId};
use cubewright_solvers::two_phase::TableSet;
use serde::Serialize;

use crate::{Error, Method, Solver};

/// A file in the table folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StoredTable {
    /// The table's name.
    pub name: String,
    /// Where it is.
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
    /// Why it would be rebuilt rather than used, if it would.
    #[serde(serialize_with = "status", rename = "status")]
    pub fault: Option<Fault>,
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

fn status<S: serde::Serializer>(fault: &Option<Fault>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&fault.map_or("ok".into(), |fault| fault.to_string()))
}

fn known_tables() -> impl Iterator<Item = TableId> {
    TableSet::ALL.iter().map(TableSet::id)
}

impl Solver {
    /// Builds or loads now the best tables for a method that fit in memory, and the smaller ones that short
    /// jobs use. Returns the files that hold them, which are fewer if some could not be written.
    pub fn build_tables(&self, method: Method) -> Result<Vec<StoredTable>, Error> {
        let Method::TwoPhase = method;
        let sets = self.shelf.affordable();
        (0..sets.len().max(1)).try_for_each(|rank| self.shelf.fetch(rank).map(drop))?;
        let mut stored = self.stored_tables(false).unwrap_or_default();
        stored.retain(|table| table.fault.is_none() && sets.iter().any(|set| set.id().name == table.name));
        Ok(stored)
    }

    /// The tables in the folder. Their headers and lengths are checked, and with `verify` every byte.
    pub fn stored_tables(&self, verify: bool) -> Result<Vec<StoredTable>, Error> {
        let examine = |StoredFile { name, path, bytes }| {
            let fault = match known_tables().find(|id| id.name == name) {
                Some(id) if verify => self.store.load(&id, &self.context)?.err(),
                Some(id) => self.store.look_for(&id).err(),
                None => Some(Fault::OtherVersion),
            };
            Ok(StoredTable { name, path, bytes, fault })
        };
        self.store
            .list()
            .map_err(|cause| self.folder_error("read", cause))?
            .into_iter()
            .map(examine)
            .collect()
    }

    /// Deletes the tables in the folder, and nothing else there. Returns what they were.
    pub fn clear_tables(&self) -> Result<Vec<StoredTable>, Error> {
        let tables = self.stored_tables(false)?;
        self.store.clear().map_err(|cause| self.folder_error("clear", cause))?;
        Ok(tables)
    }

    /// Where tables are kept.
    pub fn table_folder(&self) -> Option<&Path> {
        self.store.folder()
    }

    fn folder_error(&self, verb: &str, cause: std::io::Error) -> Error {
        Error::Io {
            what: format!("cannot {verb} {}", self.table_folder().unwrap_or(Path::new("")).display()),
            cause,
        }
    }
}
