//! The table folder, as users manage it.

use std::path::{Path, PathBuf};

use cubewright_search::{Fault, StoredFile};
use cubewright_solvers::Recipe;
use cubewright_solvers::four::Counting;
use cubewright_solvers::two_phase::Prices;
use serde::Serialize;

use crate::four::counting;
use crate::shelves::known_tables;
use crate::staged::{SETS_FOR_A_STAGE, turning_for};
use crate::whole::turning;
use crate::{Cost, Error, Method, Metric, Size, Solver};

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

impl Solver {
    /// Builds or loads now the best tables for a method that fit in memory, and the smaller ones that short
    /// jobs use. Returns the files that hold them, which are fewer if some could not be written, and none
    /// unless [`Method::stores_tables`].
    ///
    /// A solver keeps the tables that it has used, and they share its memory. So call this on a new one.
    pub fn build_tables(
        &self,
        method: Method,
        metric: Metric,
        size: Size,
    ) -> Result<Vec<StoredTable>, Error> {
        method.solves(size)?;
        if !method.stores_tables(size) {
            return Ok(Vec::new());
        }
        if size == Size::FOUR {
            return self.build_for_four(counting(method, metric)?);
        }
        if method == Method::TwoPhase {
            return self.build_two_phase(Prices::of(metric));
        }
        let (turning, ranks) = match method.searches_whole() {
            true => (turning(method, metric)?, usize::MAX),
            false => (turning_for(metric), SETS_FOR_A_STAGE),
        };
        let shelves = &self.shelves;
        let optimal = shelves.optimal(turning, true);
        let sizes: Vec<_> = optimal.sizes().take(ranks).collect();
        let mut names = Vec::new();
        for rank in
            (0..shelves.two_phase_sets(turning, sizes.iter().sum())).filter(|_| method.searches_whole())
        {
            names.push(shelves.two_phase(turning).fetch(rank, self.context())?.set().id().name);
        }
        for rank in 0..sizes.len() {
            names.push(optimal.fetch(rank, self.context())?.set().id().name);
        }
        Ok(self.stored_among(&names))
    }

    /// The same for two-phase with a robot's costs.
    pub fn build_tables_for(&self, cost: Cost) -> Result<Vec<StoredTable>, Error> {
        self.build_two_phase(cost.prices())
    }

    fn build_two_phase(&self, prices: Prices) -> Result<Vec<StoredTable>, Error> {
        let name = |rank| Ok(self.shelves.two_phase(prices).fetch(rank, self.context())?.set().id().name);
        Ok(self.stored_among(
            &(0..self.shelves.two_phase_sets(prices, 0)).map(name).collect::<Result<Vec<_>, Error>>()?,
        ))
    }

    /// The sets are taken in the order of their worth, as long as they fit.
    fn build_for_four(&self, counting: Counting) -> Result<Vec<StoredTable>, Error> {
        let (own, finish) = (self.shelves.four(counting), self.shelves.two_phase(counting.turning()));
        let mut names = Vec::new();
        for rank in 0..own.sizes().count() {
            let beside = (rank < finish.sizes().count())
                .then(|| finish.fetch(rank, self.context()).map(|tables| tables.set().id()));
            for fetched in
                beside.into_iter().chain([own.fetch(rank, self.context()).map(|tables| tables.set().id())])
            {
                match fetched {
                    Ok(id) => names.push(id.name),
                    Err(Error::MemoryLimit { .. }) if rank > 0 => {}
                    Err(fault) => return Err(fault),
                }
            }
        }
        Ok(self.stored_among(&names))
    }

    fn stored_among(&self, names: &[String]) -> Vec<StoredTable> {
        let mut stored = self.stored_tables(false).unwrap_or_default();
        stored.retain(|table| table.fault.is_none() && names.contains(&table.name));
        stored
    }

    /// The tables in the folder. Their headers and lengths are checked, and with `verify` every byte.
    pub fn stored_tables(&self, verify: bool) -> Result<Vec<StoredTable>, Error> {
        let examine = |StoredFile { name, path, bytes }| {
            let fault = match known_tables().find(|id| id.name == name) {
                Some(id) if verify => self.shelves.supplies.store.load(&id, self.context())?.err(),
                Some(id) => self.shelves.supplies.store.look_for(&id).err(),
                None => Some(Fault::OtherVersion),
            };
            Ok(StoredTable { name, path, bytes, fault })
        };
        self.shelves
            .supplies
            .store
            .list()
            .map_err(|cause| self.folder_error("read", cause))?
            .into_iter()
            .map(examine)
            .collect()
    }

    /// Deletes the tables in the folder, and nothing else there. Returns what they were.
    pub fn clear_tables(&self) -> Result<Vec<StoredTable>, Error> {
        let tables = self.stored_tables(false)?;
        self.shelves.supplies.store.clear().map_err(|cause| self.folder_error("clear", cause))?;
        Ok(tables)
    }

    /// Where tables are kept.
    pub fn table_folder(&self) -> Option<&Path> {
        self.shelves.supplies.store.folder()
    }

    fn folder_error(&self, verb: &str, cause: std::io::Error) -> Error {
        Error::Io {
            what: format!("cannot {verb} {}", self.table_folder().unwrap_or(Path::new("")).display()),
            cause,
        }
    }
}
