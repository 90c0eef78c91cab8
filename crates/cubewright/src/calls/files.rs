//! The options that name files or touch the table folder. No server should take these from a client.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Call, NumberOrText, from_json, metric_of, named, read_as, size_of};
use crate::{Config, Error, Method, Score, Solver, StoredTable, words};

options! {
    /// What a solver may use.
    Settings {
        /// By default, one for each core.
        threads: Option<NonZeroUsize>,
        /// The most for tables and work: bytes, or such as `2.5G`.
        memory: Option<NumberOrText>,
        /// `auto` or `cached`.
        tables: Option<String>,
        /// Where tables are kept.
        folder: Option<PathBuf>,
    }
}

impl Settings {
    /// Reads them from a JSON object.
    pub fn read(json: &[u8]) -> Result<Config, Error> {
        let (Settings { threads, memory, tables, folder }, usual) = (from_json(json)?, Config::default());
        Ok(Config {
            threads,
            memory: read_as("memory", memory, |memory| words::memory(&memory.text()))?,
            tables: named("tables", &tables)?.unwrap_or_default(),
            folder: folder.or(usual.folder),
            ..usual
        })
    }
}

options! {
    /// Solves the cubes of a Santa 2023 puzzle file, and writes or improves a submission.
    SantaSolve {
        /// Kaggle's puzzles.csv.
        puzzles: PathBuf,
        /// The submission.
        submission: PathBuf,
        /// Another submission, for the puzzles that are not cubes.
        base: Option<PathBuf>,
        /// The seconds for the whole file: by default, 60.
        time: Option<f64>,
    }
}

impl Call for SantaSolve {
    const NAME: &str = "santa-solve";
    type Reply = Score;

    fn answer(&self, solver: &Solver) -> Result<Score, Error> {
        let time = read_as("time", self.time, words::duration)?.unwrap_or(crate::SANTA_TIME);
        solver.santa_solve(&self.puzzles, &self.submission, self.base.as_deref(), time)
    }
}

options! {
    /// Replays a Santa 2023 submission, and totals it by type.
    SantaScore {
        /// Kaggle's puzzles.csv.
        puzzles: PathBuf,
        /// The submission.
        submission: PathBuf,
    }
}

impl Call for SantaScore {
    const NAME: &str = "santa-score";
    type Reply = Score;

    fn answer(&self, _: &Solver) -> Result<Score, Error> {
        crate::santa_score(&self.puzzles, &self.submission)
    }
}

options! {
    /// Builds ahead the best tables that fit in memory.
    BuildTables {
        /// The method that they are for: by default, two-phase.
        method: Option<String>,
        /// The metric that they are for.
        metric: Option<String>,
        /// Or the costs, for two-phase.
        cost: Option<String>,
        /// The cube that they are for: by default, the method's.
        size: Option<usize>,
    }
}

impl Call for BuildTables {
    const NAME: &str = "tables-build";
    type Reply = Vec<StoredTable>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        let method: Method = named("method", &self.method)?.unwrap_or_default();
        if let Some(cost) = named("cost", &self.cost)?.filter(|_| method == Method::TwoPhase) {
            return solver.build_tables_for(cost);
        }
        solver.build_tables(method, metric_of(&self.metric)?, size_of(self.size)?.unwrap_or(method.size()))
    }
}

options! {
    /// Lists the stored tables.
    ListTables {
        /// Whether to check every byte.
        verify: bool,
    }
}

impl Call for ListTables {
    const NAME: &str = "tables-list";
    type Reply = Vec<StoredTable>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        solver.stored_tables(self.verify)
    }
}

options! {
    /// Deletes the stored tables.
    ClearTables {}
}

impl Call for ClearTables {
    const NAME: &str = "tables-clear";
    type Reply = Vec<StoredTable>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        solver.clear_tables()
    }
}
