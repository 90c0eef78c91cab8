//! Kaggle's Santa 2023, from puzzle file to submission.

mod sheets;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use cubewright_cube::{Cube, Metric, Move, Size};
use cubewright_notation::Style;
use cubewright_solvers::big::Problem;
use serde::Serialize;

use crate::{Error, Method, Request, Solver};
use sheets::{Puzzle, read_puzzles, read_submission, tidied, write_submission, written};

/// The time for a whole puzzle file, unless another is asked for.
pub const SANTA_TIME: Duration = Duration::from_secs(60);
/// The submission is written again at most this often.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// A 4x4x4 with this much time is searched.
const WORTH_A_SEARCH: Duration = Duration::from_millis(200);

/// A submission, replayed. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The moves of all rows that are not wrong.
    pub total: usize,
    /// The same for each type of puzzle, in the file's order.
    pub types: Vec<TypeScore>,
    /// The cubes whose rows are missing or do not solve them.
    pub wrong: Vec<WrongRow>,
    /// How many rows are not of cubes. They are counted, but not replayed.
    pub unchecked: usize,
    /// How many puzzles that are not cubes have no row.
    pub missing: usize,
}

/// The rows of one type of puzzle.
#[derive(Clone, Debug, Serialize)]
pub struct TypeScore {
    /// Such as `cube_4/4/4`.
    pub puzzle_type: String,
    /// How many there are.
    pub puzzles: usize,
    /// Their moves.
    pub moves: usize,
}

/// A row that does not solve its cube.
#[derive(Clone, Debug, Serialize)]
pub struct WrongRow {
    /// The puzzle's.
    pub id: String,
    /// Why not.
    pub message: String,
}

type Rows = HashMap<String, String>;

fn length(puzzle: &Puzzle, moves: &str) -> Result<usize, String> {
    puzzle
        .problem
        .as_ref()
        .map_or(Ok(moves.split_terminator('.').count()), |problem| sheets::length(problem, moves))
}

fn score(puzzles: &[Puzzle], rows: &Rows) -> Score {
    let mut score = Score::default();
    for puzzle in puzzles {
        let (id, is_cube) = (puzzle.id.clone(), puzzle.problem.is_some());
        match rows.get(&id).map(|moves| length(puzzle, moves)) {
            None if is_cube => score.wrong.push(WrongRow { id, message: "it has no row".into() }),
            None => score.missing += 1,
            Some(Err(message)) => score.wrong.push(WrongRow { id, message }),
            Some(Ok(moves)) => {
                if score.types.iter().all(|known| known.puzzle_type != puzzle.kind) {
                    score.types.push(TypeScore { puzzle_type: puzzle.kind.clone(), puzzles: 0, moves: 0 });
                }
                let own = score.types.iter_mut().filter(|known| known.puzzle_type == puzzle.kind);
                own.for_each(|own| (own.puzzles, own.moves) = (own.puzzles + 1, own.moves + moves));
                (score.total, score.unchecked) =
                    (score.total + moves, score.unchecked + usize::from(!is_cube));
            }
        }
    }
    score
}

/// Replays a submission, and totals it by type.
pub fn santa_score(puzzles: &Path, submission: &Path) -> Result<Score, Error> {
    Ok(score(
        &read_puzzles(puzzles)?,
        &read_submission(submission, false)?.into_iter().map(Into::into).collect(),
    ))
}

/// The best rows so far, and their file.
struct Submission<'a> {
    path: &'a Path,
    puzzles: HashMap<&'a str, &'a Puzzle>,
    /// The puzzles' ids, and then any others that the file had.
    ids: Vec<String>,
    rows: Rows,
    saved: Instant,
}

impl Submission<'_> {
    /// Takes the moves if there is no row, or they are right and it is longer or wrong. A row that cannot be replayed
    /// gives way only if it is empty.
    fn offer(&mut self, id: String, moves: String) {
        let known = self.rows.get(&id);
        if known == Some(&moves) {
            return;
        }
        let (is_better, moves) = match self.puzzles.get(&*id).and_then(|puzzle| puzzle.problem.as_ref()) {
            None => (known.is_none_or(String::is_empty), moves),
            Some(problem) => {
                let (moves, length) =
                    (tidied(problem, moves), |moves| sheets::length(problem, moves).unwrap_or(usize::MAX));
                (known.is_none_or(|known| length(&moves) < length(known)), moves)
            }
        };
        if is_better {
            self.ids.extend((known.is_none() && !self.puzzles.contains_key(&*id)).then(|| id.clone()));
            self.rows.insert(id, moves);
        }
    }

    /// Takes in the file's rows first, for another run may have written it since.
    fn save(&mut self) -> Result<(), Error> {
        if self.path.metadata().is_ok_and(|file| file.len() > 0) {
            read_submission(self.path, true)?.into_iter().for_each(|[id, moves]| self.offer(id, moves));
        }
        self.saved = Instant::now();
        write_submission(self.path, self.ids.iter().filter_map(|id| Some([id.as_str(), self.rows.get(id)?])))
    }
}

/// A puzzle's claim on the time: about what more of it saves. A 2x2x2 is solved optimally at once.
fn weight(problem: &Problem) -> f64 {
    match problem.start.size() {
        Size::MIN => 0.0,
        Size::THREE => 16.0,
        Size::FOUR => 192.0,
        size => size.stickers() as f64,
    }
}

impl Solver {
    /// Solves the cubes of a puzzle file in about `time`, and keeps in `submission` the best row for each: its own, the
    /// one that is there, or the one in `base`. The file is whole at every moment, and soon has a row for every cube.
    pub fn santa_solve(
        &self,
        puzzles: &Path,
        submission: &Path,
        base: Option<&Path>,
        time: Duration,
    ) -> Result<Score, Error> {
        let (start, puzzles, context) = (Instant::now(), read_puzzles(puzzles)?, self.context());
        let base = base.map(|path| read_submission(path, false)).transpose()?.unwrap_or_default();
        let mut best = Submission {
            path: submission,
            puzzles: puzzles.iter().map(|puzzle| (puzzle.id.as_str(), puzzle)).collect(),
            ids: puzzles.iter().map(|puzzle| puzzle.id.clone()).collect(),
            rows: Rows::new(),
            saved: start,
        };
        best.save()?;
        for [id, moves] in base {
            if best.puzzles.contains_key(&*id) {
                best.offer(id, moves);
            }
        }

        let mut cubes: Vec<_> =
            puzzles.iter().filter_map(|puzzle| Some((puzzle, puzzle.problem.as_ref()?))).collect();
        cubes.sort_by_key(|(_, problem)| std::cmp::Reverse(problem.start.size()));
        let (best, unreachable) = (Mutex::new(best), Mutex::new(Vec::new()));
        let solve = |task: usize, time| {
            let (puzzle, problem) = cubes[task];
            let moves = match self.santa_moves(problem, time) {
                Err(Error::OutOfReach) => {
                    unreachable.lock().expect("no thread has panicked").push(&puzzle.id);
                    return Ok(());
                }
                moves => written(problem.start.size(), moves?),
            };
            let mut best = best.lock().expect("no thread has panicked");
            best.offer(puzzle.id.clone(), moves);
            if best.saved.elapsed() > SAVE_EVERY { best.save() } else { Ok(()) }
        };
        let share = |task: usize| {
            let all: f64 = cubes[task..].iter().map(|cube| weight(cube.1)).sum();
            let part = (weight(cubes[task].1) / all.max(1.0) * context.threads.count() as f64).min(1.0);
            time.saturating_sub(start.elapsed()).mul_f64(part)
        };
        let improve =
            |task| Some(share(task)).filter(|time| !time.is_zero()).map_or(Ok(()), |time| solve(task, time));
        let solved = context
            .work("solving every cube", cubes.len(), |task| solve(task, Duration::ZERO))
            .and_then(|()| best.lock().expect("no thread has panicked").save())
            .and_then(|()| context.work("shortening", cubes.len(), improve));
        let mut best = best.into_inner().expect("no thread has panicked");
        best.save().and(solved)?;
        let (mut score, unreachable) =
            (score(&puzzles, &best.rows), unreachable.into_inner().expect("no thread has panicked"));
        for row in score.wrong.iter_mut().filter(|row| unreachable.contains(&&row.id)) {
            row.message = "no moves lead from its initial state to its solution state".into();
        }
        Ok(score)
    }

    fn santa_moves(&self, problem: &Problem, time: Duration) -> Result<Vec<Move>, Error> {
        let plain = |stickers: &cubewright_cube::Stickers<u32>| {
            let letters = stickers.relabelled(|label| b'A' + label.min(6) as u8);
            Cube::try_from(letters).ok().filter(|cube| cube.size() == Size::FOUR && time >= WORTH_A_SEARCH)
        };
        let Some((cube, target)) = plain(&problem.start).zip(plain(&problem.goal)) else {
            return self.commutate(problem, time);
        };
        let request = Request {
            method: Some(Method::Search),
            metric: Metric::Ssqtm,
            time: Some(time.mul_f64(0.9)),
            target: Some(target.into()),
            style: Style::Santa,
            ..Request::default()
        };
        // With small tables, the search may find nothing in its time.
        let searched = self.solve_cube(&cube, &request).ok().map(|answer| answer.solution.moves);
        let (searched, annealed) =
            (searched.filter(|moves| problem.wrong_after(moves) == 0), self.commutate(problem, time / 10)?);
        let length = |moves: &[Move]| Metric::Ssqtm.length(Size::FOUR, moves);
        Ok(searched.filter(|moves| length(moves) < length(&annealed)).unwrap_or(annealed))
    }
}
