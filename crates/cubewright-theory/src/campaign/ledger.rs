//! The campaign file: an SQLite database, in which each change is one transaction.

use std::path::Path;
use std::time::Duration;

use cubewright_cube::{Cube, Cube3, Stickers};
use cubewright_search::Cancel;
use rusqlite::{Connection, OpenFlags, OptionalExtension, params};

use crate::Error;

/// "Cube", in the file's header, where its format version is too.
const APPLICATION: i32 = 0x4375_6265;
const VERSION: i32 = 1;
const SCHEMA: &str = "
    CREATE TABLE campaign (target INTEGER NOT NULL, entered INTEGER NOT NULL) STRICT;
    CREATE TABLE cosets (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        facelets TEXT NOT NULL UNIQUE,
        claimed_at INTEGER NOT NULL DEFAULT (unixepoch()),
        bound INTEGER,
        seconds REAL
    ) STRICT;
    CREATE INDEX claims ON cosets (claimed_at) WHERE bound IS NULL;
    CREATE TRIGGER counted AFTER INSERT ON cosets BEGIN UPDATE campaign SET entered = entered + 1; END;";

/// A coset that has been chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// Later entries have greater ones.
    pub id: i64,
    /// One of its positions.
    pub cube: Cube3,
    /// What it has been proved within, once it has.
    pub bound: Option<u8>,
    /// How long that took.
    pub seconds: Option<f64>,
}

/// An open campaign file. Several processes may have the same one open.
pub struct Ledger(Connection);

impl Ledger {
    fn connect(path: &Path) -> Result<Connection, Error> {
        // Without the flag for URIs, a path is only ever a path.
        let connection =
            Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(Duration::from_secs(600))?;
        Ok(connection)
    }

    /// Makes a new file. One that is there already is left as it is.
    pub fn create(path: &Path, target: u8) -> Result<Ledger, Error> {
        // It gets its name only when it is whole.
        let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        let draft = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        Ledger::connect(draft.path())?.execute_batch(&format!(
            "BEGIN; PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; {SCHEMA}
             INSERT INTO campaign VALUES ({target}, 0); COMMIT;"
        ))?;
        draft.persist_noclobber(path).map_err(|failure| failure.error)?;
        Ledger::open(path)
    }

    /// Opens a file of this format version.
    pub fn open(path: &Path) -> Result<Ledger, Error> {
        std::fs::metadata(path)?;
        let connection = Ledger::connect(path)?;
        let header = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (header("application_id")?, header("user_version")?) {
            (APPLICATION, VERSION) => Ok(Ledger(connection)),
            (APPLICATION, version @ 2..) => Err(Error::File(format!(
                "it has format version {version}, and this cubewright reads version {VERSION}; use a newer one"
            ))),
            _ => Err(Error::File("it is not a campaign file".into())),
        }
    }

    /// The bound that is to be proved.
    pub fn target(&self) -> Result<u8, Error> {
        Ok(self.0.query_row("SELECT target FROM campaign", [], |row| row.get(0))?)
    }

    /// Sets the target, and takes the entries as they are, whatever has been removed.
    pub fn aim_at(&self, target: u8) -> Result<(), Error> {
        self.0
            .execute("UPDATE campaign SET target = ?, entered = (SELECT count(*) FROM cosets)", [target])?;
        Ok(())
    }

    /// How many entries have been removed since then, which this program never does.
    pub fn removed(&self) -> Result<i64, Error> {
        Ok(self.0.query_row("SELECT entered - (SELECT count(*) FROM cosets) FROM campaign", [], |row| {
            row.get(0)
        })?)
    }

    /// How many entries there are.
    pub fn count(&self) -> Result<u64, Error> {
        Ok(self.0.query_row("SELECT count(*) FROM cosets", [], |row| row.get(0))?)
    }

    /// The entries after the one with that id, or with 0, all.
    pub fn entries(&self, after: i64, cancel: &Cancel) -> Result<Vec<Entry>, Error> {
        let mut query =
            self.0.prepare("SELECT id, facelets, bound, seconds FROM cosets WHERE id > ? ORDER BY id")?;
        let entry = |row: &rusqlite::Row<'_>| {
            cancel.check()?;
            Ok(Entry { id: row.get(0)?, cube: cube(row.get(1)?)?, bound: row.get(2)?, seconds: row.get(3)? })
        };
        query.query_and_then([after], entry)?.collect()
    }

    /// Enters a coset as being worked on, and says whether it is new.
    pub fn claim(&self, cube: &Cube3) -> Result<bool, Error> {
        Ok(self.0.execute("INSERT OR IGNORE INTO cosets (facelets) VALUES (?)", [cube.facelets()])? == 1)
    }

    /// Takes over the oldest claim with no result, if it is at least that old.
    pub fn reclaim(&self, age: Duration) -> Result<Option<Cube3>, Error> {
        let oldest = "UPDATE cosets SET claimed_at = max(unixepoch(), claimed_at + 1) WHERE id = (
            SELECT id FROM cosets WHERE bound IS NULL AND (?1 = 0 OR claimed_at <= unixepoch() - ?1) ORDER BY claimed_at LIMIT 1
        ) RETURNING facelets";
        self.0.query_row(oldest, [age.as_secs()], |row| row.get(0)).optional()?.map(cube).transpose()
    }

    /// Enters results, all or none: each a cube, its coset's bound, and the seconds taken. Of two bounds, the lower stays.
    pub fn record(
        &mut self,
        results: impl IntoIterator<Item = (Cube3, u8, f64)>,
        cancel: &Cancel,
    ) -> Result<(), Error> {
        let transaction = self.0.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
        let entered: i64 = transaction.query_row("SELECT entered FROM campaign", [], |row| row.get(0))?;
        for (cube, bound, seconds) in results {
            cancel.check()?;
            transaction.execute(
                "INSERT INTO cosets (facelets, bound, seconds) VALUES (?1, ?2, ?3)
                 ON CONFLICT (facelets) DO UPDATE SET bound = ?2, seconds = ?3 WHERE bound IS NULL OR bound > ?2",
                params![cube.facelets(), bound, seconds],
            )?;
        }
        // A coset that comes back makes up for one that was removed.
        transaction
            .execute("UPDATE campaign SET entered = max(?, (SELECT count(*) FROM cosets))", [entered])?;
        Ok(transaction.commit()?)
    }
}

fn cube(facelets: String) -> Result<Cube3, Error> {
    let stickers =
        Stickers::new(facelets.clone().into_bytes()).ok().filter(|stickers| stickers.labels().len() == 54);
    let cube = stickers.and_then(|stickers| Cube::try_from(stickers).ok());
    cube.map(|cube| cube.skeleton()).ok_or_else(|| Error::File(format!("its entry {facelets:?} is no cube")))
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        Error::File(error.to_string())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::File(error.to_string())
    }
}
