//! A proof of a bound on God's number that is kept in a file, and can be stopped, shared and resumed.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cubewright_cube::{Cube, Cube3};
use cubewright_theory::campaign::{Entry, Ledger, Planner, SetGraph};
use cubewright_theory::coset::Solved;
use rand::seq::SliceRandom;
use serde::Serialize;

use crate::proofs::{GODS_NUMBER, GRAPH_BYTES};
use crate::{Cancel, Error, Solver};

const TARGETS: RangeInclusive<usize> = GODS_NUMBER..=28;
/// What the coset solver may prove. Any other bound in a file is damage.
const BOUNDS: RangeInclusive<usize> = 15..=GODS_NUMBER;
/// A coset that has been out this long with no result is given out again.
const ABANDONED: Duration = Duration::from_secs(3600);
/// About what an entry takes in memory, in all of its forms.
const BYTES_PER_ENTRY: u64 = 200;

/// An open campaign file. Choosing a coset, solving it and recording it are separate calls, so the middle one may be
/// made anywhere.
///
/// ```no_run
/// use cubewright::{Campaign, Config, Solver};
///
/// let solver = Solver::new(Config::default());
/// let mut campaign = Campaign::create(&solver, "27.campaign".as_ref(), 27)?;
/// while let Some(cube) = campaign.choose()? {
///     let solved = solver.coset(&cube, None)?;
///     campaign.record(&cube, solved.bound.unwrap(), solved.seconds)?;
/// }
/// assert!(campaign.status()?.bound <= Some(27));
/// # Ok::<(), cubewright::Error>(())
/// ```
pub struct Campaign {
    solver: Solver,
    path: PathBuf,
    ledger: Ledger,
    target: u8,
    /// The plan, which takes each coset that is out as solved, and the last entry that it has seen.
    plan: Option<(Planner, i64)>,
}

/// Where a campaign stands. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// What the recorded cosets prove God's number to be at most. With none, they prove nothing.
    pub bound: Option<usize>,
    /// What is to be proved.
    pub target: usize,
    /// How many cosets have results.
    pub cosets_solved: usize,
    /// How many have been given out, and have none.
    pub cosets_out: usize,
    /// How many vertices of the set graph must still come down to the target.
    pub open_vertices: u64,
    /// Roughly how many more cosets that takes.
    pub cosets_left: u64,
    /// The time that the recorded cosets took.
    pub seconds: f64,
    /// Roughly what the rest would take one process, at that rate.
    pub seconds_left: Option<f64>,
    /// After [`Campaign::verify`]: how many cosets were solved again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cosets_verified: Option<usize>,
}

fn at(path: &Path) -> impl Fn(cubewright_theory::Error) -> Error {
    move |error| match error {
        cubewright_theory::Error::File(cause) => {
            Error::Io { what: format!("cannot use {}", path.display()), cause: std::io::Error::other(cause) }
        }
        error => error.into(),
    }
}

fn checked(target: usize) -> Result<u8, Error> {
    let fault =
        || Error::Usage(format!("a target is from {} to {}, not {target}", TARGETS.start(), TARGETS.end()));
    TARGETS.contains(&target).then_some(target as u8).ok_or_else(fault)
}

fn sound_entries(
    ledger: &Ledger,
    after: i64,
    cancel: &Cancel,
) -> Result<Vec<Entry>, cubewright_theory::Error> {
    let entries = ledger.entries(after, cancel)?;
    match entries.iter().find(|entry| entry.bound.is_some_and(|bound| !BOUNDS.contains(&bound.into()))) {
        Some(entry) => Err(cubewright_theory::Error::File(format!(
            "its entry {} has a bound that no coset has",
            entry.id
        ))),
        None => Ok(entries),
    }
}

/// A whole file's entries, if they fit beside `more` bytes.
fn all_entries(solver: &Solver, ledger: &Ledger, path: &Path, more: u64) -> Result<Vec<Entry>, Error> {
    solver.needs(more + ledger.count().map_err(at(path))? * BYTES_PER_ENTRY)?;
    sound_entries(ledger, 0, &solver.context().cancel).map_err(at(path))
}

fn results(entries: &[Entry]) -> Vec<(Cube3, u8)> {
    entries.iter().filter_map(|entry| Some((entry.cube, entry.bound?))).collect()
}

impl Campaign {
    /// Makes a new file, for a target from 20 to 28. It never replaces one.
    pub fn create(solver: &Solver, path: &Path, target: usize) -> Result<Self, Error> {
        solver.needs(GRAPH_BYTES)?;
        Ledger::create(path, checked(target)?).map_err(at(path))?;
        Campaign::open(solver, path, None)
    }

    /// Opens a file, or with a `target`, makes it if there is none.
    pub fn open_or_create(solver: &Solver, path: &Path, target: Option<usize>) -> Result<Self, Error> {
        let made = target.filter(|_| !path.exists()).map(|target| Campaign::create(solver, path, target));
        // Another process may be making it just now.
        made.filter(|made| made.is_ok() || !path.exists())
            .unwrap_or_else(|| Campaign::open(solver, path, target))
    }

    /// Opens a file. Another `target` than its own is written to it once a coset is chosen.
    pub fn open(solver: &Solver, path: &Path, target: Option<usize>) -> Result<Self, Error> {
        let ledger = Ledger::open(path).map_err(at(path))?;
        let target = checked(target.map_or_else(|| ledger.target().map(usize::from), Ok).map_err(at(path))?)?;
        Ok(Campaign { solver: solver.clone(), path: path.into(), ledger, target, plan: None })
    }

    /// Goes on with another solver, such as one from [`Solver::for_job`].
    pub fn use_solver(&mut self, solver: Solver) {
        self.solver = solver;
    }

    fn entries_beside(&self, more: u64) -> Result<Vec<Entry>, Error> {
        all_entries(&self.solver, &self.ledger, &self.path, more)
    }

    /// Each recorded coset, by one of its positions, with its bound.
    pub fn solved(&self) -> Result<Vec<(Cube, usize)>, Error> {
        Ok(results(&self.entries_beside(0)?)
            .into_iter()
            .map(|(cube, bound)| (cube.into(), bound.into()))
            .collect())
    }

    /// Gives out a coset to solve, unless every one that is needed has its result. When only cosets that are out
    /// are needed, it gives those out again, oldest first.
    pub fn choose(&mut self) -> Result<Option<Cube>, Error> {
        // A plan that was cut short is not to be trusted.
        self.choose_by_plan().inspect_err(|_| self.plan = None)
    }

    fn choose_by_plan(&mut self) -> Result<Option<Cube>, Error> {
        let (context, usual, at) = (self.solver.context(), GODS_NUMBER as u8, at(&self.path));
        let expected = |entry: &Entry| (entry.cube, entry.bound.unwrap_or(usual));
        let (planner, seen) = match &mut self.plan {
            Some(plan) => plan,
            None => {
                let entries = self.entries_beside(GRAPH_BYTES)?;
                self.ledger.aim_at(self.target).map_err(&at)?;
                let known: Vec<_> = entries.iter().map(expected).collect();
                let aims = [usual, self.target, self.target];
                let planner = Planner::new(SetGraph::of_h(context)?, &known, aims, context)?;
                self.plan.insert((planner, entries.last().map_or(0, |entry| entry.id)))
            }
        };
        if let Some(cube) = self.ledger.reclaim(ABANDONED).map_err(&at)? {
            return Ok(Some(cube.into()));
        }
        loop {
            for entry in sound_entries(&self.ledger, *seen, &context.cancel).map_err(&at)? {
                planner.add(&entry.cube, expected(&entry).1, context)?;
                *seen = entry.id;
            }
            match planner.choose(&mut rand::rng(), context)? {
                None => return Ok(self.ledger.reclaim(Duration::ZERO).map_err(&at)?.map(Cube::from)),
                Some(cube) if self.ledger.claim(&cube).map_err(&at)? => return Ok(Some(cube.into())),
                // Another process has just chosen the same.
                Some(_) => {}
            }
        }
    }

    /// Commits a result of [`Solver::coset`]. It is taken on trust until it is verified.
    pub fn record(&mut self, cube: &Cube, bound: usize, seconds: f64) -> Result<(), Error> {
        if !BOUNDS.contains(&bound) || cube.size() != crate::Size::THREE {
            return Err(Error::Usage(format!(
                "a result is a 3x3x3 and a bound from {} to {GODS_NUMBER}",
                BOUNDS.start()
            )));
        }
        // A result that is in hand is kept, even if the work has been cancelled.
        self.ledger
            .record([(cube.skeleton(), bound as u8, seconds)], &Cancel::default())
            .map_err(at(&self.path))?;
        if let Some((mut planner, seen)) = self.plan.take() {
            planner.add(&cube.skeleton(), bound as u8, self.solver.context())?;
            self.plan = Some((planner, seen));
        }
        Ok(())
    }

    /// Chooses, solves and records cosets here, until the target is reached or it has done `most`.
    pub fn run(&mut self, most: Option<usize>, mut report: impl FnMut(&Cube, &Solved)) -> Result<(), Error> {
        self.solver.coset_tables(GRAPH_BYTES)?;
        for _ in 0..most.unwrap_or(usize::MAX) {
            let Some(cube) = self.choose()? else { break };
            let solved = self.solver.solve_coset(cube.skeleton(), None, GRAPH_BYTES)?;
            self.record(&cube, solved.bound.unwrap_or(usize::MAX), solved.seconds)?;
            report(&cube, &solved);
        }
        self.plan = None;
        Ok(())
    }

    /// Adds the results of another file, all or none.
    pub fn merge(&mut self, other: &Path) -> Result<(), Error> {
        let entries =
            all_entries(&self.solver, &Ledger::open(other).map_err(at(other))?, other, GRAPH_BYTES)?;
        let results =
            entries.iter().filter_map(|entry| Some((entry.cube, entry.bound?, entry.seconds.unwrap_or(0.0))));
        self.ledger.record(results, &self.solver.context().cancel).map_err(at(&self.path))
    }

    /// Derives the bound from the recorded cosets alone, which takes a search of the whole set graph.
    pub fn status(&self) -> Result<Standing, Error> {
        self.standing(&self.entries_beside(GRAPH_BYTES)?)
    }

    fn standing(&self, entries: &[Entry]) -> Result<Standing, Error> {
        let (solved, seconds) =
            (results(entries), entries.iter().filter_map(|entry| entry.seconds).fold(0.0, |a, b| a + b));
        let (context, aims) = (self.solver.context(), [GODS_NUMBER as u8, self.target, u8::MAX]);
        let planner = Planner::new(SetGraph::of_h(context)?, &solved, aims, context)?;
        let [open_vertices, cosets_left] = planner.remaining(context)?;
        Ok(Standing {
            bound: planner.bound(),
            target: self.target.into(),
            cosets_solved: solved.len(),
            cosets_out: entries.len() - solved.len(),
            open_vertices,
            cosets_left,
            seconds,
            seconds_left: (!solved.is_empty()).then(|| seconds / solved.len() as f64 * cosets_left as f64),
            cosets_verified: None,
        })
    }

    /// Fails unless the file is whole, its cosets prove the target, and `sample` of them give their bounds again: first
    /// those with a bound below 20, which count for most, and then others, each at random.
    pub fn verify(&self, sample: usize) -> Result<Standing, Error> {
        if let removed @ 1.. = self.ledger.removed().map_err(at(&self.path))? {
            return Err(Error::Unproved(format!(
                "the file has lost {removed} of its cosets; run the campaign to make up for that"
            )));
        }
        let mut entries = self.entries_beside(GRAPH_BYTES)?;
        let standing = self.standing(&entries)?;
        if standing.bound.is_none_or(|bound| bound > standing.target) {
            let proved = standing.bound.map_or("nothing".into(), |bound| format!("only {bound}"));
            return Err(Error::Unproved(format!(
                "the recorded cosets prove {proved}, and the target is {}",
                standing.target
            )));
        }
        entries.retain(|entry| entry.bound.is_some());
        entries.shuffle(&mut rand::rng());
        entries.sort_by_key(|entry| entry.bound == Some(GODS_NUMBER as u8));
        let solved = results(&entries[..sample.min(entries.len())]);
        // The bitmap takes their room.
        drop(entries);
        for &(cube, bound) in &solved {
            if !self.solver.proves_again(cube, bound.into())? {
                return Err(Error::Unproved(format!(
                    "the coset of {} is recorded as within {bound}, but that could not be shown again",
                    cube.facelets()
                )));
            }
        }
        Ok(Standing { cosets_verified: Some(solved.len()), ..standing })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;

    #[test]
    fn entries_count_against_the_memory() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        Ledger::create(&path, 28).unwrap();
        let solver = Solver::new(Config { memory: Some(1 << 20), ..Config::default() });
        let mut campaign = Campaign::open(&solver, &path, None).unwrap();
        assert!(campaign.solved().unwrap().is_empty());
        campaign.record(&Cube3::SOLVED.into(), 18, 1.0).unwrap();
        assert_eq!(campaign.solved().unwrap_err().kind(), "out-of-memory");
    }
}
